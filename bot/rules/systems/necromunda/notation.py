"""A fighter's card as it is typed: twelve values in card order, then extras."""

import re
import unicodedata
from dataclasses import dataclass, field
from difflib import get_close_matches

import msgspec

from bot.rules.model import limits
from bot.rules.model.refusal import Problems, Refusal
from bot.rules.systems.necromunda import kit_names
from bot.rules.systems.necromunda.perks import BOOK
from bot.rules.systems.necromunda.sheet import (
    LABEL_LENGTH,
    MOST_NOTES,
    MOST_PERKS,
    MOST_PROFILES,
    MOST_WEAPONS,
    Sheet,
    Weapon,
    by_weapon,
)
from bot.rules.systems.necromunda.weapons import parse_weapon, stand_in, weapon_text
from bot.rules.text.names import fold, tidy
from bot.rules.text.wording import counted, listed, quoted

EXAMPLE = '5" 4+ 4+ 3 3 1 4+ 1 7+ 7+ 7+ 7+, save 5+, autogun, leader, credits 95'


@dataclass(frozen=True)
class Stat:
    short: str
    field: str
    low: int
    high: int
    mark: str = ""
    also: tuple[str, ...] = ()

    def read(self, text: str) -> int:
        ungrouped = re.sub(r"^(\d)[,. ](\d{3})$", r"\1\2", text.strip()) if self.high > 999 else text.strip()
        found = re.fullmatch(r'(\d{1,6})(?:[.,]0+)?\s*(["+]?)', ungrouped)
        if not (found and self.low <= int(found[1]) <= self.high and found[2] in ("", self.mark)):
            span = f"{self.low}{self.mark} to {self.high}{self.mark}"
            raise Refusal(
                f"{self.short} runs from {span}, so it cannot be {quoted(text) if text else 'empty'}."
            )
        return int(found[1])


STATS = (
    Stat("M", "movement", 1, 20, '"', ("move", "mv")),
    Stat("WS", "weapon_skill", 2, 6, "+"),
    Stat("BS", "ballistic_skill", 2, 6, "+"),
    Stat("S", "strength", 1, 10, also=("str",)),
    Stat("T", "toughness", 1, 10),
    Stat("W", "full_wounds", 1, 10, also=("wounds",)),
    Stat("I", "initiative", 2, 6, "+", ("init",)),
    Stat("A", "attacks", 1, 10),
    Stat("Ld", "leadership", 2, 12, "+"),
    Stat("Cl", "cool", 2, 12, "+"),
    Stat("Wil", "willpower", 2, 12, "+", ("will", "wp")),
    Stat("Int", "intelligence", 2, 12, "+"),
)
SAVE = Stat("Save", "save", 2, 6, "+", ("sv", "armour", "armor", "armour save", "armor save"))
CREDITS = Stat("Credits", "credits", 0, 9_999, also=("cost", "cr", "creds", "value"))
ORDER = " ".join(stat.short for stat in STATS)

_STATS_BY_NAME = {
    fold(name): stat for stat in (*STATS, SAVE, CREDITS) for name in (stat.short, stat.field, *stat.also)
}
_FLAGS = {
    "leader": "leader",
    "respirator": "respirator",
    "photo goggles": "photo_goggles",
    "photogoggles": "photo_goggles",
    "goggles": "photo_goggles",
    "cannot shoot": "cannot_shoot",
}
_MARKS = str.maketrans(dict.fromkeys("“”„″", '"') | dict.fromkeys("‘’′", "'") | dict.fromkeys("−–—‑", "-"))
_VALUE = r'\d{1,6}(?:\.0+)?(?: ?["+])?'
_RUN = re.compile(rf"(?<![^\s,;|:]){_VALUE}(?:[\s,;|]+{_VALUE}){{2,}}(?![^\s,;|])")
_NO_BS = re.compile(rf"(?<![^\s,;|:])({_VALUE}[\s,;|]+{_VALUE}[\s,;|]+)-((?:[\s,;|]+{_VALUE}){{9}})")
_HEADER = re.compile(r"[\s,;|]+".join(ORDER.split()) + r"\b", re.IGNORECASE)
_NAMED = re.compile(r'([^\W\d_][^\d:=]*?)[\s:=]*(\d+(?: ?["+])?)\s*')


