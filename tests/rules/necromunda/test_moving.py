from fractions import Fraction
from itertools import product
from random import Random

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.systems.necromunda.train import CABIN, Place, within_reach
from bot.rules.systems.necromunda.ways import Goal, route
from tests.rules.foretelling import assert_foretold
from tests.rules.game import GM
from tests.rules.necromunda.battle import battle, spot, status, up


def at(*place, **options):
    return battle(red={"Ada": place, "Cy": (4, "ground", 0)}, **options)


@pytest.mark.rule("necromunda/leap")
def test_a_passed_leap_crosses_the_gap_and_the_move_goes_on():
    game = at(4, "deck", 6)
    game.do("move", "Ada", to="caboose", dice=[4])
    assert spot(game, "Ada") == (5, "deck", 2)


@pytest.mark.parametrize(("dice", "hit"), [([3], False), ([1, 1], True)])
def test_a_failed_leap_ends_the_move_at_the_edge_and_a_1_is_a_hit_at_speed(dice, hit):
    game = at(4, "deck", 6, speed=5)
    told = game.do("move", "Ada", car=5, dice=dice)
    assert (spot(game, "Ada"), "Strength 5 against" in told) == ((4, "deck", 8), hit)


def test_nobody_leaps_without_the_movement_to_cross():
    game = at(4, "deck", 3)
    game.do("move", "Ada", car=5, dice=[])
    assert spot(game, "Ada") == (4, "deck", 8)


def test_a_leap_lands_on_a_roof_only_from_a_roof():
    game = battle(start=False, turns="loose", red={"Ada": (1, "roof", 8), "Cy": (1, "side", 8)})
    game.do("layout", cars="engine, high deployment, low casket cannon-rear, low deployment, caboose casket")
    game.option("turns", "strict")
    game.next_round()
    game.do("move", "Ada", to="car 3", dice=[4])
    game.do("done", "Ada")
    game.do("move", "Cy", to="car 3", dice=[4])
    assert (spot(game, "Ada"), spot(game, "Cy")) == ((2, "roof", 4), (2, "side", 2))


@pytest.mark.rule("necromunda/levels")
def test_a_climb_costs_6_inches_so_it_can_take_two_moves():
    game = at(3, "side", 0)
    game.do("move", "Ada", to="roof", dice=[])
    assert spot(game, "Ada") == (3, "side", 0)
    game.do("move", "Ada", to="casket", dice=[])
    assert spot(game, "Ada") == (3, "roof", 3)


def test_the_odds_of_a_second_move_count_the_inches_left_from_the_first():
    game = at(3, "side", 4)
    game.do("move", "Ada", to="casket 3", dice=[])
    # 5 + 5 inches reach the gap at 8 and leap it, on 4+. A 1 is a Strength 3 hit: 4+ to wound, then a 6.
    odds = game.odds("move", "Ada", to="car 4")
    assert (odds.aim, odds.outcomes["Ada goes Out of Action"]) == (Fraction(1, 2), Fraction(1, 72))
    assert_foretold(game.system, game.scene, game.calls("move", "Ada", GM, {"to": "car 4"})[0], GM, Random(1))


def test_a_last_action_too_short_for_a_climb_is_refused():
    game = at(3, "side", 0)
    game.do("move", "Ada", to="side 3 middle")
    game.scene.state.activation.spare = 0
    with pytest.raises(Refusal, match='costs 6"'):
        game.do("move", "Ada", to="roof")


def test_from_a_roof_to_a_flatbed_is_a_leap_and_then_a_jump_at_minus_1():
    game = at(3, "roof", 7)
    assert game.odds("move", "Ada", car=4).aim == Fraction(1, 2) * Fraction(1, 3)
    game.do("move", "Ada", car=4, dice=[4, 5])
    assert spot(game, "Ada") == (4, "deck", 3)


def test_a_failed_jump_is_a_strength_3_hit_that_pins_and_ends_the_activation():
    game = at(3, "roof", 4)
    assert "Strength 3 against" in game.do("move", "Ada", to="side", jump=True, dice=[4, 1])
    assert (spot(game, "Ada"), status(game, "Ada"), up(game)) == ((3, "side", 4), "pinned", ["Cy"])


def test_moving_twice_tries_a_failed_leap_again():
    game = at(4, "deck", 6)
    game.do("move", "Ada", to="casket 5", twice=True, dice=[2, 4])
    assert (spot(game, "Ada"), up(game)) == ((5, "deck", 3), ["Cy"])


