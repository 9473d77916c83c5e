import pytest

from bot.rules.files.scenario import read_scenario
from bot.rules.model.refusal import Refusal
from bot.rules.systems.seventh_sea import SYSTEM
from tests.rules.game import ANN
from tests.rules.seventh_sea.carriage import carriage, wounds

REAR_FALL = [1, 1, 4, 9, 9, 9]
STAYS_ON = [10, 5, 9, 1]
SCENARIO = 'system = "7thsea"\ncars = ["carriage"]\n'


@pytest.mark.rule("7thsea/moving-about")
class TestMovingAbout:
    @pytest.mark.parametrize(
        ("start", "options", "end"),
        [
            ("inside", {}, (1, "side")),
            ("side", {}, (1, "inside")),
            ("inside", {"car": 2}, (2, "inside")),
            ("ground", {}, (1, "riding")),
            ("riding", {"zone": "ground"}, (1, "ground")),
            ("roof", {}, (1, "side")),
        ],
    )
    def test_a_plain_move_is_one_action_and_no_roll(self, start, options, end):
        game = carriage(start, preset="train")
        game.next_round(dice=[2, 6])
        game.do("move", "Ada", dice=[], **options)
        assert (game["Ada"].car, game["Ada"].zone, game["Ada"].sheet.action_dice) == (*end, [6])

    @pytest.mark.parametrize(
        ("start", "options"),
        [
            ("inside", {"car": 3}),
            ("side", {"car": 2}),
            ("side", {"zone": "ground"}),
            ("ground", {"zone": "roof"}),
        ],
    )
    def test_anything_further_is_refused_with_the_ways_that_are_open(self, start, options):
        with pytest.raises(Refusal, match=r"not one move away\. Try `zone:"):
            carriage(start, preset="train").do("move", "Ada", **options)

    def test_a_move_from_the_side_to_the_roof_is_a_climb(self):
        assert "Brawn + Climbing" in carriage("side").do("move", "Ada", zone="roof", dice=[5] * 5)

    @pytest.mark.parametrize(("start", "tn"), [("riding", 15), ("ground", 20)])
    def test_boarding_is_brawn_and_swinging_and_ends_on_the_side(self, start, tn):
        game = carriage(start, sheet="Swinging 1")
        assert f"Brawn + Swinging, 4k3 vs TN {tn}" in game.do("board", "Ada", dice=[7] * 4)
        assert game["Ada"].zone == "side"

    def test_only_this_coach_and_the_next_can_be_boarded(self):
        game = carriage("riding", preset="train")
        with pytest.raises(Refusal, match="coach 1 or 2"):
            game.do("board", "Ada", car=3)

    def test_at_a_halt_getting_on_and_off_needs_no_roll(self):
        game = carriage("ground", speed=0)
        assert "on the side" in game.do("board", "Ada", dice=[])
        assert "on the ground" in game.do("move", "Ada", zone="ground", dice=[])

    def test_crossing_roofs_is_brawn_and_leaping_at_15(self):
        game = carriage("roof", sheet="Leaping 1", preset="train")
        assert "Brawn + Leaping, 4k3 vs TN 15" in game.do("move", "Ada", car=2, dice=[5] * 4)
        assert (game["Ada"].car, game["Ada"].zone) == (2, "roof")

    @pytest.mark.parametrize(("start", "action"), [("riding", "board"), ("roof", "move")])
    def test_failing_either_is_a_fall(self, start, action):
        game = carriage(start, preset="train")
        game.do(action, "Ada", car=2, dice=[1, 1, 1, *REAR_FALL])
        assert (game["Ada"].zone, wounds(game["Ada"])) == ("ground", (10, 0))

    def fallen(self):
        game = carriage("roof", "ground")
        game.next_round()
        game.do("fall", "Ada", dice=REAR_FALL)
        game.next_round()
        return game

    def test_the_fallen_are_gone_at_the_end_of_the_round_after(self):
        game = self.fallen()
        assert game["Ada"].zone == "ground"
        game.next_round()
        assert (game["Ada"].zone, game["Bo"].zone, game.menu("Ada", by=ANN)) == ("gone", "ground", {})

    def test_a_horse_or_a_halt_saves_them(self):
        mounted, halted = self.fallen(), self.fallen()
        mounted.do("move", "Ada")
        halted.do("gm speed", to=0)
        for game in (mounted, halted):
            game.next_round()
        assert (mounted["Ada"].zone, halted["Ada"].zone) == ("riding", "ground")


