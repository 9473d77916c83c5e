"""A train's settings, as `/gm option` changes them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.scene import Scene
from bot.rules.text.durations import parse_duration
from bot.rules.text.wording import quoted

T = TypeVar("T")


@dataclass(frozen=True)
class Option(Generic[T]):
    """A setting. Call it on a scene for its value there."""

    name: str
    help: str
    values: tuple[str, ...]
    """The values to suggest. The first is the default."""
    parse: Callable[[str], T]

    def text(self, scene: Scene[Any, Any]) -> str:
        return scene.options.get(self.name, self.values[0])

    def __call__(self, scene: Scene[Any, Any]) -> T:
        return self.parse(self.text(scene))


def choice(name: str, help: str, *values: str) -> Option[str]:
    @cache
    def parse(text: str) -> str:
        if text not in values:
            raise unknown(f"{name} setting", text, values)
        return text

    return Option(name, help, values, parse)


def switch(name: str, help: str, *, default: bool) -> Option[bool]:
    words = choice(name, help, *(("on", "off") if default else ("off", "on")))
    return Option(name, help, words.values, cache(lambda text: words.parse(text) == "on"))


def number(name: str, help: str, unset: str, *examples: str, most: int = 999) -> Option[int | None]:
    """A whole number from 1, or by default the word `unset`."""

    def parse(text: str) -> int | None:
        if text == unset:
            return None
        if not (text.isascii() and text.isdigit() and 1 <= int(text) <= most):
            raise Refusal(f"{name} is {unset} or a number from 1 to {most}, not {quoted(text)}.")
        return int(text)

    return Option(name, help, (unset, *examples), parse)


HAZARDS = switch("hazards", "Roll a hazard every round", default=True)
DICE = choice("dice", "Who rolls for players: the bot, or they do, on real dice", "bot", "table")
DEADLINE = Option("deadline", "How long a question waits", ("2m", "30s", "10m", "1 day"), parse_duration)
REMINDER = Option(
    "reminder",
    "How long a pinged player has before their one reminder",
    ("12h", "1h", "1 day", "off"),
    lambda text: None if text == "off" else parse_duration(text),
)
CLAIM_AFTER = Option(
    "claim-after",
    "How long a duellist may be silent before the other can claim the game",
    ("2 days", "1h", "7 days"),
    parse_duration,
)
PINGS = choice("pings", "Ping the player who is up: in duels only, always or never", "duels", "on", "off")
TURNS = choice("turns", "Strict counts a turn's actions, and ends it when they are spent", "loose", "strict")
BY_POST = switch(
    "play-by-post", "Call everyone as a round starts, and end it when they all have acted", default=False
)

SHARED: tuple[Option[Any], ...] = (HAZARDS, DICE, TURNS, BY_POST, DEADLINE, PINGS, REMINDER, CLAIM_AFTER)
