"""A message as someone in the channel reads it: plain lines, pictures, and things to tap."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

import discord

_ESCAPE_OR_MARK = re.compile(r"\\([^\w\s]|_)|\*+|__|~~|`+|\u200b|^(?:-#|#{1,3}|>) ")
_TIME = re.compile(r"<t:\d+(?::\w)?>")
_MENTION = re.compile(r"<(?:@|#)(\d+)>")
_COMMAND = re.compile(r"<(/[^:>]+):\d+>")


@dataclass(frozen=True)
class Control:
    """A button, or one option of a select."""

    label: str
    custom_id: str
    value: str | None = None
    """The option's value. A button has none."""
    detail: str = ""


@dataclass
class Post:
    message: discord.Message = field(compare=False)
    lines: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    """The alt text of each."""
    controls: list[Control] = field(default_factory=list)

    @property
    def private(self) -> bool:
        return self.message.flags.ephemeral


def read_post(message: discord.Message, names: Mapping[int, str]) -> Post:
    """`names` says how each user and channel is mentioned."""
    post = Post(message)
    texts = [message.content]
    for embed in message.embeds:
        texts += [embed.title or "", embed.description or ""]
        texts += [f"{part.name}: {part.value}" for part in embed.fields]
    for part in _parts(message.components):
        if isinstance(part, discord.TextDisplay):
            texts.append(part.content)
        elif isinstance(part, discord.MediaGalleryComponent):
            post.pictures += [item.description or "" for item in part.items]
        else:
            post.controls += _controls(part)
    if not post.pictures:
        texts += [f"(file: {file.filename})" for file in message.attachments]
    lines = (_plain(line, names) for text in texts for line in text.splitlines())
    post.lines = [line for line in lines if line]
    return post


def _parts(components: Iterable[discord.Component]) -> Iterator[discord.Component]:
    for part in components:
        yield part
        if isinstance(part, discord.ActionRow | discord.Container | discord.SectionComponent):
            yield from _parts(part.children)
        if isinstance(part, discord.SectionComponent):
            yield part.accessory


def _controls(part: discord.Component) -> list[Control]:
    if isinstance(part, discord.Button) and part.custom_id and not part.disabled:
        return [Control(part.label or str(part.emoji), part.custom_id)]
    if isinstance(part, discord.SelectMenu) and not part.disabled:
        return [Control(one.label, part.custom_id, one.value, one.description or "") for one in part.options]
    return []


def _plain(line: str, names: Mapping[int, str]) -> str:
    """Drop the markdown, and whatever differs from one run to the next."""
    line = _MENTION.sub(lambda found: names.get(int(found[1]), found[0]), line)
    line = _COMMAND.sub(r"\1", _TIME.sub("(time)", line))
    return _ESCAPE_OR_MARK.sub(lambda found: found[1] or "", line).rstrip()
