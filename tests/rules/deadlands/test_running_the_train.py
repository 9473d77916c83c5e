from fractions import Fraction

import pytest

from bot.rules.model.refusal import Refusal
from tests.rules.deadlands.helpers import CRITICAL, FAIL, PASS, ada, harm, next_round, place, train

SIX = [6, 1, 2]


def loose(game):
    return {number: car.adrift for number, car in enumerate(game.scene.cars, 1) if car.adrift is not None}


def cab(**options):
    return train("inside", 1, sheet="Driving d8", **options)


@pytest.mark.rule("deadlands/drive")
class TestDrive:
    @pytest.mark.parametrize(
        ("speed", "options", "dice", "after"),
        [
            (20, {}, PASS, 30),
            (20, {}, [8, 4, 2], 50),
            (20, {"to": 25}, [8, 4, 2], 25),
            (20, {}, FAIL, 20),
            (20, {"manoeuvre": "stop"}, PASS, 10),
            (15, {"manoeuvre": "stop"}, [8, 1, 2], 0),
            (0, {"manoeuvre": "start"}, PASS, 10),
            (195, {}, PASS, 200),
        ],
    )
    def test_a_success_and_each_raise_are_worth_up_to_10_mph(self, speed, options, dice, after):
        game = cab(speed=speed)
        ada(game, "drive", dice, **options)
        assert game.scene.speed == after

    def test_reversing_needs_a_standstill_and_lasts_until_the_next(self):
        game = cab(speed=10)
        with pytest.raises(Refusal, match="must be standing"):
            ada(game, "drive", manoeuvre="reverse")
        ada(game, "drive", PASS, manoeuvre="stop")
        ada(game, "drive", PASS, manoeuvre="reverse")
        assert "The train is running in reverse." in game.board.notes
        ada(game, "drive", PASS, manoeuvre="stop")
        assert not game.board.notes

    def test_it_takes_the_cab_and_steam(self):
        with pytest.raises(Refusal, match="inside the locomotive"):
            ada(train("inside"), "drive")
        with pytest.raises(Refusal, match="fire is out"):
            ada(cab(in_steam="off"), "drive")


@pytest.mark.rule("deadlands/learn-driving")
def test_2d6_hours_with_an_engineer_teach_driving_d4():
    game = train("inside", 1)
    with pytest.raises(Refusal, match="an engineer in the cab"):
        ada(game, "learn")
    game.add("Casey", "Engineer", car=1, zone="inside")
    assert "After 9 hours and an Advance" in ada(game, "learn", [6, 3])
    assert str(game["Ada"].sheet.traits["Driving (Locomotive)"]) == "d4"
    with pytest.raises(Refusal, match="already has"):
        ada(game, "learn")


@pytest.mark.rule("deadlands/couple-standing")
class TestAtAStand:
    def test_one_driving_roll_uncouples_and_another_couples(self):
        game = train("ground", speed=0, sheet="Driving d6")
        ada(game, "uncouple", PASS)
        assert loose(game) == {4: 0}
        ada(game, "couple", PASS)
        assert not loose(game)

    @pytest.mark.parametrize(("dice", "parted"), [([5, 2], {}), ([*SIX, 5, 2], {}), ([*SIX, *SIX], {4: 0})])
    def test_the_other_way_is_smarts_at_6_and_then_strength_at_6(self, dice, parted):
        game = train("between", speed=0)
        ada(game, "uncouple", dice, method="force")
        assert loose(game) == parted

    def test_a_critical_failure_is_an_injury_left_to_the_marshal(self):
        game = train("between", speed=0)
        assert "serious injury" in ada(game, "uncouple", CRITICAL)
        assert harm(game) == (False, 0)

    def test_it_takes_an_engine_and_a_tool(self):
        with pytest.raises(Refusal, match="engine in steam"):
            ada(train("between", speed=0, in_steam="off"), "uncouple")
        with pytest.raises(Refusal, match="take a tool"):
            ada(train("between", speed=0), "uncouple", method="no-tool")


@pytest.mark.rule("deadlands/get-between")
class TestGetBetween:
    @pytest.mark.parametrize(
        ("sheet", "options", "roll"),
        [
            ("", {}, "Climbing d6 vs 4"),
            ("no Climbing", {}, "Agility d8 vs 6"),
            ("", {"trait": "agility"}, "Agility d8 vs 6"),
        ],
    )
    def test_the_default_is_the_roll_with_the_better_odds(self, sheet, options, roll):
        game = train("side", sheet=sheet)
        assert roll in ada(game, "get-between", [2, 6, 1], **options)
        assert place(game) == (3, "between")

    @pytest.mark.parametrize(
        ("dice", "zone"), [([*FAIL, 1, 1], "between"), ([*CRITICAL, 1, 1, 1, 1], "ground")]
    )
    def test_failure_is_as_for_a_leap(self, dice, zone):
        game = train("roof")
        assert "2d6+10" in ada(game, "get-between", dice)
        assert place(game) == (3, zone)

    def test_from_the_last_car_it_is_the_gap_in_front(self):
        game = train("inside", 6)
        ada(game, "get-between", PASS)
        assert place(game) == (5, "between")


