import pytest

from bot.rules.files.scenario import read_scenario
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.odds import odds
from bot.rules.systems.seventh_sea import SYSTEM
from tests.rules.foretelling import assert_foretold
from tests.rules.game import ANN, BEN, GM
from tests.rules.seventh_sea.carriage import SURE, carriage, labels, wounds

TOUGH = [9, 9, 9]


def duel(knacks, zone="side", foe=""):
    """Ada, with a sword and Finesse 3, against Bo, whose Passive Defense is 10."""
    return carriage(zone, zone, sheet=f"Fencing 3, fencing sword, {knacks}", foe=foe)


@pytest.mark.rule("7thsea/reload")
class TestReload:
    def fired(self, sheet):
        game = carriage("roof", "ground", sheet=sheet)
        game.do("attack", "Ada", modifier=-60)
        return game

    def test_a_gun_holds_one_shot(self):
        game = self.fired("pistol")
        assert "attack" not in game.menu("Ada", by=ANN)
        with pytest.raises(Refusal, match=r"empty.*20 actions"):
            game.do("attack", "Ada", target="Bo")

    def test_the_next_of_several_is_drawn_free(self):
        game = self.fired("3 pistols")
        for _ in range(2):
            game.do("attack", "Ada", modifier=-60)
        assert "attack" not in game.menu("Ada", by=ANN)

    def test_an_empty_gun_gives_way_to_the_sword(self):
        game = self.fired("pistol, fencing sword")
        game.do("gm place", "Bo", zone="roof")
        assert "(fencing sword)" in game.do("attack", "Ada", modifier=-60)

    @pytest.mark.parametrize(("sheet", "actions"), [("pistol", 20), ("musket", 30), ("musket, Reload 4", 26)])
    def test_reloading_takes_20_or_30_actions_less_the_knack(self, sheet, actions):
        game = self.fired(sheet)
        gun = game["Ada"].sheet.weapons[0]
        for spent in (10, 9, actions - 20):
            if spent:
                game.do("reload", "Ada", actions=spent)
        assert not game["Ada"].sheet.ready(gun)
        game.do("reload", "Ada")
        assert game["Ada"].sheet.ready(gun)

    def test_each_action_is_a_die(self):
        game = self.fired("pistol, Panache 3")
        game.next_round(dice=[1, 2, 3, 4, 5])
        with pytest.raises(Refusal, match="3 actions left"):
            game.do("reload", "Ada", actions=4)
        game.do("reload", "Ada", actions=2)
        assert game["Ada"].sheet.action_dice == [3]


@pytest.mark.rule("7thsea/brute-targets")
class TestDivide:
    def squad(self, brutes):
        game = carriage("side", "side", foe=f"brutes {brutes}, threat 3, knife")
        game.add("Cy", "Footwork 1, drama 0", by=BEN, zone="side")
        game.next_round(dice=[1, 1, 2, 7, 3, 3])
        return game

    def test_they_divide_evenly_for_one_die_and_keep_no_more_than_they_roll(self):
        game = self.squad(5)
        told = game.do("divide", "Bo", dice=[1] * 5)
        assert all(roll in told for roll in ("3k3 vs TN 20", "2k2 vs TN 10"))
        assert game["Bo"].sheet.action_dice == [7]

    def test_the_gm_may_give_the_numbers(self):
        game = self.squad(6)
        game.do("divide", "Bo", among="Cy 5, Ada", dice=[5] * 5)
        game.answer("take", dice=[9, 9, 1])
        assert wounds(game["Cy"]) == (6, 0)

    @pytest.mark.parametrize("among", ["Ada 6, Cy", "Ada", "Ada 2, Ada 2", "Ada, Bo"])
    def test_a_division_that_cannot_be_made_is_refused(self, among):
        with pytest.raises(Refusal):
            self.squad(6).do("divide", "Bo", among=among)

    def test_its_aim_is_that_any_part_hits(self):
        game = self.squad(2)
        (call,) = game.calls("divide", "Bo", GM, {})
        assert 1 - odds(SYSTEM, game.scene, call, GM, aim_only=True).aim == pytest.approx(0.99 * 0.9)


