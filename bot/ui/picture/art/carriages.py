"""What runs on the road."""

from collections.abc import Iterable

from bot.ui.picture.art.colours import BRASS, GOLD, IRON, WOOD, Livery, darker
from bot.ui.picture.art.figures import horse
from bot.ui.picture.art.parts import spoked_wheel
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.hulls import LENGTH


def team(pen: Pen, paint: Livery, *, moving: bool) -> None:
    horse(pen.at(7, 0.4), "#ece4d6", 0.88, galloping=moving)
    horse(pen.at(1, 0), "#8a5230", 0.9, galloping=moving)
    pen.at(0, 0).line(WOOD, 0.9, 15, 16, 44, 13.5, 56, 11)
    pen.line(IRON, 1.4, 16.5, 21.5, 12, 16)
    pen.line(paint.body, 2.4, 22, 19.6, 22, 15)
    pen.line(IRON, 0.3, 4, 20.5, 20, 23, 36, 24, 49, 29)


def carriage(pen: Pen, paint: Livery) -> None:
    pen.line(IRON, 1.3, 53, 9, 60, 11, LENGTH, 11)
    pen.shape(darker(paint.body), 45, 20, 48, 17, 60, 16, 60, 26, 51, 26, 50, 20.5)
    pen.box(paint.roof, 49, 25, 59, 27, 1)
    _cabin(pen, paint, 58, 90, (63, 85))
    spoked_wheel(pen, BRASS, 55, 7.5)
    spoked_wheel(pen, BRASS, 88, 10)


def towed_coach(pen: Pen, paint: Livery) -> None:
    pen.line(IRON, 1.3, 0, 11, LENGTH, 11)
    _cabin(pen, paint, 15, 85, (21, 30, 39, 61, 70, 79))
    spoked_wheel(pen, BRASS, 19, 8.5)
    spoked_wheel(pen, BRASS, 81, 10)


def _cabin(pen: Pen, paint: Livery, left: int, right: int, windows: Iterable[int]) -> None:
    door = (left + right) // 2
    pen.box(WOOD, right, 17, right + 8, 25, 1)
    pen.box(BRASS, right + 3.5, 17, right + 4.5, 25)
    pen.box(paint.body, left, 11.5, right, 34, 8)
    pen.shape(paint.body, left, 20, left - 1, 38, right + 1, 38, right, 20)
    pen.box(BRASS, door - 6, 12.5, door + 6, 37, 1.4)
    pen.box(darker(paint.body), door - 5.5, 13, door + 5.5, 36.5, 1.2)
    for x in (*windows, door):
        pen.box(paint.glass, x - 3.3, 26, x + 3.3, 35, 1.4)
        pen.shape(paint.trim, x - 3.3, 35, x, 35, x - 3.3, 28)
    pen.box(BRASS, left, 23, right, 23.6)
    pen.shape(BRASS, door - 2, 21, door + 2, 21, door + 2, 18, door, 16, door - 2, 18)
    pen.box(paint.roof, left - 2.5, 37.6, right + 2.5, 40, 1)
    for corner in (left - 1.5, right + 1.5):
        pen.disc(BRASS, corner, 41, 1.1)
    pen.box(GOLD, left - 3.4, 30.5, left - 1, 34.5, 0.8)
