"""Sheets as people type them: "Brawn 3, Fencing 2, fencing sword, villain"."""

import re
from collections.abc import Iterator, Mapping
from copy import deepcopy

from bot.rules.model.refusal import Refusal, unknown
from bot.rules.systems.seventh_sea.sheet import (
    MOST_BRUTES,
    MOST_COUNT,
    MOST_RANK,
    Kind,
    Knack,
    Sheet,
    Trait,
    Weapon,
)
from bot.rules.text.names import fold, straight
from bot.rules.text.wording import listed, quoted

_BLADES = ("fencing", "heavy weapon", "knife")
_SHORTEST_ABBREVIATION = 3
_LONGEST_NAME = 3

# What a number may follow: a knack, or a field of the sheet.
_RANKED: Mapping[str, str] = {
    **{fold(name): name for name in (*Trait, *Knack)},
    **{f"attack {fold(knack)}": knack for knack in {weapon.profile.knack for weapon in Weapon}},
    **{f"parry {blade}": Knack.PARRY for blade in _BLADES},
    **dict.fromkeys(["drive", "driving"], Knack.DRIVE_CARRIAGE),
    **dict.fromkeys(["drama", "drama dice"], "drama"),
    **dict.fromkeys(["brutes", "brute squad"], "brutes"),
    **dict.fromkeys(["threat", "threat rating"], "threat"),
    **dict.fromkeys(["flesh", "flesh wounds"], "flesh_wounds"),
    **dict.fromkeys(["dramatic", "dramatic wounds"], "dramatic_wounds"),
    "riding": Knack.RIDE,
}
_BARE: Mapping[str, Weapon | Kind | bool] = {
    **{weapon.value: weapon for weapon in Weapon},
    **{kind.value: kind for kind in (Kind.HERO, Kind.VILLAIN, Kind.HENCHMAN)},
    **dict.fromkeys(["sword", "rapier", "sabre", "saber"], Weapon.FENCING_SWORD),
    **dict.fromkeys(["broadsword", "axe"], Weapon.HEAVY_WEAPON),
    "dagger": Weapon.KNIFE,
    "unarmed": Weapon.FISTS,
    "never catch": False,
    "always catch": True,
}
_RANGES: Mapping[str, range] = {
    **dict.fromkeys([*Trait, "threat"], range(1, MOST_RANK + 1)),
    **dict.fromkeys(Knack, range(MOST_RANK + 1)),
    **dict.fromkeys(["drama", "flesh_wounds", "dramatic_wounds"], range(MOST_COUNT + 1)),
    "brutes": range(1, MOST_BRUTES + 1),
}


def parse(text: str) -> Sheet:
    """A sheet that names no weapon carries those that its knacks call for, or else fights with fists."""
    sheet = edit(Sheet(weapons=[]), text)
    if not sheet.weapons:
        trained = [knack for knack, rank in sheet.knacks.items() if rank]
        usual = {weapon.profile.knack: weapon for weapon in reversed(Weapon)}
        last_resort = Weapon.FENCING_SWORD if Knack.PARRY in trained else Weapon.FISTS
        sheet.weapons = [usual[knack] for knack in trained if knack in usual] or [last_resort]
    return sheet


def edit(sheet: Sheet, text: str) -> Sheet:
    """Weapons that are named replace all those carried."""
    sheet = deepcopy(sheet)
    numbers, words = _read(text)
    kinds = {word for word in words if isinstance(word, Kind)}
    kinds |= {Kind.BRUTES} if "brutes" in numbers else set()
    catches = {word for word in words if isinstance(word, bool)}
    if len(kinds) > 1:
        raise Refusal(f"That sheet says {listed(sorted(kinds))}. Choose one.")
    if len(catches) > 1:
        raise Refusal("That sheet says both never catch and always catch. Choose one.")
    sheet.kind = next(iter(kinds), sheet.kind)
    sheet.catches = next(iter(catches), sheet.catches)
    sheet.weapons = list(dict.fromkeys(word for word in words if isinstance(word, Weapon))) or sheet.weapons
    if "threat" in numbers and not sheet.squad:
        raise Refusal("Only a Brute squad has a Threat. Give its size too: brutes 6, threat 2.")
    if sheet.squad and (spare := numbers.keys() & {"flesh_wounds", "dramatic_wounds"}):
        raise Refusal(f"A Brute squad takes no {min(spare).replace('_', ' ')}. Change its brutes instead.")
    for name, number in numbers.items():
        if isinstance(name, Knack):
            sheet.knacks[name] = number
        else:
            setattr(sheet, name, number)
    if "drama" in numbers:
        sheet.drama_spent = 0
    if "brutes" in numbers:
        sheet.brutes_down = 0
    return sheet


