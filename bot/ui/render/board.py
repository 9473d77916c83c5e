"""The board in words: under the picture, and in its place where files cannot be attached."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from bot.rules.model.board import Board, CarView, GoalView, ThingView, Token, Turn
from bot.rules.model.scene import Zone
from bot.ui.picture import Picture
from bot.ui.picture.lettering import writable
from bot.ui.render.text import escape

_TAKEN_IN_AT_A_GLANCE = 40
_TURNS_SHOWN = 10
# As emoji, the black suits vanish against Discord's dark theme.
_TEXT_SUITS = str.maketrans({suit: f"{suit}\ufe0e" for suit in "♠♥♦♣"})
_UNBROKEN = 24
"""An entry of the turn order that is no longer than this stays on one line."""


def train_text(board: Board) -> str:
    """What the picture would show of the train itself."""
    state = [board.title, f"round {board.round}" if board.round else "setting up", board.speed, board.hazard]
    lines = [" · ".join(map(_car, board.cars)), " · ".join(map(_thing, board.things))]
    return "\n".join([f"**{escape(' · '.join(filter(None, state)))}**", *map(escape, filter(None, lines))])


def play_text(board: Board, picture: Picture | None) -> str:
    """The outcome, the objectives, the turn order, the notes, and whatever the picture does not tell."""
    numbers = {name: number for number, name in picture.legend} if picture else {}
    tokens = board.tokens
    if picture and len(tokens) <= _TAKEN_IN_AT_A_GLANCE:
        tokens = tuple(one for one in tokens if _details(one, ailing_only=True) or one.name in numbers)
    outcome = board.result or board.outcome
    lines = [f"**{escape(outcome)}**"] if outcome else []
    if board.briefing and not outcome:
        lines.append(f"*{escape(board.briefing)}*")
    for side, goals in groupby(board.goals, key=lambda goal: goal.side):
        lines.append(f"**{escape(side)}:** {' · '.join(map(_goal, goals))}")
    if board.order:
        lines.append(f"Order: {_order(board.order)}")
    lines += map(escape, board.notes)
    small_print = [*_places(tokens, numbers), *(_unwritten(board) if picture else ())]
    return "\n".join([*lines, *(f"-# {escape(line)}" for line in small_print)])


def _goal(goal: GoalView) -> str:
    asides = ", ".join(filter(None, ("optional" if goal.optional else "", goal.progress)))
    text = escape(f"{goal.text}{asides and f' ({asides})'}")
    return f"✓\u00a0{text}" if goal.met else f"✗\u00a0~~{text}~~" if goal.failed else f"○\u00a0{text}"


def _car(car: CarView) -> str:
    words = [fitting.replace("-", " ") for fitting in car.fittings]
    fittings = ", ".join([*words, "wrecked"] if car.wrecked else words)
    gap = car.adrift and f"(uncoupled, {car.adrift}{car.behind and f', {car.behind}'}) "
    return f"{gap}{car.number} {car.name}{fittings and f' ({fittings})'}"


def _thing(thing: ThingView) -> str:
    name = f"{thing.name} (locked)" if thing.locked else thing.name
    return f"{name}{thing.holds and f' with {thing.holds}'}: {thing.place}"


def _unwritten(board: Board) -> list[str]:
    """Names that the picture's font cannot write."""
    names = [
        *([board.title] if not writable(board.title) else []),
        *(f"Car {car.number}: {car.name}" for car in board.cars if car.name and not writable(car.name)),
        *(_thing(thing) for thing in board.things if not writable(thing.name)),
    ]
    return [" · ".join(names)] if any(names) else []


def _order(turns: Sequence[Turn]) -> str:
    """A long order drops those who are done, and then its tail."""
    if len(turns) <= _TURNS_SHOWN:
        return " · ".join(map(_turn, turns))
    waiting = [turn for turn in turns if not turn.done]
    done, later = len(turns) - len(waiting), len(waiting) - _TURNS_SHOWN
    shown = [_turn(turn) for turn in waiting[:_TURNS_SHOWN]]
    if done:
        shown.insert(0, f"~~{done}\u00a0done~~")
    if later > 0:
        shown.append(f"{later}\u00a0more")
    return " · ".join(shown)


def _turn(turn: Turn) -> str:
    mark = turn.mark.translate(_TEXT_SUITS)
    if len(mark) <= _UNBROKEN:
        mark = mark.replace(" ", "\u00a0")
    text = escape(turn.name) + (mark and f"\u00a0{escape(mark)}")
    return f"**▸\u00a0{text}**" if turn.up else f"~~{text}~~" if turn.done else text


def _details(token: Token, *, ailing_only: bool = False) -> str:
    health = token.health
    ailing = health.hurt or health.dazed or health.down
    state = "" if ailing_only and not ailing else health.text
    loot = (f"has {name}" for name in token.carrying)
    return ", ".join(filter(None, (state, *token.conditions, *loot)))


def _places(tokens: Iterable[Token], numbers: Mapping[str, int]) -> list[str]:
    places: dict[str, list[str]] = {}
    for token in sorted(tokens, key=lambda token: (token.zone is Zone.GONE, token.car)):
        number = f"#{numbers[token.name]} " if token.name in numbers else ""
        details = _details(token)
        place = "got away" if token.escaped else token.place
        places.setdefault(place, []).append(f"{number}{token.name}{details and f' ({details})'}")
    return [f"{place[:1].upper()}{place[1:]}: {', '.join(people)}" for place, people in places.items()]
