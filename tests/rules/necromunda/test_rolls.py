from fractions import Fraction

import icepool
import pytest

from bot.rules.systems.necromunda.rolls import (
    Burst,
    D6Check,
    Firepower,
    Grade,
    Injury,
    InjuryDice,
    Pool,
    Recovery,
)
from bot.rules.systems.necromunda.wounding import to_wound

d6 = icepool.d6


def chances(die):
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items() if count}


@pytest.mark.rule("necromunda/checks")
@pytest.mark.parametrize(("target", "modifier"), [(4, 0), (4, -2), (2, 3), (4, -3)])
def test_a_d6_check_passes_on_the_number_but_never_on_a_natural_1(target, modifier):
    oracle = d6.map(lambda face: face > 1 and face + modifier >= target)
    assert {bool(grade): chance for grade, chance in D6Check(target, modifier).chances().items()} == chances(
        oracle
    )


def test_a_natural_1_is_told_apart_only_where_it_matters():
    assert D6Check(4, fumbles=True).chances() == {
        Grade.FUMBLED: Fraction(1, 6),
        Grade.FAILED: Fraction(1, 3),
        Grade.PASSED: Fraction(1, 2),
    }


@pytest.mark.parametrize(("count", "target"), [(1, 4), (5, 2), (3, 0), (12, 6), (2, 7)])
def test_a_pool_counts_its_passes(count, target):
    oracle = count @ d6.map(lambda face: int(face > 1 and face >= target))
    assert Pool(count, target, "hit").chances() == chances(oracle)


@pytest.mark.parametrize("dice", [1, 2, 3])
def test_firepower_dice_add_their_hits_and_ammo_checks(dice):
    faces = icepool.Die([icepool.Vector(pair) for pair in [(1, 1), (1, 0), (1, 0), (2, 0), (2, 0), (3, 0)]])
    oracle = {Burst(*outcome): chance for outcome, chance in chances(dice @ faces).items()}
    assert Firepower(dice).chances() == oracle


def test_a_gun_without_rapid_fire_hits_once_whatever_the_firepower_die_shows():
    assert Firepower(0).chances() == {Burst(1, 1): Fraction(1, 6), Burst(1, 0): Fraction(5, 6)}


@pytest.mark.parametrize("dice", [1, 2, 4])
def test_every_injury_die_counts(dice):
    def read(*faces):
        return (0, False, True) if 6 in faces else (sum(face < 3 for face in faces), max(faces) > 2, False)

    assert InjuryDice(dice).chances() == chances(icepool.map(read, *[d6] * dice))


def test_a_helped_recovery_keeps_the_better_die():
    best = chances(d6.lowest(2).map(lambda face: (face > 2) + (face > 5)))
    assert Recovery(2).chances() == {
        Injury(1): best[0],
        Injury(serious=True): best[1],
        Injury(out=True): best[2],
    }


def test_staying_down_is_better_than_a_last_flesh_wound():
    assert Recovery(2, frail=True).chances()[Injury(serious=True)] == Fraction(3, 4)


@pytest.mark.rule("necromunda/injury")
def test_the_roll_to_wound_follows_strength_against_toughness():
    assert [to_wound(strength, 4) for strength in range(1, 10)] == [6, 6, 5, 4, 3, 3, 3, 2, 2]
    assert [to_wound(strength, 3) for strength in range(1, 7)] == [6, 5, 4, 3, 3, 2]
