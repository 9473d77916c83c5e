"""Seeded random play, legal and not, for any system."""

from contextlib import suppress
from importlib import import_module
from pkgutil import iter_modules
from random import Random

import bot.rules.systems
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Character, Zone
from bot.rules.rulings.checks import stored
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import playable
from bot.rules.runtime.menu import moves
from bot.rules.runtime.rolls import Dice
from bot.rules.train.hazards import table_of
from tests.rules.game import ANN, BEN, GM, Game

LURKER = "Xyzzy"

PACKAGES = [
    found.name
    for found in iter_modules(bot.rules.systems.__path__)
    if any(
        inner.name == "system" for inner in iter_modules([f"{bot.rules.systems.__path__[0]}/{found.name}"])
    )
]


def system_in(package):
    return import_module(f"bot.rules.systems.{package}").SYSTEM


def populated(system, seed, *, lurker=False):
    """One of the system's presets, with two players, a group and perhaps someone hidden."""
    rng = Random(seed)
    presets = list(system.presets)
    game = Game(system, presets[seed % len(presets)], seed=seed)
    sheets = list(system.ready_mades)
    sides = [*dict.fromkeys(who.side for who in game.scene.characters), "Red", "Blue"]
    wanted = [("Ada", ANN, sides[0], {}), ("Bo", BEN, sides[1], {}), ("Mook", GM, sides[1], {"count": 2})]
    if lurker:
        wanted.insert(0, (LURKER, GM, sides[1], {"hidden": True}))
    for name, by, side, more in wanted:
        # A preset's crews may already be full.
        with suppress(Refusal):
            game.add(name, rng.choice(sheets), by=by, side=side, **more)
    return game


def caller_for(who):
    return next((player for player in (ANN, BEN) if who and player.user == who.owner), GM)


def legal_move(game, rng, who=None):
    """A move from the menu of `who`, or else of someone who is up or of anyone, and its caller."""
    system, scene = game.system, game.scene
    people = (rng.random() < 0.8 and system.up(scene)) or scene.characters
    who = who or (rng.choice(people) if people else None)
    caller = caller_for(who)
    for action in rng.sample(playable(system), len(playable(system))):
        if legal := list(moves(system, scene, caller, who, action)):
            return rng.choice(legal).call, caller
    return None


def wild_call(game, rng):
    """Any action with any options, most often an illegal one."""
    scene = game.scene
    action = rng.choice(playable(game.system))
    who = rng.choice(scene.characters) if scene.characters else None
    caller = GM if action.gm else caller_for(who)
    args = {}
    for name, parameter in action.parameters.items():
        if not parameter.required and rng.random() < 0.5:
            continue
        if parameter.kind is Character:
            args[name] = rng.choice([other.id for other in scene.seen(caller.gm)] or [0])
        elif parameter.choices:
            args[name] = rng.choice(parameter.choices)
        elif parameter.kind is str:
            complete = parameter.help.complete
            args[name] = rng.choice(["", "3", "Ada", "nonsense", *(complete(scene, who) if complete else ())])
        else:
            args[name] = rng.random() < 0.5 if parameter.kind is bool else rng.randint(-2, 9)
    return Call(action.name, who.id if who and action.has_actor else None, args), caller


def gm_call(game, rng):
    system, scene = game.system, game.scene
    who = rng.choice(scene.characters).id if scene.characters else None
    car = rng.randint(1, len(scene.cars))
    option = rng.choice(list(system.own_options) or [system.options["hazards"]])
    calls = [
        Call("gm hazard", None, {"roll": rng.choice(Dice.parse(table_of(system, scene).dice).totals)}),
        Call("gm speed", None, {"to": rng.choice(system.speeds[:41])}),
        Call("gm place", who, {"car": car, "zone": rng.choice(list(Zone)).value}),
        Call("gm hurt", who, {"amount": rng.randint(1, 3)}),
        Call("gm heal", who),
        Call("gm option", None, {"name": option.name, "value": rng.choice(option.values)}),
        Call(
            "gm car",
            None,
            {"do": rng.choice(["add", "change"]), "car": car, "kind": rng.choice(list(system.car_kinds))},
        ),
        Call("gm car", None, {"do": "remove", "car": car}),
        Call(
            "scene check", who, {"ruling": stored(Ruling(success=rng.choice(system.referee.common_effects)))}
        ),
        Call("character remove", who),
        Call("character edit", who, {"sheet": rng.choice(list(system.ready_mades.values()))}),
    ]
    return rng.choices(calls, weights=[6, 2, 6, 2, 3, 2, 1, 1, 3, 1, 1])[0], GM


def next_call(game, rng):
    """What happens next at an unruly table: the call, its caller, and whether it must be accepted."""
    dice = rng.random()
    if dice < 0.6 and (move := legal_move(game, rng)):
        return *move, True
    if dice < 0.72:
        return Call("gm next"), GM, False
    return *(wild_call if dice < 0.87 else gm_call)(game, rng), False


def play(game, steps, rng):
    """Yield `(call or answer, caller, result or refusal)` for each step, with `game` kept up to date."""
    for _ in range(steps):
        if pending := game.result.pending:
            answer = rng.choice(pending.question.choices).key
            game.answer(answer)
            yield answer, pending.caller, game.result
            continue
        if game.scene.result:
            return
        call, caller, legal = next_call(game, rng)
        before = game.system.freeze(game.scene)
        try:
            game.keep(engine.run(game.system, game.scene, [call], caller, game.rng))
        except Refusal as refusal:
            assert not legal, f"the menu offered {call}, which was refused: {refusal}"  # noqa: PT017
            assert game.system.freeze(game.scene) == before
            yield call, caller, refusal
        else:
            yield call, caller, game.result
