"""Sheets as they are typed: "Agility d8, Riding d6, Toughness 6, crew, revolver"."""

import re
from collections.abc import Callable, Iterable
from copy import deepcopy
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple, cast, get_args

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.systems.deadlands.sheet import (
    ATTRIBUTES,
    MOST_BONUS,
    MOST_STAT,
    MOST_WEAPON_DICE,
    Edge,
    Rating,
    Sheet,
    Sides,
    Weapon,
)
from bot.rules.systems.deadlands.vocabulary import TRAITS, WEAPONS, trait_named
from bot.rules.text.names import fold, straight, tidy
from bot.rules.text.wording import quoted

_TOUGHNESS, _PARRY, _ARMOUR, _CHIPS = "Toughness", "Parry", "armour", "chips"
_EXTRA, _CREW, _GUN, _HAND_WEAPON = "extra", "crew", "a gun", "a hand weapon"
MOST_ITEMS = 80
UNNAMED = "weapon"
_NUMBERS = {"t": _TOUGHNESS, "p": _PARRY, "a": _ARMOUR, "c": _CHIPS, "f": _CHIPS}
_FLAGS = {fold(flag).replace(" ", ""): flag for flag in (_EXTRA, _CREW, *Edge)}
_WORDS = (*TRAITS, "Athletics", *_NUMBERS.values(), *_FLAGS.values(), "Wild Card", *WEAPONS)

_NUMBER = r"(?P<name>tough(?:ness)?|parry|armou?r|(?:fate ?)?chips?)"
_FLAG = r"(?P<flag>extra|crew|quick|level[ -]?headed|steady[ -]?hands)"
_DIE = r"d ?(?P<sides>\d{1,4})(?: ?(?P<sign>[+-]) ?(?P<bonus>\d{1,4}))?(?!\d)"
DAMAGE = rf"(?:(?P<strength>str(?:ength)?) ?\+ ?1?|(?P<count>\d{{1,3}}) ?){_DIE}"
_PUNCTUATION = str.maketrans(dict.fromkeys('"*_', " "))


class Entry(NamedTuple):
    """One thing that a sheet says. None takes it away."""

    name: str
    value: Rating | Weapon | int | None


def normal(text: str) -> str:
    """One line, without the ligatures, dashes and emphasis that pasting brings."""
    return tidy(straight(text).translate(_PUNCTUATION))


def items(text: str) -> list[re.Match[str]]:
    """The parts of a list. A comma in brackets divides nothing."""
    found = list(islice(re.finditer(r"(?=\S)(?:\([^()]{0,200}\)|[^,;|])+", text), MOST_ITEMS + 1))
    if len(found) > MOST_ITEMS:
        raise Refusal(f"That list is too long: the limit is {MOST_ITEMS} items.")
    return found


def read_entries(text: str) -> list[Entry]:
    entries: list[Entry] = []
    for item in items(text):
        if len(rest := normal(item[0])) > limits.SHEET_LENGTH:
            raise Refusal(f"{quoted(rest)} runs on too long for a stat. Put commas between stats.")
        while rest := rest.lstrip(" ./•"):
            found, rest = _first_entries(rest)
            entries += found
    return entries


def with_entries(sheet: Sheet, entries: Iterable[Entry]) -> Sheet:
    """A copy of the sheet with these changes."""
    sheet = deepcopy(sheet)
    given: dict[str, object] = {}
    for entry in entries:
        if given.setdefault(entry.name, entry.value) != entry.value:
            raise Refusal(f"The sheet gives {entry.name} twice, and the two differ. Keep one.")
        _apply(sheet, *entry)
    if len(sheet_text(sheet)) > limits.SHEET_LENGTH:
        raise Refusal(f"Written out, that sheet passes {limits.SHEET_LENGTH:,} characters. Drop some skills.")
    return sheet


def sheet_text(sheet: Sheet) -> str:
    numbers = {
        _TOUGHNESS: sheet.given_toughness,
        _PARRY: sheet.given_parry,
        _ARMOUR: sheet.armour or None,
        _CHIPS: sheet.given_chips,
    }
    parts = [
        *(f"{name} {rating}" for name, rating in sheet.traits.items()),
        *(f"{name} {number}" for name, number in numbers.items() if number is not None),
        *sheet.edges,
        *(str(weapon) for weapon in (sheet.gun, sheet.hand_weapon) if weapon),
        *([_CREW] if sheet.crew else []),
        _EXTRA if sheet.extra else "Wild Card",
    ]
    return ", ".join(parts)


def weapon_entry(name: str, damage: re.Match[str]) -> Entry:
    """A weapon from a match of `DAMAGE`."""
    die, count = _rating(damage), 0 if damage["strength"] else int(damage["count"])
    if not damage["strength"] and not 1 <= count <= MOST_WEAPON_DICE:
        raise Refusal(f"A gun rolls from 1 to {MOST_WEAPON_DICE} dice, not {count}.")
    return _carried(Weapon(name, count, die.sides, die.bonus))


def _carried(weapon: Weapon) -> Entry:
    return Entry(_GUN if weapon.count else _HAND_WEAPON, weapon)


def _rating(found: re.Match[str]) -> Rating:
    sides, bonus = int(found["sides"]), int(found["sign"] + found["bonus"]) if found["sign"] else 0
    if sides not in get_args(Sides) or abs(bonus) > MOST_BONUS:
        raise Refusal(
            f"{quoted(found[0])} will not do. Use d4, d6, d8, d10 or d12, give or take up to {MOST_BONUS}."
        )
    return Rating(cast(Sides, sides), bonus)


