from itertools import combinations

import pytest

from bot.rules.model.scene import Zone
from bot.rules.train.walls import can_see, sight
from bot.rules.train.ways import Place
from tests.rules.train.plain import PLAIN, read

pytestmark = pytest.mark.rule("train/walls")

SCENE = read()
"""1 locomotive, 2 tender, 3 coach, 4 flatcar, 5 boxcar, 6 boxcar with a hatch, 7 wagon."""


def cover(attacker, target, scene=SCENE):
    places = (Place(int(car), Zone(zone)) for car, zone in map(str.split, (attacker, target)))
    return sight(PLAIN, scene, *places).cover.name.lower()


@pytest.mark.parametrize(
    ("attacker", "target", "expected"),
    [
        ("5 riding", "5 inside", "total"),
        ("5 inside", "5 riding", "total"),
        ("5 inside", "5 inside", "none"),
        ("5 side", "5 inside", "medium"),
        ("5 roof", "5 inside", "total"),
        ("6 under", "6 inside", "medium"),
        ("5 under", "5 inside", "total"),
        ("3 riding", "3 inside", "medium"),
        ("3 inside", "3 riding", "none"),
        ("6 riding", "3 inside", "total"),
        ("4 deck", "3 inside", "medium"),
        ("1 riding", "1 inside", "heavy"),
        ("2 deck", "1 inside", "heavy"),
        ("3 roof", "6 roof", "none"),
        ("3 riding", "3 roof", "none"),
        ("4 riding", "4 deck", "none"),
        ("7 riding", "7 deck", "light"),
        ("4 deck", "7 deck", "total"),
        ("6 roof", "4 deck", "light"),
        ("3 roof", "3 between", "light"),
        ("6 roof", "3 between", "total"),
        ("3 riding", "3 under", "heavy"),
        ("3 roof", "3 under", "total"),
    ],
)
def test_cover_follows_from_the_two_places_and_the_kind_of_car(attacker, target, expected):
    assert cover(attacker, target) == expected


def test_a_locked_door_shuts_the_doorway_and_the_hatch():
    scene = read('things = [{name = "Door", kind = "door", car = 6}]')
    assert cover("6 side", "6 inside", scene) == cover("6 under", "6 inside", scene) == "total"


def test_sight_is_mutual():
    places = [Place(car, zone) for car in range(1, 8) for zone in PLAIN.zones(SCENE, car)]
    assert all(can_see(PLAIN, SCENE, a, b) == can_see(PLAIN, SCENE, b, a) for a, b in combinations(places, 2))
