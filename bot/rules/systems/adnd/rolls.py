"""The attack roll and the damage roll."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from bot.rules.runtime.rolls import Dice, Die, Thrown, read_as

Bonuses = tuple[tuple[int, str], ...]
"""Each with what it is for."""


def itemised(bonuses: Bonuses) -> list[str]:
    return [f"{bonus:+d} {reason}" for bonus, reason in bonuses]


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

    @property
    def _bonus(self) -> int:
        return sum(bonus for bonus, _ in self.bonuses)

    def throw(self, die: Die) -> Thrown[Swing]:
        raw = die(20)
        total = raw + self._bonus
        working = f"{raw} {' '.join(itemised(self.bonuses))} = {total}" if self.bonuses else str(raw)
        hit = total >= self.needed
        return Thrown(Swing(hit, raw), f"{working}. {'Hit' if hit else 'Miss'}.", total - self.needed)

    def chances(self) -> Mapping[Swing, Fraction]:
        hits = max(0, min(20, 21 - self.needed + self._bonus))
        return {Swing(True): Fraction(hits, 20), Swing(False): Fraction(20 - hits, 20)}


@dataclass(frozen=True, slots=True)
class Damage:
    """Dice against someone's hit points. Ruling: a hit always does at least 1."""

    dice: Dice
    hp: int

    def throw(self, die: Die) -> Thrown[int]:
        thrown = self.dice.throw(die)
        points = max(1, thrown.reading)
        least = "" if points == thrown.reading else ", so 1"
        return Thrown(points, f"{thrown.text}{least}, leaving {self.hp - points} hp.")

    def chances(self) -> Mapping[int, Fraction]:
        return read_as(self.dice.chances(), lambda total: max(1, total))
