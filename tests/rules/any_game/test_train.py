from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.any_game import SYSTEM
from tests.rules.game import ANN, Game

ADA = "hp 30, AC 16, Athletics +5, Dexterity +1, Sword +5 1d8+3, Bow +3 1d6"


def aboard(sheet=ADA, *, car=4, zone="roof", speed=30, **options):
    game = Game(SYSTEM, speed=speed, **{"hazards": "off", "order": "stat", **options})
    game.add("Ada", sheet, by=ANN, car=car, zone=zone)
    return game


def place(game, name="Ada"):
    return game[name].car, game[name].zone


@pytest.mark.rule("any/stunts")
@pytest.mark.parametrize(
    ("zone", "stunt", "options", "needed", "end"),
    [
        ("ground", "board", {"car": 5}, 10, (5, "side")),
        ("side", "climb", {}, 5, (4, "roof")),
        ("roof", "walk", {"car": 5}, 5, (5, "roof")),
    ],
)
def test_a_safe_stunt_that_fails_changes_nothing(zone, stunt, options, needed, end):
    game = aboard(zone=zone)
    game.do(stunt, "Ada", dice=[needed - 1], **options)
    assert game["Ada"].zone == zone
    game.do(stunt, "Ada", dice=[needed], **options)
    assert place(game) == end


@pytest.mark.rule("any/stunts")
def test_going_under_is_a_step_harder_and_a_failure_is_a_fall():
    game = aboard(zone="side")
    game.do("under", "Ada", dice=[15])
    assert place(game) == (4, "under")
    game.do("under", "Ada", car=3, dice=[14, 10])
    assert place(game) == (4, "side")


@pytest.mark.rule("any/stunts")
def test_a_success_at_a_cost_hangs_from_the_side_or_lies_prone():
    game = aboard("Athletics +0", check="2d6")
    game.do("leap", "Ada", car=3, dice=[3, 4])
    assert place(game) == (3, "side")
    game.do("climb", "Ada", dice=[3, 4])
    assert (place(game), game["Ada"].conditions[0].name) == ((3, "roof"), "prone")
    with pytest.raises(Refusal, match="prone"):
        game.do("leap", "Ada", car=4)
    game.do("stand", "Ada")
    assert not game["Ada"].conditions


@pytest.mark.rule("any/stunts")
def test_the_gm_sets_which_stats_a_stunt_rolls():
    game = aboard("Athletics +5, Daring +9, Vim +1", leap_stats="vim, daring")
    assert game.odds("leap", "Ada", car=3).aim == Fraction(15, 20)


@pytest.mark.rule("any/stunts")
def test_cars_cut_loose_coast_and_cannot_be_leapt_to_once_they_fall_back():
    game = aboard(zone="between")
    game.next_round()
    game.do("uncouple", "Ada", dice=[10])
    game.do("climb", "Ada", car=4, dice=[10])
    game.next_round()
    game.next_round()
    assert game.scene.car(5).adrift == 10
    assert game.menu("Ada")["leap"] == ["Car 3 roof"]


@pytest.mark.rule("any/stunts")
def test_the_driver_changes_the_speed_and_a_standing_train_needs_no_check():
    game = aboard("Drive +0", car=1, zone="inside", speed=10)
    game.do("drive", "Ada", go="slower", dice=[9])
    assert game.scene.speed == 10
    game.do("drive", "Ada", go="slower", dice=[10])
    game.do("leap", "Ada", car=2, dice=[])
    assert (game.scene.speed, place(game)) == (0, (2, "roof"))


@pytest.mark.rule("any/fall")
def test_a_fall_does_a_d6_for_each_started_ten_mph_and_is_left_behind_after_the_next_round():
    game = aboard(speed=31)
    game.next_round()
    game.do("leap", "Ada", car=3, dice=[9, 9, 1, 2, 3, 4])
    assert (game["Ada"].sheet.hp, game["Ada"].zone) == (20, "ground")
    game.next_round()
    assert game["Ada"].zone == "ground"
    game.next_round()
    assert game["Ada"].zone == "gone"


@pytest.mark.rule("any/fall")
def test_with_no_hit_points_damage_is_a_step_of_harm_and_three_are_out():
    game = aboard("Jump 60", check="d100")
    game.effect("Ada", "thrown off", dice=[99])
    assert game["Ada"].sheet.harm == 1
    game.effect("Ada", "9d6 damage, 1 damage", dice=[])
    assert game.board.tokens[0].health.down


@pytest.mark.rule("any/attack")
def test_an_attack_must_reach_the_armour_class():
    game = aboard()
    game.add("Goblin", "hp 12, AC 13", car=4, zone="roof")
    game.do("attack", "Ada", target="Goblin", dice=[7])
    game.do("attack", "Ada", target="Goblin", dice=[8, 4])
    assert game["Goblin"].sheet.hp == 5


@pytest.mark.rule("any/attack")
def test_walls_give_cover_or_hide_and_a_typed_cover_overrides_them():
    game = aboard(zone="riding")
    game.add("Passenger", "hp 5, AC 13", car=4, zone="inside")
    game.add("Guard", "hp 5, AC 13", car=5, zone="inside")
    assert game.menu("Ada")["attack"] == ["Passenger (Bow)"]
    assert game.odds("attack", "Ada", target="Passenger").aim == Fraction(9, 20)
    assert game.odds("attack", "Ada", target="Guard", cover=0).aim == Fraction(11, 20)
    with pytest.raises(Refusal, match="cannot reach"):
        game.do("attack", "Ada", target="Passenger", weapon="Sword")


@pytest.mark.rule("any/order")
@pytest.mark.parametrize(
    ("order", "dice", "first"),
    [
        ("rolled", [20, 1], ["Ada"]),
        ("stat", [], ["Imp 1", "Imp 2"]),
        ("sides", [], ["Ada"]),
        ("none", [], None),
    ],
)
def test_each_order_of_play(order, dice, first):
    game = aboard(order=order)
    game.add("Imp", "Dexterity +4", count=2)
    game.next_round(dice)
    game.next_round([])
    assert [who.name for who in SYSTEM.up(game.scene)] == (first or ["Ada", "Imp 1", "Imp 2"])


@pytest.mark.rule("any/order")
def test_a_strict_turn_ends_by_itself_after_two_moves():
    game = aboard(zone="inside", turns="strict")
    game.add("Imp", "Dexterity +0")
    game.next_round()
    with pytest.raises(Refusal, match="not Imp's turn"):
        game.do("move", "Imp", car=5)
    game.do("move", "Ada", car=3)
    game.do("move", "Ada", car=4)
    assert SYSTEM.up(game.scene) == [game["Imp"]]


@pytest.mark.rule("any/hazards")
def test_the_hazards_are_written_wholly_in_effects():
    assert not any(row.rule for row in SYSTEM.hazards.rows)
    game = aboard()
    game.do("gm hazard", roll=10, dice=[9])
    assert [one.name for one in game["Ada"].conditions] == ["prone"]
