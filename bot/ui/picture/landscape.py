"""Painting one row of the train in its surroundings."""

from functools import cache
from itertools import groupby

from PIL import Image

from bot.rules.model.board import Board, CarView, Fitting, Setting, Shape
from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone
from bot.ui.picture.art import scenery, surroundings
from bot.ui.picture.art.colours import darker
from bot.ui.picture.art.figures import figure_sprite
from bot.ui.picture.art.fittings import fittings_sprite
from bot.ui.picture.art.stock import car_sprite
from bot.ui.picture.cache import cached, packed, premultiplied
from bot.ui.picture.hulls import HEADROOM, LENGTH
from bot.ui.picture.palette import indexed
from bot.ui.picture.plan import SWAY, WIDTH, Band, Vehicle, sag_at

_OVER_A_DROP = (Terrain.BRIDGE, Terrain.GAP)
_PLUNGE = ((34, 22), (11, 3))
"""The first cars over a gap: how far each has turned, in degrees, and dropped, in the units of a car."""
_JUMBLE = ((-9, 3), (7, 2), (-5, 2), (10, 3))
_OVERHANG = 130
"""How much of the train is past the broken end of a bridge."""
_RIVER_DEPTH = 26
_ROAD_SCALE = 0.7
"""Carriages are lower than railway cars, and so is what they pass under."""

_figure = cached(packed(premultiplied(figure_sprite)))
_fire = cached(packed(premultiplied(surroundings.fire)))
_fittings = cached(packed(premultiplied(fittings_sprite)))
_foreground = cached(packed(surroundings.foreground))
# These are unpacked each time: they are large enough to push all else out of the cache.
_backdrop = packed(premultiplied(surroundings.backdrop))
_stars = packed(premultiplied(surroundings.stars))
_trestle = packed(premultiplied(surroundings.trestle))


def paint_row(board: Board, band: Band) -> Image.Image:
    """The band without its tags and labels. It is painted flat and over size, and then bent."""
    extra = SWAY if band.bends else 0
    image = Image.new("RGB", (WIDTH, band.height + 2 * extra), None)
    rail = extra - band.top
    _surroundings(image, board, band, rail)
    paint_train(image, board, band, rail)
    if not extra:
        return image
    bent = Image.new("RGB", (WIDTH, band.height), None)
    for left, right, sag in _columns(band.scenery):
        bent.paste(image.crop((left, extra - sag, right, extra - sag + band.height)), (left, 0))
    return bent


@cache
def _columns(terrain: Terrain | None) -> list[tuple[int, int, int]]:
    """The left edge, right edge and sag of each part of a row that sags by the same amount."""
    runs = ((sag, list(run)) for sag, run in groupby(range(WIDTH), key=lambda x: sag_at(terrain, x)))
    return [(run[0], run[-1] + 1, sag) for sag, run in runs]


def stamp(image: Image.Image, sprite: Image.Image, left: int, top: int) -> None:
    image.paste(sprite, (left, top), sprite)


