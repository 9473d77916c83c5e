"""Roll and keep: throwing XkY, and its exact chances in whole numbers."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement, pairwise
from math import comb, factorial, lcm, prod
from operator import mul
from typing import Self

from bot.rules.runtime.rolls import Die, Thrown, explode, signed

MOST_DICE = 10
_DAMAGE_HEADROOM = 60
_CAP_STEP = 10
"""Caps are rounded up to this, so that neighbouring TNs share one count."""


@dataclass(frozen=True, slots=True)
class Pool:
    rolled: int
    kept: int
    bonus: int = 0
    explodes: bool = True

    @classmethod
    def of(cls, rolled: int, kept: int, bonus: int = 0, *, explodes: bool = True) -> Self:
        """Rolled dice past ten become kept dice, and past 10k10 each spare die is +10.

        Ruling: no penalty takes the last die.
        """
        rolled = max(1, rolled)
        kept = min(kept, rolled) + max(0, rolled - MOST_DICE)
        spare = max(0, kept - MOST_DICE)
        return cls(min(rolled, MOST_DICE), kept - spare, bonus + 10 * spare, explodes)

    def __str__(self) -> str:
        return f"{self.rolled}k{self.kept}{signed(self.bonus)}"

    def throw(self, die: Die) -> tuple[int, str]:
        """The total and its working. A 10 is added to before the dice to keep are chosen."""
        dice = [explode(die, 10) if self.explodes else [die(10)] for _ in range(self.rolled)]
        dice.sort(key=sum, reverse=True)
        total = sum(map(sum, dice[: self.kept])) + self.bonus
        shown = [f"({'+'.join(map(str, faces))})" if faces[1:] else str(faces[0]) for faces in dice]
        working = f"{'+'.join(shown[: self.kept])} {signed(self.bonus)}".strip()
        dropped = f" (unkept {', '.join(shown[self.kept :])})" if self.rolled > self.kept else ""
        return total, f"{working}{'' if working == str(total) else f' = {total}'}{dropped}"

    def ways(self, marks: Sequence[int]) -> list[int]:
        """How many throws total under the first of the rising marks, then from each up to the next."""
        cap = max(1, -((self.bonus - marks[-1]) // _CAP_STEP)) * _CAP_STEP
        if self.rolled == self.kept:
            # These counts are cheap, so round further up: Wound Checks at many TNs then share one.
            cap = 1 << cap.bit_length()
        under, throws = _ways_under(self.rolled, self.kept, self.explodes, cap)
        edges = [0, *(under[max(0, mark - self.bonus)] for mark in marks), throws]
        return [high - low for low, high in pairwise(edges)]

    def between(self, marks: Sequence[int]) -> list[Fraction]:
        """Those ways, as chances."""
        throws = sum(ways := self.ways(marks))
        return [Fraction(count, throws) for count in ways]

    def reaches(self, tn: int) -> Fraction:
        return self.between([tn])[-1]


@dataclass(frozen=True, slots=True)
class Total:
    """Totals between the same two marks are one reading, since the rule treats them alike."""

    marks_reached: int
    value: int = field(compare=False)
    band: "Band | None" = field(default=None, compare=False)
    """Set in a forecast, where `value` only stands for a band of totals."""


@dataclass(frozen=True, slots=True)
class Band:
    """A pool's total, given that it is from `low` to below `high`. It is rolled only to narrow a forecast."""

    pool: Pool
    low: int
    high: int | None

    def throw(self, die: Die) -> Thrown[int]:
        while True:
            value, working = self.pool.throw(die)
            if self.low <= value and (self.high is None or value < self.high):
                return Thrown(value, working)

    def chances(self) -> Mapping[int, Fraction]:
        totals = range(self.low, self.low + _DAMAGE_HEADROOM if self.high is None else self.high + 1)
        ways = self.pool.ways(totals)[1 : None if self.high is None else -1]
        throws = sum(ways)
        return {total: Fraction(count, throws) for total, count in zip(totals, ways, strict=False) if count}


