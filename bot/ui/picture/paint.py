"""From a plan to pixels, by pasting sprites."""

from PIL import Image

from bot.rules.model.board import Board
from bot.ui.picture.art import colours
from bot.ui.picture.art.outlook import OUTLOOK_RAIL, outlook_sprite
from bot.ui.picture.art.strip import STRIP_RAIL, strip_sprite
from bot.ui.picture.art.tags import label_sprite, tag_sprite
from bot.ui.picture.cache import SpriteCache, cached, premultiplied
from bot.ui.picture.landscape import paint_row, paint_train, stamp
from bot.ui.picture.plan import WIDTH, Backdrop, Band, Plan, Tag

_FILLS = {
    Backdrop.PANEL: colours.PANEL,
    Backdrop.HAZARD: colours.AMBER,
    Backdrop.CALM: colours.MIST,
    Backdrop.RESULT: colours.MINT,
    Backdrop.TRACK: colours.MAP,
    Backdrop.OUTLOOK: colours.MAP,
}

_tag = cached(premultiplied(tag_sprite))
# Unlike names, most labels are the same on many boards. Their own cache keeps scenery from pushing them out.
_label = SpriteCache(1_500_000)(premultiplied(label_sprite))


def paint(board: Board, plan: Plan) -> Image.Image:
    image = Image.new("RGB", (WIDTH, plan.height), None)
    top = 0
    for band in plan.bands:
        image.paste(paint_band(board, band), (0, top))
        top += band.height
    return image


def paint_band(board: Board, band: Band) -> Image.Image:
    rail = -band.top
    if band.backdrop is Backdrop.LANDSCAPE:
        image = paint_row(board, band)
    else:
        image = Image.new("RGB", (WIDTH, band.height), _FILLS[band.backdrop])
    if board.track and band.backdrop is Backdrop.TRACK:
        stamp(image, strip_sprite(board.track), 0, rail - STRIP_RAIL)
        paint_train(image, board, band, rail)
    if board.outlook and band.backdrop is Backdrop.OUTLOOK:
        stamp(image, outlook_sprite(board.outlook), 0, rail - OUTLOOK_RAIL)
    for box, piece in band.pieces:
        sprite = _tag(piece) if isinstance(piece, Tag) else _label(piece)
        stamp(image, sprite, box.left, rail + box.top + band.sag_of(box))
    return image
