"""Odds in words."""

from collections.abc import Sequence
from fractions import Fraction

from bot.play.context import Participant
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.runtime.actions import Action, Call
from bot.rules.runtime.engine import actions_by_name
from bot.rules.runtime.menu import Move, menu
from bot.rules.runtime.odds import SAMPLES, Odds, odds, percent
from bot.rules.text.wording import counted, listed

_MOVES_COMPARED = 12
_RISKS_IN_BRIEF = 4
_ESTIMATE = f"A figure marked ~ is an estimate from {SAMPLES:,} trial runs."


def odds_lines(participant: Participant, calls: Sequence[Call]) -> list[Line]:
    """The answer to an action given with `odds: True`. A group's odds are one member's."""
    call = calls[0]
    chances = odds(participant.system, participant.scene, call, participant.caller())
    who, action = participant.scene.character(call.who), actions_by_name(participant.system)[call.name]
    doing = f"{who.name}, {action.label.lower()}" if who else action.label
    lines = [Line(f"{doing}: {_aim(action, chances)}", Style.TITLE)]
    lines += [Line(risk) for risk in _risks(chances)]
    if len(calls) > 1:
        lines.append(Line("Each of the group rolls alone.", Style.NOTE))
    if not chances.outcomes_exact:
        lines.append(Line(_ESTIMATE, Style.NOTE))
    return [*lines, Line("Nothing was rolled. These chances count on nothing being spent.", Style.NOTE)]


def overview(participant: Participant, who: Anyone) -> list[Line]:
    """`/odds`: the menu of what someone could do, with the risks."""
    lines = [Line(f"{who.name}, {participant.system.where(participant.scene, who)}", Style.TITLE)]
    certain, estimated = [], False
    for moves in menu(participant.system, participant.scene, participant.caller(), who, supposing=True):
        action = moves[0].action
        compared = moves[:_MOVES_COMPARED] if action.odds else []
        alike: list[tuple[Odds, list[str]]] = []
        for move in compared:
            chances = odds(participant.system, participant.scene, move.call, participant.caller())
            if not (labels := next((labels for same, labels in alike if same == chances), None)):
                alike.append((chances, labels := []))
            labels.append(move.label)
        if not any(chances.aim is not None or chances.outcomes for chances, _ in alike):
            certain.append(action.label)
            continue
        for chances, labels in alike:
            estimated |= not chances.outcomes_exact
            which = listed(filter(None, labels), "or", most=3)
            lines.append(Line(f"{action.label}{which and f' ({which})'}: {_aim(action, chances)}"))
            if risks := _risks(chances)[:_RISKS_IN_BRIEF]:
                lines.append(Line(" · ".join(risks), Style.NOTE))
        if more := len(moves) - len(compared):
            lines.append(Line(f"Act has {counted(more, 'more choice')} for that.", Style.NOTE))
    if certain:
        lines.append(Line(f"No roll: {', '.join(certain)}."))
    if len(lines) == 1:
        raise Refusal(f"{who.name} can do nothing right now.")
    return [*lines, *([Line(_ESTIMATE, Style.NOTE)] if estimated else [])]


def chance_label(participant: Participant, moves: Sequence[Move]) -> str:
    """For a button: the chance of one move, or the range over an action's. Empty where nothing is rolled."""
    if not moves[0].action.odds:
        return ""
    compared = moves[:_MOVES_COMPARED]
    worked = [
        odds(participant.system, participant.scene, move.call, participant.caller(), aim_only=True)
        for move in compared
    ]
    if all(chances.aim is None for chances in worked):
        return ""
    aims = [Fraction(1) if chances.aim is None else chances.aim for chances in worked]
    rough = len(compared) < len(moves) or not all(chances.aim_exact for chances in worked)
    low, high = percent(min(aims)), percent(max(aims))
    dash = " to " if high.startswith(">") else "–"
    return "~" * rough + (high if low == high else f"{low.removesuffix('%')}{dash}{high}")


def _aim(action: Action, chances: Odds) -> str:
    if chances.aim is None:
        return "no roll can stop it"
    return f"{'~' * (not chances.aim_exact)}{percent(chances.aim)} {action.aim}".strip()


def _risks(chances: Odds) -> list[str]:
    rough = "~" * (not chances.outcomes_exact)
    return [f"{what}: {rough}{percent(chance)}" for what, chance in chances.outcomes.items()]
