"""Smooth shapes. Pillow does not antialias, so a pen draws large and shrinks the result."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PIL import Image
from PIL.ImageDraw import ImageDraw

from bot.ui.picture.art.colours import CLEAR

_OVERSIZE = 4
_SLICE = 150_000
"""The most pixels that are drawn at once. A whole landscape, drawn large, would take 14 MB."""

_Points = list[tuple[int, int]]


class _Stroke(NamedTuple):
    draw: Callable[[ImageDraw, _Points], None]
    points: _Points
    top: int
    bottom: int


class Pen:
    """Draws in units of `scale` pixels, with y up from the bottom edge. Points are flat: x, y, x, y.

    It only notes each stroke. `finish` draws them, a slice of the image at a time.
    """

    def __init__(self, width: float, height: float, scale: float = 1, fill: str = CLEAR) -> None:
        self._width, self._height = round(width * scale), round(height * scale)
        self._oversize = _OVERSIZE if self._width * self._height < 60_000 else _OVERSIZE - 1
        self._unit = scale * self._oversize
        self._fill = fill
        self._strokes: list[_Stroke] = []
        self.origin = (0.0, 0.0)

    def at(self, x: float, y: float) -> "Pen":
        """Measure from here until told otherwise."""
        self.origin = (x, y)
        return self

    def box(
        self, colour: str, left: float, bottom: float, right: float, top: float, radius: float = 0
    ) -> None:
        draw = partial(ImageDraw.rounded_rectangle, radius=int(radius * self._unit), fill=colour)
        self._note(draw, self._bounds(left, bottom, right, top))

    def oval(self, colour: str, left: float, bottom: float, right: float, top: float) -> None:
        self._note(partial(ImageDraw.ellipse, fill=colour), self._bounds(left, bottom, right, top))

    def disc(self, colour: str, x: float, y: float, radius: float) -> None:
        self.oval(colour, x - radius, y - radius, x + radius, y + radius)

    def ring(self, colour: str, x: float, y: float, radius: float, width: float) -> None:
        draw = partial(ImageDraw.ellipse, outline=colour, width=round(width * self._unit))
        self._note(draw, self._bounds(x - radius, y - radius, x + radius, y + radius))

    def shape(self, colour: str, *points: float) -> None:
        self._note(partial(ImageDraw.polygon, fill=colour), [self._point(x, y) for x, y in _pairs(points)])

    def line(self, colour: str, width: float, *points: float) -> None:
        """With round ends and corners."""
        thickness = round(width * self._unit)
        for ends in pairwise(self._point(x, y) for x, y in _pairs(points)):
            self._note(partial(ImageDraw.line, fill=colour, width=thickness), list(ends), thickness)
        for x, y in _pairs(points):
            self.disc(colour, x, y, width / 2)

    def finish(self) -> Image.Image:
        mode, times = "RGBA" if self._fill == CLEAR else "RGB", self._oversize
        image = Image.new(mode, (self._width, self._height))
        rows = min(self._height, _SLICE // (self._width * times**2))
        for row in range(0, self._height, rows):
            large = Image.new(mode, (self._width * times, rows * times), self._fill)
            canvas, top, bottom = ImageDraw(large), row * times, (row + rows) * times
            for stroke in self._strokes:
                if stroke.top < bottom and top <= stroke.bottom:
                    stroke.draw(canvas, [(x, y - top) for x, y in stroke.points])
            image.paste(large.reduce(times), (0, row))
        return image

    def _note(self, draw: Callable[[ImageDraw, _Points], None], points: _Points, reach: int = 0) -> None:
        heights = [y for _, y in points]
        self._strokes.append(_Stroke(draw, points, min(heights) - reach, max(heights) + reach))

    def _point(self, x: float, y: float) -> tuple[int, int]:
        x, y = x + self.origin[0], y + self.origin[1]
        return round(x * self._unit), self._height * self._oversize - round(y * self._unit)

    def _bounds(self, left: float, bottom: float, right: float, top: float) -> _Points:
        (x0, y0), (x1, y1) = self._point(left, top), self._point(right, bottom)
        return [(x0, y0), (max(x0, x1 - 1), max(y0, y1 - 1))]


def stretched(sprite: Image.Image, width: int) -> Image.Image:
    """A copy of another width: the same two halves, with the middle column repeated between them."""
    half, height = sprite.width // 2, sprite.height
    wide = sprite.resize((width, height), Image.Resampling.NEAREST, (half, 0, half + 1, height))
    wide.paste(sprite.crop((0, 0, half, height)))
    wide.paste(sprite.crop((sprite.width - half, 0, sprite.width, height)), (width - half, 0))
    return wide


def _pairs(points: tuple[float, ...]) -> list[tuple[float, float]]:
    return list(zip(points[::2], points[1::2], strict=True))
