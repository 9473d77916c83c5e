import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.seventh_sea import SYSTEM
from tests.rules.game import ANN
from tests.rules.seventh_sea.carriage import SURE, carriage, wounds

pytestmark = pytest.mark.rule("7thsea/checks")
TOUGH = [9, 9, 9]


@pytest.mark.parametrize(
    ("typed", "roll"),
    [
        ("finesse", "Finesse, 3k3 vs TN 15"),
        ("Climbing", "Brawn + Climbing, 5k3 vs TN 15"),
        ("wits + balance", "Wits + Balance, 3k2 vs TN 15"),
        ("Panache Etiquette", "Panache + Etiquette, 4k2 vs TN 15"),
        ("etiquette", "Wits + Etiquette, 4k2 vs TN 15"),
        ("Wits + Haggling", "Wits + Haggling, 2k2 vs TN 20"),
    ],
)
def test_a_check_is_a_trait_a_knack_or_both(typed, roll):
    assert f"Ada, {roll}" in carriage(sheet="Etiquette 2").check("Ada", typed)


@pytest.mark.parametrize("typed", ["Finnesse", "Haggling", "Wits + Climbng", "3"])
def test_a_slip_or_a_knack_that_nobody_has_is_refused(typed):
    with pytest.raises(Refusal, match="no Trait or knack"):
        carriage().check("Ada", typed)


def test_every_trait_on_offer_can_be_rolled():
    game = carriage(sheet="Etiquette 2, Attack (Crossbow) 1, Feint (Fencing) 2, Parry 1")
    offered = SYSTEM.referee.traits(game.scene, game["Ada"])
    assert [SYSTEM.referee.trait(game.scene, name) for name in offered] == offered


def test_a_drama_die_can_save_a_check():
    game = carriage(sheet="drama 1")
    game.check("Ada", "Wits", tn=15, failure="prone", dice=[5, 5])
    game.answer("drama", dice=[5])
    assert not game["Ada"].conditions


@pytest.mark.parametrize(("bo", "prone"), [([9, 9], True), ([10, 1, 9], True), ([10, 3, 8], False)])
def test_an_opposed_check_is_a_contested_roll(bo, prone):
    game = carriage("side", "side")
    told = game.check("Ada", "Brawn", against="Bo", success="prone", dice=[7, 7, 7, *bo])
    assert "3k3 vs TN 15" in told
    assert bool(game["Ada"].conditions) is prone


@pytest.mark.parametrize(
    ("effect", "dice", "after"),
    [
        ("2d6 damage", [3, 4, *TOUGH], (7, 0)),
        ("3k2 damage", [10, 2, 5, 1, *TOUGH], (17, 0)),
        ("12 flesh wounds", [1, 1, 1], (0, 1)),
        ("2 dramatic wounds", [], (0, 2)),
        ("knocked out", [], (0, 4)),
    ],
)
def test_harm_is_flesh_wounds_and_a_wound_check(effect, dice, after):
    game = carriage()
    game.effect("Ada", effect, dice=dice)
    assert wounds(game["Ada"]) == after


def test_damage_drops_a_brute_for_each_full_10():
    game = carriage(None, "inside", foe="brutes 6")
    game.effect("Bo", "3 damage, 29 damage")
    assert game["Bo"].sheet.standing == 3


def test_thrown_off_is_a_fall():
    game = carriage("roof")
    game.effect("Ada", "thrown off", dice=[1, 1, 4, *TOUGH])
    assert (game["Ada"].zone, wounds(game["Ada"])) == ("ground", (10, 0))


def test_a_conditions_number_is_named_in_the_roll_and_counted_in_the_odds():
    game = carriage()
    expected = game.odds("climb", "Ada", modifier=-4).aim
    game.effect("Ada", "blinded -4")
    assert game.odds("climb", "Ada").aim == expected
    assert "-4 to the roll (blinded)" in game.do("climb", "Ada", modifier=30)


def test_the_helpless_neither_act_nor_defend_and_are_hit_at_5():
    game = carriage("side", "side")
    game.next_round(dice=[1, 2, 3, 4])
    game.effect("Ada", "asleep for 1 round")
    assert [who.name for who in SYSTEM.up(game.scene)] == ["Bo"]
    assert "attack" not in game.menu("Ada", by=ANN)
    assert "vs TN 5" in game.do("attack", "Bo", **SURE)
    assert not game.question


def test_a_move_on_the_sheet_spends_an_action_die():
    game = carriage("side", "side", sheet="Trip (Finesse vs Passive Defense: prone)")
    game.next_round(dice=[1, 2, 3, 4])
    assert "3k3 vs TN 10" in game.do("use", "Ada", move="Trip", target="Bo", dice=[4, 3, 3])
    assert (game["Ada"].sheet.action_dice, game["Bo"].conditions[0].name) == ([2], "prone")
