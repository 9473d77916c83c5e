"""The rolls that the odds put in place of several, held to forecasts that play each one out."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from bot.rules.runtime.forecast import Forecast
from bot.rules.runtime.odds import branches
from bot.rules.systems.deadlands import SYSTEM
from bot.rules.systems.deadlands.compounds import Battering, Blow, Contest, Knowing, Success
from bot.rules.systems.deadlands.rolls import Pool, TraitRoll
from tests.rules.deadlands.helpers import ada, brawl, facing, train
from tests.rules.foretelling import assert_foretold, near
from tests.rules.game import ANN

DAMAGE = Pool(((2, 6),), marks=(5, 9, 13))


def assert_odds_are_as_played_out(game, action, **options):
    """Gives how many branches the odds took."""
    (call,) = game.calls(action, "Ada", ANN, options)
    aim, outcomes = 0, Counter()
    for end in Forecast(SYSTEM, SYSTEM.freeze(game.scene), call, ANN).branches():
        aim += end.chance if end.achieved else 0
        outcomes.update(dict.fromkeys(end.outcomes, end.chance))
    odds = game.odds(action, "Ada", by=ANN, **options)
    assert (odds.aim or 0, odds.outcomes) == (aim, outcomes)
    return len(list(branches(SYSTEM, game.scene, call, ANN)))


@pytest.mark.parametrize(
    "roll",
    [
        Contest(TraitRoll(8, True, 0, 4, tuple(range(2, 27)), open=True), TraitRoll(6, False, 2, 4)),
        Success(TraitRoll(8, True, 0, 6), 6),
        Knowing(TraitRoll(8, True, 0, 6, (10,)), 6, passed=True),
        Blow(TraitRoll(8, True, -1, 5, (9,)), DAMAGE),
        Battering((DAMAGE, DAMAGE.raised()), shaken=False, room=2),
    ],
)
def test_its_throws_come_as_often_as_its_chances_say(roll):
    rng, runs, chances = Random(1), 1_000, roll.chances()
    thrown = Counter(roll.throw(lambda sides: rng.randint(1, sides)).reading for _ in range(runs))
    assert sum(chances.values()) == 1
    assert thrown.keys() <= chances.keys()
    assert all(near(chance, thrown[reading], runs) for reading, chance in chances.items())


@pytest.mark.parametrize("shaken", [False, True])
def test_riding_away_from_a_fight_takes_few_branches(shaken):
    game = train("riding", sheet="Fighting d6")
    game.add("Bo", "Fighting d8, club, chips 0", car=3, zone="riding")
    ada(game, "attack", [2, 2], skill="fighting")
    game["Ada"].sheet.wounds, game["Ada"].sheet.shaken = 2, shaken
    assert assert_odds_are_as_played_out(game, "move", car=4) <= 12


def test_an_opposed_roll_takes_three_branches():
    assert assert_odds_are_as_played_out(brawl(), "trick", trait="Agility") == 3


def test_the_chance_to_hit_takes_two_branches_however_many_dice_there_are():
    game = facing("revolver")
    (call,) = game.calls("attack", "Ada", ANN, {"mode": "fan"})
    assert len(list(branches(SYSTEM, game.scene, call, ANN, aim_only=True))) == 2


def test_a_shot_through_cover_has_the_odds_that_it_plays_with():
    assert_odds_are_as_played_out(facing("revolver", foe="extra"), "attack", cover="medium", obstacle="glass")


def test_a_free_reroll_is_not_given_for_a_critical_failure():
    game = train("ground", sheet="Acrobat, Strength d12+9, Toughness 50", edition="swade")
    assert_odds_are_as_played_out(game, "flip")


def against_the_bot(sheet, foe, wounds=0):
    game = brawl(sheet, foe=f"Toughness 5, {foe}")
    game["Bo"].auto, game["Bo"].sheet.wounds = True, wounds
    return game


@pytest.mark.rule("deadlands/damage")
def test_the_odds_of_several_hits_count_the_soak_of_a_target_who_plays_themselves():
    game = against_the_bot("Frenzy, Strength d12", "Vigor d12+9, chips 2")
    (call,) = game.calls("attack", "Ada", ANN, {"mode": "frenzy"})
    assert_foretold(SYSTEM, game.scene, call, ANN, Random(1), runs=400)


@pytest.mark.rule("deadlands/damage")
def test_the_odds_have_a_self_playing_target_soak_every_wound_of_a_heavy_hit():
    game = against_the_bot("Jab (use: 21 damage)", "Vigor d6, chips 1", wounds=3)
    # Four wounds take a Soak of 16, which is 19 on either d6 at -3: three aces.
    stays_up = 1 - (1 - Fraction(1, 6**3)) ** 2
    odds = game.odds("use", "Ada", by=ANN, move="Jab", target="Bo")
    assert odds.outcomes["Bo is Incapacitated"] == 1 - stays_up