class UnknownExtra(Refusal):
    """Words that name nothing on a card. An import lists them and carries on."""


@dataclass
class Changes:
    """What a text says, before it is laid over a card."""

    values: dict[str, object] = field(default_factory=dict)
    weapons: list[Weapon] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    perks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def put(self, name: str, value: object) -> None:
        if self.values.setdefault(name, value) != value:
            raise Refusal(f"The sheet gives two values for {name.replace('_', ' ')}. Keep one.")


def plain(text: str) -> str:
    """The text with straight inch marks, and ordinary digits, signs and spaces."""
    straight = unicodedata.normalize("NFKC", text.translate(_MARKS)).replace("''", '"')
    return re.sub(r"(?<=\d) ?(?:in|inch|inches)\b", '"', straight)


def stat_named(name: str) -> Stat | None:
    return _STATS_BY_NAME.get(fold(name))


def split_line(text: str) -> tuple[str, list[str], str]:
    """What comes before a run of bare values, the values, and what follows."""
    if not (run := _RUN.search(text)):
        return "", [], text
    values, after = re.findall(_VALUE, run[0]), text[run.end() :]
    # The last number of "... 7+ 7+, 5+ save" belongs to the word after it.
    if after.startswith(" ") and any(map(stat_named, split_extras(after)[:1])):
        after = f", {values.pop()}{after}"
    return text[: run.start()].strip(" \t\n,;|:"), values, after


def split_extras(text: str) -> list[str]:
    """Split at commas and the like, but not within a weapon's brackets."""
    items = re.findall(r"(?:\([^()]*\)|[^,;|\t\n])+", text)
    return [tidy(item) for item in items if item.strip()]


def read_extra(changes: Changes, item: str) -> None:
    words = fold(item)
    if (profile := re.fullmatch(r"([^()]*)\(([^()]*)\)", item)) and _is_profile(*profile.groups()):
        changes.weapons.append(parse_weapon(profile[1].strip(), profile[2].strip()))
    elif words in _FLAGS:
        changes.put(_FLAGS[words], True)
    elif words == "champion":
        changes.put("title", "Champion")
    elif words.startswith("title "):
        changes.put("title", _title(item[len("title") :].strip(" :="), digits=True))
    elif words.startswith("note "):
        changes.notes.append(_note(item[len("note") :].strip(" :=")))
    elif words.startswith(("no ", "not ")):
        _read_removal(changes, words.partition(" ")[2])
    elif (backwards := re.fullmatch(r"(\d+\+?) ?(\D+)", item)) and (stat := stat_named(backwards[2])):
        changes.put(stat.field, stat.read(backwards[1]))
    elif _names_a_stat(item) or not read_kit(changes, item):
        _read_named(changes, item)


def _is_profile(name: str, brackets: str) -> bool:
    """Brackets after a known name may hold only a remark: "autogun (reclaimed)"."""
    numbers = re.search(r"(?i)\d|melee", brackets)
    return bool(numbers) or not kit_names.within(f"{name} ({brackets})")


def _names_a_stat(item: str) -> bool:
    return bool((found := _NAMED.match(item)) and stat_named(found[1]))


def read_kit(changes: Changes, item: str) -> bool:
    """Weapons, armour and skills by name, as in "2 x stub gun". False if the item names none."""
    found = kit_names.within(item)
    pair = re.search(r"(?i)^(?:2 ?x? ?|two (?!hand))|\bx ?2$", item)
    for perk in found:
        if perk.kind == "weapon":
            changes.weapons += stand_in(perk.name) + (stand_in(perk.name) if pair else [])
        else:
            changes.perks.append(perk.name)
    return bool(found)


