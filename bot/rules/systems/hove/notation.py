"""Units as people type them: "infantry 6"."""

import re
from difflib import get_close_matches

from msgspec.structs import replace

from bot.rules.model.refusal import Refusal
from bot.rules.systems.hove.sheet import MOST_FIGURES, Arm, Sheet
from bot.rules.text.names import matches, straight
from bot.rules.text.wording import quoted

_USUAL_STRENGTH = {Arm.INFANTRY: 6, Arm.CAVALRY: 4, Arm.GUNS: 2}
_ARMS = {arm.value: arm for arm in Arm} | {"foot": Arm.INFANTRY, "horse": Arm.CAVALRY, "artillery": Arm.GUNS}
_FILLERS = ("figure", "figures", "figs", "strength", "of", "x", "×")
_MOST_PROBLEMS = 6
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
    problems: list[str] = []
    for number, word in re.findall(r"""(-?\d+(?:\.\d+)?)|([^\s\d,;:=.()"']+)""", typed):
        if len(problems) == _MOST_PROBLEMS:
            break
        if number.isdecimal() and len(number) < 9 and 1 <= int(number) <= MOST_FIGURES:
            strengths.append(int(number))
        elif number:
            problems.append(f"A unit has from 1 to {MOST_FIGURES} figures, not {quoted(number)}.")
        elif len(fits := matches(word, _ARMS)) == 1 and word not in _FILLERS:
            arms.append(_ARMS[fits[0]])
        elif word not in _FILLERS:
            near = get_close_matches(word[:40], _ARMS, n=1, cutoff=0.65)
            problems.append(
                f"There is no kind of unit {quoted(word)}.{f' Did you mean {near[0]}?' if near else ''}"
            )
    if problems:
        raise Refusal(" ".join([*dict.fromkeys(problems), _EXAMPLE]))
    if len(set(arms)) > 1 or len(strengths) > 1 or not (arms or strengths):
        raise Refusal(f"A unit has one kind and one strength, which {quoted(text)} does not give. {_EXAMPLE}")
    return next(iter(arms), None), next(iter(strengths), None)
