import pytest

from bot.rules.systems.hove import SYSTEM
from tests.rules.game import ANN
from tests.rules.hove.tables import figures, refused, table

pytestmark = pytest.mark.rule("hove/checks")


@pytest.fixture
def game():
    game = table()
    game.add("Rifles", "infantry 6", side="Column", car=2, by=ANN)
    game.add("Riders", "cavalry 4", side="Raiders", at=15)
    return game


@pytest.mark.parametrize(
    ("trait", "face", "left"), [("morale", 4, 4), ("morale", 3, 3), ("Figures", 4, 4), ("Figures", 3, 3)]
)
def test_a_check_is_a_d6_against_4_or_with_figures_against_8(game, trait, face, left):
    game.check("Riders", trait, failure="lose a figure", dice=[face])
    assert figures(game, "Riders") == left


@pytest.mark.parametrize(("face", "left"), [(3, 3), (4, 4)])
def test_opposed_the_higher_total_wins_and_a_tie_loses(game, face, left):
    game.check("Riders", "Figures", against="Rifles", failure="1 damage", dice=[face, 1])
    assert figures(game, "Riders") == left


def test_dice_of_fire_take_a_figure_for_each_hit(game):
    game.effect("Riders", "4 dice of fire on 5+", dice=[5, 6, 4, 1])
    assert figures(game, "Riders") == 2


def test_a_unit_that_is_thrown_off_rolls_as_in_a_wreck(game):
    game.effect("Rifles", "thrown off", dice=[5, 6, 4, 1, 1, 1])
    assert (figures(game, "Rifles"), game["Rifles"].sheet.at) == (4, 15)


def test_a_conditions_number_is_named_and_added_to_fire_and_storming(game):
    game.effect("Riders", "inspired +1")
    assert game.odds("storm", "Riders").aim == pytest.approx(10 / 36)
    assert "+1 inspired" in game.do("fire", "Riders", dice=[5, 6, 4, 1])
    assert figures(game, "Rifles") == 4


def test_a_pinned_unit_is_not_up_and_can_neither_act_nor_run_the_train(game):
    game.effect("everyone", "pinned for 1 round")
    assert not SYSTEM.up(game.scene)
    with refused("pinned"):
        game.do("march", "Riders", to=30)
    with refused("held by Column"):
        game.do("move", by=ANN)
    game.next_round()
    game.do("march", "Riders", to=30)