@dataclass(frozen=True, slots=True)
class RollAndKeep:
    pool: Pool
    marks: Sequence[int]
    """The totals at which the result changes, rising: a tuple or a range."""
    tn: int | None = None

    @classmethod
    def damage(cls, pool: Pool) -> Self:
        """Every point counts against a Wound Check. Odds stop telling them apart far out in the tail."""
        highest = 10 * pool.kept + (_DAMAGE_HEADROOM if pool.explodes else 0)
        return cls(pool, range(pool.kept + pool.bonus, highest + pool.bonus + 1))

    def throw(self, die: Die) -> Thrown[Total]:
        value, working = self.pool.throw(die)
        total = Total(bisect_right(self.marks, value), value)
        if self.tn is None:
            return Thrown(total, working)
        return Thrown(total, f"{working}. {'Passed' if value >= self.tn else 'Failed'}.", value - self.tn)

    def chances(self) -> Mapping[Total, Fraction]:
        pool, marks = self.pool, self.marks
        bands = (
            Band(pool, low, high) for low, high in zip((pool.bonus, *marks), (*marks, None), strict=True)
        )
        readings = enumerate(zip((marks[0] - 1, *marks), bands, pool.between(marks), strict=True))
        return {Total(reached, value, band): chance for reached, (value, band, chance) in readings if chance}


@dataclass(frozen=True, slots=True)
class Shortfall:
    """Damage and the Wound Check against it as one roll, read as how far the check falls short."""

    damage: RollAndKeep
    flesh: int
    """The Flesh Wounds that were there before."""
    check: Pool
    marks: tuple[int, ...]
    """The shortfalls at which the result changes, rising from 1."""

    def throw(self, die: Die) -> Thrown[Total]:
        missed = self.flesh + self.damage.pool.throw(die)[0] - self.check.throw(die)[0]
        return Thrown(Total(bisect_right(self.marks, missed), missed), f"missed by {missed}")

    def chances(self) -> Mapping[Total, Fraction]:
        tns = self.tns()
        reaching, checks = shortfall_ways(tns, self.check, self.marks)
        throws = sum(tns.values()) * checks
        bands = enumerate(zip((0, *self.marks), pairwise([throws, *reaching, 0]), strict=True))
        return {Total(band, missed): Fraction(high - low, throws) for band, (missed, (high, low)) in bands}

    def tns(self) -> dict[int, int]:
        """In how many ways the damage makes each TN for the check."""
        pool, marks = self.damage.pool, self.damage.marks
        return dict(enumerate(pool.ways(marks)[1:], self.flesh + marks[0]))


@dataclass(frozen=True, slots=True)
class Withstood:
    """The Flesh Wounds that a blow leaves, given that its Wound Check passed. It only narrows a tally."""

    blow: Shortfall

    def throw(self, die: Die) -> Thrown[int]:
        while True:
            flesh = self.blow.flesh + self.blow.damage.pool.throw(die)[0]
            if self.blow.check.throw(die)[0] >= flesh:
                return Thrown(flesh, "")

    def chances(self) -> Mapping[int, Fraction]:
        passing = {tn: ways * self.blow.check.reaches(tn) for tn, ways in self.blow.tns().items()}
        passes = sum(passing.values())
        return {tn: share / passes for tn, share in passing.items()}


def shortfall_ways(tns: Mapping[int, int], check: Pool, marks: Sequence[int]) -> tuple[list[int], int]:
    """In how many ways a check misses its TN by at least each mark, and how many throws of it there are.

    `tns` has the ways to come by each TN.
    """
    at_most = list(accumulate(check.ways(range(1, max(tns) + 1))))
    reaching = [sum(ways * at_most[tn - mark] for tn, ways in tns.items() if tn >= mark) for mark in marks]
    return reaching, at_most[-1]


