"""Crews from elsewhere. This tells the formats apart, and reads stat lines and a spreadsheet's CSV."""

import csv
import io
import re
from collections.abc import Iterator

from bot.rules.files.documents import looks_like_json
from bot.rules.model import limits
from bot.rules.model.recruits import Import
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import notation, printed_cards, yaktribe
from bot.rules.systems.necromunda.crew_list import NOTHING, CrewList, at, cleaned
from bot.rules.systems.necromunda.notation import ORDER, STATS, Stat, plain
from bot.rules.text.names import fold, tidy
from bot.rules.text.wording import counted, listed, quoted

_DELIMITERS = "\t;,|"
_COLUMNS = {
    **dict.fromkeys(("name", "fighter", "fighter name", "ganger", "model"), "name"),
    **dict.fromkeys(("gang", "gang name", "side", "crew"), "gang"),
    **dict.fromkeys(("type", "role", "rank", "title"), "type"),
    **dict.fromkeys(("weapon", "weapons", "equipment", "wargear", "gear", "kit", "extras", "skills"), "kit"),
    "leader": "leader",
}
_YES, _NO = ("yes", "y", "true", "x", "1", "leader"), ("no", "n", "false", "0", *NOTHING)
_GANG_LINE = re.compile(r"(?im)\A[\s#*_]{0,200}+(?:gang|crew)(?: name)?[*_]{0,2} ?:([^\n]{1,100})$")
_ODD = r'(?:\d?[dD]\d"?|\d{1,2}["+]?|[-?*])'
_ODD_RUN = re.compile(
    rf"(?<![^\s,;|:]){_ODD}(?:[\s,;|]{{1,9}}{_ODD}){{11}}(?![^\s,;|])(?![\s,;|]*{_ODD}(?!\S))"
)
_MOVE = re.compile(r"\([^()]*:")
_MOST_LINES = 5_000
_LONGEST_LINE = 20 * limits.SHEET_LENGTH


def gang_heading(text: str) -> tuple[str, str]:
    """The name in a first line such as "Gang: Iron Widows", and the text with that line left blank."""
    found = _GANG_LINE.match(text)
    if not found or notation.split_line(found[1])[1]:
        return "", text
    if _GANG_LINE.match(text[found.end() :]):
        raise Refusal("That names two gangs. Import one at a time.")
    name = cleaned(found[1]).strip(_DELIMITERS + " ")[: limits.NAME_LENGTH].strip()
    return name, "\n" * found[0].count("\n") + text[found.end() :]


def read_import(text: str) -> Import | None:
    if text.lstrip().startswith("[") or looks_like_json(text):
        return yaktribe.read_gang(text)
    if cards := printed_cards.read_cards(text):
        return cards
    lines = text.split("\n")
    if len(lines) > _MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise Refusal(f"That is too long for a crew. Give each fighter a line: a name, then {ORDER}.")
    for index, line in enumerate(lines):
        if delimiter := _header_delimiter(line):
            return _read_table(lines, index, delimiter)
    filled = [line for line in lines if fold(line)]
    with_values = [line for line in filled if _has_values(_unquoted(line))]
    only_cards = with_values == filled and not any(map(_MOVE.search, filled))
    if with_values and (only_cards or any(":" not in line for line in with_values)):
        return _read_lines(lines)
    return None


def _has_values(text: str) -> bool:
    return bool(notation.split_line(text)[1] or _ODD_RUN.search(text))


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the number of its last line."""
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error:
        raise Refusal(
            "That table has a cell that is far too long, or a quote that is never closed."
        ) from None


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
    crew = CrewList(ignored=[_title(line) for line in lines[:start] if fold(line)])
    rows = _rows("\n".join(lines[start:]), delimiter)
    headings = next(rows)[1]
    with at(f"Line {start + 1}"):
        columns = _columns(headings)
    crew.ignored += [
        f"the column {name}" for name, use in zip(headings, columns, strict=True) if name and not use
    ]
    for number, cells in rows:
        if fold("".join(cells)) and cells != headings:
            with at(f"Line {start + number}"):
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


def _read_row(crew: CrewList, columns: list[Stat | str | None], cells: list[str]) -> None:
    """Cells past the last heading are more kit, as when a list of weapons was typed with bare commas."""
    pairs = list(zip(columns, cells, strict=False))
    row, spare = dict(pairs), [cell for cell in cells[len(columns) :] if cell]
    if spare and columns[-1] != "kit" and not all(map(_is_words, spare)):
        raise Refusal(f"It has {counted(len(cells), 'cell')}, and the header has {len(columns)}.")
    stats = {column: cell for column, cell in pairs if isinstance(column, Stat)}
    name = row.get("name", "")
    if fold(name) in ("total", "totals") or not (name or any(stats.get(stat) for stat in STATS)):
        crew.ignored.append(" ".join(filter(None, cells)))
        return
    listing = ",".join([*(cell for column, cell in pairs if column == "kit"), *spare])
    kit = [item for item in notation.split_extras(listing) if item.casefold() not in NOTHING]
    if (leader := row.get("leader", "").casefold()) not in (*_YES, *_NO):
        raise Refusal(f"Leader is yes or no, not {quoted(leader)}.")
    if leader in _YES:
        kit.append("leader")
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
    crew = CrewList()
    for number, line in enumerate(lines, 1):
        text = _unquoted(line)
        headings = [stat for word in fold(text).split() if (stat := notation.stat_named(word)) in STATS]
        with at(f"Line {number}"):
            if len(headings) > len(STATS) // 2 and not re.search(r"\d", text):
                if tuple(headings) != STATS:
                    raise Refusal(f"Put the columns in card order, {ORDER}, or save them as a CSV.")
            elif _has_values(text) or (crew.recruits and fold(text)):
                _read_line(crew, text)
            elif fold(text):
                crew.ignored.append(_title(line))
    return crew.finish()


def _read_line(crew: CrewList, text: str) -> None:
    name, values, extras = notation.split_line(text)
    # A name may end in a number, if an inch mark or a change of separator shows where the values start.
    if len(values) == len(STATS) + 1 and (
        values[1].endswith('"') or re.match(rf"[^\t,;|]* {re.escape(values[0])}[\t,;|]", text)
    ):
        name = f"{name} {values.pop(0)}"
    elif len(values) < len(STATS) and (odd := _ODD_RUN.search(text)):
        name, extras = text[: odd.start()].strip(" \t,;|:"), text[odd.end() :]
        values = re.findall(_ODD, odd[0])
    if not (name and values):
        raise Refusal(f"{quoted(text)} needs a name and then twelve values: {ORDER}.")
    if len(values) != len(STATS):
        raise Refusal(f"That is {counted(len(values), 'value')}, and a card has twelve: {ORDER}.")
    name, _, first_extras = re.sub(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+", "", name).partition(":")
    ranked = re.fullmatch(r"([^()]+)\(([^()]*)\)", name.strip())
    kit = notation.split_extras(f"{first_extras},{extras}")
    name, rank = ranked.groups() if ranked else (name, "")
    crew.add(name.strip(" -"), dict(zip(STATS, values, strict=True)), kit, rank)
