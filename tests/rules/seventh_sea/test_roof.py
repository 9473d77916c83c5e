from fractions import Fraction

import icepool
import pytest

from bot.rules.model.refusal import Refusal
from tests.rules.seventh_sea.carriage import carriage, strike, wounds

NO_CATCH = [1, 1]
TOUGH = [9, 9, 9]
PHASES = [1, 2, 3, 4]


def defend(game, dice):
    game.do("attack", "Bo", dice=[8, 7, 1])
    return game.answer("footwork", dice=dice)


@pytest.mark.rule("7thsea/climb")
class TestClimb:
    @pytest.mark.parametrize("start", ["inside", "side"])
    def test_it_takes_an_action_and_brawn_and_climbing_at_15(self, start):
        game = carriage(start)
        game.next_round(dice=[2, 6])
        assert "Brawn + Climbing, 5k3 vs TN 15" in game.do("climb", "Ada", dice=[5] * 5)
        assert (game["Ada"].zone, game["Ada"].sheet.action_dice) == ("roof", [6])

    def test_a_half_action_is_tn_25_and_spends_no_die(self):
        game = carriage()
        game.next_round(dice=[2, 6])
        assert "vs TN 25" in game.do("climb", "Ada", half=True, dice=[9, 8, 8, 1, 1])
        assert (game["Ada"].zone, game["Ada"].sheet.action_dice) == ("roof", [2, 6])

    def test_failure_is_a_fall_from_the_side(self):
        game = carriage()
        assert "Over the side" in game.do("climb", "Ada", dice=[5, 5, 4, 1, 1, *NO_CATCH, 1, 1, *TOUGH])
        assert (game["Ada"].zone, wounds(game["Ada"])) == ("ground", (25, 0))

    @pytest.mark.parametrize(("start", "speed", "end"), [("side", 0, "roof"), ("roof", 10, "side")])
    def test_there_is_no_roll_at_a_halt_or_going_down(self, start, speed, end):
        game = carriage(start, speed=speed)
        game.do("climb", "Ada", dice=[])
        assert game["Ada"].zone == end

    def test_odds_follow_the_fall(self):
        odds = carriage().odds("climb", "Ada")
        made = icepool.d10.explode(depth=2).highest(5, 3).probability(">=", 15)
        # Untrained, the catch needs two 10s, and 21 throws in 100 make Rolling's 15.
        assert odds.aim == made
        assert odds.outcomes["Ada is run over"] == (1 - made) * Fraction(99, 100) * Fraction(79, 100)


@pytest.mark.rule("7thsea/keep-balance")
class TestKeepBalance:
    def test_two_hits_and_a_dramatic_wound_make_one_roll_at_35(self):
        game = carriage("roof", "roof")
        game.next_round()
        strike(game)
        assert "will roll Resolve + Balance, 3k2 vs TN 35" in strike(game, check=[1, 1, 1])
        assert "Balance rolls at the Round's end: Ada (TN 35)" in game.board.notes
        told = game.next_round(dice=[10, 10, 6, 9, 1, *PHASES])
        assert "TN 35 = 15 + 10 (2 hits) + 10 (1 Dramatic Wound)" in told
        assert game["Ada"].zone == "roof"
        assert "balance" not in game.next_round(dice=PHASES)

    @pytest.mark.parametrize(
        ("sheet", "roll"), [("Balance 1", "Balance, 4k3"), ("Drive 2", "Drive Carriage, 5k3")]
    )
    def test_a_stopped_attack_is_no_hit_and_costs_finesse_and_the_better_knack(self, sheet, roll):
        game = carriage("roof", "roof", sheet=sheet)
        defend(game, [9] * (int(sheet[-1]) + 2))
        assert f"Finesse + {roll} vs TN 15" in game.next_round()

    @pytest.mark.parametrize(
        ("resolve", "roll"), [(2, "Resolve + Balance, 3k2"), (4, "Finesse + Balance, 4k3")]
    )
    def test_a_failed_defense_is_both_and_uses_the_lower_trait(self, resolve, roll):
        game = carriage("roof", "roof", sheet=f"Resolve {resolve}")
        defend(game, [1] * 3 + [1] * 4 + TOUGH)
        assert f"{roll} vs TN 20" in game.next_round()

    def test_failure_is_a_fall(self):
        game = carriage("roof", "roof")
        strike(game)
        game.next_round(dice=[9, 9, 9, *NO_CATCH, 4, *TOUGH, *PHASES])
        assert (game["Ada"].zone, wounds(game["Ada"])) == ("ground", (12, 0))

    def test_someone_hit_on_the_side_who_then_climbs_up_rolls(self):
        game = carriage("side", "side")
        game.next_round(dice=PHASES)
        strike(game)
        game.do("climb", "Ada", dice=[5] * 5)
        assert "Resolve + Balance, 3k2 vs TN 20" in game.next_round()

    def test_an_action_spent_climbing_down_escapes_the_roll(self):
        game = carriage("roof", "roof")
        game.next_round(dice=PHASES)
        strike(game)
        game.do("climb", "Ada", dice=[])
        assert "balance" not in game.next_round(dice=PHASES)

    @pytest.mark.parametrize(
        ("dice", "zone"), [([10, 2, 9, 1], "side"), ([1, 1, 1, *NO_CATCH, 4, *TOUGH], "ground")]
    )
    def test_a_half_action_down_makes_the_roll_first(self, dice, zone):
        game = carriage("roof", "roof")
        game.next_round(dice=PHASES)
        strike(game)
        assert "Resolve + Balance, 3k2 vs TN 20" in game.do("climb", "Ada", half=True, dice=dice)
        assert game["Ada"].zone == zone


