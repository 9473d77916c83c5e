"""The battlefield: which trains are legal, and where everything is along one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.model.board import Shape
from bot.rules.model.places import CarKind
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Car, Zone
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.checks import D6
from bot.rules.systems.necromunda.state import Console, Fighter, Scene

LENGTH = 8
GAP = 1
MIDDLE = LENGTH // 2
HEIGHT = 3
REACH = 1
FEWEST_CARS = 5
CABIN_HOLDS = 2
SPEEDS = range(1, 7)

KINDS = {
    "engine": CarKind(Shape.HIVE_ENGINE, (Zone.ROOF, Zone.SIDE, Zone.INSIDE)),
    "high": CarKind(Shape.TANKER, (Zone.ROOF, Zone.SIDE)),
    "low": CarKind(Shape.FLATBED, (Zone.DECK,)),
    "caboose": CarKind(Shape.FLATBED, (Zone.DECK,)),
}
_HIGH_KINDS = {name for name, kind in KINDS.items() if Zone.ROOF in kind.zones}
CASKET = "casket"
DEPLOYMENT = "deployment"
CANNON_MOUNTS = {"cannon-front": 0, "cannon-rear": LENGTH}
FEATURES = (CASKET, DEPLOYMENT, *CANNON_MOUNTS)

_ON_A_LEVEL = {Zone.ROOF: "on the roof of", Zone.SIDE: "on the side of", Zone.GROUND: "on the ground by"}


@dataclass(frozen=True, slots=True)
class Place:
    car: int
    zone: Zone
    inch: int

    @property
    def position(self) -> int:
        """Inches from the front of the Engine."""
        return (self.car - 1) * (LENGTH + GAP) + self.inch

    def away(self, other: "Place") -> int:
        return abs(self.position - other.position)

    def __str__(self) -> str:
        if self.zone is Zone.INSIDE:
            return "in the Cabin"
        return f'{_ON_A_LEVEL.get(self.zone, "on")} car {self.car}, {self.inch}" along'


CABIN = Place(1, Zone.INSIDE, LENGTH)


@dataclass(frozen=True, slots=True)
class Cannon:
    key: tuple[int, str]
    place: Place
    """On a roof whatever its carriage, since it sees as from one."""

    def __str__(self) -> str:
        return f"the cannon at the {'rear' if self.place.inch else 'front'} of car {self.place.car}"


def place_of(who: Fighter) -> Place:
    return Place(who.car, who.zone, who.sheet.inch)


def put(who: Fighter, place: Place) -> None:
    who.car, who.zone, who.sheet.inch, who.sheet.in_cover = place.car, place.zone, place.inch, False


def distance(one: Fighter, other: Fighter) -> int:
    return abs((one.car - other.car) * (LENGTH + GAP) + one.sheet.inch - other.sheet.inch)


def within_reach(here: Place, there: Place) -> bool:
    """Within 1" on the same carriage and level. The Cabin's door opens on both of the Engine's levels."""
    if here.car != there.car or here.away(there) > REACH:
        return False
    through_door = Zone.INSIDE in (here.zone, there.zone) and here.zone.aboard and there.zone.aboard
    return here.zone is there.zone or through_door


def adjacent(one: Fighter, other: Fighter) -> bool:
    return within_reach(place_of(one), place_of(other))


def level_of(place: Place) -> Zone:
    """A High carriage's side is level with the decks."""
    return Zone.DECK if place.zone is Zone.SIDE else place.zone


def is_high(scene: Scene, car: int) -> bool:
    return scene.car(car).kind in _HIGH_KINDS


def high_cars(scene: Scene) -> frozenset[int]:
    return frozenset([number for number, car in enumerate(scene.cars, 1) if car.kind in _HIGH_KINDS])


def top(scene: Scene, car: int) -> Zone:
    return KINDS[scene.car(car).kind].zones[0]


def middle(scene: Scene, car: int) -> Place:
    """Where a carriage's casket is, and where a crew deploys."""
    return Place(car, top(scene, car), MIDDLE)


def cars_with(cars: Sequence[Car], feature: str) -> list[int]:
    return [number for number, car in enumerate(cars, 1) if feature in car.features]


def console_place(scene: Scene, console: Console) -> Place:
    return CABIN if console is Console.FRONT else Place(len(scene.cars), Zone.DECK, LENGTH)


def cannons(scene: Scene) -> list[Cannon]:
    return [
        Cannon((car.id, mount), Place(number, Zone.ROOF, inch))
        for number, car in enumerate(scene.cars, 1)
        for mount, inch in CANNON_MOUNTS.items()
        if mount in car.features
    ]


def in_sight(scene: Scene, here: Place, there: Place) -> bool:
    """House rule: only a roof at one end or the other gives a view past a High carriage."""
    between = range(min(here.car, there.car) + 1, max(here.car, there.car))
    return Zone.ROOF in (here.zone, there.zone) or not any(is_high(scene, car) for car in between)


def speed(scene: Scene, table: Table) -> int:
    """The train's Speed. Unless the GM has set it, a d6 does: in round 1, or when a rule needs it sooner."""
    if not scene.speed:
        scene.speed = table.roll(D6, "The train's starting Speed, on a d6")
    return scene.speed


def check_layout(cars: Sequence[Car]) -> None:
    if problem := _problem(cars):
        raise Refusal(f"{problem} See `/rule necromunda/battlefield`.")


def _problem(cars: Sequence[Car]) -> str:
    kinds, last = [car.kind for car in cars], len(cars)
    deployment, caskets = cars_with(cars, DEPLOYMENT), cars_with(cars, CASKET)
    if last < FEWEST_CARS:
        return f"The train needs at least five carriages, not {last}."
    if kinds[0] != "engine" or "engine" in kinds[1:]:
        return "The train has one Engine, and it comes first."
    if kinds[-1] != "caboose" or "caboose" in kinds[:-1]:
        return "The train has one Caboose, and it comes last."
    if len(deployment) != 2:
        return f"Exactly two carriages are for deployment, not {len(deployment)}."
    if 1 in deployment or last in deployment:
        return "Neither the Engine nor the Caboose can be a deployment carriage."
    if deployment[1] - deployment[0] < 2:
        return "The two deployment carriages need at least one carriage between them."
    for number in range(1, last + 1):
        if (number in caskets) == (number in (1, *deployment)):
            fix = "Take it off" if number in caskets else "Add the word casket to"
            rule = "Every carriage has a Loot Casket but the Engine and the two for deployment."
            return f"{rule} {fix} car {number}."
    if not any(cars_with(cars, mount) for mount in CANNON_MOUNTS):
        return "At least one carriage needs a Defence Cannon. Add cannon-front or cannon-rear to one."
    return ""
