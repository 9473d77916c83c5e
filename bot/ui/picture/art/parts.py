"""What many kinds of car have in common."""

import math
from collections.abc import Iterable

from bot.ui.picture.art.colours import INK, IRON, SILVER, STEEL, darker, lighter
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.hulls import FLOOR, LENGTH

_WARNING = "#f2c230"


def chassis(pen: Pen) -> None:
    """A frame on two bogies, with a coupling at each end."""
    coupling(pen, 0, LENGTH)
    pen.line(IRON, 1, 34, 11, 42, 7, 58, 7, 66, 11)
    for x in (14, 26, 74, 86):
        pen.disc(IRON, x, 5.3, 5.3)
        pen.ring(SILVER, x, 5.3, 4.2, 0.8)
    for x in (14, 74):
        pen.line(STEEL, 2.2, x, 5.3, x + 4, 7, x + 8, 7, x + 12, 5.3)
    pen.box(IRON, 4, 10, 96, FLOOR + 1)


def coupling(pen: Pen, left: float, right: float) -> None:
    pen.box(IRON, left, 10.8, right, 13)
    for x in (left, right):
        pen.box(IRON, x - 1.5, 9.5, x + 1.5, 14.3)


def spoked_wheel(pen: Pen, colour: str, x: float, radius: float) -> None:
    for spoke in range(6):
        dx, dy = (0.88 * radius * along(spoke * math.pi / 6 + 0.2) for along in (math.cos, math.sin))
        pen.line(colour, radius / 11, x - dx, radius - dy, x + dx, radius + dy)
    pen.ring(colour, x, radius, radius - 0.3, radius / 5)
    pen.ring(IRON, x, radius, radius, radius / 11)
    pen.disc(colour, x, radius, radius / 4)


def plating(pen: Pen, colour: str, left: float, bottom: float, right: float, top: float) -> None:
    """Riveted plates."""
    pen.box(colour, left, bottom, right, top)
    plates = max(1, round((right - left) / 22))
    length = (right - left) / plates
    for plate in range(plates):
        start = left + plate * length
        if plate:
            pen.box(darker(colour), start - 0.4, bottom, start + 0.4, top)
        for step in range(4):
            for y in (bottom + 2, top - 2):
                pen.disc(lighter(lighter(colour)), start + length * (step + 0.5) / 4, y, 0.7)


def slits(pen: Pen, xs: Iterable[float], y: float) -> None:
    for x in xs:
        pen.box(INK, x - 5, y - 1.4, x + 5, y + 1.4, 1)


def planks(pen: Pen, colour: str, left: float, bottom: float, right: float, top: float) -> None:
    pen.box(colour, left, bottom, right, top)
    for y in range(int(bottom) + 5, int(top) - 1, 5):
        pen.box(darker(colour), left, y - 0.25, right, y + 0.25)


def ladder(pen: Pen, colour: str, x: float, bottom: int, top: int) -> None:
    for rail in (x - 2.5, x + 2.5):
        pen.line(colour, 0.9, rail, bottom, rail, top)
    for y in range(bottom + 3, top, 5):
        pen.line(colour, 0.9, x - 2.5, y, x + 2.5, y)


def chevrons(pen: Pen, left: int, bottom: float, right: int, top: float) -> None:
    pen.box(_WARNING, left, bottom, right, top)
    for x in range(left + 1, right - 5, 7):
        pen.shape(IRON, x, bottom, x + 3, bottom, x + 6, top, x + 3, top)