@pytest.mark.rule("deadlands/uncouple-moving")
class TestOnTheMove:
    @pytest.mark.parametrize(
        ("method", "rounds", "again", "tn"), [("skill", 1, 1, 4), ("force", 2, 2, 6), ("no-tool", 4, 2, 8)]
    )
    def test_the_roll_comes_in_the_last_round_and_failure_repeats_only_the_pin(
        self, method, rounds, again, tn
    ):
        game = train("between", sheet="Driving d10, Strength d10")
        for length, face in ((rounds, tn - 1), (again, tn)):
            assert not loose(game)
            for work in range(1, length + 1):
                next_round(game)
                ada(game, "uncouple", [face, 2] if work == length else [], method=method)
        assert loose(game) == {4: 20}

    def test_work_comes_once_a_round(self):
        game = train("between")
        next_round(game)
        ada(game, "uncouple")
        with pytest.raises(Refusal, match="next round"):
            ada(game, "uncouple")

    def test_the_odds_are_those_of_the_last_rounds_roll(self):
        assert train("between").odds("uncouple", "Ada", method="force").aim == Fraction(11, 36)

    def test_tallow_adds_one(self):
        game = train("between", sheet="Driving d6")
        ada(game, "uncouple", FAIL, tallow=True)
        assert loose(game) == {4: 20}

    def test_tallow_put_on_in_the_first_round_counts_in_the_last(self):
        game = train("between", sheet="Strength d8")
        ada(game, "uncouple", tallow=True)
        ada(game, "uncouple", [5, 2])
        assert loose(game) == {4: 20}

    def test_a_critical_failure_deals_sf_d12(self):
        game = train("between", sheet="Driving d6")
        assert "2d12 vs Toughness 6: 11+1 = 12" in ada(game, "uncouple", [*CRITICAL, 11, 1])
        assert (place(game), loose(game)) == ((3, "between"), {})

    def test_moving_away_abandons_the_job(self):
        game = train("between")
        ada(game, "uncouple", method="force")
        ada(game, "move", car=3)
        ada(game, "get-between", PASS)
        assert "Round 1 of 2" in ada(game, "uncouple", method="force")

    def test_loose_cars_fall_behind_with_their_riders_and_can_be_coupled_when_both_parts_stand(self):
        game = train("between", sheet="Driving d6")
        game.add("Bo", "Agility d8, chips 0", car=4, zone="roof")
        ada(game, "uncouple", PASS)
        assert "Forward to car 3" in game.menu("Bo")["leap"]
        next_round(game)
        assert (loose(game), place(game, "Bo")) == ({4: 10}, (4, "roof"))
        with pytest.raises(Refusal, match="gap has opened"):
            game.do("leap", "Bo", car=3)
        assert game.menu("Ada")["move"] == ["Onto the side of car 3"]
        assert game.odds("jump-off", "Bo").aim == 1 - Fraction(4, 8) * Fraction(4, 6)
        assert "rolls to a stop" in next_round(game)
        with pytest.raises(Refusal, match="both parts"):
            ada(game, "couple")
        game.do("gm speed", to=0)
        ada(game, "couple", PASS)
        assert not loose(game)

    def test_it_starts_between_the_cars_and_only_once(self):
        with pytest.raises(Refusal, match="get-between"):
            ada(train("roof"), "uncouple")
        game = train("between", sheet="Driving d6")
        ada(game, "uncouple", PASS)
        with pytest.raises(Refusal, match="already uncoupled"):
            ada(game, "uncouple")


@pytest.mark.rule("deadlands/uncouple-below")
class TestFromBelow:
    def test_four_steps_each_repeat_on_failure_and_the_cars_part_after_the_third(self):
        game = train("under", sheet="Climbing d8, Strength d8")
        for step, (trait, tn) in enumerate(
            [("Climbing", 4), ("Strength", 6), ("Climbing", 4), ("Climbing", 6)]
        ):
            for face in (tn - 1, tn):
                assert bool(loose(game)) == (step == 3)
                assert place(game) == (3, "under")
                next_round(game)
                assert f"{trait} d8 vs {tn}" in ada(game, "uncouple", [face, 2])
        assert place(game) == (3, "side")

    def test_a_critical_failure_is_a_fall_for_sf_d20_with_nothing_added(self):
        game = train("under")
        assert "2d20 vs Toughness 6: 2+3 = 5" in ada(game, "uncouple", [*CRITICAL, 2, 3])
        assert place(game) == (3, "ground")

    def test_the_last_car_has_no_pin_to_pull(self):
        with pytest.raises(Refusal, match="No car follows"):
            ada(train("under", 6), "uncouple")


class TestOnceThePartsHaveDrawnApart:
    @pytest.fixture
    def game(self):
        game = train("between", sheet="Driving d6")
        ada(game, "uncouple", PASS)
        next_round(game)
        next_round(game)
        game.do("gm speed", to=0)
        return game

    @pytest.mark.rule("deadlands/couple-standing")
    @pytest.mark.parametrize("zone", ["between", "under", "ground"])
    def test_cars_with_no_engine_cannot_be_uncoupled_at_a_stand(self, game, zone):
        game.do("gm place", "Ada", car=4, zone=zone)
        with pytest.raises(Refusal, match="engine in steam"):
            ada(game, "uncouple")

    @pytest.mark.rule("deadlands/uncouple-moving")
    @pytest.mark.parametrize(
        ("zone", "action"), [("roof", "leap"), ("under", "crawl"), ("inside", "move"), ("ground", "flip")]
    )
    def test_nobody_crosses_until_they_are_coupled_again(self, game, zone, action):
        game.do("gm place", "Ada", car=4, zone=zone)
        with pytest.raises(Refusal):
            ada(game, action, car=3)
        game.add("Casey", "Engineer", car=3, zone="side")
        game.do("couple", "Casey")
        ada(game, action, None, car=3)
