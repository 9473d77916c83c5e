"""Each setting's landscape, as a tile that repeats sideways."""

import math

from PIL.Image import Image

from bot.rules.model.board import Setting
from bot.ui.picture.art.colours import IRON, LANDS, SILVER, WHITE, Land, darker, lighter, mix
from bot.ui.picture.art.pen import Pen

HEIGHTS = (64, 84, 104, 120, 136, 168, 200, 250)
"""The sizes that a tile comes in, from the rail up."""
BED = 14
"""Pixels of permanent way below the rail."""

_LENGTH = 600
_HEIGHT = 100


def tile(setting: Setting, height: int) -> Image:
    land, scale = LANDS[setting], height / _HEIGHT
    bed = BED / scale
    pen = Pen(_LENGTH, _HEIGHT + bed, scale, land.sky).at(0, bed)
    _COUNTRY[setting](pen, land)
    pen.at(0, bed).box(land.bed, 0, -bed, _LENGTH, 0)
    if setting is Setting.ROAD:
        pen.box(land.bed, 0, 0, _LENGTH, bed / 2)
        for x in range(5, _LENGTH, 30):
            y = -bed * (0.3 + x % 7 / 16)
            pen.line(mix(land.bed, land.ground, 0.3), bed / 8, x, y, x + 5 + x % 11, y)
    else:
        for x in range(2, _LENGTH, 12):
            pen.box(darker(land.ground), x, -bed * 0.62, x + 7, 0)
        pen.box(IRON, 0, -bed * 0.3, _LENGTH, 0)
        pen.box(SILVER, 0, -bed * 0.12, _LENGTH, 0)
    return pen.finish()


def ground(setting: Setting) -> Image:
    """The foreground, which repeats both ways."""
    land = LANDS[setting]
    pen = Pen(360, 90, fill=land.ground)
    colour = mix(land.ground, land.near, 0.3)
    for x, y in ((20, 30), (95, 10), (160, 36), (225, 16), (300, 32)):
        pen.at(x, y).line(colour, 2.4, 0, 0, 30, 0)
        if setting is Setting.HIVE:
            pen.line(colour, 2.4, 10, -6, 40, -6)
        else:
            pen.line(colour, 2, 7, 7, 11, 0, 12, 10, 13, 0, 18, 6)
    return pen.finish()


def _hills(pen: Pen, colour: str, height: float, swell: float, waves: int) -> None:
    points: list[float] = [_LENGTH, 0, 0, 0]
    for x in range(0, _LENGTH + 1, 5):
        angle = math.tau * x / _LENGTH
        points += (x, height + swell * (math.sin(waves * angle) + 0.5 * math.sin((waves + 3) * angle + 1)))
    pen.shape(colour, *points)


def _open_sky(pen: Pen, land: Land) -> None:
    _hills(pen, land.haze, 62, 3, 2)
    colour = mix(land.sky, WHITE, 0.7)
    for x, y in ((40, 82), (215, 87), (345, 78), (510, 85)):
        pen.line(colour, 6, x, y, x + 36, y)
        pen.line(colour, 8, x + 11, y + 3.5, x + 22, y + 3.5)


def _frontier(pen: Pen, land: Land) -> None:
    _open_sky(pen, land)
    mesas = ((10, 90, 66), (118, 26, 54), (220, 60, 76), (292, 16, 60), (400, 120, 62), (545, 22, 72))
    for x, length, top in mesas:
        foot, end = top * 0.55, x + length
        left_side = (x - 10, 0, x - 10, foot - 9, x + 3, foot, x + 6, top)
        pen.shape(land.far, *left_side, end - 5, top, end - 2, foot, end + 30, 8)
        shadow = mix(land.far, land.near, 0.7)
        pen.shape(shadow, end - 11, top, end - 5, top, end - 2, foot, end + 30, 8, end - 2, 8, end - 10, foot)
    _hills(pen, land.near, 17, 3, 3)
    for x, top in ((45, 34), (170, 42), (200, 28), (350, 38), (470, 30), (575, 40)):
        pen.line(land.growth, 4.4, x, 4, x, top)
        pen.line(land.growth, 3, x - 6, top - 6, x - 6, top - 14, x, top - 16)
        pen.line(land.growth, 3, x + 6, top - 4, x + 6, top - 10, x, top - 12)


