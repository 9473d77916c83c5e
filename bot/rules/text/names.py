"""Names and other text as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.scene import Character, Scene, SheetT
from bot.rules.text.wording import listed, quoted

# Letters that Unicode does not take apart into a base and an accent.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"})
_LONGEST_NAME = 100
_JOINERS = "\u200c\u200d"
_APOSTROPHES = re.compile("['’‘`´ʼ]")
_MARKS = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("“”„″", '"') | dict.fromkeys("‘’′", "'") | {"⁄": "/"}
)


def straight(text: str) -> str:
    """Typed or pasted text with the plain digits, letters, dashes and quotes that parsers expect."""
    if text.isascii():
        return text
    # Before, since normalising would split an inch mark in two; and after, since it makes a fraction's slash.
    return unicodedata.normalize("NFKC", text.translate(_MARKS)).translate(_MARKS)


def tidy(text: str) -> str:
    """One line with single spaces, and nothing invisible but the joiners that scripts and emoji need."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    if spaced.isprintable():
        return spaced
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split())


def clean_name(text: str, what: str = "name") -> str:
    name = tidy(text)
    if not name.strip(_JOINERS + " "):
        raise Refusal(f"The {what} is empty. Give one of up to {limits.NAME_LENGTH} characters.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"The {what} {quoted(name)} is too long: the limit is {limits.NAME_LENGTH} characters.")
    return name


def same_name(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def fold(text: str) -> str:
    """Drop what differs between keyboards: case, accents, width and punctuation."""
    return _fold_name(text) if len(text) <= _LONGEST_NAME else _fold(text)


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", _APOSTROPHES.sub("", text)).casefold().translate(_PLAIN)
    bare = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.findall(r"\d+|[^\W\d_]+", bare))


_fold_name = lru_cache(maxsize=8_192)(_fold)
"""The same few names are folded over and over. Longer texts are not kept."""


def _starts(typed: str, name: str) -> bool:
    """Whether each typed word begins a word of the name, in order. Numbers must be whole: 1 is not 10."""
    words = iter(name.split())
    return all(
        any(word == part if part.isdigit() else word.startswith(part) for word in words)
        for part in typed.split()
    )


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best: exactly, else but for the keyboard, else by the starts of their words."""
    typed, known = tidy(typed), list(dict.fromkeys(names))
    lowered = typed.casefold()
    if exact := [name for name in known if name.casefold() == lowered]:
        return exact
    if not (wanted := fold(typed)):
        return []
    folded = {name: fold(name) for name in known}
    return [name for name in known if folded[name].replace(" ", "") == wanted.replace(" ", "")] or [
        name for name in known if _starts(wanted, folded[name])
    ]


def choose(typed: str, names: Iterable[str], what: str) -> str:
    """The one name meant. Anything less certain is refused with the candidates."""
    known = list(names)
    found = matches(typed, known)
    if not found:
        raise unknown(what, typed, known)
    if len(found) > 1:
        raise Refusal(f"{quoted(typed)} could be {listed(found, 'or', most=12)}. Say which.")
    return found[0]


def completions(typed: str, names: Iterable[str]) -> list[str]:
    """Every name that could be meant so far, likeliest first."""
    known, wanted = list(dict.fromkeys(names)), fold(typed)
    return list(dict.fromkeys([*matches(typed, known), *(name for name in known if wanted in fold(name))]))


def find_character(scene: Scene[SheetT, Any], typed: str, *, gm: bool) -> Character[SheetT]:
    """One character by name. To a player, the hidden do not exist."""
    seen = {who.name: who for who in scene.seen(gm)}
    return seen[choose(typed, seen, "character called")]
