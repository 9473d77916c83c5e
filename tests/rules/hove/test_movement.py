from fractions import Fraction

import pytest

from tests.rules.hove.tables import front, refused, table


def speeds(game, *throttles, dice=(3, 3)):
    """The length of each turn's move."""
    moves = []
    for throttle in throttles:
        game.do("move", throttle=throttle, dice=[] if throttle == "stop" else dice)
        moves.append(game.scene.speed)
        game.next_round(dice=[])
    return moves


@pytest.mark.rule("hove/momentum")
def test_getting_under_way_and_stopping_take_several_turns():
    game = table(line="500")
    assert speeds(game, *["high"] * 5, "normal", *["stop"] * 3) == [6, 12, 18, 19, 19, 13, 7, 1, 0]
    assert front(game) == 20 + 95


@pytest.mark.rule("hove/momentum")
@pytest.mark.parametrize(
    ("train", "ground", "throttle", "figure"),
    [
        ({"wheels": "0-4-0", "stock": "wagon"}, "", "normal", 14),
        ({"wheels": "0-4-0", "stock": "wagon"}, "", "high", 20),
        ({"wheels": "0-4-0", "stock": "wagon", "armoured": True}, "", "normal", 10),
        ({"wheels": "0-4-0", "stock": "wagon", "armoured": True}, "", "high", 15),
        ({"wheels": "2-2-2", "stock": "none"}, "", "normal", 14),
        ({"wheels": "2-10-0", "stock": "tender, bogie coach, van"}, "", "normal", 16),
        ({"wheels": "0-6-0"}, "station", "normal", 13),
        ({"wheels": "0-6-0"}, "climb", "normal", 9),
        ({"wheels": "0-6-0"}, "bend", "normal", 10),
        ({"wheels": "0-6-0"}, "poor", "normal", 11),
        ({"wheels": "0-6-0"}, "climb bend poor", "high", 10),
    ],
)
def test_the_figure_follows_from_the_locomotive_its_load_and_the_ground(train, ground, throttle, figure):
    game = table(line=f"200 {ground}", speed=14)
    game.do("build", **train)
    assert speeds(game, throttle) == [figure]


@pytest.mark.rule("hove/momentum")
@pytest.mark.parametrize(("dice", "speed"), [((6, 1), 18), ((1, 6), 8), ((2, 4), 11)])
def test_the_second_die_is_taken_from_the_first(dice, speed):
    assert speeds(table(speed=13), "normal", dice=dice) == [speed]


@pytest.mark.rule("hove/momentum")
def test_a_train_can_stall_but_never_runs_backwards():
    game = table(line="200 climb bend poor", speed=2)
    assert speeds(game, "normal", dice=(1, 6)) == [0]
    assert (front(game), game.board.moving) == (20, False)


@pytest.mark.rule("hove/momentum")
def test_a_moving_train_that_nobody_activates_rolls_on_with_its_throttle():
    game = table()
    speeds(game, "high", "high")
    assert "rolls on" in game.next_round(dice=[3, 3])
    assert (game.scene.speed, front(game)) == (18, 56)
    speeds(game, "stop")
    game.next_round(dice=[])
    assert game.scene.speed == 6


@pytest.mark.rule("hove/dice-movement")
@pytest.mark.parametrize(("armoured", "dice", "move"), [(False, (1, 2, 3, 6), 12), (True, (6, 6, 5), 17)])
def test_a_train_moves_4d6_or_3d6_if_armoured_whatever_the_ground(armoured, dice, move):
    game = table(movement="dice", armoured=armoured, line="200 climb")
    assert speeds(game, "normal", "stop", dice=dice) == [move, 0]


@pytest.mark.rule("hove/dice-movement")
def test_a_train_moved_by_dice_stands_if_nobody_moves_it():
    game = table(movement="dice", speed=12)
    game.next_round(dice=[])
    assert (game.scene.speed, front(game)) == (0, 20)


