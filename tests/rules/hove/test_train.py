import pytest

from bot.rules.model.board import Fitting, Shape
from bot.rules.systems.hove import SYSTEM, stock
from bot.rules.systems.hove.umpire import capacity
from bot.rules.systems.hove.whyte import arrangement
from tests.rules.game import ANN, Game
from tests.rules.hove.tables import refused, table


@pytest.mark.rule("hove/towing")
@pytest.mark.parametrize(
    ("wheels", "armoured", "tows"),
    [
        ("0-4-0", False, 2),
        ("0-6-0", False, 3),
        ("0-4-0", True, 1),
        ("0-6-0", True, 2),
        ("4-6-2", False, 3),
        ("2-8-0", True, 2),
        ("2-2-2", True, 0),
    ],
)
def test_a_locomotive_tows_one_piece_per_two_drivers_or_per_three_if_armoured(wheels, armoured, tows):
    assert f"tows {tows} piece" in capacity.play(wheels=wheels, armoured=armoured)
    game = table()
    game.do("build", wheels=wheels, armoured=armoured, stock=f"{tows} wagons" if tows else "none")
    assert len(game.scene.cars) == tows + 1
    with refused(f"overloaded.*tows {tows}"):
        game.do("build", stock=f"{tows + 1} wagons")


@pytest.mark.rule("hove/towing")
@pytest.mark.parametrize(
    ("typed", "places"),
    [("tender, 3 wagons", 3), ("6-wheeled van", 2), ("bogie coach, flat", 3), ("12 wheel coach", 3)],
)
def test_a_tender_is_free_and_larger_stock_takes_a_place_per_four_wheels(typed, places):
    game = table()
    game.do("build", stock=typed)
    assert stock.places_taken(game.scene) == places


@pytest.mark.rule("hove/wheel-arrangements")
@pytest.mark.parametrize(
    ("typed", "drivers"),
    [
        ("4-8-8-4", 16),
        ("4-6-2+2-6-4", 12),
        ("4-8+8-4", 16),
        ("2-8+8+8-2", 24),
        ("0-6-0T", 6),
        ("0-4-0st", 4),
        ("0-6-0 PT", 6),
        ("2-4-0WT", 4),
        (" 2 – 10 − 0 ", 10),
        ("O-6-O", 6),
        ("０-４-０", 4),
        ("0-4-0T + 0-4-0T", 8),
    ],
)
def test_every_inner_number_of_each_engine_is_drivers(typed, drivers):
    assert arrangement(typed).drivers == drivers


@pytest.mark.rule("hove/wheel-arrangements")
@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("0-5-0", "odd"),
        ("1-6-0", "odd"),
        ("4-0-4", "no driving wheels"),
        ("0-6-0+2-0-2", "no driving wheels"),
        ("0-98-0", "limit is 60"),
        *((text, "can't read") for text in ("", "4-6", "060", "Pacific", "0-6-0X", "4-6-2+6-4", "0--6-0")),
        ("0-" + "2-" * 25 + "0", "can't read"),
    ],
)
def test_an_impossible_arrangement_is_refused(typed, why):
    with refused(why):
        arrangement(typed)


@pytest.mark.rule("hove/no-mixing")
@pytest.mark.parametrize(
    ("armoured", "typed"), [(True, "wagon, unarmoured van"), (False, "armored wagon"), (False, "gun wagon")]
)
def test_a_mixed_train_is_refused(armoured, typed):
    with refused("mixed"):
        table().do("build", armoured=armoured, stock=typed)


@pytest.mark.rule("hove/no-mixing")
@pytest.mark.parametrize(
    ("edit", "why"),
    [
        ({"do": "add", "kind": "wagon"}, "overloaded"),
        ({"do": "change", "car": 2, "kind": "wagon armoured"}, "mixed"),
        ({"do": "remove", "car": 1}, "one locomotive"),
        ({"do": "change", "car": 3, "kind": "tender"}, "behind the locomotive"),
        ({"do": "change", "car": 3, "kind": "wagon 2-weapon"}, "no count of weapons"),
        ({"do": "change", "car": 3, "kind": "wagon 4-wheeled 6-wheeled"}, "one count of wheels"),
    ],
)
def test_editing_one_car_cannot_make_an_illegal_train(edit, why):
    with refused(why):
        table().do("gm car", **edit)


def test_stock_is_read_as_an_umpire_would_type_it():
    game = table()
    told = game.do(
        "build",
        wheels="4-8-8-4",
        armoured=True,
        stock="Tender; Big Bess: gun-wagon with 3 weapons, two Coaches, trucks x2",
    )
    kinds = ["locomotive", "tender", "gun-wagon", "coach", "coach", "wagon", "wagon"]
    assert [car.kind for car in game.scene.cars] == kinds
    assert "3-weapon Big Bess, 2 × coach and 2 × wagon" in told
    assert "6 gunners" in told
    assert game.board.cars[2].shape is Shape.GUN_WAGON
    assert all(car.fittings == (Fitting.ARMOUR,) for car in game.board.cars)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("2 wagnos", "Did you mean wagon"),
        ("0 wagons", "from 1 to 29"),
        ("-1 wagon", "from 1 to 29"),
        ("5-wheeled van", "not 5"),
        ("20 vans, 20 vans", "at most 30 cars"),
        (" , ", "empty"),
        ("3", "no kind of stock"),
    ],
)
def test_stock_that_cannot_be_read_is_refused(typed, why):
    with refused(why):
        table().do("build", stock=typed)


def test_a_passenger_who_loses_its_wagon_takes_a_free_one_or_is_set_down():
    game = table()
    game.add("Rifles", car=2)
    game.add("Guard", car=4)
    told = game.do("build", armoured=True, stock="gun wagon, wagon")
    assert (game["Guard"].car, game["Guard"].zone) == (3, "inside")
    assert "Rifles is now beside the train at 10 cm" in told


def test_only_the_umpire_builds():
    with refused("Only the GM"):
        table().do("build", by=ANN, wheels="2-8-0")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("infantry 6", "infantry 6"),
        ("4 CAV", "cavalry 4"),
        ("Artillery: 3 figures", "guns 3"),
        ("guns", "guns 2"),
        ("“inf”; ８", "infantry 8"),
    ],
)
def test_a_sheet_is_a_kind_and_a_strength_in_any_order(typed, read):
    assert SYSTEM.sheet_text(SYSTEM.parse_sheet(typed)) == read


@pytest.mark.parametrize(
    "typed", ["6", "infantry 0", "infantry −3", "infantry 2.5", "infantry 100", "guns 2 4", "foot horse 3"]
)
def test_a_sheet_that_is_unclear_or_out_of_range_is_refused(typed):
    with refused("unit"):
        SYSTEM.parse_sheet(typed)


def test_an_edit_keeps_losses_and_healing_stops_at_full_strength():
    game = table()
    game.add("Rifles", "infantry 6")
    game.do("gm hurt", "Rifles", amount=2)
    game.do("character edit", "Rifles", sheet="8")
    assert game.board.tokens[0].health.text == "infantry 6 of 8"
    game.do("gm heal", "Rifles", amount=5)
    assert game["Rifles"].sheet.figures == 8


def test_making_up_the_train_warns_of_an_objective_whose_place_is_gone():
    game = Game(SYSTEM)
    game.do("build", wheels="0-6-0", stock="wagon")
    game.do("scene goal", side="Raiders", goal="reach", zone="inside")
    assert "loose end for Raiders" in game.do("build", stock="none")
