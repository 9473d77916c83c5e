"""The words of a typed sheet, and how a text is split into them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from bot.rules.model import limits
from bot.rules.model.refusal import Problems, Refusal
from bot.rules.systems.seventh_sea.sheet import (
    MOST_BRUTES,
    MOST_COUNT,
    MOST_GUNS,
    MOST_RANK,
    Kind,
    Knack,
    Trait,
    Weapon,
)
from bot.rules.text.names import fold, straight, tidy
from bot.rules.text.wording import listed, quoted

EXAMPLE = "Brawn 3, Finesse 3, Fencing 2, Footwork 2, fencing sword"
UNARMED, LOADED, NEVER_CATCH, ALWAYS_CATCH = "unarmed", "loaded", "never catch", "always catch"

_SHORTEST_ABBREVIATION = 3
_LONGEST_NAME = 3

# What a number may follow: a knack, a blade (for Parry with it), or a field of the sheet.
_RANKED: Mapping[str, str] = {
    **{fold(name): name for name in (*Trait, *Knack)},
    **{f"attack {fold(knack)}": knack for knack in {weapon.profile.knack for weapon in Weapon}},
    **{f"parry {fold(one.profile.knack)}": f"parry {one}" for one in Weapon if one.profile.parries},
    **dict.fromkeys(["drive", "driving"], Knack.DRIVE_CARRIAGE),
    **dict.fromkeys(["drama", "drama dice"], "drama"),
    **dict.fromkeys(["brutes", "brute squad"], "brutes"),
    **dict.fromkeys(["threat", "threat rating"], "threat"),
    **dict.fromkeys(["flesh", "flesh wounds"], "flesh_wounds"),
    **dict.fromkeys(["dramatic", "dramatic wounds"], "dramatic_wounds"),
    "riding": Knack.RIDE,
    "reload firearms": Knack.RELOAD,
}
WEAPONS: Mapping[str, Weapon] = {
    **{weapon.value: weapon for weapon in Weapon},
    **dict.fromkeys(["sword", "rapier", "sabre", "saber"], Weapon.FENCING_SWORD),
    **dict.fromkeys(["broadsword", "axe"], Weapon.HEAVY_WEAPON),
    "dagger": Weapon.KNIFE,
}
_BARE: Mapping[str, str] = {
    **WEAPONS,
    **{kind.value: kind for kind in (Kind.HERO, Kind.VILLAIN, Kind.HENCHMAN)},
    **{word: word for word in (UNARMED, LOADED, NEVER_CATCH, ALWAYS_CATCH)},
}
_RANGES: Mapping[str, range] = {
    **dict.fromkeys([*Trait, "threat"], range(1, MOST_RANK + 1)),
    **dict.fromkeys(["drama", "flesh_wounds", "dramatic_wounds"], range(MOST_COUNT + 1)),
    "brutes": range(1, MOST_BRUTES + 1),
}
_RANKS = range(MOST_RANK + 1)
_LOOKALIKES = ("singing", "diving")
"""Real knacks that would otherwise be taken for a slip of Swinging or Driving."""
_COUNTS = {"two": 2, "brace of": 2, "a brace of": 2, "pair of": 2, "a pair of": 2, "three": 3, "four": 4}

_NOTE = re.compile(r"(?i:note)\b[ :]*(.+)")
_OTHER_KNACK = re.compile(r"((?i:knack) )?([^\W\d][^\d:=]*+)[:= ]*+(\d+)\.?")
_GUNS = re.compile(rf"(\d+|{'|'.join(_COUNTS)}) (?:x )?(pistol|musket)s?|(pistol|musket)s? x (\d+)")
_ODD_NUMBER = re.compile(r"\d{5,}|-\d+|\d+[./k]\d+")


@dataclass
class Reading:
    """All that a text says, before it is applied to a sheet."""

    numbers: dict[str, int] = field(default_factory=dict)
    words: list[str] = field(default_factory=list)
    guns: dict[Weapon, int] = field(default_factory=dict)
    without: list[Weapon] = field(default_factory=list)
    other_knacks: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def read(text: str) -> Reading:
    """Read every clause, and refuse with all the problems at once."""
    reading, problems = Reading(), Problems(EXAMPLE)
    for clause in filter(None, map(tidy, re.split(r"[,;\n]", straight(text)))):
        with problems.gather():
            read_clause(reading, clause)
    problems.refuse()
    if reading == Reading():
        raise Refusal(f"I can't read {quoted(text)} as a sheet. Try: {EXAMPLE}.")
    return reading


def read_clause(reading: Reading, clause: str) -> None:
    if note := _NOTE.fullmatch(clause):
        reading.notes.append(_short(note[1], "note"))
        return
    if odd := _ODD_NUMBER.search(clause):
        raise Refusal(f"I can't use {quoted(odd[0])} on a sheet. Ranks are small, plain whole numbers.")
    folded = fold(clause.replace("×", " x "))
    if guns := _GUNS.fullmatch(folded):
        count, gun = guns[1] or guns[4], Weapon(guns[2] or guns[3])
        reading.guns[gun] = _within(f"{gun}s", _COUNTS.get(count) or int(count), range(1, MOST_GUNS + 1))
        reading.words.append(gun)
    elif folded.startswith("no ") and (weapon := WEAPONS.get(folded.removeprefix("no "))):
        reading.without.append(weapon)
    elif (other := _OTHER_KNACK.fullmatch(clause)) and (other[1] or not _is_known(folded, other[2])):
        name = _short(other[2].strip(), "knack")
        _keep(reading.other_knacks, name.title() if name.islower() else name, name, int(other[3]))
    else:
        for name, number in list(_entries(folded.split())):
            if number is None:
                reading.words.append(_BARE[name])
            else:
                _keep(reading.numbers, _RANKED[name], name, number)


def knack_for(typed: str) -> Knack | None:
    stat = _RANKED.get(_spelled_out(fold(typed).split(), _RANKED) or "", "")
    return Knack.PARRY if stat.startswith("parry") else stat if isinstance(stat, Knack) else None


def is_own_word(name: str) -> bool:
    """Whether a name is, or looks like a slip for, one of the sheet's own words."""
    return _is_known(f"{fold(name)} 1", name)


