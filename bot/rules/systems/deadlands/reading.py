"""Builds a sheet from another program's or a book's values. An odd value costs only itself."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import entries as names
from bot.rules.systems.deadlands import weapon_notation
from bot.rules.systems.deadlands.entries import Entry, carried
from bot.rules.systems.deadlands.notation import (
    entries_if_any,
    normal,
    note_text,
    read_entries,
    with_entries,
)
from bot.rules.systems.deadlands.perks import perk_named
from bot.rules.systems.deadlands.sheet import MOST_STAT, STRENGTH, Rating, Sheet, Tag, Weapon
from bot.rules.systems.deadlands.vocabulary import trait_named
from bot.rules.systems.deadlands.weapon_notation import DIE
from bot.rules.text.wording import listed, quoted

BLANK = ' \t\n\xa0*_#>,;."“”'

_TRAIT = re.compile(rf"(?P<name>[^\W\d][^\d]{{0,60}}?)[ :]*\b1?{DIE}", re.IGNORECASE)
_PAIR = re.compile(r"^(?:two|twin|2 ?[x×]?|(?:a )?(?:pair|brace) of) | ?[x×] ?2\b| \(2\)", re.IGNORECASE)
_STICKS = re.compile(r"[x×] ?(\d{1,3})\b|^(\d{1,3}) ?[x×]? |\b(\d{1,3}) sticks?|\((\d{1,3})\)", re.IGNORECASE)
_WORN = re.compile(r"armou?r ?:? ?\+(\d)\b|\+(\d) armou?r|\(\+(\d)\)", re.IGNORECASE)
_IMPROVED = re.compile(r"^imp\b\.? ?(.*)|(.*?),? \(imp(?:roved|\.)?\)$", re.IGNORECASE)
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_LONGEST_NAME = 6


@dataclass
class Reading:
    """What has been made of one character's stats."""

    sheet: Sheet
    entries: list[Entry] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    guesses: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Names that no rule plays. They go on the sheet last, while there is room."""
    trademark: str = ""

    def add(self, entries: list[Entry]) -> None:
        if fresh := [entry for entry in entries if entry not in self.entries]:
            armed = any(isinstance(entry.value, Weapon) for entry in self.entries)
            self.sheet = with_entries(self.sheet, [Entry(names.ALSO, 1), *fresh] if armed else fresh)
            self.entries += fresh

    def take(self, entries: list[Entry], what: str) -> None:
        try:
            self.add(entries)
        except Refusal:
            self.ignored.append(f"{what}, for want of room")

    def stat(self, text: str) -> None:
        """A number or an attribute, as it would be typed."""
        try:
            self.add(read_entries(text))
        except Refusal:
            self.ignored.append(f"the value {quoted(text)}")

    def skill(self, text: str) -> None:
        """Any trait. Where two names mean one skill, as Climbing and Athletics do, the better stands."""
        found = list(_TRAIT.finditer(text))
        for one in found:
            typed = one["name"].strip(" (")
            if typed.count("(") > typed.count(")"):
                typed += ")"
            name = trait_named(typed) or trait_named(typed.partition("(")[0].replace("in'", "ing"))
            try:
                rating = weapon_notation.rating_of(one)
            except Refusal:
                self.ignored.append(f"the value {quoted(one[0])}")
                continue
            name = name or note_text(re.sub(r"[=+]", " ", typed))
            earlier = [e.value.half for e in self.entries if e.name == name and isinstance(e.value, Rating)]
            if name and rating.half >= max(earlier, default=0):
                self.take([Entry(name, rating)], f"the skill {name}")
        if not found:
            self.ignored.append(f"the value {quoted(text)}")

    def edge(self, name: str) -> None:
        """An Edge, a Hindrance, a power or an ability."""
        name = _IMPROVED.sub(lambda found: f"Improved {found[1] or found[2]}", normal(name))
        plain, _, bracket = name.partition("(")
        if perk := perk_named(plain):
            self.take([Entry(perk.name, 1)], perk.name)
            if "Trademark" in perk.name:
                self.trademark = bracket.strip(" )").lower()
        else:
            self.note(name if plain.lower().startswith("arcane") else plain)

    def note(self, text: str) -> None:
        if len(text.split()) > _LONGEST_NAME:
            self.ignored.append(f"the text {quoted(text)}")
        elif (name := note_text(text)) and not perk_named(name):
            self.notes.append(name)

    def gear(self, text: str) -> None:
        """One item: a weapon with or without its figures, dynamite, armour or anything else."""
        if re.search(r"\bdynamite\b", text, re.IGNORECASE):
            self._dynamite(text)
            return
        pair, text = bool(_PAIR.search(text)), _PAIR.sub("", text)
        name = re.split(r" ?[(:]| (?=\d*d\d|str\+)", text, maxsplit=1, flags=re.IGNORECASE)[0]
        stats, name = text[len(name) :], re.sub(r"^(?:and |or )?(?:an? )?", "", name.strip(" ."), flags=re.I)
        if self.weapon(name, stats, pair=pair):
            return
        if stock := weapon_notation.stock_like(name):
            self._carry(stock, pair)
            self.guesses.append(f"{stock.name} has no figures, so it is read as {stock}")
        elif (perk := perk_named(name)) and perk.kind == "gear":
            self.edge(name)
        else:
            if (worn := _WORN.search(stats)) and not self.sheet.armour:
                self.stat(f"armour {worn[1] or worn[2] or worn[3]}")
            self.note(name)

    def weapon(self, name: str, stats: str, *, pair: bool = False) -> bool:
        """Whether those are a weapon's figures."""
        try:
            weapon = weapon_notation.printed(name, stats, self.sheet.rating(STRENGTH), self.ignored)
        except Refusal:
            self.ignored.append(f"the damage of {quoted(name)}")
            return False
        if weapon:
            self._carry(weapon, pair)
        return bool(weapon)

    def _carry(self, weapon: Weapon, pair: bool) -> None:
        twin = pair or carried(weapon) in self.entries
        self.take(names.pair_of(weapon) if twin else [carried(weapon)], f"the weapon {weapon.name}")

    def _dynamite(self, text: str) -> None:
        for number, word in enumerate(_NUMBER_WORDS, 1):
            text = re.sub(rf"\b{word}\b", str(number), text, flags=re.IGNORECASE)
        found = _STICKS.search(text)
        sticks = int(next(filter(None, found.groups()))) if found else 1
        self.take([Entry(names.DYNAMITE, min(self.sheet.dynamite + sticks, MOST_STAT))], "the dynamite")

    def aside(self, text: str) -> None:
        """Words between the stats: a flag or a weapon if they read as one, and otherwise prose."""
        if text := text.strip(BLANK):
            if len(text) < 200 and (entries := entries_if_any(text)):
                self.take(entries, quoted(text))
            else:
                self.ignored.append(f"the text {quoted(text)}")

    def finish(self) -> None:
        """Mark the trademark weapon, and keep the notes."""
        weapons = self.sheet.weapons
        for index, weapon in enumerate(weapons):
            name = weapon.name.lower()
            if self.trademark and (self.trademark in name or name in self.trademark):
                weapons[index] = weapon_notation.tagged(weapon, Tag.TRADEMARK)
                with suppress(Refusal):
                    self.sheet = with_entries(self.sheet, map(carried, weapons))
                break
        notes = list(dict.fromkeys(self.notes))
        for kept, note in enumerate(notes):
            try:
                self.add([Entry(note, 1)])
            except Refusal:
                self.ignored.append(f"{listed(notes[kept:], most=6)}, for want of room")
                break
