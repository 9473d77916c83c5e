"""Characters from elsewhere: pasted stat blocks, and the JSON of savaged.us and Foundry."""

from collections import Counter
from collections.abc import Iterator
from textwrap import shorten

from msgspec.structs import replace

from bot.rules.files.documents import looks_like_json, parse_json
from bot.rules.files.source_lines import Path, placed
from bot.rules.model import limits
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import json_sheets, statblocks
from bot.rules.systems.deadlands.entries import EXTRA
from bot.rules.systems.deadlands.notation import read_entries, sheet_text, with_entries
from bot.rules.systems.deadlands.reading import Reading
from bot.rules.systems.deadlands.sheet import Sheet
from bot.rules.text.names import clean_name
from bot.rules.text.wording import listed

_Named = list[tuple[str, Reading]]


def read_sheet(sheet: Sheet, text: str) -> Sheet:
    """A copy of the sheet with what the text says, be it typed stats or a stat block on one line."""
    if not statblocks.is_stat_block(text):
        return with_entries(sheet, read_entries(text))
    reading = statblocks.read_one(sheet, text)
    return replace(reading.sheet, unread=shorten(listed(reading.ignored, most=12), limits.TEXT_LENGTH))


def read_import(text: str) -> Import | None:
    if looks_like_json(text):
        characters = _read_json(text)
    elif statblocks.is_stat_block(text):
        characters = statblocks.read_many(text)
    else:
        return None
    characters = list(_numbered(characters))
    return Import(
        tuple(Recruit(name, sheet_text(reading.sheet)) for name, reading in characters),
        tuple(dict.fromkeys(item for _, reading in characters for item in reading.ignored)),
        tuple(_guesses(characters)),
    )


def _numbered(characters: _Named) -> Iterator[tuple[str, Reading]]:
    """A bestiary may have two of one name."""
    seen: Counter[str] = Counter()
    for name, reading in characters:
        seen[name.casefold()] += 1
        count = seen[name.casefold()]
        yield (name if count == 1 else f"{name[: limits.NAME_LENGTH - 4]} {count}"), reading


def _guesses(characters: _Named) -> Iterator[str]:
    unmarked = [name for name, reading in characters if all(one.name != EXTRA for one in reading.entries)]
    if unmarked:
        yield f"Nothing marks {listed(unmarked, most=4)} as a Wild Card or an Extra, so I took Wild Card."
    for name, reading in characters:
        yield from (f"{name}: {guess}." for guess in reading.guesses)


def _read_json(text: str) -> _Named:
    document = parse_json(text)
    if not isinstance(document, list):
        return [_read_actor(text, (), document)]
    if len(document) > limits.CHARACTERS:
        raise Refusal(f"That is too many characters: the limit is {limits.CHARACTERS}.")
    return [_read_actor(text, (index,), each) for index, each in enumerate(document)]


def _read_actor(text: str, root: Path, document: object) -> tuple[str, Reading]:
    try:
        name, reading = json_sheets.read(document)
        return clean_name(name[: limits.NAME_LENGTH] or "Stranger"), reading
    except Refusal as refusal:
        raise placed(text, root, refusal) from None
