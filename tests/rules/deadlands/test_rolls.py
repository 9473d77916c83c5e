from fractions import Fraction

import icepool
import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands.rolls import Pool, TraitRoll
from tests.rules.deadlands.helpers import ada, train

pytestmark = pytest.mark.rule("deadlands/trait-roll")


def acing(sides, depth=8):
    return icepool.d(sides).explode(depth=depth)


def by_band(roll):
    return {score.band: chance for score, chance in roll.chances().items()}


def oracle(die):
    return {band: die.probability(band) for band in die.outcomes()}


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
@pytest.mark.parametrize("wild", [True, False])
@pytest.mark.parametrize(("modifier", "tn"), [(0, 4), (-3, 9), (2, 6), (7, 4)])
def test_a_trait_rolls_chances_match_icepool(sides, wild, modifier, tn):
    def band(own, second):
        total = (max(own, second) if wild else own) + modifier
        return -1 if own == second == 1 else (total >= tn) + (total >= tn + 4)

    expected = icepool.map(band, acing(sides, 4), acing(6, 3))
    assert by_band(TraitRoll(sides, wild, modifier, tn, (tn + 4,))) == oracle(expected)


@pytest.mark.parametrize(
    ("dice", "bonus"),
    [
        (((3, 4),), 3),
        (((2, 6),), 10),
        (((2, 20),), 2),
        (((1, 12), (1, 4), (1, 6)), -1),
        (((0, 8), (1, 6)), 0),
    ],
)
def test_damage_chances_match_icepool(dice, bonus):
    marks = (5, 9, 13, 17, 21)
    total = sum(count @ acing(sides, 6) for count, sides in dice) + bonus
    assert by_band(Pool(dice, bonus, marks)) == oracle(total.map(lambda t: sum(t >= mark for mark in marks)))


def test_a_d8_wild_card_passes_tn_4_thirteen_times_in_sixteen():
    assert train("inside").odds("trait", "Ada", name="agility").aim == Fraction("0.8125")


def test_a_d4_beats_a_d6_at_tn_6():
    game = train("inside", sheet="Smarts d4")
    d4, d6 = (game.odds("trait", "Ada", name=name, tn=6).aim for name in ("Smarts", "Spirit"))
    assert (d4, d6) == (Fraction(31, 96), Fraction(11, 36))


@pytest.mark.parametrize(
    ("sheet", "name", "modifier", "dice", "told"),
    [
        ("", "agi", 0, [8, 8, 3, 2], "Agility d8 vs 4: 8+8+3 = 19, wild 2. 3 raises."),
        ("", "agi", 0, [2, 6, 1], "2, wild 6+1 = 7. Success."),
        ("", "agi", -1, [4, 2], "4, wild 2; 4-1 = 3. Failed."),
        ("", "agi", 4, [1, 1], "1, wild 1. Critical Failure!"),
        ("", "agi", 0, [8, 1, 6, 1], "Critical Success! A raise."),
        ("", "notice", 0, [3, 5], "Notice d4-2 (unskilled) vs 4: 3, wild 5; 5-2 = 3. Failed."),
        ("Strength d12+2", "str", 0, [2, 1], "2, wild 1; 2+2 = 4. Success."),
        ("extra", "agi", 0, [5], "Agility d8 vs 4: 5. Success."),
        ("extra", "agi", 3, [1, 6], "1, then 6 on a d6; 1+3 = 4. Success."),
        ("extra", "agi", 3, [1, 1], "1, then 1 on a d6. Critical Failure!"),
    ],
)
def test_a_trait_roll_is_read_as_the_game_reads_it(sheet, name, modifier, dice, told):
    assert told in ada(train("inside", sheet=sheet), "trait", dice, name=name, modifier=modifier)


@pytest.mark.parametrize("wounds", [1, 2, 3])
def test_each_wound_is_minus_one(wounds):
    game = train("inside")
    game.do("gm hurt", "Ada", amount=wounds)
    assert f"7-{wounds} = {7 - wounds}" in ada(game, "trait", [7, 2], name="Agility")


def test_a_trait_must_be_named_and_known():
    game = train("inside")
    with pytest.raises(Refusal, match="Name the trait: Agility"):
        ada(game, "trait")
    with pytest.raises(Refusal, match="Did you mean Notice"):
        ada(game, "trait", name="notise")
