"""The locomotive and its rolling stock, and which trains are legal."""

from bot.rules.model.board import Shape
from bot.rules.model.places import CarKind
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Car, Zone
from bot.rules.systems.hove.state import Scene
from bot.rules.systems.hove.whyte import arrangement
from bot.rules.text.wording import counted
from bot.rules.train.cars import car_name

LOCOMOTIVE, TENDER, GUN_WAGON = "locomotive", "tender", "gun-wagon"
ARMOURED = "armoured"
GUNNERS_PER_WEAPON = 2

KINDS = {
    LOCOMOTIVE: CarKind(Shape.LOCOMOTIVE, ()),
    TENDER: CarKind(Shape.TENDER, ()),
    "wagon": CarKind(Shape.WAGON, (Zone.INSIDE,)),
    "coach": CarKind(Shape.COACH, (Zone.INSIDE,)),
    "van": CarKind(Shape.BOXCAR, (Zone.INSIDE,)),
    "flat": CarKind(Shape.FLATCAR, (Zone.DECK,)),
    GUN_WAGON: CarKind(Shape.GUN_WAGON, ()),
}
WHEELS = {f"{wheels}-wheeled": wheels for wheels in range(4, 17, 2)}
WEAPONS = {f"{weapons}-weapon": weapons for weapons in range(1, 5)}
FEATURES = (ARMOURED, *WHEELS, *WEAPONS)


def armoured(scene: Scene) -> bool:
    return ARMOURED in scene.cars[0].features


def armour_text(plated: bool) -> str:
    return "armoured" if plated else "unarmoured"


def locomotive_text(scene: Scene) -> str:
    return f"{armour_text(armoured(scene))} {scene.state.wheels}"


def pieces(scene: Scene) -> list[Car]:
    """The rolling stock. A tender is part of its locomotive."""
    return [car for car in scene.cars if car.kind not in (LOCOMOTIVE, TENDER)]


def capacity(scene: Scene) -> int:
    return arrangement(scene.state.wheels).tows(armoured=armoured(scene))


def places_taken(scene: Scene) -> int:
    """One for every four wheels of each piece, rounded up."""
    return sum((_rating(car, WHEELS, 4) + 3) // 4 for car in pieces(scene))


def carries(car: Car) -> bool:
    """Whether a unit can ride in it. A gun wagon is full of its own gunners."""
    return bool(KINDS[car.kind].zones)


def gunners(scene: Scene) -> dict[int, int]:
    """The gunners left in each gun wagon that has any, by its number."""
    crews = {
        number: GUNNERS_PER_WEAPON * _rating(car, WEAPONS, 2) - scene.state.gunners_lost.get(car.id, 0)
        for number, car in enumerate(scene.cars, 1)
        if car.kind == GUN_WAGON
    }
    return {number: crew for number, crew in crews.items() if crew > 0}


def car_text(scene: Scene, number: int) -> str:
    car = scene.car(number)
    return f"car {number} ({car.name or car_name(car).lower()})"


def check_train(scene: Scene) -> None:
    """Refuse a train that is out of order, mixed or overloaded."""
    for number, car in enumerate(scene.cars, 1):
        _check_car(scene, number, car)
    if (taken := places_taken(scene)) > capacity(scene):
        larger = ", at one per four wheels (house rule)" if taken > len(pieces(scene)) else ""
        raise Refusal(
            f"That train is overloaded: an {locomotive_text(scene)} tows {capacity(scene)}, and its stock "
            f"takes {counted(taken, 'place')}{larger}. Leave some behind, or choose more driving wheels."
        )


def _check_car(scene: Scene, number: int, car: Car) -> None:
    if (car.kind == LOCOMOTIVE) != (number == 1):
        raise Refusal("A train has one locomotive, and it is car 1.")
    if car.kind == TENDER and number != 2:
        raise Refusal("A train has at most one tender, straight behind the locomotive.")
    if car.adrift is not None:
        raise Refusal(f"Car {number} is adrift, but these rules keep a train in one piece.")
    plated = ARMOURED in car.features
    if plated != armoured(scene):
        raise Refusal(
            f"That train is mixed: the locomotive is {armour_text(not plated)} and {car_text(scene, number)} "
            f"is {armour_text(plated)}. Armour all of it or none."
        )
    if car.kind == GUN_WAGON and not plated:
        raise Refusal("A gun wagon is armoured stock, and cannot be mixed into an unarmoured train.")
    for what, ratings, most in (
        ("wheels", WHEELS, 0 if car.kind == LOCOMOTIVE else 1),
        ("weapons", WEAPONS, 1 if car.kind == GUN_WAGON else 0),
    ):
        if len(ratings.keys() & car.features) > most:
            allowed = "one count" if most else "no count"
            raise Refusal(f"Give {car_text(scene, number)} {allowed} of {what}.")


def _rating(car: Car, ratings: dict[str, int], usual: int) -> int:
    return next((ratings[feature] for feature in car.features if feature in ratings), usual)
