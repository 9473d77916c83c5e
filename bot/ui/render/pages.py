"""A message's parts, packed into as many pages as Discord's limits need."""

import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.rules.model.events import Line
from bot.rules.text.wording import counted
from bot.ui.picture import Picture
from bot.ui.render.parts import Button, Part, TextFile
from bot.ui.render.text import length, markdown, plain

_PLAIN_ROOM, _FRAMED_ROOM = 2_000, 4_000
_MOST_PAGES = 3
_ROW = 5
_FILENAME = "board.png"
_BRASS = discord.Colour(0xD9A441)


Ping = int | tuple[int, ...] | None
"""The user or users whom a message notifies."""


class _Upload(io.BytesIO):
    """Freed as soon as it has been sent.

    `discord.File` stores a stream's own `close` on it. That is a cycle, which would keep every picture until
    the next garbage collection.
    """

    def __setattr__(self, name: str, value: object) -> None:
        pass

    def close(self) -> None:
        """aiohttp calls this after each try, and discord.py may try again."""


@dataclass(frozen=True)
class Page:
    parts: tuple[Part, ...]
    framed: bool = False
    """Laid out as components in a frame, rather than as plain content."""
    ping: Ping = None

    @property
    def has_picture(self) -> bool:
        return any(isinstance(part, Picture) for part in self.parts)

    @cached_property
    def digest(self) -> int:
        digest = 0
        for part in self.parts:
            digest = zlib.crc32(part.png if isinstance(part, Picture) else repr(part).encode(), digest)
        return digest

    def without_picture(self) -> "Page":
        return replace(self, parts=tuple(part for part in self.parts if not isinstance(part, Picture)))

    def to_send(self) -> dict[str, Any]:
        """Keyword arguments for any of discord.py's ways to send."""
        arguments: dict[str, Any] = {} if self.framed else {"content": self._text}
        if view := self._view():
            arguments["view"] = view
        if files := self._files():
            arguments["files"] = files
        if self.ping:
            users = [
                discord.Object(id) for id in (self.ping if isinstance(self.ping, tuple) else [self.ping])
            ]
            arguments["allowed_mentions"] = discord.AllowedMentions(everyone=False, roles=False, users=users)
        return arguments

    def to_edit(self) -> dict[str, Any]:
        shown: dict[str, Any] = {} if self.framed else {"content": self._text}
        if (files := self._files()) or self.framed:
            shown["attachments"] = files
        return {"view": self._view(), "allowed_mentions": discord.AllowedMentions.none(), **shown}

    @property
    def _text(self) -> str:
        return "\n".join(part for part in self.parts if isinstance(part, str))

    def _files(self) -> list[discord.File]:
        pictures = (part for part in self.parts if isinstance(part, Picture))
        texts = (part for part in self.parts if isinstance(part, TextFile))
        return [
            *(discord.File(_Upload(picture.png), _FILENAME) for picture in pictures),
            *(discord.File(_Upload(file.text.encode()), file.name) for file in texts),
        ]

    def _view(self) -> ui.View | ui.LayoutView | None:
        view = self._frame() if self.framed else self._buttons()
        if view:
            # discord.py does not keep a stopped view. Taps are routed by id, so none needs keeping.
            view.stop()
        return view

    def _buttons(self) -> ui.View | None:
        if not (buttons := [button for part in self.parts if isinstance(part, tuple) for button in part]):
            return None
        view = ui.View(timeout=None)
        for button in buttons:
            view.add_item(_item(button))
        return view

    def _frame(self) -> ui.LayoutView:
        items = [item for part in self.parts for item in _components(part)]
        # A frame's padding would cost a picture an eighth of its width on a phone.
        if not self.has_picture:
            live = any(isinstance(part, tuple) for part in self.parts)
            items = [ui.Container(*items, accent_colour=_BRASS if live else None)]
        view = ui.LayoutView(timeout=None)
        for item in items:
            view.add_item(item)
        return view


def _components(part: Part) -> list[ui.Item[Any]]:
    if isinstance(part, str):
        return [ui.TextDisplay(part)]
    if isinstance(part, Picture):
        return [ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{_FILENAME}", description=part.alt))]
    if isinstance(part, TextFile):
        return [ui.File(f"attachment://{part.name}")]
    return [ui.ActionRow(*map(_item, part[start : start + _ROW])) for start in range(0, len(part), _ROW)]


def _item(button: Button) -> ui.Button[Any]:
    return ui.Button(label=button.label, custom_id=button.id, style=ButtonStyle(button.style.value))


def paginate(parts: Iterable[Part], *, framed: bool = False, ping: Ping = None) -> list[Page]:
    """Fill each page in turn, so that text added at the end leaves the earlier pages as they were."""
    room = _FRAMED_ROOM if framed else _PLAIN_ROOM
    pages: list[list[Part]] = [[]]
    used = 0
    for part in filter(None, parts):
        if not isinstance(part, str):
            pages[-1].append(part)
            continue
        for piece in [part] if used + length(part) < room else _lines(part, room // 4):
            if used + length(piece) >= room:
                pages.append([])
                used = 0
            used += length(piece) + 1
            _add_text(pages[-1], piece)
    return [Page(tuple(page), framed, None if number else ping) for number, page in enumerate(pages) if page]


def abridged(first: str, lines: Sequence[Line], rest: Sequence[Part], *, framed: bool = False) -> list[Part]:
    """Lines between other parts, in at most three messages. If they need more, a file has them all."""
    parts, shown = [first, markdown(lines), *rest], len(lines)
    if sum(len(part) for part in parts if isinstance(part, str)) < _PLAIN_ROOM:
        return parts
    while shown and len(paginate(parts, framed=framed)) > _MOST_PAGES:
        shown = shown * 3 // 4
        cut = f"-# {counted(len(lines) - shown, 'more line')}: see the file, or `/train log`."
        parts = [first, markdown(lines[:shown]), cut, TextFile("in-full.txt", plain(lines)), *rest]
    return parts


def _add_text(page: list[Part], text: str) -> None:
    if page and isinstance(last := page[-1], str):
        page[-1] = f"{last}\n{text}"
    elif text:
        page.append(text)


def _lines(text: str, most: int) -> Iterator[str]:
    """The text's lines, with any very long one broken after a comma or a word."""
    for line in text.split("\n"):
        small = "-# " if line.startswith("-# ") else ""
        while len(line) > most:
            breaks: Sequence[int] = (
                line.rfind(", ", most // 2, most) + 1,
                line.rfind(" ", most // 2, most),
                most,
            )
            cut = next(cut for cut in breaks if cut > 0)
            yield line[:cut]
            line = small + line[cut:].lstrip()
        yield line
