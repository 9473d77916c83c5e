"""A unit: its arm and its strength in figures."""

import re
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.rules.model.refusal import Refusal
from bot.rules.text.names import choose, straight
from bot.rules.text.wording import quoted

MOST_FIGURES = 99
FURTHEST = 20_000

Position = Annotated[int, Meta(ge=0, le=FURTHEST)]


class Arm(StrEnum):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    GUNS = "guns"


class Sheet(Struct):
    arm: Arm
    strength: Annotated[int, Meta(ge=1, le=MOST_FIGURES)]
    figures: Annotated[int, Meta(ge=0, le=MOST_FIGURES)]
    """What is left of its strength."""
    at: Position | None = None
    """Its distance along the line, while it is on the ground."""
    activated: bool = False
    """Whether it has had this turn's activation."""


READY_MADES = {
    "Line company": "infantry 6",
    "Rifle battalion": "infantry 8",
    "Railway guard": "infantry 4",
    "Sappers": "infantry 3",
    "War band": "infantry 10",
    "Lancers": "cavalry 4",
    "Mounted scouts": "cavalry 2",
    "Field battery": "guns 2",
    "Siege battery": "guns 4",
}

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
    for number, word in re.findall(r"""(-?\d+(?:\.\d+)?)|([^\s\d,;:=.()"']+)""", typed):
        if number:
            if not (number.isdecimal() and len(number) < 9 and 1 <= int(number) <= MOST_FIGURES):
                raise Refusal(f"A unit has from 1 to {MOST_FIGURES} figures, not {quoted(number)}.")
            strengths.append(int(number))
        elif word not in _FILLERS:
            arms.append(_ARMS[choose(word, _ARMS, "kind of unit")])
    if len(set(arms)) > 1 or len(strengths) > 1 or not (arms or strengths):
        raise Refusal(f"A unit has one kind and one strength, which {quoted(text)} does not give. {_EXAMPLE}")
    return next(iter(arms), None), next(iter(strengths), None)
