"""Painting one row of the train in its surroundings."""

from itertools import groupby
from typing import Any

from PIL import Image

from bot.rules.model.board import Board, Fitting, Setting
from bot.rules.model.route import Terrain
from bot.ui.picture.art import scenery, surroundings
from bot.ui.picture.art.colours import darker
from bot.ui.picture.art.figures import figure_sprite
from bot.ui.picture.art.fittings import fittings_sprite
from bot.ui.picture.art.stock import car_sprite
from bot.ui.picture.cache import cached
from bot.ui.picture.plan import SWAY, WIDTH, Band, Vehicle

_OVER_A_DROP = (Terrain.BRIDGE, Terrain.GAP)
_PLUNGE = ((34, 22), (11, 3))
"""The first cars over a gap: how far each has turned, in degrees, and dropped, in the units of a car."""
_JUMBLE = ((-9, 3), (7, 2), (-5, 2), (10, 3))
_OVERHANG = 130
"""How much of the train is past the broken end of a bridge."""
_RIVER_DEPTH = 26
_ROAD_SCALE = 0.7
"""Carriages are lower than railway cars, and so is what they pass under."""


def paint_row(board: Board, band: Band) -> Image.Image:
    """The band without its tags and labels. It is painted flat and over size, and then bent."""
    extra = SWAY if band.bends else 0
    image = Image.new("RGB", (WIDTH, band.height + 2 * extra), None)
    rail = extra - band.top
    _surroundings(image, board, band, rail)
    paint_train(image, board, band, rail)
    if not extra:
        return image
    bent = Image.new("RGB", (WIDTH, band.height))
    for sag, run in groupby(range(WIDTH), key=band.sag):
        left, *rest = run
        bent.paste(image.crop((left, 0, left + 1 + len(rest), image.height)), (left, sag - extra))
    return bent


def stamp(image: Image.Image, sprite: Image.Image, left: int, top: int) -> None:
    image.paste(sprite, (left, top), sprite)


def paint_train(image: Image.Image, board: Board, band: Band, rail: int) -> None:
    dim = board.night or band.scenery is Terrain.TUNNEL
    for vehicle in band.vehicles:
        car, _, left, scale, moving = vehicle
        turn, drop = _pose(band, vehicle)
        armoured = Fitting.ARMOUR in car.fittings
        key = (car.shape, armoured, board.setting, car.number % 2, scale, moving and not car.wrecked)
        sprite = car_sprite(*key)
        top = rail - sprite.height + round(drop * scale)
        shown = _altered(key, dim, turn) if dim or turn else sprite
        stamp(
            image, shown, left - (shown.width - sprite.width) // 2, top - (shown.height - sprite.height) // 2
        )
    for tag, x, y, height, hidden in band.figures:
        sprite = figure_sprite(tag.side, tag.zone, tag.health.down, board.setting, height)
        if hidden:
            sprite = sprite.crop((0, 0, sprite.width, sprite.height - hidden))
        stamp(image, sprite, x - sprite.width // 2, rail + y - sprite.height)
    for car, hull, left, scale, _ in band.vehicles:
        if car.wrecked and (car.number == 1 or car.adrift) and band.scenery is not Terrain.GAP:
            flames = surroundings.fire(min(scale, 2.4))
            stamp(image, flames, left + round(30 * scale), rail - flames.height)
        elif not car.wrecked and (fittings := car.fittings + _guns(board, car.number)):
            sprite = fittings_sprite(hull, fittings, scale)
            stamp(image, sprite, left, rail - sprite.height)


def _guns(board: Board, car: int) -> tuple[Fitting, ...]:
    """A mounted gun in the open is drawn as a cannon."""
    mounted = (thing for thing in board.things if thing.kind == "gun" and thing.car == car)
    return (Fitting.CANNON_REAR,) * any(thing.zone in ("roof", "deck") for thing in mounted)


@cached
def _altered(key: tuple[Any, ...], dim: bool, turn: int) -> Image.Image:
    sprite = surroundings.dimmed(car_sprite(*key)) if dim else car_sprite(*key)
    return sprite.rotate(turn, Image.Resampling.BILINEAR, expand=True)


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
    return bool(band.vehicles) and (band.vehicles[0].car.number == 1 or bool(band.vehicles[0].car.adrift))


def _surroundings(image: Image.Image, board: Board, band: Band, rail: int) -> None:
    tunnel = band.scenery is Terrain.TUNNEL
    dark = board.night or tunnel
    tile = surroundings.country(board.setting, max(one for one in scenery.HEIGHTS if one <= -band.top), dark)
    # The country slides by from round to round, and no two rows show the same piece of it.
    slide = board.round * 90 - (band.vehicles[0].car.number if band.vehicles else 0) * 83
    sky = tile.getpixel((0, 0)) or 0
    if band.scenery in _OVER_A_DROP:
        image.paste(sky, (0, 0, *image.size))
        _drop(image, board, band, tile, slide, rail)
    else:
        horizon = rail + scenery.BED - tile.height
        image.paste(sky, (0, 0, WIDTH, horizon))
        _repeat(image, tile, slide, horizon)
        ground = surroundings.foreground(board.setting, dark)
        for top in range(rail + scenery.BED, image.height, ground.height):
            _repeat(image, ground, slide, top)
    if tunnel:
        image.paste(surroundings.ROCK, (0, 0, WIDTH, rail))
    elif board.night and board.setting is not Setting.HIVE:
        stamp(image, surroundings.stars(moon=_leads(band)), 0, 2 * SWAY * band.bends)
    if band.scenery in surroundings.BACKDROPS and (band.scenery is not Terrain.END or _leads(band)):
        scale = band.vehicles[0].scale * (_ROAD_SCALE if board.setting is Setting.ROAD else 1)
        sprite = surroundings.backdrop(band.scenery, board.setting, scale, board.night)
        stamp(image, sprite, 0, rail - sprite.height)


def _drop(image: Image.Image, board: Board, band: Band, tile: Image.Image, slide: int, rail: int) -> None:
    """The country lies far below, with a river at its foot."""
    land = tile.crop((0, 0, tile.width, tile.height - scenery.BED - 4))
    shore = image.height - _RIVER_DEPTH
    _repeat(image, land, slide, shore - land.height)
    image.paste(
        darker(darker(surroundings.RIVER)) if board.night else surroundings.RIVER, (0, shore, *image.size)
    )
    first = band.vehicles[0]
    overhang = _OVERHANG if len(band.vehicles) > 1 else _OVERHANG / 2
    start = first.left + round(overhang * first.scale) if _at_the_brink(band) else 0
    stamp(image, surroundings.trestle(start, board.night), 0, rail)


def _repeat(image: Image.Image, tile: Image.Image, slide: int, top: int) -> None:
    for left in range(slide % tile.width - tile.width, WIDTH, tile.width):
        image.paste(tile, (left, top))
