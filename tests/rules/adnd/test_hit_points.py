import pytest

from bot.rules.model.refusal import Refusal
from tests.rules.adnd.fights import PARTY_WINS, fight, hp
from tests.rules.game import BEN

pytestmark = pytest.mark.rule("adnd/hit-points")


def felled(damage):
    game = fight()
    game.add("Bo", by=BEN, car=5)
    game.next_round()
    game.do("gm hurt", "Ada", amount=damage)
    return game


def test_a_character_at_0_is_unconscious_and_loses_1_a_round_until_dead_at_minus_10():
    game = felled(8)
    with pytest.raises(Refusal, match="Ada is unconscious"):
        game.do("attack", "Ada")
    for left in range(-1, -10, -1):
        assert "dead" not in game.next_round()
        assert hp(game, "Ada") == [left]
    assert "Ada is dead." in game.next_round()
    game.next_round()
    assert hp(game, "Ada") == [-10]


def test_a_monster_dies_at_0():
    game = fight()
    assert "dead" not in game.do("gm hurt", "Orc", amount=7)
    assert "Orc is dead." in game.do("gm hurt", "Orc")


def test_aid_comes_in_time_to_stop_that_rounds_bleeding():
    game = felled(17)
    game.do("aid", "Bo")
    assert "Bo stops Ada's bleeding" in game.next_round(dice=PARTY_WINS)
    game.next_round()
    assert hp(game, "Ada") == [-9]
    with pytest.raises(Refusal, match="not bleeding"):
        game.do("aid", "Bo", target="Ada")


def test_healing_counts_as_aid_and_a_fresh_wound_undoes_it():
    game = felled(12)
    game.do("gm heal", "Ada", amount=1)
    game.next_round()
    assert hp(game, "Ada") == [-3]
    game.do("gm hurt", "Ada")
    game.next_round()
    assert hp(game, "Ada") == [-5]
    assert "8 hp and back in the fight" in game.do("gm heal", "Ada", amount=99)


def test_a_hit_does_at_least_1():
    game = fight("damage -3")
    game.do("attack", "Ada")
    game.do("resolve", dice=[*PARTY_WINS, 10, 2])
    assert hp(game, "Orc") == [7]
