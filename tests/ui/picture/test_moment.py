"""The picture shows the moment: the surroundings, the line ahead, things, and who is a friend."""

import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageStat

from bot.rules.model.board import CarView, Health, Landmark, Outlook, Setting, Shape, ThingView, Turn
from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone
from bot.ui.picture import draw
from bot.ui.picture.art.outlook import outlook_sprite
from bot.ui.picture.art.surroundings import backdrop
from bot.ui.picture.layout import sides_of
from bot.ui.render.board import play_text, train_text
from tests.ui.picture.boards import board, random_board, staged, token, train, usual
from tests.ui.picture.test_layout import boxes, labels, plan_of, rows
from tests.ui.picture.test_picture import all_differ


def among(scenery, plain=None, **changes):
    plain = plain or board()
    return replace(plain, cars=tuple(replace(car, scenery=scenery, **changes) for car in plain.cars))


def brightness(board):
    return ImageStat.Stat(Image.open(BytesIO(draw(board).png)).convert("L")).mean[0]


def test_every_kind_of_feature_looks_different_and_so_does_a_wreck():
    assert all_differ([*map(among, (None, *Terrain)), among(None, wrecked=True)])


def test_every_kind_of_feature_has_its_own_sign_on_the_line_ahead():
    strips = {outlook_sprite(Outlook((Landmark("", kind, 300, 400),), 88)).tobytes() for kind in Terrain}
    assert len(strips) == len(Terrain)


def test_a_tunnel_and_the_night_are_dark():
    day = brightness(board())
    assert brightness(among(Terrain.TUNNEL)) < day / 2
    assert brightness(board(night=True)) < day * 0.6


@pytest.mark.parametrize("setting", Setting)
def test_a_stations_walls_are_dim_by_night_however_pale_they_are(setting):
    station = backdrop(Terrain.STATION, setting, 1.74, night=True)
    assert station.convert("L").getextrema()[1] < 180


def test_the_line_ahead_names_each_feature_with_its_distance():
    marks = (Landmark("Tunnel", Terrain.TUNNEL, 120, 200), Landmark("Broken bridge", Terrain.GAP, 1350, 1350))
    assert {"Tunnel 120", "Broken bridge 1,350"} <= set(labels(plan_of(board(outlook=Outlook(marks, 88)))))


def test_cars_that_have_fallen_back_get_a_row_of_their_own():
    *front, last = train(*[Shape.COACH] * 3)
    plan = plan_of(board(cars=(*front, replace(last, adrift="10 mph", behind="88 yards behind"))))
    assert [len(row) for row in rows(plan)] == [2, 1]
    assert "88 yards behind" in labels(plan)


def test_a_crowded_car_names_everyone_in_full_and_the_fallen_give_way():
    fallen = [token(f"Guard {n}", 4, Zone.INSIDE, health=Health(down=True)) for n in (1, 2, 3)]
    living = [token(f"Passenger {n}", 4, Zone.INSIDE) for n in range(1, 6)]
    ada = token("Ada", 4, Zone.INSIDE, friend=True)
    plan = plan_of(board(*fallen, *living, ada, coaches=4))
    assert boxes(plan).keys() == {one.name for one in (*fallen, *living, ada)}
    (row,) = (band for band in plan.bands if band.vehicles)
    on_the_car = {getattr(piece, "name", "") for _, piece in row.pieces}
    assert "Ada" in on_the_car
    assert not on_the_car & {one.name for one in fallen}


def test_the_players_side_is_blue_whoever_joined_first():
    tokens = token("Captain", side="Law"), token("Ada", side="Outlaws", friend=True)
    assert sides_of([board(*tokens)]) == ["Outlaws", "Law"]
    assert len(sides_of([board(token("Captain", side=""), token("Ada", side="", friend=True))])) == 2


def test_things_conditions_and_loot_all_show():
    things = [
        ThingView("Box", kind, 2, Zone.INSIDE, "", locked=True) for kind in ("loot", "safe", "door", "gun")
    ]
    things.append(replace(things[1], locked=False))
    marked = ({}, {"conditions": ("blinded",)}, {"carrying": ("Gold",)}, {"friend": True})
    assert all_differ(
        [*(board(things=(one,)) for one in things), *(board(token("Ada", **m)) for m in marked)]
    )
    assert "Box (locked)" in train_text(board(things=(things[1],)))


def test_a_car_whose_name_the_font_lacks_is_named_by_its_kind_and_in_the_text():
    japanese = board(cars=(CarView(1, "郵便車", Shape.BOXCAR),))
    assert "1  Boxcar" in labels(plan_of(japanese))
    assert "Car 1: 郵便車" in play_text(japanese, draw(japanese))


def test_the_key_uses_the_systems_own_word():
    shaken = board(token("Ada", health=Health(dazed=True)), dazed_word="Shaken")
    assert "Shaken" in labels(plan_of(shaken))


def test_a_name_and_its_card_stay_on_one_line():
    assert "Ada\u00a0K\u00a0on\u00a0hold" in play_text(board(order=(Turn("Ada", "K on hold"),)), None)


def test_the_text_under_a_usual_picture_fits_a_phones_screen():
    busy = replace(
        usual(), order=tuple(Turn(one.name, "10♦", done=n < 5) for n, one in enumerate(usual().tokens))
    )
    text = play_text(busy, draw(busy))
    assert sum(len(line) // 40 + 1 for line in text.splitlines()) <= 14


@pytest.mark.parametrize("seed", range(3))
def test_any_staged_board_draws(seed):
    rng = random.Random(seed)
    picture = draw(staged(random_board(rng, cars=5, characters=12), rng))
    assert Image.open(BytesIO(picture.png)).width == 720
    assert len(picture.alt) <= 1024