@dataclass(frozen=True, slots=True)
class Failures:
    """Several pools, each against its own TN, read as the indexes of those that fail. For tallies only.

    Listing every combination would take 2**n readings. `chances` gives at most n + 1, which are exact for
    each pool's failing and for none failing, but say nothing true of which fail together.
    """

    rolls: tuple[tuple[Pool, int], ...]

    def throw(self, die: Die) -> Thrown[tuple[int, ...]]:
        failed = tuple(index for index, (pool, tn) in enumerate(self.rolls) if pool.throw(die)[0] < tn)
        return Thrown(failed, f"{len(failed)} failed")

    def chances(self) -> Mapping[tuple[int, ...], Fraction]:
        fails = [1 - pool.reaches(tn) for pool, tn in self.rolls]
        some = 1 - prod((1 - fail for fail in fails), start=Fraction(1))
        chances: dict[tuple[int, ...], Fraction] = {(): 1 - some}
        if not some:
            return chances
        # Lay the chances end to end around a circle as long as `some`. They cover all of it, none overlaps
        # itself, and each arc between two joins is one reading.
        scale = lcm(some.denominator, *(fail.denominator for fail in fails))
        circle, arcs = int(some * scale), [int(fail * scale) for fail in fails]
        starts = [start % circle for start in accumulate(arcs, initial=0)]
        for low, high in pairwise(sorted({*starts, circle})):
            failed = tuple(
                index for index, arc in enumerate(arcs) if _around(starts[index], low, circle) < arc
            )
            chances[failed] = chances.get(failed, 0) + Fraction(high - low, scale)
        return chances


def _around(start: int, end: int, circle: int) -> int:
    return end - start + (circle if end < start else 0)


@dataclass(frozen=True, slots=True)
class ActionDice:
    """Panache dice, unexploded, read as the Phases that they act in."""

    count: int

    def throw(self, die: Die) -> Thrown[tuple[int, ...]]:
        phases = tuple(sorted(die(10) for _ in range(self.count)))
        return Thrown(phases, ", ".join(map(str, phases)))

    def chances(self) -> Mapping[tuple[int, ...], Fraction]:
        orders, throws = factorial(self.count), 10**self.count
        return {
            phases: Fraction(orders // prod(map(factorial, Counter(phases).values())), throws)
            for phases in combinations_with_replacement(range(1, 11), self.count)
        }


@lru_cache(maxsize=1_024)
def _ways_under(rolled: int, kept: int, explodes: bool, cap: int) -> tuple[list[int], int]:
    """How many throws total less than 0, 1, ... `cap`, and how many throws there are in all.

    Throws are grouped by their lowest kept die. The total is `kept` times that die, plus whatever the
    dice above it have over it. Only totals under the cap are counted, so no explosion is cut short.
    """
    if explodes:
        depth = cap // 10 + 1
        weights = [10 ** (depth - value // 10) if value % 10 else 0 for value in range(cap + 10)]
        one_die = 10 ** (depth + 1)
    else:
        weights, one_die = [0] + [1] * 10 + [0] * cap, 10

    def with_die_above(lowest: int, ways: list[int]) -> list[int]:
        # A value ten higher is a tenth as likely, so ten weights and a carry stand for the endless tail.
        window, padded = weights[lowest + 10 : lowest : -1], [0] * 10 + ways
        added = [sum(map(mul, window, padded[excess : excess + 10])) for excess in range(len(ways))]
        for excess in range(10, len(ways) if explodes else 0):
            added[excess] += added[excess - 10] // 10
        return added

    totals = [0] * cap
    if rolled == kept:
        totals[0] = 1
        for _ in range(rolled):
            totals = with_die_above(0, totals)
        return [0, *accumulate(totals)], one_die**rolled

    lower = 0
    for lowest in filter(weights.__getitem__, range((cap - 1) // kept + 1)):
        ways = [0] * (cap - kept * lowest)
        for above in reversed(range(kept)):
            rest = rolled - above
            ways[0] = comb(rolled, above) * sum(
                comb(rest, tied) * weights[lowest] ** tied * lower ** (rest - tied)
                for tied in range(kept - above, rest + 1)
            )
            if above:
                ways = with_die_above(lowest, ways)
        for total, count in enumerate(ways, kept * lowest):
            totals[total] += count
        lower += weights[lowest]
    return [0, *accumulate(totals)], one_die**rolled
