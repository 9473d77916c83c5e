"""What pulls: the steam locomotive and the hive engine."""

from bot.ui.picture.art.colours import BRASS, GOLD, INK, IRON, SILVER, STEEL, Livery, darker, lighter
from bot.ui.picture.art.parts import chassis, chevrons, coupling, ladder, plating, slits, spoked_wheel
from bot.ui.picture.art.pen import Pen

_PLUME = ((2, 2, 3), (8, 5, 4.4), (16, 6.5, 5.4), (25, 7, 5), (33, 7.5, 4), (42, 8, 3), (50, 8.5, 2))
_WISP = ((0, 2.5, 2), (1.5, 8, 3))


def smoke(pen: Pen, colour: str, x: float, y: float, *, moving: bool) -> None:
    """It streams back from a moving engine, and rises from a standing one."""
    for dx, dy, radius in _PLUME if moving else _WISP:
        pen.disc(colour, x + dx, y + dy, radius)


def locomotive(pen: Pen, paint: Livery, armoured: bool) -> None:
    coupling(pen, 60, 100)
    pen.box(IRON, 12, 9, 96, 21)
    if armoured:
        pen.box(IRON, 19, 40, 27, 60)
        pen.box(darker(paint.body), 17.5, 58, 28.5, 62, 1)
        pen.shape(darker(paint.body), 1, 3, 8, 30, 18, 41, 64, 41, 64, 14, 18, 14, 18, 3)
        plating(pen, paint.body, 18, 14, 64, 41)
        plating(pen, paint.body, 64, 14, 95, 52)
        slits(pen, (73, 87), 42)
        pen.disc(GOLD, 10, 27, 2)
    else:
        pen.box(IRON, 20, 40, 26, 50)
        pen.shape(IRON, 20, 48, 26, 48, 31, 58, 29, 62, 17, 62, 15, 58)
        pen.box(BRASS, 15, 57.3, 31, 58.8)
        for x, top in ((38, 48), (53, 50)):
            pen.box(BRASS, x - 4, 36, x + 4, top, 3.6)
        pen.box(paint.body, 11, 21, 66, 41, 5)
        pen.box(lighter(paint.body), 28, 35, 66, 38)
        pen.box(IRON, 10, 21, 28, 41, 5)
        for x in (29, 45, 60):
            pen.box(BRASS, x - 0.7, 21, x + 0.7, 41)
        pen.box(paint.trim, 8, 41, 16, 49, 1)
        pen.box(GOLD, 6.5, 42.5, 10, 47.5, 1)
        pen.box(paint.trim, 66, 19, 94, 52)
        pen.box(darker(paint.trim), 69, 24, 91, 32, 1)
        for x in (69, 81):
            pen.box(paint.glass, x, 36, x + 10, 48, 1.6)
        pen.box(BRASS, 12, 19.6, 94, 21.2)
        pen.shape(paint.trim, 0.5, 1.5, 14, 1.5, 14, 17, 10, 17)
        for x in (4, 8, 12):
            pen.line(darker(paint.trim), 0.8, x, 2.5, 9.5 + x / 3.5, 14)
    pen.box(paint.roof, 62, 51, 97, 55, 1.6)
    rims = STEEL if armoured else lighter(paint.trim)
    for x, radius in ((21, 5), (33, 5), (54, 11), (79, 11)):
        spoked_wheel(pen, rims, x, radius)
    pen.box(STEEL, 18, 11, 34, 18, 2)
    pen.line(SILVER, 1.7, 34, 14.5, 57, 7.5, 82, 7.5)
    if armoured:
        plating(pen, paint.body, 18, 12, 95, 23)


def hive_engine(pen: Pen, paint: Livery, armoured: bool) -> None:
    chassis(pen)
    for x, top in ((27, 62), (37, 59)):
        pen.box(IRON, x - 3, 50, x + 3, top)
        pen.box(SILVER, x - 3.8, top - 3, x + 3.8, top - 1)
    pen.shape(darker(paint.body), 5, 14, 5, 36, 19, 52, 22, 52, 22, 14)
    plating(pen, paint.body, 20, 14, 62, 50)
    plating(pen, darker(paint.body) if armoured else STEEL, 62, 14, 96, 50)
    pen.box(paint.roof, 18, 49, 97, 52, 1)
    pen.disc(IRON, 32, 34, 9)
    pen.disc("#ff9a3c", 32, 34, 7)
    for y in (30, 34, 38):
        pen.box(IRON, 24.5, y - 0.9, 39.5, y + 0.9)
    for x in (46, 50, 54, 58):
        pen.line(INK, 1.6, x, 27, x, 41)
    for x in (66, 77):
        pen.box(paint.glass, x, 35, x + 9, 44, 1)
    ladder(pen, SILVER, 91.5, 15, 48)
    chevrons(pen, 18, 14, 88, 20)
    pen.shape(SILVER, 0, 1, 11, 1, 17, 22, 7, 22)
    pen.shape(STEEL, 6, 1, 11, 1, 17, 22, 12, 22)
    pen.disc(GOLD, 10, 33, 2.6)
