"""From a plan to pixels, by pasting cached sprites."""

from PIL import Image

from bot.rules.model.board import Board, Fitting
from bot.ui.picture.art import colours, scenery
from bot.ui.picture.art.figures import figure_sprite
from bot.ui.picture.art.fittings import fittings_sprite
from bot.ui.picture.art.stock import car_sprite
from bot.ui.picture.art.strip import STRIP_RAIL, strip_sprite
from bot.ui.picture.art.tags import label_sprite, tag_sprite
from bot.ui.picture.plan import WIDTH, Backdrop, Band, Plan, Tag

_FILLS = {
    Backdrop.PANEL: colours.PANEL,
    Backdrop.HAZARD: colours.AMBER,
    Backdrop.CALM: colours.MIST,
    Backdrop.RESULT: colours.MINT,
    Backdrop.TRACK: colours.MAP,
}


def paint(board: Board, plan: Plan) -> Image.Image:
    image = Image.new("RGB", (WIDTH, plan.height), colours.PANEL)
    top = 0
    for band in plan.bands:
        rail = top - band.top
        if band.backdrop is Backdrop.LANDSCAPE:
            _landscape(image, board, band, rail)
        elif band.backdrop is not Backdrop.PANEL:
            image.paste(_FILLS[band.backdrop], (0, top, WIDTH, top + band.height))
        if board.track and band.backdrop is Backdrop.TRACK:
            _stamp(image, strip_sprite(board.track), 0, rail - STRIP_RAIL)
        _train(image, board, band, rail)
        for box, piece in band.pieces:
            sprite = tag_sprite(piece) if isinstance(piece, Tag) else label_sprite(piece)
            _stamp(image, sprite, box.left, rail + box.top)
        top += band.height
    return image


def indexed(image: Image.Image) -> Image.Image:
    """Flat art loses nothing to a palette, and encodes several times smaller and faster."""
    return image.quantize(256, Image.Quantize.FASTOCTREE)


def _stamp(image: Image.Image, sprite: Image.Image, left: int, top: int) -> None:
    image.paste(sprite, (left, top), sprite)


def _train(image: Image.Image, board: Board, band: Band, rail: int) -> None:
    for car, _, left, scale, moving in band.vehicles:
        armoured = Fitting.ARMOUR in car.fittings
        sprite = car_sprite(car.shape, armoured, board.setting, car.number % 2, scale, moving)
        _stamp(image, sprite, left, rail - sprite.height)
    for tag, x, y, height, hidden in band.figures:
        sprite = figure_sprite(tag.side, tag.zone, tag.health.down, board.setting, height)
        sprite = sprite.crop((0, 0, sprite.width, sprite.height - hidden))
        _stamp(image, sprite, x - sprite.width // 2, rail + y - sprite.height)
    for car, hull, left, scale, _ in band.vehicles:
        if car.fittings:
            sprite = fittings_sprite(hull, car.fittings, scale)
            _stamp(image, sprite, left, rail - sprite.height)


def _landscape(image: Image.Image, board: Board, band: Band, rail: int) -> None:
    land = colours.LANDS[board.setting]
    tile = scenery.tile(board.setting, max(height for height in scenery.HEIGHTS if height <= -band.top))
    top = rail + scenery.BED - tile.height
    image.paste(land.sky, (0, rail + band.top, WIDTH, top))
    # The country slides by from round to round, and no two rows show the same piece of it.
    first = band.vehicles[0].car.number if band.vehicles else 0
    slide = board.round * 90 - first * 83
    _repeat(image, tile, slide, top)
    ground = scenery.ground(board.setting)
    for top in range(scenery.BED, band.bottom, ground.height):
        _repeat(
            image, ground.crop((0, 0, ground.width, min(ground.height, band.bottom - top))), slide, rail + top
        )


def _repeat(image: Image.Image, tile: Image.Image, slide: int, top: int) -> None:
    for left in range(slide % tile.width - tile.width, WIDTH, tile.width):
        image.paste(tile, (left, top))
