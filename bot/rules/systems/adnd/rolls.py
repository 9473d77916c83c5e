"""The attack roll, the saving throw and the damage roll."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from bot.rules.runtime.rolls import Dice, Die, Thrown, read_as

Bonuses = tuple[tuple[int, str], ...]
"""Each with what it is for."""


def itemised(bonuses: Bonuses) -> list[str]:
    return [f"{bonus:+d} {reason}" for bonus, reason in bonuses]


def nonzero(*bonuses: tuple[int, str]) -> Bonuses:
    return tuple((bonus, reason) for bonus, reason in bonuses if bonus)


def total_of(raw: int, bonuses: Bonuses) -> int:
    return raw + sum(bonus for bonus, _ in bonuses)


def worked(raw: int, bonuses: Bonuses) -> str:
    """A die with its bonuses: "12 +1 Str = 13"."""
    return f"{raw} {' '.join(itemised(bonuses))} = {total_of(raw, bonuses)}" if bonuses else str(raw)


@dataclass(frozen=True, slots=True)
class Swing:
    hit: bool
    raw: int = field(default=0, compare=False)
    """The bare d20. Only tied initiative reads it, so it is no branch for the odds."""


@dataclass(frozen=True, slots=True)
class ToHit:
    """A d20 and its bonuses. No face hits or misses automatically."""

    needed: int
    bonuses: Bonuses = ()

    def throw(self, die: Die) -> Thrown[Swing]:
        raw = die(20)
        total = total_of(raw, self.bonuses)
        working = worked(raw, self.bonuses)
        hit = total >= self.needed
        return Thrown(Swing(hit, raw), f"{working}. {'Hit' if hit else 'Miss'}.", total - self.needed)

    def chances(self) -> Mapping[Swing, Fraction]:
        hits = max(0, min(20, total_of(21 - self.needed, self.bonuses)))
        return {Swing(True): Fraction(hits, 20), Swing(False): Fraction(20 - hits, 20)}


@dataclass(frozen=True, slots=True)
class SavingThrow:
    """A d20 and its bonuses. A natural 1 fails."""

    needed: int
    bonuses: Bonuses = ()

    def _saves(self, raw: int) -> bool:
        return raw > 1 and total_of(raw, self.bonuses) >= self.needed

    def throw(self, die: Die) -> Thrown[bool]:
        raw = die(20)
        saved, margin = self._saves(raw), total_of(raw, self.bonuses) - self.needed
        text = f"{worked(raw, self.bonuses)}. {'Saved' if saved else 'Failed'}."
        return Thrown(saved, text, margin if saved else min(-1, margin))

    def chances(self) -> Mapping[bool, Fraction]:
        return read_as(Dice(1, 20).chances(), self._saves)


@dataclass(frozen=True, slots=True)
class Damage:
    """Dice against someone's hit points. Ruling: a hit always does at least 1."""

    dice: Dice
    hp: int
    halved: bool = False

    def _points(self, total: int) -> int:
        return max(1, total // 2 if self.halved else total)

    def throw(self, die: Die) -> Thrown[int]:
        thrown = self.dice.throw(die)
        points = self._points(thrown.reading)
        least = "" if points == thrown.reading else f", {'halved to' if self.halved else 'so'} {points}"
        return Thrown(points, f"{thrown.text}{least}, leaving {self.hp - points} hp.")

    def chances(self) -> Mapping[int, Fraction]:
        return read_as(self.dice.chances(), self._points)
