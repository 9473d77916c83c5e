"""Weapons: their damage, and how fast the missiles among them fly."""

from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model.perks import Perk
from bot.rules.model.refusal import Refusal
from bot.rules.perks.book import stats_of
from bot.rules.runtime.rolls import Dice, signed
from bot.rules.systems.adnd.perks import PERKS, WeaponStats

MOST_DICE = 20
MOST_SIDES = 20
MOST_PLUS = 10
MOST_ATTACKS = 8
NAME_LENGTH = 30
BOULDER = "boulder"

Plus = Annotated[int, Meta(ge=-MOST_PLUS, le=MOST_PLUS)]
_DiceText = Annotated[str, Meta(max_length=12)]


class Use(StrEnum):
    MELEE = "melee"
    MISSILE = "missile"
    THROWN = "thrown"
    """Either."""


class Pace(Struct, frozen=True):
    segments: int
    """The least that one shot takes."""
    rate: int
    """The most shots in a round."""


@lru_cache(maxsize=1_024)
def listed_as(name: str) -> WeaponStats | None:
    """The weapon list's entry for a name, or for the words that it ends with: a silver dagger is a dagger."""
    words = name.removesuffix("s").split()
    perks = (PERKS.find(" ".join(words[start:]), kind="weapon") for start in range(len(words)))
    return next((stats_of(perk, WeaponStats) for perk in perks if perk), None)


STANDARD = {
    name: stats.damage
    for name in ("dart", "dagger", "arrow", "bow", "short bow", "long bow", "short sword", "long sword")
    if (stats := listed_as(name))
}
"""The weapons whose dice a sheet leaves unsaid when it is written out."""
GIANTS = {"hill": "2d8", "frost": "2d10", "fire": "2d10", "cloud": "2d12", "stone": "3d10"}


class Weapon(Struct, frozen=True, omit_defaults=True):
    name: Annotated[str, Meta(min_length=1, max_length=NAME_LENGTH)]
    dice: _DiceText
    use: Use = Use.MELEE
    plus: Plus = 0
    """Magic, added to the attack and to the damage."""

    then: Annotated[tuple[_DiceText, ...], Meta(max_length=MOST_ATTACKS - 1)] = ()
    """The dice of a routine's later attacks, where they differ: claw, claw and bite."""
    stats: WeaponStats | None = None
    """Those of a scenario's own weapon. Any other goes by the weapon list."""

    @property
    def entry(self) -> WeaponStats:
        return self.stats or listed_as(self.name) or WeaponStats(self.dice)

    @property
    def pace(self) -> Pace | None:
        """None for a missile that waits for its side's initiative."""
        entry = self.entry
        return Pace(entry.segments, entry.rate) if entry.segments else None

    @property
    def slow(self) -> bool:
        return self.entry.slow

    @property
    def takes_strength(self) -> bool:
        return self.use is not Use.MISSILE or self.entry.hurled

    @property
    def striking_part(self) -> str:
        return "arrow" if self.name.endswith("bow") and self.pace else self.name

    @property
    def is_boulder(self) -> bool:
        return family(self.name) == BOULDER

    def damage(self, bonus: int = 0, *, large: bool = False, attack: int = 0) -> Dice:
        """The list's dice against the large hold only where the sheet has the list's usual dice."""
        entry, routine = self.entry, (self.dice, *self.then)
        text = routine[attack % len(routine)]
        if large and entry.large and text == entry.damage:
            text = entry.large
        return _dice_plus(text, self.plus + bonus)

    def __str__(self) -> str:
        """As a sheet has it, without whatever goes without saying."""
        dice = "/".join((self.dice, *self.then))
        dice = "" if STANDARD.get(self.name) == dice else dice
        use = "" if self.use is usual_use(self.name) else self.use
        return " ".join(filter(None, (self.name, signed(self.plus), dice, use)))


FISTS = Weapon("fists", "d2")
CLAWS = Weapon("natural attack", "d6")


@lru_cache(maxsize=1_024)
def _dice_plus(text: str, bonus: int) -> Dice:
    dice = Dice.parse(text)
    return replace(dice, bonus=dice.bonus + bonus)


def usual_use(name: str) -> Use:
    stats = listed_as(name)
    return Use(stats.use) if stats else Use.MISSILE if family(name) == BOULDER else Use.MELEE


def weapon_of(perk: Perk) -> Weapon:
    stats = stats_of(perk, WeaponStats)
    return Weapon(perk.name[:NAME_LENGTH], damage_dice(stats.damage), Use(stats.use), stats=stats)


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
