"""Characters from elsewhere: pasted stat blocks, and the generic JSON export of savaged.us."""

import re
from textwrap import shorten

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules import limits
from bot.rules.deadlands import statblocks
from bot.rules.deadlands.notation import normal, read_entries, sheet_text, with_entries
from bot.rules.deadlands.sheet import Sheet
from bot.rules.deadlands.statblocks import Reading
from bot.rules.files.documents import convert, parse_json
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal, listed, quoted
from bot.rules.rolls import signed
from bot.rules.system import Import, Recruit


class _Trait(Struct, rename="camel"):
    name: str
    die_value: int | str
    mod: int | str | None = None

    def __str__(self) -> str:
        mod = str(self.mod or "").strip()
        bonus = signed(int(mod)) if re.fullmatch(r"[+-]?\d{1,4}", mod) else f" {mod}"
        return normal(f"{self.name} d{str(self.die_value).lstrip('dD')}{bonus}")


class _Edge(Struct):
    name: str


class _Savaged(Struct, rename="camel"):
    name: str
    attributes: list[_Trait]
    skills: list[_Trait] = field(default_factory=list)
    edges: list[_Edge] = field(default_factory=list)
    wildcard: bool = True
    parry_total: int | str | None = None
    toughness_total: int | str | None = None


def read_sheet(sheet: Sheet, text: str) -> Sheet:
    """A copy of the sheet with what the text says, be it typed stats or a stat block on one line."""
    if not statblocks.is_stat_block(text):
        return with_entries(sheet, read_entries(text))
    reading = statblocks.read_one(sheet, text)
    return replace(reading.sheet, unread=shorten(listed(reading.ignored, most=12), limits.TEXT_LENGTH))


def read_import(text: str) -> Import | None:
    if re.match(r"\s*(?:\{|\[\s*[{\]])", text):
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
    documents = document if isinstance(document, list) else [document]
    if not 1 <= len(documents) <= limits.CHARACTERS:
        raise Refusal(f"That file holds {len(documents)} characters. Import from 1 to {limits.CHARACTERS}.")
    return [_read_savaged(each) for each in documents]


def _read_savaged(document: object) -> tuple[str, Reading]:
    if isinstance(document, dict) and "attribute_assignments" in document:
        raise Refusal("That is savaged.us's own save format. Use its generic JSON export instead.")
    if not isinstance(document, dict) or "attributes" not in document:
        raise Refusal("That JSON has no attributes. I read the generic JSON export of savaged.us.")
    character, reading = convert(document, _Savaged), Reading(Sheet())
    name = clean_name(character.name)
    totals = {"Parry": character.parry_total, "Toughness": character.toughness_total}
    try:
        for attribute in character.attributes:
            reading.add(read_entries(str(attribute)))
        for skill in character.skills:
            if skill.die_value not in (0, "0", ""):
                reading.skill(str(skill))
        for edge in character.edges:
            reading.edge(edge.name)
        reading.add(read_entries(", ".join(f"{stat} {total}" for stat, total in totals.items() if total)))
    except Refusal as refusal:
        raise Refusal(f"In the character {quoted(name)}: {refusal}") from None
    reading.sheet.extra = not character.wildcard
    used = _Savaged.__struct_encode_fields__
    reading.ignored += [key[:40] for key, value in document.items() if value and key not in used]
    return name, reading