def _number(found: re.Match[str]) -> list[Entry]:
    """The figure in brackets after Toughness is the armour that it includes."""
    name = _NUMBERS[found["name"][0].lower()]
    entries = {name: int(found["number"])}
    if found["armour"] and name == _TOUGHNESS:
        entries[_ARMOUR] = int(found["armour"])
    if not all(0 <= number <= MOST_STAT for number in entries.values()):
        raise Refusal(f"{quoted(found[0])} will not do: {name} runs from 0 to {MOST_STAT}.")
    return [Entry(*entry) for entry in entries.items()]


def _flag(found: re.Match[str]) -> list[Entry]:
    return [Entry(_FLAGS[fold(found["flag"]).replace(" ", "")], None if found["no"] else 1)]


def _trait(found: re.Match[str]) -> list[Entry]:
    name = trait_named(found["name"])
    return [Entry(name, _rating(found))] if name else []


def _dropped_skill(found: re.Match[str]) -> list[Entry]:
    name = trait_named(found["name"])
    return [Entry(name, None)] if name and name not in ATTRIBUTES else []


def _weapon(found: re.Match[str]) -> list[Entry]:
    """Dice after a trait, even a misspelt one, are a slip and not a gun."""
    name = found["name"].strip()
    if trait_named(name) or get_close_matches(name.title(), TRAITS, cutoff=0.8):
        return []
    return [weapon_entry(name, found)]


def _weapon_die(found: re.Match[str]) -> list[Entry]:
    die = _rating(found)
    return [_carried(Weapon(UNNAMED, 0, die.sides, die.bonus))]


def _stock_weapon(found: re.Match[str]) -> list[Entry]:
    weapon = WEAPONS[found["name"].lower()]
    if found["sides"]:
        die = _rating(found)
        weapon = Weapon(weapon.name, min(weapon.count, 1), die.sides, die.bonus)
    return [_carried(weapon)]


_NAME = r"(?P<name>[^\W\d_][^\d:=+]{0,39}?)"
_WEAPON = r"(?:weapon ?[:=]? ?)?"
_FORMS: tuple[tuple[str, Callable[[re.Match[str]], list[Entry]]], ...] = (
    (
        rf"{_NUMBER} ?[:=]? ?(?P<number>[+-]?\d{{1,4}})(?![\dd]|\.\d)(?: ?\(\+?(?P<armour>\d{{1,4}})\))?",
        _number,
    ),
    (rf"no {_NUMBER}\b", lambda found: [Entry(_NUMBERS[found["name"][0].lower()], None)]),
    (rf"\(?(?P<no>not? )?{_FLAG}\b\)?", _flag),
    (r"\(?(?:wild[ -]?card|wc)\b\)?", lambda _: [Entry(_EXTRA, None)]),
    (r"unarmed\b", lambda _: [Entry(_GUN, None), Entry(_HAND_WEAPON, None)]),
    (rf"no {_NAME}$", _dropped_skill),
    (rf"{_WEAPON}{DAMAGE}", lambda found: [weapon_entry(UNNAMED, found)]),
    (rf"weapon ?[:=]? ?{_DIE}", _weapon_die),
    (rf"{_NAME} ?[:=]? ?1?{_DIE}(?: ?\(A\))?", _trait),
    (rf"{_WEAPON}(?P<name>{'|'.join(WEAPONS)})\b(?! ?[:=(]? ?(?:\d|str ?\+))(?: ?{_DIE})?", _stock_weapon),
    (rf"{_WEAPON}(?P<name>(?:(?!\bd\d)[^:=()]){{1,{limits.NAME_LENGTH}}}?)[ :=(]+{DAMAGE}\)?", _weapon),
)
_READERS = [(re.compile(form, re.IGNORECASE), read) for form, read in _FORMS]


def _first_entries(text: str) -> tuple[list[Entry], str]:
    """What the text starts by saying, and the rest of it. Commas are optional."""
    for form, read in _READERS:
        if (found := form.match(text)) and (entries := read(found)):
            return entries, text[found.end() :]
    word = re.split(r"[:=]| ?\b\d*d? ?\d", text, maxsplit=1)[0].strip()
    spelt_right = trait_named(word) or re.match(rf"{_NUMBER}\b", word, re.IGNORECASE)
    if not spelt_right and get_close_matches(word.lower(), [known.lower() for known in _WORDS], cutoff=0.65):
        raise unknown("trait, flag or weapon", word, _WORDS)
    raise Refusal(
        f"I can't read {quoted(text)}. Write stats like: Agility d8, Toughness 6, carbine 2d8, axe Str+d6."
    )


def _apply(sheet: Sheet, name: str, value: Rating | Weapon | int | None) -> None:
    number = value if isinstance(value, int) else None
    weapon = value if isinstance(value, Weapon) else None
    if isinstance(value, Rating):
        sheet.traits[name] = value
    elif name == _GUN:
        sheet.gun = weapon
    elif name == _HAND_WEAPON:
        sheet.hand_weapon = weapon
    elif name == _TOUGHNESS:
        sheet.given_toughness = number
    elif name == _PARRY:
        sheet.given_parry = number
    elif name == _ARMOUR:
        sheet.armour = number or 0
    elif name == _CHIPS:
        sheet.given_chips, sheet.chips, sheet.red, sheet.blue = number or 0, number or 0, 0, 0
    elif name == _EXTRA:
        sheet.extra = bool(number)
    elif name == _CREW:
        sheet.crew = bool(number)
    elif isinstance(name, Edge):
        sheet.edges = [edge for edge in Edge if (number if edge is name else edge in sheet.edges)]
    else:
        sheet.traits.pop(name, None)
