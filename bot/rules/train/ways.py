"""Places, and the search for a way between them. What each leg costs is the system's own."""

from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any, NamedTuple, Protocol, TypeVar

from bot.rules.model.scene import Anyone, AnyScene, Zone

PlaceT = TypeVar("PlaceT", bound=Hashable)
PlaceT_co = TypeVar("PlaceT_co", covariant=True)

BESIDE = (Zone.RIDING, Zone.GROUND)
"""Off the train, and not yet left behind."""


class Place(NamedTuple):
    car: int
    zone: Zone


class Leg(Protocol[PlaceT_co]):
    """One step of a way. A system's own legs also say how the step is taken."""

    @property
    def to(self) -> PlaceT_co: ...

    @property
    def cost(self) -> float: ...


LegT = TypeVar("LegT", bound=Leg[Hashable])


def place_of(who: Anyone) -> Place:
    return Place(who.car, who.zone)


def cars_beside(scene: AnyScene, car: int) -> list[int]:
    return [other for other in (car - 1, car + 1) if 1 <= other <= len(scene.cars)]


def cars_towards(start: int, end: int) -> range:
    """The cars entered on the way from one to another, the last included."""
    ahead = 1 if end > start else -1
    return range(start + ahead, end + ahead, ahead)


def find_way(
    start: PlaceT, arrived: Callable[[PlaceT], bool], exits: Callable[[PlaceT], Iterable[LegT]]
) -> list[LegT] | None:
    """The cheapest legs from `start` to a place that counts as `arrived`, or None if there is no way.

    Among equal ways, the one whose legs `exits` lists first wins.
    """
    order, settled = count(), set[Hashable]()
    frontier: list[tuple[float, int, Any, list[LegT]]] = [(0, next(order), start, [])]
    while frontier:
        cost, _, here, legs = heappop(frontier)
        if arrived(here):
            return legs
        if here not in settled:
            settled.add(here)
            for leg in exits(here):
                if leg.to not in settled:
                    heappush(frontier, (cost + leg.cost, next(order), leg.to, [*legs, leg]))
    return None


def cost_of(legs: Iterable[Leg[Hashable]]) -> float:
    return sum(leg.cost for leg in legs)
