"""Moves: rulings that are kept on a sheet, as "Bolt (Spellcasting vs 4: 2d6 damage)"."""

import re
from collections.abc import Iterable

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling, SheetMove
from bot.rules.model.scene import Anyone
from bot.rules.rulings import checks
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import clean_name, same_name, straight
from bot.rules.text.wording import quoted

EXAMPLE = "Bolt (Spellcasting vs 4: 2d6 damage)"

_WRITTEN = re.compile(
    r"(?:^|(?<=[,;\n)]))\s{0,4}([^,;:()\n]{1,80})\(([^():]{1,100}):((?:[^()]|\([^()]{0,9}\)){0,500})\)"
)
_CHECK = re.compile(r"(save )?(.*?)(?: ?([+-]\d{1,4}))?(?: vs\.? (?:(-?\d{1,4})|(.+)))?", re.IGNORECASE)
_ELSE = re.compile(r"[,;]? ?\belse\b:?", re.IGNORECASE)
_FORGET = re.compile(r"(?:^|(?<=[,;\n]))\s{0,4}(?:forget|no) ([^,;\n]{1,80})", re.IGNORECASE)
_NO_CHECK = "use"


def split(system: AnySystem, text: str) -> tuple[str, list[SheetMove]]:
    """Take the moves out of a typed sheet, and give the rest for the system to read.

    A bracket holds a move if what is before its colon has "vs", starts with "save" or is "use". So does one
    with a trait there and an effect after. Any other is the system's, as a weapon's ranges are.
    """
    found: list[SheetMove] = []

    def take(written: re.Match[str]) -> str:
        check = " ".join(straight(written[2]).split())
        try:
            found.append(SheetMove(clean_name(written[1], "move's name"), _ruling(system, check, written[3])))
        except Refusal as refusal:
            if not re.search(r"^use$|^save | vs\b", check, re.IGNORECASE):
                return written[0]
            raise Refusal(f"In {quoted(written[1])}: {refusal} A move is written like {EXAMPLE}.") from None
        return ""

    rest = _WRITTEN.sub(take, text)
    return (_without_gaps(rest) if found else text), merged([], found)


def edit(system: AnySystem, who: Anyone, text: str) -> str:
    """Add or replace the moves in `text`, drop those named as "no Bolt", and give the rest of it."""
    rest, typed = split(system, text)
    kept = merged(who.moves, typed)

    def forget(written: re.Match[str]) -> str:
        named = [move for move in kept if same_name(move.name, written[1].strip())]
        if named:
            kept.remove(named[0])
        return "" if named else written[0]

    left = _FORGET.sub(forget, rest)
    who.moves = kept
    return rest if left == rest else _without_gaps(left)


def merged(old: Iterable[SheetMove], new: Iterable[SheetMove]) -> list[SheetMove]:
    moves = list({move.name.casefold(): move for move in (*old, *new)}.values())
    if len(moves) > limits.MOVES:
        raise Refusal(
            f"A sheet keeps at most {limits.MOVES} moves. Drop one by editing in “no” and its name."
        )
    return moves


def text(move: SheetMove) -> str:
    """As it would be typed. A save is written with what it saves from first."""
    ruling = move.ruling
    first, other = (ruling.failure, ruling.success) if ruling.save else (ruling.success, ruling.failure)
    check = f"{'save ' if ruling.save else ''}{checks.check_text(ruling)}" if ruling.trait else _NO_CHECK
    return f"{move.name} ({check}: {first or 'nothing'}{other and f'; else {other}'})"


def sheet_text(system: AnySystem, who: Anyone) -> str:
    """A character's whole sheet as it would be typed, moves included."""
    return ", ".join(filter(None, [system.sheet_text(who.sheet), *who.perks, *map(text, who.moves)]))


def _ruling(system: AnySystem, check: str, effects: str) -> Ruling:
    first, *others = (part.strip(" ,;") for part in _ELSE.split(effects, maxsplit=1))
    other = others[0] if others else ""
    if first.casefold() == "nothing":
        first = ""
    found = _CHECK.fullmatch(check)
    if check.casefold() == _NO_CHECK or not found:
        return checks.vetted(system, None, Ruling(success=first, failure=other))
    save, trait, modifier, tn, against = found.groups()
    success, failure = (other, first) if save else (first, other)
    ruling = Ruling(
        trait,
        tn=int(tn) if tn else None,
        against=against or "",
        modifier=int(modifier or 0),
        success=success,
        failure=failure,
        save=bool(save),
    )
    return checks.vetted(system, None, ruling)


def _without_gaps(text: str) -> str:
    return re.sub(r",(?:[ \t]*,)+", ",", text).strip(" ,;\n")