@pytest.mark.rule("hove/dice-movement")
@pytest.mark.parametrize(("dice", "at", "moving"), [([6] * 4, 30, False), ([2] * 4, 28, True)])
def test_a_train_moved_by_dice_pulls_up_where_it_likes_if_it_gets_there(dice, at, moving):
    game = table(movement="dice")
    assert "Pull up at the station, 30 cm" in game.menu()["move"]
    game.do("move", to=30, dice=dice)
    assert (front(game), game.board.moving) == (at, moving)


@pytest.mark.rule("hove/grid-movement")
@pytest.mark.parametrize(("armoured", "full"), [(False, 3), (True, 2)])
def test_a_train_moves_one_area_starting_or_stopping_and_otherwise_its_full_rate(armoured, full):
    game = table(movement="grid", armoured=armoured)
    assert speeds(game, "normal", "normal", "high", "stop", "normal", dice=[]) == [1, full, full, 1, 1]
    game.next_round(dice=[])
    assert game.scene.speed == full


@pytest.mark.rule("hove/grid-movement")
def test_going_on_and_off_the_grid_converts_every_distance():
    game = table(speed=14, at=50)
    game.add("Riders", at=103)
    game.do("obstruct", at=150)
    game.option("movement", "grid")
    track = game.board.track
    assert (track.front, track.blocks, game.board.tokens[0].at, game.scene.speed) == (10, (30,), 21, 3)
    assert (sum(stretch.length for stretch in track.stretches), track.unit) == (40, "areas")
    game.option("movement", "dice")
    assert (front(game), game["Riders"].sheet.at) == (50, 105)


@pytest.mark.rule("hove/the-line")
@pytest.mark.parametrize(("at", "speed"), [(80, 13), (81, 10), (110, 10), (111, 13)])
def test_the_section_under_the_locomotive_counts(at, speed):
    assert speeds(table(at=at, speed=13), "normal") == [speed]


@pytest.mark.rule("hove/the-line")
def test_the_train_stops_at_either_end_and_reverses_only_from_a_stand():
    game = table(line="30", speed=13)
    with refused("from a stand"):
        game.do("move", reverse=True)
    assert speeds(game, "normal") == [10]
    assert (game.scene.speed, game.scene.result) == (0, "")
    with refused("line ends here"):
        game.do("move")
    game.do("move", reverse=True, dice=[3, 3])
    game.next_round()
    assert speeds(game, "normal") == [4]
    assert (game.board.track.rear, game.board.track.forwards, game.board.moving) == (0, False, False)


def test_with_victory_by_the_run_the_far_end_finishes_the_game():
    game = table(at=195, speed=13, victory="run")
    game.next_round(dice=[3, 3])
    assert (game.scene.result, game.scene.round) == ("The train has reached the end of the line.", 1)


@pytest.mark.parametrize(
    ("speed", "order", "why"),
    [
        (0, {"throttle": "stop"}, "already standing"),
        (9, {"throttle": "stop", "modifier": 2}, "no roll"),
        (9, {"to": 40}, "Only a move by dice"),
    ],
)
def test_an_order_that_would_do_nothing_is_refused(speed, order, why):
    with refused(why):
        table(speed=speed).do("move", **order)


def test_momentum_odds_give_each_speed_and_the_risk_of_being_stormed():
    odds = table(line="200 climb", speed=9).odds("move")
    assert odds.aim is None
    assert odds.outcomes["The train runs 9 cm"] == Fraction(6, 36)
    assert odds.outcomes["It is slow enough to storm"] == Fraction(6, 36)


def test_the_aim_of_a_train_that_might_stall_is_to_keep_going():
    odds = table(line="200 climb bend poor", speed=4).odds("move")
    assert (odds.aim, odds.outcomes["The train stands"]) == (Fraction(33, 36), Fraction(3, 36))


def test_dice_odds_give_the_chance_of_getting_there():
    game = table(movement="dice")
    assert game.odds("move", to=44).aim == Fraction(1, 1296)
    assert game.odds("move").outcomes["The train runs 1 to 6 cm"] == Fraction(15, 1296)


def test_grid_odds_are_certain_and_can_be_asked_once_the_train_has_moved():
    game = table(movement="grid")
    game.do("move")
    assert game.odds("move").outcomes == {"The train runs 3 areas": 1}
