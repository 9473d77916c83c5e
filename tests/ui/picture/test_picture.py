import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.rules.model.board import CarView, Fitting, Health, Setting, Shape, Stretch, Track
from bot.rules.model.scene import Zone
from bot.ui.picture import draw
from bot.ui.picture.art import pen
from bot.ui.picture.art.stock import car_sprite
from bot.ui.picture.art.tags import tag_sprite
from bot.ui.picture.cache import SpriteCache, packed
from bot.ui.picture.hulls import hull_of
from bot.ui.picture.layout import lay_out, sides_of
from bot.ui.picture.paint import paint
from bot.ui.picture.palette import indexed
from bot.ui.picture.plan import Tag
from tests.ui.picture.boards import board, random_board, token, train, usual
from tests.ui.picture.palettes import painted, sample


def all_differ(boards):
    return len({draw(board).png for board in boards}) == len(boards)


def test_a_usual_board_is_a_small_png_with_no_legend():
    picture = draw(usual())
    image = Image.open(BytesIO(picture.png))
    assert (image.format, image.width, picture.legend) == ("PNG", 720, ())
    assert len(picture.png) <= 60_000


def test_the_png_holds_exactly_what_was_painted():
    plain = usual()
    expected = indexed(paint(plain, lay_out(plain, sides_of([plain]))), plain.setting)
    Image.open(BytesIO(png := draw(plain).png)).verify()
    assert Image.open(BytesIO(png)).convert("RGB").tobytes() == expected.convert("RGB").tobytes()


@pytest.mark.parametrize("night", [False, True])
@pytest.mark.parametrize("setting", Setting)
def test_each_palette_still_fits_the_art(setting, night):
    """If this fails, run `python -m tests.ui.picture.palettes`."""
    image = painted(sample(setting, night))
    error = ImageChops.difference(image, indexed(image, setting).convert("RGB"))
    assert max(ImageStat.Stat(error).rms) < 3


def test_a_sprite_drawn_in_slices_has_no_seams(monkeypatch):
    def engine(pixels):
        monkeypatch.setattr(pen, "_SLICE", pixels)
        return car_sprite(Shape.LOCOMOTIVE, False, Setting.FRONTIER, 0, 1.2, True).tobytes()

    assert engine(10_000) == engine(10**9)


def test_every_setting_looks_different():
    assert all_differ([board(setting=setting) for setting in Setting])


def test_every_shape_looks_different_and_so_does_its_armour():
    cars = [(shape, armoured) for shape in Shape for armoured in (False, True)]
    sprites = {car_sprite(*car, Setting.FRONTIER, 0, 1.2, True).tobytes() for car in cars}
    assert len(sprites) == len(cars)


def test_a_coach_on_the_road_is_built_to_match_the_carriage():
    carriage, coach = (hull_of(shape, Setting.ROAD) for shape in (Shape.CARRIAGE, Shape.COACH))
    assert coach.roof == carriage.roof < hull_of(Shape.COACH, Setting.FRONTIER).roof
    assert all_differ(
        [board(cars=train(shape), setting=Setting.ROAD) for shape in (Shape.CARRIAGE, Shape.COACH)]
    )


def test_every_fitting_shows():
    choices = [(), *((fitting,) for fitting in Fitting)]
    assert all_differ([board(cars=(CarView(1, "", Shape.TANKER, fittings),)) for fittings in choices])


def test_every_zone_looks_different():
    zones = [zone for zone in Zone if zone is not Zone.DECK]
    assert all_differ([board(token("Ada", 2, zone)) for zone in zones])


def test_every_feature_of_the_line_shows():
    plain = Track((Stretch(100),), front=20, rear=5)
    features = [Stretch(100, **{name: True}) for name in ("climb", "bend", "poor", "station")]
    tracks = [plain, replace(plain, blocks=(50,)), replace(plain, forwards=False)]
    tracks += [replace(plain, stretches=(stretch,)) for stretch in features]
    assert all_differ([board(track=track) for track in tracks])


@pytest.mark.parametrize("name", ["Ada", ""])
def test_a_named_or_numbered_tag_shows_health_and_turn(name):
    plain = Tag(name, 1, 0, Zone.ROOF, Health(), up=False)
    healths = [Health(badge="2"), Health(badge="2", hurt=True), Health(dazed=True), Health(down=True)]
    tags = [plain, replace(plain, up=True), *(replace(plain, health=health) for health in healths)]
    assert len({tag_sprite(tag).tobytes() for tag in tags}) == len(tags)


def test_sides_differ_in_shape_as_well_as_colour():
    def outline(side):
        sprite = tag_sprite(Tag("Ada", 1, side, Zone.ROOF, Health(), up=False)).convert("L")
        return {index for index, light in enumerate(sprite.tobytes()) if light > 90}

    outlines = [outline(side) for side in range(6)]
    assert all(len(one ^ other) > 50 for index, one in enumerate(outlines) for other in outlines[:index])


def test_a_name_that_the_font_lacks_is_a_number_in_the_legend():
    assert draw(board(token("Ada"), token("列車"))).legend == ((2, "列車"),)


def test_a_crowd_is_numbered_without_costing_others_their_names():
    crowd = [token(f"Bandit {number}", 2, Zone.INSIDE) for number in range(1, 15)]
    legend = draw(board(*crowd, token("Ada"))).legend
    assert legend == tuple((number, f"Bandit {number}") for number in range(1, 15))


def test_alt_text_says_who_is_where():
    ada = token("Ada", 2, health=Health("Shaken"), up=True)
    assert draw(board(ada, token("Bo", 2, side=""), hazard="Low tunnel")).alt == (
        "The 3:10 to Yuma. Round 3. 30 mph. Side view of 3 vehicles. Hazard: Low tunnel. "
        "Car 2 roof: Ada (Posse, Shaken, to act) and Bo."
    )


@pytest.mark.parametrize("seed", range(3))
def test_the_largest_board_draws_and_its_alt_text_counts_whom_it_leaves_out(seed):
    picture = draw(random_board(random.Random(seed), cars=30, characters=100))
    assert len(picture.alt) <= 1024
    assert picture.alt.endswith(" more.")


def test_threads_draw_the_same_picture():
    fresh = replace(usual(), setting=Setting.HIGHLANDS)
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(draw, [fresh] * 8))) == 1


def test_the_cache_keeps_to_its_budget_by_forgetting_the_least_recently_used():
    cache, made = SpriteCache(100_000), []

    @cache
    def square(shade):
        made.append(shade)
        return Image.new("RGB", (100, 100), shade)

    for shade in (1, 2, 1, 3, 1, 2):
        square(shade)
    assert made == [1, 2, 3, 2]
    assert cache.used <= cache.budget


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "P"])
def test_a_packed_sprite_is_drawn_once_and_each_copy_is_whole(mode):
    original = car_sprite(Shape.COACH, False, Setting.FRONTIER, 0, 1.2, True).convert("RGB").convert(mode)
    sprite = packed([original].pop)
    sprite().paste(0, (0, 0, 99, 99))
    assert sprite().convert("RGBA").tobytes() == original.convert("RGBA").tobytes()
