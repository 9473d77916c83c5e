"""Characters from a paste or a file."""

from bot.rules.files.documents import looks_like_json
from bot.rules.files.lists import Row, SheetList
from bot.rules.files.text import plain, unfenced
from bot.rules.gm.roster import read_sheet
from bot.rules.model import limits
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import clean_name
from bot.rules.text.wording import quoted


def read_characters(system: AnySystem, text: str) -> Import:
    """Read the system's own formats, or else one "Name: sheet" a line. All of it, or a refusal."""
    text = unfenced(plain(text))
    if not text.strip():
        raise Refusal("There is nothing to import. Give one character a line, as “Name: sheet”.")
    recruits: dict[str, Recruit] = {}
    if found := system.read_import(text):
        for recruit in found.recruits:
            _enrol(recruits, recruit)
        ignored = found.ignored
    elif looks_like_json(text):
        raise Refusal(
            f"That is JSON of a kind that {system.title} can't import. Give one character a line, as "
            "“Name: sheet”, or for a Highball export use `/gm load`."
        )
    else:
        sheets = SheetList(system, text)
        for row in sheets.rows():
            try:
                _enrol(recruits, _recruit(system, row))
            except Refusal as refusal:
                raise Refusal(f"Line {row.line}: {refusal}") from None
        ignored = tuple(sheets.ignored)
    if not recruits:
        raise Refusal("I found no characters in that. Give one a line, as “Name: sheet”.")
    return Import(tuple(recruits.values()), ignored)


def _recruit(system: AnySystem, row: Row) -> Recruit:
    if not row.sheet:
        example = f"{clean_name(row.name)}: {next(iter(system.ready_mades), system.default_sheet)}"
        raise Refusal(f"{quoted(row.name)} has no sheet. Put one after a colon, as in {quoted(example)}.")
    return Recruit(row.name, system.sheet_text(read_sheet(system, row.sheet)), row.side)


def _enrol(recruits: dict[str, Recruit], recruit: Recruit) -> None:
    name, side = clean_name(recruit.name), recruit.side and clean_name(recruit.side, "side")
    if name.casefold() in recruits:
        raise Refusal(f"Two characters are called {quoted(name)}. Give each a name of their own.")
    if len(recruits) == limits.CHARACTERS:
        raise Refusal(f"That is too many characters: the limit is {limits.CHARACTERS}.")
    recruits[name.casefold()] = Recruit(name, recruit.sheet, side)
