"""What stands beside, over and under the train at each kind of feature, and the light that it is seen in."""

from PIL import Image

from bot.rules.model.board import Setting
from bot.rules.model.route import Terrain
from bot.ui.picture.art import scenery
from bot.ui.picture.art.colours import (
    AMBER,
    CLEAR,
    GOLD,
    INK,
    IRON,
    LANDS,
    RED,
    SILVER,
    STEEL,
    WHITE,
    WOOD,
    darker,
    lighter,
    mix,
)
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.plan import WIDTH

ROCK = "#191720"
RIVER = "#3f86b8"
TRESTLE_HEIGHT = 150

_HEIGHT = 84
"""Of a backdrop, in the units of a car."""
_NIGHT = (0.2, 0.29, 0.62)
_DIM = (0.62, 0.64, 0.8)
_LIT = 234
"""On a car, anything this bright is a lamp or a window, and stays so."""


def darkened(image: Image.Image) -> Image.Image:
    """Land by night."""
    return _tinted(image, _NIGHT)


def dimmed(image: Image.Image) -> Image.Image:
    """A car by night or in a tunnel."""
    lamps = image.convert("L").point([255 if level >= _LIT else 0 for level in range(256)])
    return Image.composite(image, _tinted(image, _DIM), lamps)


def _tinted(image: Image.Image, shares: tuple[float, ...]) -> Image.Image:
    table = [round(level * share) for share in shares for level in range(256)]
    return image.point([*table, *range(256)] if image.mode == "RGBA" else table)


def country(setting: Setting, height: int, dark: bool) -> Image.Image:
    tile = scenery.tile(setting, height)
    return darkened(tile) if dark else tile


def foreground(setting: Setting, dark: bool) -> Image.Image:
    ground = scenery.ground(setting)
    return darkened(ground) if dark else ground


def stars(moon: bool) -> Image.Image:
    pen = Pen(WIDTH, 60)
    for star in range(22):
        pen.disc(WHITE, (star * 137 + 20) % WIDTH, 8 + star * 53 % 46, 1 + star % 3 * 0.4)
    if moon:
        pen.disc("#fff6d6", 610, 34, 17)
        pen.disc(CLEAR, 618, 39, 14)
    return pen.finish()


def backdrop(terrain: Terrain, setting: Setting, scale: float, night: bool) -> Image.Image:
    """Behind the cars, with the rail on its bottom edge."""
    pen = Pen(WIDTH / scale, _HEIGHT, scale)
    BACKDROPS[terrain](pen, round(WIDTH / scale), setting)
    sprite = pen.finish()
    # A tunnel has its own lamps. Nothing else has any, however white its walls.
    return _tinted(sprite, _DIM) if night and terrain is not Terrain.TUNNEL else sprite


def _tunnel(pen: Pen, length: int, setting: Setting) -> None:
    wall, rib = "#2a2733", "#4a3b30" if setting is Setting.FRONTIER else "#454454"
    pen.box(wall, 0, 0, length, 70)
    for x in range(0, length, 14):
        pen.shape(ROCK, x, 71, x + 7, 66 - x * 7 % 5, x + 15, 71)
    for x in range(22, length, 66):
        for radius, share in ((22, 0.07), (13, 0.16), (6, 0.4)):
            pen.oval(mix(wall, AMBER, share), x + 33 - radius, 60 - radius, x + 33 + radius, 60 + radius / 3)
        pen.disc("#ffe9a8", x + 33, 59, 2)
        pen.box(rib, x - 2.5, 0, x + 2.5, 68)
        pen.line(rib, 3, x - 10, 67, x, 57, x + 10, 67)
    pen.box(rib, 0, 66, length, 69)


def _station(pen: Pen, length: int, setting: Setting) -> None:
    wall = mix(LANDS[setting].haze, WHITE, 0.45)
    pen.box(wall, 0, 0, length, 64)
    for x in range(8, length, 26):
        pen.box(darker(LANDS[setting].far), x, 22, x + 12, 50, 3)
    pen.box(darker(RED), 0, 62, length, 69)
    for x in range(0, length, 8):
        pen.disc(WHITE if x % 16 else RED, x + 4, 62, 4)
    pen.box(darker(RED), 0, 63, length, 69)
    middle = length / 2
    pen.shape(darker(RED), middle - 26, 68, middle, 83, middle + 26, 68)
    pen.disc(WHITE, middle, 73, 5)
    pen.line(INK, 0.9, middle, 76.5, middle, 73, middle + 2.5, 72)
    pen.box(STEEL, 0, 0, length, 12)


def _overhead(pen: Pen, length: int, setting: Setting) -> None:
    """Something that clears the roofs by a hand's breadth."""
    if setting in (Setting.ROAD, Setting.HIGHLANDS):
        _arch(pen, length)
    else:
        _spouts(pen, length, darker(WOOD) if setting is Setting.FRONTIER else IRON)


