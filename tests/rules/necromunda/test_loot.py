from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from tests.rules.necromunda.battle import battle, scores, status


def consoles(**options):
    """Ada is in the Cabin, and Bo at the rear console."""
    return battle(
        red={"Ada": (1, "inside", 8, "BS 3+")}, blue={"Bo": (5, "deck", 7)}, turns="loose", **options
    )


@pytest.mark.rule("necromunda/cargo")
@pytest.mark.parametrize("place", [(3, "roof", 3), (5, "deck", 5)])
def test_cargo_scores_a_point_once_in_an_activation(place):
    game = battle(red={"Ada": place})
    game.do("cargo", dice=[])
    assert scores(game) == {"Red": 1}
    with pytest.raises(Refusal, match="Basic action"):
        game.do("cargo")


@pytest.mark.parametrize("place", [(3, "roof", 2), (3, "side", 4), (3, "ground", 4), (2, "deck", 4)])
def test_cargo_needs_a_casket_within_1_inch(place):
    with pytest.raises(Refusal, match='within 1" of a casket'):
        battle(red={"Ada": place}).do("cargo")


def test_a_casket_empties_only_if_it_has_a_stock():
    game = battle(red={"Ada": (5, "deck", 4)}, turns="loose", casket_stock=2)
    game.do("cargo")
    game.do("cargo")
    with pytest.raises(Refusal, match="is empty"):
        game.do("cargo")
    game.option("casket-stock", "unlimited")
    game.do("cargo")
    assert scores(game) == {"Red": 3}


@pytest.mark.rule("necromunda/console")
@pytest.mark.parametrize(
    ("effect", "ways"),
    [
        ("faster", 21),
        ("slower", 21),
        ("steam", 15),
        ("cargo", 15),
        ("cannon", 10),
        ("lock-front", 6),
        ("lock-rear", 6),
        ("unlock", 3),
    ],
)
def test_a_consoles_odds_lead_with_the_check_at_the_effects_modifier(effect, ways):
    assert consoles().odds("console", "Ada", effect=effect).aim == Fraction(ways, 36)


@pytest.mark.rule("necromunda/checks")
def test_intelligence_7_at_minus_2_needs_a_9():
    game = consoles()
    game.do("gm place", "Bo", car=4)
    assert "does nothing" in game.do("console", "Ada", effect="cannon", dice=[4, 4])
    told = game.do("console", "Ada", effect="cannon", dice=[4, 5, 3, 2, 2, 1, 1])
    assert 'fires at Bo, 13" away.\nBS 3+: 3. Passed.' in told
    assert status(game, "Bo") == "pinned"


def test_a_console_changes_speed_within_1_and_6():
    game = consoles(speed=5)
    game.do("console", "Ada", effect="faster", dice=[3, 4])
    assert "holds at Speed 6" in game.do("console", "Bo", effect="faster", dice=[3, 4])
    assert "Speed the train up" not in game.menu("Bo")["console"]
    game.do("console", "Bo", effect="slower", dice=[3, 4])
    game.do("console", "Bo", effect="slower", dice=[3, 3])
    assert game.scene.speed == 5


def test_a_console_dumps_three_units():
    game = consoles()
    game.do("console", "Bo", effect="cargo", dice=[4, 4])
    assert scores(game) == {"Red": 0, "Blue": 3}


def test_a_console_vents_steam_over_the_engine():
    game = consoles()
    game.do("gm place", "Bo", car=1, zone="side")
    assert "Strength 6 against Bo" in game.do("console", "Ada", effect="steam", dice=[4, 4, 2, 6, 1])


def test_a_locked_console_can_only_be_unlocked():
    game = consoles()
    game.do("console", "Ada", effect="lock-rear", dice=[5, 5])
    with pytest.raises(Refusal, match="rear console is locked"):
        game.do("console", "Bo", effect="cargo")
    assert game.menu("Bo")["console"] == ["Unlock it"]
    game.do("console", "Bo", effect="unlock", dice=[5, 5])
    assert game.scene.state.locked == ["rear"]
    game.do("console", "Bo", effect="unlock", dice=[5, 6])
    assert game.scene.state.locked == []


def test_a_console_needs_a_standing_fighter_within_reach():
    game = consoles()
    game.do("gm place", "Bo", at=6)
    game.do("take-cover", "Ada")
    for name, why in (("Bo", "must be in the Cabin"), ("Ada", "is Pinned")):
        with pytest.raises(Refusal, match=why):
            game.do("console", name, effect="cargo")
