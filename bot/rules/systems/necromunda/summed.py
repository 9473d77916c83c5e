"""Lets a run of rolls stand as one roll, so that the odds of a long attack stay exact and quick.

A procedure is a function of a `Roller` and some frozen values. Play rolls it die by die. A tally rolls it
once, with chances found by following every way that it can fall and adding up those that end alike.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import gcd, lcm
from typing import Any, Generic, NamedTuple

from bot.rules.runtime.rolls import Die, R, Roll, Thrown
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.state import Fighter

_Fork = tuple[tuple[Hashable, ...], int, int]
"""The readings that lead down a path, then the numerator and denominator of its chance."""


class Roller(ABC):
    summing = False
    """True where only chances are wanted, so that a procedure may take any way that has the same ones."""

    @abstractmethod
    def roll(self, roll: Roll[R], label: str, *, defending: bool = False) -> R:
        """The attacker holds the dice, unless `defending`."""

    def run(self, procedure: Callable[..., R], *args: Hashable) -> R:
        return self.roll(Summed(procedure, args), "")


@dataclass(frozen=True, slots=True)
class Summed(Generic[R]):
    procedure: Callable[..., R]
    args: tuple[Hashable, ...]

    def throw(self, die: Die) -> Thrown[R]:
        return Thrown(self.procedure(_Unlogged(die), *self.args), "")

    def chances(self) -> Mapping[R, Fraction]:
        return dict(readings(self))


def readings(roll: Roll[R]) -> tuple[tuple[R, Fraction], ...]:
    """Each reading that can come up, with its chance."""
    ways, out_of = spread_of(roll)
    return tuple((reading, Fraction(count, out_of)) for reading, count in ways)


class Spread(NamedTuple, Generic[R]):
    """A roll's chances as whole numbers, which multiply and add far faster than fractions do."""

    ways: tuple[tuple[R, int], ...]
    out_of: int


@lru_cache(maxsize=8_192)
def spread_of(roll: Roll[R]) -> Spread[R]:
    if isinstance(roll, Summed):
        return _gathered(list(_ends(roll)))
    return _gathered([(one, *chance.as_integer_ratio()) for one, chance in roll.chances().items() if chance])


def _gathered(ends: list[tuple[R, int, int]]) -> Spread[R]:
    """Add up the readings that are alike. Each comes with its chance's numerator and denominator."""
    whole = lcm(*{out_of for _, _, out_of in ends})
    ways: dict[R, int] = {}
    for reading, count, out_of in ends:
        ways[reading] = ways.get(reading, 0) + count * (whole // out_of)
    common = gcd(*ways.values())
    return Spread(tuple((reading, count // common) for reading, count in ways.items()), whole // common)


def _ends(summed: Summed[R]) -> Iterator[tuple[R, int, int]]:
    waiting: list[_Fork] = [((), 1, 1)]
    while waiting:
        path = _Path(*waiting.pop(), waiting)
        end = summed.procedure(path, *summed.args)
        yield end, path.ways, path.out_of


@dataclass
class _Path(Roller):
    """Follows given readings, then takes one at each fork and leaves the others waiting."""

    taken: tuple[Any, ...]
    ways: int
    out_of: int
    waiting: list[_Fork]
    depth: int = 0
    summing = True

    def roll(self, roll: Roll[R], label: str, *, defending: bool = False) -> R:
        if self.depth == len(self.taken):
            ways, out_of = spread_of(roll)
            self.waiting += [
                ((*self.taken, reading), self.ways * count, self.out_of * out_of) for reading, count in ways
            ]
            self.taken, self.ways, self.out_of = self.waiting.pop()
        self.depth += 1
        reading: R = self.taken[self.depth - 1]
        return reading


@dataclass
class _Unlogged(Roller):
    die: Die

    def roll(self, roll: Roll[R], label: str, *, defending: bool = False) -> R:
        return roll.throw(self.die).reading


@dataclass
class AtTable(Roller):
    table: Table
    attacker: Fighter | None
    defender: Fighter | None

    def roll(self, roll: Roll[R], label: str, *, defending: bool = False) -> R:
        return self.table.roll(roll, label, self.defender if defending else self.attacker)

    def run(self, procedure: Callable[..., R], *args: Hashable) -> R:
        return super().run(procedure, *args) if self.table.tally_only else procedure(self, *args)


def run_each(
    table: Table,
    attacker: Fighter | None,
    runs: Sequence[tuple[Fighter, Summed[R]]],
    *,
    jointly: bool = False,
) -> Iterator[tuple[Fighter, R]]:
    """Run one procedure for each of several defenders, whose results do not bear on one another.

    Give `jointly` if what comes next depends on those results, so that a tally follows every mix of them.
    """
    if table.tally_only and runs and not jointly:
        results = table.roll(_InStep(tuple(summed for _, summed in runs)), "")
        yield from zip((defender for defender, _ in runs), results, strict=True)
        return
    for defender, summed in runs:
        with table.about(defender):
            result = summed.procedure(AtTable(table, attacker, defender), *summed.args)
        yield defender, result


@dataclass(frozen=True, slots=True)
class _InStep(Generic[R]):
    """Several rolls read from one percentile, so that their branches add up instead of multiplying.

    Each keeps its own chances, and a tally reads nothing else.
    """

    rolls: tuple[Roll[R], ...]

    def throw(self, die: Die) -> Thrown[tuple[R, ...]]:
        return Thrown(tuple(roll.throw(die).reading for roll in self.rolls), "")

    def chances(self) -> Mapping[tuple[R, ...], Fraction]:
        spreads = [spread_of(roll) for roll in self.rolls]
        whole = lcm(*(spread.out_of for spread in spreads))
        tops = [list(accumulate(count * (whole // out_of) for _, count in ways)) for ways, out_of in spreads]

        def read(mark: int) -> tuple[R, ...]:
            return tuple(one.ways[bisect_left(top, mark)][0] for one, top in zip(spreads, tops, strict=True))

        cuts = sorted({0}.union(*tops))
        return {read(high): Fraction(high - low, whole) for low, high in pairwise(cuts)}
