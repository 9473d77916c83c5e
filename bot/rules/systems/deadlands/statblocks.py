"""Savage Worlds stat blocks, as they arrive from a PDF: broken lines, prose, and sections of no use here."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import pairwise

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands.notation import (
    DAMAGE,
    UNNAMED,
    Entry,
    items,
    normal,
    read_entries,
    weapon_entry,
    with_entries,
)
from bot.rules.systems.deadlands.sheet import Edge, Sheet
from bot.rules.systems.deadlands.vocabulary import WEAPONS, trait_named
from bot.rules.text.names import clean_name, fold, tidy
from bot.rules.text.wording import quoted

_KNOWN = (
    "attributes|skills|pace|parry|toughness|charisma|cha|grit|size|edges|hindrances|gear|weapons?|powers|"
    r"power\s+points|special\s+abilities|treasure|languages"
)
_HEADING = re.compile(rf"\b(?P<known>{_KNOWN})[ *_]{{0,4}}:", re.IGNORECASE)
_ANY_HEADING = re.compile(rf"{_HEADING.pattern}|^[ \t*_]*(?P<other>(?-i:[A-Z])[a-z ]{{2,24}}):", re.I | re.M)
_START = re.compile(r"\battributes[ *_]{0,4}:", re.IGNORECASE)
_ONLY_IN_BLOCKS = re.compile(r"\b(?:attributes|skills|pace|edges|hindrances|gear)[ *_]{0,4}:", re.IGNORECASE)
_RANK = re.compile(
    r"[(\[]\s*(extra|wild\s?card|wc)\s*[)\]]|^(wild\s?card)\b:?|,\s*(extra|wild\s?card)$", re.I
)
_SKILL = re.compile(r"(\D{1,60}?) ?d\d+(?: ?[+-] ?\d+)?\.?", re.IGNORECASE)
_FIGURE = re.compile(r"[\s*_]*\d+(?![\dd]|\.\d)(?:\s*\(\+?\d+\))?")
_EDGES = {fold(edge).replace(" ", ""): edge for edge in Edge}
_BLANK = ' \t\n\xa0*_#>,;."“”'


@dataclass
class Reading:
    """What has been made of one character's stats."""

    sheet: Sheet
    entries: list[Entry] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def add(self, entries: list[Entry]) -> None:
        if fresh := [entry for entry in entries if entry not in self.entries]:
            self.entries += fresh
            self.sheet = with_entries(self.sheet, self.entries)

    def skill(self, text: str) -> None:
        if (found := _SKILL.fullmatch(text)) and not trait_named(found[1]):
            self.ignored.append(f"the skill {found[1].strip()}")
        else:
            self.add(read_entries(text))

    def edge(self, name: str) -> None:
        if edge := _EDGES.get(fold(name).replace(" ", "")):
            self.add([Entry(edge, 1)])
        else:
            self.ignored.append(f"the Edge {name[:40]}")

    def gear(self, text: str) -> None:
        """The first gun and the first hand weapon are the ones in use."""
        name = re.split(r" ?\(", text)[0].strip(" .")
        entries: list[Entry] = []
        if damage := re.search(rf"\b{DAMAGE}", text, re.IGNORECASE):
            name = tidy(re.sub(r"[:=,;|)]", " ", name[: damage.start()]))[: limits.NAME_LENGTH].strip()
            entries = [weapon_entry(name, damage)]
            # A name such as "Quick rifle" would read back as an Edge and a weapon.
            if _entries_if_any(str(entries[0].value)) != entries:
                entries = [weapon_entry(UNNAMED, damage)]
        elif name.lower() in WEAPONS:
            entries = read_entries(name)
        if entries and all(entry.name != entries[0].name for entry in self.entries):
            self.add(entries)
        else:
            self.ignored.append(f"the gear {name[:40]}")

    def aside(self, text: str) -> None:
        """Words between the stats: a flag or a weapon if they read as one, and otherwise prose."""
        if text := text.strip(_BLANK):
            if entries := _entries_if_any(text):
                self.add(entries)
            else:
                self.ignored.append(f"the text {quoted(text)}")


def is_stat_block(text: str) -> bool:
    return bool(_ONLY_IN_BLOCKS.search(text))


def read_one(sheet: Sheet, text: str) -> Reading:
    """A stat block given as a sheet. The character already has a name."""
    if len(_START.findall(text)) > 1:
        raise Refusal("That is more than one stat block. Bring in several with `/character import`.")
    reading = Reading(sheet)
    _Source(text, numbered=False).read(reading, 0, len(text))
    return reading


