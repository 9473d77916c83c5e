"""The whole line as a strip map, with the train on it."""

import math
from functools import cache

from PIL.Image import Image

from bot.rules.model.board import Stretch, Track
from bot.ui.picture.art.colours import AMBER, MAP, MIST, RED, SLOPE, STEEL, WHITE
from bot.ui.picture.art.markers import put_train
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.cache import packed
from bot.ui.picture.layout import track_spans, track_x
from bot.ui.picture.plan import WIDTH

STRIP_RAIL = 44
"""How far below the sprite's top edge the line runs."""

_BELOW = 14
_SHORTEST_TRAIN = 26
_SIGN = 12  # The radius of the sign on a blocked line.


def strip_sprite(track: Track) -> Image:
    strip = _line(track.stretches)
    left, right = sorted((track_x(track, track.rear), track_x(track, track.front)))
    length = max(_SHORTEST_TRAIN, right - left)
    tail, nose = (right - length, right) if track.forwards else (left + length, left)
    put_train(strip, tail, nose, STRIP_RAIL)
    for block in track.blocks:
        strip.alpha_composite(_no_entry(), (track_x(track, block) - _SIGN, STRIP_RAIL - _SIGN))
    return strip


@packed
def _line(stretches: tuple[Stretch, ...]) -> Image:
    track = Track(stretches, front=0, rear=0)
    pen = Pen(WIDTH, STRIP_RAIL + _BELOW).at(0, _BELOW)
    for stretch, start, end in track_spans(track):
        _stretch(pen, stretch, track_x(track, start), track_x(track, end))
    return pen.finish()


@cache
def _no_entry() -> Image:
    pen = Pen(2 * _SIGN, 2 * _SIGN).at(_SIGN, _SIGN)
    pen.disc(WHITE, 0, 0, _SIGN)
    pen.disc(RED, 0, 0, 10.5)
    pen.box(WHITE, -7, -2.2, 7, 2.2)
    return pen.finish()


def _stretch(pen: Pen, stretch: Stretch, left: int, right: int) -> None:
    length, middle = right - left, (left + right) / 2
    if stretch.climb:
        pen.shape(SLOPE, left, 0, right, 0, right, min(30, length / 2))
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
