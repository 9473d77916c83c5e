import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.hove import SYSTEM
from tests.rules.game import ANN, BEN, Game


@pytest.fixture
def game():
    game = Game(SYSTEM)
    game.add("Rifles", "infantry 6", by=ANN, car=2, zone="inside")
    game.add("Band", "infantry 2", by=BEN, side="Raiders", at=20)
    game.next_round()
    return game


@pytest.mark.rule("hove/raiders")
def test_a_raider_cannot_take_a_manned_train_by_boarding_it(game):
    with pytest.raises(Refusal, match="Rifles is aboard"):
        game.do("load", "Band", by=BEN)


@pytest.mark.rule("hove/activation")
def test_a_unit_that_is_wiped_out_cannot_run_the_train(game):
    game.do("gm hurt", "Band", amount=2)
    with pytest.raises(Refusal, match="unit in play"):
        game.do("move", by=BEN)
