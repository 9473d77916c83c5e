"""Odds are the tally of a forecast in which every question takes its default answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import lcm
from random import Random

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.runtime.actions import Call
from bot.rules.runtime.engine import public
from bot.rules.runtime.forecast import Branch, Forecast
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text import secrecy

BRANCHES = 2_000
SAMPLES = 2_000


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
        ends = list(islice(_forecast(system, scene, call, caller, aim_only).branches(), BRANCHES + 1))
        if len(ends) <= BRANCHES:
            return _sum_up(ends)
        estimate = sample(system, scene, call, caller, SAMPLES, Random(0), aim_only=aim_only)
    except Refusal as refusal:
        raise public(refusal, caller) from None
    aim = estimate if aim_only else odds(system, scene, call, caller, aim_only=True)
    return Odds(aim.aim, estimate.outcomes, aim.aim_exact, outcomes_exact=False)


def branches(
    system: AnySystem, scene: AnyScene, call: Call, caller: Caller, *, aim_only: bool = False
) -> Iterator[tuple[Fraction, Branch]]:
    """Each way that the call can end, with its chance."""
    return ((end.chance, end) for end in _forecast(system, scene, call, caller, aim_only).branches())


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
    counted = _sum_up(list(_forecast(system, scene, call, caller, aim_only).samples(runs, rng)))
    return Odds(counted.aim, counted.outcomes, aim_exact=False, outcomes_exact=False)


def is_legal(system: AnySystem, frozen: bytes, call: Call, caller: Caller, *, supposing: bool) -> bool:
    """With `supposing`, it need not be their turn."""
    return Forecast(system, frozen, call, caller).is_legal(out_of_turn=supposing)


def _forecast(system: AnySystem, scene: AnyScene, call: Call, caller: Caller, aim_only: bool) -> Forecast:
    """A player's odds are worked out as if the hidden were not there, so that no figure hints at them."""
    hiding = not caller.gm and any(who.hidden for who in scene.characters)
    frozen = system.freeze(system.in_the_open(scene) if hiding else scene)
    return Forecast(system, frozen, call, caller, aim_only=aim_only, tally_only=True)


def _sum_up(ends: Sequence[Branch]) -> Odds:
    # Fractions add slowly, so numerators are first added by denominator.
    tallies: defaultdict[str | None, Counter[int]] = defaultdict(Counter)
    for end in ends:
        for key in (*dict.fromkeys(end.outcomes), *([None] if end.achieved else [])):
            tallies[key][end.chance.denominator] += end.chance.numerator
    whole = lcm(*{end.chance.denominator for end in ends})
    totals = {
        key: Fraction(sum(whole // bottom * top for bottom, top in tally.items()), whole)
        for key, tally in tallies.items()
    }
    aim = totals.pop(None, Fraction(0))
    aimed = any(end.achieved is not None for end in ends)
    likeliest = sorted(totals.items(), key=lambda item: -item[1])
    return Odds(aim if aimed else None, {secrecy.unveiled(str(key)): chance for key, chance in likeliest})
