from fractions import Fraction
from random import Random

import icepool
import pytest

from bot.rules.runtime.forecast import Forecast
from tests.rules.foretelling import assert_foretold
from tests.rules.game import GM
from tests.rules.seventh_sea.carriage import carriage


def first_choice(scene, question):
    return question.choices[0].key


def branches(game, action, who, **options):
    (call,) = game.calls(action, who, GM, options)
    return Forecast(game.system, game.system.freeze(game.scene), call, GM, first_choice).branches()


@pytest.mark.rule("7thsea/attack")
def test_a_forecast_plays_an_active_defense_against_the_attacks_own_total():
    game = carriage("side", "side", sheet="Footwork 0, Wits 3", foe="brutes 1, knife")
    ends = branches(game, "attack", "Bo")
    defended = sum(
        end.chance for end in ends if end.achieved and not end.scene.characters[0].sheet.tally.hits
    )
    # One Brute's d10 hits at 5. Untrained, Ada's plain 3d10 must beat its total by 5.
    stopped = icepool.map(
        lambda blow, guard: 5 <= blow <= guard - 5, icepool.d10.explode(depth=3), 3 @ icepool.d10
    )
    assert defended == stopped.probability(True)


@pytest.mark.rule("7thsea/drama-dice")
def test_a_forecast_adds_a_drama_die_to_the_total_that_failed():
    ends = branches(carriage(sheet="drama 1"), "roll", "Ada", trait="wits", tn=18)
    made = (3 @ icepool.d10.explode(depth=2)).probability(">=", 18)
    assert sum(end.chance for end in ends if end.achieved) == made


@pytest.mark.rule("7thsea/jolt")
def test_a_full_roofs_odds_are_exact():
    game = carriage("roof")
    game.add("Guard", "Resolve 3, Balance 3", count=20, zone="roof")
    ada, guard = (game.odds("jolt", who=name).aim for name in ("Ada", "Guard 1"))
    odds = game.odds("jolt")
    assert odds.aim == ada * guard**20 > Fraction(0)
    assert odds.outcomes == {"Ada falls": 1 - ada} | {f"Guard {n} falls": 1 - guard for n in range(1, 21)}


@pytest.mark.rule("7thsea/jolt")
def test_a_crowds_odds_agree_with_play():
    game = carriage("roof", "roof", sheet="Resolve 4", foe="brutes 6, threat 3")
    assert_foretold(game.system, game.scene, game.calls("jolt", None, GM, {})[0], GM, Random(1), runs=80)
