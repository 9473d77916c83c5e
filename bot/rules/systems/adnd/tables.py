"""The base game's tables: THAC0, the number needed, armour, saves and abilities."""

from collections.abc import Mapping
from enum import StrEnum
from typing import TypeVar

T = TypeVar("T")


class Class(StrEnum):
    FIGHTER = "fighter"
    PALADIN = "paladin"
    RANGER = "ranger"
    CLERIC = "cleric"
    DRUID = "druid"
    MONK = "monk"
    MAGIC_USER = "magic-user"
    ILLUSIONIST = "illusionist"
    THIEF = "thief"
    ASSASSIN = "assassin"


class Armour(StrEnum):
    NONE = "no armour"
    LEATHER = "leather"
    PADDED = "padded"
    STUDDED = "studded"
    RING = "ring mail"
    SCALE = "scale"
    CHAIN = "chain"
    BANDED = "banded"
    SPLINT = "splint"
    PLATE = "plate"


class Save(StrEnum):
    DEATH = "death"
    PARALYSIS = "paralysis"
    POISON = "poison"
    PETRIFICATION = "petrification"
    POLYMORPH = "polymorph"
    WAND = "wand"
    BREATH = "breath"
    SPELL = "spell"
    MIND = "mental magic"
    """A save against spell, to which Wisdom adds."""

    @property
    def column(self) -> int:
        return _COLUMNS.get(self, 0)


_COLUMNS = {
    Save.PETRIFICATION: 1,
    Save.POLYMORPH: 1,
    Save.WAND: 2,
    Save.BREATH: 3,
    Save.SPELL: 4,
    Save.MIND: 4,
}

ARMOUR_CLASS = {
    Armour.NONE: 10,
    Armour.LEATHER: 8,
    Armour.PADDED: 8,
    Armour.STUDDED: 7,
    Armour.RING: 7,
    Armour.SCALE: 6,
    Armour.CHAIN: 5,
    Armour.BANDED: 4,
    Armour.SPLINT: 4,
    Armour.PLATE: 3,
}

DEXTERITY_DEFENCE = {3: 4, 4: 3, 5: 2, 6: 1, 15: -1, 16: -2, 17: -3, 18: -4}
DEXTERITY_MISSILES = {3: -3, 4: -2, 5: -1, 16: 1, 17: 2, 18: 3}
WISDOM_SAVES = {3: -3, 4: -2, 5: -1, 6: -1, 7: -1, 15: 1, 16: 2, 17: 3, 18: 4}

# To hit and damage, from a Strength upwards, and at 18 from its percentile upwards.
_STRENGTH = {3: (-3, -1), 4: (-2, -1), 6: (-1, 0), 8: (0, 0), 16: (0, 1), 17: (1, 1), 18: (1, 2)}
_EXCEPTIONAL = {1: (1, 3), 51: (2, 3), 76: (2, 4), 91: (2, 5), 100: (3, 6)}

# Each gives the THAC0 from a level, or a number of Hit Dice, upwards.
_FIGHTERS = {0: 21, 1: 20, 3: 18, 5: 16, 7: 14, 9: 12, 11: 10, 13: 8, 15: 6, 17: 4}
_CLERICS = {0: 20, 4: 18, 7: 16, 10: 14, 13: 12, 16: 10, 19: 9}
_MAGIC_USERS = {0: 21, 6: 19, 11: 16, 16: 13, 21: 11}
_THIEVES = {0: 21, 5: 19, 9: 16, 13: 14, 17: 12, 21: 10}
_MONSTERS = {2: 16, 4: 15, 6: 13, 8: 12, 10: 10, 12: 9, 14: 8, 16: 7}

_MATRIX = {
    **dict.fromkeys((Class.FIGHTER, Class.PALADIN, Class.RANGER), _FIGHTERS),
    **dict.fromkeys((Class.CLERIC, Class.DRUID, Class.MONK), _CLERICS),
    **dict.fromkeys((Class.MAGIC_USER, Class.ILLUSIONIST), _MAGIC_USERS),
    **dict.fromkeys((Class.THIEF, Class.ASSASSIN), _THIEVES),
}


# Each gives the five saves from a level upwards.
_FIGHTER_SAVES = {
    0: (16, 17, 18, 20, 19),
    1: (14, 15, 16, 17, 17),
    3: (13, 14, 15, 16, 16),
    5: (11, 12, 13, 13, 14),
    7: (10, 11, 12, 12, 13),
    9: (8, 9, 10, 9, 11),
    11: (7, 8, 9, 8, 10),
    13: (5, 6, 7, 5, 8),
    15: (4, 5, 6, 4, 7),
    17: (3, 4, 5, 4, 6),
}
_CLERIC_SAVES = {
    0: (10, 13, 14, 16, 15),
    4: (9, 12, 13, 15, 14),
    7: (7, 10, 11, 13, 12),
    10: (6, 9, 10, 12, 11),
    13: (5, 8, 9, 11, 10),
    16: (4, 7, 8, 10, 9),
    19: (2, 5, 6, 8, 7),
}
_MAGIC_USER_SAVES = {
    0: (14, 13, 11, 15, 12),
    6: (13, 11, 9, 13, 10),
    11: (11, 9, 7, 11, 8),
    16: (10, 7, 5, 9, 6),
    21: (8, 5, 3, 7, 4),
}
_THIEF_SAVES = {
    0: (13, 12, 14, 16, 15),
    5: (12, 11, 12, 15, 13),
    9: (11, 10, 10, 14, 11),
    13: (10, 9, 8, 13, 9),
    17: (9, 8, 6, 12, 7),
    21: (8, 7, 4, 11, 5),
}
_SAVES = {
    **dict.fromkeys((Class.FIGHTER, Class.PALADIN, Class.RANGER), _FIGHTER_SAVES),
    **dict.fromkeys((Class.CLERIC, Class.DRUID), _CLERIC_SAVES),
    **dict.fromkeys((Class.MAGIC_USER, Class.ILLUSIONIST), _MAGIC_USER_SAVES),
    **dict.fromkeys((Class.THIEF, Class.ASSASSIN, Class.MONK), _THIEF_SAVES),
}


def class_save(class_: Class, level: int, save: Save) -> int:
    return _band(_SAVES[class_], level)[save.column]


def strength_bonus(strength: int, percentile: int = 0) -> tuple[int, int]:
    """To hit, and to damage."""
    return _band(_EXCEPTIONAL, percentile) if percentile else _band(_STRENGTH, strength)


def hit_dice_for(thac0: int) -> int:
    """The fewest Hit Dice that strike so well."""
    return next((dice for dice in range(max(_MONSTERS)) if monster_thac0(dice, 0) <= thac0), max(_MONSTERS))


def class_thac0(class_: Class, level: int) -> int:
    return _band(_MATRIX[class_], level)


def monster_thac0(hit_dice: int, plus: int) -> int:
    """A plus or minus matters only around one Hit Die: 1-1 is under 1, and 3+2 is still 3."""
    if hit_dice >= 2:
        return _band(_MONSTERS, hit_dice)
    if hit_dice == 0 or plus < 0:
        return 20
    return 18 if plus else 19


def needed(thac0: int, armour_class: int) -> int:
    """What the d20 must reach. The matrices repeat 20 six times before they climb again."""
    n = thac0 - armour_class
    return n if n <= 20 else max(20, n - 5)


def _band(bands: Mapping[int, T], level: int) -> T:
    return bands[max(first for first in bands if first <= level)]
