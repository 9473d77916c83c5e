"""A request's rolls, or their chances, as lines to post."""

from fractions import Fraction
from functools import partial
from math import ceil, isinf, sqrt
from random import Random

from bot.rules.dice import savage
from bot.rules.dice.parser import Request, Wanted, check_target, parse
from bot.rules.dice.savage import RAISE, Trait
from bot.rules.dice.spread import STEPS, Spread, bounds, spread
from bot.rules.dice.terms import Term
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.odds import percent

LENGTH = 1_500
"""A reply's lines are shorter than this together."""
_SLIVER = Fraction(1, 10**9)


def roll(text: str, rng: Random, target: int | None = None) -> list[Line]:
    """Throw the dice. A refusal comes before the first of them."""
    request, die = parse(text), partial(rng.randint, 1)
    targets = [_target(wanted, target) for wanted in request.rolls]
    rolls: list[tuple[str, str, str]] = []
    for wanted, goal in zip(request.rolls, targets, strict=True):
        dice = wanted.dice
        if isinstance(dice, Trait):
            goal = savage.TARGET if goal is None else goal
            rolls.append((f"{dice} vs {goal}: ", "", dice.throw(die, goal)))
            continue
        total, working = dice.throw(die)
        if goal is None:
            rolls.append((f"{dice}: ", f"{working} = ", str(total)))
        else:
            verdict = "Success" if total >= goal else "Failed"
            rolls.append((f"{dice} vs {goal}: ", f"{working} = ", f"{total}. {verdict}."))
    lines = _framed(request, [Line("".join(parts), Style.ROLL) for parts in rolls])
    if sum([len(line.text) + 1 for line in lines]) < LENGTH:
        return lines
    totals = [Line(read + result, Style.ROLL) for read, _, result in rolls]
    return _framed(request, [*totals, Line("There were too many faces to show.", Style.NOTE)])


def chance(text: str, target: int | None) -> list[Line]:
    """The chance of the target or more. With no target, the range and the average."""
    request = parse(text)
    lines: list[Line] = []
    for wanted in request.rolls:
        dice, goal = wanted.dice, _target(wanted, target)
        if isinstance(dice, Trait):
            lines.append(_trait_chances(dice, savage.TARGET if goal is None else goal))
        else:
            totals = spread(dice, STEPS // len(request.rolls), request.dice)
            lines.append(_summary(dice, totals) if goal is None else _chance(dice, totals, goal))
    return _framed(request, lines)


def _target(wanted: Wanted, given: int | None) -> int | None:
    if given is None:
        return wanted.target
    if wanted.target not in (None, check_target(given)):
        raise Refusal(f"The dice say target {wanted.target}, and the option says {given}. Give just one.")
    return given


def _framed(request: Request, lines: list[Line]) -> list[Line]:
    title = [Line(request.label, Style.TITLE)] if request.label else []
    return title + lines + [Line(note, Style.NOTE) for note in request.notes]


def _trait_chances(trait: Trait, target: int) -> Line:
    success, one, two = (percent(trait.reaches(target + RAISE * raises)) for raises in range(3))
    return Line(
        f"{trait} vs {target}: {success} to succeed. A raise or more {one}, two or more {two}, "
        f"Critical Failure {percent(trait.critical)}."
    )


def _chance(term: Term, totals: Spread, target: int) -> Line:
    low, high = bounds(term)
    if not low < target <= high:
        return Line(f"{term}: {percent(Fraction(target <= low))} to reach {target}.")
    # Both results are possible, even if one is too rare to have been counted or sampled.
    share = min(max(totals.reaches(target), _SLIVER), 1 - _SLIVER)
    if not totals.trials:
        return Line(f"{term}: {percent(share)} to reach {target}.")
    # The widest that a 95% interval can be.
    margin = ceil(98 / sqrt(totals.trials))
    return Line(f"{term}: about {percent(share)} to reach {target} ({_estimate(totals)}, ±{margin} points).")


def _summary(term: Term, totals: Spread) -> Line:
    low, high = bounds(term)
    if isinf(low):
        span = "any total" if isinf(high) else f"{high} or less"
    else:
        span = f"{low} or more" if isinf(high) else f"{low} to {high}"
    mean = f"{float(totals.mean):.6g}" if abs(totals.mean) >= 10**5 else f"{float(totals.mean):z.1f}"
    average = f"about {mean} ({_estimate(totals)})" if totals.trials else mean
    return Line(f"{term}: {span}, on average {average}. Give a target for its chance.")


def _estimate(totals: Spread) -> str:
    return f"an estimate from {totals.trials:,} trials"
