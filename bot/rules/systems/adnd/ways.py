"""Getting about the train, which is all house rules: the way from place to place, footing and falls."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.model.board import Shape
from bot.rules.model.places import CarKind
from bot.rules.model.scene import Zone
from bot.rules.runtime.rolls import Check, Dice, signed
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import perks
from bot.rules.systems.adnd.harm import roll_damage, spoil_spell
from bot.rules.systems.adnd.plans import Move
from bot.rules.systems.adnd.rolls import itemised, nonzero, total_of
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.train import getaway, things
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


_STUNT_VERBS = {
    Stunt.BOARD: "boards",
    Stunt.CLIMB: "climbs onto",
    Stunt.LEAP: "leaps to",
    Stunt.JUMP_OFF: "jumps off",
}


class Leg(Struct, frozen=True):
    to: Place
    feet: int = 0
    stunt: Stunt | None = None
    """What needs a footing check, if anything does."""
    door: str = ""
    """The locked door that bars it, if one does."""

    @property
    def doing(self) -> str:
        return f"{_STUNT_VERBS[self.stunt]} car {self.to.car}" if self.stunt else f"moves to {named(self.to)}"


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


def distance(start: Place, end: Place) -> int:
    """In feet, by any route: only the length of cars counts."""
    return CAR_FEET * abs(start.car - end.car)


def cars_within(scene: Scene, car: int, feet: int) -> range:
    cars = feet // CAR_FEET
    return range(max(1, car - cars), min(len(scene.cars), car + cars) + 1)


def route(scene: Scene, start: Place, end: Place) -> list[Leg]:
    """Ruling: roof to roof keeps to the roofs where it can."""
    if start == end:
        return []
    cars = cars_towards(start.car, end.car)
    if start.zone is end.zone is Zone.GROUND:
        return [Leg(Place(car, Zone.GROUND), CAR_FEET) for car in cars]
    if start.zone is end.zone is Zone.ROOF and all(Zone.ROOF in zones_aboard(scene, car) for car in cars):
        return [Leg(Place(car, Zone.ROOF), CAR_FEET, Stunt.LEAP) for car in cars]
    if start.zone is Zone.ROOF and end == Place(start.car, Zone.GROUND):
        return [Leg(end, stunt=Stunt.JUMP_OFF)]

    legs = []
    if start != (own_floor := floor(scene, start.car)):
        boarding = start.zone is Zone.GROUND and scene.speed > 0
        legs.append(Leg(own_floor, stunt=Stunt.BOARD if boarding else None))
    legs += [Leg(floor(scene, car), CAR_FEET) for car in cars]
    if end.zone is Zone.ROOF:
        legs.append(Leg(end, stunt=Stunt.CLIMB))
    elif end.zone is Zone.GROUND:
        legs.append(Leg(end, stunt=Stunt.JUMP_OFF if scene.speed else None))
    return [_with_door(scene, start, leg) for leg in legs] if scene.things else legs


def _with_door(scene: Scene, start: Place, leg: Leg) -> Leg:
    door = things.barred(scene, start, leg.to)
    return replace(leg, door=door.name) if door else leg


def length(legs: list[Leg]) -> int:
    return sum(leg.feet for leg in legs)


def walkable(legs: list[Leg], feet: int) -> bool:
    """Whether someone would go this way without being told to: it is near, and nothing is risked."""
    return length(legs) <= feet and not any(leg.stunt or leg.door for leg in legs)


def can_walk(scene: Scene, start: Place, end: Place, feet: int) -> bool:
    return distance(start, end) <= feet and walkable(route(scene, start, end), feet)


def travel(scene: Scene, table: Table, who: Hero, legs: list[Leg], modifier: int = 0) -> bool:
    """Follow a route until it ends or they fall, and say whether they arrived."""
    aboard = who.zone.aboard
    for leg in legs:
        if leg.door:
            table.say(f"{who} is stopped by {leg.door}.")
            return False
        if leg.stunt and not footing(scene, table, who, leg.doing, modifier):
            return False
        _put(scene, who, leg.to)
    if legs and not legs[-1].stunt:
        table.say(f"{who} {legs[-1].doing}.")
    if aboard:
        getaway.jumped(scene, table, who)
    return True


def footing_check(scene: Scene, who: Hero, modifier: int = 0) -> Check:
    dexterity = who.sheet.dexterity + modifier + scene.conditions.get("footing", 0)
    target = total_of(dexterity, nonzero(*perks.bonuses(scene, who, "footing")))
    return Check(Dice(1, 20, _sway(scene)), target, under=True)


def footing_terms(scene: Scene, who: Hero, modifier: int = 0) -> str:
    speed = f"+{sway} for {scene.speed} mph" if (sway := _sway(scene)) else ""
    dexterity = f"Dex {who.sheet.dexterity}{signed(modifier + scene.conditions.get('footing', 0))}"
    named = itemised(nonzero(*perks.bonuses(scene, who, "footing")))
    return " ".join([f"d20{speed}, at or under {dexterity}", *named])


def _sway(scene: Scene) -> int:
    """One for each full 10 mph."""
    return scene.speed // 10


def keeps_footing(scene: Scene, table: Table, who: Hero, doing: str, modifier: int = 0) -> bool:
    """The check alone. Ruling: having to make it spoils a spell."""
    spoil_spell(table, who, "jolted")
    label = f"{who} {doing} ({footing_terms(scene, who, modifier)})"
    return table.roll(footing_check(scene, who, modifier), label, who)


def footing(scene: Scene, table: Table, who: Hero, doing: str, modifier: int = 0) -> bool:
    """A fall does not settle the aim of someone who has a deed to do: they may still shoot."""
    if keeps_footing(scene, table, who, doing, modifier):
        return True
    if not who.sheet.deed:
        table.aim(False)
    fall(scene, table, who)
    return False


def fall(scene: Scene, table: Table, who: Hero) -> None:
    table.say(f"{who} falls to the ground by car {who.car} (house rule).")
    table.outcome(who, "falls")
    _put(scene, who, Place(who.car, Zone.GROUND))
    soft = perks.active(scene, who).bonus("soft landing")
    if soft:
        table.note(f"The fall is halved: {soft}.")
    roll_damage(table, who, fall_dice(scene), halved=bool(soft))


def fall_dice(scene: Scene) -> Dice:
    return Dice(max(1, _sway(scene)), 6)


def _put(scene: Scene, who: Hero, place: Place) -> None:
    """Ruling: jumping off starts the same clock as a fall, and failing to board does not reset it."""
    if place.zone is not Zone.GROUND:
        who.sheet.fell = None
    elif who.zone is not Zone.GROUND:
        who.sheet.fell = scene.round
    who.car, who.zone = place
