"""What the layout hands to the painter: bands stacked top to bottom, and the pieces in each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from bot.rules.model.board import CarView, Health
from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone
from bot.ui.picture import lettering, nicknames
from bot.ui.picture.hulls import LENGTH, Hull

WIDTH = 720
"""Twice a narrow phone, so no lettering is smaller than 18."""
MARGIN = 12
LINE = 28
"""The height of a tag or a label."""
GAP = 2
PITCH = LINE + GAP
ICON = 20
SMALL = 18
SWAY = 18
"""How far a grade or a curve lifts or lowers a row, at most."""


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int = LINE

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> int:
        return self.left + self.width // 2

    def overlaps(self, other: "Box") -> bool:
        left, top, width, height = self
        return -other.width < other.left - left < width and -other.height < other.top - top < height


class Icon(Enum):
    PERSON = auto()
    LADDER = auto()
    LINK = auto()
    BENEATH = auto()
    HORSESHOE = auto()
    DAZED = auto()
    DOWN = auto()
    WARNING = auto()
    FLAG = auto()
    SPEED = auto()
    HALT = auto()
    ADRIFT = auto()
    LOOT = auto()
    SAFE = auto()
    LOCKED = auto()
    UNLOCKED = auto()
    GUN = auto()
    CONDITION = auto()


ZONE_ICONS = {
    Zone.SIDE: Icon.LADDER,
    Zone.BETWEEN: Icon.LINK,
    Zone.UNDER: Icon.BENEATH,
    Zone.RIDING: Icon.HORSESHOE,
}
"""For the places that a side view cannot tell apart by position alone."""


@dataclass(frozen=True)
class Tag:
    """A character's token: their side's emblem, then their name, icons and badge."""

    name: str
    """Empty when the emblem carries their number instead."""
    number: int
    side: int
    zone: Zone
    health: Health
    up: bool
    friend: bool = False
    marks: tuple[Icon, ...] = ()
    """What they carry or suffer from."""

    @property
    def emblem_icon(self) -> Icon:
        return Icon.DOWN if self.health.down else ZONE_ICONS.get(self.zone, Icon.PERSON)

    @property
    def icons(self) -> tuple[Icon, ...]:
        displaced = () if self.name or self.emblem_icon is Icon.PERSON else (self.emblem_icon,)
        dazed = (Icon.DAZED,) if self.health.dazed and not self.health.down else ()
        return (*displaced, *dazed, *self.marks)

    @property
    def name_width(self) -> int:
        return lettering.width(self.name, nicknames.SIZE) + 4 if self.name else 0

    @property
    def badge_width(self) -> int:
        return max(ICON, lettering.width(self.health.badge, SMALL) + 8) if self.health.badge else 0

    @cached_property
    def width(self) -> int:
        rest = self.name_width + ICON * len(self.icons) + self.badge_width
        return LINE + rest + 4 if rest else LINE


class Tone(Enum):
    """What a label is for, which decides its colours."""

    PLAIN = auto()
    QUIET = auto()
    CHIP = auto()
    NOTICE = auto()
    UP = auto()
    ADRIFT = auto()
    THING = auto()

    @property
    def padding(self) -> int:
        return 9 if self in _FILLED else 0


_FILLED = (Tone.CHIP, Tone.UP, Tone.ADRIFT, Tone.THING)


@dataclass(frozen=True)
class Label:
    text: str
    size: int = SMALL
    tone: Tone = Tone.PLAIN
    icon: Icon | None = None
    side: int | None = None
    """The side whose emblem goes before the text."""

    @property
    def indent(self) -> int:
        if self.side is not None:
            return self.tone.padding + LINE
        return self.tone.padding + (ICON + 6 if self.icon else 0)

    @property
    def width(self) -> int:
        return self.indent + lettering.width(self.text, self.size) + self.tone.padding

    def within(self, room: int) -> "Label":
        if self.width <= room:
            return self
        spare = room - self.indent - self.tone.padding
        return replace(self, text=lettering.clipped(self.text, self.size, spare))


class Figure(NamedTuple):
    """A little person under a tag. `x` and `y` are their feet."""

    tag: Tag
    x: int
    y: int
    height: int
    hidden: int = 0
    """How much of them is out of sight below `y`."""


class Vehicle(NamedTuple):
    car: CarView
    hull: Hull
    left: int
    scale: float
    moving: bool


class Backdrop(Enum):
    PANEL = auto()
    HAZARD = auto()
    CALM = auto()
    RESULT = auto()
    LANDSCAPE = auto()
    TRACK = auto()
    OUTLOOK = auto()


def sag_at(terrain: Terrain | None, x: int) -> int:
    """How far a grade or a curve lowers a row at `x`. The train runs to the left."""
    along = 2 * x / WIDTH - 1
    match terrain:
        case Terrain.CLIMB:
            return round(SWAY * along)
        case Terrain.DESCENT:
            return round(-SWAY * along)
        case Terrain.CURVE:
            return round(SWAY * (1 - 2 * along**2))
    return 0


@dataclass
class Band:
    """A full-width strip. Heights run downwards from its own zero: the rail, if it has one."""

    backdrop: Backdrop
    top: int = 0
    bottom: int = 0
    pieces: list[tuple[Box, Tag | Label]] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    vehicles: list[Vehicle] = field(default_factory=list)

    @property
    def scenery(self) -> Terrain | None:
        return self.vehicles[0].car.scenery if self.vehicles else None

    @property
    def bends(self) -> bool:
        return self.scenery in (Terrain.CLIMB, Terrain.DESCENT, Terrain.CURVE)

    def sag(self, x: int) -> int:
        return sag_at(self.scenery, x)

    def sag_of(self, box: Box) -> int:
        """All the pieces on one car move together, so that they still do not touch."""
        if not self.bends:
            return 0
        middles = (vehicle.left + round(vehicle.scale * LENGTH / 2) for vehicle in self.vehicles)
        return self.sag(min(middles, key=lambda x: abs(x - box.centre)))

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def put(self, piece: Tag | Label, left: int, top: int) -> Box:
        """Add a piece, and grow to hold it."""
        box = Box(left, top, piece.width)
        self.pieces.append((box, piece))
        self.top, self.bottom = min(self.top, top - 6), max(self.bottom, top + LINE + 6)
        return box

    def try_put(self, label: Label, centre: int, top: int, clearance: int) -> bool:
        """Add a label as near `centre` as the margins allow, unless another piece is there."""
        left = min(max(centre - label.width // 2, MARGIN), WIDTH - MARGIN - label.width)
        if free := self.is_free([Box(left - clearance, top, label.width + 2 * clearance)]):
            self.put(label, left, top)
        return free

    def is_free(self, boxes: Iterable[Box]) -> bool:
        return not any(box.overlaps(other) for box in boxes for other, _ in self.pieces)


@dataclass(frozen=True)
class Plan:
    bands: Sequence[Band]

    @property
    def height(self) -> int:
        return sum(band.height for band in self.bands)

    @property
    def tags(self) -> Iterator[Tag]:
        return (piece for band in self.bands for _, piece in band.pieces if isinstance(piece, Tag))
