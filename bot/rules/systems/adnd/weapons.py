"""Weapons: their damage, and how fast the missiles among them fly."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.rolls import Dice, signed

MOST_DICE = 20
MOST_SIDES = 20
MOST_PLUS = 10
NAME_LENGTH = 30
BOULDER = "boulder"

Plus = Annotated[int, Meta(ge=-MOST_PLUS, le=MOST_PLUS)]


class Use(StrEnum):
    MELEE = "melee"
    MISSILE = "missile"
    THROWN = "thrown"
    """Either."""


@dataclass(frozen=True)
class Pace:
    segments: int
    """The least that one shot takes."""
    rate: int
    """The most shots in a round."""


_PACES = {"dart": Pace(3, 3), "arrow": Pace(4, 2), "dagger": Pace(4, 2)}
_USES = {
    **dict.fromkeys(("dart", "arrow", "crossbow", "sling", "javelin", BOULDER), Use.MISSILE),
    "dagger": Use.THROWN,
}

STANDARD = {
    "dart": "d3",
    "dagger": "d4",
    **dict.fromkeys(("arrow", "bow", "short bow", "long bow", "short sword"), "d6"),
    "long sword": "d8",
}
GIANTS = {"hill": "2d8", "frost": "2d10", "fire": "2d10", "cloud": "2d12", "stone": "3d10"}


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    dice: Annotated[str, Meta(max_length=12)]
    use: Use = Use.MELEE
    plus: Plus = 0
    """Magic, added to the attack and to the damage."""

    @property
    def pace(self) -> Pace | None:
        """None for a missile that waits for its side's initiative."""
        return _PACES.get(family(self.name))

    @property
    def striking_part(self) -> str:
        return "arrow" if self.name.endswith("bow") and self.pace else self.name

    @property
    def is_boulder(self) -> bool:
        return family(self.name) == BOULDER

    def damage(self, bonus: int = 0) -> Dice:
        dice = Dice.parse(self.dice)
        return replace(dice, bonus=dice.bonus + self.plus + bonus)

    def __str__(self) -> str:
        """As a sheet has it, without whatever goes without saying."""
        dice = "" if STANDARD.get(self.name) == self.dice else self.dice
        use = "" if self.use is usual_use(self.name) else self.use
        return " ".join(filter(None, (self.name, signed(self.plus), dice, use)))


FISTS = Weapon("fists", "d2")
CLAWS = Weapon("natural attack", "d6")


def usual_use(name: str) -> Use:
    return _USES.get(family(name), Use.MELEE)


def damage_dice(text: str) -> str:
    """Typed dice in their usual spelling: "d6+1", "2d8"."""
    dice = Dice.parse(text)
    if dice.count > MOST_DICE or dice.sides > MOST_SIDES:
        raise Refusal(f"A weapon does at most {MOST_DICE} dice of up to {MOST_SIDES} sides, not {dice}.")
    return spelled(dice)


def spelled(dice: Dice) -> str:
    return str(dice).removeprefix("1") if dice.count == 1 else str(dice)


def family(name: str) -> str:
    """The last word says what a weapon is: a silver dagger is a dagger, and any bow shoots arrows."""
    word = name.rpartition(" ")[2].removesuffix("s")
    return "arrow" if word == "bow" else word
