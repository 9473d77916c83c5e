import json
import re

import pytest

from bot.rules.files.export import read_export, write_export
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.train import briefing
from tests.rules.train.plain import PLAIN, cut_loose, read, staged

LAW = '[[characters]]\nname = "Bo"\nside = "Law"\n'
GOLD = '[[things]]\nname = "Gold"\nkind = "loot"\n'


@pytest.mark.parametrize(
    ("table", "keys", "why"),
    [
        ("route", 'kind = "curve"; at = 5', "needs a `limit`"),
        ("route", 'kind = "tunnel"; at = 5; limit = 3', "Only a curve"),
        ("route", 'kind = "gap"; at = 0', "starts at 0"),
        ("route", 'kind = "tunel"; at = 5', "Did you mean tunnel"),
        ("route", 'kind = "tunnel"; at = -5', "runs from 0"),
        ("route", 'kind = "tunnel"; at = 5; effect = "to car 9 roof"', "no car 9"),
        ("route", 'kind = "tunnel"; at = 5; failure = "prone"', "belong to a `check`"),
        ("things", 'name = "Gold"; kind = "loot"', "in no place"),
        ("things", 'name = "Gold"; kind = "loot"; car = 9', "no car 9"),
        ("things", 'name = "Gold"; kind = "loot"; car = 4; zone = "roof"', "has no roof"),
        ("things", 'name = "Gold"; kind = "loot"; carrier = "Zed"', "no character called"),
        ("things", 'name = "Gold"; kind = "loot"; car = 4; holds = "Silver"', "`holds` is for"),
        ("things", 'name = "Door"; kind = "door"; car = 4', "guards the inside"),
        ("things", 'name = "Gun"; kind = "gun"; carrier = "Bo"', "`carrier` is for"),
        ("things", 'name = "Gun"; kind = "gun"; car = 4; zone = "ground"', "must be on the train"),
        ("things", 'name = "Safe"; kind = "safe"; car = 5; holds = "Safe"', "only loot"),
        ("objectives", 'side = "Gang"; goal = "stop"', "Nobody is on the side"),
        ("objectives", 'side = "Law"; goal = "escape"; target = "Gold"', "no loot called"),
        ("objectives", 'side = "Law"; goal = "defeat"; target = "Zed"', "no side, group or character"),
        ("objectives", 'side = "Law"; goal = "defeat"; target = "law"', "defeating themselves"),
        ("objectives", 'side = "Law"; goal = "reach"; car = 9', "no car 9"),
        ("objectives", 'side = "Law"; goal = "reach"; car = 4; zone = "roof"', "has no roof"),
        ("objectives", 'side = "Law"; goal = "cut-loose"; car = 1', "leads the train"),
        ("objectives", 'side = "Law"; goal = "last"', "needs `round`"),
        ("objectives", 'side = "Law"; goal = "stop"; car = 2', "takes no `car`"),
    ],
)
def test_what_cannot_work_is_refused_with_its_line(table, keys, why):
    with pytest.raises(Refusal, match=rf"^Line (8|9|1\d) \({table} #1.*{re.escape(why)}"):
        read(f"{LAW}[[{table}]]\n" + keys.replace("; ", "\n"))


@pytest.mark.parametrize(
    ("toml", "why"),
    [
        ("[players]\ncar = 9", "no car 9"),
        ('[players]\ncar = 4\nzone = "roof"', "has no roof"),
        (f"{GOLD}car = 3\n{GOLD}car = 4", "Two things"),
        (
            f'{GOLD}car = 3\n[[things]]\nname = "Safe"\nkind = "safe"\ncar = 5\nholds = "Gold"',
            "somewhere else",
        ),
        (
            f'route = [{{kind = "gap", at = 9}}]\n{LAW}[[objectives]]\nside = "Law"\ngoal = "arrive"\nat = 9',
            "never arrive",
        ),
        (f'{LAW}order = "go to the moon"', "can't find"),
        ('[[route]]\nkind = "station"\nat = 1\n' * (limits.ROUTE + 1), "the limit is 50"),
    ],
    ids=range(7),
)
def test_entries_that_clash_are_refused_with_a_line(toml, why):
    with pytest.raises(Refusal, match=rf"^Line \d+ .*{why}"):
        read(toml)


def test_loot_may_be_described_before_or_after_the_safe_that_holds_it():
    safe = '[[things]]\nname = "Safe"\nkind = "safe"\ncar = 5\nholds = "Gold"\n'
    for toml in (f"{safe}{GOLD}value = 9\n", f"{GOLD}value = 9\n{safe}"):
        assert [(one.name, one.car, one.value) for one in read(toml).things] == [
            ("Gold", 5, 9),
            ("Safe", 5, 0),
        ]


def test_players_say_where_join_puts_them_and_who_the_party_is():
    scene = read('[players]\nside = "Gang"\ncar = 6\nzone = "riding"\ncast = ["Hand", "Ada: 12"]')
    start = {"side": "Gang", "car": 6, "zone": "riding"}
    assert briefing.cast(scene) == [
        {**start, "name": "Hand", "sheet": "Hand"},
        {**start, "name": "Ada", "sheet": "12"},
    ]


@pytest.mark.parametrize(
    ("difficulty", "speed", "hps"), [("easy", 30, []), ("normal", 30, [30]), ("hard", 50, [9, 9])]
)
def test_a_difficulty_changes_the_opposition_and_the_speed(difficulty, speed, hps):
    changes = 'auto = true\neasy = {count = 0}\nhard = {count = 2, sheet = "9"}'
    scene = read("hard = {speed = 50}\n" + LAW + changes, difficulty=difficulty)
    assert (scene.speed, [who.sheet.hp for who in scene.characters if who.auto]) == (speed, hps)


@pytest.fixture
def under_way():
    stage = """
        route = [{kind = "gap", at = 170}]
        things = [{name = "Gold", kind = "loot", carrier = "Ada"}, {name = "Gun", kind = "gun", car = 4}]
        objectives = [{side = "Gang", goal = "escape", target = "Gold"}]
    """
    game = staged(stage, Ada="5 riding")
    cut_loose(game, 5)
    game.next_round()
    game.next_round()
    game.do("escape", "Ada")
    return game.scene


def test_an_export_has_the_distance_the_winner_and_the_things_and_reads_back_whole(under_way):
    export = write_export(PLAIN, under_way).decode()
    document = json.loads(export)
    assert (document["distance"], document["winner"], document["things"][0]["name"]) == (170, "Gang", "Gold")
    assert document["characters"][0]["conditions"] == []
    assert read_export({"plain": PLAIN}, export) == under_way


@pytest.mark.parametrize(("old", "new"), [('"car": 4', '"car": 9'), ('"target": "Gold"', '"target": "Lead"')])
def test_an_export_edited_to_break_a_thing_or_an_objective_is_refused_with_its_line(under_way, old, new):
    with pytest.raises(Refusal, match=r"^Line \d+ \((things|objectives)"):
        read_export({"plain": PLAIN}, write_export(PLAIN, under_way).decode().replace(old, new))


def test_a_mistake_at_another_difficulty_is_refused_with_its_line():
    with pytest.raises(Refusal, match=r"Line \d+.*no car 29"):
        read('[[characters]]\nname = "Ada"\nhard = { car = 29 }')
