"""Walls, things, driving, the route, a scenario's own perks, and characters that play themselves."""

from fractions import Fraction
from random import Random

import pytest

from bot.rules.autoplay.chooser import choose
from bot.rules.files.scenario import read_scenario
from bot.rules.model.refusal import Refusal
from bot.rules.systems.adnd import SYSTEM
from bot.rules.train.getaway import has_escaped
from tests.rules.adnd.fights import PARTY_WINS, fight, hp, place
from tests.rules.game import ANN, BEN, Game

TRAIN = (
    'system = "adnd"\nspeed = 20\ncars = ["locomotive", "tender", "coach", "coach", "boxcar", "caboose"]\n'
)


def staged(text, ada="", orc="HD 1, hp 30"):
    game = Game(SYSTEM)
    game.scene = read_scenario({"adnd": SYSTEM}, TRAIN + text, Random(0))
    game.option("hazards", "off")
    game.add("Ada", f"fighter 1, hp 20{ada}", by=ANN, car=4, side="Party")
    game.add("Orc", orc, car=4)
    game.next_round()
    return game


@pytest.mark.rule("adnd/cover")
@pytest.mark.parametrize(
    ("ada", "orc", "hits"),
    [((3, "inside"), (4, "inside"), 7), ((3, "ground"), (2, "deck"), 9), ((2, "deck"), (1, "inside"), 4)],
)
def test_cover_follows_from_where_two_people_stand(ada, orc, hits):
    game = fight()
    game.option("walls", "on")
    for name, (car, zone) in (("Ada", ada), ("Orc", orc)):
        game.do("gm place", name, car=car, zone=zone)
    assert game.odds("shoot", "Ada").aim == Fraction(hits, 20)
    assert game.odds("shoot", "Ada", cover="none").aim == Fraction(11, 20)


@pytest.mark.rule("adnd/cover")
def test_nothing_but_a_boulder_reaches_someone_in_a_closed_boxcar():
    game = fight("sleep, boulder", car=5)
    game.option("walls", "on")
    assert {"shoot", "cast", "boulder"} & game.menu("Ada").keys() == {"boulder"}
    with pytest.raises(Refusal, match="cannot see"):
        game.do("cast", "Ada", spell="sleep", target="Orc")
    assert game.odds("shoot", "Ada", cover="heavy").aim == Fraction(4, 20)


@pytest.mark.rule("adnd/driving")
def test_a_round_is_a_minute_and_a_tunnel_is_dark_but_has_headroom():
    game = staged('[[route]]\nat = 500\nkind = "tunnel"\nlength = 200', ", long sword")
    for name in ("Ada", "Orc"):
        game.do("gm place", name, zone="roof")
    game.next_round(dice=[])
    assert (game.scene.distance, game.odds("attack", "Ada").aim) == (587, Fraction(7, 20))


@pytest.mark.rule("adnd/driving")
def test_the_bridge_is_won_by_clearing_the_cab_and_braking():
    game = Game(SYSTEM, "broken-bridge", hazards="off")
    game.add("Ada", "Veteran", by=ANN, car=2)
    game.next_round()
    with pytest.raises(Refusal, match="not at the controls"):
        game.do("drive", "Ada", control="brake")
    game.do("move", "Ada", car=1)
    game.do("drive", "Ada", control="brake")
    game.next_round(dice=PARTY_WINS)
    assert (place(game), game.scene.speed) == ((1, "inside"), 30)
    game.effect("Brute", "asleep")
    game.do("drive", "Ada", control="brake")
    game.do("resolve", dice=PARTY_WINS)
    assert (game.scene.speed, game.scene.winner) == (0, "Guards")


def test_the_bridge_is_lost_by_reaching_it():
    game = Game(SYSTEM, "broken-bridge", hazards="off")
    game.add("Ada", "Veteran", by=ANN)
    for _ in range(6):
        game.next_round()
    assert (game.scene.wrecked, game.scene.winner) == (True, "Raiders")


