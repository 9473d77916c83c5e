import json
from random import Random

import pytest

from bot.rules.files.export import read_export, write_export
from bot.rules.files.scenario import read_scenario
from bot.rules.model.board import Stretch
from bot.rules.systems.hove import SYSTEM
from bot.rules.systems.hove.umpire import survey
from tests.rules.game import BEN, Game
from tests.rules.hove.tables import refused, table


@pytest.mark.rule("hove/the-line")
def test_the_default_is_an_0_6_0_and_three_wagons_at_one_end_of_200_cm():
    board = Game(SYSTEM).board
    stretches = board.track.stretches
    assert [car.shape for car in board.cars] == ["locomotive", "wagon", "wagon", "wagon"]
    assert (sum(one.length for one in stretches), board.track.rear, board.moving) == (200, 0, False)
    assert [n for n, one in enumerate(stretches) if one.station] == [0, len(stretches) - 1]
    assert board.notes == (
        "Unarmoured 0-6-0 · momentum movement",
        "Standing at 20 cm of 200 (station).",
        "Ahead: bend in 60 cm, climb in 110 cm, station in 150 cm.",
    )


@pytest.mark.rule("hove/the-line")
def test_a_line_is_a_list_of_lengths_each_with_its_ground():
    game = table(line="Station 30cm; 4 areas straight, 40 Curve + climb,25 poor track")
    assert game.board.track.stretches == (
        Stretch(30, station=True),
        Stretch(20),
        Stretch(40, climb=True, bend=True),
        Stretch(25, poor=True),
    )
    assert "50 to 90 cm: climb, bend" in survey.play(game.scene)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("30 clmb", "Did you mean climb"),
        ("bend", "one whole length"),
        ("30 40", "one whole length"),
        ("-30", "one whole length"),
        ("30.5", "one whole length"),
        ("0, 200", "from 1 to 1000 cm"),
        ("10," * 21, "at most 20 sections"),
        ("15", "does not fit"),
    ],
)
def test_a_line_that_cannot_be_laid_is_refused(typed, why):
    with refused(why):
        table(line=typed)


def test_a_new_line_may_not_strand_a_unit_and_says_which_obstructions_it_drops():
    game = table()
    game.add("Riders", at=100)
    game.do("obstruct", at=150)
    with refused("short of Riders"):
        game.do("line", sections="90")
    assert "obstruction at 150 cm" in game.do("line", sections="120")
    assert game.board.track.blocks == ()


@pytest.mark.rule("hove/the-line")
@pytest.mark.parametrize(
    ("spot", "place", "at"),
    [
        ({"at": 120}, "on the ground at 120 cm", 120),
        ({"car": 3, "zone": "ground"}, "beside the train at 10 cm", 10),
        ({"car": 3}, "aboard car 3", None),
        ({"zone": "deck"}, "aboard car 2", None),
        ({}, "beside the train at 15 cm", 15),
    ],
)
def test_a_unit_is_placed_by_distance_or_by_car(spot, place, at):
    game = table()
    game.add("Rifles", **spot)
    assert (game.board.tokens[0].place, game.board.tokens[0].at) == (place, at)


@pytest.mark.parametrize(
    ("spot", "why"),
    [
        ({"at": 201}, "off it"),
        ({"at": 10, "zone": "inside"}, "on the ground"),
        ({"car": 1}, "No unit can ride"),
        ({"zone": "roof"}, "no roof"),
        ({"car": 9, "zone": "ground"}, "no car 9"),
    ],
)
def test_a_spot_that_does_not_exist_is_refused(spot, why):
    with refused(why):
        table().add("Rifles", **spot)


def test_once_the_train_is_held_friends_start_aboard_and_raiders_down_the_line():
    game = table()
    game.do("hand-over", side="Column")
    game.add("Rifles")
    with refused("held by Column"):
        game.add("Riders", by=BEN, side="Raiders", car=3)
    game.add("Riders", by=BEN, side="Raiders")
    assert (game["Rifles"].side, game["Rifles"].zone, game["Riders"].sheet.at) == ("Column", "inside", 65)


def test_a_scenario_sets_up_the_train_the_line_and_who_holds_it():
    text = """
        system = "hove"
        cars = ["locomotive"]
        [setup]
        line = "100, 50 bend"
        build = "armoured 2-8-0, gun wagon"
        start = "40"
        blocks = "10, 90"
        holder = "Navy"
    """
    scene = read_scenario({"hove": SYSTEM}, text, Random(1))
    track = SYSTEM.track(scene)
    assert (track.rear, track.front, track.blocks) == (30, 40, (10, 90))
    assert SYSTEM.notes(scene)[0] == "Armoured 2-8-0 · 4 gunners · held by Navy · momentum movement"


@pytest.mark.parametrize(
    ("state", "sheet", "why"),
    [
        ({"wheels": "0-2-0"}, {}, "overloaded"),
        ({"wheels": "many"}, {}, "can't read"),
        ({"rear": 190}, {}, "off it"),
        ({"line": []}, {}, "length >= 1"),
        ({"in_areas": True}, {}, "grid"),
        ({"gunners_lost": {"99": 1}}, {}, "not in the train"),
        ({}, {"at": None}, "needs an `at`"),
        ({}, {"figures": 7}, "more figures"),
    ],
)
def test_an_edited_export_that_would_break_a_rule_is_refused(state, sheet, why):
    game = table()
    game.add("Rifles", "infantry 6")
    export = json.loads(write_export(SYSTEM, game.scene))
    export["state"] |= state
    export["characters"][0]["sheet"] |= sheet
    with refused(why):
        read_export({"hove": SYSTEM}, json.dumps(export))


def test_the_longest_train_on_the_longest_line_keeps_its_notes_short():
    game = table(line="1000 climb bend poor station," * 20, speed=200)
    game.do("build", wheels="0-60-0", stock="29 wagons")
    game.do("hand-over", side="W" * 40)
    game.do("gm hazard", roll=2)
    game.do("move")
    assert len(game.scene.cars) == 30
    assert len("".join(game.board.notes)) < 600
