from fractions import Fraction
from itertools import product

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.hooks.referee import Grade
from bot.rules.systems.any_game import SYSTEM
from bot.rules.systems.any_game.rolls import READINGS
from tests.rules.game import Game

FAILED, AT_A_COST, PASSED = Grade


def rolled(roll, faces):
    left = list(faces)
    reading = roll.throw(lambda sides: left.pop(0)).reading
    assert not left
    return reading


@pytest.mark.rule("any/checks")
@pytest.mark.parametrize(
    ("dice", "stat", "target", "edge", "faces", "grade"),
    [
        ("d20", 5, 15, 0, [10], PASSED),
        ("d20", 5, 15, 0, [9], FAILED),
        ("d20", 5, 15, 1, [2, 10], PASSED),
        ("d20", 5, 15, -1, [2, 10], FAILED),
        ("d100", 60, None, 0, [60], PASSED),
        ("d100", 60, None, 0, [61], FAILED),
        ("d100", 150, None, 0, [100], FAILED),
        ("d100", -10, None, 0, [1], PASSED),
        ("d100", 60, None, 1, [84, 5], PASSED),
        ("d100", 60, None, -1, [24, 7], FAILED),
        ("2d6", 1, None, 0, [2, 3], FAILED),
        ("2d6", 1, None, 0, [3, 3], AT_A_COST),
        ("2d6", 1, None, 0, [4, 4], AT_A_COST),
        ("2d6", 1, None, 0, [4, 5], PASSED),
        ("highest", 2, None, 0, [3, 1], FAILED),
        ("highest", 2, None, 0, [3, 5], AT_A_COST),
        ("highest", 2, None, 0, [6, 1], PASSED),
        ("highest", 0, None, 0, [6, 3], FAILED),
        ("pool", 3, None, 0, [6, 5, 2], PASSED),
        ("pool", 3, None, 0, [6, 1, 2], FAILED),
        ("pool", 3, 8, 0, [7, 7, 7], FAILED),
        ("fate", 2, 2, 0, [1, 2, 2, 2], FAILED),
        ("fate", 2, 2, 0, [1, 3, 2, 2], AT_A_COST),
        ("fate", 2, 2, 0, [3, 2, 2, 2], PASSED),
    ],
)
def test_each_way_of_reading_a_check(dice, stat, target, edge, faces, grade):
    assert rolled(READINGS[dice](stat, target, edge), faces) is grade


@pytest.mark.parametrize(("dice", "edge"), list(product(READINGS, (-1, 0, 1))))
def test_the_chances_are_those_of_every_throw(dice, edge):
    roll = READINGS[dice](45 if dice == "d100" else 2, None, edge)
    grades = [rolled(roll, faces) for faces in product(*(range(1, sides + 1) for sides in roll.dice))]
    assert roll.chances() == {grade: Fraction(grades.count(grade), len(grades)) for grade in set(grades)}


@pytest.mark.rule("any/difficulty")
@pytest.mark.parametrize(
    ("speed", "leap", "walk"), [(19, 16, 20), (20, 11, 16), (39, 11, 16), (59, 6, 11), (60, 1, 6)]
)
def test_speed_sets_the_difficulty_and_walking_is_a_step_easier(speed, leap, walk):
    game = Game(SYSTEM, speed=speed)
    game.add("Ada", "Athletics +5", car=4, zone="roof")
    assert game.odds("leap", "Ada", car=3).aim == Fraction(leap, 20)
    assert game.odds("walk", "Ada", car=3).aim == Fraction(walk, 20)


@pytest.mark.rule("any/difficulty")
def test_on_a_d100_the_difficulty_changes_the_stat():
    game = Game(SYSTEM, speed=45, check="d100")
    game.add("Ada", "Jump 60", car=4, zone="roof")
    assert game.odds("leap", "Ada", car=3).aim == Fraction(40, 100)


@pytest.mark.rule("any/checks")
def test_an_ability_score_is_read_as_its_modifier_unless_it_has_a_sign():
    game = Game(SYSTEM)
    game.add("Ada", "STR 16, Dex +16, Wisdom 7")
    chances = [game.odds("check", "Ada", stat=stat, tn=18).aim for stat in ("Strength", "dex", "wis", "Luck")]
    assert chances == [Fraction(6, 20), Fraction(19, 20), Fraction(1, 20), Fraction(3, 20)]


@pytest.mark.rule("any/checks")
def test_advantage_and_disadvantage_cancel():
    game = Game(SYSTEM)
    game.add("Ada", "Luck +0")
    game.effect("Ada", "disadvantage")
    assert game.odds("check", "Ada", stat="Luck", tn=11).aim == Fraction(1, 4)
    assert game.odds("check", "Ada", stat="Luck", tn=11, edge="advantage").aim == Fraction(1, 2)


@pytest.mark.rule("any/checks")
@pytest.mark.parametrize(("face", "prone"), [(11, True), (12, False)])
def test_an_opposed_d20_must_beat_the_rivals_total(face, prone):
    game = Game(SYSTEM)
    game.add("Ada", "Athletics +2")
    game.add("Ogre", "Athletics +3")
    game.check("Ada", "Athletics", against="Ogre", failure="prone", dice=[10, face])
    assert bool(game["Ada"].conditions) is prone


def test_a_slip_for_a_stat_is_queried_and_any_other_word_is_rolled_untrained():
    game = Game(SYSTEM)
    game.add("Ada", "Athletics +2")
    with pytest.raises(Refusal, match="Athletics"):
        game.check("Ada", "Atheltics")
    game.check("Ada", "Cookery", tn=10, failure="prone", dice=[9])
    assert game["Ada"].conditions


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("hp 30, AC 16, Athletics +5, Jump 60", "hp 30, AC 16, Athletics +5, Jump 60"),
        ("HP: 12/30; Spot Hidden 45%\nDex 14 (+2)", "hp 30, Spot Hidden 45, Dex +2"),
        ("Stealth −1, Longbow +4 to hit (1d8+2)", "Stealth -1, Longbow +4 1d8+2"),
        ("Fire bolt +5 1d10 ranged, Club d6", "Fire bolt +5 1d10 ranged, Club 1d6"),
        ("Jump 60, Club 1d6, no jump, no club", "harm 0"),
    ],
)
def test_a_sheet_is_read_as_people_type_it(typed, kept):
    assert SYSTEM.sheet_text(SYSTEM.parse_sheet(typed)) == kept


@pytest.mark.parametrize(
    "typed", ["Jump", "hp 31/30", "hp 0", "Jump 1000", "Jump 3/4", "Club 99d6", "12", "hp 2d6"]
)
def test_a_sheet_that_cannot_be_read_is_refused(typed):
    with pytest.raises(Refusal):
        SYSTEM.parse_sheet(typed)
