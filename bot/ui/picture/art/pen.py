"""Smooth shapes. Pillow does not antialias, so a pen draws large and shrinks the result."""

from itertools import pairwise

from PIL import Image, ImageDraw

_OVERSIZE = 4


class Pen:
    """Draws in units of `scale` pixels, with y up from the bottom edge. Points are flat: x, y, x, y."""

    def __init__(self, width: float, height: float, scale: float = 1, fill: str = "#0000") -> None:
        size = round(width * scale), round(height * scale)
        self._oversize = _OVERSIZE if size[0] * size[1] < 60_000 else _OVERSIZE - 1
        self._unit = scale * self._oversize
        self._image = Image.new("RGBA", (size[0] * self._oversize, size[1] * self._oversize), fill)
        self._draw = ImageDraw.Draw(self._image)
        self.origin = (0.0, 0.0)

    def at(self, x: float, y: float) -> "Pen":
        """Measure from here until told otherwise."""
        self.origin = (x, y)
        return self

    def box(
        self, colour: str, left: float, bottom: float, right: float, top: float, radius: float = 0
    ) -> None:
        self._draw.rounded_rectangle(self._bounds(left, bottom, right, top), int(radius * self._unit), colour)

    def oval(self, colour: str, left: float, bottom: float, right: float, top: float) -> None:
        self._draw.ellipse(self._bounds(left, bottom, right, top), colour)

    def disc(self, colour: str, x: float, y: float, radius: float) -> None:
        self.oval(colour, x - radius, y - radius, x + radius, y + radius)

    def ring(self, colour: str, x: float, y: float, radius: float, width: float) -> None:
        bounds = self._bounds(x - radius, y - radius, x + radius, y + radius)
        self._draw.ellipse(bounds, outline=colour, width=round(width * self._unit))

    def shape(self, colour: str, *points: float) -> None:
        self._draw.polygon([self._point(*point) for point in _pairs(points)], colour)

    def line(self, colour: str, width: float, *points: float) -> None:
        """With round ends and corners."""
        for start, end in pairwise(_pairs(points)):
            self._draw.line([self._point(*start), self._point(*end)], colour, round(width * self._unit))
        for x, y in _pairs(points):
            self.disc(colour, x, y, width / 2)

    def finish(self) -> Image.Image:
        return self._image.reduce(self._oversize)

    def _point(self, x: float, y: float) -> tuple[int, int]:
        x, y = x + self.origin[0], y + self.origin[1]
        return round(x * self._unit), self._image.height - round(y * self._unit)

    def _bounds(self, left: float, bottom: float, right: float, top: float) -> tuple[int, int, int, int]:
        (x0, y0), (x1, y1) = self._point(left, top), self._point(right, bottom)
        return x0, y0, max(x0, x1 - 1), max(y0, y1 - 1)


def _pairs(points: tuple[float, ...]) -> list[tuple[float, float]]:
    return list(zip(points[::2], points[1::2], strict=True))
