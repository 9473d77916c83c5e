"""The board in words: under the picture, and in its place where files cannot be attached."""

from collections.abc import Iterable, Mapping

from bot.rules.model.board import Board, CarView, Token, Turn
from bot.rules.model.scene import Zone
from bot.ui.picture import Picture
from bot.ui.render.text import escape

_TAKEN_IN_AT_A_GLANCE = 16
# As emoji, the black suits vanish against Discord's dark theme.
_TEXT_SUITS = str.maketrans({suit: f"{suit}\ufe0e" for suit in "♠♥♦♣"})


def train_text(board: Board) -> str:
    """What the picture would show of the train itself."""
    state = [board.title, f"round {board.round}", board.speed, board.hazard]
    return f"**{escape(' · '.join(filter(None, state)))}**\n{escape(' · '.join(map(_car, board.cars)))}"


def play_text(board: Board, picture: Picture | None) -> str:
    """The result, the turn order, the system's notes, and everyone of whom the picture does not tell all."""
    numbers = {name: number for number, name in picture.legend} if picture else {}
    tokens = board.tokens
    if picture and len(tokens) <= _TAKEN_IN_AT_A_GLANCE:
        tokens = tuple(
            one for one in tokens if _ailing(one) or one.name in numbers or one.name not in picture.alt
        )
    lines = [f"**{escape(board.result)}**"] if board.result else []
    if board.order:
        lines.append(f"Order: {' · '.join(map(_turn, board.order))}")
    lines += map(escape, board.notes)
    lines += (f"-# {escape(place)}" for place in _places(tokens, numbers))
    return "\n".join(lines)


def _ailing(token: Token) -> bool:
    return token.health.hurt or token.health.dazed or token.health.down


def _car(car: CarView) -> str:
    fittings = ", ".join(fitting.replace("-", " ") for fitting in car.fittings)
    gap = car.adrift and f"(uncoupled, {car.adrift}) "
    return f"{gap}{car.number} {car.name}{fittings and f' ({fittings})'}"


def _turn(turn: Turn) -> str:
    text = escape(f"{turn.name} {turn.mark.translate(_TEXT_SUITS)}".strip())
    return f"**▸\u00a0{text}**" if turn.up else f"~~{text}~~" if turn.done else text


def _places(tokens: Iterable[Token], numbers: Mapping[str, int]) -> list[str]:
    places: dict[str, list[str]] = {}
    for token in sorted(tokens, key=lambda token: (token.zone is Zone.GONE, token.car)):
        number = f"#{numbers[token.name]} " if token.name in numbers else ""
        health = token.health.text and f" ({token.health.text})"
        places.setdefault(token.place, []).append(f"{number}{token.name}{health}")
    return [f"{place[:1].upper()}{place[1:]}: {', '.join(people)}" for place, people in places.items()]
