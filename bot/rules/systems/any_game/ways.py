"""The cars, and every way from one place on them to the next."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.rules.model.board import Shape
from bot.rules.model.places import CarKind
from bot.rules.model.scene import Zone
from bot.rules.systems.any_game.state import Scene
from bot.rules.train import route, things
from bot.rules.train.ways import Place, cars_beside

_OUTSIDE = (Zone.SIDE, Zone.BETWEEN, Zone.UNDER)
_ROOFED = (Zone.INSIDE, Zone.ROOF, *_OUTSIDE)
CAR_KINDS = {
    "locomotive": CarKind(Shape.LOCOMOTIVE, (Zone.INSIDE, *_OUTSIDE)),
    "tender": CarKind(Shape.TENDER, (Zone.ROOF, *_OUTSIDE)),
    "coach": CarKind(Shape.COACH, _ROOFED),
    "boxcar": CarKind(Shape.BOXCAR, _ROOFED),
    "flatcar": CarKind(Shape.FLATCAR, (Zone.DECK, *_OUTSIDE)),
    "caboose": CarKind(Shape.CABOOSE, _ROOFED),
}


class Way(NamedTuple):
    by: str
    """The action that takes it."""
    to: Place


def zones_of(scene: Scene, car: int) -> tuple[Zone, ...]:
    """The last car has no gap behind it."""
    zones = CAR_KINDS[scene.car(car).kind].zones
    return zones if car < len(scene.cars) else tuple(zone for zone in zones if zone is not Zone.BETWEEN)


def ways_from(scene: Scene, start: Place, only: str = "") -> Iterator[Way]:
    """Every way, or `only` those of one action. None leads to a locked car, or one that has drawn away."""
    for by, car, zone in _candidates(scene, start):
        if only in ("", by) and 1 <= car <= len(scene.cars) and zone in zones_of(scene, car):
            end = Place(car, zone)
            if end != start and _keeps_up(scene, start, car) and not things.barred(scene, start, end):
                yield Way(by, end)


def _keeps_up(scene: Scene, start: Place, car: int) -> bool:
    """Whether a car is still level with someone at `start`. A rider can catch any."""
    if car == start.car or start.zone is Zone.RIDING:
        return True
    return route.behind(scene, car) == route.behind(scene, start.car)


def _candidates(scene: Scene, start: Place) -> Iterator[tuple[str, int, Zone]]:
    car, zone = start
    beside, floors = cars_beside(scene, car), (Zone.INSIDE, Zone.DECK)
    if zone in (Zone.GROUND, Zone.RIDING):
        nearest_first = sorted(range(1, len(scene.cars) + 1), key=lambda other: abs(other - car))
        yield from (("board", other, Zone.SIDE) for other in nearest_first)
    if zone in floors:
        yield from (("move", other, floor) for other in beside for floor in floors)
        yield "move", car, Zone.SIDE
    if zone in (*floors, Zone.SIDE, Zone.ROOF):
        by = "climb" if zone is Zone.ROOF else "move"
        yield from ((by, car, floor) for floor in floors)
        yield "climb", car, Zone.ROOF
        yield from ((by, gap, Zone.BETWEEN) for gap in (car, car - 1))
    if zone is Zone.ROOF:
        yield "climb", car, Zone.SIDE
    if zone is _top(scene, car):
        tops = [(other, _top(scene, other)) for other in beside if Zone.ROOF in (zone, _top(scene, other))]
        yield from ((by, other, top) for by in ("leap", "walk") for other, top in tops)
    if zone is Zone.BETWEEN:
        yield from (("move", other, floor) for other in (car, car + 1) for floor in floors)
        yield from (("climb", other, Zone.ROOF) for other in (car, car + 1))
    if zone in (Zone.SIDE, Zone.BETWEEN):
        yield "under", car, Zone.UNDER
    if zone is Zone.UNDER:
        yield from (("under", other, Zone.UNDER) for other in beside)
        yield "climb", car, Zone.SIDE


def _top(scene: Scene, car: int) -> Zone:
    """Where someone coming along the roofs lands: a roof, a deck or the cab."""
    zones = zones_of(scene, car)
    return Zone.ROOF if Zone.ROOF in zones else zones[0]
