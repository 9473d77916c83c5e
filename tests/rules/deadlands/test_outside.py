from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from bot.rules.systems.deadlands import SYSTEM
from tests.rules.deadlands.helpers import CRITICAL, FAIL, PASS, ada, harm, next_round, place, train
from tests.rules.game import ANN, BEN, Game

CATCH = [8, 2, 2]
EIGHT = [6, 2, 2]


@pytest.mark.rule("deadlands/climb-ladder")
class TestLadder:
    def test_climbing_at_4_goes_up_from_the_side_and_down_from_the_roof(self):
        game = train("side")
        ada(game, "climb", PASS)
        assert place(game) == (3, "roof")
        ada(game, "climb", PASS)
        assert place(game) == (3, "side")

    @pytest.mark.parametrize("car", [1, 2])
    def test_the_locomotive_and_tender_have_no_ladder(self, car):
        with pytest.raises(Refusal, match="no ladder"):
            ada(train("side", car), "climb")

    def test_a_flatcar_has_none_by_a_labelled_ruling(self):
        game = train("side")
        game.do("gm car", do="change", car=3, kind="flatcar")
        with pytest.raises(Refusal, match="ruling"):
            ada(game, "climb")
        assert "flatcar" in SYSTEM.rulebook.rules["climb-ladder"].ruling

    def test_a_critical_failure_flings(self):
        assert "Ada is flung off" in ada(train("side"), "climb", [*CRITICAL, *CATCH])


@pytest.mark.rule("deadlands/serial-rolls")
class TestSerialRolls:
    def test_each_failure_is_minus_one_and_the_third_try_is_the_last_chance(self):
        game = train("side")
        ada(game, "climb", FAIL)
        assert "4-1 = 3. Failed." in ada(game, "climb", PASS)
        told = ada(game, "climb", [5, 2, *CATCH])
        assert "Last Chance. Climbing d6, -2 for failed tries vs 4" in told
        assert "flung" in told
        assert "failed tries" not in ada(game, "climb", PASS)

    @pytest.mark.parametrize("tries", [2, 4])
    def test_the_marshal_can_move_the_last_chance(self, tries):
        game = train("side", last_chance=tries)
        for _ in range(tries - 1):
            assert "flung" not in ada(game, "climb", FAIL)
        assert "flung" in ada(game, "climb", [*FAIL, *CATCH])

    def test_a_try_comes_once_a_round_and_the_count_is_kept(self):
        game = train("side")
        next_round(game)
        ada(game, "climb", FAIL)
        with pytest.raises(Refusal, match="next round"):
            ada(game, "climb")
        assert game.odds("climb", "Ada").aim == 1 - Fraction(4, 6) ** 2
        next_round(game)
        assert "-1 for failed tries" in ada(game, "climb", [5, 2])

    def test_the_count_holds_for_someone_who_steps_inside_and_out_again(self):
        game = train("side")
        ada(game, "climb", FAIL)
        ada(game, "move", zone="inside")
        ada(game, "move", zone="side")
        ada(game, "climb", PASS)
        assert place(game) == (3, "side")
        ada(game, "climb-under", FAIL)
        assert "Last Chance" in ada(game, "climb", [5, 2, *CATCH])


@pytest.mark.rule("deadlands/walk-roof")
class TestWalk:
    def test_one_roll_serves_until_they_leave_the_roofs(self):
        game = train("roof")
        ada(game, "walk", PASS)
        ada(game, "cross", car=4)
        with pytest.raises(Refusal, match="already has their footing"):
            ada(game, "walk")
        ada(game, "climb", PASS)
        ada(game, "climb", PASS)
        assert "walk" in game.menu("Ada", by=ANN)

    def test_the_marshal_can_call_for_another_roll_with_a_modifier(self):
        game = train("roof")
        ada(game, "walk", PASS)
        assert "A stumble" in game.do("walk", "Ada", dice=[*PASS, 5, 2], modifier=-1)

    def test_failing_to_recover_deals_1d12_and_they_stay_on_the_roof(self):
        game = train("roof")
        assert "1d12 vs Toughness 6: 11" in ada(game, "walk", [*FAIL, *FAIL, 11])
        assert (place(game), harm(game)) == ((3, "roof"), (True, 1))

    @pytest.mark.parametrize("rolls", [CRITICAL, [*FAIL, *CRITICAL]])
    def test_a_critical_failure_of_either_roll_flings(self, rolls):
        game = train("roof")
        ada(game, "walk", [*rolls, *CATCH])
        assert place(game) == (3, "side")


