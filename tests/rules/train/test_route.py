import pytest

from bot.rules.runtime.hooks.route import RouteRules
from bot.rules.train import route
from tests.rules.train.plain import FAIL, PASS, PLAIN, cut_loose, staged, thing

pytestmark = pytest.mark.rule("train/route")


def one(kind, at, more=""):
    return f'route = [{{kind = "{kind}", at = {at}{more and ", " + more}}}]\n'


def hazards(game, rounds):
    return [(game.next_round(), game.scene.hazard)[1] for _ in range(rounds)]


@pytest.mark.parametrize(
    ("mph", "seconds", "yards"), [(30, 6, 88), (20, 6, 59), (10, 6, 29), (5, 6, 15), (30, 60, 880), (0, 6, 0)]
)
def test_a_round_covers_mph_times_seconds_times_22_over_45(mph, seconds, yards):
    rules = RouteRules()
    rules.seconds = seconds
    assert rules.covered(None, mph) == yards


def test_round_1_starts_at_0_and_each_round_advances_by_the_speed_at_its_end():
    game = staged()
    assert game.scene.distance == 0
    game.next_round([])
    game.do("gm speed", to=10)
    game.next_round([])
    assert game.scene.distance == 88 + 29


def test_a_tunnel_lasts_as_long_as_the_train_is_in_it_and_braking_delays_it():
    tunnel = one("tunnel", 300, "length = 200")
    assert hazards(staged(tunnel), 6) == ["", "", "", "Tunnel", "Tunnel", ""]
    assert hazards(staged(tunnel, speed=20), 8) == [*[""] * 5, *["Tunnel"] * 3]


def test_the_roof_ducks_once_on_entering_and_the_dark_lasts():
    game = staged(one("tunnel", 50, "length = 200"), Ada="3 roof", Bo="3 roof", Cy="3 inside")
    game.next_round([*PASS, *FAIL])
    assert [who.zone for who in game.scene.characters] == ["roof", "ground", "inside"]
    game.next_round([])
    assert game.scene.conditions == {"attacks": -4}
    assert {car.scenery for car in game.board.cars} == {"tunnel"}
    game.next_round([])
    assert (game.scene.conditions, game.board.cars[0].scenery) == ({}, None)


def test_what_the_train_reaches_takes_the_place_of_the_roll_and_cannot_be_skipped():
    game = staged(one("station", 80))
    game.option("hazards", "on")
    game.next_round([])
    assert game.scene.hazard == "Station"
    game = staged(one("gap", 80))
    game.do("gm next-hazard", do="skip")
    game.next_round([])
    assert game.scene.wrecked


def test_every_feature_passed_in_one_round_is_played_in_order():
    entries = (
        '{kind = "overhead", at = 60, effect = "2 damage"}, {kind = "overhead", at = 20, effect = "3 damage"}'
    )
    game = staged(f"route = [{entries}]", Ada="3 roof", Bo="3 inside")
    game.next_round([])
    assert (game["Ada"].sheet.hp, game["Bo"].sheet.hp) == (25, 30)


def test_an_entry_may_bring_a_check_of_its_own():
    stakes = 'check = "Grit", tn = 9, failure = "4 damage", success = "half", zones = ["inside"]'
    game = staged(one("bridge", 60, stakes), Ada="3 inside", Bo="3 inside", Cy="3 roof")
    game.next_round([4, 5, 4, 4])
    assert [who.sheet.hp for who in game.scene.characters] == [28, 26, 30]


@pytest.mark.parametrize(
    ("kind", "speed", "speeds"),
    [
        ("climb", 30, [25, 20, 15]),
        ("descent", 30, [35, 40, 40]),
        ("climb", 8, [5, 5, 5]),
        ("descent", 0, [0] * 3),
    ],
)
def test_a_grade_changes_the_speed_each_round(kind, speed, speeds):
    game = staged(one(kind, 1, "length = 250"), speed=speed)
    assert [(game.next_round([]), game.scene.speed)[1] for _ in speeds] == speeds


