"""Units as people type them: "infantry 6"."""

import re

from msgspec.structs import replace

from bot.rules.model.refusal import Problems, Refusal
from bot.rules.systems.hove.sheet import MOST_FIGURES, Arm, Sheet
from bot.rules.text.names import choose, straight
from bot.rules.text.wording import quoted

_USUAL_STRENGTH = {Arm.INFANTRY: 6, Arm.CAVALRY: 4, Arm.GUNS: 2}
_ARMS = {arm.value: arm for arm in Arm} | {"foot": Arm.INFANTRY, "horse": Arm.CAVALRY, "artillery": Arm.GUNS}
_FILLERS = ("figure", "figures", "figs", "strength", "of", "x", "×")
_EXAMPLE = "Write a unit like infantry 6, cavalry 4 or guns 2."


def parse_sheet(text: str) -> Sheet:
    arm, strength = _read(text)
    if not arm:
        raise Refusal(f"Say what kind of unit that is. {_EXAMPLE}")
    strength = strength or _USUAL_STRENGTH[arm]
    return Sheet(arm, strength, strength)


def edit_sheet(sheet: Sheet, text: str) -> Sheet:
    """A new strength keeps the losses taken so far."""
    arm, strength = _read(text)
    strength = strength or sheet.strength
    figures = max(0, strength - (sheet.strength - sheet.figures))
    return replace(sheet, arm=arm or sheet.arm, strength=strength, figures=figures)


def sheet_text(sheet: Sheet) -> str:
    return f"{sheet.arm} {sheet.strength}"


def _read(text: str) -> tuple[Arm | None, int | None]:
    typed = straight(text).casefold()
    arms: list[Arm] = []
    strengths: list[int] = []
    problems = Problems("cavalry 4")
    for number, word in re.findall(r"""(-?\d+(?:\.\d+)?)|([^\s\d,;:=.()"']+)""", typed):
        if number.isdecimal() and len(number) < 9 and 1 <= int(number) <= MOST_FIGURES:
            strengths.append(int(number))
        elif number:
            problems.add(f"A unit has from 1 to {MOST_FIGURES} figures, not {quoted(number)}.")
        elif word not in _FILLERS:
            with problems.gather():
                arms.append(_ARMS[choose(word, _ARMS, "kind of unit")])
    problems.refuse()
    if len(set(arms)) > 1 or len(strengths) > 1 or not (arms or strengths):
        raise Refusal(f"A unit has one kind and one strength, which {quoted(text)} does not give. {_EXAMPLE}")
    return next(iter(arms), None), next(iter(strengths), None)
