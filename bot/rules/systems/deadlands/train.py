"""The train: its cars, its pace, and the places on it."""

from bot.rules.model.board import Shape
from bot.rules.model.places import CarKind
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.systems.deadlands.sheet import Stance
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.text.wording import listed
from bot.rules.train.ways import cars_beside

LOCOMOTIVE, TENDER, HATCH = "locomotive", "tender", "hatch"

_OUTSIDE = (Zone.SIDE, Zone.BETWEEN, Zone.UNDER)
_ROOFED = (Zone.INSIDE, Zone.ROOF, *_OUTSIDE)
CAR_KINDS = {
    LOCOMOTIVE: CarKind(Shape.LOCOMOTIVE, (Zone.INSIDE, *_OUTSIDE)),
    TENDER: CarKind(Shape.TENDER, (Zone.ROOF, *_OUTSIDE)),
    "coach": CarKind(Shape.COACH, _ROOFED),
    "boxcar": CarKind(Shape.BOXCAR, _ROOFED),
    "flatcar": CarKind(Shape.FLATCAR, (Zone.DECK, *_OUTSIDE)),
    "caboose": CarKind(Shape.CABOOSE, _ROOFED),
}


def speed_factor(mph: int) -> int:
    return (mph + 5) // 10


def sf_at(scene: Scene, car: int) -> int:
    return speed_factor(scene.speed_at(car))


def pace(mph: int) -> str:
    return f"{mph} mph, SF {speed_factor(mph)}"


def zones_of(scene: Scene, car: int) -> tuple[Zone, ...]:
    """The last car has no gap behind it."""
    zones = CAR_KINDS[scene.car(car).kind].zones
    return zones if car < len(scene.cars) else tuple(zone for zone in zones if zone is not Zone.BETWEEN)


def first_of(scene: Scene, car: int, *wanted: Zone) -> Zone | None:
    """Whichever of these zones the car has."""
    zones = zones_of(scene, car)
    return next((zone for zone in wanted if zone in zones), None)


def has_ladder(scene: Scene, car: int) -> bool:
    return scene.car(car).kind not in (LOCOMOTIVE, TENDER) and Zone.ROOF in zones_of(scene, car)


def in_the_cab(scene: Scene, hero: Hero) -> bool:
    return hero.zone is Zone.INSIDE and scene.car(hero.car).kind == LOCOMOTIVE


def together(scene: Scene, one: int, other: int) -> bool:
    """Nobody can pass between two parts of the train once their speeds have differed."""
    first, last = sorted((one, other))
    loose = [car for car in scene.cars[first:last] if car.adrift is not None]
    if not loose:
        return True
    alike = scene.speed_at(first) == scene.speed_at(last)
    return alike and not any(car.id in scene.state.drawn_apart for car in loose)


def open_gaps(scene: Scene) -> None:
    """Note which loose parts have drawn apart. They stay so until they are coupled again."""
    scene.state.drawn_apart = [
        car.id
        for number, car in enumerate(scene.cars, 1)
        if car.adrift is not None and not together(scene, number - 1, number)
    ]


def has_engine(scene: Scene, car: int) -> bool:
    """Whether a locomotive is coupled to this car."""
    engines = (number for number, each in enumerate(scene.cars, 1) if each.kind == LOCOMOTIVE)
    return any(scene.section(number) == scene.section(car) for number in engines)


def neighbours(scene: Scene, car: int) -> list[int]:
    """The next cars that can be reached, the one ahead first."""
    return [other for other in cars_beside(scene, car) if together(scene, car, other)]


def need_together(scene: Scene, hero: Hero, car: int) -> None:
    scene.car(car)
    if not together(scene, hero.car, car):
        raise Refusal(f"Car {car} is in another part of the train, and the gap has opened too wide.")


def next_car(scene: Scene, hero: Hero, car: int | None, reachable: list[int], what: str) -> int:
    """The car that was named, if it is one of those in reach, or else the first of them."""
    if car is not None:
        need_together(scene, hero, car)
    if not reachable:
        raise Refusal(f"From car {hero.car} there is no {what} in reach. Try `/deadlands move`.")
    if car is not None and car not in reachable:
        raise Refusal(f"From car {hero.car}, the next {what} is at car {listed(reachable, 'or')}, not {car}.")
    return car or reachable[0]


def heading(hero: Hero, car: int) -> str:
    return f"{'Forward' if car < hero.car else 'Back'} to car {car}"


def relocate(hero: Hero, zone: Zone, car: int | None = None) -> None:
    """Moving abandons any job. Footing lasts while they keep to the roofs, and a horse while on foot."""
    stance = hero.sheet.stance
    hero.sheet.stance = Stance(
        footing=stance.footing and zone is Zone.ROOF,
        horse=zone is Zone.GROUND and (stance.horse or hero.zone is Zone.RIDING),
    )
    hero.car, hero.zone = car or hero.car, zone


def hit_the_ground(scene: Scene, hero: Hero, car: int | None = None) -> None:
    """The train starts to leave them behind. Failing again to board does not win them more time."""
    fell = hero.sheet.stance.fell
    relocate(hero, Zone.GROUND, car)
    if scene.speed_at(hero.car):
        hero.sheet.stance.fell = scene.round if fell is None else fell
