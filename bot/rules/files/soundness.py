"""The invariants of a scene. Play keeps them; a file must prove them."""

from bot.rules.hazards import check_events, check_table, row_for, table_of
from bot.rules.names import clean_name
from bot.rules.refusal import Refusal, quoted, unknown
from bot.rules.system import AnyScene, AnySystem


def check_scene(system: AnySystem, scene: AnyScene) -> None:
    _check_cars(system, scene)
    _check_characters(system, scene)
    ids = [*(car.id for car in scene.cars), *(who.id for who in scene.characters)]
    if len(set(ids)) < len(ids) or not all(1 <= id <= scene.last_id for id in ids):
        raise Refusal("Every car and character needs an id of its own, from 1 to last_id.")
    for name, value in scene.options.items():
        if name not in system.options:
            raise unknown("option", name, system.options)
        system.options[name].parse(value)
    for condition in scene.conditions:
        if condition not in system.conditions:
            raise unknown("condition", condition, system.conditions)
    if scene.hazards:
        check_table(system, scene.hazards)
    check_events(system, scene)
    if scene.next_hazard:
        row_for(table_of(system, scene), scene.next_hazard)
    system.check(scene)


def _check_cars(system: AnySystem, scene: AnyScene) -> None:
    if not scene.cars:
        raise Refusal("A train needs at least one car.")
    for car in scene.cars:
        if car.kind not in system.car_kinds:
            raise unknown("kind of car", car.kind, system.car_kinds)
        for feature in car.features:
            if feature not in system.car_features:
                raise unknown("car feature", feature, system.car_features)


def _check_characters(system: AnySystem, scene: AnyScene) -> None:
    names: set[str] = set()
    for who in scene.characters:
        if clean_name(who.name) != who.name:
            raise Refusal(f"The name {quoted(who.name)} has stray spaces or invisible characters.")
        if who.name.casefold() in names:
            raise Refusal(f"Two characters are called {quoted(who.name)}.")
        names.add(who.name.casefold())
        if who.zone not in system.zones(scene, who.car):
            raise Refusal(f"{who.name} cannot be there: car {who.car} has no {who.zone}.")
