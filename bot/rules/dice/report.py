"""A request's rolls, or their chances, as lines to post."""

import re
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
from bot.rules.runtime.rolls import Die

LENGTH = 1_500
"""A reply's lines are shorter than this together."""
_SLIVER = Fraction(1, 10**9)


def roll(text: str, rng: Random, target: int | None = None) -> list[Line]:
    """Throw the dice. A refusal comes before the first of them."""
    request, die = parse(text), partial(rng.randint, 1)
    targets = [_target(wanted, target) for wanted in request.rolls]
    rolls = [_throw(wanted, goal, die) for wanted, goal in zip(request.rolls, targets, strict=True)]
    lines = _framed(request, [Line("".join(parts), Style.ROLL) for parts in rolls])
    if sum([len(line.text) + 1 for line in lines]) < LENGTH:
        return lines
    totals = [Line(read + _shortened(result, len(rolls)), Style.ROLL) for read, _, result in rolls]
    if len(set(request.rolls)) == 1:
        # The same roll many times over is named only once.
        totals[1:] = [Line(_shortened(result, len(rolls)), Style.ROLL) for _, _, result in rolls[1:]]
    return _framed(request, [*totals, Line("There were too many faces to show.", Style.NOTE)])


def _throw(wanted: Wanted, goal: int | None, die: Die) -> tuple[str, str, str]:
    """The roll as it was read, its working, and its result."""
    dice = wanted.dice
    if isinstance(dice, Trait):
        goal = savage.TARGET if goal is None else goal
        working, stop, result = dice.throw(die, goal).partition(". ")
        return f"{dice} vs {goal}: ", working + stop, result
    total, working = dice.throw(die)
    result = f"{total} {'success' if total == 1 else 'successes'}" if wanted.counts else str(total)
    if goal is None:
        return f"{dice}: ", f"{working} = ", result
    margin = goal - total if wanted.under else total - goal
    verdict = savage.grade(margin if wanted.raises else min(margin, 0))
    against = f"{goal} or under" if wanted.under else goal
    return f"{dice} vs {against}: ", f"{working} = ", f"{result}. {verdict}."


def _shortened(result: str, rolls: int) -> str:
    """Among several rolls, a Wild Card's many totals go without their grades."""
    return re.sub(r" \(.*?\)", "", result) if rolls > 1 else result


def chance(text: str, target: int | None) -> list[Line]:
    """The chance of the target or more. With no target, the range and the average."""
    request = parse(text)
    different = dict.fromkeys(request.rolls)
    lines: list[Line] = []
    for wanted in different:
        dice, goal = wanted.dice, _target(wanted, target)
        if isinstance(dice, Trait):
            lines.append(_trait_chances(dice, savage.TARGET if goal is None else goal))
            continue
        totals = spread(dice, STEPS // len(different), request.dice // request.rolls.count(wanted))
        if goal is not None:
            lines.append(_chance(wanted, dice, totals, goal))
        elif wanted.counts:
            of_any = _chance(wanted, dice, totals, 1).text
            lines.append(Line(f"{of_any} On average {float(totals.mean):.1f}."))
        else:
            lines.append(_summary(dice, totals))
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
    if trait.count > 1:
        chances = trait.successes(target)
        counts = sorted({1, 2, trait.count})
        odds = ", ".join(
            f"{least}{'+' if least < trait.count else ''} {percent(sum(chances[least:], Fraction()))}"
            for least in counts
        )
        return Line(f"{trait} vs {target}: successes {odds}. Critical Failure {percent(trait.critical)}.")
    success, one, two = (percent(trait.reaches(target + RAISE * raises)) for raises in range(3))
    return Line(
        f"{trait} vs {target}: {success} to succeed. A raise or more {one}, two or more {two}, "
        f"Critical Failure {percent(trait.critical)}."
    )


def _chance(wanted: Wanted, term: Term, totals: Spread, target: int) -> Line:
    low, high = bounds(term)

    def reaching(total: int) -> Fraction:
        if not low < total <= high:
            return Fraction(total <= low)
        # Both results are possible, even if one is too rare to have been counted or sampled.
        return min(max(totals.reaches(total), _SLIVER), 1 - _SLIVER)

    share = 1 - reaching(target + 1) if wanted.under else reaching(target)
    text = f"{percent(share)} {f'to roll {target} or under' if wanted.under else f'to reach {target}'}"
    if wanted.counts:
        text += " success" if target == 1 else " successes"
    if totals.trials and 0 < share < 1:
        # The widest that a 95% interval can be.
        text = f"about {text} ({_estimate(totals)}, ±{ceil(98 / sqrt(totals.trials))} points)"
    if wanted.raises:
        one, two = (percent(reaching(target + RAISE * raises)) for raises in (1, 2))
        text += f". A raise or more {one}, two or more {two}"
    return Line(f"{term}: {text}.")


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
