"""The words that `perks.toml` and a scenario's own weapons, spells and abilities may use."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.perks.book import Held, PerkBook
from bot.rules.systems.adnd.tables import Save

_Count = Annotated[int, Meta(ge=1, le=10)]
_Modifier = Annotated[int, Meta(ge=-10, le=10)]
_Dice = Annotated[str, Meta(max_length=12)]


class WeaponStats(Struct, frozen=True, forbid_unknown_fields=True):
    damage: _Dice
    large: _Dice = ""
    use: Literal["melee", "missile", "thrown"] = "melee"
    hurled: bool = False
    """A missile that takes the thrower's Strength."""
    segments: _Count | None = None
    """The least that one shot takes. With none, it waits for its side's initiative."""
    rate: _Count = 1
    slow: bool = False
    """It shoots every other round."""


class Area(StrEnum):
    TARGET = "target"
    PERSONS = "persons"
    """The target and their friends in the same place, up to `most`."""
    PLACE = "place"
    """Everyone in the target's car and zone but the caster."""
    BLAST = "blast"
    LINE = "line"
    MELEE = "melee"
    """Every foe beside the caster."""
    FRIEND = "friend"
    TOUCH = "touch"
    FRIENDS = "friends"

    @property
    def friendly(self) -> bool:
        return self in (Area.FRIEND, Area.TOUCH, Area.FRIENDS)


class SpellStats(Struct, frozen=True, forbid_unknown_fields=True):
    segments: _Count
    effect: str
    area: Area = Area.TARGET
    most: _Count = 1
    inside: bool = False
    """It works only inside a car."""
    by_hit_dice: bool = False
    """It takes as many of each size of creature as Sleep does."""
    save: Literal["none", "negates", "half", "if strong-minded"] = "none"
    save_modifier: _Modifier = 0
    lone: _Modifier = 0
    pair: _Modifier = 0
    mental: bool = False

    @property
    def save_against(self) -> Save:
        return Save.MIND if self.mental else Save.SPELL


PERKS = PerkBook(
    __package__,
    kinds={"ability": None, "weapon": WeaponStats, "spell": SpellStats, "condition": None},
    points={
        "attack": "their roll to hit",
        "damage": "the damage that they deal",
        "incoming": "rolls to hit them",
        "save": "their saving throws",
        "footing": "their Dexterity for footing",
        "morale": "the number that their morale roll must stay under",
        "defenceless": "a blow in melee hits them without a roll",
        "soft landing": "a fall does half damage",
    },
    facts=("melee", "missile", "large", "undead", *Save),
    triggers=("hit",),
    dice_at=(),
    on_sheet=lambda sheet: sheet.spells,
)


NO_PERKS = Held()


def active(scene: AnyScene, who: Anyone) -> Held:
    """Their abilities and conditions. A weapon's or a spell's changes count only when it is used."""
    if not (who.perks or who.conditions):
        return NO_PERKS
    conditions = (condition.name for condition in who.conditions)
    return PERKS.named(who.perks, scene, "ability") + PERKS.named(conditions, scene, "condition")


def bonuses(scene: AnyScene, who: Anyone, point: str, *facts: str) -> list[tuple[int, str]]:
    """For one of their own rolls: what perks add, and any number that the GM gave a condition."""
    if not (who.perks or who.conditions):
        return []
    given = condition_modifiers(who)
    overridden = {name for _, name in given}
    named = active(scene, who).bonus(point, *facts).parts
    return [*((bonus, name) for bonus, name in named if name not in overridden), *given]


def condition_modifiers(who: Anyone) -> list[tuple[int, str]]:
    return [(one.modifier, one.name) for one in who.conditions if one.modifier]