@pytest.mark.rule("7thsea/swordsman-knacks")
class TestKnacks:
    def test_a_feint_takes_raises_equal_to_their_wits_and_allows_no_active_defense(self):
        game = duel("Feint (Fencing) 2", foe="Wits 3")
        told = game.do("knack", "Ada", name="Feint", dice=[9, 8, 8, 1, 1, *[1] * 8, 9, 9])
        assert "Finesse + Feint, 5k3 vs TN 25" in told
        assert (wounds(game["Bo"]), game.question) == ((2, 0), None)

    @pytest.mark.parametrize(("answer", "dice"), [("lose", (0, 1)), ("gain", (1, 2))])
    def test_tagging_does_no_damage_and_moves_a_drama_die(self, answer, dice):
        game = duel("Tagging 1", foe="drama 2")
        game.do("knack", "Ada", name="Tagging", dice=[5] * 4)
        game.answer("take", dice=[])
        game.answer(answer, dice=[])
        assert (game["Ada"].sheet.drama_left, game["Bo"].sheet.drama_left) == dice
        assert wounds(game["Bo"]) == (0, 0)

    def test_a_pommel_strike_is_0k2_and_leaves_tn_5_until_the_next_phase_ends(self):
        game = duel("Pommel Strike 1, Panache 3")
        game.next_round(dice=[2, 3, 4, 9, 9])
        game.do("knack", "Ada", name="Pommel", dice=[5] * 4)
        assert "3k2 (0k2 + Brawn 3)" in game.answer("take", dice=[1, 1, 1, 9, 9])
        assert "vs TN 5" in game.do("attack", "Ada", modifier=-60)
        assert "vs TN 10" in game.do("attack", "Ada", modifier=-60)

    def test_corps_a_corps_is_0k1_a_hit_on_the_roof_and_prone_until_they_stand(self):
        game = duel("Corps-à-corps 1", "roof", foe="Balance 1")
        game.do("knack", "Ada", name="Corps-a-corps", dice=[5] * 4)
        assert "vs TN 20" in game.answer("take", dice=[4, 1, 1, 9, 9])
        assert wounds(game["Bo"]) == (4, 0)
        assert game.menu("Ada", by=ANN)["attack"][0] == "Bo (TN 5)"
        with pytest.raises(Refusal, match="prone"):
            game.do("climb", "Bo")
        game.do("stand", "Bo")
        assert game.menu("Ada", by=ANN)["attack"][0] == "Bo (TN 10)"

    @pytest.mark.parametrize(("answer", "parry", "attack"), [("riposte", 5, 4), ("riposte-attack", 3, 6)])
    def test_a_riposte_is_half_parry_then_half_attack_with_its_dice_on_one(self, answer, parry, attack):
        game = duel("Parry 3, Riposte 2")
        game.next_round(dice=[4, 7, 1, 2])
        game.do("attack", "Bo", modifier=2, dice=[9, 9, 1])
        told = game.answer(answer, dice=[10, 2, 9, *[1] * (parry - 2), *[4] * attack])
        assert f"Parry, {parry}k2 vs TN 20" in told
        assert f"Fencing, {attack}k3 vs TN 10" in told
        game.answer("take", dice=[1] * 5 + [9, 9])
        assert (wounds(game["Ada"]), wounds(game["Bo"]), game["Ada"].sheet.action_dice) == (
            (0, 0),
            (2, 0),
            [7],
        )

    def disarm(self, zone, answer, dice):
        game = duel("Disarm 2", zone)
        game.do("attack", "Bo", dice=[1] * 3)
        assert labels(game)[0].startswith("Disarm: 5k3 vs 15")
        game.answer(answer, dice=dice)
        return game

    def test_a_disarm_follows_a_miss_and_the_weapon_can_be_picked_up(self):
        game = self.disarm("inside", "disarm", [5] * 5 + [9, 9, 9])
        assert game["Bo"].sheet.arms == ["fists"]
        game.do("pick-up", "Bo")
        assert game["Bo"].sheet.arms == ["fencing sword"]

    @pytest.mark.parametrize(("last", "arms"), [(4, ["fists"]), (5, ["fencing sword"])])
    def test_if_both_pass_the_higher_total_wins_and_from_a_roof_it_is_lost(self, last, arms):
        game = self.disarm("roof", "disarm", [8] * 5 + [10, last, 9, 1])
        assert game["Bo"].sheet.arms == arms
        assert "pick-up" not in game.menu("Bo")

    def test_with_2_raises_the_weapon_changes_hands(self):
        game = carriage("inside", "inside", sheet="Disarm 2")
        game.do("attack", "Bo", dice=[1] * 3)
        assert "vs TN 25" in game.answer("seize", dice=[9] * 5 + [1] * 3)
        assert (game["Ada"].sheet.blade, game["Bo"].sheet.blade) == ("fencing sword", None)

    def test_a_knack_needs_its_rank_and_a_blade(self):
        with pytest.raises(Refusal, match="no knack that attacks"):
            duel("Etiquette 2").do("knack", "Ada", name="Feint")
        with pytest.raises(Refusal, match="needs a blade"):
            carriage("side", "side", sheet="Feint 2").do("knack", "Ada", name="Feint")

    @pytest.mark.parametrize(
        ("change", "shown"),
        [("damage +2", "7k2 (2k2 + Brawn 3 + Lunge)"), ("attack -9", "Finesse + Lunge, 1k1+60")],
    )
    def test_a_scenario_defines_a_knack_of_its_own(self, change, shown):
        game = duel("Lunge 1", foe="pistol")
        text = f"""
            system = "7thsea"
            cars = ["carriage"]
            [[perks]]
            name = "Lunge"
            changes = ["{change}"]
            stats = {{ unanswerable = true }}
        """
        game.scene.perks = read_scenario({"7thsea": SYSTEM}, text, game.rng).perks
        assert game.odds("knack", "Ada", name="Lunge", **SURE).aim == 1
        assert shown in game.do("knack", "Ada", name="Lunge", **SURE)

    def test_a_knacks_odds_agree_with_play(self):
        game = duel("Corps-a-corps 2")
        (call,) = game.calls("knack", "Ada", GM, {"name": "Corps-a-corps"})
        assert_foretold(SYSTEM, game.scene, call, GM, game.rng, runs=60)


