import re
from fractions import Fraction

import pytest
from icepool import d, highest

from bot.rules import dice
from bot.rules.dice.parser import parse
from bot.rules.dice.savage import Trait
from bot.rules.dice.spread import STEPS, bounds, spread


def told(text, target=None):
    return "\n".join(line.text for line in dice.chance(text, target))


def acing(sides):
    return d(sides).explode(depth=8)


def counted(text):
    term = parse(text).rolls[0].dice
    totals = spread(term, STEPS, 1)
    assert not totals.trials
    return term, totals


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("3d6+2", 3 @ d(6) + 2),
        ("(2d6+1)*2", (2 @ d(6) + 1) * 2),
        ("d8*d4-d6", d(8) * d(4) - d(6)),
        ("(d4-3)*-d6", (d(4) - 3) * -d(6)),
        ("(d6-4)/2", (d(6) - 4) // 2),
        ("4d6dl1", d(6).highest(4, 3)),
        ("2d20kl1", d(20).lowest(2, 1)),
        ("7d8kl4", d(8).lowest(7, 4)),
    ],
)
def test_plain_dice_have_exactly_the_chances_that_icepool_gives(text, oracle):
    term, totals = counted(text)
    assert bounds(term) == (oracle.min_outcome(), oracle.max_outcome())
    assert totals.mean == oracle.mean()
    for target in oracle.outcomes():
        assert totals.reaches(target) == oracle.probability(">=", target)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6!+1d4!", 2 @ acing(6) + acing(4)),
        ("5k3", acing(10).highest(5, 3)),
        ("3d6!kl2", acing(6).lowest(3, 2)),
    ],
)
def test_exploding_dice_have_exactly_the_chances_that_icepool_gives(text, oracle):
    _, totals = counted(text)
    for target in range(1, 36):
        assert totals.reaches(target) == oracle.probability(">=", target)


def test_exploding_dice_that_cancel_are_right_far_past_the_decimal_shown():
    _, totals = counted("d6!-d6!")
    oracle = acing(6) - acing(6)
    for target in range(-50, 50):
        assert abs(totals.reaches(target) - oracle.probability(">=", target)) < Fraction(1, 100_000)


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
@pytest.mark.parametrize("wild", [None, 6])
def test_trait_rolls_have_exactly_the_chances_that_icepool_gives(sides, wild):
    oracle = highest(acing(sides), acing(wild)) if wild else acing(sides)
    for target in range(4, 26):
        assert Trait(sides, wild, 2).reaches(target) == (oracle + 2).probability(">=", target)


@pytest.mark.parametrize(
    ("text", "target", "answer"),
    [
        ("2d6", 7, "2d6: 58.3% to reach 7."),
        ("2d6 vs 7 # guard", None, "guard\n2d6: 58.3% to reach 7."),
        ("5k3", 20, "5d10!kh3: 71.8% to reach 20."),
        ("2d6", 2, "2d6: 100.0% to reach 2."),
        ("2d6", 13, "2d6: 0.0% to reach 13."),
        ("d6!", 1000, "1d6!: <0.1% to reach 1000."),
        ("1000-d6!", 0, "1000-1d6!: >99.9% to reach 0."),
        ("d6 d20", 6, "1d6: 16.7% to reach 6.\n1d20: 75.0% to reach 6."),
        ("2d6", None, "2d6: 2 to 12, on average 7.0. Give a target for its chance."),
        ("d6!", None, "1d6!: 1 or more, on average 4.2. Give a target for its chance."),
    ],
)
def test_a_chance_is_given_to_one_decimal(text, target, answer):
    assert told(text, target) == answer


def test_a_trait_roll_has_its_own_target_and_shows_raises():
    assert told("s8") == (
        "Wild Card d8 vs 4: 81.3% to succeed. "
        "A raise or more 24.7%, two or more 10.4%, Critical Failure 2.1%."
    )


def test_no_modifier_saves_a_trait_roll_from_a_critical_failure():
    assert "97.9% to succeed" in told("s8+4")
    assert "97.2% to succeed" in told("e6+4")


def test_a_roll_too_large_to_count_gets_a_labelled_estimate():
    # 200d1000 is symmetric about 100,100.
    found = re.search(r"about ([\d.]+)% .*an estimate .* ±(\d+) points", told("200d1000", 100_000 - 1))
    assert abs(float(found[1]) - 51) <= int(found[2]) <= 4
