"""The rolling stock."""

from PIL.Image import Image

from bot.rules.model.board import Setting, Shape
from bot.ui.picture.art import carriages, engines
from bot.ui.picture.art.colours import (
    BRASS,
    GOLD,
    INK,
    IRON,
    LANDS,
    RAILWAYS,
    RED,
    SILVER,
    STEEL,
    WHITE,
    WOOD,
    Livery,
    darker,
    lighter,
    mix,
)
from bot.ui.picture.art.parts import chassis, chevrons, ladder, planks, plating, slits
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.hulls import HEADROOM, LENGTH, ROAD_COACH, hull_of


def car_sprite(
    shape: Shape, armoured: bool, setting: Setting, livery: int, scale: float, moving: bool
) -> Image:
    """With its wheels on the bottom edge."""
    hull = hull_of(shape, setting)
    pen = Pen(LENGTH, hull.height + HEADROOM, scale)
    paint = _livery(shape, setting, livery, armoured)
    match shape:
        case Shape.CARRIAGE:
            carriages.team(pen, paint, moving=moving)
            carriages.carriage(pen, paint)
        case Shape.COACH if hull is ROAD_COACH:
            carriages.towed_coach(pen, paint)
        case Shape.LOCOMOTIVE:
            engines.smoke(pen, WHITE, 23, 63, moving=moving)
            engines.locomotive(pen, paint, armoured)
        case Shape.HIVE_ENGINE:
            engines.smoke(pen, mix(LANDS[setting].sky, WHITE, 0.4), 28, 63, moving=moving)
            engines.hive_engine(pen, paint, armoured)
        case _:
            chassis(pen)
            _BODIES[shape](pen, paint, armoured)
    return pen.finish()


def _livery(shape: Shape, setting: Setting, livery: int, armoured: bool) -> Livery:
    railway = RAILWAYS[setting]
    if armoured:
        return railway.engine._replace(body=railway.armour)
    if shape in (Shape.LOCOMOTIVE, Shape.TENDER, Shape.HIVE_ENGINE):
        return railway.engine
    if shape is Shape.CABOOSE:
        return railway.engine._replace(body=railway.caboose)
    bodies = railway.coaches if shape in (Shape.COACH, Shape.CARRIAGE) else railway.freight
    return railway.engine._replace(body=bodies[livery])


def _tender(pen: Pen, paint: Livery, armoured: bool) -> None:
    for index, x in enumerate(range(15, 66, 7)):
        pen.disc(INK, x, 39 + index * 5 % 4, 5.5)
        pen.disc(STEEL, x - 1, 42 + index * 5 % 4, 0.9)
    pen.box(STEEL, 78, 40, 87, 44, 1)
    if armoured:
        plating(pen, paint.body, 5, 14, 95, 39)
    else:
        pen.box(paint.body, 5, 14, 95, 39)
        pen.box(BRASS, 10, 18.5, 90, 34, 2)
        pen.box(paint.trim, 11, 19.5, 89, 33, 1.4)
        pen.shape(BRASS, 42, 26.2, 50, 30.5, 58, 26.2, 50, 22)
    pen.box(paint.roof, 3.5, 38, 96.5, 41, 1)


def _coach(pen: Pen, paint: Livery, armoured: bool) -> None:
    if armoured:
        plating(pen, paint.body, 5, 14, 95, 47)
        slits(pen, (16, 39, 61, 84), 36)
    else:
        pen.box(paint.body, 6, 14, 94, 47)
        pen.box(darker(paint.body), 6, 14, 94, 24)
        pen.box(BRASS, 6, 23.5, 94, 24.6)
        for x in range(11, 85, 14):
            pen.box(paint.glass, x - 0.5, 29, x + 8.5, 42, 2)
            pen.box(mix(paint.glass, BRASS, 0.7), x - 0.5, 38.5, x + 8.5, 42, 1)
    pen.box(paint.roof, 3, 45.5, 97, 49, 1.6)
    pen.box(paint.roof, 7, 46, 93, 52, 2.6)
    for x in range(16, 85, 11):
        pen.box(STEEL, x - 2, 48.8, x + 4, 50.3, 0.6)


def _boxcar(pen: Pen, paint: Livery, armoured: bool) -> None:
    (plating if armoured else planks)(pen, paint.body, 5, 14, 95, 49)
    shade = darker(paint.body)
    pen.box(shade, 37, 15, 63, 46)
    if armoured:
        slits(pen, (18, 50, 78), 37)
    else:
        pen.line(lighter(paint.body), 1.5, 39, 17, 61, 44, 39, 44, 61, 17, 39, 17, 39, 44)
        pen.line(lighter(paint.body), 1.5, 61, 17, 61, 44)
        pen.line(shade, 1.6, 8, 16, 33, 46)
        pen.line(shade, 1.6, 84, 16, 67, 46)
    pen.box(IRON, 33, 45.5, 80, 46.8)
    ladder(pen, SILVER, 90, 15, 48)
    pen.box(paint.roof, 3.5, 48.5, 96.5, 52, 1.2)