@pytest.mark.rule("7thsea/phases")
class TestStrictTurns:
    @pytest.fixture
    def game(self):
        game = carriage("inside", "side", turns="strict", speed=0)
        game.next_round(dice=[3, 7, 1, 5])
        return game

    def test_only_whoever_is_up_may_act(self, game):
        with pytest.raises(Refusal, match="Bo must act or hold first"):
            game.do("move", "Ada")
        assert game.odds("attack", "Ada").aim
        game.do("hold", "Bo")
        game.do("move", "Ada")

    def test_a_held_die_may_be_used_at_any_time_and_gets_a_last_call(self, game):
        for action, who in [
            ("hold", "Bo"),
            ("hold", "Ada"),
            ("move", "Ada"),
            ("done", "Bo"),
            ("hold", "Ada"),
        ]:
            game.do(action, who)
        assert [who.name for who in SYSTEM.up(game.scene)] == ["Ada"]
        game.do("move", "Ada")
        assert not SYSTEM.up(game.scene)
        with pytest.raises(Refusal, match="no action dice left"):
            game.do("move", "Ada")

    def test_there_is_one_half_action_to_each_action(self, game):
        game.do("climb", "Bo", half=True)
        with pytest.raises(Refusal, match="had their half-action"):
            game.do("climb", "Bo", half=True)
