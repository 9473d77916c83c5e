from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.train import route, things
from bot.rules.train.ways import Place
from tests.rules.train.plain import FAIL, PASS, PLAIN, staged, thing

pytestmark = pytest.mark.rule("train/things")

SAFE = 'things = [{name = "Safe", kind = "safe", car = 5, holds = "Gold"}]\n'
CARRIED = 'things = [{name = "Gold", kind = "loot", carrier = "Ada"}]\n'
DOOR = 'things = [{name = "Door", kind = "door", car = 5}]\n'
GUN = 'things = [{name = "Gatling", kind = "gun", car = 4, effect = "7 damage"}]\n'


def test_loot_comes_out_of_a_safe_only_once_it_is_open():
    game = staged(SAFE, Ada="5 inside")
    with pytest.raises(Refusal, match="locked in Safe"):
        game.do("take", "Ada")
    game.do("open", "Ada", method="pick", dice=[4, 4])
    assert thing(game, "Safe").locked
    game.do("open", "Ada", method="pick", dice=[4, 5])
    game.do("take", "Ada", dice=[])
    game.do("gm place", "Ada", car=3, zone="roof")
    gold = thing(game, "Gold")
    assert (gold.carrier, gold.car, gold.zone) == (game["Ada"].id, 3, "roof")


def test_a_safe_is_harder_to_pick_or_force_than_to_blow():
    game = staged(SAFE, Ada="5 inside")
    chances = [game.odds("open", "Ada", method=method).aim for method in ("pick", "force", "blow")]
    assert chances == [Fraction(10, 36), Fraction(10, 36), Fraction(21, 36)]


def test_a_charge_that_goes_wrong_catches_everyone_in_the_place():
    game = staged(SAFE, Ada="5 inside", Bo="5 inside Law", Cy="5 roof")
    game.do("open", "Ada", method="blow", dice=[*FAIL, 1, 2, 3, 4])
    assert [who.sheet.hp for who in game.scene.characters] == [27, 23, 30]


def test_a_lock_may_have_its_own_check_its_only_method_and_a_trap():
    own = 'opens = ["force"], check = "Might", tn = 11, effect = "5 damage"'
    game = staged(DOOR.replace("car = 5", f"car = 5, {own}"), Ada="4 deck")
    assert game.menu("Ada") == {"open": ["Force Door"]}
    with pytest.raises(Refusal, match="Try force"):
        game.do("open", "Ada", method="blow")
    assert "Might" in game.do("open", "Ada", dice=[5, 5])
    assert (game["Ada"].sheet.hp, thing(game, "Door").locked) == (25, True)


def test_a_door_bars_the_way_in_until_it_is_opened_which_from_inside_takes_no_roll():
    game, outside, inside = staged(DOOR, Ada="5 inside"), Place(4, Zone.DECK), Place(5, Zone.INSIDE)
    assert things.barred(game.scene, outside, inside)
    assert not things.barred(game.scene, inside, outside)
    game.do("open", "Ada", dice=[])
    assert not things.barred(game.scene, outside, inside)


def test_nothing_is_done_from_out_of_reach_and_the_menu_offers_none_of_it():
    game = staged(SAFE, Ada="5 roof")
    assert game.menu("Ada") == {}
    with pytest.raises(Refusal, match="Get to it first"):
        game.do("open", "Ada", target="Safe")


def test_loot_is_tossed_to_a_rider_beside_the_car_but_no_further():
    game = staged(CARRIED, Ada="4 deck", Bo="4 riding", Cy="6 riding")
    assert game.menu("Ada")["pass"] == ["Gold to Bo"]
    game.do("pass", "Ada", target="Bo")
    assert thing(game, "Gold").carrier == game["Bo"].id


@pytest.mark.parametrize(("action", "zone"), [("drop", "roof"), ("throw-off", "ground")])
def test_loot_that_is_let_go_lies_where_it_lands(action, zone):
    game = staged(CARRIED, Ada="3 roof")
    game.do(action, "Ada")
    assert (thing(game, "Gold").carrier, thing(game, "Gold").zone) == (None, zone)


def test_loot_beside_the_line_can_be_picked_up_until_the_next_round_ends():
    game = staged(CARRIED, Ada="3 roof", Bo="4 riding")
    game.do("throw-off", "Ada")
    game.next_round([])
    assert game.menu("Bo")["take"] == ["Gold"]
    game.next_round([])
    assert things.is_lost(thing(game, "Gold"))


def test_loot_thrown_from_a_bridge_is_lost():
    game = staged(CARRIED + 'route = [{kind = "bridge", at = 0, length = 500}]', Ada="3 roof")
    game.do("throw-off", "Ada")
    assert things.is_lost(thing(game, "Gold"))


@pytest.mark.parametrize(("step", "options"), [("gm hurt", {"amount": 30}), ("character remove", {})])
def test_whoever_falls_or_is_removed_drops_what_they_carry(step, options):
    game = staged(CARRIED, Ada="3 roof", Bo="3 roof Law")
    with pytest.raises(Refusal, match="Ada has Gold"):
        game.do("take", "Bo", target="Gold")
    game.do(step, "Ada", **options)
    game.do("take", "Bo")
    assert thing(game, "Gold").carrier == game["Bo"].id


def test_loot_that_a_hidden_character_carries_is_not_on_the_board():
    game = staged(
        CARRIED + 'objectives = [{side = "Law", goal = "take", target = "Gold"}]',
        Ada="3 roof",
        Bo="1 inside Law",
    )
    game.do("gm hide", "Ada")
    assert "Ada" not in repr(game.board)
    assert not game.board.things
    route.without_secrets(known := PLAIN.in_the_open(game.scene))
    assert things.where(known, known.things[0]) != (3, "roof")


def test_a_mounted_gun_fires_once_a_round_for_whoever_stands_at_it():
    game = staged(
        GUN, Ada="4 deck", Bo="4 deck", Rider="6 riding Law", Clerk="5 inside Law", Fare="3 inside Law"
    )
    assert game.menu("Ada")["fire-gun"] == ["Gatling at Fare", "Gatling at Rider"]
    assert game.odds("fire-gun", "Ada", target="Fare").aim == Fraction(10, 36)
    game.do("fire-gun", "Ada", target="Rider", dice=PASS)
    assert game["Rider"].sheet.hp == 23
    with pytest.raises(Refusal, match="has fired"):
        game.do("fire-gun", "Bo", target="Rider")
    game.next_round([])
    game.do("fire-gun", "Bo", target="Rider", dice=FAIL)


def test_things_and_objectives_keep_to_their_car_when_the_train_is_edited():
    game = staged(SAFE + 'objectives = [{side = "Gang", goal = "cut-loose", car = 4}]', Ada="1 inside")
    game.do("gm car", do="add", car=2, kind="coach")
    assert ([one.car for one in game.scene.things], game.scene.objectives[0].car) == ([6, 6], 5)
    for edit in (
        {"do": "remove", "car": 6},
        {"do": "remove", "car": 5},
        {"do": "change", "car": 6, "kind": "flatcar"},
    ):
        with pytest.raises(Refusal):
            game.do("gm car", **edit)


@pytest.mark.parametrize("option", [{"open": False}, {"tn": 0}, {"modifier": 2}])
def test_a_change_that_names_no_thing_is_refused(option):
    with pytest.raises(Refusal, match="Give the thing's `name`"):
        staged().do("scene thing", **option)


def test_a_target_number_of_nought_is_shown():
    assert "the usual check vs 0" in staged().do("scene thing", name="Safe", kind="safe", car=5, tn=0)
