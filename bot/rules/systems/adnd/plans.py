"""Declarations: what a character means to do when the round is played. Others and cars go by id."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model import limits
from bot.rules.model.scene import Name, Round, Zone
from bot.rules.runtime.actions import Call
from bot.rules.systems.adnd.weapons import Weapon

SEGMENTS = 10
DEED_LENGTH = 100

Bonus = Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)]
Segment = Annotated[int, Meta(ge=1, le=SEGMENTS)]


class Range(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Cover(StrEnum):
    NONE = "none"
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class _Declared(Struct, frozen=True, omit_defaults=True, tag=str.lower):
    pass


class Aimed(_Declared, frozen=True):
    target: int


class Attack(Aimed, frozen=True):
    weapon: Weapon
    modifier: Bonus = 0


class Melee(Attack, frozen=True):
    switch: bool = False
    """If the target falls first, they take the next foe in reach."""


class Shot(Attack, frozen=True):
    range: Range | None = None
    """None measures it in cars when the shot flies."""
    segment: Segment = 1
    """When a prepared shooter lets fly."""
    switch: bool = False
    cover: Cover | None = None
    """None goes by where the two stand when the shot flies."""

    @property
    def minds_walls(self) -> bool:
        """House: a boulder smashes through a car as it does through armour."""
        return self.cover is None and not self.weapon.is_boulder


class Aid(Aimed, frozen=True):
    pass


class Prepare(_Declared, frozen=True):
    pass


class Cast(Aimed, frozen=True):
    spell: Name
    car: int
    zone: Zone
    """Where the caster must stay."""
    most: Segment | None = None
    """How many it is tried on, if fewer than it could take."""
    round: Round = 0
    segment: Segment | None = None
    """When it lands, once it has run past the end of a round."""


class Attempt(_Declared, frozen=True):
    """A move from the sheet, a proposal that the GM has ruled on, or a deed with a thing."""

    what: Annotated[str, Meta(max_length=DEED_LENGTH)]
    call: Call


class Spent(_Declared, frozen=True):
    """No deed: they only move."""


class Other(_Declared, frozen=True):
    """Anything that the GM judges."""

    what: Annotated[str, Meta(max_length=DEED_LENGTH)]
    segment: Segment | None = None


Deed = Melee | Shot | Aid | Prepare | Cast | Attempt | Spent | Other


class Move(Struct, frozen=True, omit_defaults=True):
    car: int
    zone: Zone
    modifier: Bonus = 0


class Plan(Struct, frozen=True, omit_defaults=True):
    """With neither a move nor a deed, it is a declaration to wait."""

    move: Move | None = None
    deed: Deed | None = None
