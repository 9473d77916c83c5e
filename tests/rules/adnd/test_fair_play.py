import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.adnd import SYSTEM
from tests.rules.game import ANN, Game


@pytest.fixture
def game():
    game = Game(SYSTEM, hazards="off")
    game.add("Gim", "fighter 5, hp 30, long sword", by=ANN)
    game.add("Orc", "thac0 19, hp 50, AC 10")
    return game


@pytest.mark.rule("adnd/initiative")
def test_what_is_declared_after_a_round_is_resolved_waits_for_the_next(game):
    game.next_round()
    game.do("attack", "Gim", by=ANN)
    game.do("resolve", dice=[6, 1, 20, 8])
    assert "next round" in game.do("attack", "Gim", by=ANN)
    game.next_round(dice=[])
    assert game["Orc"].sheet.hp == 42
    game.next_round(dice=[6, 1, 20, 8])
    assert game["Orc"].sheet.hp == 34


@pytest.mark.rule("adnd/surprise")
@pytest.mark.parametrize("options", [{"first": 0}, {"second": 6}, {"modifier": 5}])
def test_only_the_gm_changes_the_chances_of_surprise(game, options):
    with pytest.raises(Refusal, match="Only the GM"):
        game.do("surprise", by=ANN, **options)


@pytest.mark.rule("adnd/surprise")
def test_surprise_waits_for_the_next_timeline_however_many_rounds_begin(game):
    game.next_round()
    game.do("surprise", dice=[2, 1])
    game.next_round()
    game.do("attack", "Gim")
    game.next_round(dice=[20, 8, 6, 1, 1])
    assert game["Orc"].sheet.hp == 42
    assert not game.scene.state.surprise


@pytest.mark.parametrize(
    ("typed", "meant"), [("4 HD", "HD 4"), ("HD 1+", "HD 1+1"), ("thrown dagger", "dagger")]
)
def test_a_sheet_takes_the_games_own_terms(typed, meant):
    assert SYSTEM.parse_sheet(typed) == SYSTEM.parse_sheet(meant)
