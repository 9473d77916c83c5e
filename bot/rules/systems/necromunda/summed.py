"""Lets a run of rolls stand as one roll, so that the odds of a long attack stay exact and quick.

A procedure is a function of a `Roller` and some frozen values. Play rolls it die by die. A tally rolls it
once, with chances found by following every way that it can fall and adding up those that end alike.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, Generic

from bot.rules.runtime.rolls import Die, R, Roll, Thrown
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.state import Fighter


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
        ends: defaultdict[R, Fraction] = defaultdict(Fraction)
        waiting: list[tuple[tuple[Hashable, ...], Fraction]] = [((), Fraction(1))]
        while waiting:
            path = _Path(*waiting.pop(), waiting)
            end = self.procedure(path, *self.args)
            ends[end] += path.chance
        return ends


@lru_cache(maxsize=8_192)
def readings(roll: Roll[R]) -> tuple[tuple[R, Fraction], ...]:
    return tuple((reading, chance) for reading, chance in roll.chances().items() if chance)


@dataclass
class _Path(Roller):
    """Follows given readings, then takes one at each fork and leaves the others waiting."""

    taken: tuple[Any, ...]
    chance: Fraction
    waiting: list[tuple[tuple[Hashable, ...], Fraction]]
    depth: int = 0
    summing = True

    def roll(self, roll: Roll[R], label: str, *, defending: bool = False) -> R:
        if self.depth == len(self.taken):
            self.waiting += [((*self.taken, one), self.chance * chance) for one, chance in readings(roll)]
            self.taken, self.chance = self.waiting.pop()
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
    table: Table, attacker: Fighter | None, runs: Sequence[tuple[Fighter, Summed[R]]]
) -> Iterator[tuple[Fighter, R]]:
    """Run one procedure for each of several defenders, whose results do not bear on one another."""
    if table.tally_only and runs:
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
        tables = [readings(roll) for roll in self.rolls]
        tops = [list(accumulate(chance for _, chance in table)) for table in tables]
        cuts = sorted({Fraction(0)}.union(*tops))
        return {
            tuple(table[bisect_left(top, high)][0] for table, top in zip(tables, tops, strict=True)): high
            - low
            for low, high in pairwise(cuts)
        }
