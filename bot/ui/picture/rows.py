"""The layout of the train: cars wrapped onto rows, and everyone on or beside them."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from bot.rules.model.board import Board, CarView, ThingView
from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone
from bot.ui.picture.hulls import FLOOR, HEADROOM, LENGTH, hull_of
from bot.ui.picture.lettering import writable
from bot.ui.picture.packing import Cast, Slot, depth, spread
from bot.ui.picture.plan import (
    GAP,
    LINE,
    MARGIN,
    PITCH,
    SWAY,
    WIDTH,
    Backdrop,
    Band,
    Box,
    Figure,
    Icon,
    Label,
    Tag,
    Tone,
    Vehicle,
)

_BED = 16  # From the rail to the open ground.
_OPEN_SKY = 200  # A short train leaves height to spare for its landscape.
_TIGHTEST_CROWD = 0.3  # The least share of its own width that a figure stands in.
_LONGEST_CAR = 300
_LONE_CAR = 480
_BREAK = 30  # Ahead of an uncoupled section.
_NARROWEST_CAR = 112  # The widest numbered tag fits on it.
_MOST_PARTS = 4  # With more loose parts than this, they share rows.
_MOST_NAMED = 12  # A larger crowd in one place is numbered.
_OVER_A_DROP = 120  # From the rail to the river.
_THINGS_ON_A_CAR = 3
_THING_ICONS = {"loot": Icon.LOOT, "safe": Icon.SAFE, "door": Icon.LOCKED, "gun": Icon.GUN}


def train_rows(board: Board, cast: Cast, numbers: Sequence[int]) -> list[Band]:
    """Anyone for whom their place has no room gets no tag here, only a count."""
    rows = _wrap(board.cars)
    if not rows:
        return [Band(Backdrop.LANDSCAPE, -_OPEN_SKY, 2 * _BED)]
    room = WIDTH - 2 * MARGIN
    breaks = [sum(bool(car.adrift) for car in row[1:]) for row in rows]
    tightest = min((room - _BREAK * count) // len(row) for row, count in zip(rows, breaks, strict=True))
    length = max(_NARROWEST_CAR, min(tightest, _LONGEST_CAR if len(board.cars) > 1 else _LONE_CAR))
    aboard: dict[int, list[int]] = defaultdict(list)
    for number in numbers:
        aboard[cast.tokens[number].car].append(number)

    bands, moving, fallen_back = [], board.moving, False
    for row, count in zip(rows, breaks, strict=True):
        gap = min(_BREAK, (room - length * len(row)) // max(count, 1))
        lefts = list(accumulate((length + gap if car.adrift else length for car in row[1:]), initial=0))
        spare = WIDTH - lefts[-1] - length
        fallen_back = fallen_back or bool(row[0].behind)
        margin = spare - min(MARGIN, spare // 2) if fallen_back else spare // 2
        vehicles = []
        for car, left in zip(row, lefts, strict=True):
            moving = moving and not car.adrift
            vehicles.append(
                Vehicle(car, hull_of(car.shape, board.setting), margin + left, length / LENGTH, moving)
            )
        bands.append(_Row(cast, vehicles, aboard, board.things).band)
    if len(bands) == 1 or length > _OPEN_SKY:
        for band in bands:
            band.top = min(band.top, -_OPEN_SKY)
    for band in bands:
        if band.bends:
            band.top, band.bottom = band.top - SWAY, band.bottom + SWAY
        elif band.scenery in (Terrain.BRIDGE, Terrain.GAP):
            band.bottom = max(band.bottom, _OVER_A_DROP)
    return bands


def _wrap(cars: Sequence[CarView]) -> list[Sequence[CarView]]:
    """Rows of even length. The longer the train the smaller its cars, so the picture stays squarish.

    A part that has fallen back starts a row, since it is somewhere else on the line.
    """
    if not cars:
        return []
    most = 4 if len(cars) <= 12 else 5 if len(cars) <= 20 else 6
    heads = [index for index, car in enumerate(cars) if not index or car.behind]
    rows = []
    for start, end in pairwise([*(heads if len(heads) <= _MOST_PARTS else [0]), len(cars)]):
        each = math.ceil((end - start) / math.ceil((end - start) / most))
        rows += [cars[first : min(end, first + each)] for first in range(start, end, each)]
    return rows


def _size(tag: Tag) -> tuple[float, float]:
    """A figure's width and height, in statures."""
    if tag.health.down:
        return 1, 0.5
    return (1.7, 1.55) if tag.zone is Zone.RIDING else (0.55, 1.1)


def _thing_label(thing: ThingView) -> Label:
    opened = thing.kind in ("safe", "door") and not thing.locked
    icon = Icon.UNLOCKED if opened else _THING_ICONS[thing.kind]
    return Label(writable(thing.name) or thing.kind.capitalize(), tone=Tone.THING, icon=icon)


