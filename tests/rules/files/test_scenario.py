import re
from random import Random

import pytest

from bot.rules.files.scenes import read_scene
from bot.rules.model.refusal import Refusal
from tests.rules.files.systems import SCENARIO, SYSTEMS, load


def edited(old, new):
    assert old in SCENARIO
    return SCENARIO.replace(old, new, 1)


def test_a_scenario_sets_up_the_train_its_people_and_its_hazards():
    scene = load(SCENARIO)
    assert (scene.title, scene.speed, scene.options) == ("The Comtesse’s coach", 10, {"hazards": "on"})
    assert [(car.name, car.kind) for car in scene.cars] == [("Gilded coach", "carriage")]
    assert [(who.name, who.hidden, who.owner) for who in scene.characters] == [
        ("Zoë", False, None),
        ("Blade 1", True, None),
        ("Blade 2", True, None),
    ]
    assert [row.name for row in scene.hazards.rows] == ["Open road", "Pothole"]
    assert [(event.round, event.roll) for event in scene.events] == [(2, 6)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_scenario_copied_from_discord_and_saved_on_windows_is_the_same(encoding):
    data = f"```toml\n{SCENARIO}```".replace("\n", "\r\n").encode(encoding)
    assert read_scene(SYSTEMS, data, Random(1)) == load(SCENARIO)


def test_a_text_that_spans_lines_comes_out_on_one():
    assert load(edited('"A wheel drops."', '"""\nA wheel\n  drops.\n"""')) == load(SCENARIO)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("speed", "sped", "Line 3 (sped): There is no key “sped”. Did you mean speed?"),
        ("system", "System", "Line 1 (System): There is no key “System”. Did you mean system?"),
        ("hidden", "hiden", "Line 19 (characters #2, hiden): There is no key “hiden”. Did you mean hidden"),
        ("zones", "zone", "Line 33 (hazards, rows #2, zone): There is no key “zone”. Did you mean zones?"),
        ("[[events]]", "[[event]]", "Line 35 (event): There is no key “event”. Did you mean events?"),
        ("hazards = ", "hazard = ", "Line 7 (options, hazard): There is no option “hazard”. Did you mean"),
        ("[options]", "[setup]", "Line 7 (setup, hazards): There is no setup key “hazards”."),
        ("count = 2", "owner = 2", "Line 18 (characters #2, owner): There is no key “owner”."),
    ],
)
def test_an_unknown_key_is_refused_with_its_place_and_a_suggestion(old, new, told):
    with pytest.raises(Refusal, match=re.escape(told)):
        load(edited(old, new))


@pytest.mark.parametrize(
    ("old", "new", "place", "why"),
    [
        ('"7thsea"', '"7th-sea"', "Line 1 (system)", "Did you mean 7thsea"),
        ("= 10", '= "10"', "Line 3 (speed)", "a whole number, not the text “10”. Numbers"),
        ("= 10", "= 10.5", "Line 3 (speed)", "a whole number, not 10.5"),
        ("= 10", "= true", "Line 3 (speed)", "a whole number, not true"),
        ("= 10", "= 201", "Line 3 (speed)", "from 0 to 200"),
        ("carriage", "carrige", "Line 4 (cars #1)", "Did you mean carriage"),
        ('"Gilded coach: carriage"', "", "Line 4 (cars)", "from 1 to 30 cars"),
        ('"Gilded coach: carriage"', '"coach",' * 31, "Line 4 (cars)", "31 of these, and the limit is 30"),
        ("= true", f'= "{"9" * 50}"', "Line 7 (options, hazards)", "too long"),
        ('"roof"', '"rooof"', "Line 13 (characters #1, zone)", "Did you mean roof"),
        ('"roof"', '"under"', "Line 9 (characters #1)", "no under"),
        ('"Duellist"', '"Brawm 3"', "Line 9 (characters #1)", "brawm"),
        ('name = "Blade"', "", "Line 15 (characters #2)", "“name” is missing"),
        ("count = 2", "count = 0", "Line 15 (characters #2)", "count runs from 1"),
        ("count = 2", "count = 100", "Line 15 (characters #2)", "at most 100 characters"),
        ('"1d6"', '"six"', "Line 22 (hazards, dice)", "as dice"),
        ('"1-5"', '"1-4"', "Line 21 (hazards)", "no row for 5"),
        ('"1-5"', '"low"', "Line 24 (hazards, rows #1)", "neither a number nor a span"),
        ('roll = "1-5"', "", "Line 24 (hazards, rows #1)", "needs a roll"),
        ('"jolted"', '"jolt"', "Line 28 (hazards, rows #2)", "Did you mean jolted"),
        ("Pothole", "P" * 41, "Line 30 (hazards, rows #2, name)", "the limit is 40"),
        ("A wheel", "\\u0002Ada\\u0003", "Line 31 (hazards, rows #2, text)", "control character"),
        ("[[events]]", "[events]", "Line 35 (events)", "[[double brackets]]"),
        ("round = 2", "", "Line 35 (events #1)", "needs a round"),
        ("[[events]]", "[[events]]\nround = 2\nroll = 1\n[[events]]", "Line 38 (events #2)", "two events"),
        ("cars =", "[setup]\ncars =", "Line 5 (setup, cars)", "Move “cars” to the top"),
    ],
    ids=lambda value: value[:16],
)
def test_a_wrong_value_is_refused_with_its_entry_and_line(old, new, place, why):
    with pytest.raises(Refusal, match=f"^{re.escape(place)}: .*{re.escape(why)}"):
        load(edited(old, new))


def test_the_order_of_setup_keys_does_not_matter():
    head = 'system = "hove"\ncars = ["locomotive"]\n[setup]\n'
    keys = ['line = "100, 400 climb"', "start = 300", "blocks = 450"]
    assert load(head + "\n".join(reversed(keys))) == load(head + "\n".join(keys))


def test_an_empty_file_is_refused():
    with pytest.raises(Refusal, match="empty"):
        load("\n# Nothing yet\n")
