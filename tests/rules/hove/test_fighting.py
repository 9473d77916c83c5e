from fractions import Fraction

import icepool
import pytest

from bot.rules.systems.hove import stock
from bot.rules.systems.hove.rolls import Momentum, Volley
from tests.rules.game import ANN, BEN
from tests.rules.hove.tables import figures, refused, table


def raid(sheet="infantry 6", at=10, **setting):
    """Four figures of the Column in car 3, and a player's raiders on the ground."""
    game = table(**setting)
    game.add("Guard", "infantry 4", by=ANN, side="Column", car=3)
    game.add("Raiders", sheet, by=BEN, side="Tribes", at=at)
    return game


@pytest.mark.rule("hove/firing")
def test_each_gunner_rolls_a_d6_and_a_5_or_6_removes_a_figure():
    game = raid(armoured=True)
    game.do("fire", by=ANN, dice=[4, 5, 6, 1])
    assert figures(game, "Raiders") == 4


@pytest.mark.rule("hove/firing")
def test_every_gun_wagon_in_range_fires_two_gunners_a_weapon():
    game = table()
    game.do("build", armoured=True, stock="gun wagon 3 weapons, 1-weapon gun wagon")
    game.add("Near", at=45)
    game.add("Far", at=46)
    with refused("Near or Far"):
        game.do("fire")
    assert "8 gunners" in game.do("fire", target="Near", dice=[1] * 8)
    game.next_round()
    assert "6 gunners" in game.do("fire", target="Far", dice=[1] * 6)


@pytest.mark.rule("hove/firing")
@pytest.mark.parametrize(("movement", "furthest"), [("momentum", 50), ("grid", 6)])
def test_a_gun_wagon_reaches_40_cm_or_4_areas(movement, furthest):
    game = raid(armoured=True, movement=movement, at=furthest + 1)
    with refused("from every gun wagon"):
        game.do("fire", target="Raiders")
    game.do("gm place", "Raiders", at=furthest)
    game.do("fire", target="Raiders", dice=[6] * 4)
    assert figures(game, "Raiders") == 2


@pytest.mark.rule("hove/firing")
def test_passengers_never_fire():
    with refused("never a passenger"):
        raid().do("fire", "Guard", target="Raiders")


@pytest.mark.rule("hove/firing")
def test_with_umpire_fire_the_gunners_are_counted_and_nothing_is_rolled():
    game = raid(armoured=True, fire="umpire")
    assert "4 gunners" in game.do("fire", target="Raiders", dice=[])
    assert "6 figures" in raid(fire="umpire").do("fire", "Raiders", dice=[])
    assert "4 gunners" in table(armoured=True, fire="umpire").do("fire", dice=[])
    assert figures(game, "Raiders") == 6


def test_the_guns_answer_to_the_side_that_holds_them_and_spare_it():
    game = raid(armoured=True)
    game.add("Scouts", by=ANN, at=30)
    with refused("held by Column"):
        game.do("fire", by=BEN, target="Scouts", train=True)
    with refused("with the train"):
        game.do("fire", target="Scouts")
    with refused("its own side"):
        game.do("fire", "Scouts", target="Guard")
    assert game.menu("Scouts", by=ANN)["fire"] == ["At Raiders", "The train's guns at Raiders"]


@pytest.mark.rule("hove/raiders")
@pytest.mark.parametrize(
    ("movement", "arm", "furthest"),
    [("dice", "infantry", 30), ("dice", "guns", 50), ("grid", "cavalry", 4), ("grid", "guns", 6)],
)
def test_a_unit_in_range_rolls_a_d6_a_figure_and_each_6_removes_one(movement, arm, furthest):
    game = raid(f"{arm} 3", at=furthest + 1, movement=movement)
    with refused("reaches"):
        game.do("fire", by=BEN, target="Guard")
    game.do("gm place", "Raiders", at=furthest)
    game.do("fire", by=BEN, dice=[6, 5, 6])
    assert figures(game, "Guard") == 2
    with refused("had its activation"):
        game.do("march", by=BEN)


