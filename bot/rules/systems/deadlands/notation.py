"""Sheets as they are typed: "Agility d8, Riding d6, Toughness 6, crew, Marksman, revolver"."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from bot.rules.model import limits
from bot.rules.model.refusal import Problems, Refusal, unknown
from bot.rules.systems.deadlands import entries as names
from bot.rules.systems.deadlands import weapon_notation
from bot.rules.systems.deadlands.entries import Entry, applied, carried
from bot.rules.systems.deadlands.perks import PERKS, perk_named
from bot.rules.systems.deadlands.sheet import (
    ATTRIBUTES,
    MOST_STAT,
    USUAL_POWER_POINTS,
    Rating,
    Sheet,
    Weapon,
)
from bot.rules.systems.deadlands.vocabulary import TRAITS, WEAPONS, trait_named
from bot.rules.systems.deadlands.weapon_notation import DAMAGE, DETAIL, DIE, GUN_WORDS, rating_of
from bot.rules.text.names import straight, tidy
from bot.rules.text.wording import quoted

__all__ = ["DAMAGE", "Entry"]

EXAMPLE = "Agility d8, Shooting d10, Quick, six-shooter, knife"
MOST_ITEMS = 80
UNNAMED = "weapon"

_NUMBERS = {
    "to": names.TOUGHNESS,
    "pa": names.PARRY,
    "ar": names.ARMOUR,
    **dict.fromkeys(("ch", "fa", "be"), names.CHIPS),
    **dict.fromkeys(("pp", "po"), names.POWER_POINTS),
}
_NUMBER = r"(?P<name>tough(?:ness)?|parry|armou?r|(?:fate ?)?chips?|benn(?:y|ies)|pp|power ?points)"
_FLAG = r"(?P<flag>extra|crew|quick(?![ -]?draw)|level[ -]?headed|steady[ -]?hands)"
_PUNCTUATION = str.maketrans(dict.fromkeys('"*_', " "))
_LONGEST_PERK = 5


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
    problems = Problems(EXAMPLE)
    for item in items(text):
        if len(rest := normal(item[0])) > limits.SHEET_LENGTH:
            raise Refusal(f"{quoted(rest)} runs on too long for a stat. Put commas between stats.")
        with problems.gather():
            while rest := rest.lstrip(" ./•,)"):
                rest = _read_first(rest, entries)
    problems.refuse()
    return entries


def with_entries(sheet: Sheet, entries: Iterable[Entry]) -> Sheet:
    """A copy of the sheet with these changes."""
    sheet = applied(sheet, entries)
    if len(sheet_text(sheet)) > limits.SHEET_LENGTH:
        raise Refusal(f"Written out, that sheet passes {limits.SHEET_LENGTH:,} characters. Drop some skills.")
    return sheet


def sheet_text(sheet: Sheet) -> str:
    numbers = {
        names.TOUGHNESS: sheet.given_toughness,
        names.PARRY: sheet.given_parry,
        names.ARMOUR: sheet.armour or None,
        names.CHIPS: sheet.given_chips,
        names.POWER_POINTS: None if sheet.power_points == USUAL_POWER_POINTS else sheet.power_points,
    }
    parts = [
        *(_trait_text(name, rating) for name, rating in sheet.traits.items()),
        *(f"{name} {number}" for name, number in numbers.items() if number is not None),
        *map(_perk_text, sheet.edges),
        *map(_weapon_text, sheet.weapons),
        f"{names.DYNAMITE} x{sheet.dynamite}" if sheet.dynamite else "",
        names.CREW if sheet.crew else "",
        names.EXTRA if sheet.extra else "Wild Card",
        names.UNARMED if sheet.unarmed else "",
    ]
    return ", ".join(filter(None, parts))


@lru_cache(maxsize=1_024)
def _trait_text(name: str, rating: Rating) -> str:
    return f"{name} {rating}" if trait_named(name) == name else f"skill {name} {rating}"


@lru_cache(maxsize=1_024)
def _perk_text(name: str) -> str:
    perk = perk_named(name)
    return f"note {name}" if not perk else f"power {name}" if perk.kind == "power" else name


@lru_cache(maxsize=1_024)
def _weapon_text(weapon: Weapon) -> str:
    """A name such as "Quick rifle" would read back as an Edge and a weapon, unless it is marked."""
    text = f"{weapon} ({', '.join(weapon.details)})" if weapon.details else str(weapon)
    return text if entries_if_any(text) == [carried(weapon)] else f"weapon {text}"


def entries_if_any(text: str) -> list[Entry]:
    try:
        return read_entries(text)
    except Refusal:
        return []


def weapon_entry(name: str, damage: re.Match[str]) -> Entry:
    """A weapon from a match of `DAMAGE`."""
    return carried(weapon_notation.weapon_of(name, damage))


def note_text(text: str) -> str:
    """A name as a note can hold it."""
    return tidy(re.sub(r"[,;:|()]", " ", normal(text)))[: limits.NAME_LENGTH].strip(" ./•")


def _number(found: re.Match[str]) -> list[Entry]:
    """The figure in brackets after Toughness is the armour that it includes."""
    name = _NUMBERS[found["name"][:2].lower()]
    entries = {name: int(found["number"])}
    if found["armour"] and name == names.TOUGHNESS:
        entries[names.ARMOUR] = int(found["armour"])
    if not all(0 <= number <= MOST_STAT for number in entries.values()):
        raise Refusal(f"{quoted(found[0])} will not do: {name} runs from 0 to {MOST_STAT}.")
    return [Entry(*entry) for entry in entries.items()]


def _flag(found: re.Match[str]) -> list[Entry]:
    perk = perk_named(found["flag"])
    return [Entry(perk.name if perk else found["flag"].lower(), None if found["no"] else 1)]


def _dynamite(found: re.Match[str]) -> list[Entry]:
    if (sticks := int(found["before"] or found["after"] or 1)) > MOST_STAT:
        raise Refusal(f"Nobody carries more than {MOST_STAT} sticks of dynamite.")
    return [Entry(names.DYNAMITE, sticks)]


def _trait(found: re.Match[str]) -> list[Entry]:
    name = trait_named(found["name"])
    return [Entry(name, rating_of(found))] if name else []


def _any_skill(found: re.Match[str]) -> list[Entry]:
    return _trait(found) or [Entry(found["name"].strip(), rating_of(found))]


def _perk(found: re.Match[str]) -> list[Entry]:
    """A bare "Healing" or "armour" is likelier a stat that lacks its number than a power."""
    perk = perk_named(found["name"])
    slip = trait_named(found["name"]) or re.fullmatch(_NUMBER, found["name"], re.IGNORECASE)
    if perk and (found["kind"] or not slip):
        return [Entry(perk.name, 1)]
    return [Entry(note, 1)] if found["kind"] and (note := note_text(found["name"])) else []


def _dropped(found: re.Match[str]) -> list[Entry]:
    if edge := perk_named(found[0]):  # No Mercy
        return [Entry(edge.name, 1)]
    perk = perk_named(found["name"])
    name = trait_named(found["name"]) or (perk.name if perk else found["name"].strip())
    return [] if name in ATTRIBUTES else [Entry(name, None)]


def _weapon(found: re.Match[str]) -> list[Entry]:
    """Dice after a trait, even a misspelt one, are a slip and not a gun."""
    name = found["name"].strip()
    slip = trait_named(name) or get_close_matches(name.title(), TRAITS, cutoff=0.8)
    return [] if slip and not (found["marked"] or GUN_WORDS.search(name)) else [weapon_entry(name, found)]


def _natural_weapon(found: re.Match[str]) -> list[Entry]:
    if trait_named(found["name"]) and not found["marked"]:
        return []
    return [carried(Weapon(found["name"], 0, 0, int(found["bonus"] or 0)))]


def _printed_weapon(found: re.Match[str]) -> list[Entry]:
    odd: list[str] = []
    weapon = weapon_notation.printed(found["name"], found["stats"], Rating(6), odd)
    return [carried(weapon)] if weapon and not odd else []


def _weapon_die(found: re.Match[str]) -> list[Entry]:
    die = rating_of(found)
    return [carried(Weapon(UNNAMED, 0, die.sides, die.bonus))]


def _stock_weapon(found: re.Match[str]) -> list[Entry]:
    weapon = WEAPONS[found["name"].lower()]
    if found["sides"]:
        die = rating_of(found)
        weapon = replace(weapon, count=min(weapon.count, 1), sides=die.sides, bonus=die.bonus)
    return names.pair_of(weapon) if found["two"] else [carried(weapon)]


_NAME = r"(?P<name>[^\W\d_][^\d:=+]{0,39}?)"
_WEAPON = r"(?P<marked>weapon ?[:=]? ?)?"
_WEAPON_NAME = rf"{_WEAPON}(?P<name>(?:(?!\bd\d)[^:=()]){{1,{limits.NAME_LENGTH}}}?)"
_STOCK = "|".join(sorted(WEAPONS, key=len, reverse=True))
_FORMS: tuple[tuple[str, Callable[[re.Match[str]], list[Entry]]], ...] = (
    (
        rf"{_NUMBER} ?[:=]? ?(?P<number>[+-]?\d{{1,4}})(?![\dd]|\.\d)(?: ?\(\+?(?P<armour>\d{{1,4}})\))?",
        _number,
    ),
    (rf"no {_NUMBER}\b", lambda found: [Entry(_NUMBERS[found["name"][:2].lower()], None)]),
    (rf"\(?(?P<no>not? )?{_FLAG}\b\)?", _flag),
    (r"\(?(?:wild[ -]?card|wc)\b\)?", lambda _: [Entry(names.EXTRA, None)]),
    (r"unarmed\b", lambda _: [Entry(names.UNARMED, 1)]),
    (r"no (?:note |power |skill )?(?P<name>.{1,40})$", _dropped),
    (
        r"(?:(?P<before>\d{1,3}) ?(?:x ?|sticks? (?:of )?)?)?dynamite\b"
        r"(?: ?\(?[x×]? ?(?P<after>\d{1,3})\b(?: sticks?)?\)?)?(?: ?\(?\dd6\)?)?",
        _dynamite,
    ),
    (rf"skill {_NAME} {DIE}", _any_skill),
    (r"(?P<kind>note):? (?P<name>.{1,200})$", _perk),
    (rf"{_WEAPON}{DAMAGE}", lambda found: [weapon_entry(UNNAMED, found)]),
    (rf"weapon ?[:=]? ?{DIE}", _weapon_die),
    (rf"{_NAME} ?[:=]? ?1?{DIE}(?: ?\([AM]\))?", _trait),
    (rf"{_WEAPON_NAME} ?\((?P<stats>[^()]*\d/\d+/\d[^()]*)\)", _printed_weapon),
    (
        rf"{_WEAPON}(?P<two>two |2 ?x? )?(?P<name>{_STOCK})s?\b"
        rf"(?! ?[:=(]? ?(?:\d++(?! shots)|str\b ?(?:\+|$)))(?: ?{DIE})?",
        _stock_weapon,
    ),
    (rf"{_WEAPON_NAME}[ :=(]+{DAMAGE}\)?", _weapon),
    (rf"{_WEAPON_NAME}:? str(?P<bonus>[+-]\d)?(?= ?\(|$)", _natural_weapon),
    (r"(?:(?P<kind>edge|hindrance|power|gear):? )?(?P<name>[^()]{1,40}?)(?: ?\((?:major|minor)\))?$", _perk),
)
_READERS = [(re.compile(form, re.IGNORECASE), read) for form, read in _FORMS]
# A word such as "automatic" belongs to the last weapon only if it does not start the next one's name.
_DETAIL = re.compile(rf"\(? ?(?:{DETAIL.pattern})(?! (?!ap|rof|shots|reload|\d+ shots))", re.IGNORECASE)
_ALSO = re.compile(r"(?:add|also) ", re.IGNORECASE)


def _read_first(text: str, entries: list[Entry]) -> str:
    """Add what the text starts by saying, and give the rest of it. Commas are optional."""
    last = entries[-1] if entries else Entry("", None)
    if isinstance(last.value, Weapon) and (detail := _DETAIL.match(text)):
        entries[-1] = Entry(last.name, weapon_notation.with_detail(last.value, detail))
        return text[detail.end() :]
    if also := _ALSO.match(text):
        entries.append(Entry(names.ALSO, 1))
        return text[also.end() :]
    for form, read in _READERS:
        if (found := form.match(text)) and (read_as := read(found)):
            entries += read_as
            return text[found.end() :]
    words = text.split(" ", _LONGEST_PERK)
    for length in range(min(len(words) - 1, _LONGEST_PERK), 0, -1):
        if (perk := perk_named(" ".join(words[:length]))) and perk.kind != "power":
            entries.append(Entry(perk.name, 1))
            return " ".join(words[length:])
    raise _unreadable(text)


def _unreadable(text: str) -> Refusal:
    known = [*TRAITS, "Athletics", *_NUMBERS.values(), names.EXTRA, names.CREW, "Wild Card"]
    known += [perk.name for perk in PERKS.perks if perk.kind != "condition"]
    word = re.split(r"[:=]| ?\b\d*d? ?\d", text, maxsplit=1)[0].strip()
    spelt_right = trait_named(word) or re.match(rf"{_NUMBER}\b", word, re.IGNORECASE)
    if not spelt_right and get_close_matches(word.lower(), [one.lower() for one in known], cutoff=0.65):
        return unknown("trait, Edge or weapon", word, known)
    advice = "Write stats like Agility d8, Toughness 6 or carbine 2d8, and put “note” before anything else."
    return Refusal(f"I can't read {quoted(text)}. {advice}")
