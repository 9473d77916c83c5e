"""Scenario files. The built-in presets are files of this kind too."""

from collections.abc import Collection, Iterator, Mapping
from random import Random
from typing import Annotated, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import asdict, replace

from bot.rules.autoplay import orders
from bot.rules.files import stage
from bot.rules.files.documents import parse_toml
from bot.rules.files.schema import fit
from bot.rules.files.source_lines import Path, at, placed
from bot.rules.files.validation import check_hazards, check_scene
from bot.rules.gm import roster
from bot.rules.gm.gm_actions import change_option, change_speed
from bot.rules.gm.staging import NewThing
from bot.rules.model import limits
from bot.rules.model.objectives import Objective, Players
from bot.rules.model.perks import MOST_PERKS, Perk
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.route import Feature
from bot.rules.model.scene import AnyScene, Hazard, HazardTable, Name, Scene, Text, Zone
from bot.rules.perks import playing
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call, Value
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text.names import choose, tidy
from bot.rules.text.wording import quoted
from bot.rules.train.cars import parse_car, set_cars

DIFFICULTIES = ("easy", "normal", "hard")


class NpcChanges(Struct):
    """What is different about a character at one difficulty."""

    sheet: str | None = None
    count: int | None = None
    """0 leaves them out."""
    car: int | None = None
    zone: Zone | None = None
    at: int | None = None
    hidden: bool | None = None
    auto: bool | None = None
    order: Text | None = None


class SceneChanges(Struct):
    """What is different about the scene at one difficulty."""

    speed: int | None = None


class Npc(Struct):
    """The options of `/character add`, and how the character plays."""

    name: str
    sheet: str = ""
    count: int = 1
    side: str | None = None
    car: int | None = None
    zone: Zone | None = None
    at: int | None = None
    hidden: bool = False
    auto: bool = False
    order: Text = ""
    easy: NpcChanges | None = None
    hard: NpcChanges | None = None


class Scenario(Struct):
    system: str
    cars: Annotated[list[str], Meta(max_length=limits.CARS)]
    title: Name = ""
    description: Text = ""
    speed: int | None = None
    options: dict[str, Value] = field(default_factory=dict)
    setup: dict[str, Value] = field(default_factory=dict)
    characters: Annotated[list[Npc], Meta(max_length=limits.CHARACTERS)] = field(default_factory=list)
    hazards: HazardTable | None = None
    events: Annotated[list[Hazard], Meta(max_length=100)] = field(default_factory=list)
    perks: Annotated[list[Perk], Meta(max_length=MOST_PERKS)] = field(default_factory=list)
    briefing: Annotated[str, Meta(max_length=limits.BRIEFING_LENGTH)] = ""
    night: bool = False
    players: Players | None = None
    route: Annotated[list[Feature], Meta(max_length=limits.ROUTE)] = field(default_factory=list)
    things: Annotated[list[NewThing], Meta(max_length=limits.THINGS)] = field(default_factory=list)
    objectives: Annotated[list[Objective], Meta(max_length=limits.OBJECTIVES)] = field(default_factory=list)
    easy: SceneChanges | None = None
    hard: SceneChanges | None = None


_Changeable = TypeVar("_Changeable", Npc, Scenario)


def _at_difficulty(entry: _Changeable, difficulty: str) -> _Changeable:
    if difficulty not in DIFFICULTIES:
        raise unknown("difficulty", difficulty, DIFFICULTIES)
    changes = {"easy": entry.easy, "hard": entry.hard}.get(difficulty)
    given = asdict(changes) if changes else {}
    return replace(entry, **{key: value for key, value in given.items() if value is not None})


def parse_scenario(text: str) -> Scenario:
    document = parse_toml(text)
    _check_order(document, text)
    return fit(document, Scenario, text)


def preset_scene(system: AnySystem, preset: str, rng: Random, difficulty: str = "normal") -> AnyScene:
    text = system.presets[choose(preset, system.presets, f"{system.title} preset")]
    return build(system, parse_scenario(text), rng, text, difficulty)


def read_scenario(
    systems: Mapping[str, AnySystem], text: str, rng: Random, difficulty: str = "normal"
) -> AnyScene:
    scenario = parse_scenario(text)
    if (key := scenario.system.strip().casefold()) not in systems:
        raise placed(text, ("system",), unknown("system", scenario.system, systems))
    scene = build(systems[key], scenario, rng, text, difficulty)
    if scenario.easy or scenario.hard or any(npc.easy or npc.hard for npc in scenario.characters):
        # A mistake at another difficulty is refused now, and not on the day that it is played.
        for other in (one for one in DIFFICULTIES if one != difficulty):
            build(systems[key], scenario, Random(0), text, other)
    return scene


