"""A roll is a small frozen value: it can throw itself, and it knows the exact chance of each reading."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Generic, Protocol, Self, TypeVar

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.text.names import straight
from bot.rules.text.wording import quoted

R = TypeVar("R", bound=Hashable)

Die = Callable[[int], int]
"""Throws one die of so many sides."""


@dataclass(frozen=True, slots=True)
class Thrown(Generic[R]):
    reading: R
    """What the rule acts on: a grade, a count of wounds."""
    text: str
    """What the players see after the roll's label: "8+3 = 11, wild 2. A raise."."""
    margin: int | None = None
    """How far above or below its target the roll came, for the recap's best and worst."""


class Roll(Hashable, Protocol[R]):
    """Keep readings few: every distinct one is a branch for the odds to follow."""

    def throw(self, die: Die) -> Thrown[R]: ...

    def chances(self) -> Mapping[R, Fraction]:
        """The exact chance of each reading. They sum to 1."""
        ...


def explode(die: Die, sides: int) -> list[int]:
    """Throw one die, and again for as long as it shows its top face."""
    faces = [die(sides)]
    while faces[-1] == sides:
        faces.append(die(sides))
    return faces


def signed(number: int) -> str:
    """A modifier as it follows dice: "+2", "-1", and nothing for zero."""
    return f"{number:+d}" if number else ""


def read_as(chances: Mapping[int, Fraction], reading: Callable[[int], R]) -> dict[R, Fraction]:
    """Gather the chances of totals by how each is read."""
    gathered: dict[R, Fraction] = {}
    for total, chance in chances.items():
        key = reading(total)
        gathered[key] = gathered.get(key, 0) + chance
    return gathered


@lru_cache(maxsize=256)
def ways(count: int, sides: int) -> Mapping[int, int]:
    """In how many of their `sides ** count` throws plain dice make each total."""
    row = [1]
    for _ in range(count):
        running = [0] * sides + list(accumulate(row + [0] * (sides - 1)))
        row = [running[i + sides] - running[i] for i in range(len(row) + sides - 1)]
    return dict(enumerate(row, count))


@dataclass(frozen=True, slots=True)
class Dice:
    """Plain dice plus a bonus, read as their total."""

    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        typed = straight(text).casefold()
        found = re.fullmatch(r"\s*(\d{0,4})\s*d(\d{1,5})\s*(?:([+-])\s*(\d{1,3}))?\s*", typed)
        if not found:
            raise Refusal(f"I can't read {quoted(text)} as dice. Write them like d6, 2d8 or 1d4+1.")
        dice = cls(int(found[1] or 1), int(found[2]), int(found[3] + found[4]) if found[3] else 0)
        if not (1 <= dice.count <= limits.DICE and 2 <= dice.sides <= limits.SIDES):
            raise Refusal(f"{quoted(text)} is past the limit: 1 to 200 dice, of 2 to 1,000 sides.")
        return dice

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{signed(self.bonus)}"

    @property
    def totals(self) -> range:
        return range(self.count + self.bonus, self.count * self.sides + self.bonus + 1)

    def throw(self, die: Die) -> Thrown[int]:
        faces = [die(self.sides) for _ in range(self.count)]
        total = sum(faces) + self.bonus
        working = "+".join(map(str, faces)) + signed(self.bonus)
        return Thrown(total, f"{working} = {total}" if self.count > 1 or self.bonus else str(total))

    def chances(self) -> Mapping[int, Fraction]:
        throws = self.sides**self.count
        return {
            total + self.bonus: Fraction(count, throws)
            for total, count in ways(self.count, self.sides).items()
        }


@dataclass(frozen=True, slots=True)
class Check:
    """Plain dice that must reach a target, or with `under` stay at or below it."""

    dice: Dice
    target: int
    under: bool = False

    def _margin(self, total: int) -> int:
        return self.target - total if self.under else total - self.target

    def throw(self, die: Die) -> Thrown[bool]:
        thrown = self.dice.throw(die)
        margin = self._margin(thrown.reading)
        return Thrown(margin >= 0, f"{thrown.text}. {'Passed' if margin >= 0 else 'Failed'}.", margin)

    def chances(self) -> Mapping[bool, Fraction]:
        passes: Counter[bool] = Counter()
        for total, count in ways(self.dice.count, self.dice.sides).items():
            passes[self._margin(total + self.dice.bonus) >= 0] += count
        return {passed: Fraction(count, passes.total()) for passed, count in passes.items()}
