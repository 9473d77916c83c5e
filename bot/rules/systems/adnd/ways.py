"""Getting about the train, which is all house rules: the way from place to place, footing and falls."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.model.board import Shape
from bot.rules.model.places import CarKind
from bot.rules.model.scene import Zone
from bot.rules.runtime.rolls import Check, Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd.harm import roll_damage
from bot.rules.systems.adnd.plans import Move
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.train.ways import Place, cars_towards

CAR_FEET = 40

_ROOFED = (Zone.INSIDE, Zone.ROOF)
CAR_KINDS = {
    "locomotive": CarKind(Shape.LOCOMOTIVE, _ROOFED),
    "tender": CarKind(Shape.TENDER, (Zone.DECK,)),
    "coach": CarKind(Shape.COACH, _ROOFED),
    "boxcar": CarKind(Shape.BOXCAR, _ROOFED),
    "flatcar": CarKind(Shape.FLATCAR, (Zone.DECK,)),
    "wagon": CarKind(Shape.WAGON, (Zone.DECK,)),
    "caboose": CarKind(Shape.CABOOSE, _ROOFED),
}

_PLACES = {
    Zone.INSIDE: "the inside of car {}",
    Zone.DECK: "the deck of car {}",
    Zone.ROOF: "the roof of car {}",
    Zone.GROUND: "the ground by car {}",
}


class Stunt(StrEnum):
    BOARD = "board"
    CLIMB = "climb"
    LEAP = "leap"
    JUMP_OFF = "jump-off"


@dataclass(frozen=True)
class Leg:
    to: Place
    feet: int = 0
    stunt: Stunt | None = None
    """What needs a footing check, if anything does."""

    @property
    def doing(self) -> str:
        return {
            Stunt.BOARD: f"boards car {self.to.car}",
            Stunt.CLIMB: f"climbs onto car {self.to.car}",
            Stunt.LEAP: f"leaps to car {self.to.car}",
            Stunt.JUMP_OFF: f"jumps off car {self.to.car}",
            None: f"moves to {named(self.to)}",
        }[self.stunt]


def named(place: Place) -> str:
    return _PLACES[place.zone].format(place.car)


def zones_aboard(scene: Scene, car: int) -> tuple[Zone, ...]:
    return CAR_KINDS[scene.car(car).kind].zones


def floor(scene: Scene, car: int) -> Place:
    return Place(car, zones_aboard(scene, car)[0])


def destination(scene: Scene, move: Move) -> Place | None:
    """None once the place is no longer on the train."""
    for number, car in enumerate(scene.cars, 1):
        if car.id == move.car and move.zone in (*zones_aboard(scene, number), Zone.GROUND):
            return Place(number, move.zone)
    return None


def route(scene: Scene, start: Place, end: Place) -> list[Leg]:
    """Ruling: roof to roof keeps to the roofs where it can. Only the length of cars counts as distance."""
    cars = cars_towards(start.car, end.car)
    if start.zone is end.zone is Zone.GROUND:
        return [Leg(Place(car, Zone.GROUND), CAR_FEET) for car in cars]
    if start.zone is end.zone is Zone.ROOF and all(Zone.ROOF in zones_aboard(scene, car) for car in cars):
        return [Leg(Place(car, Zone.ROOF), CAR_FEET, Stunt.LEAP) for car in cars]
    if start.zone is Zone.ROOF and end == Place(start.car, Zone.GROUND):
        return [Leg(end, stunt=Stunt.JUMP_OFF)]

    legs = []
    if start != floor(scene, start.car):
        boarding = start.zone is Zone.GROUND and scene.speed > 0
        legs.append(Leg(floor(scene, start.car), stunt=Stunt.BOARD if boarding else None))
    legs += [Leg(floor(scene, car), CAR_FEET) for car in cars]
    if end.zone is Zone.ROOF:
        legs.append(Leg(end, stunt=Stunt.CLIMB))
    elif end.zone is Zone.GROUND:
        legs.append(Leg(end, stunt=Stunt.JUMP_OFF if scene.speed else None))
    return legs


def length(legs: list[Leg]) -> int:
    return sum(leg.feet for leg in legs)


def walkable(legs: list[Leg], feet: int) -> bool:
    """Whether someone would go this way without being told to: it is near, and nothing is risked."""
    return length(legs) <= feet and not any(leg.stunt for leg in legs)


def travel(scene: Scene, table: Table, who: Hero, legs: list[Leg], modifier: int = 0) -> bool:
    """Follow a route until it ends or they fall, and say whether they arrived."""
    for leg in legs:
        if leg.stunt and not footing(scene, table, who, leg.doing, modifier):
            return False
        _put(scene, who, leg.to)
    if legs and not legs[-1].stunt:
        table.say(f"{who} {legs[-1].doing}.")
    return True


def footing_check(scene: Scene, who: Hero, modifier: int = 0) -> Check:
    dexterity = who.sheet.dexterity + modifier + scene.conditions.get("footing", 0)
    return Check(Dice(1, 20, scene.speed // 10), dexterity, under=True)


def footing_terms(scene: Scene, who: Hero, modifier: int = 0) -> str:
    check = footing_check(scene, who, modifier)
    speed = f"+{check.dice.bonus} for {scene.speed} mph" if check.dice.bonus else ""
    shift = check.target - who.sheet.dexterity
    return f"d20{speed}, at or under Dex {who.sheet.dexterity}{f'{shift:+d}' if shift else ''}"


def footing(scene: Scene, table: Table, who: Hero, doing: str, modifier: int = 0) -> bool:
    """A fall does not settle the aim of someone who has a deed to do: they may still shoot."""
    label = f"{who} {doing} ({footing_terms(scene, who, modifier)})"
    if table.roll(footing_check(scene, who, modifier), label, who):
        return True
    if not who.sheet.deed:
        table.aim(False)
    fall(scene, table, who)
    return False


def fall(scene: Scene, table: Table, who: Hero) -> None:
    table.say(f"{who} falls to the ground by car {who.car} (house rule).")
    table.outcome(who, "falls")
    _put(scene, who, Place(who.car, Zone.GROUND))
    roll_damage(table, who, fall_dice(scene))


def fall_dice(scene: Scene) -> Dice:
    return Dice(max(1, scene.speed // 10), 6)


def _put(scene: Scene, who: Hero, place: Place) -> None:
    """Ruling: jumping off starts the same clock as a fall, and failing to board does not reset it."""
    if place.zone is not Zone.GROUND:
        who.sheet.fell = None
    elif who.zone is not Zone.GROUND:
        who.sheet.fell = scene.round
    who.car, who.zone = place