@pytest.mark.rule("necromunda/leap")
@pytest.mark.parametrize(("to", "retry_will_do"), [("rear console", False), ("casket 5", True)])
def test_a_second_try_at_a_leap_counts_in_the_odds_only_if_it_still_gets_that_far(to, retry_will_do):
    game = at(4, "deck", 6)
    # The leap is a 4+. A 2 or a 3 leaves Ada at the edge, and so does a 1 if its hit leaves her standing.
    second_try = (Fraction(2, 6) + Fraction(1, 6) * Fraction(2, 3)) * Fraction(1, 2)
    assert game.odds("move", "Ada", to=to, twice=True).aim == Fraction(1, 2) + retry_will_do * second_try


def test_a_high_carriage_can_be_passed_over_the_top():
    game = at(2, "deck", 8)
    game.do("move", "Ada", car=4, via="roof", twice=True, dice=[4])
    assert spot(game, "Ada") == (3, "roof", 3)


@pytest.mark.rule("necromunda/cabin")
@pytest.mark.parametrize(
    ("place", "inside"), [((1, "roof", 4), True), ((1, "side", 6), True), ((1, "roof", 3), False)]
)
def test_the_cabin_is_entered_for_1_inch_from_either_level(place, inside):
    game = at(*place)
    game.do("move", "Ada", to="cabin", dice=[])
    assert (game["Ada"].zone == "inside") == inside


def test_the_cabin_holds_two_of_any_gang():
    game = battle(red={"Ada": (1, "roof", 8), "Cy": (1, "inside", 8)}, blue={"Bo": (1, "inside", 8)})
    for action, options in (("move", {"to": "cabin"}), ("gm place", {"zone": "inside"})):
        with pytest.raises(Refusal, match="holds two"):
            game.do(action, "Ada", **options)


def test_neither_revealing_nor_healing_puts_a_third_in_the_cabin():
    game = battle(red={"Ada": (1, "inside", 8)})
    game.do("gm hurt", "Ada", dice=[6])
    game.add("Lurker", side="Blue", zone="inside", hidden=True)
    game.add("Guard", side="Blue", zone="inside", count=2)
    for action, name in (("gm reveal", "Lurker"), ("gm heal", "Ada")):
        with pytest.raises(Refusal, match="holds two"):
            game.do(action, name)


@pytest.mark.parametrize(
    ("to", "place"),
    [
        ("casket", (3, "roof", 3)),
        ("the casket on car 5", (5, "deck", 3)),
        ("console", (1, "inside", 8)),
        ("Rear console", (5, "deck", 7)),
        ("3 side", (3, "side", 4)),
        ("top of carriage 1", (1, "roof", 4)),
        ("rear", (2, "deck", 8)),
        ("bo", (4, "deck", 5)),
    ],
)
def test_a_destination_can_be_named_in_many_ways(to, place):
    game = battle(red={"Ada": (2, "deck", 4)}, blue={"Bo": (4, "deck", 6)}, turns="loose")
    game.do("move", "Ada", to=to, checks=False, dice=[])
    assert spot(game, "Ada") == place


@pytest.mark.parametrize(
    ("to", "why"),
    [
        ("", "Say where to"),
        ("casket 4", "Car 4 has no casket"),
        ("car 9", "no car 9"),
        ("car 0", "no car 0"),
        ("4 roof", "has no roof"),
        ("3 4", "more than one place"),
        ("ground", "Nobody leaves"),
        ("Cy", "Nobody leaves"),
        ("car 2", "already at"),
        ("the moon", "Name a place"),
    ],
)
def test_a_bad_destination_is_refused(to, why):
    with pytest.raises(Refusal, match=why):
        at(2, "deck", 4).do("move", "Ada", to=to)


def test_every_route_arrives():
    scene = battle().scene
    levels = [(1, Zone.ROOF), (1, Zone.SIDE), (2, Zone.DECK), (3, Zone.ROOF), (3, Zone.SIDE), (5, Zone.DECK)]
    places = [CABIN, *(Place(car, zone, inch) for car, zone in levels for inch in (0, 8))]
    for here, there, via, reach in product(places, places, (None, Zone.ROOF, Zone.SIDE), (0, 1)):
        legs = route(scene, here, Goal("", there, reach), via)
        end = legs[-1].to if legs else here
        assert within_reach(end, there) if reach else end == there


def test_a_fighter_who_is_gone_has_nowhere_to_go():
    assert "move" not in at(3, "gone", 4).menu("Ada")


def test_the_pinned_crawl_half_their_movement_and_never_leap():
    game = battle(red={"Ada": (4, "deck", 2)})
    game.do("take-cover")
    game.do("done")
    game.do("crawl", to="caboose")
    assert spot(game, "Ada") == (4, "deck", 5)
    game.do("crawl", to="caboose")
    with pytest.raises(Refusal, match="cannot get any nearer"):
        game.do("crawl", to="caboose")
