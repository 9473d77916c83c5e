from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.odds import percent
from bot.rules.systems.deadlands import SYSTEM
from bot.rules.systems.deadlands.train import speed_factor
from tests.rules.deadlands.helpers import CRITICAL, FAIL, ada, harm, next_round, place, train
from tests.rules.game import ANN, Game


@pytest.mark.rule("deadlands/speed-factor")
class TestSpeedFactor:
    @pytest.mark.parametrize(("mph", "sf"), [(0, 0), (4, 0), (5, 1), (13, 1), (25, 3), (57, 6), (200, 20)])
    def test_it_is_a_point_per_ten_mph_with_fives_rounding_up(self, mph, sf):
        assert speed_factor(mph) == sf

    def test_at_sf_0_a_failed_flip_throws_no_damage_dice(self):
        game = train("ground", speed=4)
        assert "unhurt" in ada(game, "flip", FAIL)
        assert place(game) == (3, "ground")

    def test_at_sf_0_fixed_damage_still_applies(self):
        game = train("roof", speed=4)
        ada(game, "leap", [*FAIL, 1, 1], car=4)
        assert harm(game) == (True, 1)

    @pytest.mark.parametrize(
        ("start", "action", "end"),
        [("ground", "flip", "side"), ("riding", "board", "side"), ("roof", "jump-off", "ground")],
    )
    def test_at_a_stand_getting_on_and_off_needs_no_roll(self, start, action, end):
        game = train(start, speed=0)
        ada(game, action)
        assert place(game) == (3, end)


@pytest.mark.rule("deadlands/flip")
class TestFlip:
    def test_agility_d8_and_strength_d6_at_30_mph_is_eleven_and_a_half_percent(self):
        aim = train("ground", speed=30).odds("flip", "Ada").aim
        assert (aim, percent(aim)) == (Fraction(3, 8) * Fraction(11, 36), "11.5%")

    def test_agility_and_then_strength_at_4_plus_sf_reach_the_chosen_cars_side(self):
        game = train("ground", speed=30)
        ada(game, "flip", [7, 2, 6, 1, 2], car=5)
        assert place(game) == (5, "side")

    def test_failing_agility_deals_sf_d4(self):
        game = train("ground", speed=30)
        assert "3d4 vs Toughness 6: 1+2+3 = 6" in ada(game, "flip", [6, 2, 1, 2, 3])
        assert (place(game), harm(game)) == ((3, "ground"), (True, 0))

    def test_failing_strength_deals_sf_d8(self):
        game = train("ground", speed=30)
        assert "3d8 vs Toughness 6: 7+2+1 = 10" in ada(game, "flip", [8, 3, 2, 4, 5, 7, 2, 1])
        assert (place(game), harm(game)) == ((3, "ground"), (True, 1))

    def test_it_starts_on_the_ground_and_needs_a_real_car(self):
        with pytest.raises(Refusal, match="deadlands board"):
            ada(train("riding"), "flip")
        with pytest.raises(Refusal, match="no car 7"):
            ada(train("ground"), "flip", car=7)


@pytest.mark.rule("deadlands/board-mounted")
class TestBoardMounted:
    def test_riding_at_4_plus_sf_and_agility_at_2_plus_sf_come_in_one_action(self):
        game = train("riding")
        ada(game, "board", [6, 2, 4, 2], car=4)
        assert place(game) == (4, "side")

    def test_a_plain_failure_of_riding_costs_nothing_and_carries_no_penalty(self):
        game = train("riding")
        ada(game, "board", [5, 2])
        assert (place(game), harm(game)) == ((3, "riding"), (False, 0))
        ada(game, "board", [6, 2, 4, 2])
        assert place(game) == (3, "side")

    def test_once_lined_up_only_agility_is_repeated(self):
        game = train("riding")
        ada(game, "board", [6, 2, *FAIL])
        assert "Riding" not in ada(game, "board", [4, 2])
        assert place(game) == (3, "side")

    def test_another_car_needs_lining_up_again(self):
        game = train("riding")
        ada(game, "board", [6, 2, *FAIL])
        assert "Riding d8 vs 6" in ada(game, "board", FAIL, car=4)

    @pytest.mark.parametrize("rolls", [CRITICAL, [6, 2, *CRITICAL]])
    def test_a_critical_failure_of_either_roll_unhorses_for_sf_d4_plus_sf(self, rolls):
        game = train("riding")
        assert "2d4+2 vs Toughness 6: 3+1+2 = 6" in ada(game, "board", [*rolls, 3, 1])
        assert place(game) == (3, "ground")

    def test_eight_bandits_board_with_one_command_and_no_question(self):
        game = Game(SYSTEM, "holdup")
        game.do("board", "Bandits", dice=[7, 5] * 8, car=4)
        assert [who.zone for who in game.scene.characters if who.group] == ["side"] * 8


@pytest.mark.rule("deadlands/flung")
class TestFlung:
    def test_agility_at_10_catches_the_side(self):
        game = train("roof")
        game.do("fling", "Ada", dice=[8, 2, 2])
        assert place(game) == (3, "side")

    def test_failure_deals_sf_d8_and_ends_on_the_ground(self):
        game = train("roof")
        assert "2d8 vs Toughness 6: 7+7 = 14" in game.do("fling", "Ada", dice=[8, 1, 2, 7, 7])
        assert (place(game), harm(game)) == ((3, "ground"), (True, 2))

    def test_the_incapacitated_get_no_roll(self):
        game = train("roof", sheet="extra")
        game.do("gm hurt", "Ada")
        game.do("fling", "Ada", dice=[1, 1])
        assert place(game) == (3, "ground")

    def test_only_the_marshal_flings_and_only_those_aboard(self):
        with pytest.raises(Refusal, match="Only the GM"):
            ada(train("roof"), "fling")
        with pytest.raises(Refusal, match="Only someone aboard"):
            train("ground").do("fling", "Ada")