def paint_train(image: Image.Image, board: Board, band: Band, rail: int) -> None:
    for vehicle in band.vehicles:
        _paint_car(image, board, band, vehicle, rail)
    for figure in band.figures:
        tag = figure.tag
        sprite = _figure(tag.side, tag.zone, tag.health.down, board.setting, figure.height)
        if figure.hidden:
            sprite = sprite.crop((0, 0, sprite.width, sprite.height - figure.hidden))
        stamp(image, sprite, figure.x - sprite.width // 2, rail + figure.y - sprite.height)
    for vehicle in band.vehicles:
        car, scale = vehicle.car, vehicle.scale
        if car.wrecked and _heads_a_part(car) and band.scenery is not Terrain.GAP:
            flames = _fire(min(scale, 2.4))
            stamp(image, flames, vehicle.left + round(30 * scale), rail - flames.height)
        elif not car.wrecked and (fittings := _fittings_of(board, car)):
            sprite = _fittings(vehicle.hull, fittings, scale)
            stamp(image, sprite, vehicle.left, rail - sprite.height)


def _paint_car(image: Image.Image, board: Board, band: Band, vehicle: Vehicle, rail: int) -> None:
    car, scale = vehicle.car, vehicle.scale
    turn, drop = _pose(band, vehicle)
    sprite = _car(
        car.shape,
        board.setting,
        scale,
        armoured=Fitting.ARMOUR in car.fittings,
        livery=car.number % 2,
        moving=vehicle.moving and not car.wrecked,
        dim=board.night or band.scenery is Terrain.TUNNEL,
        turn=turn,
    )
    # A car that has turned has a larger sprite, with the same centre.
    width, height = round(LENGTH * scale), round((vehicle.hull.height + HEADROOM) * scale)
    left, top = vehicle.left, rail - height + round(drop * scale)
    stamp(image, sprite, left - (sprite.width - width) // 2, top - (sprite.height - height) // 2)


@cached
@packed
@premultiplied
def _car(
    shape: Shape,
    setting: Setting,
    scale: float,
    *,
    armoured: bool,
    livery: int,
    moving: bool,
    dim: bool,
    turn: int,
) -> Image.Image:
    sprite = car_sprite(shape, armoured, setting, livery, scale, moving)
    if dim:
        sprite = surroundings.dimmed(sprite)
    return sprite.rotate(turn, Image.Resampling.BILINEAR, expand=True)


def _fittings_of(board: Board, car: CarView) -> tuple[Fitting, ...]:
    """A mounted gun in the open is drawn as a cannon. Armour is part of the car itself."""
    fittings = tuple(fitting for fitting in car.fittings if fitting is not Fitting.ARMOUR)
    guns = (thing for thing in board.things if thing.kind == "gun" and thing.car == car.number)
    if any(gun.zone in (Zone.ROOF, Zone.DECK) for gun in guns):
        return (*fittings, Fitting.CANNON_REAR)
    return fittings


def _pose(band: Band, vehicle: Vehicle) -> tuple[int, int]:
    if not vehicle.car.wrecked:
        return 0, 0
    place = band.vehicles.index(vehicle)
    if _at_the_brink(band) and place < len(_PLUNGE):
        return _PLUNGE[place]
    return _JUMBLE[vehicle.car.number % len(_JUMBLE)]


def _at_the_brink(band: Band) -> bool:
    """Whether this row has the head of a part of the train that has run into a gap."""
    return band.scenery is Terrain.GAP and _leads(band)


def _leads(band: Band) -> bool:
    return bool(band.vehicles) and _heads_a_part(band.vehicles[0].car)


def _heads_a_part(car: CarView) -> bool:
    return car.number == 1 or bool(car.adrift)


def _surroundings(image: Image.Image, board: Board, band: Band, rail: int) -> None:
    tunnel = band.scenery is Terrain.TUNNEL
    dark = board.night or tunnel
    # The country slides by from round to round, and no two rows show the same piece of it.
    slide = board.round * 90 - (band.vehicles[0].car.number if band.vehicles else 0) * 83
    tile = _country(board.setting, max(height for height in scenery.HEIGHTS if height <= -band.top), dark)
    land = _view(tile, slide)
    sky = land.getpixel((0, 0)) or 0
    if band.scenery in _OVER_A_DROP:
        image.paste(sky, (0, 0, *image.size))
        _drop(image, board, band, land, rail)
    else:
        horizon = rail + scenery.BED - land.height
        image.paste(sky, (0, 0, WIDTH, horizon))
        image.paste(land, (0, horizon))
        ground = _foreground(board.setting, dark)
        for top in range(rail + scenery.BED, image.height, ground.height):
            _repeat(image, ground, slide, top)
    if tunnel:
        image.paste(surroundings.ROCK, (0, 0, WIDTH, rail))
    elif board.night and board.setting is not Setting.HIVE:
        stamp(image, _stars(moon=_leads(band)), 0, 2 * SWAY if band.bends else 0)
    if band.scenery in surroundings.BACKDROPS and (band.scenery is not Terrain.END or _leads(band)):
        scale = band.vehicles[0].scale * (_ROAD_SCALE if board.setting is Setting.ROAD else 1)
        sprite = _backdrop(band.scenery, board.setting, scale, board.night)
        stamp(image, sprite, 0, rail - sprite.height)


@cached
@packed
def _country(setting: Setting, height: int, dark: bool) -> Image.Image:
    """These are the largest sprites, so they are kept at a byte a pixel."""
    return indexed(surroundings.country(setting, height, dark), setting)


def _view(tile: Image.Image, slide: int) -> Image.Image:
    """As much of the country as a row shows, in full colour."""
    view = tile.crop((0, 0, WIDTH, tile.height))  # For its size and palette.
    _repeat(view, tile, slide, 0)
    return view.convert("RGB")


def _drop(image: Image.Image, board: Board, band: Band, land: Image.Image, rail: int) -> None:
    """The country lies far below, and a river at its foot hides its railway."""
    shore = image.height - _RIVER_DEPTH
    image.paste(land, (0, shore - land.height + scenery.BED + 4))
    image.paste(
        darker(darker(surroundings.RIVER)) if board.night else surroundings.RIVER, (0, shore, *image.size)
    )
    first = band.vehicles[0]
    overhang = _OVERHANG if len(band.vehicles) > 1 else _OVERHANG / 2
    start = first.left + round(overhang * first.scale) if _at_the_brink(band) else 0
    stamp(image, _trestle(start, board.night), 0, rail)


def _repeat(image: Image.Image, tile: Image.Image, slide: int, top: int) -> None:
    for left in range(slide % tile.width - tile.width, WIDTH, tile.width):
        image.paste(tile, (left, top))