def write(sheet: Sheet) -> str:
    traits = [trait for trait in Trait if not sheet.squad or sheet.trait(trait) != Sheet().trait(trait)]
    parts = [
        f"brutes {sheet.brutes}, threat {sheet.threat}" if sheet.squad else sheet.kind,
        *(f"{trait.title()} {sheet.trait(trait)}" for trait in traits),
        *(f"{knack.label} {sheet.knacks[knack]}" for knack in Knack if knack in sheet.knacks),
        *sheet.weapons,
        "" if sheet.drama is None else f"drama {sheet.drama}",
        "" if sheet.catches else "never catch",
    ]
    return ", ".join(filter(None, parts))


def _read(text: str) -> tuple[dict[str, int], list[Weapon | Kind | bool]]:
    if odd := re.search(r"\d{5,}|-\d+|\d+[./k]\d+", straight(text)):
        raise Refusal(
            f"I can't use {quoted(odd[0])} on a sheet. Ranks are small, plain whole numbers: Brawn 3."
        )
    numbers: dict[str, int] = {}
    words = []
    for clause in re.split(r"[,;\n]", text):
        for name, number in _entries(fold(clause).split()):
            if number is None:
                words.append(_BARE[name])
                continue
            stat = _RANKED[name]
            if number not in (allowed := _RANGES[stat]):
                raise Refusal(f"{name.title()} runs from {allowed[0]} to {allowed[-1]}, not {number}.")
            if numbers.setdefault(stat, number) != number:
                raise Refusal(f"{name.title()} is given as both {numbers[stat]} and {number}. Keep one.")
    if not (numbers or words):
        raise Refusal(f"I can't read {quoted(text)} as a sheet. Try: Brawn 3, Fencing 2, fencing sword.")
    return numbers, words


def _entries(words: list[str]) -> Iterator[tuple[str, int | None]]:
    """Each name with its number, if it takes one. The longest name that fits wins."""
    if len(words) > 1 and words[0].isdecimal() and not any(word.isdecimal() for word in words[1:]):
        words = [*words[1:], words[0]]  # "6 brutes"
    while words:
        for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
            numbered = "".join(words[length : length + 1]).isdecimal()
            if name := _spelled_out(words[:length], _RANKED if numbered else _BARE):
                yield name, int(words[length]) if numbered else None
                words = words[length + numbered :]
                break
        else:
            raise _puzzled(words)


def _spelled_out(words: list[str], vocabulary: Mapping[str, object]) -> str | None:
    typed = " ".join(words)
    if typed in vocabulary:
        return typed
    fits = [name for name in vocabulary if len(typed) >= _SHORTEST_ABBREVIATION and name.startswith(typed)]
    shortest = min(fits, key=len, default="")
    # "att" begins "attack" and "attack knife", and means the first. "dra" could be two different things.
    alike = all(vocabulary[name] == vocabulary[shortest] or name.startswith(f"{shortest} ") for name in fits)
    return shortest if fits and alike else None


def _puzzled(words: list[str]) -> Refusal:
    if words[0].isdecimal():
        return Refusal(f"The {words[0]} on that sheet belongs to nothing. Put a name before it: Brawn 3.")
    for length in range(_LONGEST_NAME, 0, -1):
        if (name := " ".join(words[:length])) in _BARE:
            return Refusal(f"{name.capitalize()} takes no number. Give the knack apart: Attack 3, {name}.")
        if name in _RANKED:
            return Refusal(f"{name.title()} needs a number after it: {name.title()} 2.")
    return unknown("Trait, knack or weapon", words[0], [*_RANKED, *_BARE])
