"""Finds the names and sheets in a list, typed one a line or saved by a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.gm.roster import read_sheet
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import fold, tidy
from bot.rules.text.wording import quoted

_TITLES = 5
_LINES = 2_000
_LINE_LENGTH = 2 * limits.SHEET_LENGTH

_COLUMNS = {
    **dict.fromkeys(["name", "names", "character", "character name", "fighter name", "unit name"], "name"),
    **dict.fromkeys(["sheet", "stats", "stat line", "statline", "profile"], "sheet"),
    **dict.fromkeys(["side", "gang", "team"], "side"),
    **dict.fromkeys(["", "id", "player", "description", "note", "notes"], "unused"),
    **dict.fromkeys(["comment", "comments", "remark", "remarks"], "unused"),
}
_TOTALS = ("total", "totals", "grand total")
_TICKED, _UNTICKED = ("yes", "y", "x", "true"), ("no", "n", "false", "-", "")

_FILLER = re.compile(r"""[\s,;:|"=_–—-]*|"?sep=."?[,;\t]*|(?i:name: ?(?:sheet|stats))\s*""")
_COMMENT = re.compile(r"\s*(#+|//)\s")
_BULLET = re.compile(r"\s*(?:[-*•–]|\d{1,3}[.)])\s+")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"\s*?(?:$|(?=[\t:;,]))')
_STRONG, _WEAK = re.compile("[:：\t]"), re.compile("[,;]")
"""What may end a name. A weak mark may just as well be part of the name or of the sheet."""


class Row(NamedTuple):
    line: int
    name: str
    sheet: str
    side: str = ""