def read_many(text: str) -> list[tuple[str, Reading]]:
    """Each stat block with its name, which is the nearest title above its Attributes."""
    source, starts = _Source(text, numbered=True), list(_START.finditer(text))
    if not starts:
        with source.blaming(next(_ONLY_IN_BLOCKS.finditer(text)).start()):
            raise Refusal("A stat block needs its name, and then a line that starts “Attributes:”.")
    if len(starts) > limits.CHARACTERS:
        raise Refusal(f"That is {len(starts)} stat blocks, and a train holds {limits.CHARACTERS} characters.")
    floors = [0, *(start.end() for start in starts)]
    titles = [source.title(floor, start.start()) for floor, start in zip(floors, starts, strict=False)]
    blocks: list[tuple[str, Reading]] = []
    for (start, end), (until, _) in pairwise([*titles, (len(text), 0)]):
        reading, title = Reading(Sheet()), text[start:end].strip(_BLANK + ":")
        if not blocks and (above := text[:start].strip(_BLANK)):
            reading.ignored.append(f"the text {quoted(above)}")
        with source.blaming(start):
            for rank in _RANK.finditer(title):
                reading.add(read_entries(rank[1] or rank[2] or rank[3]))
            name = clean_name(_RANK.sub("", title))
        source.read(reading, end, until)
        blocks.append((name, reading))
    return blocks


@dataclass(frozen=True)
class _Source:
    text: str
    numbered: bool

    @contextmanager
    def blaming(self, offset: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            line = self.text.count("\n", 0, offset) + 1
            raise Refusal(f"Line {line}: {refusal}" if self.numbered else str(refusal)) from None

    def title(self, floor: int, attributes: int) -> tuple[int, int]:
        """Where the name is. Prose may follow it, so a line In Capitals is preferred to a nearer one."""
        lines = [
            line for line in re.compile(r".+").finditer(self.text, floor, attributes) if line[0].strip(_BLANK)
        ]
        short: list[re.Match[str]] = []
        for above, line in zip([None, *lines], lines, strict=False):
            words = line[0].rstrip(" \t*_")
            if _HEADING.search(words) or (floor and not above):
                short.clear()
            elif not (above and above[0].rstrip().endswith(",")) and _could_be_name(words):
                short.append(line)
        capitalised = [
            line for line in short if not re.search(r"(?<![\w'’-])[a-z]{4}", _RANK.sub("", line[0]))
        ]
        beside = [line for line in lines[-1:] if line.end() == attributes and (not floor or len(lines) > 1)]
        if not (found := beside or capitalised[-1:] or short[:1]):
            with self.blaming(attributes):
                raise Refusal("This stat block has no name. Put one on a line of its own above it.")
        return found[0].span()

    def read(self, reading: Reading, start: int, end: int) -> None:
        first = _HEADING.search(self.text, start, end)
        headings = list(_ANY_HEADING.finditer(self.text, first.start() if first else end, end))
        with self.blaming(start):
            reading.aside(self.text[start : headings[0].start() if headings else end])
        seen: set[str] = set()
        for heading, until in zip(headings, [*(each.start() for each in headings[1:]), end], strict=True):
            name = tidy(heading["known"] or heading["other"]).title()
            with self.blaming(heading.start()):
                if name == "Skills" and name in seen:
                    raise Refusal("These Skills have no Attributes above them. Paste each stat block whole.")
            if name in seen:
                reading.ignored.append(f"a second {name}")
            else:
                self._section(reading, name, heading.end(), until)
            seen.add(name)

    def _section(self, reading: Reading, name: str, start: int, end: int) -> None:
        body = self.text[start:end]
        each = {
            "Attributes": lambda item: reading.add(read_entries(item)),
            "Skills": reading.skill,
            "Edges": reading.edge,
            **dict.fromkeys(("Gear", "Weapon", "Weapons"), reading.gear),
        }
        if name in each:
            with self.blaming(start):
                listed = items(body)
            for item in listed:
                text = normal(re.sub(r"(?<=[a-z])[-\xad][ \t]*\n\s*(?=[a-z])", "", item[0])).strip(" .")
                with self.blaming(start + item.start()):
                    if text.lower() not in ("", "-", "none"):
                        each[name](text)
            return
        figure = _FIGURE.match(body)
        with self.blaming(start):
            if name in ("Parry", "Toughness") or trait_named(name):
                reading.add(read_entries(f"{name}: {figure[0] if figure else body}"))
            else:
                reading.ignored.append(name)
            if figure:
                reading.aside(body[figure.end() :])


def _could_be_name(line: str) -> bool:
    sentence = line.endswith((",", ";", "!", "?")) or re.search(r"(?<!\b[JS]r)\.$|\bd\d|:.|^\W*\d*$", line)
    return not sentence and len(_RANK.sub("", line).strip(_BLANK)) <= limits.NAME_LENGTH


def _entries_if_any(text: str) -> list[Entry]:
    try:
        return read_entries(text)
    except Refusal:
        return []
