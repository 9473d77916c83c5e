"""From text to plain values, with errors that give the line and a cause."""

import json
import re
import tomllib
from typing import TypeVar

import msgspec

from bot.rules.files.source_lines import STRING_OR_COMMENT, Path, placed, places
from bot.rules.files.text import check_size, line_of
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import quoted

T = TypeVar("T")

_DIGITS = 20
_TOML_MARKS, _JSON_MARKS = 60_000, 200_000
"""How many quotes, commas, brackets and the like a text may hold. They measure the work of parsing it."""

_STRING_OR_COMMENT = re.compile(STRING_OR_COMMENT)
_BRACKET = re.compile(r"[\[\]{}]")
_LONG_NUMBER = re.compile(rf"(?<![\w.])\d\w{{{_DIGITS}}}")
_LONG_KEY = re.compile(rf"\.(?:[\w\" \t-]*+\.){{{limits.NESTING}}}")
_ESCAPE = re.compile(r"\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)", re.IGNORECASE)
_TOML_ERROR = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)

# What to advise: by what the faulty line holds outside its strings, or else by the parser's complaint.
_BY_LINE = {
    "[“”„‘’]": 'It has curly quotes, as a word processor makes. Retype them as straight ones (").',
    "[\xa0\u2000-\u200b\u202f\u3000]": "It has a non-breaking or invisible space. Retype its spaces.",
    "[−–—]": "It has a dash in place of a minus. Retype it as -.",
    r"^\s*(//|/\*)": "JSON has no comments, and TOML's start with #.",
}
_BY_COMPLAINT = {
    "Invalid value": 'Put text in "quotes", write true and false in lower case, and give every key a value.',
    "Expected '=' after": 'Write each line as key = "value", and start a comment with #.',
    "Cannot (overwrite|declare)": "That key or table is given twice. Keep one.",
    "Illegal character|Unterminated|Invalid control": "A quote is never closed.",
    "Unclosed|Expecting ',' delimiter": "A comma, a bracket or a quote is missing here or just above.",
    "Expected newline": 'Something follows the value. If it is all one text, put it in "quotes".',
    r"Unescaped|Invalid \\escape": "Write a backslash as two.",
    "Expecting property name|trailing comma": 'Keys take "double quotes", and no comma follows the last one.',
    "Expecting value": 'A value is missing, text lacks its "quotes", or a comma follows the last item.',
    "Extra data": "More follows the end of the document. A file holds just one.",
}


def looks_like_json(text: str) -> bool:
    return bool(re.match(r"(\s|//.*)*+(\[\s*+)?\{", text))


def parse_json(text: str) -> object:
    _check_bulk(text, _JSON_MARKS)
    for escape in _ESCAPE.finditer(text):
        if escape[1]:
            line = line_of(text, escape.start())
            raise Refusal(f"Line {line}: {escape[0]} is half of a character. Take it out.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cut_short = error.pos >= len(text.rstrip())
        raise _malformed("JSON", text, None if cut_short else error.lineno, error.msg) from None
    except _Repeated as repeated:
        raise _repeat(text, str(repeated)) from None


def parse_toml(text: str) -> dict[str, object]:
    _check_bulk(text, _TOML_MARKS)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        complaint, line = found.groups() if (found := _TOML_ERROR.fullmatch(str(error))) else ("", None)
        raise _malformed("TOML", text, int(line) if line else None, complaint) from None


def convert(document: object, kind: type[T], text: str = "", root: Path = ()) -> T:
    """Take what `kind` names and pass over the rest, as suits other programs' files. Ours use `fit`.

    Given the `text` in which `document` stands at `root`, a refusal gives the line.
    """
    try:
        return msgspec.convert(document, kind, str_keys=True)
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at ")
        # msgspec does not name a dictionary's keys, so the path stops at the first dictionary.
        steps = re.findall(r"\.(\w+)|\[(\d+)\]", where.partition("[...]")[0])
        path = (*root, *(key or int(index) for key, index in steps))
        raise placed(text, path, f"{problem[:200]}.") from None


def _bare(text: str) -> str:
    """The same lines with nothing in their strings and comments."""
    return _STRING_OR_COMMENT.sub(lambda found: '""' + "\n" * found[0].count("\n"), text)


def _check_bulk(text: str, most_marks: int) -> None:
    """Refuse what would make a parser slow or overflow its stack, before it starts."""
    check_size(len(text))
    if sum(map(text.count, "\"'#,.=[{")) > most_marks:
        raise Refusal(f"That file holds too many values: the limit is {most_marks:,} punctuation marks.")
    bare = _bare(text)
    depth = 0
    for bracket in _BRACKET.finditer(bare):
        depth = depth + 1 if bracket[0] in "[{" else max(0, depth - 1)
        if depth > limits.NESTING:
            raise _too_deep(bare, bracket)
    if long_key := _LONG_KEY.search(bare):
        raise _too_deep(bare, long_key)
    if number := _LONG_NUMBER.search(bare):
        line = line_of(bare, number.start())
        raise Refusal(f"Line {line}: that number is too long. The limit is {_DIGITS} digits.")


def _too_deep(bare: str, found: re.Match[str]) -> Refusal:
    line = line_of(bare, found.start())
    return Refusal(f"Line {line}: the file nests too deep. The limit is {limits.NESTING} levels.")


def _malformed(language: str, text: str, line: int | None, complaint: str) -> Refusal:
    lines = text.rstrip().split("\n")
    typed = lines[min(line or len(lines), len(lines)) - 1]
    causes = [
        *(advice for pattern, advice in _BY_LINE.items() if re.search(pattern, _bare(typed))),
        *(["The file ends before a bracket, a quote or a value does."] if line is None else []),
        *(advice for pattern, advice in _BY_COMPLAINT.items() if re.search(pattern, complaint)),
        f"{complaint[:100]}.",
    ]
    return Refusal(f"Line {line or len(lines)} is not valid {language}: {quoted(typed)}. {causes[0]}")


class _Repeated(Exception):
    pass


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise _Repeated(key)
        table[key] = value
    return table


def _repeat(text: str, key: str) -> Refusal:
    problem = f"The key {quoted(key)} is given twice"
    seen: set[Path] = set()
    for path, line in places(text):
        if path in seen and path[-1:] == (key,):
            return placed(text, path, f"{problem}, here and on line {line}. Keep one.")
        seen.add(path)
    return Refusal(f"{problem}. Keep one.")
