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


@pytest.mark.rule("hove/activation")
@pytest.mark.parametrize("side", [{}, {"side": "Raiders"}])
def test_whoever_is_aboard_first_holds_the_train_though_they_have_no_side(side):
    game = Game(SYSTEM)
    game.add("Rifles", by=ANN)
    game.add("Riders", by=BEN, at=180, **side)
    game.next_round()
    game.do("load", by=ANN)
    game.next_round()
    assert "move" not in game.menu("Riders", by=BEN)
    with pytest.raises(Refusal, match="held by Rifles"):
        game.do("move", by=BEN)
    game.do("move", by=ANN)
    assert game.scene.speed == 6


@pytest.mark.parametrize(
    ("action", "options"),
    [
        ("build", {"wheels": "2-10-0", "stock": "5 wagons"}),
        ("gm car", {"do": "add", "car": 2, "kind": "tender"}),
    ],
)
def test_an_obstruction_that_a_longer_train_covers_is_reported(action, options):
    game = Game(SYSTEM)
    game.do("obstruct", at=24)
    assert "obstruction at 24 cm" in game.do(action, **options)
    assert game.scene.state.blocks == game.scene.state.swept == []


def test_every_problem_in_a_unit_is_named_at_once():
    with pytest.raises(Refusal, match=r"(?s)infantry\?.*“0”.*“flibber”.*cavalry 4"):
        SYSTEM.parse_sheet("infantery 0 flibber")
