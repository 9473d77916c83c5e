"""Characters from a paste or a file."""

from dataclasses import replace
from itertools import count

import msgspec

from bot.rules.files.documents import looks_like_json
from bot.rules.files.lists import Row, SheetList
from bot.rules.files.text import plain, unfenced
from bot.rules.gm.roster import read_moves, read_sheet
from bot.rules.model import limits
from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.perks import playing
from bot.rules.rulings import moves
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import clean_name, tidy
from bot.rules.text.wording import quoted

_BAD_LINES = 4
"""A list is read no further once so many of its lines are wrong."""


def read_characters(system: AnySystem, text: str, scene: AnyScene | None = None) -> Import:
    """Read the system's own formats, or else one "Name: sheet" a line. All of it, or a refusal.

    With `scene`, a sheet may name the perks that its scenario defines.
    """
    text = unfenced(plain(text))
    if not text.strip():
        raise Refusal("There is nothing to import. Give one character a line, as “Name: sheet”.")
    if found := system.read_import(text):
        found = _named_apart(found)
    elif looks_like_json(text):
        raise Refusal(
            f"That is JSON of a kind that {system.title} can't import. Give one character a line, as "
            "“Name: sheet”, or for a Highball export use `/gm load`."
        )
    else:
        found = _read_list(system, text, scene)
    if not found.recruits:
        raise Refusal("I found no characters in that. Give one a line, as “Name: sheet”.")
    if scene and not found.bring and len({recruit.side for recruit in found.recruits}) == 1:
        return replace(found, bring=system.most_fielded(scene))
    return found


def bare_sheet(system: AnySystem, text: str, scene: AnyScene | None) -> object:
    """The system's own part of a typed sheet, without its moves or a scenario's perks."""
    return read_sheet(system, playing.split(scene, text)[0] if scene else text)


def rewritten(system: AnySystem, text: str, scene: AnyScene | None, change: str = "") -> str:
    """A typed sheet as the system would write it, after any change. Its moves and perks stay."""
    typed, perks = playing.split(scene, text) if scene else (text, [])
    sheet = read_sheet(system, typed)
    stats = system.sheet_text(system.edit_sheet(sheet, change) if change else sheet)
    return ", ".join([stats, *perks, *map(moves.text, read_moves(system, typed))])


def _read_list(system: AnySystem, text: str, scene: AnyScene | None) -> Import:
    sheets, problems = SheetList(system, text), list[str]()
    recruits: dict[str, Recruit] = {}
    for row in sheets.rows():
        try:
            _enrol(recruits, _recruit(system, row, scene))
        except Refusal as refusal:
            problems.append(f"Line {row.line}: {refusal}")
            if len(problems) == _BAD_LINES or len(recruits) == limits.CHARACTERS:
                break
    if problems:
        raise Refusal("\n".join(problems))
    return Import(tuple(recruits.values()), tuple(sheets.ignored))


def _recruit(system: AnySystem, row: Row, scene: AnyScene | None) -> Recruit:
    if not row.sheet:
        example = f"{clean_name(row.name)}: {next(iter(system.ready_mades), system.default_sheet)}"
        raise Refusal(f"{quoted(row.name)} has no sheet. Put one after a colon, as in {quoted(example)}.")
    return Recruit(row.name, rewritten(system, row.sheet, scene), row.side)


def _named_apart(found: Import) -> Import:
    """Another program's file may hold names that are too long, or the same. That costs only the name."""
    recruits: dict[str, Recruit] = {}
    notes, benched = list(found.notes), list(found.benched)
    for recruit in found.recruits:
        name = tidy(recruit.name)[: limits.NAME_LENGTH].strip() or "Nameless"
        variants = (name if n == 1 else f"{name[: limits.NAME_LENGTH - 4].rstrip()} {n}" for n in count(1))
        free = next(variant for variant in variants if variant.casefold() not in recruits)
        if free != tidy(recruit.name):
            notes.append(f"{quoted(recruit.name)} comes in as {free}, since names are short and all differ.")
            if recruit.name in found.benched:
                benched.append(free)
        side = tidy(recruit.side or found.side)[: limits.NAME_LENGTH]
        _enrol(recruits, msgspec.structs.replace(recruit, name=free, side=side))
    return replace(found, recruits=tuple(recruits.values()), notes=tuple(notes), benched=tuple(benched))


def _enrol(recruits: dict[str, Recruit], recruit: Recruit) -> None:
    name, side = clean_name(recruit.name), recruit.side and clean_name(recruit.side, "side")
    if name.casefold() in recruits:
        raise Refusal(f"Two characters are called {quoted(name)}. Give each a name of their own.")
    if len(recruits) == limits.CHARACTERS:
        raise Refusal(f"That is too many characters: the limit is {limits.CHARACTERS}.")
    recruits[name.casefold()] = msgspec.structs.replace(recruit, name=name, side=side)
