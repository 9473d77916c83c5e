"""The small types that every part of a scene is made of."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta

from bot.rules.model import limits

Name = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
Text = Annotated[str, Meta(max_length=limits.TEXT_LENGTH)]
Speed = Annotated[int, Meta(ge=0, le=limits.SPEED)]
Round = Annotated[int, Meta(ge=0, le=limits.ROUNDS)]
Amount = Annotated[int, Meta(ge=-limits.SPEED, le=limits.SPEED)]
Distance = Annotated[int, Meta(ge=0, le=limits.DISTANCE)]
Points = Annotated[int, Meta(ge=0, le=limits.POINTS)]


class Zone(StrEnum):
    INSIDE = "inside"
    DECK = "deck"
    ROOF = "roof"
    SIDE = "side"
    BETWEEN = "between"
    UNDER = "under"
    RIDING = "riding"
    GROUND = "ground"
    GONE = "gone"

    @cached_property
    def aboard(self) -> bool:
        return self not in (Zone.RIDING, Zone.GROUND, Zone.GONE)
