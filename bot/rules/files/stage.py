"""A scenario's players, route, things and objectives, each refused with its line."""

from collections.abc import Sequence
from copy import copy
from random import Random

from msgspec.structs import replace

from bot.rules.files.source_lines import at
from bot.rules.gm import roster, staging
from bot.rules.gm.staging import NewThing
from bot.rules.model.objectives import Objective, Players
from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Feature
from bot.rules.model.scene import AnyScene, Zone
from bot.rules.model.things import Kind
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text.names import clean_name, same_name
from bot.rules.train import briefing, validation


def set_players(system: AnySystem, scene: AnyScene, players: Players, text: str) -> None:
    """The cast is tried on a copy, with dice of its own, to be sure that they could join."""
    with at(text, "players", "side"):
        side = players.side and clean_name(players.side, "side")
    side = next((who.side for who in scene.characters if same_name(who.side, side)), side)
    scene.players = replace(players, side=side)
    with at(text, "players"):
        if players.zone is Zone.GONE:
            raise Refusal("Players cannot start gone. Choose another zone.")
        car = system.entrance(scene)[0] if players.car is None else players.car
        validation.check_place(system, scene, car, players.zone)
    trial = scene
    for index, args in enumerate(briefing.cast(scene)):
        with at(text, "players", "cast", index):
            name = roster.free_name(trial, clean_name(str(args["name"])), gm=True)
            call = Call(roster.add.name, None, {**args, "name": name})
            trial = engine.run(system, trial, [call], Caller(), Random(0)).scene


def set_route(system: AnySystem, scene: AnyScene, route: Sequence[Feature], text: str) -> None:
    for index, feature in enumerate(route):
        with at(text, "route", index):
            staging.add_feature(system, scene, copy(feature))


def set_things(system: AnySystem, scene: AnyScene, things: Sequence[NewThing], text: str) -> None:
    """Loot comes first, so that a safe finds it. Loot with no place takes that of the safe that holds it."""
    for index, new in sorted(enumerate(things), key=lambda entry: entry[1].kind is not Kind.LOOT):
        holders = (n for n, one in enumerate(things) if _holds(one, new))
        holder = next(holders, None) if new.car is None and not new.carrier else None
        placed = new if holder is None else replace(new, car=things[holder].car, zone=things[holder].zone)
        with at(text, "things", index if holder is None else holder):
            staging.add_thing(system, scene, placed)


def _holds(safe: NewThing, loot: NewThing) -> bool:
    return bool(safe.holds and same_name(safe.holds.strip(), loot.name.strip()))


def set_objectives(system: AnySystem, scene: AnyScene, objectives: Sequence[Objective], text: str) -> None:
    for index, objective in enumerate(objectives):
        with at(text, "objectives", index):
            if objective.done:
                raise Refusal("An objective cannot start as `done`. Take that out.")
            staging.add_objective(system, scene, copy(objective))
