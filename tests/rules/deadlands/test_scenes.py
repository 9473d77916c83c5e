"""The route, things and getaways in Deadlands' own terms, and what the bot does with a turn."""

import pytest

from bot.rules.autoplay.chooser import choose
from bot.rules.model.events import Choice, Question, Standing
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.menu import moves
from bot.rules.systems.deadlands import SYSTEM
from bot.rules.systems.deadlands.boarding import jump_off
from tests.rules.deadlands.helpers import ADA, FAIL, PASS, ada, brawl, facing, harm, next_round, place, train
from tests.rules.game import ANN, Game


def aboard(preset, car, zone, sheet="", **options):
    game = Game(SYSTEM, preset, hazards="off", **options)
    game.add("Ada", f"{ADA}, {sheet}", by=ANN, car=car, zone=zone, side=game.scene.players.side)
    return game


def plan(game, name):
    return choose(SYSTEM, game.scene, game[name]).call


class TestScenes:
    def test_a_tunnel_is_ducked_darkens_attacks_and_leaves_nowhere_to_jump(self):
        game = aboard("heist", 5, "roof")
        game.do("gm hurt", "Brakeman")
        for dice in ([], [], PASS):
            next_round(game, dice=dice)
        assert (place(game), game.scene.conditions) == ((5, "roof"), {"attacks": -4})
        game.do("gm place", "Ada", car=1, zone="side")
        with pytest.raises(Refusal, match="nowhere to land"):
            ada(game, "jump-off")

    @pytest.mark.parametrize(("sheet", "dice"), [("", PASS), ("dynamite", [2, 1])])
    def test_anyone_can_blow_a_safe_and_their_own_dynamite_adds_two(self, sheet, dice):
        game = aboard("heist", 5, "inside", sheet)
        ada(game, "open", dice, method="blow")
        assert game.scene.things[0].open
        assert game["Ada"].sheet.fight.spent.get("dynamite", 0) == bool(sheet)

    def test_jumping_off_with_the_payroll_wins_the_heist(self):
        game = aboard("heist", 5, "inside")
        ada(game, "open", PASS, method="blow")
        ada(game, "take")
        ada(game, "jump-off", [6, 2, 1, 1])
        assert game.scene.winner == "Outlaws"

    def test_a_mounted_gun_is_a_gatling_that_can_jam(self):
        game = aboard("holdup", 4, "roof", "Shooting d8, Repair d6", speed=0)
        ada(game, "fire-gun", [6, 3, 3, 2, 3, 3, 3, 4], target="Boss")
        assert harm(game, "Boss") == (True, 0)
        ada(game, "fire-gun", [1, 1, 3, 2], target="Boss")
        with pytest.raises(Refusal, match="jammed"):
            ada(game, "fire-gun", target="Boss")
        ada(game, "unjam", PASS)
        assert not game.scene.state.jammed


class TestSelfPlay:
    def up(self, game):
        next_round(game, "A♠", "2♣")
        return game

    def test_an_empty_gun_is_reloaded_unless_another_is_loaded(self):
        for sheet, action in (("buffalo gun", "reload"), ("buffalo gun, revolver", "attack")):
            ada(game := facing(sheet), "attack", FAIL, weapon="buffalo gun")
            assert plan(self.up(game), "Ada").name == action

    def test_the_strong_throw_the_weak_off_a_moving_roof(self):
        game = brawl("Strength d12")
        assert plan(self.up(game), "Ada").name != "push"
        game.do("gm speed", to=30)
        assert plan(game, "Ada").name == "push"

    def test_dynamite_goes_at_a_crowd_but_never_at_a_friend(self):
        game = facing("Shooting d4, Throwing d10, derringer, dynamite x4")
        game.add("Goon", "Bandit", count=3, car=4, zone="roof")
        next_round(game, "A♠", "2♣", "3♣")
        assert (plan(game, "Ada").name, plan(game, "Ada").args["sticks"]) == ("dynamite", 4)
        game.add("Al", "chips 0", by=ANN, car=4, zone="roof")
        assert plan(game, "Ada").name != "dynamite"

    def test_a_huckster_casts(self):
        assert plan(self.up(facing("Shooting d4, Spellcasting d10, Bolt, derringer")), "Ada").name == "cast"

    @pytest.mark.parametrize(
        ("sheet", "standing", "spends"),
        [
            ("chips 1", Standing.DEFEND, True),
            ("chips 1", Standing.REROLL, False),
            ("chips 2", Standing.REROLL, True),
            ("chips 2, extra", Standing.DEFEND, False),
        ],
    )
    def test_a_wild_card_soaks_and_keeps_a_chip_for_it(self, sheet, standing, spends):
        game = facing(sheet)
        question = Question(0, "", (Choice("spend", "", (standing,)), Choice("keep", "")))
        assert (SYSTEM.tactician.answer(game.scene, game["Ada"], question) == "spend") is spends


@pytest.mark.parametrize(("speed", "asks"), [(20, True), (0, False)])
def test_a_tap_to_jump_from_a_moving_train_asks_first(speed, asks):
    game = train("roof", speed=speed)
    (jump,) = moves(SYSTEM, game.scene, ANN, game["Ada"], jump_off)
    assert bool(jump.cost(game.scene)) is asks


def test_a_gang_that_has_lost_its_loot_leaves_the_mounted_gun_to_finish_the_fight():
    game = Game(SYSTEM, "holdup", hazards="off")
    game.do("gm place", "Boss", car=4, zone="roof")
    game.scene.things[1].zone = Zone.GONE
    game.scene.things[0].open = True
    next_round(game, "2♣", "A♠", "3♣")
    assert plan(game, "Boss").name == "cross"