class _Row:
    """One row's band, filled in as the row is made."""

    def __init__(
        self, cast: Cast, vehicles: list[Vehicle], aboard: dict[int, list[int]], things: Sequence[ThingView]
    ) -> None:
        self.cast, self.aboard, self.things = cast, aboard, things
        self.scale = vehicles[0].scale
        self.length = round(self.scale * LENGTH)
        self.stature = min(60, round(self.scale * 18))
        self.lines = 4 if self.length > 200 else 3 if self.length > 150 else 2
        skyline = max(vehicle.hull.height for vehicle in vehicles)
        self.band = Band(
            Backdrop.LANDSCAPE, -round((max(skyline, 46) + HEADROOM) * self.scale), vehicles=vehicles
        )
        # What comes later gives way to what is already there.
        for step in (self._on_top, self._inside, self._side, self._between, self._under, self._things):
            for vehicle in vehicles:
                step(vehicle)
        for vehicle in vehicles:
            self._beside(vehicle, self._caption(vehicle))

    def _on_top(self, vehicle: Vehicle) -> None:
        hull = vehicle.hull
        zones = (Zone.ROOF, Zone.DECK) if hull.cabin else (Zone.ROOF, Zone.DECK, Zone.INSIDE)
        if wishes := self._wishes(vehicle, zones, (hull.start + hull.end) / 2):
            top = self._height(hull.roof - hull.sides) - self.stature - 4 - LINE
            lines = self.lines if hull.cabin else self.lines + 1
            tags = self._settle(wishes, self._span(vehicle), lines, top, -PITCH)
            if vehicle.car.wrecked:
                return
            for tag, x in self._spots(tags, wishes, self._x(vehicle, hull.start), self._x(vehicle, hull.end)):
                feet = self._height(hull.top_at((x - vehicle.left) / self.scale))
                hidden = 0 if tag.health.down else round(hull.sides * self.scale)
                self.band.figures.append(Figure(tag, x, feet, self.stature, hidden))

    def _inside(self, vehicle: Vehicle) -> None:
        hull = vehicle.hull
        if hull.cabin and (wishes := self._wishes(vehicle, (Zone.INSIDE,), hull.cabin)):
            ceiling = self._height(hull.roof)
            lines = -ceiling // PITCH
            seats, left_out = self._seats(wishes, self._span(vehicle), lines)
            things = sum(thing.zone is Zone.INSIDE for thing in self._things_on(vehicle))
            used = min(lines, depth(seats) + things)
            top = max(ceiling + GAP, (ceiling + self._height(FLOOR) - used * PITCH) // 2)
            self._place(seats, left_out, self._span(vehicle), top, PITCH)

    def _between(self, vehicle: Vehicle) -> None:
        coupling = vehicle.left + self.length
        if wishes := dict.fromkeys(self._wishes(vehicle, (Zone.BETWEEN,), LENGTH), coupling):
            right = min(WIDTH - GAP, coupling + self.length // 2)
            top = self._height(FLOOR) - LINE // 2
            self._settle(wishes, (right - self.length, right), 2, top)

    def _side(self, vehicle: Vehicle) -> None:
        self._cling(vehicle, Zone.SIDE, max(self._height(FLOOR) - LINE + 4, self._height(vehicle.hull.roof)))

    def _under(self, vehicle: Vehicle) -> None:
        self._cling(vehicle, Zone.UNDER, _BED - PITCH)

    def _cling(self, vehicle: Vehicle, zone: Zone, top: int) -> None:
        if wishes := self._wishes(vehicle, (zone,), vehicle.hull.cabin or LENGTH / 2):
            self._settle(wishes, self._span(vehicle), self.lines - 1, top)

    def _things_on(self, vehicle: Vehicle) -> list[ThingView]:
        return [one for one in self.things if one.car == vehicle.car.number]

    def _things(self, vehicle: Vehicle) -> None:
        """Those on top go over the people there, and the rest under them."""
        hull, (left, right) = vehicle.hull, self._span(vehicle)
        for thing in self._things_on(vehicle)[:_THINGS_ON_A_CAR]:
            label = _thing_label(thing).within(right - left)
            if thing.zone in (Zone.ROOF, Zone.DECK) or (thing.zone is Zone.INSIDE and not hull.cabin):
                clearance = round(16 * self.scale) if thing.kind == "gun" else GAP
                self._label(label, (left + right) // 2, self._height(hull.roof) - clearance - LINE, -PITCH)
            else:
                top = self._height((hull.roof + FLOOR) / 2) - LINE // 2 if thing.zone.aboard else _BED + PITCH
                self._label(label, (left + right) // 2, top, PITCH)

    def _caption(self, vehicle: Vehicle) -> int:
        """Name the car, and give the height at which the ground below it is clear."""
        car, (left, right) = vehicle.car, self._span(vehicle)
        name = writable(car.name)
        if car.name and not name:
            name = car.shape.replace("-", " ").capitalize()
        tone = Tone.CHIP if car.scenery in (Terrain.BRIDGE, Terrain.GAP) else Tone.PLAIN
        labels = [Label(f"{car.number}  {name}".strip(), 20 if self.length > 150 else 18, tone)]
        if car.adrift:
            labels.append(Label(writable(car.adrift), tone=Tone.ADRIFT, icon=Icon.ADRIFT))
        if car.behind:
            labels.append(Label(writable(car.behind), tone=tone))
        top = _BED
        for label in labels:
            top = self._label(label.within(right - left - 4), (left + right) // 2, top, PITCH).bottom
        return top + GAP

    def _beside(self, vehicle: Vehicle, top: int) -> None:
        if wishes := self._wishes(vehicle, (Zone.RIDING, Zone.GROUND), LENGTH / 2):
            tags = self._settle(wishes, self._span(vehicle), self.lines, top)
            if spots := self._spots(tags, wishes, *self._span(vehicle)):
                height = max(_size(tag)[1] for tag in tags)
                feet = max(box.bottom for box in tags.values()) + round(self.stature * height)
                self.band.figures += (Figure(tag, x, feet, self.stature) for tag, x in spots)
                self.band.bottom = max(self.band.bottom, feet + 6)

    def _settle(
        self, wishes: Mapping[int, int], span: tuple[int, int], lines: int, top: int, step: int = PITCH
    ) -> dict[Tag, Box]:
        seats, left_out = self._seats(wishes, span, lines)
        return self._place(seats, left_out, span, top, step)

    def _place(
        self, seats: Sequence[Slot], left_out: int, span: tuple[int, int], top: int, step: int
    ) -> dict[Tag, Box]:
        """Put a group's tags at `top`, or as little beyond as is clear. Further lines follow by `step`."""
        top = self._clear([seat.box(0, step) for seat in seats], top, step)
        boxes = {seat.tag: self.band.put(seat.tag, seat.left, top + seat.line * step) for seat in seats}
        if left_out:
            more = Label(f"+{left_out} below" if seats else f"{left_out} below", tone=Tone.CHIP)
            self._label(more, sum(span) // 2, top + depth(seats) * step, step)
        return boxes

    def _seats(self, wishes: Mapping[int, int], span: tuple[int, int], lines: int) -> tuple[list[Slot], int]:
        """As many as fit by name, and how many of the living do not. Those left out go on a shelf.

        The fallen give way first, and whoever is up or on the players' side last.
        """
        tokens = self.cast.tokens
        living = [number for number in wishes if not tokens[number].health.down]
        if len(living) > _MOST_NAMED:
            seats = self.cast.seat(wishes, *span, lines)
            return (seats, 0) if depth(seats) <= lines else ([], len(wishes))
        living.sort(key=lambda number: (not tokens[number].up, not tokens[number].friend))
        for kept in (list(wishes), *(living[:count] for count in range(len(living), 0, -1))):
            left_out = max(0, len(living) - len(kept))
            room = max(1, lines - 1 if left_out else lines)
            seats = self.cast.seat({number: wishes[number] for number in kept}, *span, room)
            if depth(seats) <= room and self.cast.are_named(seats):
                return seats, left_out
        return [], len(living)

    def _label(self, label: Label, centre: int, top: int, step: int) -> Box:
        left = centre - label.width // 2
        return self.band.put(label, left, self._clear([Box(left, 0, label.width)], top, step))

    def _clear(self, boxes: Sequence[Box], top: int, step: int) -> int:
        """The first height from `top`, going the way of `step`, at which these boxes touch nothing."""
        left = min((box.left for box in boxes), default=0)
        right = max((box.right for box in boxes), default=0)
        near = [other for other, _ in self.band.pieces if other.left < right and left < other.right]
        while any(
            Box(x, y + top - 1, width, PITCH).overlaps(other) for x, y, width, _ in boxes for other in near
        ):
            top += 3 if step > 0 else -3
        return top

    def _spots(
        self, tags: dict[Tag, Box], wishes: Mapping[int, int], left: int, right: int
    ) -> list[tuple[Tag, int]]:
        """Where each tag's figure stands: at its measured place, else by its tag. None do, unless all fit."""
        centres = {
            tag: box.centre if self.cast.tokens[tag.number].along is None else wishes[tag.number]
            for tag, box in tags.items()
        }
        order = sorted(centres, key=centres.__getitem__)
        girths = [self.stature * _size(tag)[0] for tag in order]
        squeeze = min(1, (right - left - GAP * len(order)) / (sum(girths) + self.stature))
        if squeeze < _TIGHTEST_CROWD:
            return []
        widths = [int(girth * squeeze) for girth in girths]
        lefts = spread([(centres[tag], width) for tag, width in zip(order, widths, strict=True)], left, right)
        return [(tag, x + width // 2) for tag, x, width in zip(order, lefts, widths, strict=True)]

    def _wishes(self, vehicle: Vehicle, zones: Sequence[Zone], usual: float) -> dict[int, int]:
        """Where along the row each character in these zones of a car would like their tag."""
        return {
            number: self._x(vehicle, usual if token.along is None else token.along * LENGTH)
            for number in self.aboard.get(vehicle.car.number, ())
            if (token := self.cast.tokens[number]).zone in zones
        }

    def _span(self, vehicle: Vehicle) -> tuple[int, int]:
        return vehicle.left + 1, vehicle.left + self.length - 1

    def _x(self, vehicle: Vehicle, units: float) -> int:
        return vehicle.left + round(units * self.scale)

    def _height(self, units: float) -> int:
        return -round(units * self.scale)
