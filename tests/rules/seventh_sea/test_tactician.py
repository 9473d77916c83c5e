import pytest

from bot.rules.autoplay import chooser
from bot.rules.runtime.forecast import Forecast
from bot.rules.systems.seventh_sea import SYSTEM, estimates
from bot.rules.systems.seventh_sea.blows import Blow
from bot.rules.systems.seventh_sea.sheet import Weapon
from tests.rules.game import GM, Game
from tests.rules.seventh_sea.carriage import carriage, wounds


def choice(game, name):
    plan = chooser.choose(SYSTEM, game.scene, game[name])
    return plan and (plan.call.name, plan.call.args)


def test_a_blows_estimate_is_close_to_what_playing_it_out_gives():
    game = carriage("side", "side", sheet="Footwork 1, flesh 8", foe="pistol, Firearms 3")
    (call,) = game.calls("attack", "Bo", GM, {})
    ends = Forecast(SYSTEM, SYSTEM.freeze(game.scene), call, GM).branches()
    after = sum(
        end.chance * estimates.worth(ada) for end in ends if not (ada := end.scene.characters[0]).sheet.out
    )
    estimate = estimates.gain(game.scene, Blow(game["Bo"], game["Ada"], Weapon.PISTOL))
    assert estimate == pytest.approx(estimates.worth(game["Ada"]) - after, rel=0.25)


def test_a_good_swordsman_takes_raises_against_a_squad():
    game = carriage("side", "side", sheet="Finesse 4, Fencing 4, fencing sword", foe="brutes 6")
    game.next_round(dice=[1, 2, 8, 9])
    assert choice(game, "Ada")[1]["raises"] == 2


@pytest.mark.parametrize(("foes_dice", "action"), [([8, 9], "hold"), ([], "attack")])
def test_a_last_die_is_kept_for_a_parry_while_a_foe_can_still_strike(foes_dice, action):
    game = carriage(
        "side", "side", sheet="Panache 1, Wits 4, Parry 2, knife", foe="Fencing 4, Finesse 3, Brawn 5"
    )
    game.next_round(dice=[1, 8, 9])
    game["Bo"].sheet.action_dice = foes_dice
    assert choice(game, "Ada")[0] == action


@pytest.mark.parametrize(("modifier", "dice_left"), [(14, [7]), (60, [4, 7])])
def test_a_die_is_spent_on_an_active_defense_only_if_it_may_work(modifier, dice_left):
    game = carriage("side", "side", sheet="Wits 4")
    game.next_round(dice=[4, 7, 1, 2])
    game["Ada"].auto = True
    game.do(
        "attack",
        "Bo",
        modifier=modifier,
        dice=[3] * 3 + ([9] * 7 if len(dice_left) == 1 else [1] * 4 + [9] * 3),
    )
    assert (game["Ada"].sheet.action_dice, wounds(game["Ada"])[1]) == (dice_left, 0)


def test_a_squad_does_not_risk_the_roofs():
    game = carriage("roof", "inside", foe="brutes 3", preset="train")
    game.do("gm place", "Ada", car=2)
    game.next_round(dice=[8, 9, 1, 2])
    assert choice(game, "Bo") == ("move", {"car": 2, "zone": "inside"})


def test_someone_who_cannot_keep_their_balance_climbs_down_with_their_last_die():
    game = carriage("roof", "roof", sheet="Panache 1")
    game.next_round(dice=[1, 8, 9])
    game.effect("Ada", "2 damage, 1 dramatic wound")
    assert choice(game, "Ada") == ("climb", {})


def test_the_driver_goes_for_the_reins_and_the_villain_leaves_them_alone():
    game = Game(SYSTEM, "runaway", hazards="off")
    game.do("character remove", "Footpads")
    game.do("character remove", "Outrider")
    game.add("Tom", "Coachman, unarmed", side="Heroes", zone="roof")
    game.next_round(dice=[5, 5, 5, 1, 1])
    assert choice(game, "Tom") == ("rein-in", {})
    assert SYSTEM.tactician.braking(game.scene, game["The Count"]) is None