def _arch(pen: Pen, length: int) -> None:
    stone, middle, half = "#a9a296", length / 2, min(70, length * 0.38)
    pen.box(stone, middle - half - 16, 0, middle + half + 16, 79)
    for row, y in enumerate(range(0, 79, 8)):
        for x in range(round(middle - half - 16) + row % 2 * 8, round(middle + half + 6), 16):
            pen.box(darker(stone) if (x + row) % 3 else lighter(stone), x + 1, y + 1, x + 9, y + 3)
    pen.box(darker(stone), middle - half - 19, 77, middle + half + 19, 83)
    pen.box(darker(stone), middle - half - 3, -30, middle + half + 3, 69, 24)
    pen.box(CLEAR, middle - half, -30, middle + half, 66, 22)


def _spouts(pen: Pen, length: int, frame: str) -> None:
    for x in (length * 0.36, length * 0.7):
        for leg in (-15, 15):
            pen.line(frame, 3, x + leg * 1.2, 0, x + leg, 64)
        pen.line(frame, 1.6, x - 16, 40, x + 15, 62, x - 15, 62, x + 16, 40)
        pen.box(lighter(frame), x - 17, 64, x + 17, 79, 1.5)
        pen.shape(frame, x - 20, 78, x, 84, x + 20, 78)
        pen.line(INK, 5.4, x - 16, 68, x - 44, 61)
        pen.line(GOLD, 4, x - 16, 68, x - 44, 61)
        for stripe in (22, 30, 38):
            pen.line(INK, 1.8, x - stripe, 69 - (stripe - 14) / 4, x - stripe + 1, 66.6 - (stripe - 14) / 4)


def _curve(pen: Pen, length: int, setting: Setting) -> None:
    for x in range(24, length, 50):
        pen.box(IRON, x - 0.8, 0, x + 0.8, 64)
        pen.box(INK, x - 6.6, 61.4, x + 6.6, 74.6, 1.6)
        pen.box(GOLD, x - 6, 62, x + 6, 74, 1.2)
        pen.line(INK, 2.2, x + 2, 71.5, x - 2, 68, x + 2, 64.5)


def _buffers(pen: Pen, length: int, setting: Setting) -> None:
    pen.shape(darker(LANDS[setting].bed), 0, 0, 0, 46, 9, 40, 20, 16, 30, 0)
    pen.line(IRON, 3, 2, 2, 13, 22, 13, 2)
    pen.box(WHITE, 6, 18, 20, 27)
    for x in (6, 15):
        pen.box(RED, x, 18, x + 5, 27)


BACKDROPS = {
    Terrain.TUNNEL: _tunnel,
    Terrain.STATION: _station,
    Terrain.OVERHEAD: _overhead,
    Terrain.CURVE: _curve,
    Terrain.END: _buffers,
}


def trestle(start: int, night: bool) -> Image.Image:
    """With the rail on its top edge. From a `start` past 0, it has a broken end there."""
    pen, timber, top = Pen(WIDTH, TRESTLE_HEIGHT), "#5a3a24", TRESTLE_HEIGHT
    for x in range(start + 24 if start else 0, WIDTH + 80, 80):
        for bottom in range(top - 14, 0, -46):
            pen.line(darker(timber), 3, x, bottom, x + 80, bottom - 46, x, bottom - 46, x + 80, bottom)
        pen.box(timber, x - 4, 0, x + 4, top - 8)
    pen.box(timber, start, top - 15, WIDTH, top - 4)
    pen.box(IRON, start, top - 5, WIDTH, top)
    pen.box(SILVER, start, top - 2, WIDTH, top)
    if start:
        pen.line(SILVER, 3, start + 2, top - 2, start - 18, top - 8, start - 30, top - 30)
        pen.shape(timber, start + 1, top - 4, start - 16, top - 13, start - 4, top - 14, start + 1, top - 15)
        pen.line(timber, 6, start + 22, top - 62, start - 12, top - 96)
        for x, y in ((-60, 60), (-110, 28), (-34, 22)):
            pen.line(timber, 6, start + x, y, start + x + 22, y + x % 23)
    return dimmed(pen.finish()) if night else pen.finish()


def fire(scale: float) -> Image.Image:
    """Flames under a pall of smoke."""
    pen = Pen(60, 70, scale)
    for x, y, radius, shade in ((44, 57, 12, 0.3), (30, 50, 11, 0.16), (36, 38, 10, 0.06), (24, 31, 9, 0)):
        pen.disc(mix("#3a3840", WHITE, shade), x, y, radius)
    for colour, size in ((RED, 1), (AMBER, 0.72), (GOLD, 0.4)):
        flames = (-15, 0, -17, 12, -10, 8, -7, 23, -2, 14, 3, 31, 8, 14, 13, 20, 16, 8, 13, 0)
        pen.at(22, 0).shape(colour, *(size * value for value in flames))
    return pen.finish()
