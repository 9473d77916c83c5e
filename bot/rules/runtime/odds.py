"""Odds are the tally of a forecast in which every question takes its default answer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import lcm
from random import Random

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.runtime import budget
from bot.rules.runtime.actions import Call
from bot.rules.runtime.engine import public
from bot.rules.runtime.forecast import Branch, Forecast
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text import secrecy

BRANCHES = 2_000
SAMPLES = 2_000
_FEWEST_SAMPLES = 20
"""An estimate from fewer would mislead."""


@dataclass(frozen=True)
class Odds:
    aim: Fraction | None
    """The chance that the action achieves its aim. None when no roll stands in its way."""
    outcomes: Mapping[str, Fraction]
    """Likeliest first."""
    aim_exact: bool = True
    outcomes_exact: bool = True
    trials: int = field(default=0, compare=False)
    """How many trial runs an estimate rests on."""

    @property
    def aim_text(self) -> str:
        """Such as "41.7%". An estimate starts with ~."""
        return _marked(percent(self.aim or Fraction(0)), exact=self.aim_exact)

    def outcome_text(self, what: str) -> str:
        return f"{what}: {_marked(percent(self.outcomes[what]), exact=self.outcomes_exact)}"


def _marked(figure: str, *, exact: bool) -> str:
    return figure if exact else f"~{figure}"


def percent(chance: Fraction) -> str:
    """To one decimal, halves up, and never rounded to an impossibility or a certainty."""
    tenths = int(chance * 1_000 + Fraction(1, 2))
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1_000 and chance < 1:
        return ">99.9%"
    return f"{tenths // 10}.{tenths % 10}%"


def odds(
    system: AnySystem,
    scene: AnyScene,
    call: Call,
    caller: Caller,
    *,
    aim_only: bool = False,
    in_turn: bool = False,
) -> Odds:
    """Exact if the branches are few enough and the request's budget allows, and otherwise sampled.

    `in_turn` saves a trial run, for a call that is known to be legal now.
    """
    if budget.spent():
        raise budget.OverBudget
    forecast = _forecast(system, scene, call, caller, aim_only, in_turn)
    try:
        with budget.share(0.75):
            if exact := _count(forecast):
                return exact
        # The aim alone has far fewer branches, so it may still be exact.
        with budget.share(0.3):
            aim = None if aim_only else _count(replace(forecast, aim_only=True))
        estimate = _estimate(forecast, SAMPLES, Random(0))
    except Refusal as refusal:
        raise refusal if isinstance(refusal, budget.OverBudget) else public(refusal, caller) from None
    return replace(estimate, aim=aim.aim, aim_exact=True) if aim else estimate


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
    return _estimate(_forecast(system, scene, call, caller, aim_only), runs, rng)


def is_legal(system: AnySystem, frozen: bytes, call: Call, caller: Caller, *, supposing: bool) -> bool:
    """With `supposing`, it need not be their turn."""
    return Forecast(system, frozen, call, caller).is_legal(out_of_turn=supposing)


def _forecast(
    system: AnySystem, scene: AnyScene, call: Call, caller: Caller, aim_only: bool, in_turn: bool = False
) -> Forecast:
    """A player's odds are worked out as if the hidden were not there, so that no figure hints at them."""
    hiding = not caller.gm and any(who.hidden for who in scene.characters)
    frozen = system.freeze(system.in_the_open(scene) if hiding else scene)
    return Forecast(
        system, frozen, call, caller, aim_only=aim_only, tally_only=True, in_turn=in_turn and not hiding
    )


def _count(forecast: Forecast) -> Odds | None:
    tally = _Tally()
    for end in forecast.branches():
        tally.add(end)
        if tally.branches > BRANCHES or budget.spent():
            return tally.odds() if tally.total == 1 and tally.branches <= BRANCHES else None
    return tally.odds()


def _estimate(forecast: Forecast, runs: int, rng: Random) -> Odds:
    tally = _Tally()
    for end in forecast.samples(runs, rng):
        tally.add(end)
        if budget.spent():
            if tally.branches < min(runs, _FEWEST_SAMPLES):
                raise budget.OverBudget
            break
    return replace(tally.odds(), aim_exact=False, outcomes_exact=False, trials=tally.branches)


_Sum = Counter[int]
"""Numerators by denominator, which add far faster than fractions do."""


class _Tally:
    def __init__(self) -> None:
        self.branches, self._aimed = 0, False
        self._total, self._achieved = _Sum(), _Sum()
        self._outcomes: defaultdict[str, _Sum] = defaultdict(_Sum)

    def add(self, end: Branch) -> None:
        self.branches += 1
        self._aimed |= end.achieved is not None
        top, bottom = end.chance.as_integer_ratio()
        self._total[bottom] += top
        if end.achieved:
            self._achieved[bottom] += top
        for outcome in dict.fromkeys(end.outcomes):
            self._outcomes[outcome][bottom] += top

    @property
    def total(self) -> Fraction:
        return _fraction(self._total)

    def odds(self) -> Odds:
        """As shares of the branches so far."""
        total = self.total
        chances = {secrecy.unveiled(what): _fraction(sum_) / total for what, sum_ in self._outcomes.items()}
        likeliest = dict(sorted(chances.items(), key=lambda item: -item[1]))
        return Odds(_fraction(self._achieved) / total if self._aimed else None, likeliest)


def _fraction(sum_: _Sum) -> Fraction:
    whole = lcm(*sum_)
    return Fraction(sum(whole // bottom * top for bottom, top in sum_.items()), whole)
