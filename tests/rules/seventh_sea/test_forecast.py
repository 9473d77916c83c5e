from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest

from bot.rules.model.rulings import Ruling
from bot.rules.rulings.calls import check_calls
from bot.rules.runtime.forecast import Forecast
from bot.rules.runtime.odds import odds
from tests.rules.foretelling import assert_foretold
from tests.rules.game import GM
from tests.rules.seventh_sea.carriage import carriage


def first_choice(scene, question):
    return question.choices[0].key


def branches(game, action, who, **options):
    (call,) = game.calls(action, who, GM, options)
    return Forecast(game.system, game.system.freeze(game.scene), call, GM, first_choice).branches()


def played_out(game, call):
    """The chance of each outcome, with every roll of the rule made as it is in play."""
    chances = Counter()
    for end in Forecast(game.system, game.system.freeze(game.scene), call, GM).branches():
        chances.update(dict.fromkeys(end.outcomes, end.chance))
    return chances


@pytest.mark.rule("7thsea/brute-targets")
def test_a_divided_squads_odds_are_those_of_its_parts_played_out():
    game = carriage("side", "side", sheet="flesh 4", foe="brutes 3, threat 2")
    game.add("Pair", "brutes 2, threat 2, knife", zone="side", side="Mob")
    game.add("Mob", "brutes 4, threat 2, knife", zone="side", side="Mob")
    on_ada, on_bo = (game.calls("attack", "Pair", GM, {"target": name})[0] for name in ("Ada", "Bo"))
    hits_ada, hits_bo = (game.odds("attack", "Pair", target=name).aim for name in ("Ada", "Bo"))
    divided = game.odds("divide", "Mob", among="Ada, Bo")
    assert divided.aim == 1 - (1 - hits_ada) * (1 - hits_bo)
    assert divided.outcomes == played_out(game, on_ada) + played_out(game, on_bo)
    assert {"Ada is Knocked Out", "Bo is out of the fight"} < divided.outcomes.keys()


@pytest.mark.rule("7thsea/wounds")
@pytest.mark.parametrize("effect", ["1k1 damage, 9 flesh wounds", "1k1 damage, heal 3, 9 flesh wounds"])
def test_the_odds_keep_the_flesh_wounds_of_one_blow_for_the_next(effect):
    game = carriage(sheet="henchman, Brawn 1, Resolve 1")
    (call,) = check_calls(game.system, game.scene, "Ada", Ruling(success=effect))
    assert odds(game.system, game.scene, call, GM).outcomes == played_out(game, call)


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
    roof = game.odds("jolt")
    assert roof.aim == ada * guard**20 > Fraction(0)
    assert roof.outcomes == {"Ada falls": 1 - ada} | {f"Guard {n} falls": 1 - guard for n in range(1, 21)}


@pytest.mark.rule("7thsea/jolt")
def test_a_crowds_odds_agree_with_play():
    game = carriage("roof", "roof", sheet="Resolve 4", foe="brutes 6, threat 3")
    assert_foretold(game.system, game.scene, game.calls("jolt", None, GM, {})[0], GM, Random(1), runs=80)
