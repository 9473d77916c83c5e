"""`/do` reads a choice that the menu would not try, and leaves the refusal to the rule."""

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.by_name import resolve
from bot.rules.runtime.catalogue import actions_by_name
from bot.rules.runtime.menu import candidates
from tests.rules.adnd.fights import fight
from tests.rules.deadlands.helpers import train
from tests.rules.game import GM
from tests.rules.necromunda.battle import RIFLE, battle
from tests.rules.train.plain import staged


def do(game, who, name, target="", *, group=None, dice=None):
    action, args = resolve(game.system, game.scene, GM, game[who], name, target)
    return game.do(action.name, group or who, dice=dice, **args)


def tried(game, who, name):
    """The labels that a menu would try."""
    action = actions_by_name(game.system)[name]
    return [move.label for move in candidates(game.scene, GM, game[who], action)]


@pytest.mark.parametrize(
    ("name", "choice", "why"),
    [
        ("board", "Car 3: Boxcar", "Mount up"),
        ("climb", "Up to the roof", "A ladder runs"),
        ("crawl", "Forward to car 2", "Get underneath first"),
        ("cross", "Forward to car 2", "Get onto a roof first"),
        ("leap", "Forward to car 2", "Get onto a roof first"),
        ("drive", "Faster", "Get inside the locomotive"),
        ("get-between", "Cars 2 and 3", "Start from a car's side"),
        ("uncouple", "With a tool and force (2 rounds)", "reach the pin first"),
    ],
)
def test_a_stunt_from_the_wrong_place_says_where_it_starts(name, choice, why):
    game = train("ground")
    assert not tried(game, "Ada", name)
    with pytest.raises(Refusal, match=why):
        do(game, "Ada", name, choice)


def test_a_group_takes_a_stunt_that_its_first_member_cannot():
    game = train("ground", speed=0)
    game.add("Guard", "Agility d8", count=2, car=3, zone="roof")
    game.do("gm place", "Guard 1", car=3, zone="inside")
    do(game, "Guard 1", "leap", "Back to car 4", group="Guard", dice=[5, 2])
    assert [game[name].car for name in ("Guard 1", "Guard 2")] == [3, 4]


@pytest.mark.parametrize(
    ("name", "sheet", "choice"),
    [("attack", "axe d8", "Ada"), ("attack", "axe d8, spear d6", "Ada: spear"), ("shoot", "bow", "Ada")],
)
def test_a_group_whose_first_member_is_too_far_off_may_still_switch_targets(name, sheet, choice):
    game = fight()
    game.option("walls", "on")
    game.add("Goblin", f"thac0 20, hp 4, AC 10, {sheet}", count=2, car=4, zone="inside")
    game.do("gm place", "Goblin 1", car=1, zone="inside")
    assert not tried(game, "Goblin 1", name)
    do(game, "Goblin 1", name, choice, group="Goblin")
    deed = game["Goblin 2"].sheet.deed
    assert (deed.target, deed.switch) == (game["Ada"].id, True)
    assert not game["Goblin 1"].sheet.deed


@pytest.mark.parametrize(
    ("name", "choice", "why"),
    [
        ("shoot", 'Bo (6"), rifle', "Ada is Pinned"),
        ("charge", 'Bo (5")', "Ada is Pinned"),
        ("aim", "", "Ada is Pinned"),
        ("layout", "A random train of 5", "too late to lay out"),
    ],
)
def test_a_fighter_is_told_what_rules_a_choice_out(name, choice, why):
    game = battle(red={"Ada": (2, "deck", 0, RIFLE)}, blue={"Bo": (2, "deck", 6)})
    game.effect("Ada", "pinned")
    assert not tried(game, "Ada", name)
    with pytest.raises(Refusal, match=why):
        do(game, "Ada", name, choice)


def test_loot_for_a_friend_who_is_too_far_off_is_refused_for_that():
    carried = 'things = [{name = "Gold", kind = "loot", carrier = "Ada"}]\n'
    game = staged(carried, Ada="5 inside", Bo="5 inside", Cy="2 deck")
    assert tried(game, "Ada", "pass") == ["Gold to Bo"]
    with pytest.raises(Refusal, match="out of reach"):
        do(game, "Ada", "pass", "Gold to Cy")


def test_a_mounted_gun_says_that_it_cannot_see_its_target():
    gun = 'things = [{name = "Gatling", kind = "gun", car = 4, effect = "7 damage"}]\n'
    game = staged(gun, Ada="4 deck", Clerk="1 inside Law")
    assert not tried(game, "Ada", "fire-gun")
    with pytest.raises(Refusal, match="see"):
        do(game, "Ada", "fire-gun", "Gatling at Clerk")
