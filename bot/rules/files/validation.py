"""The invariants of a scene. Play keeps them; a file must prove them."""

from msgspec.structs import replace

from bot.rules.files.source_lines import at
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.scene import Anyone, AnyScene, Car
from bot.rules.perks import playing
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import clean_name
from bot.rules.text.wording import listed, quoted
from bot.rules.train import validation
from bot.rules.train.hazards import check_effects, check_events, check_table, row_for, span, table_of


def check_scene(system: AnySystem, scene: AnyScene, text: str = "") -> None:
    """Given the `text` that the scene was read from, a refusal gives the line."""
    if not scene.cars:
        raise Refusal("A train needs at least one car.")
    ids: set[int] = set()
    for index, car in enumerate(scene.cars):
        with at(text, "cars", index):
            _check_id(scene, car.id, ids)
            _check_car(system, car, leads=index == 0)
    names: set[str] = set()
    for index, who in enumerate(scene.characters):
        with at(text, "characters", index):
            _check_id(scene, who.id, ids)
            _check_character(system, scene, who, names)
    _check_settings(system, scene, text)
    check_hazards(system, scene, text)
    for index, perk in enumerate(scene.perks):
        with at(text, "perks", index):
            if playing.vetted(system, perk, scene.perks[:index]) != perk:
                raise unknown("kind of perk", perk.kind, system.perks.kinds)
    _check_stage(system, scene, text)
    system.check(scene)


def _check_stage(system: AnySystem, scene: AnyScene, text: str) -> None:
    for index, feature in enumerate(scene.route):
        with at(text, "route", index):
            validation.check_feature(system, scene, feature)
            if index and feature.at < scene.route[index - 1].at:
                raise Refusal("A route lists its features in order, nearest the start first.")
    for index, thing in enumerate(scene.things):
        with at(text, "things", index):
            _check_name(thing.name)
            validation.check_thing(system, scene, thing)
    for index, objective in enumerate(scene.objectives):
        with at(text, "objectives", index):
            validation.check_objective(system, scene, objective)
    if scene.players and scene.players.car is not None:
        with at(text, "players"):
            validation.check_place(system, scene, scene.players.car, scene.players.zone)


def check_hazards(system: AnySystem, scene: AnyScene, text: str) -> None:
    if scene.hazards:
        with at(text, "hazards", "dice"):
            Dice.parse(scene.hazards.dice)
        for index, row in enumerate(scene.hazards.rows):
            with at(text, "hazards", "rows", index):
                if not row.roll:
                    raise Refusal('Every row needs a roll: a total from 1, or a span such as "6-8".')
                span(row)
                check_effects(system, row)
        with at(text, "hazards"):
            check_table(system, scene.hazards)
    for index, event in enumerate(scene.events):
        rivals = [other for other in scene.events[:index] if other.round == event.round]
        with at(text, "events", index):
            check_events(system, replace(scene, events=[*rivals, event]))
    if scene.next_hazard:
        with at(text, "next_hazard"):
            row_for(table_of(system, scene), scene.next_hazard)


def _check_id(scene: AnyScene, id: int, taken: set[int]) -> None:
    if id in taken or not 1 <= id <= scene.last_id:
        raise Refusal(f"Every car and character needs an id of its own, from 1 to last_id ({scene.last_id}).")
    taken.add(id)


def _check_name(name: str) -> None:
    if clean_name(name) != name:
        raise Refusal(f"The name {quoted(name)} has stray spaces or invisible characters.")


def _check_car(system: AnySystem, car: Car, *, leads: bool) -> None:
    if car.kind not in system.car_kinds:
        raise unknown("kind of car", car.kind, system.car_kinds)
    for feature in car.features:
        if feature not in system.car_features:
            raise unknown("car feature", feature, system.car_features)
    if len(set(car.features)) < len(car.features):
        raise Refusal("A car has each feature once.")
    if car.name:
        _check_name(car.name)
    if leads and car.adrift is not None:
        raise Refusal("The first car cannot be adrift. Its speed is the train's.")


def _check_character(system: AnySystem, scene: AnyScene, who: Anyone, taken: set[str]) -> None:
    for name in (who.name, *filter(None, (who.side, who.group))):
        _check_name(name)
    if who.name.casefold() in taken:
        raise Refusal(f"Two characters are called {quoted(who.name)}.")
    taken.add(who.name.casefold())
    if who.zone not in (zones := system.zones(scene, who.car)):
        raise Refusal(f"Car {who.car} has no {who.zone} for {who.name}. Choose {listed(zones, 'or')}.")


def _check_settings(system: AnySystem, scene: AnyScene, text: str) -> None:
    for name, value in scene.options.items():
        with at(text, "options", name):
            if name not in system.options:
                raise unknown("option", name, system.options)
            if len(value) > limits.NAME_LENGTH:
                raise Refusal(f"{quoted(value)} is too long: the limit is {limits.NAME_LENGTH} characters.")
            system.options[name].parse(value)
    for condition, amount in scene.conditions.items():
        with at(text, "conditions", condition):
            if condition not in system.conditions:
                raise unknown("condition", condition, system.conditions)
            if abs(amount) > limits.SPEED:
                raise Refusal(f"This runs from {-limits.SPEED} to {limits.SPEED}, not {amount}.")
