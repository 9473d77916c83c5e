from random import Random

import pytest

from bot.rules.files.scenario import read_scenario
from bot.rules.model.refusal import Refusal
from bot.rules.systems.seventh_sea import SYSTEM
from tests.rules.game import ANN, Game
from tests.rules.seventh_sea.carriage import ADA, wounds

pytestmark = pytest.mark.rule("7thsea/driving")
TOUGH = [9, 9, 9]
PHASES = [1, 2]


def road(more, zone="roof", sheet="", speed=20):
    """Round 1 of a road with no random hazards. A Round at 20 mph is 59 yards."""
    game = Game(SYSTEM)
    text = (
        f'system = "7thsea"\nspeed = {speed}\ncars = ["carriage", "coach"]\noptions.hazards = "off"\n{more}'
    )
    game.scene = read_scenario({"7thsea": SYSTEM}, f'{text}\nplayers.side = "Heroes"', Random(0))
    game.add("Ada", f"{ADA}, {sheet}", by=ANN, side="Heroes", car=1, zone=zone)
    game.next_round()
    return game


def test_the_driver_changes_the_speed_by_10_an_action_and_so_stops_short_of_a_gap():
    game = road('route = [{ at = 50, kind = "gap" }]')
    game.do("drive", "Ada", pace="slower", dice=[])
    game.next_round(dice=PHASES)
    game.do("drive", "Ada", pace="slower", dice=[])
    game.next_round(dice=PHASES)
    assert (game.scene.speed, game.scene.distance, game.scene.wrecked) == (0, 29, False)


def test_driving_needs_the_box_to_oneself_and_horses_in_hand():
    with pytest.raises(Refusal, match="driver's seat"):
        road("", "inside").do("drive", "Ada", pace="faster")
    with pytest.raises(Refusal, match="no faster"):
        road("", speed=30).do("drive", "Ada", pace="faster")
    game = road("")
    game.add("Bo", side="Foes", car=1, zone="roof")
    with pytest.raises(Refusal, match="on the box too"):
        game.do("drive", "Ada", pace="slower")
    game.do("runaway")
    with pytest.raises(Refusal, match="bolted"):
        game.do("drive", "Ada", pace="slower")


@pytest.mark.parametrize(
    ("feature", "roll"),
    [
        ('kind = "overhead"', "Wits + Balance, 3k2 vs TN 15"),
        ('kind = "tunnel", length = 100', "Wits + Balance, 3k2 vs TN 15"),
        ('kind = "curve", limit = 15', "Resolve + Balance, 3k2 vs TN 20"),
    ],
)
def test_an_arch_a_tunnel_and_a_bend_play_the_roads_own_hazards(feature, roll):
    assert roll in road(f"route = [{{ at = 50, {feature} }}]").next_round(dice=[10, 5, 9, 1, *PHASES])


def test_the_end_of_the_road_is_a_runaways_crash_and_ends_the_runaway():
    game = road('route = [{ at = 50, kind = "end" }]')
    game.do("runaway", rounds=5)
    game.next_round(dice=[*TOUGH, *PHASES])
    assert (wounds(game["Ada"]), game.scene.wrecked, game.scene.state.runaway) == ((10, 0), True, 0)


def test_a_sudden_stop_does_not_meet_an_objective_to_stop():
    game = road('objectives = [{ side = "Heroes", goal = "stop" }]', "inside")
    game.do("gm hazard", roll=1)
    assert not game.scene.winner
    game.do("gm speed", to=0)
    assert game.scene.winner == "Heroes"


def test_a_locked_door_bars_the_way_until_a_gun_blows_it():
    game = road(
        'things = [{ name = "Door", kind = "door", car = 2, zone = "inside" }]', "inside", "Firearms 1"
    )
    with pytest.raises(Refusal, match="locked"):
        game.do("move", "Ada", car=2)
    assert "3k2 vs TN 10" in game.do("open", "Ada", method="blow", dice=[5, 5, 1])
    game.do("move", "Ada", car=2)
    assert not game["Ada"].sheet.ready(game["Ada"].sheet.weapons[0])


def test_a_lock_is_not_blown_without_a_loaded_gun():
    game = road('things = [{ name = "Box", kind = "safe", car = 1, zone = "inside" }]', "inside")
    with pytest.raises(Refusal, match="loaded gun"):
        game.do("open", "Ada", method="blow", dice=[])


def test_stepping_down_at_a_halt_is_a_getaway():
    game = road('objectives = [{ side = "Heroes", goal = "escape" }]', "side", speed=0)
    game.do("move", "Ada", zone="ground")
    assert (game.scene.winner, SYSTEM.where(game.scene, game["Ada"])) == ("Heroes", "clean away")
