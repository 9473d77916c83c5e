from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.adnd import SYSTEM
from tests.rules.adnd.fights import GNOME, PARTY_WINS, fight, hp, place
from tests.rules.game import BEN, Game

STUNTS = [
    ("ground", {"kind": "board"}, (4, "inside")),
    ("inside", {"kind": "climb"}, (4, "roof")),
    ("roof", {"kind": "leap", "car": 5}, (5, "roof")),
    ("roof", {"kind": "jump-off"}, (4, "ground")),
]


def test_the_default_train_is_a_locomotive_a_tender_and_four_roofed_cars_at_20_mph():
    scene = Game(SYSTEM).scene
    assert (scene.speed, [car.kind for car in scene.cars[:2]]) == (20, ["locomotive", "tender"])
    assert ["roof" in SYSTEM.zones(scene, car) for car in range(3, len(scene.cars) + 1)] == [True] * 4


@pytest.mark.rule("adnd/footing")
@pytest.mark.parametrize(("zone", "options", "end"), STUNTS)
def test_a_stunt_takes_a_d20_at_or_under_dexterity_and_failure_is_a_fall(zone, options, end):
    for dice, where, left in (([14], end, 8), ([15, 2, 3], (4, "ground"), 3)):
        game = fight("Dex 16", zone=zone)
        game.do("stunt", "Ada", **options)
        game.do("resolve", dice=PARTY_WINS + dice)
        assert (place(game), hp(game, "Ada")) == (where, [left])


@pytest.mark.rule("adnd/footing")
@pytest.mark.parametrize(("speed", "passes", "dice"), [(0, 16, 1), (9, 16, 1), (19, 15, 1), (60, 10, 6)])
def test_each_full_10_mph_adds_1_to_the_roll_and_a_d6_to_the_fall(speed, passes, dice):
    game = fight("Dex 16", speed=speed)
    odds = game.odds("stunt", "Ada")
    assert (odds.aim, odds.outcomes["Ada falls"]) == (Fraction(passes, 20), Fraction(20 - passes, 20))
    assert game.odds("stunt", "Ada", modifier=2).aim == Fraction(passes + 2, 20)
    game.do("stunt", "Ada")
    game.do("resolve", dice=[*PARTY_WINS, 20] + [1] * dice)
    assert hp(game, "Ada") == [8 - dice]


@pytest.mark.rule("adnd/footing")
@pytest.mark.parametrize(
    ("speed", "zone", "options", "end"),
    [
        (20, "inside", {"car": 2}, (2, "deck")),
        (20, "roof", {"zone": "inside"}, (4, "inside")),
        (20, "ground", {"car": 3}, (3, "ground")),
        (0, "ground", {"zone": "inside"}, (4, "inside")),
        (0, "inside", {"zone": "ground"}, (4, "ground")),
    ],
)
def test_other_moves_need_no_roll(speed, zone, options, end):
    game = fight(speed=speed, zone=zone)
    game.do("move", "Ada", **options)
    game.do("resolve", dice=PARTY_WINS)
    assert place(game) == end


@pytest.mark.rule("adnd/footing")
def test_a_run_along_the_roofs_rolls_for_every_gap():
    game = fight(zone="roof")
    assert game.odds("move", "Ada", car=6).aim == Fraction(8, 20) ** 2
    game.do("move", "Ada", car=6)
    game.do("resolve", dice=[*PARTY_WINS, 8, 9, 1, 1])
    assert place(game) == (5, "ground")


def fallen():
    game = fight()
    game.next_round()
    game.do("stunt", "Ada")
    game.next_round(dice=[*PARTY_WINS, 20, 1, 1])
    assert game.board.notes == ("Last chance to board: Ada (round 2)",)
    return game


@pytest.mark.rule("adnd/footing")
@pytest.mark.parametrize(("dice", "zone"), [(None, "gone"), ([8], "inside"), ([9, 1, 1], "gone")])
def test_someone_still_on_the_ground_at_the_end_of_the_next_round_is_gone(dice, zone):
    game = fallen()
    if dice:
        game.do("stunt", "Ada")
    game.next_round(dice=PARTY_WINS + dice if dice else [])
    assert game["Ada"].zone == zone