@pytest.mark.rule("7thsea/jolt")
class TestJolt:
    def test_the_roof_rolls_resolve_and_balance_at_20_and_the_tally_is_untouched(self):
        game = carriage("roof", "side")
        assert "Resolve + Balance, 3k2 vs TN 20" in game.do("jolt", dice=[10, 2, 8, 1])
        assert "balance" not in game.next_round(dice=PHASES)

    def test_everyone_on_the_roof_rolls_unless_one_is_named(self):
        game = carriage("roof", "roof")
        assert game.do("jolt", modifier=30, dice=[1] * 5).count("is jolted") == 2
        assert game.do("jolt", who="Bo", modifier=30, dice=[1] * 2).count("is jolted") == 1

    def test_a_crowds_odds_are_that_all_stay_on(self):
        game = carriage("roof", "roof", foe="Balance 2")
        ada, bo = (game.odds("jolt", who=name).aim for name in ("Ada", "Bo"))
        odds = game.odds("jolt")
        assert (odds.aim, odds.outcomes) == (ada * bo, {"Ada falls": 1 - ada, "Bo falls": 1 - bo})

    def test_an_empty_roof_is_refused(self):
        with pytest.raises(Refusal, match="Nobody is standing on the roof"):
            carriage().do("jolt")


@pytest.mark.rule("7thsea/fall")
class TestFall:
    def test_a_catch_costs_an_unexploded_d10_and_ends_on_the_side(self):
        game = carriage("roof", sheet="Swinging 1")
        assert "3k2 vs TN 15" in game.do("fall", "Ada", dice=[8, 7, 1, 10, *TOUGH])
        assert (game["Ada"].zone, wounds(game["Ada"])) == ("side", (10, 0))

    @pytest.mark.parametrize(
        ("d4", "rolling", "flesh"),
        [(1, [5, 4, 1], 25), (2, [5, 4, 1], 25), (3, [5, 4, 1], 25), (3, [5, 5, 1], 10), (4, [], 10)],
    )
    def test_the_wheels_add_15_unless_rolling_makes_10_or_it_is_the_rear(self, d4, rolling, flesh):
        game = carriage("roof", sheet="Rolling 1")
        game.do("fall", "Ada", dice=[*NO_CATCH, d4, *rolling, *TOUGH])
        assert (game["Ada"].zone, wounds(game["Ada"])) == ("ground", (flesh, 0))

    def test_a_named_direction_and_never_catch_skip_their_rolls(self):
        game = carriage("roof", sheet="never catch")
        game.do("fall", "Ada", direction="rear", dice=[1, 1, 1])
        assert wounds(game["Ada"]) == (0, 1)

    def test_someone_knocked_out_saves_themselves_from_nothing(self):
        game = carriage("roof", sheet="dramatic 4")
        assert "is run over" in game.do("fall", "Ada", dice=[2])

    def test_only_someone_aboard_can_fall(self):
        with pytest.raises(Refusal, match="Choose someone aboard"):
            carriage("ground").do("fall", "Ada")