def _note(text: str) -> str:
    if len(text) > limits.NAME_LENGTH or re.search(r"[()]", text):
        raise Refusal(
            f"A note has up to {limits.NAME_LENGTH} characters and no brackets, unlike {quoted(text)}."
        )
    return text


def _read_removal(changes: Changes, words: str) -> None:
    if words in _FLAGS:
        changes.put(_FLAGS[words], False)
    elif stat_named(words) is SAVE:
        changes.put("save", None)
    elif words == "title":
        changes.put("title", "")
    else:
        changes.dropped.append(words)


def _read_named(changes: Changes, item: str) -> None:
    """One or more of "BS 3+" and "credits 95"."""
    while item:
        found = _NAMED.match(item)
        if not (found and (stat := stat_named(found[1]))):
            raise UnknownExtra(_unknown(found[1] if found else item))
        changes.put(stat.field, stat.read(found[2]))
        item = item[found.end() :]


def _unknown(typed: str) -> str:
    known = [*(perk.name for perk in BOOK.perks if perk.kind != "trait"), *_FLAGS, "save", "credits"]
    near = get_close_matches(typed.casefold()[: limits.NAME_LENGTH], map(str.casefold, known), 2, 0.7)
    advice = f"Did you mean {listed(near, 'or')}?" if near else "To keep it unplayed, put “note” before it."
    return f"There is no weapon, armour or skill {quoted(typed)}. {advice}"


def _title(text: str, *, digits: bool = False) -> str:
    if len(text) > LABEL_LENGTH or re.search(r"[(),;|]" if digits else r"[\d(),;|]", text):
        raise Refusal(f"I can't read {quoted(text)}. A title is a few words.")
    return text


def _read(text: str) -> Changes:
    changes, problems = Changes(), Problems(example=EXAMPLE)
    text, dashes = _NO_BS.subn(r"\g<1>6+\2", _HEADER.sub(" ", plain(text)), count=1)
    if dashes:
        changes.put("cannot_shoot", True)
    before, values, after = split_line(text)
    if values and len(values) != len(STATS):
        problems.add(f"That is {counted(len(values), 'value')}, and a card has twelve: {ORDER}.")
    for stat, value in zip(STATS, values if len(values) == len(STATS) else (), strict=False):
        with problems.gather():
            changes.put(stat.field, stat.read(value))
    for item in split_extras(before):
        with problems.gather():
            _read_heading(changes, item)
    for item in split_extras(after):
        with problems.gather():
            read_extra(changes, item)
    problems.refuse()
    return changes


def _read_heading(changes: Changes, item: str) -> None:
    """Words before the values are extras, or else the card's own heading, such as "Axe Queen"."""
    exact = kit_names.exactly(item)
    if kit_names.within(item) and "(" not in item and not (exact and exact.kind != "skill"):
        changes.put("title", _title(item))
        return
    try:
        read_extra(changes, item)
    except UnknownExtra:
        changes.put("title", _title(item))


def new_sheet(changes: Changes) -> Sheet:
    if missing := [stat.short for stat in STATS if stat.field not in changes.values]:
        raise Refusal(f"The sheet lacks {listed(missing)}. Give all twelve values, like: {EXAMPLE}")
    sheet = msgspec.convert({**changes.values, "wounds": changes.values["full_wounds"]}, Sheet)
    _arm(sheet, changes)
    return sheet


