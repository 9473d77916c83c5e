"""The picture in words, for those who cannot see it."""

from collections import defaultdict

from bot.rules.board import Board, Token
from bot.rules.refusal import counted, listed

LIMIT = 1_024


def describe(board: Board) -> str:
    """The state of play, then who is where for as long as there is room."""
    cars = counted(len(board.cars), "vehicle")
    facts = [board.title, f"Round {board.round}", board.speed, f"Side view of {cars}", board.result]
    if board.hazard and not board.result:
        facts.append(f"Hazard: {board.hazard}")
    if board.track:
        facts.append(f"The train is at {board.track.front} {board.track.unit}")
    if adrift := [f"car {car.number} ({car.adrift})" for car in board.cars if car.adrift]:
        facts.append(f"Uncoupled from {listed(adrift, most=4)}")
    opening = " ".join(_sentence(fact) for fact in facts if fact)

    for told in range(len(board.tokens), -1, -1):
        places: dict[str, list[str]] = defaultdict(list)
        for token in board.tokens[:told]:
            places[token.place].append(_who(token))
        sentences = [_sentence(f"{place}: {listed(names)}") for place, names in places.items()]
        if untold := len(board.tokens) - told:
            sentences.append(f"And {untold} more.")
        if len(text := " ".join([opening, *sentences])) <= LIMIT:
            return text
    return text[: LIMIT - 1] + "…"


def _who(token: Token) -> str:
    details = ", ".join(filter(None, (token.side, token.health.text, "to act" if token.up else "")))
    return f"{token.name} ({details})" if details else token.name


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text[-1] in ".!?" else ".")
