"""Each real system plays the shared features and things with its own checks."""

import pytest

from bot.rules.model.route import Terrain
from bot.rules.rulings import checks
from bot.rules.runtime.hooks.things import Chore
from bot.rules.train.thing_checks import ruling_for
from cogs import SYSTEMS
from tests.rules.playing import populated

ROUTED = [system for system in SYSTEMS.values() if not system.route_rules.own_line]


def settled(game, said):
    while game.question:
        said += game.answer(game.question.default)
    return said


@pytest.mark.parametrize("system", ROUTED, ids=lambda system: system.key)
def test_a_train_meets_every_kind_of_feature_and_is_wrecked_by_the_last(system):
    game = populated(system, 0)
    game.do("gm speed", to=min(30, system.speeds[-1]))
    for kind in Terrain:
        more = {"limit": game.scene.speed - 1} if kind is Terrain.CURVE else {}
        game.do("scene route", kind=kind, ahead=2 if kind.blocks else 1, name=f"The {kind}", **more)
    said = "".join(settled(game, game.next_round()) for _ in range(2))
    assert all(f"The {kind}" in said for kind in Terrain)
    assert (game.scene.wrecked, game.scene.distance) == (True, 2)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_every_chore_is_a_check_that_the_system_can_play(system):
    game = populated(system, 0)
    for chore in Chore:
        assert checks.vetted(
            system, game.scene, ruling_for(system, game.scene, game.scene.characters[0], chore)
        ).trait