@pytest.mark.rule("deadlands/jump-off")
class TestJumpOff:
    def test_failure_lands_for_sf_d6_with_no_soak(self):
        game = train("roof")
        ada(game, "jump-off", [5, 2, 5, 5])
        assert (place(game), harm(game)) == ((3, "ground"), (True, 1))

    def test_success_earns_a_soak_that_is_free_and_unasked(self):
        game = train("roof", sheet="chips 1")
        ada(game, "jump-off", [6, 2, 5, 5, 4, 2])
        assert (harm(game), game["Ada"].sheet.chips, game.question) == ((False, 0), 1, None)

    def test_without_a_wound_there_is_nothing_to_soak(self):
        game = train("roof")
        ada(game, "jump-off", [6, 2, 4, 4])
        assert harm(game) == (True, 0)

    def test_the_odds_of_a_wound_count_the_free_soak(self):
        # At SF 1 against Toughness 2, a d6 deals k wounds on reaching 2+4k, and Vigor d6 soaks k at 4k.
        def reaches(total):
            aces, rest = divmod(total - 1, 6)
            return Fraction(6 - rest, 6 ** (aces + 1))

        clean = 1 - Fraction(4, 8) * Fraction(4, 6)
        unsoaked = sum(
            (reaches(2 + 4 * k) - reaches(6 + 4 * k)) * (1 - reaches(4 * k)) ** 2 for k in range(1, 40)
        )
        odds = train("roof", speed=10, sheet="Toughness 2").odds("jump-off", "Ada")
        assert odds.outcomes["Ada is wounded"] == pytest.approx((1 - clean) * reaches(6) + clean * unsoaked)

    def test_nobody_jumps_from_underneath(self):
        with pytest.raises(Refusal, match="but underneath"):
            ada(train("under"), "jump-off")


@pytest.mark.rule("deadlands/marshal")
class TestMarshal:
    @pytest.mark.parametrize(
        ("zone", "action", "roll", "pool"),
        [
            ("roof", "jump-off", FAIL, "2d6+1d6"),
            ("roof", "fling", FAIL, "2d8+1d6"),
            ("riding", "board", CRITICAL, "2d4+1d6+2"),
        ],
    )
    def test_terrain_adds_to_a_jump_a_flinging_and_a_fall_from_a_horse(self, zone, action, roll, pool):
        game = train(zone, terrain_damage="1d6")
        assert f"{pool} vs Toughness" in game.do(action, "Ada", dice=[*roll, 1, 1, 1])

    def test_terrain_adds_nothing_to_a_failed_flip(self):
        assert "2d4 vs" in ada(train("ground", terrain_damage="1d6"), "flip", [*FAIL, 1, 1])

    @pytest.mark.parametrize("value", ["rocks", "100d6", "1d1000"])
    def test_terrain_is_none_or_a_few_dice(self, value):
        with pytest.raises(Refusal):
            train("roof", terrain_damage=value)

    def test_a_fall_that_incapacitates_offers_the_wheels_once_for_sf_d20_plus_sf(self):
        game = train("roof")
        game.do("gm hurt", "Ada", amount=3)
        ada(game, "jump-off", [*FAIL, 5, 5, 5, 6, 1])
        assert [button.action for button in game.result.suggestions] == ["wheels"]
        assert not game.question
        with pytest.raises(Refusal, match="Only the GM"):
            ada(game, "wheels")
        assert "2d20+2 vs Toughness 6: 9+9+2 = 20" in game.do("wheels", "Ada", dice=[9, 9, 2, 2])
        assert game["Ada"].sheet.dead
        with pytest.raises(Refusal, match="clear of the wheels"):
            game.do("wheels", "Ada")

    def test_a_lesser_fall_offers_no_wheels(self):
        game = train("roof")
        ada(game, "jump-off", [*FAIL, 5, 5])
        assert not game.result.suggestions
        assert "wheels" not in game.menu("Ada")


@pytest.mark.rule("deadlands/moving-about")
class TestLeftBehind:
    def test_someone_who_fell_is_gone_at_the_end_of_the_next_round(self):
        game = train("ground")
        next_round(game)
        ada(game, "flip", [*FAIL, 1, 1])
        next_round(game)
        ada(game, "flip", [*FAIL, 1, 1])
        assert "About to be left behind: Ada" in game.board.notes
        assert "The train leaves Ada behind." in next_round(game)
        assert game["Ada"].zone == "gone"
        assert game.menu("Ada", by=ANN) == {}

    @pytest.mark.parametrize(
        ("action", "options"), [("gm place", {"zone": "ground"}), ("move", {"zone": "riding"})]
    )
    def test_being_placed_or_mounting_up_stops_the_clock(self, action, options):
        game = train("ground")
        ada(game, "flip", [*FAIL, 1, 1])
        game.do(action, "Ada", **options)
        for _ in range(3):
            next_round(game)
        assert game["Ada"].zone == options["zone"]

    def test_a_standing_train_leaves_nobody_behind(self):
        game = train("ground")
        ada(game, "flip", [*FAIL, 1, 1])
        game.do("gm speed", to=0)
        for _ in range(3):
            next_round(game)
        assert game["Ada"].zone == "ground"
