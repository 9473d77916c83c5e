"""What the shared chooser does, shown in the system with the fewest rules of its own."""

from random import Random

import pytest

from bot.rules.autoplay import chooser, driver
from bot.rules.files.scenario import read_scenario
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.systems.any_game import SYSTEM
from cogs import SYSTEMS
from tests.rules.game import ANN, Game

SURE = "hp 30, Athletics +30, Drive +30, Tinker +30, Dexterity +0"
TRAIN = """
system = "any"
speed = 30
cars = ["locomotive", "tender", "coach", "flatcar", "coach"]
options = { hazards = "off", order = "sides" }
"""
SAFE = 'things = [{ name = "Safe", kind = "safe", car = 3, zone = "inside", holds = "Gold" }]\n'
ROB = 'objectives = [{ side = "Thieves", goal = "escape", target = "Gold" }]\n'


def scene(*people, more=""):
    """Each of `people` is a name, a sheet, a side, a car and a zone. The first is on auto."""
    listed = ", ".join(
        f'{{ name = "{name}", sheet = "{sheet}", side = "{side}", car = {car}, zone = "{zone}" }}'
        for name, sheet, side, car, zone in people
    )
    game = Game(SYSTEM)
    game.scene = read_scenario(SYSTEMS, f"{TRAIN}{more}characters = [{listed}]", Random(0))
    game.scene.characters[0].auto = True
    return game


def play(game, rounds):
    """The bot's turns, with everyone else passing."""
    for _ in range(rounds):
        game.next_round()
        by_hand = [who.id for who in game.scene.characters if not (who.auto or who.order)]
        game.keep(driver.play_run(SYSTEM, game.scene, game.rng, passing=by_hand))
        assert not game.result.failures
    return game


def place(game, name):
    return game[name].car, game[name].zone


def test_a_thief_opens_the_safe_takes_the_loot_and_leaves():
    game = play(scene(("Kit", SURE, "Thieves", 5, "inside"), more=SAFE + ROB), 6)
    assert game.scene.winner == "Thieves"


def test_a_guard_stays_by_the_safe_until_someone_has_the_loot():
    game = scene(("Guard", SURE, "Law", 3, "inside"), ("Kit", SURE, "Thieves", 5, "inside"), more=SAFE + ROB)
    assert place(play(game, 2), "Guard") == (3, "inside")
    safe, gold = game.scene.things
    safe.open, gold.carrier = True, game["Kit"].id
    assert place(play(game, 1), "Guard") == (5, "inside")


def test_a_rider_boards_and_closes_in_and_attacks_once_a_turn():
    game = play(
        scene(("Kit", f"{SURE}, Club +30 1d2", "A", 5, "riding"), ("Cook", "hp 99", "B", 3, "roof")), 3
    )
    assert place(game, "Kit") == (3, "roof")
    assert 95 <= game["Cook"].sheet.hp < 99


def test_the_attack_that_promises_most_is_chosen():
    game = scene(
        ("Kit", f"{SURE}, Club +0 1d6", "A", 3, "roof"),
        ("Knight", "hp 6, AC 20", "B", 3, "roof"),
        ("Cook", "hp 6, AC 5", "B", 3, "roof"),
    )
    game.next_round()
    assert chooser.choose(SYSTEM, game.scene, game["Kit"]).call.args == {"target": game["Cook"].id}


def test_a_free_mounted_gun_is_manned_and_fired():
    gun = 'things = [{ name = "Gatling", kind = "gun", car = 4, zone = "deck", effect = "5 damage" }]\n'
    game = scene(
        ("Kit", f"{SURE}, Shooting +30", "A", 5, "inside"), ("Raider", "hp 30", "B", 4, "riding"), more=gun
    )
    assert play(game, 2)["Raider"].sheet.hp == 20


def test_a_driver_brakes_in_time_for_a_gap_but_not_for_one_that_is_secret():
    game = play(scene(("Kit", SURE, "A", 1, "inside"), more='route = [{ at = 500, kind = "gap" }]\n'), 10)
    assert (game.scene.speed, game.scene.wrecked) == (0, False)
    game = scene(("Kit", SURE, "A", 1, "inside"), more='route = [{ at = 100, kind = "gap" }]\n')
    game.next_round()
    assert chooser.choose(SYSTEM, game.scene, game["Kit"]).call.name == "drive"
    game.scene.route[0].secret = True
    assert chooser.choose(SYSTEM, game.scene, game["Kit"]) is None


def test_an_ambush_is_sprung_when_a_foe_comes_near():
    game = scene(("Spy", SURE, "A", 3, "inside"), ("Ada", SURE, "B", 5, "inside"))
    game["Spy"].hidden = True
    assert play(game, 1)["Spy"].hidden
    game.do("move", "Ada", car=4)
    assert not play(game, 1)["Spy"].hidden


def test_the_last_of_a_beaten_side_gives_up():
    fallen = [(f"Pal {n}", "hp 0/5", "A", 3, "roof") for n in range(3)]
    winners = [(f"Foe {n}", SURE, "B", 3, "roof") for n in range(2)]
    game = play(scene(("Kit", SURE, "A", 3, "roof"), *fallen, *winners), 1)
    assert not SYSTEM.able(game.scene, game["Kit"])


def ordered(order):
    game = scene(("Cook", "hp 1", "B", 3, "roof"), more=SAFE)
    game["Cook"].auto = False
    game.add("Ada", f"{SURE}, Club +30 1d2", by=ANN, side="A", car=5, zone="inside")
    game.do("character orders", "Ada", by=ANN, order=order)
    return game


@pytest.mark.parametrize(
    ("order", "end", "kept"),
    [
        ("go to car 4", (4, "deck"), False),
        ("hold the cab", (1, "inside"), True),
        ("guard safe", (3, "inside"), True),
        ("attack Cook", (3, "roof"), False),
        ("go to car 4 deck and hold", (4, "deck"), True),
        ("hold", (5, "inside"), True),
    ],
)
def test_an_order_runs_until_it_is_done(order, end, kept):
    game = play(ordered(order), 5)
    assert (place(game, "Ada"), bool(game["Ada"].order)) == (end, kept)


def test_someone_told_to_flee_gets_away():
    assert play(ordered("flee"), 3)["Ada"].exit == "escaped"


@pytest.mark.parametrize(
    "order", ["dance", "go to", "go to car 9", "attack Nobody", "attack Ada", "go to cab and dance"]
)
def test_an_order_that_cannot_be_followed_is_refused(order):
    with pytest.raises(Refusal):
        ordered(order)


def raises(system, scene, who):
    raise ZeroDivisionError


def dithers(system, scene, who):
    return Plan(Call("check", who.id, {"stat": "Luck"}))


@pytest.mark.parametrize("choose", [raises, dithers])
def test_a_chooser_that_fails_or_never_stops_passes_and_the_game_goes_on(choose):
    game = scene(("Kit", SURE, "A", 3, "roof"), ("Cook", SURE, "B", 3, "roof"))
    game.next_round()
    running = driver.Driver(SYSTEM, game.scene, game.rng, choose=choose)
    assert len(list(running.play())) <= driver.CALLS_A_TURN + 1
    assert len(running.run.failures) == 1
    assert [who.name for who in SYSTEM.up(running.run.scene)] == ["Cook"]