@pytest.mark.rule("7thsea/hazards")
class TestHazards:
    def test_a_d10_opens_each_round_while_moving(self):
        game, names = carriage(None), []
        game.option("hazards", "on")
        for face in range(1, 11):
            game.next_round(dice=[face])
            names.append(game.scene.hazard)
        assert names == ["Sudden stop", *["Sharp turn"] * 2, "Low arch", "Cobbles", *["Open road"] * 5]
        game.do("gm speed", to=0)
        assert "No hazard" in game.next_round(dice=[])

    def test_a_sudden_stop_jolts_and_halts_until_next_round(self):
        game = carriage("roof", "inside", speed=14)
        assert "vs TN 20" in game.do("gm hazard", roll=1, dice=STAYS_ON)
        assert game.scene.speed == 0
        game.next_round()
        assert game.scene.speed == 14

    def test_the_gms_speed_overrules_a_sudden_stop(self):
        game = carriage()
        game.do("gm hazard", roll=1)
        game.do("gm speed", to=0)
        game.next_round()
        assert game.scene.speed == 0

    def test_a_sharp_turn_jolts(self):
        game = carriage("roof", "side")
        game.do("gm hazard", roll=2, dice=[1, 1, 1, *REAR_FALL])
        assert (game["Ada"].zone, game.scene.speed) == ("ground", 10)

    def test_a_low_arch_is_wits_and_balance_at_15_or_a_hit_of_2k1(self):
        game = carriage("roof", "side")
        assert "Wits + Balance, 3k2 vs TN 15" in game.do("gm hazard", roll=4, dice=[8, 7, 1])
        game.do("gm hazard", roll=4, dice=[7, 7, 1, 6, 3, 9, 9, 9])
        assert wounds(game["Ada"]) == (6, 0)
        assert "Resolve + Balance, 3k2 vs TN 20" in game.next_round()

    def test_cobbles_are_a_raise_on_climbing_for_the_round(self):
        game = carriage()
        plain = game.odds("climb", "Ada").aim
        game.do("gm hazard", roll=5)
        assert (
            game.odds("climb", "Ada").aim
            == game.odds("roll", "Ada", trait="brawn", knack="climbing", tn=20).aim
        )
        game.next_round()
        assert game.odds("climb", "Ada").aim == plain

    def test_a_gms_own_event_can_hamper_attacks_and_balance_and_throw_people_off(self):
        game = carriage("roof", "side")
        event = """
            round = 1
            name = "Ford"
            conditions = { attacks = 1, balance = 2 }
            rule = "thrown-off"
            zones = ["side"]
        """
        game.scene.events = read_scenario(
            {"7thsea": SYSTEM}, f"{SCENARIO}[[events]]\n{event}", game.rng
        ).events
        game.next_round(dice=[1, 1, 4, 9, 9, 1, 2, 3, 4])
        assert game["Bo"].zone == "ground"
        assert "vs TN 30" in game.do("jolt", modifier=30)
        game.do("gm place", "Bo", zone="roof")
        assert "vs TN 15" in game.do("attack", "Bo", dice=[1] * 3)


@pytest.mark.rule("7thsea/runaway")
class TestRunaway:
    def test_at_zero_everyone_aboard_takes_10_flesh_wounds(self):
        game = carriage("inside", "riding")
        game.do("runaway", rounds=2)
        game.next_round()
        game.next_round()
        assert "Runaway: 1 Round to the crash (house rule)" in game.board.notes
        assert "Crash!" in game.next_round(dice=[9, 9, 9, 1, 2, 3, 4])
        assert (wounds(game["Ada"]), wounds(game["Bo"]), game.scene.speed) == ((10, 0), (0, 0), 0)

    def test_wits_and_drive_carriage_at_20_stops_it_with_a_jolt(self):
        game = carriage("roof", "roof", sheet="Drive Carriage 1", foe="Balance 1")
        game.do("runaway")
        assert "tear on" in game.do("rein-in", "Ada", dice=[10, 1, 8, 1])
        told = game.do("rein-in", "Ada", dice=[10, 2, 8, 1, *STAYS_ON, *STAYS_ON])
        assert "Wits + Drive Carriage, 3k2 vs TN 20" in told
        assert (told.count("is jolted"), game.scene.speed, game.scene.state.runaway) == (2, 0, 0)

    def test_reining_in_needs_a_runaway_and_the_roof(self):
        game = carriage()
        with pytest.raises(Refusal, match="horses are in hand"):
            game.do("rein-in", "Ada")
        game.do("runaway")
        with pytest.raises(Refusal, match="reins are on the roof"):
            game.do("rein-in", "Ada")

    def test_it_sets_a_standing_carriage_moving_and_can_be_called_off(self):
        game = carriage(speed=0)
        game.do("runaway")
        game.do("runaway", rounds=0)
        assert (game.scene.speed, game.scene.state.runaway) == (10, 0)

    def test_a_scenario_can_open_with_one_or_bolt_later(self):
        assert carriage(None, preset="runaway").scene.state.runaway == 5
        game = carriage(None, preset="convoy")
        for _ in range(4):
            game.next_round()
        assert game.scene.state.runaway == 3
        with pytest.raises(Refusal, match="from 1 to 20 Rounds"):
            read_scenario({"7thsea": SYSTEM}, f'{SCENARIO}[setup]\nrunaway = "soon"', game.rng)
