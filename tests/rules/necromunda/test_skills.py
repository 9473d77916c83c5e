from fractions import Fraction

import pytest

from bot.rules.files.scenario import read_scenario
from bot.rules.model.refusal import Refusal
from bot.rules.systems.necromunda import SYSTEM
from bot.rules.systems.necromunda.skills import group_size
from tests.rules.game import Game
from tests.rules.necromunda.battle import PLAIN, RIFLE, battle, spot, status, up
from tests.rules.necromunda.test_traits import brawl, chance, duel, gun, wounds

pytestmark = pytest.mark.rule("necromunda/skills")


def alone(skill, *place):
    return duel(skill, ada=place, bo=(5, "deck", 8), turns="strict")


def test_catfall_jumps_with_no_check_and_may_land_standing_when_thrown_off():
    game = alone("Catfall", 3, "roof", 4)
    game.do("move", "Ada", to="side", jump=True, dice=[])
    game.effect("Ada", "thrown off", dice=[1, 4])
    assert (spot(game, "Ada"), status(game, "Ada")) == ((3, "ground", 4), "active")


@pytest.mark.parametrize(
    ("skill", "start", "options", "end"),
    [
        ("Clamber", (3, "side", 0), {"to": "casket 3"}, (3, "roof", 2)),
        ("Clamber", (3, "side", 0), {"to": "3 side rear"}, (3, "side", 2)),
        ("Mighty Leap", (4, "deck", 6), {"to": "caboose"}, (5, "deck", 2)),
        ("Sprint, M 2", (2, "deck", 0), {"to": "rear", "twice": True}, (2, "deck", 6)),
    ],
)
def test_skills_of_movement(skill, start, options, end):
    game = alone(skill, *start)
    game.do("move", "Ada", dice=[], **options)
    assert spot(game, "Ada") == end


@pytest.mark.parametrize(("die", "spent"), [(4, 0), (3, 1)])
def test_spring_up_stands_for_no_action(die, spent):
    game = alone("Spring Up", 2, "deck", 4)
    game.effect("Ada", "pinned")
    game.do("stand", "Ada", dice=[die])
    assert (status(game, "Ada"), game.scene.state.activation.spent) == ("active", spent)


def test_dodge_is_a_last_6_against_attacks_and_a_dive_from_a_blast():
    game = duel(gun("AP-6"), "Dodge")
    assert chance(game, "shoot", "Bo is wounded") == Fraction(1, 4) * Fraction(5, 6)
    game.effect("Bo", "S3 hit", dice=[4, 1])
    game = duel(gun("blast 3"), "Dodge")
    game.do("shoot", "Ada", dice=[4, 2, 6])
    assert (spot(game, "Bo"), status(game, "Bo")) == ((2, "deck", 8), "active")


def test_bull_charge_and_berserker_add_to_a_charge():
    game = duel("Bull Charge, Berserker", bo=(2, "deck", 4))
    told = game.do("charge", "Ada", dice=[4, 1, 1, 1])
    assert ("3 attacks" in told, "Strength 4" in told, spot(game, "Bo")) == (True, True, (2, "deck", 5))


def test_hurl_throws_a_foe_into_another_or_off_the_train():
    for options, dice, after in (
        ({}, [3, 3, 1, 1], (2, "deck", 6)),
        ({"off": True}, [3, 1], (2, "ground", 4)),
    ):
        game = brawl("Hurl", Cy=(2, "deck", 6))
        game.do("fight", "Ada", dice=[1, 1])
        game.do("hurl", "Ada", dice=dice, **options)
        assert (spot(game, "Bo"), status(game, "Bo")) == (after, "pinned")
        assert status(game, "Cy") == ("active" if options else "pinned")


def test_step_aside_cancels_one_hit():
    game = brawl("A 2", "Step Aside, W 3")
    game.do("fight", "Ada", dice=[4, 4, 4, 4, 1])
    assert wounds(game) == 2


def test_nerves_of_steel_avoids_pinning():
    assert chance(duel(RIFLE, "Nerves of Steel"), "shoot", "Bo is Pinned") == Fraction(4, 6) * Fraction(
        15, 36
    )


@pytest.mark.parametrize(("damage", "out"), [("D1", Fraction(1, 36)), ("D3", Fraction(11, 36))])
def test_true_grit_drops_an_injury_die_or_keeps_the_better(damage, out):
    assert chance(duel(gun(damage), "True Grit"), "shoot", "Bo goes Out of Action") == out / 4


