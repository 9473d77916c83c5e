import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import SYSTEM
from tests.rules.game import ANN, Game


@pytest.fixture
def game():
    game = Game(SYSTEM)
    game.add("Ada", "chips 0", by=ANN, car=4, zone="roof")
    return game


@pytest.mark.rule("deadlands/walk-roof")
def test_someone_placed_on_another_roof_must_find_their_footing_again(game):
    game.do("walk", by=ANN, dice=[5, 1])
    game.do("gm place", "Ada", car=5)
    assert "Agility" in game.do("walk", by=ANN, dice=[5, 1])


@pytest.mark.rule("deadlands/damage")
def test_no_edit_leaves_a_wounded_extra_standing(game):
    game.do("gm hurt", "Ada", amount=2)
    with pytest.raises(Refusal, match="one wound removes an Extra"):
        game.do("character edit", "Ada", sheet="extra")


@pytest.mark.parametrize(
    ("spot", "zone", "warned"),
    [
        ({"car": 3}, "ground", True),
        ({"car": 3, "zone": "ground"}, "ground", False),
        ({"car": 3, "zone": "roof"}, "roof", False),
        ({}, "ground", False),
    ],
)
def test_a_car_with_no_zone_starts_a_newcomer_on_the_ground_and_says_so(game, spot, zone, warned):
    told = game.add("Bo", **spot)
    assert (game["Bo"].zone, "does not put anyone aboard" in told) == (zone, warned)
