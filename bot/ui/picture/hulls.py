"""The measurements that a car's art and the people on it must agree on.

A car is 100 units long with its front at 0, and heights are measured up from the rail.
"""

from dataclasses import dataclass

from bot.rules.model.board import Setting, Shape

LENGTH = 100
FLOOR = 13
ROOF = 52
HEADROOM = 12
"""Above a car's own height, for smoke and fittings."""


@dataclass(frozen=True)
class Hull:
    tops: tuple[tuple[int, int], ...] = ((96, ROOF),)
    """The surfaces to stand on, front to back: where each ends, and its height."""
    start: int = 4
    """Where the first of them begins."""
    cabin: int | None = 50
    """The middle of the inside. An open car has none: everyone in it is in plain view."""
    sides: int = 0
    """How much of a standing figure an open car's sides hide."""
    height: int = 58
    """With any chimney or lookout."""

    @property
    def end(self) -> int:
        return self.tops[-1][0]

    @property
    def roof(self) -> int:
        return max(height for _, height in self.tops)

    def top_at(self, x: float) -> int:
        return next((height for end, height in self.tops if x <= end), self.tops[-1][1])


_HULLS = {
    Shape.LOCOMOTIVE: Hull(((64, 41), (96, 55)), start=30, cabin=80, height=65),
    Shape.TENDER: Hull(((96, 41),), height=52),
    Shape.COACH: Hull(),
    Shape.BOXCAR: Hull(),
    Shape.FLATCAR: Hull(((96, 18),), cabin=None, height=44),
    Shape.CABOOSE: Hull(((36, 48), (64, 60), (92, 48)), start=8, height=64),
    Shape.HIVE_ENGINE: Hull(((96, ROOF),), start=20, cabin=78, height=65),
    Shape.TANKER: Hull(((92, ROOF),), start=8),
    Shape.FLATBED: Hull(((96, 20),), cabin=None, height=44),
    Shape.CARRIAGE: Hull(((57, 27), (91, 40)), start=49, cabin=74, height=44),
    Shape.WAGON: Hull(((96, 29),), cabin=None, sides=5, height=44),
    Shape.GUN_WAGON: Hull(((96, 27),), cabin=None, sides=3, height=52),
}
ROAD_COACH = Hull(((86, 40),), start=14, height=44)
"""Towed behind a carriage, and built to match it."""


def hull_of(shape: Shape, setting: Setting) -> Hull:
    return ROAD_COACH if (shape, setting) == (Shape.COACH, Setting.ROAD) else _HULLS[shape]
