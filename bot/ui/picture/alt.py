"""The picture in words, for those who cannot see it."""

from bisect import bisect_right
from collections import defaultdict

from bot.rules.model.board import Board, ThingView, Token
from bot.rules.text.wording import counted, listed

LIMIT = 1_024


def describe(board: Board) -> str:
    """The state of play, then who is where for as long as there is room."""
    cars = counted(len(board.cars), "vehicle")
    facts = [
        board.title,
        f"Round {board.round}" if board.round else "Setting up",
        board.speed,
        f"Side view of {cars}",
        board.result or board.outcome,
    ]
    if board.hazard and not board.result:
        facts.append(f"Hazard: {board.hazard}")
    if any(car.wrecked for car in board.cars):
        facts.append(f"Wrecked: car {listed((car.number for car in board.cars if car.wrecked), most=6)}")
    if board.night:
        facts.append("It is night")
    if board.things:
        facts.append(listed(map(_where, board.things), most=4))
    if board.track:
        facts.append(f"The train is at {board.track.front} {board.track.unit}")
    if adrift := [f"car {car.number} ({car.adrift})" for car in board.cars if car.adrift]:
        facts.append(f"Uncoupled from {listed(adrift, most=4)}")
    opening = " ".join(_sentence(fact) for fact in facts if fact)

    def telling(told: int) -> str:
        places: dict[str, list[str]] = defaultdict(list)
        for token in board.tokens[:told]:
            places[token.place].append(_who(token))
        sentences = [_sentence(f"{place}: {listed(names)}") for place, names in places.items()]
        untold = len(board.tokens) - told
        return " ".join([opening, *sentences, *([f"And {untold} more."] if untold else [])])

    if len(whole := telling(len(board.tokens))) <= LIMIT:
        return whole
    fitting = bisect_right(range(len(board.tokens)), LIMIT, key=lambda told: len(telling(told)))
    return telling(fitting - 1) if fitting else opening[: LIMIT - 1] + "…"


def _where(thing: ThingView) -> str:
    name = f"{thing.name} (locked)" if thing.locked else thing.name
    return f"{name} is {thing.place}"


def _who(token: Token) -> str:
    facts = (token.side, token.health.text, *token.conditions, *(f"has {name}" for name in token.carrying))
    details = ", ".join(filter(None, (*facts, "to act" if token.up else "")))
    return f"{token.name} ({details})" if details else token.name


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:] + ("" if text[-1] in ".!?" else ".")
