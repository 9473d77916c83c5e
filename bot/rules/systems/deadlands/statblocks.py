"""Savage Worlds stat blocks, as they arrive from a PDF: broken lines, prose, and sections of no use here."""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import titles
from bot.rules.systems.deadlands.entries import EXTRA, Entry
from bot.rules.systems.deadlands.notation import MOST_ITEMS, items, normal
from bot.rules.systems.deadlands.reading import BLANK, Reading
from bot.rules.systems.deadlands.sheet import Sheet
from bot.rules.systems.deadlands.vocabulary import trait_named
from bot.rules.text.names import clean_name, tidy
from bot.rules.text.wording import quoted

__all__ = ["Reading", "is_stat_block", "read_many", "read_one"]

_LISTS = r"edges|hindrances|gear|equipment|weapons?|powers|hexes|miracles|power\s{1,3}points|treasure"
_KNOWN = f"attributes|skills|pace|parry|toughness|charisma|cha|grit|size|languages|{_LISTS}"
_ABILITIES = r"special\s{1,3}abilities"
_HEADING = re.compile(
    rf"\b(?P<known>(?:{_KNOWN})(?=[ *_]{{0,4}}:)|{_ABILITIES})[ *_]{{0,4}}:?", re.IGNORECASE
)
_ANY_HEADING = re.compile(
    rf"{_HEADING.pattern}|^[ \t*_]{{0,6}}(?!{_ABILITIES})(?P<other>(?-i:[A-Z])[a-z ]{{2,24}}):", re.I | re.M
)
_START = re.compile(r"\battributes[ *_]{0,4}:", re.IGNORECASE)
_ONLY_IN_BLOCKS = re.compile(r"\b(?:attributes|skills|pace|edges|hindrances|gear)[ *_]{0,4}:", re.IGNORECASE)
_FIGURE = re.compile(r"[\s*_]*(\d+(?![\dd]|\.\d)(?:\s?\(\+?\d+\))?)(?: or \d+)?(?: ?\([^()]{0,60}\))?")
_BULLET = re.compile(
    r"[•\x84„▪●◦]|(?:^|(?<=[.)] ))[ \t]{0,4}[*-](?= )|\n(?=[ *]{0,4}[A-Z][^:.\n]{1,30}:)", re.M
)
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]|\xad(?![ \t]*\n)")
_NOTHING = ("", "-", "--", "none", "n/a")
_LONGEST_ITEM = 400


def is_stat_block(text: str) -> bool:
    return bool(_ONLY_IN_BLOCKS.search(text))


def read_one(sheet: Sheet, text: str) -> Reading:
    """A stat block given as a sheet. The character already has a name."""
    text = _cleaned(text)
    if len(starts := list(_START.finditer(text))) > 1:
        raise Refusal("That is more than one stat block. Bring in several with `/character import`.")
    reading = Reading(sheet)
    if starts and (span := titles.find(text, 0, starts[0].start(), _HEADING)):
        _rank(reading, titles.named(text[slice(*span)])[1])
    _Source(text, numbered=False).read(reading, 0, len(text))
    return reading


def read_many(text: str) -> list[tuple[str, Reading]]:
    """Each stat block with its name, which is the nearest title above its Attributes."""
    text = _cleaned(text)
    source, starts = _Source(text, numbered=True), list(_START.finditer(text))
    if not starts:
        with source.blaming(next((found.start() for found in _ONLY_IN_BLOCKS.finditer(text)), 0)):
            raise Refusal("A stat block needs its name, and then a line that starts “Attributes:”.")
    if len(starts) > limits.CHARACTERS:
        raise Refusal(f"That is {len(starts)} stat blocks, and a train holds {limits.CHARACTERS} characters.")
    floors = [0, *(start.end() for start in starts)]
    spans = [source.title(floor, start.start()) for floor, start in zip(floors, starts, strict=False)]
    named = [titles.named(text[start:end]) for start, end in spans]
    marks_wild_cards = any(extra is False for _, extra in named)
    blocks: list[tuple[str, Reading]] = []
    next_titles = [*(start for start, _ in spans[1:]), len(text)]
    for (name, extra), (start, end), until in zip(named, spans, next_titles, strict=True):
        reading = Reading(Sheet())
        if not blocks and (above := text[:start].strip(BLANK)):
            reading.ignored.append(f"the text {quoted(above)}")
        _rank(reading, True if extra is None and marks_wild_cards else extra)
        source.read(reading, end, until)
        with source.blaming(start):
            blocks.append((clean_name(name), reading))
    return blocks


