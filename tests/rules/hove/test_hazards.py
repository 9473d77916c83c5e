import pytest

from bot.rules.model.scene import Hazard
from bot.rules.systems.hove import SYSTEM
from tests.rules.game import Game
from tests.rules.hove.tables import figures, front, refused, table

NAMES = ["Line blocked", "Steam falls", *["Bad track"] * 2, *["Line clear"] * 5, "Good steam", "Snipers"]


@pytest.mark.rule("hove/hazards")
@pytest.mark.parametrize(("total", "name"), list(enumerate(NAMES, 2)))
def test_2d6_bring_a_hazard_while_the_train_moves(total, name):
    game = Game(SYSTEM, speed=10)
    assert "(house rule)" in game.next_round(dice=[total // 2, total - total // 2])
    assert game.scene.hazard == name


@pytest.mark.rule("hove/hazards")
def test_a_train_that_has_come_to_a_stand_rolls_no_hazard():
    game = table(movement="grid", speed=3, line="40")
    game.option("hazards", "on")
    game.do("move", throttle="stop")
    assert "the train stands still" in game.next_round(dice=[])


@pytest.mark.rule("hove/hazards")
@pytest.mark.parametrize(
    ("roll", "movement", "speed", "dice", "move"),
    [
        (3, "momentum", 15, [3, 3], 13),
        (3, "dice", 15, [4, 4, 4, 1], 7),
        (3, "grid", 3, [], 2),
        (4, "momentum", 15, [3, 3], 17),
        (4, "dice", 15, [4, 4, 4, 1], 11),
        (5, "grid", 3, [], 2),
        (5, "grid", 0, [], 1),
        (11, "momentum", 15, [3, 3], 21),
        (11, "dice", 15, [4, 4, 4, 1], 15),
        (11, "grid", 3, [], 4),
    ],
)
def test_steam_and_track_change_this_turns_move(roll, movement, speed, dice, move):
    game = table(movement=movement, speed=speed)
    game.do("gm hazard", roll=roll)
    game.do("move", throttle="high", dice=dice)
    assert game.scene.speed == move


@pytest.mark.rule("hove/hazards")
def test_bad_track_is_no_worse_than_poor_and_lasts_one_turn():
    game = table(line="21 poor, 179", speed=13)
    game.do("gm hazard", roll=4)
    game.next_round(dice=[3, 3])
    assert game.scene.speed == 11
    game.next_round(dice=[3, 3])
    assert game.scene.speed == 13


@pytest.mark.rule("hove/hazards")
@pytest.mark.parametrize(
    ("movement", "armoured", "ahead"),
    [
        ("momentum", False, 40),
        ("momentum", True, 30),
        ("dice", False, 48),
        ("grid", False, 6),
        ("grid", True, 4),
    ],
)
def test_an_obstruction_lies_two_full_moves_ahead(movement, armoured, ahead):
    game = table(movement=movement, armoured=armoured)
    game.do("gm hazard", roll=2)
    assert game.board.track.blocks == (front(game) + ahead,)


def test_an_obstruction_past_the_end_of_the_line_is_none():
    game = table(at=170)
    assert "beyond the end" in game.do("gm hazard", roll=2)
    assert game.board.track.blocks == ()


def stopped_short():
    game = table(speed=13)
    game.do("obstruct", at=32)
    game.next_round(dice=[3, 3])
    return game


@pytest.mark.rule("hove/hazards")
def test_the_train_stops_short_and_its_crew_clears_the_line_in_three_turns():
    game = stopped_short()
    assert front(game) == 27
    for _ in range(3):
        with refused("line is blocked"):
            game.do("move")
        game.do("clear")
        with refused("already set its crew to work"):
            game.do("move")
        game.next_round()
    game.do("move", dice=[3, 3])
    assert front(game) == 33


@pytest.mark.rule("hove/hazards")
def test_a_unit_beside_an_obstruction_clears_it_in_a_turn():
    game = stopped_short()
    game.add("Far", at=38)
    game.add("Sappers", at=37)
    with refused("within 5 cm"):
        game.do("clear", "Far")
    game.do("clear", "Sappers")
    assert game.board.track.blocks == ()
    assert game.menu("Sappers").keys() == {"move"}


def test_the_umpire_places_and_removes_obstructions_anywhere_but_under_the_train():
    game = stopped_short()
    with refused("already at 20"):
        game.do("obstruct", at=20)
    with refused("no obstruction at 33"):
        game.do("obstruct", at=33, remove=True)
    game.do("obstruct", at=32, remove=True)
    assert game.board.track.blocks == ()


@pytest.mark.rule("hove/hazards")
@pytest.mark.parametrize(("armoured", "left"), [(False, 5), (True, 6)])
def test_snipers_take_a_figure_from_a_unit_in_an_unarmoured_wagon(armoured, left):
    game = table(armoured=armoured)
    game.add("Rifles", "infantry 6", car=3)
    game.add("Scouts", "infantry 6", at=10)
    game.do("gm hazard", roll=12, dice=[])
    assert (figures(game, "Rifles"), figures(game, "Scouts")) == (left, 6)


def test_a_wreck_throws_the_passengers_out_and_stays_until_a_train_is_built():
    game = table()
    game.add("Rifles", "infantry 3", car=2)
    game.scene.events = [Hazard(round=2, name="Broken bridge", rule="wreck")]
    game.next_round(dice=[5, 4, 6])
    assert (figures(game, "Rifles"), game["Rifles"].zone) == (1, "ground")
    with refused("wreck"):
        game.do("move")
    game.do("build", wheels="0-6-0")
    assert "move" in game.menu()


def test_an_umpires_own_hazard_can_change_the_move_and_the_fire():
    game = table(armoured=True, movement="dice")
    game.add("Riders", "cavalry 4", at=30)
    game.scene.events = [Hazard(round=2, name="Sandstorm", conditions={"move": -3, "fire": -1})]
    game.next_round()
    game.do("move", dice=[3, 3, 3])
    game.do("fire", dice=[5, 5, 6, 1])
    assert (game.scene.speed, figures(game, "Riders")) == (6, 3)