def _arm(sheet: Sheet, changes: Changes) -> None:
    """A weapon that is named again takes the place of the old one, so that its profile can be changed."""
    for name in changes.dropped:
        _take_away(sheet, name)
    named = {fold(weapon.name) for weapon in changes.weapons}
    kept = [arm for arm in sheet.arms if fold(arm[0].name) not in named]
    sheet.weapons = [weapon for arm in kept for weapon in arm if fold(weapon.name) not in named]
    sheet.weapons += changes.weapons
    sheet.perks = list(dict.fromkeys(sheet.perks + changes.perks))
    sheet.notes = list(dict.fromkeys(sheet.notes + changes.notes))
    if overloaded(sheet.weapons):
        raise Refusal(
            f"A fighter carries at most {MOST_WEAPONS} weapons besides grenades, with {MOST_PROFILES} "
            "profiles in all. Take one away, like: no knife"
        )
    if len(sheet.perks) > MOST_PERKS or len(sheet.notes) > MOST_NOTES:
        raise Refusal(f"A card has at most {MOST_PERKS} skills and armours, and {MOST_NOTES} notes.")


def overloaded(profiles: list[Weapon]) -> bool:
    weapons = sum(not arm[0].thrown for arm in by_weapon(profiles))
    return len(profiles) > MOST_PROFILES or weapons > MOST_WEAPONS


def _take_away(sheet: Sheet, name: str) -> None:
    perk = kit_names.exactly(name)
    meant = {name, name.removeprefix("note "), fold(perk.name) if perk else name}
    if arm := next((arm for arm in sheet.arms if fold(arm[0].name) in meant), None):
        sheet.weapons = [weapon for weapon in sheet.weapons if all(weapon is not one for one in arm)]
    elif meant.isdisjoint(map(fold, sheet.perks + sheet.notes)):
        raise Refusal(f"The card has no {quoted(name)} to take away.")
    else:
        sheet.perks = [one for one in sheet.perks if fold(one) not in meant]
        sheet.notes = [one for one in sheet.notes if fold(one) not in meant]


def parse_sheet(text: str) -> Sheet:
    return new_sheet(_read(text))


def edit_sheet(sheet: Sheet, text: str) -> Sheet:
    """A whole card, of twelve values and extras, replaces the old kit. Anything less adds to it."""
    changes = _read(text)
    if changes == Changes():
        raise Refusal("Say what to change, like: BS 3+, save 5+, shotgun, no knife")
    edited = msgspec.structs.replace(sheet, weapons=list(sheet.weapons))
    profile = {stat.field for stat in STATS}
    has_extras = changes.weapons or changes.perks or changes.values.keys() - profile
    if has_extras and profile <= changes.values.keys():
        edited.weapons, edited.save, edited.title, edited.credits = [], None, "", 0
        edited.leader = edited.respirator = edited.photo_goggles = edited.cannot_shoot = False
        edited.perks, edited.notes = [], []
    if "ballistic_skill" in changes.values:
        edited.cannot_shoot = False
    edited = msgspec.structs.replace(edited, **changes.values)
    _arm(edited, changes)
    if sheet_text(edited) == sheet_text(sheet):
        return sheet
    if edited.toughness_now < 1 <= sheet.toughness_now:
        raise Refusal(f"With {counted(sheet.flesh_wounds, 'Flesh Wound')}, that leaves no Toughness at all.")
    edited.wounds = max(0, edited.full_wounds - (sheet.full_wounds - sheet.wounds))
    edited.mustered = ""
    return edited


def sheet_text(sheet: Sheet) -> str:
    parts = [
        " ".join(f"{getattr(sheet, stat.field)}{stat.mark}" for stat in STATS),
        f"save {sheet.save}+" if sheet.save else "",
        *(weapon_text(first, others) for first, *others in sheet.arms),
        *sheet.perks,
        "cannot shoot" if sheet.cannot_shoot else "",
        "respirator" if sheet.respirator else "",
        "photo-goggles" if sheet.photo_goggles else "",
        "leader" if sheet.leader else "",
        f"title {sheet.title}" if sheet.title else "",
        f"credits {sheet.credits}" if sheet.credits else "",
        *(f"note {note}" for note in sheet.notes),
    ]
    return ", ".join(filter(None, parts))
