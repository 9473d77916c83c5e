from collections import Counter

import icepool
import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.seventh_sea.rolls import Pool, RollAndKeep
from tests.rules.game import ANN, BEN
from tests.rules.seventh_sea.carriage import SURE, carriage, strike, wounds


@pytest.mark.rule("7thsea/attack")
class TestAttack:
    def test_finesse_and_the_knack_must_reach_passive_defense(self):
        game = carriage("side", "side")
        assert "3k2 vs TN 20: (10+1)+8 = 19 (unkept 1). Failed." in game.do(
            "attack", "Bo", dice=[10, 1, 8, 1]
        )
        assert not game.question

    def test_a_weapons_own_knack_comes_before_attack(self):
        assert "Finesse + Fencing, 5k2" in carriage("side", "side", foe="Fencing 3").do(
            "attack", "Bo", dice=[1] * 5
        )

    @pytest.mark.parametrize(
        ("weapon", "rolled", "kept"),
        [
            ("fencing sword", 4, 2),
            ("heavy weapon", 5, 2),
            ("knife", 3, 2),
            ("fists", 2, 1),
            ("pistol", 4, 3),
            ("musket", 5, 3),
        ],
    )
    @pytest.mark.parametrize("raises", [0, 2])
    def test_damage_is_the_weapon_with_brawn_in_melee_and_a_die_a_raise(self, weapon, rolled, kept, raises):
        game = carriage("side", "side", foe=weapon)
        game.do("character edit", "Ada", ask=False)
        dice = [2] * 3 + [3] * (rolled + raises) + [9] * 3
        assert f"vs TN {20 + 5 * raises}" in game.do("attack", "Bo", raises=raises, dice=dice, **SURE)
        assert wounds(game["Ada"]) == (3 * kept, 0)

    def test_an_active_defense_that_matches_the_total_stops_the_hit_for_an_action_die(self):
        game = carriage("side", "side")
        game.next_round(dice=[4, 7, 1, 2])
        game.do("attack", "Bo", modifier=3, dice=[9, 9, 1])
        assert "costs action die 4" in game.question.prompt
        game.answer("footwork", dice=[10, 3, 8, 1, 1, 1])
        assert (wounds(game["Ada"]), game["Ada"].sheet.action_dice) == ((0, 0), [7])

    def test_there_is_no_active_defense_without_an_action_die(self):
        game = carriage("side", "side", sheet="Panache 1")
        game.next_round()
        game.do("move", "Ada")
        game.do("attack", "Bo", dice=[2] * 3 + [1] * 4 + [9] * 3, **SURE)
        assert (wounds(game["Ada"]), game.question) == ((2, 0), None)

    def test_there_is_no_active_defense_against_gunfire(self):
        game = carriage("side", "side", foe="pistol")
        game.do("attack", "Bo", dice=[2] * 3 + [1] * 4 + [9] * 3, **SURE)
        assert (wounds(game["Ada"]), game.question) == ((3, 0), None)

    def test_the_first_weapon_that_reaches_is_used(self):
        game = carriage("roof", "ground", foe="fencing sword, pistol")
        assert "Bo fires at Ada (pistol)" in game.do("attack", "Bo", dice=[1] * 3)

    @pytest.mark.parametrize(
        ("options", "why"),
        [
            ({}, "Name a target: Bo or Cy"),
            ({"target": "Ada"}, "someone else"),
            ({"target": "Bo", "weapon": "musket"}, "carries no musket"),
        ],
    )
    def test_an_unclear_or_impossible_attack_is_refused(self, options, why):
        game = carriage("side", "side")
        game.add("Cy")
        with pytest.raises(Refusal, match=why):
            game.do("attack", "Ada", **options)

    def test_the_hidden_are_no_default_target_and_are_not_on_the_board(self):
        game = carriage()
        game.add("Lurker", hidden=True)
        game.next_round(dice=[5, 6, 1, 1, 1])
        with pytest.raises(Refusal, match="Nobody is within reach"):
            game.do("attack", by=ANN)
        assert [(turn.name, turn.up) for turn in game.board.order] == [("Ada", True)]

    def test_the_menu_offers_raises_and_other_weapons_against_foes_only(self):
        game = carriage("side", "side", sheet="Attack 1, knife, pistol")
        game.add("Cy", "Footwork 1", by=ANN, zone="side")
        assert game.menu("Ada", by=ANN)["attack"] == [
            "Bo (TN 10)",
            "Bo, 1 Raise (TN 15)",
            "Bo, 2 Raises (TN 20)",
            "Bo, pistol (TN 10)",
            "Cy (TN 10)",
        ]

    def test_odds_follow_the_blow_through_the_wound_check(self):
        die = icepool.d10.explode(depth=7)
        hit = die.highest(3, 2).probability(">=", 20)
        fails = (3 @ die < die.highest(4, 2)).probability(True)
        odds = carriage("side", "side").odds("attack", "Bo")
        assert odds.aim == hit
        assert odds.outcomes["Ada takes a Dramatic Wound"] == pytest.approx(hit * fails, abs=1e-7)

    def test_a_blows_odds_are_those_of_each_total_of_damage_dealt_in_turn(self):
        game = carriage("side", "side")
        game.do("gm hurt", "Ada", amount=7, dice=[9, 9, 9])
        expected = Counter()
        for damage, chance in RollAndKeep.damage(Pool(4, 2)).chances().items():
            for outcome, then in game.odds("gm hurt", "Ada", amount=damage.value).outcomes.items():
                expected[outcome] += chance * then
        assert game.odds("attack", "Bo", **SURE).outcomes == expected
        assert "Ada is Knocked Out" in expected


