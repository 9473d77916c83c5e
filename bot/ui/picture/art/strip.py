"""The whole line as a strip map, with the train on it."""

import math

from PIL.Image import Image

from bot.rules.model.board import Stretch, Track
from bot.ui.picture.art.colours import AMBER, GOLD, INK, MAP, MIST, RED, STEEL, WHITE
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.cache import cached
from bot.ui.picture.layout import track_spans, track_x
from bot.ui.picture.plan import WIDTH

STRIP_RAIL = 44
"""How far below the sprite's top edge the line runs."""

_BELOW = 14
_SLOPE = "#5c8a55"
_SHORTEST_TRAIN = 26


@cached
def strip_sprite(track: Track) -> Image:
    pen = Pen(WIDTH, STRIP_RAIL + _BELOW).at(0, _BELOW)
    for stretch, start, end in track_spans(track):
        _stretch(pen, stretch, track_x(track, start), track_x(track, end))
    _train(pen, track)
    for block in track.blocks:
        x = track_x(track, block)
        pen.disc(WHITE, x, 0, 12)
        pen.disc(RED, x, 0, 10.5)
        pen.box(WHITE, x - 7, -2.2, x + 7, 2.2)
    return pen.finish()


def _stretch(pen: Pen, stretch: Stretch, left: int, right: int) -> None:
    length, middle = right - left, (left + right) / 2
    if stretch.climb:
        pen.shape(_SLOPE, left, 0, right, 0, right, min(30, length / 2))
    if stretch.station:
        pen.box(MIST, middle - 13, 4, middle + 13, 27)
        pen.shape(RED, middle - 18, 26, middle, 39, middle + 18, 26)
        pen.box(MAP, middle - 4, 4, middle + 4, 20, 2)
    for x in (left, right):
        pen.line(STEEL, 2, x, -11, x, 0)
    points: list[float] = []
    for step in range(length + 1):
        points += (left + step, 8 * math.sin(math.tau * step / max(length, 1)) if stretch.bend else 0)
    if stretch.poor:
        for first in range(0, len(points), 28):
            pen.line(AMBER, 4, *points[first : first + 14])
    else:
        pen.line(WHITE, 4, *(points if stretch.bend else (left, 0, right, 0)))


def _train(pen: Pen, track: Track) -> None:
    """An arrow as long as the train, pointing the way that it is heading."""
    way = 1 if track.forwards else -1
    ends = sorted((track_x(track, track.rear), track_x(track, track.front)))
    tail, nose = ends[::way]
    tail = nose - way * max(_SHORTEST_TRAIN, abs(nose - tail))
    for colour, edge in ((INK, 2), (GOLD, 0)):
        back, neck, half = tail - way * edge, nose - way * 11, 8 + edge
        pen.shape(colour, back, -half, neck, -half, nose + way * 1.5 * edge, 0, neck, half, back, half)
    for x in range(tail + way * 8, nose - way * 14, way * 11):
        pen.box(INK, x - 3, -2, x + 3, 4, 1)
