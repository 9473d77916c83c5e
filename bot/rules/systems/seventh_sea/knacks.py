"""Knacks by name: those that the carriage rules use, the swordsman knacks in perks.toml, and any other."""

import re
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model.perks import Perk
from bot.rules.model.refusal import unknown
from bot.rules.perks.book import PerkBook, key, keys_of
from bot.rules.systems.seventh_sea import vocabulary
from bot.rules.systems.seventh_sea.sheet import Knack, Sheet, Trait
from bot.rules.text.names import clean_name

RIPOSTE, DISARM = "Riposte", "Disarm"

_WEAPON_SUFFIX = re.compile(r"(?i) ?\((?:fencing|heavy weapons?|knife)\)$")


class Technique(Struct, frozen=True, forbid_unknown_fields=True):
    """The stats of a knack that attacks: Finesse + the knack, against Passive Defense."""

    damage: Annotated[str, Meta(pattern=r"^(weapon|none|\dk[1-9])$")] = "weapon"
    raises: Trait | None = None
    """It takes Raises equal to this Trait of the target's."""
    unanswerable: bool = False
    """There is no Active Defense against it."""
    takes_drama: bool = False
    opens_guard: bool = False
    """The target's Passive Defense is 5 until the next Phase ends."""
    needs_blade: bool = True


def plain_name(name: str) -> str:
    """Books write "Feint (Fencing)". Ruling: the knack serves with any blade."""
    return _WEAPON_SUFFIX.sub("", name)


PERKS = PerkBook(
    __package__,
    kinds={"knack": Technique, "reaction": None},
    points={"attack": "unkept dice on the knack's own attack", "damage": "unkept dice on its damage"},
    facts=("roof", "inside", "higher"),
    triggers=("hit",),
    on_sheet=lambda sheet: map(plain_name, sheet.other_knacks),
)


def rank_in(sheet: Sheet, knack: str) -> int:
    if isinstance(knack, Knack):
        return sheet.rank(knack)
    return _best_rank(sheet, [key(plain_name(knack))])


def rank_of(sheet: Sheet, perk: Perk) -> int:
    return _best_rank(sheet, keys_of(perk))


def _best_rank(sheet: Sheet, keys: list[str]) -> int:
    return max(
        (rank for name, rank in sheet.other_knacks.items() if key(plain_name(name)) in keys), default=0
    )


def knack_names(sheet: Sheet | None) -> list[str]:
    """Those on a sheet come first."""
    known = sorted(Knack, key=lambda knack: not (sheet and sheet.rank(knack)))
    return [*(sheet.other_knacks if sheet else ()), *(knack.label for knack in known)]


def knack_called(typed: str, sheets: Iterable[Sheet] = ()) -> str:
    """A `Knack`, or the name of any other. Only what looks like a slip is refused."""
    if knack := vocabulary.knack_for(typed):
        return knack
    name = clean_name(typed, "knack")
    others = [
        *(other for sheet in sheets for other in sheet.other_knacks),
        *(one.name for one in PERKS.perks),
    ]
    if found := next((other for other in others if key(name) in (key(other), key(plain_name(other)))), None):
        return found
    if vocabulary.is_own_word(name) or not re.fullmatch(r"[^\W\d][^\d]*", name):
        raise unknown("knack", typed, [*(knack.label for knack in Knack), *others])
    return name.title() if name.islower() else name
