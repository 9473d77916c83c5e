"""Two things that every system relies on the core for."""

from bot.rules.systems.deadlands import SYSTEM
from tests.rules.game import ANN, Game

STEEP_GRADE = 4
"""Takes 10 mph off, to a floor of 5."""


def test_a_hazards_floor_stops_a_train_slowing_and_never_speeds_up_a_slower_one():
    for before, after in ((12, 5), (3, 3)):
        game = Game(SYSTEM, speed=before)
        game.do("gm hazard", roll=STEEP_GRADE)
        assert game.scene.speed == after


def test_a_players_odds_are_the_same_with_someone_hidden_aboard(monkeypatch):
    """No rule is known to let the hidden move a figure, so this makes one that does."""
    game = Game(SYSTEM, speed=30)
    game.add("Ada", "Agility d8", by=ANN, zone="ground")
    alone = game.odds("flip", "Ada", by=ANN, car=3)
    game.add("Xyzzy", hidden=True)
    monkeypatch.setattr(type(game.scene), "speed_at", lambda scene, car: 30 * len(scene.characters))
    assert game.odds("flip", "Ada", car=3).aim < alone.aim
    assert game.odds("flip", "Ada", by=ANN, car=3) == alone
