from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Feature, Terrain
from bot.rules.model.things import Kind, Thing
from bot.rules.systems.necromunda import SYSTEM
from tests.rules.game import ANN, BEN, Game
from tests.rules.necromunda.battle import PLAIN, RIFLE, battle, scores, spot, status, up

pytestmark = pytest.mark.rule("necromunda/rulings")


def pair(ada=(2, "deck", 3), **options):
    return battle(red={"Ada": (*ada, RIFLE)}, blue={"Bo": (2, "deck", 4, "W 4, save 5+")}, **options)


@pytest.mark.parametrize(
    ("trait", "options", "passes", "fails"),
    [
        ("I", {}, [4], [3]),
        ("Cool", {}, [3, 4], [3, 3]),
        ("wil", {"tn": 9}, [4, 5], [4, 4]),
        ("BS", {"modifier": -1}, [5], [4]),
        ("Strength", {}, [3], [4]),
        ("Toughness", {"modifier": 9}, [5], [6]),
    ],
)
def test_a_check_is_against_the_cards_characteristic(trait, options, passes, fails):
    game = pair()
    game.check("Ada", trait, failure="pinned", dice=passes, **options)
    assert status(game, "Ada") == "active"
    game.check("Ada", trait, failure="pinned", dice=fails, **options)
    assert status(game, "Ada") == "pinned"


def test_only_a_characteristic_can_be_checked():
    with pytest.raises(Refusal, match="Choose from Initiative"):
        pair().check("Ada", "Movement")


@pytest.mark.parametrize(
    ("effect", "dice", "left"),
    [("S4 hit", [3, 4], 3), ("S4 hit", [3, 5], 4), ("2 S6 AP-2 D2 hits", [2, 1], 2), ("3 damage", [4], 1)],
)
def test_hits_and_damage_allow_a_save(effect, dice, left):
    game = pair()
    game.effect("Bo", effect, dice=dice)
    assert game["Bo"].sheet.wounds == left


def test_half_a_hit_has_half_the_strength():
    assert "Strength 3 against" in pair().check("Bo", "I", success="half", failure="S7 hit", dice=[6, 1])


def test_thrown_off_is_the_scenarios_own():
    game = pair()
    assert "Strength 5 against" in game.effect("Bo", "thrown off", dice=[1])
    assert (spot(game, "Bo"), status(game, "Bo")) == ((2, "ground", 4), "pinned")
    game.effect("Bo", "not prone")
    assert status(game, "Bo") == "active"


@pytest.mark.parametrize(
    ("place", "action", "options", "chance"),
    [
        ((2, "deck", 3), "shoot", {}, Fraction(2, 6)),
        ((2, "deck", 3), "fight", {}, Fraction(1, 6)),
        ((2, "deck", 8), "move", {"to": "car 3"}, Fraction(1, 6)),
        ((1, "inside", 8), "console", {"effect": "faster"}, Fraction(10, 36)),
    ],
)
def test_a_conditions_number_is_named_and_counted_in_every_roll(place, action, options, chance):
    game = pair(place)
    game.effect("Ada", "blinded -2")
    assert game.odds(action, "Ada", **options).aim == chance
    assert "-2 blinded" in game.do(action, "Ada", **options)


def test_the_helpless_lose_their_turn_and_do_not_strike_back():
    game = pair()
    game.effect("Ada", "asleep for 1 round")
    assert up(game) == ["Bo"]
    with pytest.raises(Refusal, match="asleep"):
        game.do("shoot", "Ada")
    game.do("fight", "Bo", dice=[1])
    game.do("done", "Bo", dice=[6, 1])
    assert (game.scene.round, game["Ada"].conditions) == (2, [])


def test_a_condition_on_a_fighter_who_has_acted_lasts_through_their_next_round():
    game = pair()
    game.do("done", "Ada")
    game.effect("Ada", "blinded -2 for 1 round")
    game.do("done", "Bo")
    assert game["Ada"].condition_modifier == -2


def test_a_move_costs_one_action():
    game = pair()
    game.do("character edit", "Ada", sheet="Jinx (Willpower: S4 hit)")
    game.do("use", "Ada", move="Jinx", target="Bo", dice=[4, 4, 3, 1])
    assert (game["Bo"].sheet.wounds, game.scene.state.activation.spent) == (3, 1)