def _cleaned(text: str) -> str:
    """Every line keeps its number."""
    unescaped = re.sub(r"&#?\w{1,8};", lambda found: tidy(html.unescape(found[0])) or " ", text)
    return _INVISIBLE.sub("", unescaped).replace("\xa0", " ")


def _rank(reading: Reading, extra: bool | None) -> None:
    if extra is not None:
        reading.add([Entry(EXTRA, 1 if extra else None)])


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
        if not (span := titles.find(self.text, floor, attributes, _HEADING)):
            with self.blaming(attributes):
                raise Refusal("This stat block has no name. Put one on a line of its own above it.")
        return span

    def read(self, reading: Reading, start: int, end: int) -> None:
        headings = self._headings(start, end)
        reading.aside(self.text[start : headings[0][1].start() if headings else end])
        ends = [*(heading.start() for _, heading in headings[1:]), end]
        seen: set[str] = set()
        for (name, heading), until in zip(headings, ends, strict=False):
            with self.blaming(heading.start()):
                if name == "Skills" and name in seen:
                    raise Refusal("These Skills have no Attributes above them. Paste each stat block whole.")
                if name in seen:
                    reading.ignored.append(f"a second {name}")
                else:
                    _section(reading, name, self.text[heading.end() : until])
            seen.add(name)
        reading.finish()

    def _headings(self, start: int, end: int) -> list[tuple[str, re.Match[str]]]:
        """Among the Special Abilities, a label is an ability's name unless it starts one of the lists."""
        first = _HEADING.search(self.text, start, end)
        headings: list[tuple[str, re.Match[str]]] = []
        for found in _ANY_HEADING.finditer(self.text, first.start() if first else end, end):
            name = tidy(found["known"] or found["other"]).title()
            among_abilities = headings and headings[-1][0] == "Special Abilities"
            if not among_abilities or re.fullmatch(f"{_LISTS}|skills", name, re.IGNORECASE):
                headings.append((name, found))
            if len(headings) > MOST_ITEMS:
                break
        return headings


def _section(reading: Reading, name: str, body: str) -> None:
    body = re.sub(r"(?<=[a-z])[-\xad][ \t]{0,4}\n\s{0,8}(?=[a-z])", "", body)
    each = {
        **dict.fromkeys(("Attributes", "Skills"), reading.skill),
        **dict.fromkeys(("Edges", "Hindrances", "Powers", "Hexes", "Miracles"), reading.edge),
        **dict.fromkeys(("Gear", "Equipment", "Weapon", "Weapons"), reading.gear),
    }
    if name in each:
        listed, prose = _list_and_prose(body)
        for item in items(listed):
            if (text := normal(item[0][:_LONGEST_ITEM]).strip(" .•")).lower() not in _NOTHING:
                for one in re.split(r"(?<=\)) (?:and|or) ", text):
                    each[name](one)
        reading.aside(prose)
    elif name == "Special Abilities":
        for ability in _BULLET.split(body, MOST_ITEMS):
            _ability(reading, normal(ability[:_LONGEST_ITEM]).lstrip("-: "))
    elif re.match(r"[\s*_]{0,6}str\b", body, re.IGNORECASE):
        _ability(reading, normal(f"{name}: {body[:_LONGEST_ITEM]}"))
    else:
        figure = _FIGURE.match(body)
        if name in ("Parry", "Toughness", "Power Points") or trait_named(name):
            reading.stat(normal(f"{name}: {figure[1] if figure else body[:_LONGEST_ITEM]}").strip(" ;,"))
        else:
            reading.ignored.append(name)
        if figure:
            reading.aside(body[figure.end() :])


def _list_and_prose(body: str) -> tuple[str, str]:
    """A list ends with a full stop at the end of a line."""
    end = re.search(r"(?<!\b[Ii]mp)\.[ \t]{0,4}\n", body)
    return (body[: end.start()], body[end.end() :]) if end else (body, "")


def _ability(reading: Reading, text: str) -> None:
    """Only damage that starts with Strength is a weapon's. Other dice are the ability's own."""
    name, _, rest = text.partition(":")
    name, rest = name.strip(" ."), rest.strip()
    starts_with_strength = re.match(r"str\b|d\d+ ?\+ ?d\d", rest, re.IGNORECASE)
    if starts_with_strength and reading.weapon(name, rest.partition(". ")[0]):
        return
    if (hide := re.fullmatch(r"armou?r \(?\+(\d{1,2})\)?", name, re.IGNORECASE)) and not reading.sheet.armour:
        reading.stat(f"armour {hide[1]}")
    elif name.lower() not in _NOTHING and not hide:
        reading.edge(name)
