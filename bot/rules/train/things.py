"""Where things are, who can reach them, and what becomes of loot that nobody holds on to."""

from bot.rules.model.objectives import Exit
from bot.rules.model.places import PLACES
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.model.things import Kind, Thing
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.names import choose, same_name
from bot.rules.train.ways import BESIDE, Place, place_of

_WITHOUT_A_HOLD = (Zone.SIDE, Zone.BETWEEN, Zone.UNDER, Zone.RIDING)
"""Loot that is let go of here falls beside the line."""


def named(scene: AnyScene, name: str) -> Thing | None:
    wanted = name.casefold()
    for thing in scene.things:
        if thing.name.casefold() == wanted:
            return thing
    return None


def seen(scene: AnyScene, gm: bool = False) -> list[Thing]:
    """Every thing but what the hidden carry, unless the GM asks."""
    visible = {None, *(who.id for who in scene.seen(gm))}
    return [thing for thing in scene.things if thing.carrier in visible]


def find(scene: AnyScene, typed: str, *, gm: bool) -> Thing:
    known = {thing.name: thing for thing in seen(scene, gm)}
    return known[choose(typed, known, "thing called")]


def carried(scene: AnyScene, who: Anyone) -> list[Thing]:
    return [thing for thing in scene.things if thing.carrier == who.id]


def locked_in(scene: AnyScene, loot: Thing) -> Thing | None:
    """The shut safe that holds it."""
    return next((one for one in scene.things if same_name(one.holds, loot.name) and one.locked), None)


def where(scene: AnyScene, thing: Thing) -> Place:
    carrier = scene.character(thing.carrier)
    return place_of(carrier) if carrier else Place(thing.car, thing.zone)


def is_lost(thing: Thing) -> bool:
    return thing.zone is Zone.GONE and thing.carrier is None


def door_of(scene: AnyScene, car: int) -> Thing | None:
    """The locked door that keeps people out of a car."""
    for thing in scene.things:
        if thing.car == car and thing.kind is Kind.DOOR and not thing.open:
            return thing
    return None


def barred(scene: AnyScene, start: Place, end: Place) -> Thing | None:
    """The locked door that stops a step from `start` to `end`. Anyone inside can always get out."""
    return door_of(scene, end.car) if end.zone is Zone.INSIDE and start != end else None


def need_unbarred(scene: AnyScene, who: Anyone, end: Place) -> None:
    if door := barred(scene, place_of(who), end):
        raise Refusal(f"The way into car {end.car} is locked: {door}. Try `/do open`.")


def in_reach(scene: AnyScene, place: Place, thing: Thing) -> bool:
    """Whether someone at `place` can lay hands on it."""
    at = where(scene, thing)
    apart = abs(place.car - at.car)
    if thing.kind is Kind.DOOR:
        if place.zone is Zone.BETWEEN:
            return place.car in (at.car - 1, at.car)
        next_door = apart == 1 and place.zone in (Zone.INSIDE, Zone.DECK)
        coupled = scene.section(place.car) == scene.section(at.car)
        return coupled and (next_door or (not apart and place.zone in (Zone.INSIDE, Zone.SIDE, Zone.ROOF)))
    if at.zone is Zone.GROUND:
        return place.zone in BESIDE and apart <= 1
    return place == at and at.zone is not Zone.GONE


def places_in_reach(system: AnySystem, scene: AnyScene, thing: Thing) -> list[Place]:
    at = where(scene, thing).car
    cars = range(max(1, at - 1), min(len(scene.cars), at + 1) + 1)
    places = (Place(car, zone) for car in cars for zone in system.zones(scene, car))
    return [place for place in places if in_reach(scene, place, thing)]


def give(thing: Thing, who: Anyone) -> None:
    thing.carrier, thing.dropped, thing.car, thing.zone = who.id, None, who.car, who.zone


def put_down(scene: AnyScene, thing: Thing, place: Place) -> None:
    thing.carrier, thing.car = None, place.car
    thing.zone = Zone.GROUND if place.zone in _WITHOUT_A_HOLD else place.zone
    thing.dropped = scene.round if thing.zone is Zone.GROUND else None


def place_text(place: Place) -> str:
    return PLACES[place.zone].format(place.car)


def settle(scene: AnyScene, table: Table) -> None:
    """Loot goes where its carrier goes. The fallen drop it, and it is lost with anyone left behind."""
    for thing in scene.things:
        if thing.carrier is None:
            continue
        carrier = scene.character(thing.carrier)
        if carrier and (table.system.able(scene, carrier) or carrier.exit is Exit.ESCAPED):
            give(thing, carrier)
            continue
        put_down(scene, thing, where(scene, thing))
        table.say(
            f"{thing} is lost." if is_lost(thing) else f"{thing} falls {place_text(where(scene, thing))}."
        )


def leave_behind(scene: AnyScene, table: Table) -> None:
    """As a round ends: loot beside the line lasts as long as someone who fell would."""
    for thing in scene.things:
        if thing.dropped is not None and thing.dropped < scene.round and scene.speed_at(thing.car):
            thing.zone, thing.dropped = Zone.GONE, None
            table.say(f"{thing} is left behind, and lost.")
