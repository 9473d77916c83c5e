"""Declarations: what a character means to do when the round is played. Others and cars go by id."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model import limits
from bot.rules.model.scene import Zone
from bot.rules.systems.adnd.weapons import Weapon

SEGMENTS = 10
DEED_LENGTH = 100

Bonus = Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)]
Segment = Annotated[int, Meta(ge=1, le=SEGMENTS)]


class Range(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class _Declared(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Aimed(_Declared, frozen=True):
    target: int


class Attack(Aimed, frozen=True):
    weapon: Weapon
    modifier: Bonus = 0


class Melee(Attack, frozen=True):
    pass


class Shot(Attack, frozen=True):
    range: Range | None = None
    """None measures it in cars when the shot flies."""
    segment: Segment = 1
    """When a prepared shooter lets fly."""


class Aid(Aimed, frozen=True):
    pass


class Prepare(_Declared, frozen=True):
    pass


class Other(_Declared, frozen=True):
    """A spell, or anything else that the GM judges."""

    what: Annotated[str, Meta(max_length=DEED_LENGTH)]
    segment: Segment | None = None


Deed = Melee | Shot | Aid | Prepare | Other


class Move(Struct, frozen=True, omit_defaults=True):
    car: int
    zone: Zone
    modifier: Bonus = 0


class Plan(Struct, frozen=True, omit_defaults=True):
    """With neither a move nor a deed, it is a declaration to wait."""

    move: Move | None = None
    deed: Deed | None = None
