import pytest

from bot.rules.autoplay import driver
from bot.rules.systems.hove import SYSTEM
from bot.rules.systems.hove.pace import braking_distance
from tests.rules.game import ANN, Game
from tests.rules.hove.tables import front, table


def play(game, turns):
    """Everyone with no player and no order plays themselves."""
    for unit in game.scene.characters:
        unit.auto = unit.owner is None and not unit.order
    for _ in range(turns):
        game.keep(driver.play_run(SYSTEM, game.scene, game.rng))
        assert not game.result.failures
        if game.result.released or game.scene.result:
            break
        game.next_round()
    return game


@pytest.mark.rule("hove/momentum")
@pytest.mark.parametrize("speed", [5, 12, 19])
def test_the_braking_distance_is_what_the_train_runs(speed):
    game = table(speed=speed)
    expected = braking_distance(game.scene, speed)
    game.do("move", throttle="stop")
    for _ in range(4):
        game.next_round()
    assert front(game) - 20 == expected == {5: 0, 12: 6, 19: 21}[speed]


@pytest.mark.parametrize("movement", ["momentum", "dice", "grid"])
def test_a_driver_stops_in_the_station_and_not_at_the_buffers(movement):
    game = table(line="30 station, 70, 30 station, 70")
    game.option("movement", movement)
    game.add("Rifles", side="Column", car=2, by=ANN)
    game.do("character orders", "Rifles", by=ANN, order="stop at the station")
    play(game, 20)
    assert not game["Rifles"].order
    assert 100 < front(game) * (5 if movement == "grid" else 1) <= 130
    assert not SYSTEM.moving(game.scene)


def test_a_driver_stops_to_pick_up_a_friend():
    game = table(line="300")
    game.add("Rifles", side="Column", car=2)
    game.add("Picket", side="Column", at=150)
    assert play(game, 11)["Picket"].zone == "inside"


@pytest.mark.parametrize(("raiders", "zone"), [("infantry 1", "ground"), ("infantry 20", "inside")])
def test_a_working_party_goes_out_only_if_it_would_live(raiders, zone):
    game = table(armoured=True)
    game.do("obstruct", at=20)
    game.add("Sappers", "infantry 3", side="Column", car=3)
    game.add("Band", raiders, side="Raiders", at=30)
    game.do("hold", "Band")
    assert play(game, 1)["Sappers"].zone == zone


def test_a_hidden_unit_waits_until_the_train_is_in_range_and_then_fires():
    game = table(at=40)
    game.add("Rifles", "infantry 50", side="Column", car=2, by=ANN)
    game.add("Band", "infantry 40", side="Raiders", at=70, hidden=True)
    assert play(game, 1)["Band"].hidden
    game.do("line", at=55)
    assert not play(game, 1)["Band"].hidden
    assert game["Rifles"].sheet.figures < 50


def test_the_bot_leaves_the_train_to_a_player_and_a_raider_is_not_offered_it():
    game = table(turns="strict")
    game.add("Escort", side="Column", car=2)
    game.add("Rifles", side="Column", car=3, by=ANN)
    game.add("Band", side="Raiders", at=190)
    assert "move" not in game.menu("Band")
    assert front(play(game, 1)) == 20
    game.do("hold", "Band")
    assert [unit.name for unit in SYSTEM.tactician.due(game.scene)] == ["Rifles"]
    game.do("done", by=ANN)
    assert driver.everyone_acted(SYSTEM, game.scene)


def test_a_capture_is_a_win_for_the_raiders_and_the_fort_for_the_column():
    game = Game(SYSTEM, "ambush", hazards="off", speed=0)
    game.do("gm hurt", "Escort", amount=3)
    game.do("gm place", "War band", at=20)
    game.next_round()
    game.do("storm", "War band")
    assert (game.scene.winner, bool(game.scene.result)) == ("Raiders", True)
    game = Game(SYSTEM, "ambush", hazards="off")
    game.do("line", at=155)
    game.next_round()
    game.do("move")
    assert game.scene.winner == "Column"
