"""The words that perks.toml and a scenario's own perks may use, and how the rules ask about them."""

from typing import Literal

from msgspec import Struct, field

from bot.rules.perks.book import Held, PerkBook
from bot.rules.perks.changes import Bonus
from bot.rules.systems.necromunda.sheet import OnD6, Sheet, Weapon
from bot.rules.systems.necromunda.state import Fighter, Scene


class ArmourStats(Struct, frozen=True, forbid_unknown_fields=True):
    save: OnD6 | None = None
    at_worst: OnD6 | None = None
    """The save that no AP takes away."""
    field: OnD6 | None = None
    """A save that ignores AP, and is used instead of armour."""


class WeaponStats(Struct, frozen=True, forbid_unknown_fields=True):
    family: Literal["pistol", "basic", "special", "heavy", "grenade", "close combat"] = field(name="class")
    profile: str = ""
    """What differs from its class, as it would be typed in a weapon's brackets."""
    second: str = field(default="", name="or")
    """Another profile, after its name: "hot: S6, unstable"."""


_AMOUNTS = {
    "hit": "the roll to hit",
    "attacks": "the number of Attacks",
    "strength": "a hit's Strength",
    "ap": "a hit's AP",
    "damage": "a hit's Damage",
    "rending": "the Damage of a 6 to wound",
    "save": "the holder's armour save",
    "initiative": "the holder's Initiative",
    "cool": "Cool checks",
    "intelligence": "Intelligence checks",
    "movement": "the inches of a Move",
    "charge": "the inches of a charge",
    "reach": "the inches that a close-combat weapon reaches",
    "blast": "the inches that a hit reaches each way",
    "group": "the friends in a group activation",
}
_SWITCHES = (
    *("blaze", "double on six", "flash", "gas", "grenade", "knockback", "limited", "melta", "no armour"),
    *("no parry", "parry", "plentiful", "power", "pulverise", "scarce", "scattershot", "smoke", "sure wound"),
    *("template", "toxin", "unstable", "unwieldy", "web", "fireproof", "hardened", "dodge", "fast shot"),
    *("free target", "grit", "gunfighter", "hip shot", "hurl", "quick climb", "soft landing", "spring up"),
    *("sprint", "steady", "step aside", "sure leap"),
)


def _names_on(sheet: Sheet) -> list[str]:
    return [*sheet.perks, *(trait for weapon in sheet.weapons for trait in weapon.traits)]


BOOK = PerkBook(
    __package__,
    kinds={"skill": None, "trait": None, "armour": ArmourStats, "weapon": WeaponStats},
    points=_AMOUNTS | dict.fromkeys(_SWITCHES, "a rule that is on or off"),
    facts=("shooting", "melee", "charging", "short", "behind", "front", "blast", "template", "six"),
    triggers=("hit", "six"),
    on_sheet=_names_on,
)
_NOTHING = Held()
_NO_BONUS = Bonus()


def held(scene: Scene, who: Fighter | None, weapon: Weapon | None = None) -> Held:
    """A fighter's skills and armour, with the traits of the weapon in hand."""
    own = who.sheet.perks + who.perks if who else []
    traits = weapon.traits if weapon else []
    return BOOK.named(own + traits, scene) if own or traits else _NOTHING


def has(scene: Scene, who: Fighter, point: str) -> Bonus:
    """What a fighter's skills and armour give at a point. It is true if anything does."""
    return held(scene, who).bonus(point) if who.sheet.perks or who.perks else _NO_BONUS


def named_parts(bonus: Bonus) -> dict[str, int]:
    """A bonus as modifiers, to be named in a roll."""
    return {name: amount for amount, name in bonus.parts} if bonus else {}
