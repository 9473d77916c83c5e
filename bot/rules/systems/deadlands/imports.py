"""Characters from elsewhere: pasted stat blocks, and the generic JSON export of savaged.us."""

from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import shorten

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules.files.documents import convert, looks_like_json, parse_json
from bot.rules.files.source_lines import Path, placed
from bot.rules.model import limits
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import statblocks
from bot.rules.systems.deadlands.notation import normal, read_entries, sheet_text, with_entries
from bot.rules.systems.deadlands.sheet import Sheet
from bot.rules.systems.deadlands.statblocks import Reading
from bot.rules.text.names import clean_name
from bot.rules.text.wording import listed

_Figure = float | str | None


def _typed(figure: _Figure) -> str:
    """A number that came as 8, 8.0 or "8". Zero says nothing, like a missing one."""
    text = f"{figure:g}" if isinstance(figure, float) else (figure or "").strip()
    return "" if text == "0" else text


class _Trait(Struct, rename="camel"):
    name: str
    die_value: _Figure
    mod: _Figure = None

    def __str__(self) -> str:
        mod = _typed(self.mod)
        sign = "+" if mod[:1].isdigit() else ""
        return normal(f"{self.name} d{_typed(self.die_value).lstrip('dD')} {sign}{mod}")


class _Edge(Struct):
    name: str


class _Savaged(Struct, rename="camel"):
    name: str
    attributes: list[_Trait]
    skills: list[_Trait] = field(default_factory=list)
    edges: list[_Edge] = field(default_factory=list)
    wildcard: bool = True
    parry_total: _Figure = None
    toughness_total: _Figure = None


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
    return Import(
        tuple(Recruit(name, sheet_text(reading.sheet)) for name, reading in characters),
        tuple(dict.fromkeys(item for _, reading in characters for item in reading.ignored)),
    )


def _read_json(text: str) -> list[tuple[str, Reading]]:
    document = parse_json(text)
    if not isinstance(document, list):
        return [_read_savaged(text, (), document)]
    return [_read_savaged(text, (index,), each) for index, each in enumerate(document)]


def _read_savaged(text: str, root: Path, document: object) -> tuple[str, Reading]:
    @contextmanager
    def blaming(*path: str | int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise placed(text, (*root, *path), refusal) from None

    with blaming():
        if isinstance(document, dict) and "attribute_assignments" in document:
            raise Refusal("That is savaged.us's own save format. Use its generic JSON export instead.")
        if not isinstance(document, dict) or "attributes" not in document:
            raise Refusal(
                "That JSON has no attributes. I read the generic JSON export of savaged.us; "
                "for a Highball export, use `/gm load`."
            )
    character = convert(document, _Savaged, text, root)
    reading = Reading(Sheet(extra=not character.wildcard))
    for index, attribute in enumerate(character.attributes):
        with blaming("attributes", index):
            reading.add(read_entries(str(attribute)))
    for index, skill in enumerate(character.skills):
        with blaming("skills", index):
            if _typed(skill.die_value):
                reading.skill(str(skill))
    for edge in character.edges:
        reading.edge(edge.name)
    for stat, total in (("parry", character.parry_total), ("toughness", character.toughness_total)):
        with blaming(f"{stat}Total"):
            reading.add(read_entries(f"{stat} {_typed(total)}") if _typed(total) else [])
    used = _Savaged.__struct_encode_fields__
    reading.ignored += [key[:40] for key, value in document.items() if value and key not in used]
    with blaming("name"):
        return clean_name(character.name), reading
