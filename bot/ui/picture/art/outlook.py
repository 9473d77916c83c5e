"""The line ahead as a strip. The train is at its right and runs to the left, as the cars do."""

from PIL.Image import Image

from bot.rules.model.board import Landmark, Outlook
from bot.rules.model.route import Terrain
from bot.ui.picture.art.colours import AMBER, GOLD, INK, MAP, MIST, RED, STEEL, WHITE
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.art.surroundings import RIVER
from bot.ui.picture.cache import cached
from bot.ui.picture.lookout import outlook_x
from bot.ui.picture.plan import MARGIN, WIDTH

OUTLOOK_RAIL = 30
"""How far below the sprite's top edge the line runs."""

_BELOW = 14
_SLOPE = "#5c8a55"
_NARROWEST = 26
_CLOSEST_TICKS = 9


@cached
def outlook_sprite(outlook: Outlook) -> Image:
    pen = Pen(WIDTH, OUTLOOK_RAIL + _BELOW).at(0, _BELOW)
    nose = outlook_x(outlook, 0)
    ends = [outlook_x(outlook, mark.start) for mark in outlook.landmarks if mark.kind.blocks]
    end = max(ends, default=MARGIN)
    pen.line(WHITE, 4, end, 0, WIDTH - MARGIN, 0)
    for mark in outlook.landmarks:
        right = outlook_x(outlook, mark.start)
        _landmark(pen, mark, min(outlook_x(outlook, mark.end), right - _NARROWEST), right)
    if nose - outlook_x(outlook, outlook.pace) >= _CLOSEST_TICKS:
        for round in range(1, WIDTH // _CLOSEST_TICKS):
            if (x := outlook_x(outlook, round * outlook.pace)) > end:
                pen.disc(GOLD, x, 0, 3.4)
    for colour, edge in ((INK, 2), (GOLD, 0)):
        half, tail = 8 + edge, nose + 40 + edge
        pen.shape(colour, tail, -half, nose + 11, -half, nose - 1.5 * edge, 0, nose + 11, half, tail, half)
    for x in (nose + 19, nose + 31):
        pen.box(INK, x - 3, -2, x + 3, 4, 1)
    return pen.finish()


def _landmark(pen: Pen, mark: Landmark, left: int, right: int) -> None:
    middle = (left + right) / 2
    match mark.kind:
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
            pen.line(RED if mark.dangerous else AMBER, 4, left, 0, left + bow, 13, right - bow, 13, right, 0)
        case Terrain.CLIMB:
            pen.shape(_SLOPE, left, 2, right, 2, left, 24)
        case Terrain.DESCENT:
            pen.shape(_SLOPE, left, 2, right, 2, right, 24)
        case Terrain.STATION:
            pen.box(MIST, middle - 11, 3, middle + 11, 19)
            pen.shape(RED, middle - 15, 18, middle, 29, middle + 15, 18)
            pen.box(MAP, middle - 3, 3, middle + 3, 14, 2)
        case Terrain.OVERHEAD:
            pen.line(AMBER, 4, right - 14, 2, right - 14, 24, right, 24, right, 15)
