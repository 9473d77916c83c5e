"""Laying out and editing the train itself."""

import re
from typing import Annotated, Literal

from bot.rules.model import limits
from bot.rules.model.places import Spot
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.scene import AnyScene, Car
from bot.rules.runtime.actions import CarNumber, Help, step
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.names import clean_name
from bot.rules.text.wording import listed
from bot.rules.train import loose_ends, things, validation


def parse_car(system: AnySystem, scene: AnyScene, text: str) -> Car:
    """A car from its kind and features, after an optional name: "Mail car: boxcar hatch"."""
    name, _, words = text.rpartition(":")
    kind, *features = re.findall(r"[^\s,+]+", words.casefold()) or [""]
    if kind not in system.car_kinds:
        raise unknown("kind of car", kind, system.car_kinds)
    for feature in features:
        if feature not in system.car_features:
            raise unknown("car feature", feature, system.car_features)
    return Car(scene.new_id(), kind, clean_name(name) if name.strip() else "", list(dict.fromkeys(features)))


def set_cars(system: AnySystem, scene: AnyScene, cars: list[Car]) -> None:
    """Replace the train. Riders stay with their car, or failing that at its number."""
    if not 1 <= len(cars) <= limits.CARS:
        raise Refusal(f"A train has from 1 to {limits.CARS} cars, not {len(cars)}.")
    numbers = {car.id: number for number, car in enumerate(cars, 1)}

    def renumbered(car: int) -> int:
        return numbers.get(scene.car(car).id, min(car, len(cars)))

    for who in scene.characters:
        who.car = renumbered(who.car)
    for thing in scene.things:
        thing.car = renumbered(thing.car)
    for objective in scene.objectives:
        objective.car = objective.car and renumbered(objective.car)
    if scene.players:
        scene.players.car = scene.players.car and renumbered(scene.players.car)
    scene.cars = cars
    cars[0].adrift = None
    system.cars_changed(scene)
    for who in scene.characters:
        if who.zone not in system.zones(scene, who.car):
            system.place(scene, who, Spot(who.car))
    for thing in scene.things:
        if (carrier := scene.character(thing.carrier)) is not None:
            things.give(thing, carrier)
        validation.check_thing(system, scene, thing)
    for objective in scene.objectives:
        validation.check_objective(system, scene, objective)
    if scene.players and scene.players.zone not in system.zones(scene, scene.players.car or len(cars)):
        scene.players.zone = None


def car_name(car: Car) -> str:
    return car.name or car.kind.replace("-", " ").capitalize()


@step("Add, change or remove a car", name="gm car")
def edit_car(
    scene: AnyScene,
    table: Table,
    *,
    do: Annotated[Literal["add", "change", "remove"], Help("What to do")],
    car: CarNumber = None,
    kind: Annotated[str | None, Help("Its kind, then any features: boxcar hatch")] = None,
    name: Annotated[str | None, Help("What the board calls it")] = None,
) -> None:
    with loose_ends.watched(scene, table):
        system, cars = table.system, list(scene.cars)
        if do == "add":
            if not kind:
                raise Refusal(f"Say what kind of car: {listed(system.car_kinds, 'or')}.")
            car, edited = min(car or len(cars) + 1, len(cars) + 1), parse_car(system, scene, kind)
            cars.insert(car - 1, edited)
        elif car is None:
            raise Refusal(f"Say which car to {do}, by its number.")
        elif do == "change":
            if not (kind or name):
                raise Refusal("Give the car a new kind or a new name.")
            edited = scene.car(car)
            if kind:
                typed = parse_car(system, scene, kind)
                edited.kind, edited.features = typed.kind, typed.features
                edited.name = typed.name or edited.name
        else:
            edited = scene.car(car)
            _need_unused(scene, table, car)
            cars.remove(edited)
            if car <= len(cars) and cars[car - 1].adrift is None:  # The next car now leads its section.
                cars[car - 1].adrift, cars[car - 1].run = edited.adrift, edited.run
        if name:
            edited.name = clean_name(name)
        set_cars(system, scene, cars)
        described = " ".join([edited.kind, *edited.features])
        done = {"add": "is added", "change": "is changed", "remove": "is removed"}[do]
        table.say(f"Car {car} {done}: {edited.name and f'{edited.name}, '}{described}.")


def _need_unused(scene: AnyScene, table: Table, car: int) -> None:
    if riders := [who for who in scene.seen(table.caller.gm) if who.car == car and who.zone.aboard]:
        raise Refusal(f"Car {car} carries {listed(riders, most=6)}. Move them with `/gm place` first.")
    if held := [one for one in scene.things if one.car == car and one.zone.aboard and not one.carrier]:
        raise Refusal(f"Car {car} holds {listed(held, most=6)}. Move that with `/scene thing` first.")
    if any(objective.car == car for objective in scene.objectives):
        raise Refusal(f"An objective names car {car}. Remove it with `/scene goal` first.")