@pytest.mark.rule("adnd/things")
def test_a_thief_picks_the_chest_takes_the_relic_and_jumps_clear():
    game = Game(SYSTEM, "reliquary", hazards="off")
    game.add("Tam", "Cutpurse", by=ANN, car=4)
    game.add("Lirael", "Elf Archer", by=BEN, car=4)
    game.next_round()
    picks = [game.odds("open", name, method="pick").aim * 20 for name in ("Tam", "Lirael")]
    assert [*picks, game.odds("open", "Tam", method="force").aim * 20] == [15, 10, 6]
    for action, dice in (("open", [15]), ("take", [])):
        game.do(action, "Tam", by=ANN, dice=[])
        game.next_round(dice=PARTY_WINS + dice)
    game.do("stunt", "Tam", kind="jump-off")
    game.do("resolve", dice=[*PARTY_WINS, 14])
    assert has_escaped(game["Tam"])
    assert game.scene.winner == "Pilgrims"


@pytest.mark.rule("adnd/things")
def test_a_locked_door_bars_a_move_and_a_charge():
    game = staged('[[things]]\nname = "Van door"\nkind = "door"\ncar = 5\nzone = "inside"')
    game.do("gm place", "Orc", car=5)
    for action, options in (("move", {"car": 6}), ("attack", {})):
        with pytest.raises(Refusal, match="Van door"):
            game.do(action, "Ada", **options)


PERKS = """
[[perks]]
name = "Giant-slayer"
changes = ["attack +2 if large", "damage +3 if large, melee"]
[[perks]]
name = "Frost brand"
kind = "weapon"
stats = { damage = "d10" }
changes = ["attack +1"]
on = { hit = "chilled -1" }
[[perks]]
name = "Spark"
kind = "spell"
stats = { segments = 1, effect = "{2L} damage" }
"""


def test_a_scenario_has_its_own_abilities_weapons_and_spells():
    game = staged(PERKS, ", giant slayer, frost brand, spark", "HD 1, hp 30, large")
    game.do("attack", "Ada")
    told = game.next_round(dice=[*PARTY_WINS, 7, 10])
    assert "+2 Giant-slayer +1 Frost brand" in told
    game.do("cast", "Ada", spell="spark")
    game.next_round(dice=PARTY_WINS)
    assert (hp(game, "Orc"), game["Orc"].condition_modifier) == ([15], -1)


def choice(game, name):
    return choose(SYSTEM, game.scene, game[name]).call


def test_a_choice_does_not_depend_on_what_the_other_side_has_declared():
    game = fight(orc="no bow", car=6)
    game.next_round()
    before = choice(game, "Orc")
    game.do("move", "Ada", car=5)
    assert choice(game, "Orc") == before


def test_a_wizard_puts_a_crowd_to_sleep_but_not_with_a_friend_among_them():
    game = Game(SYSTEM, hazards="off")
    game.add("Ysolde", "magic-user 1, darts, sleep", by=ANN, car=3)
    game.add("Goblin", "Raider", count=2, car=4)
    game.next_round()
    assert choice(game, "Ysolde").args["spell"] == "Sleep"
    game.add("Bo", by=BEN, car=4)
    assert choice(game, "Ysolde").name == "shoot"


def test_nobody_chases_a_fleeing_foe_while_another_still_fights():
    game = fight(car=3)
    game.add("Goblin", "Raider", car=4)
    game.next_round()
    assert choice(game, "Ada").args["target"] == game["Orc"].id
    game.effect("Orc", "fleeing")
    assert choice(game, "Ada").args["target"] == game["Goblin"].id


def test_raiders_do_not_brake_a_train_that_their_foes_must_stop():
    game = Game(SYSTEM, "broken-bridge", hazards="off")
    game.add("Ada", "Veteran", by=ANN, car=1)
    for _ in range(5):
        game.next_round()
    assert choice(game, "Brute").name == "attack"
    game.do("gm hurt", "Brute", amount=99)
    assert choice(game, "Ada").name == "drive"
