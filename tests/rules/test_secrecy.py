"""For random play, what a player can see does not depend on a hidden character who has harmed nobody.

Two games are played with the same calls. One has a lurker, whom the GM moves about and hazards reach.
"""

import os
from contextlib import suppress
from random import Random

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.reports.recap import recap
from bot.rules.reports.view import board_of
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.menu import menu
from bot.rules.runtime.odds import odds
from bot.rules.runtime.tape import LiveTable
from bot.rules.text import secrecy
from tests.rules.game import ANN, GM
from tests.rules.playing import LURKER, PACKAGES, next_call, populated, system_in

LURKERS_ID = 9_999
SEEDS = int(os.environ.get("HIGHBALL_SEEDS", "2"))


@pytest.fixture(autouse=True)
def dice_by_label(monkeypatch):
    """Each roll has a generator of its own, so that the lurker's rolls do not shift anyone else's."""

    def by_label(method):
        def seeded(table, what, label):
            table.seed = getattr(table, "seed", None) or hash(table._rng.getstate()[1])
            table._rng = Random(f"{table.seed} {label} {sum(one.label == label for one in table.tape)}")
            return method(table, what, label)

        return seeded

    for name in ("_throw", "pick", "shuffle"):
        monkeypatch.setattr(LiveTable, name, by_label(getattr(LiveTable, name)))


def with_lurker(game, rng):
    """A copy of the scene with someone hidden in it. Everyone else keeps their id."""
    scene = game.system.copy(game.scene)
    scene.last_id = LURKERS_ID - 1
    sheet, side = rng.choice(list(game.system.ready_mades)), rng.choice(scene.characters).side
    adding = Call("character add", None, {"name": LURKER, "sheet": sheet, "side": side, "hidden": True})
    scene = engine.run(game.system, scene, [adding], GM, Random(0)).scene
    scene.last_id = game.scene.last_id
    return scene


def told(result):
    question = result.pending and result.pending.question
    return [line for line in result.lines if not line.secret], question, result.suggestions


def on_view(system, scene, rng):
    """The board and the recap, and now and then Ann's menu with the odds of one of its moves."""
    view = [board_of(system, scene), recap(system, scene)]
    if (ada := next((who for who in scene.characters if who.owner == ANN.user), None)) and rng.random() < 0.1:
        moves = [move for ways in menu(system, scene, ANN, ada) for move in ways]
        view.append([(move.label, move.call) for move in moves])
        if moves := [move for move in moves if move.action.odds]:
            chances = odds(system, scene, rng.choice(moves).call, ANN)
            view.append(chances.aim)
    return view


def attempt(play):
    try:
        return play()
    except Refusal as refusal:
        return secrecy.masked(str(refusal))


def first_difference(system, seed, steps):
    rng, game = Random(seed), populated(system, seed)
    try:
        haunted = engine.Result(with_lurker(game, rng))
    except Refusal:
        return None, 0
    game.keep(engine.Result(game.scene))
    for step in range(steps):
        if game.scene.result or not (lurker := haunted.scene.character(LURKERS_ID)) or not lurker.hidden:
            return None, step
        if game.result.pending:
            doing = rng.choice(game.question.choices).key
            plain, other = (
                engine.resume(system, one.scene, one.pending, doing, Random(step))
                for one in (game.result, haunted)
            )
        else:
            if rng.random() < 0.2:
                beside = rng.choice(game.scene.characters or [lurker])
                moving = Call("gm place", LURKERS_ID, {"car": beside.car, "zone": beside.zone.value})
                with suppress(Refusal):
                    haunted = engine.run(system, haunted.scene, [moving], GM, Random(0))
                    haunted.pending = None
                    game.keep(engine.run(system, game.scene, [Call("round upkeep")], GM, Random(0)))
                if game.result.pending:
                    return None, step
            doing, caller, _ = next_call(game, rng)
            plain, other = (
                attempt(lambda scene=scene: engine.run(system, scene, [doing], caller, Random(step)))  # noqa: B023
                for scene in (game.scene, haunted.scene)
            )
            if isinstance(plain, str) or isinstance(other, str):
                if plain != other and not caller.gm:
                    return (doing, plain, other), step
                continue
        if not (lurker := other.scene.character(LURKERS_ID)) or not lurker.hidden:
            return None, step
        views = [[*told(one), *on_view(system, one.scene, Random(step))] for one in (plain, other)]
        if differing := [pair for pair in zip(*views, strict=False) if pair[0] != pair[1]]:
            return (doing, *differing[0]), step
        game.keep(plain)
        haunted = other
    return None, steps


@pytest.mark.parametrize("package", PACKAGES)
def test_a_harmless_lurker_changes_nothing_that_players_see(package):
    games = [first_difference(system_in(package), seed, 20) for seed in range(SEEDS)]
    assert [difference for difference, _ in games if difference] == []
    assert sum(steps for _, steps in games) > 10
