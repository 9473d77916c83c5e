"""What each side is after, who the players are, and how it ended."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model import limits
from bot.rules.model.terms import Distance, Name, Points, Round, Text, Zone


class Goal(StrEnum):
    DEFEAT = "defeat"
    REACH = "reach"
    TAKE = "take"
    ESCAPE = "escape"
    CUT_LOOSE = "cut-loose"
    STOP = "stop"
    LAST = "last"
    ARRIVE = "arrive"


class Objective(Struct, omit_defaults=True):
    side: Name
    goal: Goal
    target: Name = ""
    car: int | None = None
    zone: Zone | None = None
    round: Round | None = None
    at: Distance | None = None
    optional: bool = False
    """It counts towards the score, and is not needed to win."""
    points: Points | None = None
    text: Annotated[str, Meta(max_length=limits.OBJECTIVE_LENGTH)] = ""
    """What the board calls it, in place of the usual words."""
    done: bool = False
    """As last judged."""


class Players(Struct, omit_defaults=True):
    """Where Join puts the players, and whom the bot plays in their empty places."""

    side: Name = ""
    car: int | None = None
    zone: Zone | None = None
    at: Distance | None = None
    cast: Annotated[
        list[Annotated[str, Meta(max_length=limits.SHEET_LENGTH)]], Meta(max_length=limits.CAST)
    ] = field(default_factory=list)
    """Ready-mades, crews or typed sheets, each after an optional name and a colon."""


class Ending(Struct):
    """How the objectives were decided. Under a GM, play may have gone on since."""

    text: Text
    round: Round
    scores: dict[Name, int] = field(default_factory=dict)
    """By side."""


class Exit(StrEnum):
    """How someone has left the train, if they meant to."""

    NONE = ""
    LEAVING = "leaving"
    ESCAPED = "escaped"
