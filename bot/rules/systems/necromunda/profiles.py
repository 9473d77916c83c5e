"""Weapon profiles in the printed column order, and a server's own list of them in place of the stand-ins."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.rules.files.text import plain as plain_file
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import kit_names, notation
from bot.rules.systems.necromunda.crew_list import at, cleaned
from bot.rules.systems.necromunda.notation import plain
from bot.rules.systems.necromunda.perks import BOOK
from bot.rules.systems.necromunda.sheet import LABEL_LENGTH, MOST_TRAITS, Weapon, by_weapon
from bot.rules.systems.necromunda.weapons import parse_weapon, weapon_text
from bot.rules.text.names import fold, tidy
from bot.rules.text.wording import quoted

COLUMNS = "Name, short range, long range, short accuracy, long accuracy, Str, AP, D, Am, Traits"
MOST_PROFILES = 500

_NUMBERS = 8
_FIGURE = re.compile(r'(?i)[-*et]?|[+-]?\d{1,2}["+]?\*?|s ?(?:[x×+-] ?\d)?|d\d|as user')


@dataclass
class Table:
    """Rows read so far. A row such as "- scatter ammo" is another profile of the weapon above it."""

    weapons: list[Weapon] = field(default_factory=list)
    width: int | None = None
    """How many cells of a row to read, where a heading shows that the traits have just one."""
    _parent: str = ""

    def add(self, cells: Sequence[str]) -> bool:
        """Take a row, or give False if it is no profile."""
        typed = [re.sub(r"(?<=\d)\.0+$", "", plain(cell).strip()) for cell in cells]
        figures = typed[1 : 1 + _NUMBERS]
        if len(figures) < _NUMBERS or not all(map(_FIGURE.fullmatch, figures)):
            return False
        name, is_mode = _name(typed[0]), typed[0].lstrip("' ").startswith("-") and self._parent
        if not any(figures):
            self._parent = name
            return True
        if is_mode:
            has_first = self.weapons and self.weapons[-1].stem == self._parent
            name = f"{self._parent}/{name}"[:LABEL_LENGTH].strip() if has_first else self._parent
        else:
            self._parent = name
        self.weapons.append(parse_weapon(name, _profile(figures, ",".join(typed[1 + _NUMBERS : self.width]))))
        return True

    def has(self, item: str) -> bool:
        return any(_key(weapon.stem) == _key(item) for weapon in self.weapons)


def _name(typed: str) -> str:
    return tidy(re.sub(r"[(),;|/]", " ", cleaned(typed).lstrip("'- ")))[: LABEL_LENGTH - 4].strip().casefold()


def _key(name: str) -> str:
    """What a weapon is known by, whichever of its names is used."""
    return kit_names.spelling(perk.name if (perk := kit_names.exactly(name)) else name).removesuffix("s")


def _profile(figures: list[str], traits: str) -> str:
    """A printed row as it would be typed in brackets."""
    short, long, near, far, strength, ap, damage, ammo = (one.casefold().strip('"*') for one in figures)
    named = [_trait(one) for one in re.split(r"[,;]", traits) if fold(one)]
    strength = strength.replace(" ", "").replace("asuser", "s")
    melee = "e" in (short, long) or "melee" in named or strength.startswith("s")
    parts = [f"AP{-abs(_number(ap))}", f"D{_number(damage) or 1}"]
    if melee:
        parts += ["melee", f"S+{max(0, _number(strength))}", f"acc {_number(near):+d}"]
    else:
        parts += [f"S{_number(strength) or 1}", f"ammo {_number(ammo) or 6}+"]
        parts.append(f"acc {_number(near):+d}/{_number(far):+d}")
        if "t" in (short, long):
            named.append("template")
        elif long.startswith("s"):
            parts.append(f"range Sx{_number(long) or 1}")
        else:
            parts.append(f"range {_number(short)}/{_number(long) or _number(short)}")
    kept = [one for one in dict.fromkeys(named) if one != "melee" and not (melee and one == "sidearm")]
    return ", ".join([*parts, *kept[:MOST_TRAITS]])


def _number(text: str) -> int:
    """The number in a figure. A die counts as its average, and a dash as 0."""
    found = re.search(r"-?\d+", text)
    number = int(found[0]) if found else 0
    return (number + 1) // 2 if text.startswith("d") else number


def _trait(typed: str) -> str:
    """A trait that no rule plays is kept as a note."""
    words = fold(typed)
    if re.fullmatch(r"rapid fire [1-3]|melee", words):
        return words
    perk = BOOK.find(words, kind="trait")
    return perk.name.casefold() if perk else f"note {words[:LABEL_LENGTH].strip()}"


def read_profiles(text: str) -> tuple[str, ...]:
    """A CSV in the printed column order, as typed weapons. Titles and headings are passed over."""
    text, table = plain_file(text), Table()
    delimiter = max("\t;|,", key=lambda mark: sum(line.count(mark) >= _NUMBERS for line in text.split("\n")))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            with at(f"Line {reader.line_num}"):
                _read_row(table, row[1:] if delimiter == "|" and row and not row[0].strip() else row)
    except csv.Error:
        raise Refusal(
            f"Line {reader.line_num}: a cell is far too long, or its quote is never closed."
        ) from None
    if not table.weapons:
        raise Refusal(f"I found no weapon profiles in that. Give each a row, in this order: {COLUMNS}.")
    return tuple(weapon_text(first, others) for first, *others in by_weapon(table.weapons))


def _read_row(table: Table, cells: list[str]) -> None:
    filled = [cell for cell in cells if cell.strip()]
    if filled and fold(filled[0]) in ("total", "totals"):
        return
    if "traits" in (headings := [fold(cell) for cell in cells]) and len(filled) > 1:
        if headings.index("traits") != 1 + _NUMBERS:
            raise Refusal(f"Put the columns in the printed order: {COLUMNS}.")
        table.width = 2 + _NUMBERS if any(headings[2 + _NUMBERS :]) else None
    if len(filled) == 1:
        cells = [filled[0], *[""] * _NUMBERS]
    if filled and not table.add(cells) and any(re.search(r"\d", cell) for cell in filled[1:]):
        raise Refusal(f"I can't read {quoted(', '.join(filled))} as a profile. The columns are: {COLUMNS}.")
    if len(table.weapons) > MOST_PROFILES:
        raise Refusal(f"That is too many profiles: the limit is {MOST_PROFILES}.")


def apply_profiles(sheet_text: str, profiles: Sequence[str]) -> str:
    """Give a typed sheet the listed profiles, for its stand-ins and for any notes that name a weapon."""
    listed = {_key(typed.partition("(")[0].strip()): typed for typed in profiles}
    sheet = notation.parse_sheet(sheet_text)
    weapons: list[Weapon] = []
    for arm in sheet.arms:
        own = listed.get(_key(arm[0].name)) if arm[0].stand_in else None
        weapons += _weapons(own) if own else arm
    for note in list(sheet.notes):
        if (own := listed.get(_key(note))) and not notation.overloaded(weapons + _weapons(own)):
            weapons += _weapons(own)
            sheet.notes.remove(note)
    sheet.weapons = weapons
    if len(text := notation.sheet_text(sheet)) > limits.SHEET_LENGTH or notation.overloaded(weapons):
        raise Refusal("With this server's weapon profiles, that card is too long. Take a weapon off it.")
    return text


def _weapons(typed: str) -> list[Weapon]:
    changes = notation.Changes()
    for item in notation.split_extras(typed):
        notation.read_extra(changes, item)
    return changes.weapons
