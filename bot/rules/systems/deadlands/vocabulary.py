"""The words that a sheet can use for traits and weapons."""

import re

from bot.rules.systems.deadlands.sheet import (
    ATTRIBUTES,
    CLIMBING,
    DRIVING,
    FIGHTING,
    REVOLVER,
    RIDING,
    SHOOTING,
    VIGOR,
    Weapon,
)
from bot.rules.text.names import fold, tidy

# No rule here calls for these. They are kept so that the Marshal can.
_OTHER_SKILLS = (
    "Academics, Battle, Boating, Common Knowledge, Faith, Gambling, Guts, Healing, Intimidation, "
    "Investigation, Knowledge, Language, Lockpicking, Notice, Occult, Performance, Persuasion, Piloting, "
    "Repair, Research, Science, Spellcasting, Stealth, Streetwise, Survival, Swimming, Taunt, Thievery, "
    "Throwing, Tracking, Trade"
)
TRAITS = (*ATTRIBUTES, CLIMBING, DRIVING, FIGHTING, RIDING, SHOOTING, *_OTHER_SKILLS.split(", "))

_ALIASES = {
    "athletics": CLIMBING,
    "athletic": CLIMBING,
    "ath": CLIMBING,
    "drive": DRIVING,
    "locomotive": DRIVING,
    "driving train": DRIVING,
    "driving trains": DRIVING,
    "driving locomotives": DRIVING,
    "ride": RIDING,
    "vigour": VIGOR,
}
_FOLDED = {fold(trait): trait for trait in TRAITS}
_SHORTEST = 3
_SPECIALTY = re.compile(r"(Driving|Knowledge|Language|Trade) ?\(([^()]{1,24})\)", re.IGNORECASE)

WEAPONS = {
    weapon.name: weapon
    for weapon in (
        REVOLVER,
        Weapon("pistol", 2, 6),
        Weapon("derringer", 2, 4),
        Weapon("rifle", 2, 8),
        Weapon("shotgun", 3, 6),
        Weapon("knife", 0, 4),
        Weapon("club", 0, 4),
        Weapon("hatchet", 0, 6),
        Weapon("shovel", 0, 6),
        Weapon("sabre", 0, 6),
        Weapon("saber", 0, 6),
    )
}


def trait_named(typed: str) -> str | None:
    """A trait by its name or its start. Earlier traits win, so "str" is Strength and not Streetwise."""
    word = fold(typed)
    if word in _ALIASES:
        return _ALIASES[word]
    if len(word) >= _SHORTEST and (start := next((name for name in _FOLDED if name.startswith(word)), None)):
        return _FOLDED[start]
    special = _SPECIALTY.fullmatch(tidy(typed))
    return f"{special[1].title()} ({special[2].strip().title()})" if special else None