class SheetList:
    def __init__(self, system: AnySystem, text: str) -> None:
        self._system, self._lines = system, text.rstrip().split("\n")
        self.ignored: list[str] = []
        """What `rows` has passed over, for the preview to show."""

    def rows(self) -> Iterator[Row]:
        titles: list[Row] = []
        started = False
        for number, line in self._filled():
            if not started and (header := self._header(line)):
                self._ignore(titles)
                yield from self._table(number, *header)
                return
            row = self._split(number, line)
            if not started and len(titles) < _TITLES and not self._reads(row.sheet):
                titles.append(row)
                continue
            if not started:
                # With no header to vouch for them, only lines that attempt no sheet are titles.
                yield from (title for title in titles if title.sheet or not row.sheet)
                self._ignore(titles)
            started = True
            yield row
        if not started:
            yield from [title for title in titles if title.sheet] or titles

    def _reads(self, sheet: str) -> bool:
        """Whether a text is a sheet, which settles where a name ends and what is a title."""
        try:
            read_sheet(self._system, sheet)
        except Refusal:
            return False
        return bool(sheet.strip())

    def _filled(self) -> Iterator[tuple[int, str]]:
        filled = [(n, line) for n, line in enumerate(self._lines, 1) if line and not _FILLER.fullmatch(line)]
        if len(filled) > _LINES:
            raise Refusal(f"That is too many lines: the limit is {limits.CHARACTERS} characters, one a line.")
        for number, line in filled:
            if len(line) > _LINE_LENGTH:
                raise _too_long(number)
            if _COMMENT.match(line):
                self.ignored.append(f"line {number}, {quoted(line)}")
            else:
                yield number, line

    def _ignore(self, titles: list[Row]) -> None:
        self.ignored += [
            f"line {row.line}, {quoted(self._lines[row.line - 1].strip(',;'))}" for row in titles
        ]

    # With a header

    def _header(self, line: str) -> tuple[str, list[str]] | None:
        for delimiter in "\t;,|":
            cells = _cells(line, delimiter)
            named = {"name", "sheet"}.intersection(map(_role, cells))
            if len(cells) > 1 and named and not self._reads(", ".join(cells[1:])):
                return delimiter, cells
        return None

    def _table(self, header_line: int, delimiter: str, headings: list[str]) -> Iterator[Row]:
        roles = [_role(heading) for heading in headings]
        if "name" not in roles:
            raise Refusal(f"Line {header_line}: the header has no Name column. Add one.")
        for role in ("name", "side"):
            if roles.count(role) > 1:
                raise Refusal(f"Line {header_line}: two columns give the {role}. Keep one.")
        lines = (f"{line}\n" for line in self._lines[header_line:])
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        number = header_line + 1
        try:
            for record in reader:
                if reader.line_num + header_line > number and record[-1].endswith("\n"):
                    raise Refusal(f"Line {number}: a quote is never closed.")
                if sum(map(len, record)) + len(record) > _LINE_LENGTH:
                    raise _too_long(number)
                cells = [_cell(cell) for cell in record]
                if cells != headings and not _FILLER.fullmatch("".join(cells)):
                    row = self._record(number, headings, cells)
                    if fold(row.name) in _TOTALS or _COMMENT.match(self._lines[number - 1]):
                        self._ignore([row])
                    else:
                        yield row
                number = header_line + reader.line_num + 1
        except csv.Error:
            raise Refusal(f"Line {number}: a cell is far too long, or its quote is never closed.") from None

    def _record(self, number: int, headings: list[str], cells: list[str]) -> Row:
        """A column of its own for a stat, such as Agility, reads as its heading and then its cell."""
        last = max(index for index, heading in enumerate(headings) if heading)
        if _role(headings[last]) == "sheet":
            # A typed sheet holds commas, and people do not quote it.
            cells = [*cells[:last], ", ".join(filter(None, cells[last:]))]
        elif any(cells[len(headings) :]):
            raise Refusal(
                f'Line {number} has more cells than the header. Put a cell with commas in "quotes".'
            )
        found: dict[str, list[str]] = {"name": [], "sheet": [], "side": []}
        for index, (heading, cell) in enumerate(zip(headings, cells, strict=False), 1):
            role = _role(heading)
            if role == "unused":
                if cell and (column := _column(index, heading)) not in self.ignored:
                    self.ignored.append(column)
            elif role:
                found[role] += filter(None, [cell])
            elif cell.casefold() not in _UNTICKED:
                found["sheet"].append(self._stat(heading, cell))
        return Row(number, **{role: ", ".join(parts) for role, parts in found.items()})

    def _stat(self, heading: str, cell: str) -> str:
        if cell.casefold() in _TICKED:
            return heading
        # Under a heading such as Weapon, the cell speaks for itself.
        alone = not self._reads(f"{heading} {cell}") and not cell[0].isdigit() and self._reads(cell)
        return cell if alone else f"{heading} {cell}"

    # Without one

    def _split(self, number: int, line: str) -> Row:
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
        line = line.strip().strip(",;").strip()
        if cell := _QUOTED.match(line):
            name, rest = cell[1].replace('""', '"'), line[cell.end() :]
            # A spreadsheet with the whole line in one cell quotes all of it.
            return Row(number, name, _joined(rest)) if rest else self._split(number, name)
        strong, weak = _STRONG.search(line), _WEAK.search(line)
        cuts = [strong.start()] if strong else []
        if weak and not (strong and strong.start() < weak.start()):
            cuts.append(weak.start())
        rows = [Row(number, line[:cut].strip(), _joined(line[cut:])) for cut in cuts]
        readable = [row for row in rows if self._reads(row.sheet)]
        if len(readable) > 1:
            raise Refusal(
                f"Line {number}: is the name {quoted(rows[0].name)} or {quoted(rows[1].name)}? "
                'Put it in "quotes".'
            )
        row = (readable or rows or [Row(number, line, "")])[0]
        if not (strong and row is rows[0]) and self._ends_in_stats(row):
            raise Refusal(f"Line {number}: I can't tell where the name ends. Put a colon after it.")
        return row

    def _ends_in_stats(self, row: Row) -> bool:
        """As in "Ada Agility d8, Strength d6", where the first comma is not the end of the name."""
        words = row.name.split()
        endings = [" ".join(words[start:]) for start in range(min(len(words), 8))]
        # A name may well be "Old Coachman", and a title "My crew". Only a number is a sure sign of a stat.
        if not row.sheet and set(map(fold, endings[1:])) & set(map(fold, self._system.ready_mades)):
            return True
        return any(re.search(r"\d", ending) and self._reads(ending) for ending in endings)


def _role(heading: str) -> str:
    return _COLUMNS.get(fold(heading), "")


def _column(number: int, heading: str) -> str:
    return f"the column {quoted(heading)}" if heading else f"column {number}, which has no heading"


def _too_long(line: int) -> Refusal:
    return Refusal(f"Line {line} is too long: a sheet has at most {limits.SHEET_LENGTH:,} characters.")


def _cell(text: str) -> str:
    """Some programs save 3 as 3.0 or 3.00E+00. Three zeros could be thousands, and stay."""
    return re.sub(r"^(-?\d+)(?:[.,]00?|(?:\.0+)?[eE]\+?0+)$", r"\1", tidy(text))


def _cells(line: str, delimiter: str) -> list[str]:
    return [_cell(cell) for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _joined(rest: str) -> str:
    """The sheet in what follows a name, from its separator on. It may be spread over several cells."""
    separator, sheet = rest[0], rest[1:].strip().lstrip(":")
    return ", ".join(filter(None, _cells(sheet, separator if separator in ",;" else "\t"))) if sheet else ""