@pytest.mark.rule("deadlands/cross-roofs")
class TestCross:
    def test_it_needs_no_roll_and_costs_the_round(self):
        game = train("roof", 5)
        next_round(game)
        ada(game, "walk", PASS)
        ada(game, "cross")
        assert place(game) == (4, "roof")
        assert game.board.order[0].done
        assert not {"cross", "leap"} & game.menu("Ada").keys()

    def test_someone_not_yet_walking_rolls_for_the_trip_first(self):
        game = train("roof")
        ada(game, "cross", [*FAIL, *FAIL, 1], car=4)
        assert place(game) == (3, "roof")
        ada(game, "cross", PASS, car=4)
        assert place(game) == (4, "roof")


@pytest.mark.rule("deadlands/leap-roofs")
class TestLeap:
    def test_agility_at_4_is_its_only_roll(self):
        game = train("roof")
        ada(game, "leap", PASS, car=4)
        assert place(game) == (4, "roof")

    @pytest.mark.parametrize(("car", "gap"), [(4, 3), (2, 2)])
    def test_failure_drops_them_between_the_cars_for_2d6_plus_10(self, car, gap):
        game = train("roof")
        assert "2d6+10 vs Toughness 6: 2+2+10 = 14" in ada(game, "leap", [*FAIL, 2, 2], car=car)
        assert (place(game), harm(game)) == ((gap, "between"), (True, 2))

    def test_a_critical_failure_adds_sf_d20_plus_sf_as_a_second_roll(self):
        game = train("roof")
        assert "2d20+2 vs Toughness 6: 2+2+2 = 6" in ada(game, "leap", [*CRITICAL, 1, 1, 2, 2], car=4)
        assert (place(game), harm(game)) == ((3, "ground"), (True, 2))

    def test_it_reaches_only_the_next_roof_tender_or_deck(self):
        game = train("roof")
        game.do("gm car", do="change", car=4, kind="flatcar")
        assert game.menu("Ada")["leap"] == ["Forward to car 2", "Back to car 4"]
        with pytest.raises(Refusal, match="car 2 or 4, not 5"):
            ada(game, "leap", car=5)
        ada(game, "leap", PASS, car=4)
        assert place(game) == (4, "deck")


@pytest.mark.rule("deadlands/climb-under")
@pytest.mark.rule("deadlands/climb-out")
@pytest.mark.parametrize(
    ("start", "action", "end"),
    [("side", "climb-under", "under"), ("between", "climb-under", "under"), ("under", "climb-out", "side")],
)
class TestUndercarriage:
    def test_it_takes_climbing_at_8(self, start, action, end):
        game = train(start)
        ada(game, action, EIGHT)
        assert place(game) == (3, end)

    def test_a_critical_failure_is_a_fall_for_sf_d20_plus_sf(self, start, action, end):
        game = train(start)
        assert "2d20+2 vs" in ada(game, action, [*CRITICAL, 1, 1])
        assert place(game) == (3, "ground")

    def test_so_is_a_failed_last_chance(self, start, action, end):
        game = train(start)
        ada(game, action, [6, 1, 2])
        ada(game, action, EIGHT)
        assert place(game) == (3, start)
        assert "2d20+2 vs" in ada(game, action, [6, 3, 2, 1, 1])


@pytest.mark.rule("deadlands/climb-out")
def test_a_floor_hatch_is_entered_from_below_with_no_roll():
    game = train("under")
    with pytest.raises(Refusal, match="climb-out"):
        ada(game, "move", zone="inside")
    game.do("gm car", do="change", car=3, kind="boxcar hatch")
    ada(game, "move", zone="inside")
    assert place(game) == (3, "inside")


@pytest.mark.rule("deadlands/crawl-under")
class TestCrawl:
    def test_agility_at_6_travels_one_car(self):
        game = train("under")
        ada(game, "crawl", [6, 2], car=4)
        assert place(game) == (4, "under")

    def test_a_slip_deals_sf_d4_plus_sf_and_gains_no_ground(self):
        game = train("under")
        assert "2d4+2 vs" in ada(game, "crawl", [5, 2, 1, 1, 6, 1, 2])
        assert place(game) == (3, "under")

    def test_the_slips_wounds_count_against_holding_on(self):
        game = train("under", sheet="Strength d8, Toughness 4")
        told = ada(game, "crawl", [5, 2, 3, 3, 6, 2, 1, 1])
        assert "Strength d8, -1 wounded vs 6" in told
        assert "2d20+2 vs" in told
        assert place(game) == (3, "ground")

    def test_a_critical_failure_deals_the_falls_damage_alone(self):
        assert "2d4" not in ada(train("under"), "crawl", [*CRITICAL, 1, 1])

    def test_someone_whom_the_slip_takes_out_lets_go(self):
        game = train("under", sheet="extra, Toughness 4")
        ada(game, "crawl", [5, 3, 3, 1, 1])
        assert place(game) == (3, "ground")


