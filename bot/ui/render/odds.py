"""Odds in words."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from bot.play import error_log
from bot.play.context import Participant
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, Character
from bot.rules.runtime import budget
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import actions_by_name
from bot.rules.runtime.menu import Move, affordable, candidates
from bot.rules.runtime.odds import Odds, odds, percent
from bot.rules.text.wording import counted, listed

_MOVES_COMPARED = 12
_RISKS_IN_BRIEF = 4
_NOTHING_ROLLED = Line("Nothing was rolled. These chances count on no player spending anything.", Style.NOTE)
_CUT_SHORT = (
    "There was too much to work out, so this is cut short. Give an action `odds: True` for its chances."
)


def odds_lines(participant: Participant, calls: Sequence[Call]) -> list[Line]:
    """The answer to an action given with `odds: True`. A group's odds are one member's."""
    call = calls[0]
    chances = odds(participant.system, participant.scene, call, participant.caller())
    who, action = participant.scene.character(call.who), actions_by_name(participant.system)[call.name]
    move = _offer_like(list(candidates(participant.scene, participant.caller(), who, action)), call)
    aim, label = (move.aim, move.offer.heading) if move else (action.aim, "")
    doing = f"{who.name}, {label or action.label.lower()}" if who else label or action.label
    lines = [Line(f"{doing}: {_aim(aim, chances)}", Style.TITLE)]
    lines += [Line(risk) for risk in _risks(chances)]
    if len(calls) > 1:
        lines.append(Line("Each of the group rolls alone.", Style.NOTE))
    if not chances.outcomes_exact:
        lines += _estimates([chances])
    return [*lines, _NOTHING_ROLLED]


def check_lines(participant: Participant, calls: Sequence[Call]) -> list[Line]:
    """The answer to `/scene check` with `odds: True`: each one's chance of passing, and their risks."""
    system, scene, caller = participant.system, participant.scene, participant.caller()
    known = [(who, call) for call in calls if (who := scene.character(call.who)) in scene.seen(caller.gm)]
    lines, worked = [], []
    for who, call in known[:_MOVES_COMPARED]:
        assert who
        try:
            with budget.share(0.6):
                worked.append(chances := odds(system, scene, call, caller))
        except budget.OverBudget:
            break
        lines.append(Line(f"{who.name}: {_aim('to pass', chances)}", Style.TITLE))
        if risks := _risks(chances)[:_RISKS_IN_BRIEF]:
            lines.append(Line(" · ".join(risks), Style.NOTE))
    lines += _estimates(worked)
    if more := len(known) - len(worked):
        lines.append(Line(f"And {more} more. Name fewer to see theirs.", Style.NOTE))
    return [*lines, _NOTHING_ROLLED]


def overview(participant: Participant, who: Anyone) -> list[Line]:
    """`/odds`: the menu of what someone could do, with the risks."""
    lines = [Line(f"{who.name}, {participant.system.where(participant.scene, who)}", Style.TITLE)]
    with budget.share(0.4):
        legal, whole = affordable(
            participant.system, participant.scene, participant.caller(), [who], supposing=True
        )
    wanted = [moves[:_MOVES_COMPARED] if moves[0].action.odds else [] for moves in legal]
    worked = _each(participant, budget.in_rotation(wanted))
    certain, skipped = [], []
    for moves, compared in zip(legal, wanted, strict=True):
        heading, alike = moves[0].heading, _alike(compared, worked)
        if compared and not any(id(move) in worked for move in compared):
            skipped.append(heading)
        elif compared and not alike:
            lines.append(Line(f"{heading}: I could not work out its chances."))
        elif any(chances.aim is not None or chances.outcomes for chances, _ in alike):
            lines += _under_heading(moves, alike)
        else:
            certain.append(heading)
    if skipped:
        lines.append(Line(f"Not worked out: {', '.join(skipped)}."))
    if certain:
        lines.append(Line(f"No roll: {', '.join(certain)}."))
    if len(lines) == 1:
        raise Refusal(f"{who.name} can do nothing right now.")
    if not whole or len(worked) < sum(map(len, wanted)):
        lines.append(Line(_CUT_SHORT, Style.NOTE))
    return [*lines, *_estimates(filter(None, worked.values()))]


