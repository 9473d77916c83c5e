"""What every reader of a crew shares: odd values, kit with no rules, and the notes for the preview."""

import html
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.rules.model import limits
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import kit_names, notation, ranks
from bot.rules.systems.necromunda.notation import ORDER, STATS, Changes, Stat, UnknownExtra, plain
from bot.rules.systems.necromunda.sheet import LABEL_LENGTH, MOST_NOTES, MOST_PERKS, Sheet, by_weapon
from bot.rules.text.names import fold, tidy
from bot.rules.text.wording import listed, quoted

NOTHING = ("", "-", "none", "n/a", "na", "null")
MOST_ITEMS = 60

_PLAIN_GANGER = dict(zip(STATS, (5, 4, 4, 3, 3, 1, 4, 1, 7, 7, 7, 7), strict=True))
_MOST_WARNINGS = 12
_LONGEST_ITEM = 200


@contextmanager
def at(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def cleaned(text: str) -> str:
    """One line with no HTML entities or markdown."""
    return tidy(re.sub(r"[*_`~\\]+|^\s*[#>]+", " ", html.unescape(text)))


def is_odd(text: str) -> bool:
    """Whether it is a value as cards print them, though perhaps none that Highball can play."""
    return bool(re.fullmatch(r'(?i)[-?*]*|\(?\d{0,6}d?\d{1,6}["+*]*(?:[+/(]\d{1,2}[+")]*)?\)?', text.strip()))


def nearest_value(stat: Stat, text: str) -> int:
    """A dash is the worst value, dice are their average, and anything unreadable is a plain ganger's."""
    worst = stat.high if stat.mark == "+" else stat.low
    if dice := re.match(r"(?i)(\d?)d(\d)", text):
        number = (int(dice[1] or 1) * (int(dice[2]) + 1) + 1) // 2
    elif digits := re.search(r"\d{1,6}", text):
        number = int(digits[0]) or worst
    else:
        number = worst if text == "-" else _PLAIN_GANGER[stat]
    return max(stat.low, min(stat.high, number))


@dataclass
class CrewList:
    """The fighters read so far."""

    side: str = ""
    recruits: list[Recruit] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    benched: list[str] = field(default_factory=list)
    _stand_ins: list[str] = field(default_factory=list)
    _credits: int = 0

    def add(
        self,
        name: str,
        stats: Mapping[Stat, str],
        kit: list[str],
        rank: str = "",
        gang: str = "",
        *,
        strict: bool = True,
    ) -> str:
        """Gives the name that they get. With `strict`, a word or a faulty figure is a typing slip to mend."""
        if len(self.recruits) == limits.CHARACTERS:
            raise Refusal(f"That is too many fighters: the limit is {limits.CHARACTERS}.")
        name, changes = self._free_name(name), Changes()
        for stat, text in stats.items():
            self._rate(changes, name, stat, plain(text).strip(), strict)
        title = _shortened(rank, LABEL_LENGTH)
        if ranks.is_leader(title):
            changes.put("leader", True)
        if title and fold(title) != "leader":
            changes.put("title", title)
        for item in kit[:MOST_ITEMS]:
            self._equip(changes, tidy(plain(item))[:_LONGEST_ITEM], strict)
        if kit[MOST_ITEMS:]:
            self.warnings.append(f"{name}: only the first {MOST_ITEMS} items are read.")
        changes.perks = list(dict.fromkeys(changes.perks))[:MOST_PERKS]
        changes.notes = list(dict.fromkeys(changes.notes))[:MOST_NOTES]
        sheet = notation.new_sheet(changes)
        self._stand_ins += [arm[0].name for arm in sheet.arms if arm[0].stand_in]
        self._credits += sheet.credits
        self.recruits.append(
            Recruit(name, self._text(name, sheet), cleaned(gang)[: limits.NAME_LENGTH] or self.side)
        )
        return name

    def _free_name(self, typed: str) -> str:
        name = cleaned(typed)[: limits.NAME_LENGTH].strip() or f"Fighter {len(self.recruits) + 1}"
        taken, free, number = {one.name.casefold() for one in self.recruits}, name, 1
        while free.casefold() in taken:
            number += 1
            free = f"{name[: limits.NAME_LENGTH - 4].rstrip()} {number}"
        if free != cleaned(typed):
            self.warnings.append(f"{quoted(cleaned(typed))} is called {free}.")
        return free

    def _rate(self, changes: Changes, name: str, stat: Stat, text: str, strict: bool) -> None:
        if stat not in STATS and text.casefold() in NOTHING:
            return
        try:
            changes.put(stat.field, stat.read(text))
        except Refusal:
            misplaced = re.fullmatch(r'\d+["+]', text) and text[-1] != stat.mark
            if strict and (misplaced or not (text and is_odd(text))):
                raise
            if stat not in STATS:
                self.warnings.append(f"{name}: {stat.short} {quoted(text)} is left out.")
                return
            value = nearest_value(stat, text)
            changes.put(stat.field, value)
            if stat.short == "BS" and text.rstrip("+") in ("-", "0"):
                changes.put("cannot_shoot", True)
                self.warnings.append(f"{name} has no BS, and cannot shoot.")
            else:
                self.warnings.append(f"{name}: {stat.short} {quoted(text)} is read as {value}{stat.mark}.")

    def _equip(self, changes: Changes, item: str, strict: bool) -> None:
        """Kit that no rule plays stays on the card as a note, since a real roster is full of it."""
        if item.casefold() in NOTHING:
            return
        weapons, perks = len(changes.weapons), len(changes.perks)
        try:
            if fold(item).startswith(("no ", "not ")):
                raise UnknownExtra(item)
            notation.read_extra(changes, item)
        except Refusal as refusal:
            if strict and re.search(r"\d", item) and not isinstance(refusal, UnknownExtra):
                raise
            if not notation.read_kit(changes, item):
                self._keep_as_note(changes, item)
        if notation.overloaded(changes.weapons):
            del changes.weapons[weapons:]
            self._keep_as_note(changes, item)
        found = [arm[0].name for arm in by_weapon(changes.weapons[weapons:]) if arm[0].stand_in]
        if (found := found + changes.perks[perks:]) and not kit_names.exactly(item):
            self.warnings.append(f"{quoted(item)} is read as {listed(found)}.")

    def _keep_as_note(self, changes: Changes, item: str) -> None:
        if note := _shortened(item, limits.NAME_LENGTH):
            changes.notes.append(note)
            self.ignored.append(item)

    def _text(self, name: str, sheet: Sheet) -> str:
        while len(text := notation.sheet_text(sheet)) > limits.SHEET_LENGTH:
            lost = sheet.notes.pop() if sheet.notes else sheet.weapons.pop().name
            self.warnings.append(f"{name}'s card is too long to keep {quoted(lost)}.")
        return text

    def finish(self) -> Import:
        if not self.recruits:
            raise Refusal(f"That holds no fighters. Give each a line: a name, then {ORDER}.")
        notes = list(dict.fromkeys(self.warnings))
        if len(notes) > _MOST_WARNINGS:
            notes[_MOST_WARNINGS:] = [" ".join(notes[_MOST_WARNINGS:])]
        if stand_ins := list(dict.fromkeys(self._stand_ins)):
            notes.insert(0, f"Stand-in numbers, not the published ones: {listed(stand_ins)}.")
        if not self._credits:
            notes.append("No credits are given, so this crew counts as 0 for tactics cards.")
        sides = {recruit.side for recruit in self.recruits}
        return Import(
            tuple(self.recruits),
            tuple(dict.fromkeys(self.ignored)),
            tuple(notes),
            sides.pop() if len(sides) == 1 else "",
            benched=tuple(self.benched),
        )


def _shortened(text: str, length: int) -> str:
    """Text that can stand in a typed sheet as a title or a note."""
    return tidy(re.sub(r"[(),;|:=]", " ", plain(cleaned(text))))[:length].strip()