@pytest.mark.rule("adnd/footing")
def test_a_standing_train_leaves_nobody_behind():
    game = fallen()
    game.do("gm speed", to=0)
    game.next_round()
    assert game["Ada"].zone == "ground"


@pytest.mark.parametrize(
    ("action", "options", "why"),
    [
        ("move", {}, "Say where"),
        ("move", {"car": 4}, "already there"),
        ("move", {"car": 9}, "no car 9"),
        ("move", {"car": 2, "zone": "roof"}, "Car 2 has no roof"),
        ("stunt", {"kind": "board"}, "already aboard"),
        ("stunt", {"kind": "leap"}, "must climb first"),
        ("stunt", {"kind": "climb", "car": 2}, "Car 2 has no roof"),
    ],
)
def test_an_impossible_move_is_refused(action, options, why):
    with pytest.raises(Refusal, match=why):
        fight().do(action, "Ada", **options)


@pytest.mark.rule("adnd/hazards")
def test_a_round_opens_with_2d6_on_the_table():
    names = ["Giant on the cutting", "Low bridge", *["Upgrade"] * 2, *["Open line"] * 3, *["Downgrade"] * 2]
    game = Game(SYSTEM)
    for total, name in enumerate([*names, "Smoke", "Tunnel"], 2):
        told = game.next_round(dice=[total // 2, total - total // 2])
        assert f"Hazard: {name}" in told
        assert "(house rule)" in told


@pytest.mark.rule("adnd/hazards")
@pytest.mark.parametrize(("speed", "roll", "then"), [(20, 4, 10), (10, 5, 5), (20, 9, 30), (55, 10, 60)])
def test_grades_change_the_speed_by_10_between_5_and_60(speed, roll, then):
    game = Game(SYSTEM, speed=speed)
    game.do("gm hazard", roll=roll)
    assert game.scene.speed == then


@pytest.mark.rule("adnd/hazards")
def test_the_giant_on_the_cutting_hurls_a_boulder_at_someone_outside():
    game = fight()
    game.add("Pip", GNOME, by=BEN, zone="roof")
    assert "THAC0 12 vs AC 6, in effect 2, needs 10" in game.do("gm hazard", roll=2, dice=[10, 8, 8])
    assert hp(game, "Pip", "Ada", "Orc") == [14, 8, 8]


@pytest.mark.rule("adnd/hazards")
def test_a_low_bridge_tests_the_footing_of_everyone_standing_on_a_roof():
    game = fight(zone="roof")
    game.add("Goblin", "Raider", count=2, zone="roof")
    game.add("Bo", by=BEN, zone="roof")
    game.do("gm hurt", "Goblin 2", amount=5)
    game.do("gm hurt", "Bo", amount=8)
    game.do("gm hazard", roll=3, dice=[9, 1, 2, 11])
    assert [who.zone for who in game.scene.characters] == ["ground", "inside", "roof", "roof", "roof"]


@pytest.mark.rule("adnd/hazards")
@pytest.mark.parametrize(("roll", "melee", "missiles"), [(11, 11, 9), (12, 7, 7)])
def test_smoke_spoils_missiles_and_a_tunnel_all_attacks_for_the_round(roll, melee, missiles):
    game = fight()
    game.do("gm hazard", roll=roll)
    assert [game.odds(action, "Ada").aim * 20 for action in ("attack", "shoot")] == [melee, missiles]
    game.do("shoot", "Ada")
    assert game.next_round(dice=[*PARTY_WINS, 11, 11, 11]).count("Miss.") == 3
    assert game.odds("shoot", "Ada").aim == Fraction(11, 20)


@pytest.mark.parametrize(("speed", "dice", "left"), [(30, [1] * 15, 18), (0, [], 21)])
def test_a_wreck_hurts_everyone_aboard_unless_the_train_has_stopped(speed, dice, left):
    game = Game(SYSTEM, "broken-bridge", speed=speed, hazards="off")
    for _ in range(5):
        game.next_round()
    game.next_round(dice=dice)
    assert (game.scene.speed, hp(game, "Brute")) == (0, [left])
