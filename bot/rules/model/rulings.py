"""What rulings leave on a character: conditions, and moves to use again."""

from typing import Annotated, Protocol

from msgspec import Meta, Struct

from bot.rules.model import limits

SURRENDERED = "surrendered"
"""The one condition that every system plays: it takes someone out of the fight."""

Word = Annotated[str, Meta(max_length=limits.NAME_LENGTH)]
EffectText = Annotated[str, Meta(max_length=limits.EFFECT_LENGTH)]
Bonus = Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)]
TargetNumber = Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.TARGET_NUMBER)]


class Condition(Struct, omit_defaults=True):
    name: Word
    modifier: Bonus = 0
    """Added to the character's rolls."""
    until: Annotated[int, Meta(ge=0)] | None = None
    """The last round in which it holds."""


class Ruling(Struct, frozen=True, omit_defaults=True):
    """A check and what follows from it. Effects are kept as they were typed."""

    trait: Word = ""
    """With none there is no check, and `success` simply happens."""
    tn: TargetNumber | None = None
    against: Word = ""
    """The opponent's trait or defence, in place of a target number."""
    modifier: Bonus = 0
    success: EffectText = ""
    """Lands on the targets, or on the actor if there are none."""
    failure: EffectText = ""
    """Lands on the actor."""
    save: bool = False
    """Each target rolls in the actor's place, and takes the effect for their own result."""


class SheetMove(Struct, frozen=True):
    """A ruling that is kept on a sheet under a name."""

    name: Word
    ruling: Ruling


class _Afflicted(Protocol):
    conditions: list[Condition]


def surrendered(who: _Afflicted) -> bool:
    return bool(who.conditions) and any(condition.name == SURRENDERED for condition in who.conditions)