def _hive(pen: Pen, land: Land) -> None:
    for step in range(4):
        _hills(pen, mix(land.sky, land.haze, (step + 1) / 4), 86 - 13 * step, 2, 2)
    for index, x in enumerate(range(0, _LENGTH, 40)):
        top, length = 52 + index * 17 % 34, 24 + index * 7 % 14
        pen.box(land.far, x, 0, x + length, top)
        pen.shape(land.far, x + 5, top, x + 9, top + 13, x + 13, top)
        for floor in range(3):
            left = x + 4 + (index + floor) * 5 % (length - 9)
            pen.box(mix(land.far, land.growth, 0.6), left, top - 8 - floor * 9, left + 3, top - 5 - floor * 9)
    for x in range(0, _LENGTH, 100):
        pen.box(land.near, x + 10, 0, x + 17, 44)
        pen.box(land.near, x + 8, 31, x + 19, 41, 1)
        pen.line(land.near, 2, x + 15, 33, x + 40, 14, x + 60, 33, x + 80, 14, x + 99, 33)
        pen.disc(land.growth, x + 13.5, 46, 1.6)
    pen.box(land.near, 0, 33, _LENGTH, 39)
    pen.box(land.near, 0, 0, _LENGTH, 16)


def _road(pen: Pen, land: Land) -> None:
    _open_sky(pen, land)
    _hills(pen, land.far, 44, 7, 2)
    for x in (70, 370):
        stone = mix(land.far, "#6a7fa8", 0.45)
        pen.box(stone, x, 36, x + 30, 60)
        for left, top in ((x - 3, 65), (x + 11, 71), (x + 26, 65)):
            pen.box(stone, left, 36, left + 7, top)
            pen.shape(stone, left - 1.5, top, left + 3.5, top + 9, left + 8.5, top)
    _hills(pen, lighter(land.near), 34, 5, 3)
    _hills(pen, land.near, 20, 3, 4)
    for x in (20, 36, 140, 156, 172, 265, 320, 440, 456, 540, 556):
        pen.box(darker(land.growth), x - 0.8, 10, x + 0.8, 20)
        pen.oval(land.growth, x - 5, 15, x + 5, 46 + x % 9)


def _highlands(pen: Pen, land: Land) -> None:
    _open_sky(pen, land)
    for x, top in ((70, 82), (150, 66), (255, 90), (345, 68), (440, 84), (530, 72)):
        reach = min(top * 0.95, x, _LENGTH - x)
        pen.shape(land.far, x - reach, 10, x, top, x + reach, 10)
        pen.shape(mix(land.far, "#4d5590", 0.3), x, top, x + reach, 10, x + 12, 10, x - 3, top - 30)
        cap = 16 * reach / (top - 10)
        pen.shape(
            WHITE, x, top, x + cap, top - 16, x + 6, top - 13, x, top - 20, x - 6, top - 13, x - cap, top - 16
        )
    _hills(pen, land.near, 23, 5, 3)
    for x in (15, 30, 110, 124, 140, 215, 300, 316, 390, 470, 486, 500, 575):
        for tier in range(3):
            base, reach = 6 + x % 7 + tier * 8, 9 - tier * 2
            pen.shape(land.growth, x - reach, base, x, base + 15, x + reach, base)


def _campaign(pen: Pen, land: Land) -> None:
    _open_sky(pen, land)
    for x in (130, 430):
        for puff in range(6):
            pen.disc(mix(land.haze, land.far, 0.7), x + puff * puff * 1.1, 44 + puff * 7, 3 + puff * 1.3)
    _hills(pen, land.far, 40, 6, 2)
    for x in (60, 250, 275, 340, 520):
        pen.shape(mix(land.far, land.growth, 0.5), x, 26, x, 42, x + 8, 49, x + 16, 42, x + 16, 26)
    _hills(pen, land.near, 25, 4, 3)
    _hills(pen, mix(land.near, land.growth, 0.5), 11, 2, 5)
    pole = darker(land.growth)
    for x in range(0, _LENGTH, 100):
        pen.line(pole, 1.6, x + 50, 0, x + 50, 72)
        pen.line(pole, 1.3, x + 44, 67, x + 56, 67)
        pen.line(land.growth, 0.6, x, 61, x + 25, 62.5, x + 50, 67, x + 75, 62.5, x + 100, 61)


_COUNTRY = {
    Setting.FRONTIER: _frontier,
    Setting.HIVE: _hive,
    Setting.ROAD: _road,
    Setting.HIGHLANDS: _highlands,
    Setting.CAMPAIGN: _campaign,
}