@pytest.mark.rule("hove/raiders")
def test_an_armoured_wagon_keeps_fire_out():
    with refused("safe in an armoured wagon"):
        raid(armoured=True).do("fire", "Raiders", target="Guard")


def test_a_modifier_counts_on_each_die_and_a_unit_that_is_wiped_out_is_out_of_play():
    game = raid()
    assert "wiped out" in game.do("fire", "Raiders", modifier=1, dice=[5] * 6)
    assert game.board.tokens[0].health.down
    with refused("no figures left"):
        game.do("unload", "Guard")


@pytest.mark.rule("hove/raiders")
@pytest.mark.parametrize(("dice", "left"), [([2, 3], (6, 3)), ([1, 3], (6, 4)), ([1, 4], (5, 4))])
def test_in_a_storm_each_side_adds_its_figures_to_a_d6_and_the_loser_loses_one(dice, left):
    game = raid()
    game.do("storm", by=BEN, dice=dice)
    assert (figures(game, "Raiders"), figures(game, "Guard")) == left


@pytest.mark.rule("hove/raiders")
@pytest.mark.parametrize(("movement", "slow"), [("momentum", 6), ("grid", 1)])
def test_only_a_slow_train_can_be_stormed(movement, slow):
    game = raid(movement=movement, at=3, speed=slow + 1)
    with refused("can be stormed only"):
        game.do("storm", "Raiders")
    game.do("gm speed", to=slow)
    assert "storm" in game.menu("Raiders")


@pytest.mark.rule("hove/raiders")
def test_a_storm_starts_next_to_the_train():
    with refused("must be within 5 cm"):
        raid(at=26).do("storm", "Raiders")


@pytest.mark.rule("hove/raiders")
def test_gunners_defend_and_fall_last_and_the_last_win_takes_the_train():
    game = raid("infantry 9", armoured=True)
    for defenders in range(8, 0, -1):
        assert game.scene.state.holder == "Column"
        assert sum(stock.gunners(game.scene).values()) == min(4, defenders)
        assert f"d6 + {defenders} defender" in game.do("storm", by=BEN, dice=[3, 3])
        game.next_round()
    assert (game.scene.state.holder, game.scene.result) == ("Tribes", "")
    assert {"move", "load"} <= game.menu("Raiders", by=BEN).keys()
    assert "move" not in game.menu("Guard", by=ANN)


@pytest.mark.rule("hove/raiders")
def test_an_empty_train_must_still_be_beaten():
    game = table(victory="run")
    game.add("Band", "infantry 2", count=2, at=10)
    game.do("storm", "Band 1", dice=[1, 6])
    game.do("storm", "Band 2", dice=[1, 2])
    assert figures(game, "Band 1") == 1
    assert game.scene.result == "No defender is left. Band 2 has captured the train."


def test_the_odds_of_fire_and_of_a_storm_are_exact():
    game = raid("infantry 4", armoured=True)
    fire = game.odds("fire", target="Raiders")
    assert (fire.aim, fire.outcomes["Raiders is wiped out"]) == (Fraction(65, 81), Fraction(1, 81))
    storm = game.odds("storm", "Raiders")
    assert (storm.aim, storm.outcomes["Raiders loses 1 figure"]) == (Fraction(1, 36), Fraction(33, 36))


def exactly(die):
    return {outcome: die.probability(outcome) for outcome in die if die.quantity(outcome)}


@pytest.mark.parametrize(
    ("dice", "need", "most"), [(4, 5, 6), (10, 6, 3), (3, 7, 3), (3, -2, 2), (40, 5, 99)]
)
def test_a_volleys_chances_match_icepool(dice, need, most):
    hits = dice @ icepool.d6.map(lambda face: int(face >= need))
    assert Volley(dice, need, most).chances() == exactly(hits.clip(0, most))


@pytest.mark.parametrize(("speed", "figure"), [(0, 13), (13, 13), (2, 1), (20, 9), (8, 16)])
def test_momentums_chances_match_icepool(speed, figure):
    speeds = (figure + icepool.d6 - icepool.d6).clip(max(0, speed - 6), speed + 6)
    assert Momentum(speed, figure).chances() == exactly(speeds)