def _alike(moves: Sequence[Move], worked: dict[int, Odds | None]) -> list[tuple[Odds, list[Move]]]:
    """The moves whose odds are known, gathered by those odds."""
    alike: list[tuple[Odds, list[Move]]] = []
    for move in moves:
        if not (chances := worked.get(id(move))):
            continue
        if same := next((ways for other, ways in alike if other == chances), None):
            same.append(move)
        else:
            alike.append((chances, [move]))
    return alike


def _under_heading(moves: Sequence[Move], alike: list[tuple[Odds, list[Move]]]) -> Iterator[Line]:
    for chances, ways in alike:
        which = listed(filter(None, (move.label for move in ways)), "or", most=3)
        yield Line(f"{moves[0].heading}{which and f' ({which})'}: {_aim(ways[0].aim, chances)}")
        if risks := _risks(chances)[:_RISKS_IN_BRIEF]:
            yield Line(" · ".join(risks), Style.NOTE)
    if more := len(moves) - sum(len(ways) for _, ways in alike):
        yield Line(f"Act has {counted(more, 'more choice')} for that.", Style.NOTE)


def chance_label(participant: Participant, moves: Sequence[Move], in_turn: bool = False) -> str:
    """For a button: the chance of one move, or the range over several, and what it is the chance of.

    Empty where nothing is rolled. A figure that cannot be worked out costs its button nothing else.
    `in_turn` says that the moves are known to be legal now.
    """
    figured = [move for move in moves if move.action.odds and move.offer.odds]
    compared = [move for move in figured if move.aim == figured[0].aim][:_MOVES_COMPARED]
    worked = list(filter(None, _each(participant, compared, aim_only=True, in_turn=in_turn).values()))
    if all(chances.aim is None for chances in worked):
        return ""
    aims = [Fraction(1) if chances.aim is None else chances.aim for chances in worked]
    rough = len(worked) < len(figured) or not all(chances.aim_exact for chances in worked)
    return f"{'~' if rough else ''}{_span(min(aims), max(aims))} {compared[0].aim}".strip()


def _offer_like(offered: Sequence[Move], call: Call) -> Move | None:
    """The menu's move that a typed call amounts to, or else one that differs only in whom it is aimed at."""

    def fits(move: Move, ignoring: type | None) -> bool:
        args = move.call.args
        kept = (name for name in args if move.action.parameters[name].kind is not ignoring)
        return all(call.args.get(name) == args[name] for name in kept)

    headed = (move for move in offered if move.offer.heading and fits(move, Character))
    return next((move for move in offered if fits(move, None)), None) or next(headed, None)


def _span(low: Fraction, high: Fraction) -> str:
    """A range is in whole percents, to fit a phone. Only the impossible is 0, and only the certain 100."""
    whole = [round(100 * end) if end in (0, 1) else min(99, max(1, round(100 * end))) for end in (low, high)]
    if percent(low) == percent(high):
        return percent(high)
    return f"{whole[1]}%" if whole[0] == whole[1] else f"{whole[0]}–{whole[1]}%"


def _each(
    participant: Participant, moves: Iterable[Move], *, aim_only: bool = False, in_turn: bool = False
) -> dict[int, Odds | None]:
    """The odds of each move by its `id`, or None if they fail. Those that the budget misses are left out."""
    system, scene, caller = participant.system, participant.scene, participant.caller()
    worked: dict[int, Odds | None] = {}
    for move in moves:
        try:
            with budget.share(0.5):
                worked[id(move)] = odds(system, scene, move.call, caller, aim_only=aim_only, in_turn=in_turn)
        except budget.OverBudget:
            if budget.spent():
                break
        except Exception as error:
            if not isinstance(error, Refusal):
                error_log.report(error, f"the odds of {move.action.name}")
            worked[id(move)] = None
    return worked


def _estimates(worked: Iterable[Odds]) -> list[Line]:
    if not (trials := {chances.trials for chances in worked if not chances.outcomes_exact}):
        return []
    runs = f"{min(trials):,}{' or more' if len(trials) > 1 else ''}"
    return [Line(f"A figure marked ~ is an estimate from {runs} trial runs.", Style.NOTE)]


def _aim(aim: str, chances: Odds) -> str:
    if chances.aim is None:
        return "no roll can stop it"
    return f"{chances.aim_text} {aim}".strip()


def _risks(chances: Odds) -> list[str]:
    return [chances.outcome_text(what) for what in chances.outcomes]
