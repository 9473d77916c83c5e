from fractions import Fraction

import icepool
import pytest

from bot.rules.runtime import odds
from bot.rules.runtime.rolls import Check, Dice
from cogs import SYSTEMS
from tests.rules.game import Game


@pytest.mark.parametrize("dice", [Dice(1, 6), Dice(2, 6, -1), Dice(7, 20, 3), Dice(0, 6, 2)])
def test_plain_dice_have_icepools_distribution(dice):
    oracle = dice.count @ icepool.d(dice.sides) + dice.bonus
    assert dice.chances() == {total: oracle.probability(total) for total in oracle.outcomes()}
    assert Check(dice, 5).chances().get(True, 0) == oracle.probability(">=", 5)
    assert Check(dice, 5, under=True).chances().get(True, 0) == oracle.probability("<=", 5)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0.0%"), ("1/10000", "<0.1%"), ("13/16", "81.3%"), ("9999/10000", ">99.9%"), (1, "100.0%")],
)
def test_a_chance_has_one_decimal_and_never_rounds_to_a_certainty(chance, shown):
    assert odds.percent(Fraction(chance)) == shown


def test_past_the_branch_budget_the_risks_are_an_estimate_and_the_aim_stays_exact(monkeypatch):
    game = Game(SYSTEMS["deadlands"], speed=30)
    game.add("Ada", "Agility d8, Strength d6", zone="ground")
    exact = game.odds("flip")
    monkeypatch.setattr(odds, "BRANCHES", 10)
    rough = game.odds("flip")
    assert (exact.outcomes_exact, rough.outcomes_exact, rough.aim_exact) == (True, False, True)
    assert rough.aim == exact.aim == Fraction(3, 8) * Fraction(11, 36)
    assert rough.outcomes["Ada is wounded"] == pytest.approx(exact.outcomes["Ada is wounded"], abs=0.05)