@pytest.mark.rule("necromunda/route")
def test_the_route_is_counted_in_carriages_and_a_tunnel_is_a_low_beam_in_the_dark():
    game = pair((3, "roof", 4))
    game.scene.route = [Feature(at=5, kind=Terrain.TUNNEL, length=4)]
    game.next_round(dice=[6, 1])
    assert "Strength 6 against Ada" in game.next_round(dice=[3, 1, 6, 1])
    assert (game.scene.distance, game.scene.conditions) == (6, {"pitch-black": 1})


def test_a_wreck_ends_the_battle_and_its_winner_is_the_scenes():
    game = pair((3, "roof", 4), campaign="off")
    game.scene.route = [Feature(at=2, kind=Terrain.GAP)]
    game.do("cargo", "Ada")
    game.next_round(dice=[1, 1, 1, 1])
    assert (game.scene.winner, scores(game), game["Bo"].zone) == ("Red", {"Red": 1, "Blue": 0}, "ground")
    assert game.scene.result


def test_blowing_a_safe_uses_up_a_grenade():
    game = pair((4, "deck", 4))
    game.scene.things = [Thing(name="Safe", kind=Kind.SAFE, car=4, zone=game["Ada"].zone)]
    with pytest.raises(Refusal, match="needs a grenade"):
        game.do("open", "Ada", target="Safe", method="blow")
    game.do("character edit", "Ada", sheet="krak grenade")
    game.do("open", "Ada", target="Safe", method="blow", dice=[2, 3])
    assert (game.scene.things[0].open, game["Ada"].sheet.weapons[-1].jammed) == (True, True)


def test_renaming_a_gang_renames_all_of_it_and_leaves_room_for_the_rival():
    game = Game(SYSTEM)
    game.add("Sump Rats", "Sump Rats", by=ANN)
    game.do("tactics", "Sump Rats", by=ANN, cards="Smoke")
    game.do("character edit", "Nix", by=ANN, side="Iron Widows")
    game.add("Bo", PLAIN, by=BEN, side="Blue")
    assert {who.side for who in game.scene.characters} == {"Iron Widows", "Blue"}
    assert [(gang.name, gang.hand) for gang in game.scene.state.gangs] == [
        ("Iron Widows", ["Smoke"]),
        ("Blue", []),
    ]
    assert [one.action for one in game.result.suggestions] == ["deploy", "tactics"] * 2


def test_a_crew_is_swapped_in_one_step_until_the_battle_begins():
    game = Game(SYSTEM)
    game.add("Sump Rats", "Sump Rats", by=ANN)
    game.do("swap", "Vex", by=ANN, to="slag hounds")
    assert {(who.side, who.owner) for who in game.scene.characters} == {("Slag Hounds", ANN.user)}
    game.next_round()
    with pytest.raises(Refusal, match="too late"):
        game.do("swap", "Ash", by=ANN, to="Sump Rats")


def test_a_move_that_falls_short_says_where_it_will_stop():
    game = pair((2, "deck", 4))
    moves = game.menu("Ada")["move"]
    assert {'Rear console (38"): stops on car 3 side', 'Cabin (6"), both actions'} <= set(moves)
    assert not any(label.startswith("Side of car") for label in moves)


def test_the_menu_says_why_climbing_back_or_up_is_not_offered():
    climb_back, move = (
        next(one for one in SYSTEM.actions if one.name == name) for name in ("climb-back", "move")
    )
    game = pair((3, "ground", 4), speed=4)
    assert [offer.explain for offer in climb_back.offers(game.scene, game["Ada"])] == [True]
    game = pair((3, "side", 4))
    assert next(iter(move.offers(game.scene, game["Ada"]))).explain


def test_what_cannot_be_taken_back_asks_first():
    actions = {action.name: action for action in SYSTEM.actions}
    game = pair()
    game.do("tactics", "Red", cards="Smoke")
    cards = actions["tactics"].offers(game.scene, game["Ada"])
    assert [bool(offer.confirm) for offer in cards] == [False, True]
    assert actions["bottle"].confirm
    game.do("bottle", "Red")
    assert "loses" in actions["flee"].confirm(game.scene, game["Ada"])


def test_passing_the_caboose_is_the_sources_rule():
    rule = SYSTEM.rulebook.rules["train-advances"]
    assert ("past the Caboose" in rule.source, "past the Caboose" in rule.ruling) == (True, False)
