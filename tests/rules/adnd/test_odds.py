"""A declaration's odds are held to the timeline that plays it."""

from fractions import Fraction
from random import Random

import pytest

from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.odds import odds
from bot.rules.systems.adnd import SYSTEM
from tests.rules.adnd.fights import fight
from tests.rules.foretelling import near
from tests.rules.game import ANN, GM, Game


@pytest.mark.rule("adnd/to-hit")
def test_range_is_measured_from_the_end_of_a_declared_move():
    game = Game(SYSTEM, hazards="off")
    game.add("Pip", "Gnome Guard", by=ANN, car=5)
    game.add("Giant", "Rock Giant", car=3)
    assert game.odds("boulder", "Giant").aim == Fraction(9, 20)
    game.do("move", "Giant", car=4)
    assert game.odds("boulder", "Giant").aim == Fraction(11, 20)


@pytest.mark.rule("adnd/missile-timing")
def test_a_dart_on_segment_3_flies_before_the_move_half_the_time():
    game = fight(car=6)
    game.do("move", "Ada", car=5)
    assert game.odds("shoot", "Ada", weapon="dart").aim == Fraction(11 + 9, 2 * 20)


@pytest.mark.parametrize(
    ("place", "move", "action", "options"),
    [
        ({"car": 2}, {"car": 3}, "shoot", {"weapon": "sling"}),
        ({"car": 2}, {"car": 3}, "shoot", {"weapon": "bow"}),
        ({"car": 4, "zone": "roof"}, {"zone": "roof"}, "attack", {}),
        ({"car": 6, "zone": "roof"}, {"zone": "roof"}, "shoot", {"weapon": "dart"}),
    ],
)
def test_a_declarations_odds_are_those_of_the_first_blow_of_the_whole_timeline(place, move, action, options):
    game = fight(speed=10)
    game.do("gm place", "Orc", **place)
    game.do("move", "Ada", **move)
    chance = game.odds(action, "Ada", **options).aim
    game.do(action, "Ada", **options)
    assert odds(SYSTEM, game.scene, Call("resolve"), GM, aim_only=True).aim == chance


def test_a_move_comes_off_as_often_as_its_odds_say():
    game, rng = fight(), Random(1)
    chance = game.odds("move", "Ada", car=5, zone="roof").aim
    game.do("move", "Ada", car=5, zone="roof")
    played = [engine.run_alone(SYSTEM, game.scene, Call("resolve"), GM, rng) for _ in range(150)]
    assert near(chance, sum(one.scene.characters[0].zone == "roof" for one in played))