def _flatcar(pen: Pen, paint: Livery, armoured: bool) -> None:
    for x in (7, 28, 72, 93):
        pen.box(darker(WOOD), x - 1, 14, x + 1, 26, 0.5)
    if armoured:
        plating(pen, paint.body, 4, 11, 96, 18)
    else:
        pen.box(darker(WOOD), 4, 12.5, 96, 18)
        pen.box(lighter(WOOD), 4, 16, 96, 18)


def _caboose(pen: Pen, paint: Livery, armoured: bool) -> None:
    pen.box(IRON, 22, 46, 25, 56)
    pen.box(paint.body, 38, 46, 62, 58)
    pen.box(paint.roof, 35, 57, 65, 60, 1.2)
    (plating if armoured else planks)(pen, paint.body, 13, 14, 87, 45)
    if armoured:
        slits(pen, (26, 50, 74), 35)
    else:
        for x in (21, 44.5, 68):
            pen.box(darker(paint.body), x - 1, 27, x + 12, 41, 1.6)
            pen.box(paint.glass, x, 28, x + 11, 40, 1)
    for x in (41, 52):
        pen.box(paint.glass, x, 50, x + 7, 55.5, 1)
    for post, wall in ((6, 13), (94, 87)):
        pen.line(IRON, 1.1, post, 14, post, 45)
        pen.line(IRON, 1.1, post, 26, wall, 26)
    pen.box(paint.roof, 4, 44.5, 96, 48, 1.6)
    pen.disc(RED, 96.5, 38, 2.6)
    pen.disc(GOLD, 96.5, 38, 1.1)


def _tanker(pen: Pen, paint: Livery, armoured: bool) -> None:
    shade = darker(paint.body)
    pen.box(shade, 5, 16, 95, 50, 11)
    pen.box(paint.body, 5, 23, 95, 50, 11)
    pen.line(lighter(paint.body), 3, 16, 44, 84, 44)
    if armoured:
        plating(pen, paint.body, 14, 22, 86, 42)
    for x in (22, 78):
        pen.box(IRON, x - 1.3, 14, x + 1.3, 50)
    pen.shape(GOLD, 42, 28, 58, 28, 50, 41)
    pen.line(IRON, 1.5, 50, 36.5, 50, 33)
    pen.disc(IRON, 50, 30.3, 0.9)
    ladder(pen, IRON, 68, 17, 50)
    pen.box(SILVER, 8, 49.5, 92, 52)
    chevrons(pen, 4, 13.5, 96, 17.5)


def _flatbed(pen: Pen, paint: Livery, armoured: bool) -> None:
    for post, end in ((5, 16), (95, 84)):
        pen.line(SILVER, 1.1, post, 19, post, 29, end, 29, end, 19)
    plating(pen, paint.body, 4, 11 if armoured else 12, 96, 20)
    pen.box(SILVER, 4, 18.8, 96, 20)
    for left in (4, 81):
        chevrons(pen, left, 12, left + 15, 18.8)


def _wagon(pen: Pen, paint: Livery, armoured: bool) -> None:
    (plating if armoured else planks)(pen, paint.body, 5, 14, 95, 28)
    if armoured:
        slits(pen, (16, 39, 61, 84), 21.5)
    else:
        for x in (6, 36, 64, 94):
            pen.box(IRON, x - 1, 14, x + 1, 28)
    pen.box(darker(paint.body), 4, 27, 96, 29, 0.6)


def _gun_wagon(pen: Pen, paint: Livery, armoured: bool) -> None:
    pen.line(IRON, 3, 10, 46, 44, 37)
    pen.line(IRON, 5, 28, 41.3, 56, 34)
    pen.line(STEEL, 4.2, 9, 46.3, 11, 45.8)
    gun = RAILWAYS[Setting.CAMPAIGN].armour
    pen.shape(darker(gun), 33, 26, 38, 45, 58, 45, 66, 38, 66, 26)
    pen.shape(gun, 33, 26, 38, 45, 52, 45, 52, 26)
    slits(pen, (45,), 40)
    (plating if armoured else planks)(pen, paint.body, 5, 14, 95, 26)
    pen.box(darker(paint.body), 4, 25, 96, 27, 0.6)


_BODIES = {
    Shape.TENDER: _tender,
    Shape.COACH: _coach,
    Shape.BOXCAR: _boxcar,
    Shape.FLATCAR: _flatcar,
    Shape.CABOOSE: _caboose,
    Shape.TANKER: _tanker,
    Shape.FLATBED: _flatbed,
    Shape.WAGON: _wagon,
    Shape.GUN_WAGON: _gun_wagon,
}
