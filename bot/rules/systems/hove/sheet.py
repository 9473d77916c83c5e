"""A unit: its arm and its strength in figures."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

MOST_FIGURES = 99
FURTHEST = 20_000

Position = Annotated[int, Meta(ge=0, le=FURTHEST)]


class Arm(StrEnum):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    GUNS = "guns"


class Sheet(Struct):
    arm: Arm
    strength: Annotated[int, Meta(ge=1, le=MOST_FIGURES)]
    figures: Annotated[int, Meta(ge=0, le=MOST_FIGURES)]
    """What is left of its strength."""
    at: Position | None = None
    """Its distance along the line, while it is on the ground."""
    activated: bool = False
    """Whether it has had this turn's activation."""

    @property
    def out(self) -> bool:
        return not self.figures
