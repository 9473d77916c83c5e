"""The words that Edges, Hindrances, weapons, powers and conditions may use. They are in perks.toml."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.rules.model.perks import Perk
from bot.rules.perks.book import PerkBook
from bot.rules.systems.deadlands.sheet import TRAITS, Reload, RoF, Shots, Stat, Tag

_DIE = r"d(4|6|8|10|12)([+-]\d)?$"


class WeaponStats(Struct, frozen=True, forbid_unknown_fields=True):
    damage: Annotated[str, Meta(pattern=rf"^([1-9]|Str\+){_DIE}")]
    ap: Stat = 0
    rof: RoF = 1
    shots: Shots = 0
    reload: Reload = 1
    tags: tuple[Tag, ...] = ()


class PowerStats(Struct, frozen=True, forbid_unknown_fields=True):
    """`grants` and `effect` each give the result of a success, and then of a raise."""

    points: Stat
    reach: Literal["touch", "sight", "ranged"]
    """A ranged power takes the modifiers of a shot."""
    part_of: str = ""
    """Whoever knows that power knows this one."""
    damage: Annotated[str, Meta(pattern=rf"^$|^[1-9]{_DIE}")] = ""
    bolts: RoF = 1
    burst: Literal["", "small", "medium", "large"] = ""
    against: str = ""
    """The trait that opposes the casting."""
    save: str = ""
    """The trait that each target rolls to escape it."""
    grants: tuple[str, ...] = ()
    effect: tuple[str, ...] = ()
    heals: bool = False
    lasts: bool = False


_POINTS = {
    "trait": "a trait roll",
    "attack": "the roll to hit",
    "damage": "the damage dealt",
    "parry": "Parry",
    "toughness": "Toughness",
    "incoming": "rolls against the owner",
    "cancel": "a penalty, wholly or by so much",
    "recover": "the roll against Shaken",
    "deal": "action cards",
    "chips": "Fate Chips, and what they buy",
    "extra": "more attacks",
}
_FACTS = (
    # Who rolls, and how
    "swade, wounded, spectacles, an extra, acting, resisting, physical, stunt, diving, dying, struggling, "
    "test of will, rerolled, penalised, leading, driving, "
    # The attack
    "melee, ranged, unarmed, unmoved, single, far, covered, trademark, the drop, burst, doubling, first hit, "
    "frenzy, first strike, fanning, double tap, friendly fire, "
    # The penalties that `cancel` can name
    "penalties, wounds, unsteady, autofire, off hand, two weapons, drawing, reloading, running, "
    "ganged up on, unarmed defender, no supplies, "
    # Cards and chips
    "draw, low card, free reroll, damage reroll"
)

PERKS = PerkBook(
    __package__,
    kinds={
        "edge": None,
        "hindrance": None,
        "gear": None,
        "weapon": WeaponStats,
        "power": PowerStats,
        "condition": None,
    },
    points=_POINTS,
    facts=(*_FACTS.split(", "), *(trait.lower() for trait in TRAITS)),
    triggers=("hit",),
    on_sheet=lambda sheet: sheet.edges,
)


def perk_named(name: str) -> Perk | None:
    """What a sheet can list by name alone. Weapons are written out, and conditions come in play."""
    found = (PERKS.find(name, kind=kind) for kind in ("edge", "hindrance", "gear", "power"))
    return next(filter(None, found), None)
