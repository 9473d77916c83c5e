"""What the loopback server keeps: users, channels, messages, interactions, and the requests that it saw."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from discord import ChannelType, Permissions

EPHEMERAL = 1 << 6
LOADING = 1 << 7
PATIENCE = 30.0
"""How long to wait for the bot before failing. Generous, since tests share their machine."""

_serials = itertools.count()
_DISCORD_EPOCH_MS = 1_420_070_400_000
_INCREMENTS = 1 << 22


def snowflake():
    """A new id, stamped with the time as Discord's are. discord.py reads an interaction's age from it."""
    return (int(time.time() * 1000) - _DISCORD_EPOCH_MS) << 22 | next(_serials) % _INCREMENTS


@dataclass(frozen=True)
class User:
    name: str
    manager: bool = False
    """Whether they have Manage Server."""
    id: int = field(default_factory=snowflake)


@dataclass(frozen=True)
class Channel:
    guild: int | None
    """None for a DM."""
    id: int = field(default_factory=snowflake)
    kind: ChannelType = ChannelType.text
    parent: "Channel | None" = None
    denied: Permissions = field(default_factory=Permissions)
    """What the bot alone may not do there."""

    @property
    def private(self):
        return self.kind is ChannelType.private_thread


@dataclass(frozen=True)
class Role:
    name: str
    id: int = field(default_factory=snowflake)


@dataclass(frozen=True)
class Upload:
    """The value of a command's attachment option."""

    name: str
    data: bytes
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class Message:
    """One of the bot's messages, as it stands now."""

    channel: Channel
    nonce: str | None = None
    content: str = ""
    components: list = field(default_factory=list)
    embeds: list = field(default_factory=list)
    flags: int = 0
    files: dict = field(default_factory=dict, repr=False)
    """Each attachment's bytes, by name."""
    pinned: bool = False
    edits: int = 0
    id: int = field(default_factory=snowflake)
    at: float = field(default_factory=time.monotonic)

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        """The content, every text display and every picture's alt text, markdown and all."""
        texts = [self.content]
        for part in walk(self.components):
            texts += [part.get("content"), *(item.get("description") for item in part.get("items", ()))]
        return "\n".join(filter(None, texts))

    @property
    def buttons(self):
        """The custom id of each enabled button, by label."""
        return {part.get("label", ""): part["custom_id"] for part in self._enabled() if part["type"] == 2}

    @property
    def options(self):
        """The custom id and value of each option in a select, by label."""
        return {
            option["label"]: (part["custom_id"], option["value"])
            for part in self._enabled()
            for option in part.get("options", ())
        }

    def apply(self, body, files):
        """Take on what a request sends. As on Discord, a field that it leaves out stays as it was."""
        for name in ("content", "components", "embeds"):
            if name in body:
                setattr(self, name, body[name] or type(getattr(self, name))())
        self.flags = (body.get("flags") or self.flags) & ~LOADING | self.flags & EPHEMERAL
        if "attachments" in body:
            kept = {attachment.get("filename") for attachment in body["attachments"]}
            self.files = {name: data for name, data in self.files.items() if name in kept}
        self.files |= files

    def _enabled(self):
        return (part for part in walk(self.components) if "custom_id" in part and not part.get("disabled"))


@dataclass(eq=False)
class Interaction:
    """A command or a tap on its way to the bot. Await it for the message that answers it.

    Times are `time.monotonic()`. Deferring acknowledges an interaction but does not answer it.
    """

    user: User
    channel: Channel
    kind: int
    data: dict
    source: Message | None = None
    """The message that was tapped."""
    original: Message | None = None
    answers: list = field(default_factory=list)
    """The response and the followups, in order."""
    acknowledged_at: float | None = None
    answered_at: float | None = None
    id: int = field(default_factory=snowflake)
    sent_at: float = field(default_factory=time.monotonic)
    _answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def token(self):
        return f"interaction-token-{self.id}"

    def answer(self, message):
        if message not in self.answers:
            self.answers.append(message)
        self.answered_at = self.answered_at or time.monotonic()
        self._answered.set()

    def __await__(self):
        return self._first_answer().__await__()

    async def _first_answer(self):
        async with asyncio.timeout(PATIENCE):
            await self._answered.wait()
        return self.answers[0]


@dataclass
class Request:
    """An HTTP request from the bot. `status` is None until it is answered, and if it never is."""

    route: str
    channel: Channel | None
    body: dict | list
    status: int | None = None
    at: float = field(default_factory=time.monotonic)


@dataclass(eq=False)
class Fault:
    """See `Loopback.fail`."""

    route: str
    channel: Channel | None = None
    times: int | None = 1
    status: int | None = None
    code: int = 0
    retry_after: float = 0.05
    delay: float = 0.0
    drop: str | None = None
    hits: int = 0

    def strikes(self, request):
        if self.route not in ("*", request.route) or self.channel not in (None, request.channel):
            return False
        if self.times is not None and self.hits >= self.times:
            return False
        self.hits += 1
        return True

    def clear(self):
        self.times = 0


def walk(components):
    for part in components:
        yield part
        yield from walk(part.get("components", ()))
        if "accessory" in part:
            yield part["accessory"]


async def until(condition, patience=PATIENCE):
    """Wait for `condition()` to be true, and give its value."""
    async with asyncio.timeout(patience):
        while not (value := condition()):  # noqa: ASYNC110 (the condition may be on another process)
            await asyncio.sleep(0.02)
    return value
