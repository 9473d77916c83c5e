"""Odds come from the rule itself, played down every branch of its rolls with every default answer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from math import lcm
from random import Random
from typing import Any

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.actions import Call
from bot.rules.runtime.engine import actions_by_name, public
from bot.rules.runtime.rolls import R, Roll
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.runtime.table import Caller, T
from bot.rules.text import secrecy

BRANCHES = 2_000
SAMPLES = 2_000

_Path = tuple[Any, ...]


@dataclass(frozen=True)
class Odds:
    aim: Fraction | None
    """The chance that the action achieves its aim. None when no roll stands in its way."""
    outcomes: Mapping[str, Fraction]
    """Likeliest first."""
    aim_exact: bool = True
    outcomes_exact: bool = True


def percent(chance: Fraction) -> str:
    """To one decimal, halves up, and never rounded to an impossibility or a certainty."""
    tenths = int(chance * 1_000 + Fraction(1, 2))
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1_000 and chance < 1:
        return ">99.9%"
    return f"{tenths // 10}.{tenths % 10}%"


def odds(system: AnySystem, scene: AnyScene, call: Call, caller: Caller, *, aim_only: bool = False) -> Odds:
    """Exact within the branch budget, and past it sampled. The aim alone takes far fewer branches."""
    try:
        ends = list(islice(branches(system, scene, call, caller, aim_only=aim_only), BRANCHES + 1))
        if len(ends) <= BRANCHES:
            return _sum_up(ends)
        estimate = sample(system, scene, call, caller, SAMPLES, Random(0), aim_only=aim_only)
    except Refusal as refusal:
        raise public(refusal, caller) from None
    aim = estimate if aim_only else odds(system, scene, call, caller, aim_only=True)
    return Odds(aim.aim, estimate.outcomes, aim.aim_exact, outcomes_exact=False)


def branches(
    system: AnySystem, scene: AnyScene, call: Call, caller: Caller, *, aim_only: bool = False
) -> Iterator[tuple[Fraction, Table]]:
    """Each way that the call can end, with its chance."""
    frozen = _as_seen(system, scene, caller)
    waiting: list[tuple[_Path, Fraction]] = [((), Fraction(1))]
    while waiting:
        table = _Explorer(system, caller, aim_only, *waiting.pop(), waiting)
        table.play(system.thaw(frozen), call)
        yield table.chance, table


def sample(
    system: AnySystem,
    scene: AnyScene,
    call: Call,
    caller: Caller,
    runs: int,
    rng: Random,
    *,
    aim_only: bool = False,
) -> Odds:
    """Estimate by throwing the dice."""
    frozen = _as_seen(system, scene, caller)
    tables = [_Sampler(system, caller, aim_only, rng) for _ in range(runs)]
    for table in tables:
        table.play(system.thaw(frozen), call)
    counted = _sum_up([(Fraction(1, runs), table) for table in tables])
    return Odds(counted.aim, counted.outcomes, aim_exact=False, outcomes_exact=False)


def is_legal(system: AnySystem, frozen: bytes, call: Call, caller: Caller, *, supposing: bool) -> bool:
    """Found by playing a call as far as its first roll."""
    probe = _Probe(system, caller, aim_only=False)
    probe.supposing = supposing
    try:
        probe.play(system.thaw(frozen), call)
    except Refusal:
        return False
    return True


def _as_seen(system: AnySystem, scene: AnyScene, caller: Caller) -> bytes:
    """A player's odds are worked out as if the hidden were not there, so that no figure hints at them."""
    hiding = not caller.gm and any(who.hidden for who in scene.characters)
    return system.freeze(system.in_the_open(scene) if hiding else scene)


def _sum_up(ends: Sequence[tuple[Fraction, Table]]) -> Odds:
    # Fractions add slowly, so numerators are first added by denominator.
    tallies: defaultdict[str | None, Counter[int]] = defaultdict(Counter)
    for chance, table in ends:
        for key in (*dict.fromkeys(table.outcomes), *([None] if table.achieved else [])):
            tallies[key][chance.denominator] += chance.numerator
    whole = lcm(*{chance.denominator for chance, _ in ends})
    totals = {
        key: Fraction(sum(whole // bottom * top for bottom, top in tally.items()), whole)
        for key, tally in tallies.items()
    }
    aim = totals.pop(None, Fraction(0))
    aimed = any(table.achieved is not None for _, table in ends)
    likeliest = sorted(totals.items(), key=lambda item: -item[1])
    return Odds(aim if aimed else None, {secrecy.unveiled(str(key)): chance for key, chance in likeliest})


@lru_cache(maxsize=4_096)
def _readings(roll: Roll[Any]) -> tuple[tuple[Hashable, Fraction], ...]:
    return tuple((reading, chance) for reading, chance in roll.chances().items() if chance)


class _Enough(Exception):
    """The run has shown all that was wanted of it."""


class _Rehearsal(Table):
    supposing = True

    def __init__(self, system: AnySystem, caller: Caller, aim_only: bool) -> None:
        super().__init__(system, caller)
        self._aim_only = aim_only

    def play(self, scene: AnyScene, call: Call) -> None:
        try:
            actions_by_name(self.system)[call.name].perform(scene, self, call)
        except _Enough:
            return

    def aim(self, achieved: bool) -> bool:
        super().aim(achieved)
        if self._aim_only:
            raise _Enough
        return achieved


class _Explorer(_Rehearsal):
    """Follows a path of readings, then takes the first at each fork and leaves the others waiting."""

    def __init__(
        self,
        system: AnySystem,
        caller: Caller,
        aim_only: bool,
        path: _Path,
        chance: Fraction,
        waiting: list[tuple[_Path, Fraction]],
    ) -> None:
        super().__init__(system, caller, aim_only)
        self.chance = chance
        self._path, self._waiting, self._depth = path, waiting, 0

    def roll(self, roll: Roll[R], label: str, by: Anyone | None = None) -> R:
        if self._depth == len(self._path):
            self._fork(_readings(roll))
        reading: R = self._advance()
        return reading

    def pick(self, items: Sequence[T], label: str) -> T:
        if self._depth == len(self._path):
            self._fork([(index, Fraction(1, len(items))) for index in range(len(items))])
        index: int = self._advance()
        return items[index]

    def _fork(self, readings: Sequence[tuple[Hashable, Fraction]]) -> None:
        self._waiting.extend(((*self._path, reading), self.chance * chance) for reading, chance in readings)
        self._path, self.chance = self._waiting.pop()

    def _advance(self) -> Any:
        self._depth += 1
        return self._path[self._depth - 1]


class _Sampler(_Rehearsal):
    def __init__(self, system: AnySystem, caller: Caller, aim_only: bool, rng: Random) -> None:
        super().__init__(system, caller, aim_only)
        self._rng = rng

    def roll(self, roll: Roll[R], label: str, by: Anyone | None = None) -> R:
        return roll.throw(lambda sides: self._rng.randint(1, sides)).reading

    def pick(self, items: Sequence[T], label: str) -> T:
        return self._rng.choice(items)


class _Probe(_Rehearsal):
    def roll(self, roll: Roll[R], label: str, by: Anyone | None = None) -> R:
        raise _Enough

    def pick(self, items: Sequence[T], label: str) -> T:
        raise _Enough