def build(
    system: AnySystem, scenario: Scenario, rng: Random, text: str = "", difficulty: str = "normal"
) -> AnyScene:
    """Set the scene up as a GM's commands would. Given the scenario's `text`, a refusal gives the line."""
    scenario = _at_difficulty(scenario, difficulty)
    scene: AnyScene = Scene(system=system.key, title=tidy(scenario.title), state=system.state_type())
    scene.hazards, scene.events = scenario.hazards, scenario.events
    scene.briefing = tidy(scenario.briefing or (scenario.description if scenario.objectives else ""))
    scene.night = scenario.night
    _set_train(system, scene, scenario, text)
    check_hazards(system, scene, text)
    for index, perk in enumerate(scenario.perks):
        with at(text, "perks", index):
            scene.perks.append(playing.vetted(system, perk, scene.perks))
    entries: list[int] = []  # For each character, the entry that made them.
    for index, npc in enumerate(scenario.characters):
        with at(text, "characters", index):
            scene = _with_npc(system, scene, _at_difficulty(npc, difficulty), rng)
        entries += [index] * (len(scene.characters) - len(entries))
    if scenario.players:
        stage.set_players(system, scene, scenario.players, text)
    stage.set_route(system, scene, scenario.route, text)
    stage.set_things(system, scene, scenario.things, text)
    stage.set_objectives(system, scene, scenario.objectives, text)
    for index, who in zip(entries, scene.characters, strict=True):
        with at(text, "characters", index, "order"):
            if who.order:
                orders.check(system, scene, who, who.order)
    check_scene(system, scene)
    return scene


def _set_train(system: AnySystem, scene: AnyScene, scenario: Scenario, text: str) -> None:
    """Its cars, its settings and its speed."""
    cars = []
    for index, car in enumerate(scenario.cars):
        with at(text, "cars", index):
            cars.append(parse_car(system, scene, car))
    with at(text, "cars"):
        set_cars(system, scene, cars)
    for name, typed in _in_order(scenario.options, system.options, "option", text, "options"):
        with at(text, "options", name):
            change_option(system, scene, name, typed)
    for name, typed in _in_order(scenario.setup, system.setup, "setup key", text, "setup"):
        with at(text, "setup", name):
            system.setup[name](scene, typed)
    if scenario.speed is not None:
        with at(text, "speed"):
            change_speed(system, scene, scenario.speed)


def _with_npc(system: AnySystem, scene: AnyScene, npc: Npc, rng: Random) -> AnyScene:
    if not npc.count and (npc.easy or npc.hard):
        return scene
    options = {name: value for name, value in asdict(npc).items() if name in roster.add.parameters}
    args = {name: value for name, value in options.items() if value is not None}
    before = len(scene.characters)
    scene = engine.run(system, scene, [Call(roster.add.name, None, args)], Caller(), rng).scene
    for who in scene.characters[before:]:
        who.auto, who.order = npc.auto, tidy(npc.order)
    return scene


def _in_order(
    given: Mapping[str, Value], known: Collection[str], what: str, text: str, table: str
) -> Iterator[tuple[str, str]]:
    """Settings as they would be typed, in the system's order, since one may build on another."""
    for name in given:
        if name not in known:
            raise placed(text, (table, name), unknown(what, name, known))
    for name in known:
        if isinstance(value := given.get(name), bool):
            yield name, "on" if value else "off"
        elif value is not None:
            yield name, str(value)


def _check_order(document: dict[str, object], text: str) -> None:
    """In TOML a key belongs to the table above it, so the scenario's own keys must come first."""
    if not document:
        raise Refusal("That file is empty. A scenario needs at least `system` and `cars`.")
    missing = [key for key in ("system", "cars") if key not in document]
    for path, table in _tables(document):
        for key in missing:
            if key in table:
                raise placed(text, (*path, key), f"Move {quoted(key)} to the top, above every [table].")


def _tables(document: dict[str, object]) -> Iterator[tuple[Path, dict[str, object]]]:
    """Each [table] and [[table]] that a scenario may have."""
    for name, value in document.items():
        if name not in Scenario.__struct_fields__:
            continue
        if isinstance(value, dict):
            yield (name,), value
        elif isinstance(value, list):
            yield from (((name, index), one) for index, one in enumerate(value) if isinstance(one, dict))