def test_fast_shot_shoots_twice_but_not_with_an_unwieldy_gun():
    game = duel(f"{RIFLE}, Fast Shot, lascannon", turns="strict")
    game.do("shoot", "Ada", dice=[1, 2])
    with pytest.raises(Refusal, match="both actions"):
        game.do("shoot", "Ada", weapon="lascannon")
    game.do("shoot", "Ada", dice=[1, 2])
    assert up(game) == ["Bo"]


def test_a_gunfighter_fires_two_sidearms_at_two_targets_with_no_penalty():
    game = duel("2 stub guns, Gunfighter", bo=(2, "deck", 5), Cy=(2, "deck", 5))
    game.do("shoot", "Ada", target="Bo", second="Cy", dice=[3, 2, 1, 3, 2, 1])
    assert (status(game, "Bo"), status(game, "Cy")) == ("pinned", "pinned")


def test_hip_shooting_moves_twice_as_far_and_shoots_at_minus_1():
    game = duel(f"{RIFLE}, Hip Shooting, M 3", bo=(2, "deck", 8), turns="strict")
    assert game.odds("hip-shot", "Ada", to="Bo").aim == Fraction(1, 2)
    game.do("hip-shot", "Ada", to="Bo", dice=[4, 2, 1])
    assert (spot(game, "Ada"), status(game, "Bo"), up(game)) == ((2, "deck", 6), "pinned", ["Bo"])


def test_a_marksman_picks_any_target_and_doubles_the_first_hit_on_a_6():
    game = duel(f"{gun('rapid fire 1')}, Marksman", "W 5", Cy=(2, "deck", 2))
    game.do("shoot", "Ada", target="Bo", dice=[6, 4, 4, 4])
    assert wounds(game) == 2


@pytest.mark.rule("necromunda/group-activation")
def test_a_group_acts_whole_before_the_enemy():
    red = {"Ada": (2, "deck", 0, "leader"), **dict.fromkeys(("Cy", "Di", "Ed"), (2, "deck", 3, "champion"))}
    game = battle(red=red | {"Far": (2, "deck", 4)}, blue={"Bo": (4, "deck", 4)})
    for names, why in (("Cy, Di, Ed", "2 friends"), ("Far", "no Ready friend")):
        with pytest.raises(Refusal, match=why):
            game.do("group", "Ada", names=names)
    game.do("group", "Ada", names="Cy, Ed")
    for action, name, why in (("done", "Di", "comes first"), ("group", "Cy", "those named")):
        with pytest.raises(Refusal, match=why):
            game.do(action, name)
    for name, then in (("Ed", ["Ada", "Cy"]), ("Ada", ["Cy"]), ("Cy", ["Bo"])):
        game.do("done", name)
        assert up(game) == then


@pytest.mark.parametrize(
    ("rank", "friends"),
    [
        ("title Forge Tyrant", 2),
        ("title Road Sergeant", 1),
        ("title Hunt Champion, Commanding Presence", 2),
        ("title Overboss, leader", 1),
        ("title Death-Maiden, Commanding Presence", 0),
        ("title Juve", 0),
    ],
)
def test_a_house_title_gives_the_size_of_a_group(rank, friends):
    game = duel(rank)
    assert group_size(game.scene, game["Ada"]) == friends


def test_a_scenario_defines_its_own_skill_trait_and_weapon():
    game = Game(SYSTEM)
    text = SYSTEM.presets["default"] + (
        '[[perks]]\nname = "Deadeye"\nchanges = ["hit +1 if shooting"]\n'
        '[[perks]]\nname = "Barbed"\nkind = "trait"\non = { hit = "bleeding -1" }\n'
        '[[perks]]\nname = "Dart gun"\nkind = "weapon"\nstats = { class = "basic", profile = "barbed" }\n'
    )
    game.scene = read_scenario({SYSTEM.key: SYSTEM}, text, game.rng)
    game.option("turns", "loose")
    game.add("Ada", f"{PLAIN}, Deadeye, Dart gun", side="Red", car=2)
    game.add("Bo", PLAIN, side="Blue", car=2)
    assert "+1 Deadeye" in game.do("shoot", "Ada", dice=[2, 2, 1])
    assert game["Bo"].condition_modifier == -1
