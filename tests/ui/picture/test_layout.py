import random
from dataclasses import replace
from itertools import combinations

import pytest

from bot.rules.model.board import Shape, Stretch, Track
from bot.rules.model.scene import Zone
from bot.ui.picture.layout import lay_out, sides_of, track_x
from bot.ui.picture.packing import spread
from bot.ui.picture.plan import WIDTH, Label, Tag
from tests.ui.picture.boards import board, random_board, staged, token, train, usual


def plan_of(board):
    return lay_out(board, sides_of([board]))


def boxes(plan):
    return {piece.name: box for band in plan.bands for box, piece in band.pieces if isinstance(piece, Tag)}


def labels(plan):
    return [piece.text for band in plan.bands for _, piece in band.pieces if isinstance(piece, Label)]


def rows(plan):
    return [band.vehicles for band in plan.bands if band.vehicles]


def check_sound(board):
    plan = plan_of(board)
    assert sorted(tag.number for tag in plan.tags) == list(range(1, len(board.tokens) + 1))
    assert [vehicle.car for row in rows(plan) for vehicle in row] == list(board.cars)
    for band in plan.bands:
        for box, piece in band.pieces:
            assert 0 <= box.left <= box.right <= WIDTH, piece
            assert band.top <= box.top < box.bottom <= band.bottom, piece
        for (one, first), (other, second) in combinations(band.pieces, 2):
            assert not one.overlaps(other), (first, second)
        for vehicle in band.vehicles:
            assert 0 <= vehicle.left <= WIDTH - 100 * vehicle.scale


@pytest.mark.parametrize("seed", range(40))
def test_everyone_is_shown_once_and_nothing_overlaps_or_is_cut_off(seed):
    check_sound(random_board(random.Random(seed)))


@pytest.mark.parametrize("seed", range(40))
def test_the_same_holds_with_things_scenery_and_a_line_ahead(seed):
    rng = random.Random(seed)
    check_sound(staged(random_board(rng), rng))


@pytest.mark.parametrize("zone", Zone)
@pytest.mark.parametrize("cars", [1, 30])
def test_a_hundred_long_names_fit_in_one_zone_of_one_car(zone, cars):
    crowd = [token(f"{'W' * 36} {number}", cars, zone) for number in range(100)]
    check_sound(board(*crowd, coaches=cars))


def test_someone_beside_no_car_is_still_shown():
    check_sound(board(token("Ada", 9, Zone.GROUND)))
    check_sound(board(token("Ada", 1, Zone.GROUND), coaches=0))


def test_a_usual_board_names_everyone_and_is_nearly_square():
    plan = plan_of(usual())
    assert all(tag.name for tag in plan.tags)
    assert plan.height <= 1.2 * WIDTH


@pytest.mark.parametrize(("cars", "lengths"), [(4, [4]), (5, [3, 2]), (8, [4, 4]), (30, [6] * 5)])
def test_long_trains_wrap_onto_even_rows(cars, lengths):
    assert [len(row) for row in rows(plan_of(board(coaches=cars)))] == lengths


def test_tags_run_down_a_car_in_the_order_of_its_zones():
    zones = [Zone.ROOF, Zone.INSIDE, Zone.SIDE, Zone.UNDER, Zone.RIDING]
    plan = plan_of(board(*(token(zone.value, 2, zone) for zone in reversed(zones))))
    at, car = boxes(plan), rows(plan)[0][1]
    assert sorted(at, key=lambda name: at[name].top) == zones
    assert all(car.left <= box.left and box.right <= car.left + 100 * car.scale for box in at.values())


def test_between_is_the_gap_behind_the_car():
    plan = plan_of(board(token("Ada", 1, Zone.BETWEEN)))
    assert boxes(plan)["Ada"].centre == pytest.approx(rows(plan)[0][1].left, abs=1)


def test_a_measured_figure_stands_that_far_along_its_car():
    plan = plan_of(board(token("Ada", 2, along=0.25)))
    car, (figure,) = rows(plan)[0][1], [figure for band in plan.bands for figure in band.figures]
    assert figure.x == pytest.approx(car.left + 25 * car.scale, abs=1)


def test_a_unit_beside_the_line_stands_at_its_distance():
    track = Track((Stretch(100), Stretch(100, climb=True)), front=20, rear=5)
    plan = plan_of(board(token("Rifles", 1, Zone.GROUND, at=100), track=track))
    assert boxes(plan)["Rifles"].centre == pytest.approx(WIDTH / 2, abs=1)
    assert track_x(track, -5) == track_x(track, 0)
    assert {"20 cm", "climb"} <= set(labels(plan))


def test_an_uncoupled_section_stands_apart_with_its_speed():
    first, second, third = train(*[Shape.COACH] * 3)
    plan = plan_of(board(cars=(first, second, replace(third, adrift="10 mph"))))
    one, two, three = (vehicle.left for vehicle in rows(plan)[0])
    assert three - two > two - one
    assert "10 mph" in labels(plan)


def test_the_round_speed_and_hazard_are_written_until_a_result_replaces_the_hazard():
    assert {"Round 3", "30 mph", "Low tunnel", "Left behind"} <= set(labels(plan_of(usual())))
    ended = labels(plan_of(replace(usual(), result="The posse wins.")))
    assert "The posse wins." in ended
    assert "Low tunnel" not in ended


def test_neighbours_share_the_shove_and_stay_in_bounds():
    assert spread([(50, 20), (50, 20)], 0, 100) == [29, 51]
    assert spread([(0, 20), (99, 20), (100, 20)], 0, 100) == [0, 58, 80]
