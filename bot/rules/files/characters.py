"""Characters from a paste or a file."""

from bot.rules.refusal import Refusal
from bot.rules.roster import read_sheet
from bot.rules.system import AnySystem, Import, Recruit


def read_characters(system: AnySystem, text: str) -> Import:
    """Read the system's own formats, or else one "Name: sheet" a line. All of it, or a refusal."""
    if found := system.read_import(text):
        return found
    recruits = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            name, _, sheet = line.partition(":")
            try:
                recruits.append(Recruit(name.strip(), system.sheet_text(read_sheet(system, sheet))))
            except Refusal as refusal:
                raise Refusal(f"Line {number}: {refusal}") from None
    return Import(tuple(recruits))
