"""A perk's changes, such as "attack +2 if ranged, not moved", and what they add up to."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.rolls import Dice
from bot.rules.text.names import straight
from bot.rules.text.wording import quoted

_CHANGE = re.compile(r"([a-z][a-z -]*?)(?: \+(\d?d\d{1,2})| ([+-]\d{1,2}))?(?: if (.+))?")


@dataclass(frozen=True, slots=True)
class Test:
    """Passes if any of the facts holds, or with `negated` if none does."""

    facts: frozenset[str]
    negated: bool


@dataclass(frozen=True, slots=True)
class Change:
    point: str
    amount: int | Dice | None
    """None for a point that is only on or off."""
    tests: tuple[Test, ...]

    def applies(self, facts: Collection[str]) -> bool:
        return all(test.facts.isdisjoint(facts) == test.negated for test in self.tests)


@lru_cache(maxsize=2_048)
def parse(text: str) -> Change:
    if not (found := _CHANGE.fullmatch(" ".join(straight(text).casefold().split()))):
        raise Refusal(f"I can't read {quoted(text)} as a change. Write it like “attack +2 if ranged”.")
    point, dice, number, condition = found.groups()
    tests = tuple(map(_test, re.split(r" ?, ?| and ", condition))) if condition else ()
    if dice:
        return Change(point, Dice.parse(dice), tests)
    return Change(point, int(number) if number else None, tests)


def _test(text: str) -> Test:
    return Test(frozenset(text.removeprefix("not ").split(" or ")), negated=text.startswith("not "))


@dataclass(frozen=True, slots=True)
class Bonus:
    """What perks give at one point. It is true if any applies, and reads "+2 Marksman, +1d4 Brawler"."""

    applied: tuple[tuple[int | Dice | None, str], ...] = ()
    """Each amount, with its perk's name."""

    def __bool__(self) -> bool:
        return bool(self.applied)

    def __str__(self) -> str:
        return ", ".join(_worded(amount, name) for amount, name in self.applied)

    @property
    def parts(self) -> tuple[tuple[int, str], ...]:
        """The plain numbers, each with its perk's name."""
        return tuple((amount, name) for amount, name in self.applied if isinstance(amount, int))

    @property
    def total(self) -> int:
        return sum(amount for amount, _ in self.parts) if self.applied else 0

    @property
    def dice(self) -> tuple[Dice, ...]:
        return tuple(amount for amount, _ in self.applied if isinstance(amount, Dice))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for _, name in self.applied))


def _worded(amount: int | Dice | None, name: str) -> str:
    if amount is None:
        return name
    return f"{amount:+d} {name}" if isinstance(amount, int) else f"+{amount} {name}"
