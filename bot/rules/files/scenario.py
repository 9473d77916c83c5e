"""Scenario files. The built-in presets are files of this kind too."""

from collections.abc import Mapping
from random import Random

from msgspec import Struct, field

from bot.rules import engine, roster
from bot.rules.actions import Call, Value
from bot.rules.cars import parse_car, set_cars
from bot.rules.director import change_option, change_speed
from bot.rules.files.documents import convert, parse_toml
from bot.rules.files.soundness import check_scene
from bot.rules.names import choose
from bot.rules.refusal import unknown
from bot.rules.scene import Hazard, HazardTable, Name, Scene, Text, Zone
from bot.rules.system import AnyScene, AnySystem
from bot.rules.table import Caller


class Npc(Struct):
    """The options of `/character add`."""

    name: str
    sheet: str = ""
    count: int = 1
    side: str | None = None
    car: int | None = None
    zone: Zone | None = None
    at: int | None = None
    hidden: bool = False


class Scenario(Struct):
    system: str
    cars: list[str]
    title: Name = ""
    description: Text = ""
    speed: int | None = None
    options: dict[str, str | int | bool] = field(default_factory=dict)
    setup: dict[str, str] = field(default_factory=dict)
    characters: list[Npc] = field(default_factory=list)
    hazards: HazardTable | None = None
    events: list[Hazard] = field(default_factory=list)


def parse_scenario(text: str) -> Scenario:
    return convert(parse_toml(text), Scenario)


def preset_scene(system: AnySystem, preset: str, rng: Random) -> AnyScene:
    name = choose(preset, system.presets, f"{system.title} preset")
    return build(system, parse_scenario(system.presets[name]), rng)


def read_scenario(systems: Mapping[str, AnySystem], text: str, rng: Random) -> AnyScene:
    scenario = parse_scenario(text)
    if scenario.system not in systems:
        raise unknown("system", scenario.system, systems)
    return build(systems[scenario.system], scenario, rng)


def build(system: AnySystem, scenario: Scenario, rng: Random) -> AnyScene:
    scene: AnyScene = Scene(system=system.key, title=scenario.title, state=system.state_type())
    scene.hazards, scene.events = scenario.hazards, scenario.events
    set_cars(system, scene, [parse_car(system, scene, car) for car in scenario.cars])
    for name, value in scenario.options.items():
        if name not in system.options:
            raise unknown("option", name, system.options)
        change_option(system, scene, name, ("off", "on")[value] if isinstance(value, bool) else str(value))
    for name, text in scenario.setup.items():
        if name not in system.setup:
            raise unknown("setup key", name, system.setup)
        system.setup[name](scene, text)
    if scenario.speed is not None:
        change_speed(system, scene, scenario.speed)
    for npc in scenario.characters:
        given = {name: getattr(npc, name) for name in npc.__struct_fields__}
        args: dict[str, Value] = {name: value for name, value in given.items() if value is not None}
        scene = engine.run(system, scene, [Call(roster.add.name, None, args)], Caller(), rng).scene
    check_scene(system, scene)
    return scene
