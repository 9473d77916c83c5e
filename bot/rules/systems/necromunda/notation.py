"""A fighter's card as it is typed: twelve values in card order, then extras."""

import re
import unicodedata
from dataclasses import dataclass, field

import msgspec

from bot.rules.model.refusal import Refusal, unknown
from bot.rules.systems.necromunda.sheet import LABEL_LENGTH, MOST_WEAPONS, Sheet, Weapon
from bot.rules.systems.necromunda.weapons import ARMOURY, parse_weapon, stock_weapon, weapon_text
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
}
_MARKS = str.maketrans(dict.fromkeys("“”„″", '"') | dict.fromkeys("‘’′", "'") | dict.fromkeys("−–—‑", "-"))
_VALUE = r'\d{1,6}(?:\.0+)?(?: ?["+])?'
_RUN = re.compile(rf"(?<![^\s,;|:]){_VALUE}(?:[\s,;|]+{_VALUE}){{2,}}(?![^\s,;|])")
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
    if profile := re.fullmatch(r"([^()]*)\(([^()]*)\)", item):
        changes.weapons.append(parse_weapon(profile[1].strip(), profile[2].strip()))
    elif weapon := stock_weapon(item):
        changes.weapons.append(weapon)
    elif words in _FLAGS:
        changes.put(_FLAGS[words], True)
    elif words.startswith("title "):
        changes.put("title", _title(item[len("title") :].strip(" :=")))
    elif words.startswith(("no ", "not ")):
        _read_removal(changes, words.partition(" ")[2])
    elif (backwards := re.fullmatch(r"(\d+\+?) ?(\D+)", item)) and (stat := stat_named(backwards[2])):
        changes.put(stat.field, stat.read(backwards[1]))
    else:
        _read_named(changes, item)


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
            known = [*ARMOURY, "leader", "respirator", "photo-goggles", "save", "credits"]
            problem = unknown("weapon or extra", found[1] if found else item, known)
            raise UnknownExtra(f"{problem} A weapon of your own is written: carbine (range 8/20, S3).")
        changes.put(stat.field, stat.read(found[2]))
        item = item[found.end() :]


def _title(text: str) -> str:
    if len(text) > LABEL_LENGTH or re.search(r"[\d(),;|]", text):
        raise Refusal(f"I can't read {quoted(text)}. A title is a few words, and a sheet is like: {EXAMPLE}")
    return text


def _read(text: str) -> Changes:
    changes = Changes()
    before, values, after = split_line(_HEADER.sub(" ", plain(text)))
    if values and len(values) != len(STATS):
        raise Refusal(f"That is {counted(len(values), 'value')}, and a card has twelve: {ORDER}.")
    for stat, value in zip(STATS, values, strict=False):
        changes.put(stat.field, stat.read(value))
    for item in split_extras(before):
        try:
            read_extra(changes, item)
        except UnknownExtra:
            # A card's own heading, pasted along with its values.
            changes.put("title", _title(item))
    for item in split_extras(after):
        read_extra(changes, item)
    return changes


def new_sheet(changes: Changes) -> Sheet:
    if missing := [stat.short for stat in STATS if stat.field not in changes.values]:
        raise Refusal(f"The sheet lacks {listed(missing)}. Give all twelve values, like: {EXAMPLE}")
    sheet = msgspec.convert({**changes.values, "wounds": changes.values["full_wounds"]}, Sheet)
    _arm(sheet, changes)
    return sheet


def _arm(sheet: Sheet, changes: Changes) -> None:
    """A weapon that is named again takes the place of the old one, so that its profile can be changed."""
    for name in changes.dropped:
        meant = fold(stock.name) if (stock := stock_weapon(name)) else name
        if not (held := [weapon for weapon in sheet.weapons if fold(weapon.name) in (name, meant)]):
            raise Refusal(f"The card has no {quoted(name)} to take away.")
        sheet.weapons.remove(held[0])
    named = {fold(weapon.name) for weapon in changes.weapons}
    sheet.weapons = [weapon for weapon in sheet.weapons if fold(weapon.name) not in named] + changes.weapons
    if len(sheet.weapons) > MOST_WEAPONS:
        raise Refusal(f"A fighter carries at most {MOST_WEAPONS} weapons. Take one away, like: no knife")


def parse_sheet(text: str) -> Sheet:
    return new_sheet(_read(text))


def edit_sheet(sheet: Sheet, text: str) -> Sheet:
    """A whole card, of twelve values and extras, replaces the old kit. Anything less adds to it."""
    changes = _read(text)
    if not (changes.values or changes.weapons or changes.dropped):
        raise Refusal("Say what to change, like: BS 3+, save 5+, shotgun, no knife")
    edited = msgspec.structs.replace(sheet, weapons=list(sheet.weapons))
    profile = {stat.field for stat in STATS}
    if profile <= changes.values.keys() and (changes.weapons or changes.values.keys() - profile):
        edited.weapons, edited.save, edited.title, edited.credits = [], None, "", 0
        edited.leader = edited.respirator = edited.photo_goggles = False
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
        *map(weapon_text, sheet.weapons),
        "respirator" if sheet.respirator else "",
        "photo-goggles" if sheet.photo_goggles else "",
        "leader" if sheet.leader else "",
        f"title {sheet.title}" if sheet.title else "",
        f"credits {sheet.credits}" if sheet.credits else "",
    ]
    return ", ".join(filter(None, parts))
