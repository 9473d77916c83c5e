"""The odds of a Brute squad's attack, on one target or several, in a few branches.

Played out, each target forks on every number of hits and then on the Wound Check, and the forks multiply. A
tally reads only whether anyone is hit and what each target suffers, and two rolls can give it that.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import prod
from typing import Self

from bot.rules.runtime.rolls import Die, Thrown
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea import defense, harm
from bot.rules.systems.seventh_sea.blows import Blow
from bot.rules.systems.seventh_sea.rolls import Pool, shortfall_ways
from bot.rules.systems.seventh_sea.state import Scene
from bot.rules.systems.seventh_sea.trials import Trial, drama_dice, may_spend

_GRAIN = 10**9
"""The sides of the die that stands for a percentile."""


def applies(scene: Scene, table: Table, blows: Sequence[Blow]) -> bool:
    """Whether this is a tally of a squad's blows, and nobody would spend a die to change them."""
    squad = blows[0].by
    if not (table.tally_only and squad.sheet.squad) or (may_spend(table, squad) and drama_dice(scene, squad)):
        return False
    return not any(
        drama_dice(scene, blow.target) or defense.can_defend(scene, blow.target, squad, blow.weapon)
        for blow in blows
        if may_spend(table, blow.target)
    )


def tally(table: Table, blows: Sequence[Blow], rolls: Sequence[Trial]) -> None:
    any_hit = _AnyHit(tuple((roll.pool, roll.tn) for roll in rolls))
    if not table.aim(table.roll(any_hit, "To hit")):
        return
    tolls = _Tolls(any_hit, tuple(map(_Attack.of, blows, rolls)))
    for blow, toll in zip(blows, table.roll(tolls, "The hits"), strict=True):
        if toll and blow.target.sheet.squad:
            harm.drop_brutes(table, blow.target, blow.target.sheet.standing)
        elif toll:
            harm.deal_dramatic(table, blow.target, toll)


@dataclass(frozen=True, slots=True)
class _AnyHit:
    attacks: tuple[tuple[Pool, int], ...]
    """Each pool and its TN."""

    def throw(self, die: Die) -> Thrown[bool]:
        return Thrown(any(pool.throw(die)[0] >= tn for pool, tn in self.attacks), "")

    def chances(self) -> Mapping[bool, Fraction]:
        all_miss = prod((1 - pool.reaches(tn) for pool, tn in self.attacks), start=Fraction(1))
        return {False: all_miss, True: 1 - all_miss}


@dataclass(frozen=True, slots=True)
class _Attack:
    """Brutes on one target. Its toll is the Dramatic Wounds dealt, or 1 for putting a squad out."""

    pool: Pool
    marks: Sequence[int]
    """The total that each further hit takes."""
    brutes: int
    """How many are standing, where the target is a squad. The rest is then unused."""
    flesh: int
    flesh_a_hit: int
    check: Pool
    misses: tuple[int, ...]

    @classmethod
    def of(cls, blow: Blow, roll: Trial) -> Self:
        target, arm = blow.target, blow.weapon.profile
        return cls(
            roll.pool,
            roll.marks,
            brutes=target.sheet.standing if target.sheet.squad else 0,
            flesh=target.sheet.flesh_wounds,
            flesh_a_hit=arm.brute_wounds,
            check=harm.check_pool(target),
            misses=harm.misses(target, arm.firearm),
        )

    def at_least(self) -> list[Fraction]:
        """The chance of a toll of at least 1, at least 2, and so on."""
        if self.brutes:
            return [self.pool.reaches(self.marks[self.brutes - 1])]
        missing, *hitting = self.pool.ways(self.marks)
        tns = {self.flesh + hits * self.flesh_a_hit: ways for hits, ways in enumerate(hitting, 1)}
        reaching, checks = shortfall_ways(tns, self.check, self.misses)
        return [Fraction(ways, (missing + sum(hitting)) * checks) for ways in reaching]


@dataclass(frozen=True, slots=True)
class _Tolls:
    """The toll of each attack, given that one of them hits.

    All are read from one percentile, so that their readings add up instead of multiplying. Each keeps its own
    chances, but they say nothing true of which come together.
    """

    given: _AnyHit
    attacks: tuple[_Attack, ...]

    def throw(self, die: Die) -> Thrown[tuple[int, ...]]:
        return Thrown(self._read(self._ladders(), Fraction(die(_GRAIN), _GRAIN)), "")

    def chances(self) -> Mapping[tuple[int, ...], Fraction]:
        ladders = self._ladders()
        cuts = sorted({Fraction(0), Fraction(1)}.union(*ladders))
        return {self._read(ladders, high): high - low for low, high in pairwise(cuts)}

    def _ladders(self) -> list[list[Fraction]]:
        some_hit = self.given.chances()[True]
        return [[chance / some_hit for chance in attack.at_least()] for attack in self.attacks]

    @staticmethod
    def _read(ladders: list[list[Fraction]], percentile: Fraction) -> tuple[int, ...]:
        return tuple(sum(chance >= percentile for chance in ladder) for ladder in ladders)