def _is_known(clause: str, name: str) -> bool:
    typed, known = fold(name), [*_RANKED, *_BARE]
    if typed in _LOOKALIKES:
        return False
    try:
        return bool(list(_entries(clause.split())))
    except Refusal:
        if "(" in name:
            return False
        slip = bool(get_close_matches(typed[: limits.NAME_LENGTH], known, cutoff=0.8))
        return (
            slip or any(word.startswith(typed) for word in known) or not set(Trait).isdisjoint(typed.split())
        )


def _short(name: str, what: str) -> str:
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"The {what} {quoted(name)} is too long: the limit is {limits.NAME_LENGTH} characters.")
    return name


def _within(name: str, number: int, allowed: range) -> int:
    if number not in allowed:
        raise Refusal(f"{name.title()} runs from {allowed[0]} to {allowed[-1]}, not {number}.")
    return number


def _keep(numbers: dict[str, int], stat: str, name: str, number: int) -> None:
    if numbers.setdefault(stat, _within(name, number, _RANGES.get(stat, _RANKS))) != number:
        raise Refusal(f"{name.title()} is given as both {numbers[stat]} and {number}. Keep one.")


def _entries(words: list[str]) -> Iterator[tuple[str, int | None]]:
    """Each name with its number, if it takes one. The longest name that fits wins."""
    if len(words) > 1 and words[0].isdecimal() and not any(word.isdecimal() for word in words[1:]):
        words = [*words[1:], words[0]]  # "6 brutes"
    start = 0
    while ahead := words[start : start + _LONGEST_NAME + 1]:
        for length in range(min(_LONGEST_NAME, len(ahead)), 0, -1):
            numbered = "".join(ahead[length : length + 1]).isdecimal()
            if name := _spelled_out(ahead[:length], _RANKED if numbered else _BARE):
                yield name, int(ahead[length]) if numbered else None
                start += length + numbered
                break
        else:
            raise Refusal(_problem(ahead))


def _spelled_out(words: list[str], vocabulary: Mapping[str, object]) -> str | None:
    typed = " ".join(words)
    if typed in vocabulary:
        return typed
    fits = [name for name in vocabulary if len(typed) >= _SHORTEST_ABBREVIATION and name.startswith(typed)]
    shortest = min(fits, key=len, default="")
    # "att" begins "attack" and "attack knife", and means the first. "dra" could be two different things.
    alike = all(vocabulary[name] == vocabulary[shortest] or name.startswith(f"{shortest} ") for name in fits)
    return shortest if fits and alike else None


def _problem(words: list[str]) -> str:
    if words[0].isdecimal():
        return f"The {words[0]} on that sheet belongs to nothing. Put a name before it."
    for length in range(_LONGEST_NAME, 0, -1):
        if (name := " ".join(words[:length])) in _BARE:
            return f"{name.capitalize()} takes no number. Give the knack apart, as in Attack 3."
        if name in _RANKED:
            return f"{name.title()} needs a number after it."
    near = get_close_matches(words[0][: limits.NAME_LENGTH], [*_RANKED, *_BARE], n=2, cutoff=0.65)
    hint = f" Did you mean {listed(near, 'or')}?" if near else ""
    return f"There is no Trait, knack or weapon {quoted(words[0])}.{hint}"
