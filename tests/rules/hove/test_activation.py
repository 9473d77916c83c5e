import pytest

from bot.rules.systems.hove import SYSTEM
from tests.rules.game import ANN, BEN, Game
from tests.rules.hove.tables import front, refused, table

ORDERS = {
    "move": (None, {}),
    "fire": (None, {"target": "Riders"}),
    "load": ("Guard", {}),
    "unload": ("Rifles", {}),
}


def obey(game, order):
    who, options = ORDERS[order]
    game.do(order, who, **options)


@pytest.mark.rule("hove/activation")
@pytest.mark.parametrize("second", ORDERS)
@pytest.mark.parametrize("first", ORDERS)
def test_an_armoured_train_may_pair_a_move_with_fire_and_nothing_else(first, second):
    game = table(armoured=True)
    game.do("build", wheels="2-10-0", stock="gun wagon, 2 wagons")
    game.add("Rifles", car=3)
    game.add("Guard", at=20)
    game.add("Riders", "cavalry 9", at=40)
    obey(game, first)
    if {first, second} == {"move", "fire"}:
        obey(game, second)
        assert not {"move", "fire"} & game.menu().keys()
    else:
        with refused("already|standing|not aboard"):
            obey(game, second)


@pytest.mark.rule("hove/activation")
def test_the_train_and_each_unit_have_one_activation_a_turn():
    game = table()
    game.add("Riders", at=100)
    game.do("move")
    assert [(turn.name, turn.done) for turn in game.board.order] == [("The train", True), ("Riders", False)]
    game.do("hold", "Riders")
    assert game.menu("Riders") == {}
    game.next_round()
    assert game.menu("Riders").keys() == {"move", "march", "hold"}


def test_nothing_acts_before_the_first_turn_though_odds_can_be_asked():
    game = Game(SYSTEM)
    with refused("has not begun"):
        game.do("move")
    assert game.odds("move").outcomes["The train runs 6 cm"] == 1


@pytest.mark.rule("hove/activation")
def test_the_first_side_aboard_holds_the_train_and_only_its_players_run_it():
    game = table()
    with refused("need a unit"):
        game.do("move", by=ANN)
    game.add("Riders", by=BEN, side="Raiders", at=10)
    game.add("Rifles", by=ANN, side="Column", car=2)
    with refused("held by Column"):
        game.do("move", by=BEN)
    with refused("must take it"):
        game.do("load", by=BEN)
    game.do("move", by=ANN)
    assert front(game) == 26


def test_with_table_dice_the_player_who_runs_the_train_throws_for_it():
    game = table(movement="dice", dice="table")
    game.add("Rifles", by=ANN, car=2)
    game.do("move", by=ANN, dice=[])
    game.answer("1 2 3 4", dice=[])
    assert game.scene.speed == 10


@pytest.mark.rule("hove/loading")
def test_several_units_board_in_one_turn_and_each_wagon_takes_one():
    game = table()
    game.add("Company", count=4, at=25)
    assert "no room for Company 4" in game.do("load", "Company")
    assert [(unit.car, unit.zone) for unit in game.scene.characters[:3]] == [(n, "inside") for n in (2, 3, 4)]
    with refused("already loaded"):
        game.do("unload", "Company 1")
    with refused("already loaded"):
        game.do("move")


@pytest.mark.rule("hove/loading")
@pytest.mark.parametrize(("movement", "near"), [("momentum", 25), ("grid", 5)])
def test_next_to_the_train_is_within_a_vehicles_length(movement, near):
    game = table(movement=movement)
    game.add("Rifles", at=near + 1)
    with refused("must be within"):
        game.do("load", "Rifles")
    game.do("march", "Rifles", to=near)
    game.do("load", "Rifles", car=4)
    assert (game["Rifles"].car, game["Rifles"].sheet.at) == (4, None)


@pytest.mark.rule("hove/loading")
def test_a_moving_train_neither_loads_nor_unloads():
    game = table(speed=1)
    game.add("Rifles", car=2)
    game.add("Guard", at=10)
    for order in ("load", "unload"):
        with refused("must be standing"):
            obey(game, order)


@pytest.mark.rule("hove/loading")
def test_units_get_off_beside_the_train_and_wait_for_their_own_activation():
    game = table()
    game.add("Rifles", car=3)
    game.add("Guard", car=4)
    game.do("unload", "Rifles")
    game.do("unload", "Guard", car=1)
    assert [token.at for token in game.board.tokens] == [10, 20]
    with refused("had its activation"):
        game.do("march", "Rifles", to=20)
    game.next_round()
    game.do("march", "Rifles", to=20)
    assert game["Rifles"].sheet.at == 20


@pytest.mark.rule("hove/loading")
@pytest.mark.parametrize(
    ("movement", "sheet", "rate"),
    [
        ("dice", "infantry", 10),
        ("dice", "guns", 10),
        ("dice", "cavalry", 20),
        ("grid", "foot", 1),
        ("grid", "cav", 2),
    ],
)
def test_a_unit_marches_10_cm_or_one_area_and_cavalry_double(movement, sheet, rate):
    game = table(movement=movement)
    game.add("Unit", sheet, at=40)
    with refused("marches up to"):
        game.do("march", "Unit", distance=-rate - 1)
    game.do("march", "Unit")
    assert game["Unit"].sheet.at == 40 - rate


def test_a_hidden_passenger_takes_no_room_and_shows_in_nothing_public():
    game = table()
    before = game.board
    game.add("Stowaways", side="Raiders", at=15, hidden=True)
    game.do("load", "Stowaways", car=2)
    assert game.board == before
    game.add("Rifles", by=ANN, car=2)
    assert game["Rifles"].car == game["Stowaways"].car == 2