@pytest.mark.parametrize(
    ("speed", "dice", "zone", "wrecked"),
    [(20, [], "roof", False), (30, FAIL, "ground", False), (31, [1] * 8, "roof", True)],
)
def test_a_curve_throws_people_above_its_limit_and_wrecks_above_half_again(speed, dice, zone, wrecked):
    game = staged(one("curve", 50, "limit = 20"), speed=speed, Ada="3 roof", Bo="3 inside")
    game.next_round(dice)
    assert (game["Ada"].zone, game["Bo"].zone, game.scene.wrecked) == (zone, "inside", wrecked)


@pytest.mark.parametrize("kind", ["gap", "end"])
def test_the_end_of_the_line_wrecks_the_train_there_and_only_once(kind):
    game = staged(one(kind, 50), Ada="3 inside", Bo="3 riding")
    game.next_round([2, 3, 4])
    game.next_round([])
    assert (game.scene.distance, game.scene.speed, game.scene.wrecked) == (50, 0, True)
    assert (game["Ada"].sheet.hp, game["Bo"].sheet.hp) == (21, 30)
    assert all(car.wrecked and car.scenery == kind for car in game.board.cars)


def test_a_train_that_waits_still_meets_its_bridge():
    game = staged(one("gap", 50), speed=0)
    assert hazards(game, 9) == [""] * 9
    game.do("gm speed", to=30)
    game.next_round([])
    assert game.scene.wrecked


@pytest.mark.parametrize(("gap", "saved"), [(177, True), (176, False)])
def test_cars_cut_loose_at_30_mph_roll_176_yards(gap, saved):
    game = staged(one("gap", gap) + 'things = [{name = "Gold", kind = "loot", car = 5}]', Ada="5 inside")
    cut_loose(game, 4)
    assert ("will stop short" in " ".join(game.board.notes)) is saved
    for _ in range(4):
        game.next_round()
    assert game.scene.wrecked
    assert route.run_of(game.scene, 5).distance == 176
    assert (game["Ada"].sheet.hp == 30, thing(game, "Gold").zone == "inside") == (saved, saved)


def test_loose_cars_meet_a_feature_in_their_own_time():
    game = staged(one("overhead", 170, 'effect = "1 damage"'), Ada="3 roof", Bo="5 roof")
    cut_loose(game, 4)
    hurt = [(game.next_round([]), 30 - game["Ada"].sheet.hp, 30 - game["Bo"].sheet.hp)[1:] for _ in range(4)]
    assert hurt == [(0, 0), (1, 0), (1, 1), (1, 1)]


def test_loose_cars_never_pass_the_engine():
    game = staged()
    cut_loose(game, 4)
    game.do("gm speed", to=10)
    game.next_round([])
    assert route.behind(game.scene, 4) == 0


@pytest.mark.parametrize(
    ("gap", "rounds", "spare"), [(350, 4, 2), (177, 3, 1), (176, 2, 0), (89, 2, 0), (88, 1, None)]
)
def test_braking_from_30_mph_takes_88_yards(gap, rounds, spare):
    game = staged(one("gap", gap))
    danger = route.next_danger(PLAIN, game.scene)
    assert (danger.rounds, route.rounds_to_spare(PLAIN, game.scene, danger)) == (rounds, spare)
    for round in range(8):
        if round >= (spare or 0):
            game.do("gm speed", to=max(0, game.scene.speed - 10))
        game.next_round([])
    assert game.scene.wrecked is (spare is None)


def test_a_descent_eats_into_the_room_to_stop():
    game = staged('route = [{kind = "descent", at = 1, length = 500}, {kind = "gap", at = 140}]')
    assert route.braking_room(PLAIN, game.scene, route.next_danger(PLAIN, game.scene)) <= 0


def test_the_board_counts_down_to_the_bridge():
    assert staged(one("gap", 350)).board.notes == (
        "Broken bridge in 350 yards: 4 rounds at this speed. There is room to stop, with 2 rounds to spare.",
    )


def test_a_secret_feature_is_nowhere_on_the_board_until_it_is_two_rounds_away():
    game = staged(one("gap", 350, 'secret = true, name = "Washout"'))
    assert "Washout" not in game.next_round([]) + repr(game.board)
    assert route.next_danger(PLAIN, game.scene) is None
    assert "Washout" in game.next_round([])
    assert "Washout" in repr(game.board)