@pytest.mark.rule("deadlands/crew")
class TestCrew:
    ROUTINE = (
        ("roof", 3, 20, "walk"),
        ("side", 3, 20, "climb"),
        ("inside", 1, 20, "drive"),
        ("ground", 3, 0, "uncouple"),
    )

    @pytest.mark.parametrize(("zone", "car", "speed", "action"), ROUTINE)
    def test_routine_work_needs_no_roll_until_the_marshal_demands_one(self, zone, car, speed, action):
        game = train(zone, car, speed=speed, sheet="crew")
        assert game.odds(action, "Ada").aim == 1
        assert "needs no roll" in ada(game, action)
        assert train(zone, car, speed=speed, sheet="crew", crew_rolls="on").odds(action, "Ada").aim < 1

    @pytest.mark.parametrize(
        ("zone", "action"), [("roof", "leap"), ("between", "uncouple"), ("ground", "flip")]
    )
    def test_stunts_are_never_routine(self, zone, action):
        assert train(zone, sheet="crew").odds(action, "Ada").aim < 1


@pytest.mark.rule("deadlands/moving-about")
class TestMove:
    @pytest.mark.parametrize(
        ("start", "exits"),
        [
            ((4, "inside"), [(3, "inside"), (5, "inside"), (4, "side")]),
            ((3, "inside"), [(4, "inside"), (3, "side")]),
            ((3, "side"), [(3, "inside")]),
            ((3, "between"), [(3, "side"), (4, "side")]),
            ((2, "roof"), [(1, "inside")]),
            ((1, "inside"), [(2, "roof"), (1, "side")]),
            ((3, "roof"), []),
            ((3, "under"), []),
            ((3, "ground"), [(3, "riding")]),
            ((3, "riding"), [(3, "ground"), *((car, "riding") for car in (1, 2, 4, 5, 6))]),
        ],
    )
    def test_these_steps_and_no_others_need_no_roll(self, start, exits):
        game = train(start[1], start[0])
        scene = game.scene
        assert len(game.menu("Ada").get("move", [])) == len(exits)
        for car, zone in exits:
            game.scene = scene
            ada(game, "move", car=car, zone=zone)
            assert place(game) == (car, zone)

    def test_a_car_or_a_zone_alone_will_do(self):
        game = train("inside")
        ada(game, "move", car=4)
        ada(game, "move", zone="side")
        assert place(game) == (4, "side")

    def test_a_move_that_needs_a_roll_names_the_stunts(self):
        with pytest.raises(Refusal, match=r"go inside car 3.*`/deadlands climb`"):
            ada(train("side"), "move", zone="roof")

    def test_a_horse_waits_for_a_rider_who_dismounts_but_not_for_one_who_boards(self):
        game = train("riding", speed=0)
        ada(game, "move", zone="ground")
        ada(game, "move", zone="riding")
        ada(game, "board")
        ada(game, "jump-off")
        with pytest.raises(Refusal):
            ada(game, "move", zone="riding")

    def test_the_last_car_has_no_gap_behind_it(self):
        with pytest.raises(Refusal, match="no between"):
            train("between", 6)


@pytest.mark.rule("deadlands/climb-ladder")
@pytest.mark.parametrize(("car", "advised"), [(1, False), (2, False), (3, True), (4, False)])
def test_a_refused_move_advises_a_climb_only_where_there_is_a_ladder(car, advised):
    game = Game(SYSTEM)
    game.do("gm car", do="change", car=4, kind="flatcar")
    game.add("Ada", car=car, zone="side")
    with pytest.raises(Refusal, match="Anywhere else takes") as refused:
        game.do("move", zone="under")
    assert ("`/deadlands climb`" in str(refused.value)) is advised


@pytest.mark.parametrize(("rule", "words"), [("climb-out", "same fall"), ("walk-roof", "you on the roof")])
def test_what_the_source_leaves_unsaid_is_marked_as_a_ruling(rule, words):
    assert words in SYSTEM.rulebook.rules[rule].ruling
    assert words not in SYSTEM.rulebook.rules[rule].source


def test_a_roll_that_fails_is_never_called_a_critical_success():
    assert "Success" not in ada(train("roof"), "trait", [8, 1, 6, 1], name="Agility", tn=20)


def test_another_player_is_never_the_default_target():
    game = train("roof")
    game.add("Bo", by=BEN, car=3, zone="roof")
    assert "attack" not in game.menu("Ada", by=ANN)
    with pytest.raises(Refusal, match="No foe"):
        ada(game, "attack")
