"""The words that a sheet can use for traits and weapons."""

import re

from bot.rules.systems.deadlands.sheet import CLIMBING, DRIVING, RIDING, TRAITS, VIGOR
from bot.rules.systems.deadlands.weapon_notation import WEAPONS
from bot.rules.text.names import fold, tidy

__all__ = ["TRAITS", "WEAPONS", "trait_named"]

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


def trait_named(typed: str) -> str | None:
    """A trait by its name or its start. Earlier traits win, so "str" is Strength and not Streetwise."""
    word = fold(typed)
    if word in _ALIASES:
        return _ALIASES[word]
    if len(word) >= _SHORTEST and (start := next((name for name in _FOLDED if name.startswith(word)), None)):
        return _FOLDED[start]
    special = _SPECIALTY.fullmatch(tidy(typed))
    return f"{special[1].title()} ({special[2].strip().title()})" if special else None
