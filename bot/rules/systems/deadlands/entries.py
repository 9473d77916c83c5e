"""The things that a sheet can say, and what each changes."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands.perks import perk_named
from bot.rules.systems.deadlands.sheet import (
    MOST_EDGES,
    MOST_WEAPONS,
    TRAITS,
    USUAL_POWER_POINTS,
    Rating,
    Sheet,
    Weapon,
)
from bot.rules.text.names import same_name
from bot.rules.text.wording import quoted

TOUGHNESS, PARRY, ARMOUR, CHIPS, POWER_POINTS = "Toughness", "Parry", "armour", "chips", "PP"
EXTRA, CREW, UNARMED, DYNAMITE = "extra", "crew", "unarmed", "dynamite"
GUN, HAND_WEAPON = "a gun", "a hand weapon"
ALSO = "also"
"""The weapons that follow are carried beside the old ones, and do not replace them."""


class Entry(NamedTuple):
    """One thing that a sheet says. None takes it away."""

    name: str
    value: Rating | Weapon | int | None


def carried(weapon: Weapon) -> Entry:
    return Entry(GUN if weapon.count else HAND_WEAPON, weapon)


def second(weapon: Weapon) -> Weapon:
    """Its twin, under a name of its own so that each has its own shots."""
    return replace(weapon, name=f"second {weapon.name}"[: limits.NAME_LENGTH].strip())


def pair_of(weapon: Weapon) -> list[Entry]:
    return [carried(weapon), carried(second(weapon))]


def applied(sheet: Sheet, entries: Iterable[Entry]) -> Sheet:
    """A copy with these changes. The guns named replace the old guns, and the hand weapons likewise."""
    sheet = msgspec.json.decode(msgspec.json.encode(sheet), type=Sheet)
    given: dict[tuple[str, bool], object] = {}
    replaced: set[str] = set()
    for name, value in entries:
        if name == ALSO:
            replaced = {GUN, HAND_WEAPON}
        elif isinstance(value, Weapon):
            kept = [one for one in sheet.weapons if name in replaced or carried(one).name != name]
            _carry(sheet, kept, value)
            replaced.add(name)
        elif given.setdefault((name, isinstance(value, Rating)), value) != value:
            raise Refusal(f"The sheet gives {name} twice, and the two differ. Keep one.")
        elif isinstance(value, Rating):
            sheet.traits[name] = value
        else:
            _set(sheet, name, value)
    return sheet


def _carry(sheet: Sheet, kept: list[Weapon], weapon: Weapon) -> None:
    if weapon not in kept and any(same_name(one.name, weapon.name) for one in kept):
        weapon = second(weapon)
    weapons = [*(one for one in kept if not same_name(one.name, weapon.name)), weapon]
    if len(weapons) > MOST_WEAPONS:
        raise Refusal(f"A sheet holds at most {MOST_WEAPONS} weapons. Drop one with “no” and its name.")
    sheet.arm(weapons)
    sheet.unarmed = False


def _set(sheet: Sheet, name: str, number: int | None) -> None:
    if name == TOUGHNESS:
        sheet.given_toughness = number
    elif name == PARRY:
        sheet.given_parry = number
    elif name == ARMOUR:
        sheet.armour = number or 0
    elif name == CHIPS:
        sheet.given_chips, sheet.chips, sheet.red, sheet.blue = number or 0, number or 0, 0, 0
    elif name == POWER_POINTS:
        sheet.power_points = USUAL_POWER_POINTS if number is None else number
        sheet.fight.spent.pop(name, None)
    elif name == DYNAMITE:
        sheet.dynamite = number or 0
        sheet.fight.spent.pop(name, None)
    elif name == EXTRA:
        sheet.extra = bool(number)
    elif name == CREW:
        sheet.crew = bool(number)
    elif name == UNARMED:
        sheet.arm([])
        sheet.unarmed = bool(number)
    elif number is None:
        _drop(sheet, name)
    elif name not in sheet.edges:
        if len(sheet.edges) == MOST_EDGES:
            raise Refusal(f"A sheet holds at most {MOST_EDGES} Edges, Hindrances, powers and notes.")
        sheet.edges.append(name)


def _drop(sheet: Sheet, name: str) -> None:
    """Take away the skill of that name, or else the Edge, note or weapon."""
    if skill := next((trait for trait in sheet.traits if same_name(trait, name)), None):
        del sheet.traits[skill]
        return
    edges = [edge for edge in sheet.edges if not same_name(edge, name)]
    weapons = [weapon for weapon in sheet.weapons if not same_name(weapon.name, name)]
    known = name.partition(" (")[0] in (*TRAITS, "Driving") or perk_named(name)
    if (edges, weapons) == (sheet.edges, sheet.weapons) and not known:
        raise Refusal(f"The sheet has no {quoted(name)} to take away.")
    sheet.edges = edges
    sheet.arm(weapons)
