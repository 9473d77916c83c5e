"""The line ahead as a strip. The train is at its right and runs to the left, as the cars do."""

from functools import cache
from itertools import count

from PIL.Image import Image, new

from bot.rules.model.board import Outlook
from bot.rules.model.route import Terrain
from bot.ui.picture.art.colours import AMBER, GOLD, INK, MAP, MIST, RED, SLOPE, STEEL, WHITE
from bot.ui.picture.art.markers import put_train
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.art.surroundings import RIVER
from bot.ui.picture.cache import packed
from bot.ui.picture.lookout import outlook_x
from bot.ui.picture.plan import MARGIN, WIDTH

OUTLOOK_RAIL = 30
"""How far below the sprite's top edge the line runs."""

_BELOW = 14
_HEIGHT = OUTLOOK_RAIL + _BELOW
_NARROWEST = 26
_SPILL = 8  # How far the drawing of a landmark may reach past its ends.
_TRAIN = 40
_CLOSEST_TICKS = 9


def outlook_sprite(outlook: Outlook) -> Image:
    strip = new("RGBA", (WIDTH, _HEIGHT))
    nose = outlook_x(outlook, 0)
    ends = [outlook_x(outlook, mark.start) for mark in outlook.landmarks if mark.kind.blocks]
    end = max(ends, default=MARGIN)
    strip.paste(WHITE, (end, OUTLOOK_RAIL - 2, WIDTH - MARGIN, OUTLOOK_RAIL + 2))
    for x in (end, WIDTH - MARGIN):
        _put_dot(strip, WHITE, x, 2)
    for mark in outlook.landmarks:
        right = outlook_x(outlook, mark.start)
        length = max(_NARROWEST, right - outlook_x(outlook, mark.end))
        strip.alpha_composite(_landmark(mark.kind, length, mark.dangerous), (right - length - _SPILL, 0))
    # A dot shows where the train will be after each round.
    if nose - outlook_x(outlook, outlook.pace) >= _CLOSEST_TICKS:
        for rounds in count(1):
            if (x := outlook_x(outlook, rounds * outlook.pace)) <= end:
                break
            _put_dot(strip, GOLD, x, 3.4)
    put_train(strip, nose + _TRAIN, nose, OUTLOOK_RAIL)
    return strip


def _put_dot(strip: Image, colour: str, x: int, radius: float) -> None:
    strip.alpha_composite(_dot(colour, radius), (x - 4, OUTLOOK_RAIL - 4))


@cache
def _dot(colour: str, radius: float) -> Image:
    pen = Pen(8, 8)
    pen.disc(colour, 4, 4, radius)
    return pen.finish()


@packed
def _landmark(kind: Terrain, length: int, dangerous: bool) -> Image:
    pen = Pen(length + 2 * _SPILL, _HEIGHT).at(_SPILL, _BELOW)
    left, middle, right = 0, length / 2, length
    match kind:
        case Terrain.TUNNEL:
            pen.shape(STEEL, left - 6, -2, left + 4, 20, middle, 27, right - 4, 20, right + 6, -2)
            pen.box(INK, left, -3, right, 12, 5)
        case Terrain.BRIDGE:
            pen.box(RIVER, left, -13, right, -3)
            for x in range(left, right - 8, 13):
                pen.line(MIST, 2, x, 2, x + 6.5, 13, x + 13, 2)
            pen.line(MIST, 2, left + 6, 13, right - 6, 13)
        case Terrain.GAP:
            pen.box(RIVER, left, -13, right, -5)
            pen.line(WHITE, 4, right, 0, right - 8, -8)
            pen.line(RED, 5, middle - 8, 8, middle + 8, 24)
            pen.line(RED, 5, middle - 8, 24, middle + 8, 8)
        case Terrain.END:
            pen.box(RED, right - 8, -11, right, 20, 2)
            pen.box(WHITE, right - 8, 1, right, 9)
        case Terrain.CURVE:
            pen.box(MAP, left, -3, right, 3)
            bow = (right - left) / 4
            pen.line(RED if dangerous else AMBER, 4, left, 0, left + bow, 13, right - bow, 13, right, 0)
        case Terrain.CLIMB:
            pen.shape(SLOPE, left, 2, right, 2, left, 24)
        case Terrain.DESCENT:
            pen.shape(SLOPE, left, 2, right, 2, right, 24)
        case Terrain.STATION:
            pen.box(MIST, middle - 11, 3, middle + 11, 19)
            pen.shape(RED, middle - 15, 18, middle, 29, middle + 15, 18)
            pen.box(MAP, middle - 3, 3, middle + 3, 14, 2)
        case Terrain.OVERHEAD:
            pen.line(AMBER, 4, right - 14, 2, right - 14, 24, right, 24, right, 15)
    return pen.finish()
