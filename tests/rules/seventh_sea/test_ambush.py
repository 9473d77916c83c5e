import pytest

from bot.rules.systems.seventh_sea import SYSTEM
from tests.rules.game import ANN, Game


@pytest.mark.rule("7thsea/attack")
def test_a_hidden_attackers_blow_allows_no_active_defense_and_stays_secret():
    game = Game(SYSTEM)
    game.add("Ada", "Footwork 1, drama 0", by=ANN, zone="inside")
    game.add("Spy", "knife, villain", zone="inside", hidden=True)
    assert "Flesh Wound" in game.do("attack", "Spy", target="Ada", modifier=50)
    assert not game.question
    assert not any("Spy" in line.text or "TN" in line.text for line in game.result.lines if not line.secret)
