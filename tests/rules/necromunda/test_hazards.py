import re

import pytest

from bot.rules.model.refusal import Refusal
from tests.rules.necromunda.battle import RIFLE, battle, scores, spot, status

EVERYWHERE = {
    "Cabin": (1, "inside", 8),
    "Funnel": (1, "roof", 4),
    "Rail": (1, "side", 4),
    "Deck": (2, "deck", 4),
    "Top": (3, "roof", 4),
    "Flank": (3, "side", 4),
    "Walker": (3, "ground", 4),
}
ABOARD = ["Cabin", "Funnel", "Rail", "Deck", "Top", "Flank"]


def alone(car=3, zone="roof", *changes, speed=3, **options):
    return battle(speed=speed, red={"Ada": (car, zone, 4, *changes)}, **options)


@pytest.mark.rule("necromunda/hazards")
@pytest.mark.parametrize(
    ("roll", "safe_face", "reached"),
    [
        (2, 6, ["Funnel", "Rail"]),
        (3, 6, ABOARD),
        (9, 6, ["Funnel", "Top"]),
        (11, 6, ["Rail", "Flank"]),
        (12, 1, ABOARD),
    ],
)
def test_each_hazard_reaches_exactly_the_right_fighters(roll, safe_face, reached):
    told = battle(red=EVERYWHERE).do("gm hazard", roll=roll, dice=[safe_face] * len(reached))
    assert [name for name in EVERYWHERE if re.search(f"\n(Gas on )?{name},", told)] == reached


@pytest.mark.parametrize(("roll", "before", "after"), [(5, 3, 2), (6, 1, 1), (7, 3, 4), (8, 6, 6)])
def test_speed_changes_by_one_within_1_and_6(roll, before, after):
    game = battle(speed=before)
    game.do("gm hazard", roll=roll, dice=[])
    assert game.scene.speed == after


@pytest.mark.parametrize(
    ("roll", "car", "zone", "dice", "strength"),
    [
        (2, 1, "roof", [3, 5, 1], 5),
        (3, 2, "deck", [3, 1], 4),
        (9, 3, "roof", [3, 1], 8),
        (11, 3, "side", [3, 1], 8),
    ],
)
def test_a_failed_check_is_a_hit_of_the_hazards_strength_that_does_not_pin(roll, car, zone, dice, strength):
    game = alone(car, zone, speed=4)
    assert f"Strength {strength} against Ada's Toughness 3" in game.do("gm hazard", roll=roll, dice=dice)
    assert status(game, "Ada") == "active"


def test_a_hazards_hit_allows_a_save():
    game = alone(3, "roof", "save 5+")
    game.do("gm hazard", roll=9, dice=[2, 2, 5])
    assert game["Ada"].sheet.wounds == 1


@pytest.mark.rule("necromunda/thrown-off")
def test_a_natural_1_brings_both_hits_and_leaves_the_fighter_pinned_on_the_ground():
    game = alone(3, "roof", "W 3")
    told = game.do("gm hazard", roll=9, dice=[1, 2, 3])
    assert told.index("Strength 6 against") < told.index("Thrown Off, and") < told.index("Strength 5 against")
    assert (spot(game, "Ada"), status(game, "Ada"), game["Ada"].sheet.wounds) == (
        (3, "ground", 4),
        "pinned",
        1,
    )


def test_steam_throws_nobody_off():
    game = alone(1, "roof")
    game.do("gm hazard", roll=2, dice=[1, 1, 1])
    assert game["Ada"].zone == "roof"


@pytest.mark.rule("necromunda/get-back-on")
@pytest.mark.parametrize(("car", "face", "zone"), [(2, 6, "deck"), (3, 6, "side"), (3, 5, "ground")])
def test_getting_back_on_takes_speed_off_the_roll(car, face, zone):
    game = alone(car, "ground", speed=2)
    assert game.odds("climb-back").aim * 6 == 1
    game.do("climb-back", dice=[face])
    assert spot(game, "Ada") == (car, zone, 4)


def test_getting_back_on_is_impossible_past_6_and_costs_nothing_unless_a_six_is_allowed():
    game = alone(2, "ground")
    with pytest.raises(Refusal, match=r"impossible.*needs 7"):
        game.do("climb-back", dice=[])
    assert game.odds("climb-back").aim == 0
    game.option("six-climbs-back", "on")
    game.do("climb-back", dice=[6])
    assert game["Ada"].zone == "deck"


@pytest.mark.rule("necromunda/train-advances")
def test_the_train_leaves_behind_only_those_past_the_caboose():
    game = battle(red={"Ada": (2, "ground", 4), "Cy": (3, "ground", 4)}, blue={"Bo": (4, "deck", 4)})
    game.next_round(dice=[1, 2])
    assert (spot(game, "Ada")[:2], game["Cy"].zone) == ((5, "ground"), "gone")
    assert (status(game, "Cy"), scores(game)) == ("out of action", {"Red": 0, "Blue": 1})


@pytest.mark.rule("necromunda/cannon")
def test_a_cannon_fires_at_the_two_nearest_who_are_aboard_and_not_seriously_injured():
    near = {"Down": (3, "roof", 0), "Walker": (3, "ground", 0), "Ada": (3, "roof", 5)}
    game = battle(red=near, blue={"Bo": (4, "deck", 4), "Far": (5, "deck", 0)})
    game.do("gm hurt", "Down", dice=[3, 6, 6])
    told = game.do("gm hazard", roll=4, dice=[3, 2, 4, 1, 1, 1, 3, 2, 2])
    assert 'fires at Ada, 5" away.\nBS 4+ (+1 short range): 3+1 = 4. Passed.' in told
    assert "Strength 4 against Ada's Toughness 3, 3+: 1, 1, 1." in told
    assert 'fires at Bo, 13" away.\nBS 4+: 3. Failed.' in told


@pytest.mark.parametrize(("dice", "jammed"), [([1, 1, 1, 3, 3], True), ([1, 1, 1, 3, 4], False)])
def test_only_two_failed_ammo_checks_jam_a_cannon(dice, jammed):
    game = alone()
    game.do("gm hazard", roll=4, dice=dice)
    told = game.do("gm hazard", roll=4, dice=[] if jammed else [1, 2, 2])
    assert ("No working cannon" in told) == jammed


@pytest.mark.rule("necromunda/gas-and-dark")
@pytest.mark.parametrize(
    ("card", "dice", "flesh_wounds"),
    [
        ("T 3", [2], 0),
        ("T 3", [3, 1], 1),
        ("respirator", [4], 0),
        ("respirator", [5, 1], 1),
        ("T 9", [6, 2], 1),
    ],
)
def test_gas_rolls_an_injury_die_on_toughness_or_a_6_with_no_save(card, dice, flesh_wounds):
    game = alone(2, "deck", card, "save 2+")
    game.do("gm hazard", roll=12, dice=dice)
    sheet = game["Ada"].sheet
    assert (sheet.flesh_wounds, sheet.wounds, sheet.status) == (flesh_wounds, 1, "active")


def test_the_dark_hides_a_fighter_until_they_fire_or_the_round_ends():
    game = battle(
        red={"Ada": (2, "deck", 0, RIFLE)}, blue={"Bo": (2, "deck", 4, RIFLE, "photo-goggles")}, turns="loose"
    )
    game.do("gm hazard", roll=10)
    for action in ("shoot", "charge"):
        with pytest.raises(Refusal, match="Pitch Black"):
            game.do(action, "Ada")
    game.do("shoot", "Bo", dice=[1, 2])
    game.do("shoot", "Ada", dice=[1, 2])
    game.next_round()
    assert not game.scene.conditions
