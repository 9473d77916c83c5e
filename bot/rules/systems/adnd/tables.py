"""The base game's tables: THAC0, the number needed, armour and Dexterity."""

from collections.abc import Mapping
from enum import StrEnum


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


def _band(bands: Mapping[int, int], level: int) -> int:
    return bands[max(first for first in bands if first <= level)]