@pytest.mark.rule("7thsea/wounds")
class TestWounds:
    @pytest.mark.parametrize(
        ("flesh", "after"), [(6, (6, 0)), (7, (0, 1)), (25, (0, 1)), (26, (0, 2)), (46, (0, 3))]
    )
    def test_a_failed_check_is_a_dramatic_wound_and_one_more_per_full_20(self, flesh, after):
        game = carriage()
        game.do("gm hurt", "Ada", amount=flesh, dice=[1, 2, 3])
        assert wounds(game["Ada"]) == after

    @pytest.mark.parametrize(("last", "dramatic"), [(2, 1), (1, 2)])
    def test_against_a_firearm_it_is_one_more_per_full_10(self, last, dramatic):
        game = carriage("side", "side", foe="pistol")
        game.do("attack", "Bo", dice=[2] * 3 + [5] * 4 + [2, 2, last], **SURE)
        assert wounds(game["Ada"]) == (0, dramatic)

    def test_the_check_is_against_all_current_flesh_wounds(self):
        assert "Wound Check, 3k3 vs TN 12" in strike(carriage("side", "side", sheet="flesh 10"))

    def test_the_crippled_explode_only_on_wound_checks(self):
        game = carriage(sheet="dramatic 2")
        assert "10+9 = 19" in game.do("roll", "Ada", trait="wits", dice=[10, 9])
        assert "= 17. Passed" in game.do("gm hurt", "Ada", dice=[10, 5, 1, 1])

    def test_a_crippled_attackers_damage_does_not_explode(self):
        game = carriage("side", "side", foe="dramatic 2, pistol")
        game.do("attack", "Bo", dice=[2] * 3 + [10, 1, 1, 1] + [9] * 3, **SURE)
        assert wounds(game["Ada"]) == (12, 0)

    @pytest.mark.parametrize(
        ("sheet", "dazed", "down"),
        [
            ("dramatic 1", False, False),
            ("dramatic 3", True, False),
            ("villain, dramatic 2", True, False),
            ("dramatic 4", False, True),
            ("henchman, dramatic 2", False, True),
        ],
    )
    def test_resolve_sets_when_one_is_crippled_and_knocked_out(self, sheet, dazed, down):
        health = carriage(sheet=sheet).board.tokens[0].health
        assert (health.dazed, health.down) == (dazed, down)

    def test_the_knocked_out_do_nothing_until_healed(self):
        game = carriage(sheet="dramatic 4, flesh 9")
        assert game.menu("Ada", by=ANN) == {}
        game.do("gm heal", "Ada", amount=4)
        assert wounds(game["Ada"]) == (5, 4)
        game.do("gm heal", "Ada")
        assert "climb" in game.menu("Ada", by=ANN)

    def test_a_hit_drops_a_brute_and_one_more_a_raise(self):
        game = carriage("side", "side", sheet="Attack 1", foe="brutes 6, threat 2")
        assert "vs TN 25" in game.do("attack", "Ada", raises=2, dice=[9, 9, 7, 1])
        assert game["Bo"].sheet.standing == 3
        assert "3 Brutes at Threat 2, 3k2" in game.do("attack", "Bo", dice=[1] * 3)

    @pytest.mark.parametrize(("weapon", "each"), [("knife", 3), ("fencing sword", 6), ("heavy weapon", 9)])
    @pytest.mark.parametrize(("over", "hits"), [(4, 1), (5, 2), (10, 3)])
    def test_a_squad_lands_a_hit_and_one_more_per_5_over(self, weapon, each, over, hits):
        game = carriage("side", "side", foe=f"brutes 6, threat 2, {weapon}")
        game.do("attack", "Bo", modifier=2 + over, dice=[9] * 6)
        game.answer("take", dice=[9] * 3)
        assert (wounds(game["Ada"]), game["Ada"].sheet.tally.hits) == ((each * hits, 0), hits)

    def test_a_squad_that_falls_is_out(self):
        game = carriage(bo="roof", foe="brutes 6")
        game.do("fall", "Bo", dice=[])
        assert (game["Bo"].zone, game["Bo"].sheet.out) == ("ground", True)


@pytest.mark.rule("7thsea/phases")
class TestPhases:
    def order(self, game):
        return [(turn.name, turn.mark, turn.up) for turn in game.board.order]

    def test_panache_dice_do_not_explode_and_the_higher_sum_goes_first_in_a_phase(self):
        game = carriage(bo="side")
        game.next_round(dice=[7, 3, 10, 3])
        assert self.order(game) == [("Bo", "3/10", True), ("Ada", "3/7", False)]

    def test_acting_spends_the_lowest_die_even_out_of_turn(self):
        game = carriage(bo="side")
        game.next_round(dice=[7, 3, 2, 1])
        game.do("move", "Ada")
        game.do("move", "Ada")
        assert "no action die left" in game.do("move", "Ada")
        assert self.order(game) == [("Bo", "1/2", True), ("Ada", "", False)]

    def test_a_held_die_gives_up_the_turn_and_is_spent_first(self):
        game = carriage(bo="side")
        game.next_round(dice=[1, 9, 4, 5])
        game.do("hold", "Ada")
        assert self.order(game) == [("Bo", "4/5", True), ("Ada", "1 held/9", False)]
        game.do("move", "Ada")
        assert self.order(game)[1] == ("Ada", "9", False)

    def test_a_latecomer_rolls_on_joining(self):
        game = carriage(None)
        game.next_round(dice=[])
        game.add("Cy", "Panache 3", dice=[8, 2, 5])
        assert self.order(game) == [("Cy", "2/5/8", True)]


@pytest.mark.rule("7thsea/attack")
def test_a_friend_is_never_the_default_target():
    game = carriage("side")
    game.add("Cy", by=BEN, zone="side")
    with pytest.raises(Refusal, match="foe"):
        game.do("attack", by=ANN)
