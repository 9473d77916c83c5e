"""Crews from elsewhere: stat lines, a spreadsheet's CSV, or YakTribe's JSON."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from msgspec import Struct

from bot.rules.files.documents import convert, parse_json
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import notation
from bot.rules.systems.necromunda.notation import ORDER, STATS, Changes, Stat, UnknownExtra, plain
from bot.rules.systems.necromunda.sheet import MOST_WEAPONS
from bot.rules.text.names import clean_name, fold, tidy
from bot.rules.text.wording import counted, listed, quoted

_DELIMITERS = "\t;,|"
_COLUMNS = {
    **dict.fromkeys(("name", "fighter", "fighter name", "ganger", "model"), "name"),
    **dict.fromkeys(("gang", "gang name", "side", "crew"), "gang"),
    **dict.fromkeys(("type", "role", "rank", "title"), "type"),
    **dict.fromkeys(("weapon", "weapons", "equipment", "wargear", "gear", "kit", "extras"), "kit"),
    "leader": "leader",
}
_NOTHING = ("", "-", "none", "n/a", "na", "null")
_YES, _NO = ("yes", "y", "true", "x", "1", "leader"), ("no", "n", "false", "0", *_NOTHING)


class _Item(Struct):
    name: str


class _Ganger(Struct):
    name: str
    type: str | None = None
    cost: str | int | None = None
    equipment: list[_Item] | None = None


class _Gang(Struct):
    gangers: list[dict[str, object]]
    gang_name: str | None = None


class _YakTribe(Struct):
    gang: _Gang


@dataclass
class _Crew:
    """What has been read so far."""

    recruits: list[Recruit] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def add(
        self, name: str, stats: Mapping[Stat, str], kit: list[str], rank: str = "", gang: str = ""
    ) -> None:
        """Kit that Highball has no rules for is listed, since a real roster is full of it."""
        changes = Changes()
        for stat, text in stats.items():
            if stat in STATS or plain(text).strip().casefold() not in _NOTHING:
                changes.put(stat.field, stat.read(plain(text)))
        if "leader" in fold(rank).split():
            changes.put("leader", True)
        elif rank.strip():
            kit = [f"title {rank}", *kit]
        for item in kit:
            self._equip(changes, tidy(plain(item)))
        self.recruits.append(
            Recruit(clean_name(name), notation.sheet_text(notation.new_sheet(changes)), tidy(gang))
        )

    def _equip(self, changes: Changes, item: str) -> None:
        try:
            notation.read_extra(changes, item)
        except Refusal as refusal:
            # A faulty figure is a mistake to mend. "Autogun (reclaimed)" is only kit with no rules.
            if re.search(r"\d", item) and not isinstance(refusal, UnknownExtra):
                raise
            self.ignored.append(item)
        if len(changes.weapons) > MOST_WEAPONS:
            self.ignored.append(f"{changes.weapons.pop().name} (past {MOST_WEAPONS} weapons)")

    def finish(self) -> Import:
        if not self.recruits:
            raise Refusal(f"That holds no fighters. Give each a line: a name, then {ORDER}.")
        return Import(tuple(self.recruits), tuple(dict.fromkeys(self.ignored)))


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def read_import(text: str) -> Import | None:
    if text.lstrip().startswith(("{", "[")):
        return _read_yaktribe(text)
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if delimiter := _header_delimiter(line):
            return _read_table(lines, index, delimiter)
    if any(":" not in line and notation.split_line(_unquoted(line))[1] for line in lines):
        return _read_lines(lines)
    return None


def _read_yaktribe(text: str) -> Import:
    crew, document = _Crew(), parse_json(text)
    with _at("That is not a gang as YakTribe exports it"):
        gang = convert(document, _YakTribe).gang
    for number, fields in enumerate(gang.gangers, 1):
        with _at(f"Fighter {number}, {quoted(fields.get('name', ''))}"):
            ganger = convert(fields, _Ganger)
            stats = {stat: str(fields[key]) for stat in STATS if (key := stat.short.lower()) in fields}
            stats[notation.CREDITS] = str(ganger.cost or "")
            kit = [item.name for item in ganger.equipment or ()]
            crew.add(ganger.name, stats, kit, ganger.type or "", gang.gang_name or "")
    return crew.finish()


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its last line."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise Refusal(f"That cannot be read as a table: {error}.") from None


def _cells(line: str, delimiter: str) -> list[str]:
    return next(_rows(line, delimiter), (0, []))[1]


def _column(heading: str) -> Stat | str | None:
    bare = re.sub(r"\(.*\)", "", heading)
    return notation.stat_named(bare) or _COLUMNS.get(re.sub(r" \d+$", "", fold(bare)))


def _header_delimiter(line: str) -> str:
    """What separates the cells of a row that heads a name and most of the characteristics."""
    for delimiter in _DELIMITERS:
        if line.count(delimiter) >= len(STATS) // 2:
            cells = _cells(line, delimiter)
            columns = [_column(cell) for cell in cells]
            if sum(column in STATS for column in columns) > len(STATS) // 2 and columns[0] is not STATS[0]:
                return delimiter
            if "name" in columns and STATS[0] in columns:
                return delimiter
    return ""


def _read_table(lines: list[str], start: int, delimiter: str) -> Import:
    crew = _Crew(ignored=[_title(line) for line in lines[:start] if fold(line)])
    rows = _rows("\n".join(lines[start:]), delimiter)
    headings = next(rows)[1]
    with _at(f"Line {start + 1}"):
        columns = _columns(headings)
    crew.ignored += [
        f"the column {name}" for name, use in zip(headings, columns, strict=True) if name and not use
    ]
    for number, cells in rows:
        if any(cells) and cells != headings:
            with _at(f"Line {start + number}"):
                _read_row(crew, columns, cells)
    return crew.finish()


def _columns(headings: list[str]) -> list[Stat | str | None]:
    columns = [_column(heading) for heading in headings]
    if missing := [stat.short for stat in STATS if stat not in columns]:
        raise Refusal(f"The header has no column for {listed(missing)}.")
    for heading, column in zip(headings, columns, strict=True):
        if column not in (None, "kit") and columns.count(column) > 1:
            raise Refusal(f"Two columns mean the same as {quoted(heading)}. Keep one.")
    if "name" not in columns:
        before = columns.index(STATS[0]) - 1
        if before < 0 or columns[before]:
            raise Refusal("The header needs a column called Name.")
        columns[before] = "name"
    return columns


def _read_row(crew: _Crew, columns: list[Stat | str | None], cells: list[str]) -> None:
    """Cells past the last heading are more kit, as when a list of weapons was typed with bare commas."""
    pairs = list(zip(columns, cells, strict=False))
    row, spare = dict(pairs), [cell for cell in cells[len(columns) :] if cell]
    if spare and (columns[-1] != "kit" and not all(map(_is_words, spare))):
        raise Refusal(f"It has {counted(len(cells), 'cell')}, and the header has {len(columns)}.")
    stats = {column: cell for column, cell in pairs if isinstance(column, Stat)}
    name = row.get("name", "")
    if fold(name) in ("total", "totals") or not (name or any(stats.get(stat) for stat in STATS)):
        crew.ignored.append(" ".join(filter(None, cells)))
        return
    listing = ",".join([*(cell for column, cell in pairs if column == "kit"), *spare])
    kit = [item for item in notation.split_extras(listing) if item.casefold() not in _NOTHING]
    if (leader := row.get("leader", "").casefold()) not in (*_YES, *_NO):
        raise Refusal(f"Leader is yes or no, not {quoted(leader)}.")
    kit += ["leader"] * (leader in _YES)
    crew.add(name, stats, kit, row.get("type", ""), row.get("gang", ""))


def _title(line: str) -> str:
    return tidy(line.strip(_DELIMITERS + '" '))


def _is_words(cell: str) -> bool:
    return any(character.isalpha() for character in cell)


def _unquoted(line: str) -> str:
    """A line with any quoting by a spreadsheet taken off."""
    for delimiter in _DELIMITERS:
        if re.search(rf'(?:^|{re.escape(delimiter)})"', line) and line.count(delimiter) >= len(STATS):
            return plain("\t".join(_cells(line, delimiter)))
    return plain(line)


def _read_lines(lines: list[str]) -> Import:
    crew = _Crew()
    for number, line in enumerate(lines, 1):
        text = _unquoted(line)
        headings = [stat for word in fold(text).split() if (stat := notation.stat_named(word)) in STATS]
        with _at(f"Line {number}"):
            if len(headings) > len(STATS) // 2 and not re.search(r"\d", text):
                if tuple(headings) != STATS:
                    raise Refusal(f"Put the columns in card order, {ORDER}, or save them as a CSV.")
            elif notation.split_line(text)[1] or (crew.recruits and fold(text)):
                crew.recruits.append(_read_line(text))
            elif fold(text):
                crew.ignored.append(_title(line))
    return crew.finish()


def _read_line(text: str) -> Recruit:
    name, values, extras = notation.split_line(text)
    # A name may end in a number, if an inch mark or a change of separator shows where the values start.
    if len(values) == len(STATS) + 1 and (
        values[1].endswith('"') or re.match(rf"[^\t,;|]* {re.escape(values[0])}[\t,;|]", text)
    ):
        name = f"{name} {values.pop(0)}"
    if not (name and values):
        raise Refusal(f"{quoted(text)} needs a name and then twelve values: {ORDER}.")
    return Recruit(clean_name(name), notation.sheet_text(notation.parse_sheet(" ".join(values) + extras)))
