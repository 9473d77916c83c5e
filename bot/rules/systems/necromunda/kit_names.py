"""Finds the weapon, armour or skill that a line of a roster names."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import TypeVar

from bot.rules.model.perks import Perk
from bot.rules.systems.necromunda.perks import BOOK
from bot.rules.text.names import fold

T = TypeVar("T")

_FILLER = ("reclaimed", "armour", "armor", "armoured", "armored")
_LONGEST_NAME = 4
_MOST_WORDS = 20
_ACCESSORY = re.compile(r"\b(?:with|w/)|\(", re.IGNORECASE)


def spelling(name: str) -> str:
    """A name with nothing that rosters differ over: case, spaces, hyphens, "reclaimed" and "armour"."""
    return "".join(_words(name))


def _words(text: str) -> list[str]:
    return [word for word in fold(text).split() if word not in _FILLER]


@cache
def _kit() -> Mapping[str, Perk]:
    carried = (perk for perk in BOOK.perks if perk.kind != "trait")
    return {spelling(name): perk for perk in carried for name in (perk.name, *perk.aliases)}


def exactly(text: str) -> Perk | None:
    wanted = spelling(text)
    return _kit().get(wanted) or _kit().get(wanted.removesuffix("s"))


def longest(text: str, known: Mapping[str, T]) -> T | None:
    """The entry with the longest spelling that stands in the text as whole words."""
    return next((known[run] for run in sorted(_runs(text), key=len, reverse=True) if run in known), None)


def _runs(text: str) -> Iterator[str]:
    words = _words(text)[:_MOST_WORDS]
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _LONGEST_NAME) + 1):
            run = "".join(words[start:end])
            yield from (run, run.removesuffix("s"))


def within(text: str) -> list[Perk]:
    """What a line names among other words: "Mk 2 Bolt Pistol", "boltgun and knife".

    What follows "with" or a bracket is ammunition or a fitting, unless nothing before it is known.
    """
    if perk := exactly(text):
        return [perk]
    pieces = re.split(r"(?i) and | & ", _ACCESSORY.split(text)[0])
    found = [longest(piece, _kit()) for piece in pieces]
    found = found if any(found) else [longest(text, _kit())]
    return [perk for perk in found if perk and (perk.kind != "skill" or exactly(_ACCESSORY.split(text)[0]))]
