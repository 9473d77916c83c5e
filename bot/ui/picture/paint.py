"""From a plan to pixels, by pasting cached sprites."""

from PIL import Image

from bot.rules.model.board import Board
from bot.ui.picture.art import colours
from bot.ui.picture.art.outlook import OUTLOOK_RAIL, outlook_sprite
from bot.ui.picture.art.strip import STRIP_RAIL, strip_sprite
from bot.ui.picture.art.tags import label_sprite, tag_sprite
from bot.ui.picture.landscape import paint_row, paint_train, stamp
from bot.ui.picture.plan import WIDTH, Backdrop, Plan, Tag

_SAMPLING = 5
_FILLS = {
    Backdrop.PANEL: colours.PANEL,
    Backdrop.HAZARD: colours.AMBER,
    Backdrop.CALM: colours.MIST,
    Backdrop.RESULT: colours.MINT,
    Backdrop.TRACK: colours.MAP,
    Backdrop.OUTLOOK: colours.MAP,
}


def paint(board: Board, plan: Plan) -> Image.Image:
    image = Image.new("RGB", (WIDTH, plan.height), None)
    top = 0
    for band in plan.bands:
        rail = top - band.top
        if band.backdrop is Backdrop.LANDSCAPE:
            image.paste(paint_row(board, band), (0, top))
        else:
            image.paste(_FILLS[band.backdrop], (0, top, WIDTH, top + band.height))
        if board.track and band.backdrop is Backdrop.TRACK:
            stamp(image, strip_sprite(board.track), 0, rail - STRIP_RAIL)
            paint_train(image, board, band, rail)
        if board.outlook and band.backdrop is Backdrop.OUTLOOK:
            stamp(image, outlook_sprite(board.outlook), 0, rail - OUTLOOK_RAIL)
        for box, piece in band.pieces:
            sprite = tag_sprite(piece) if isinstance(piece, Tag) else label_sprite(piece)
            stamp(image, sprite, box.left, rail + box.top + band.sag_of(box))
        top += band.height
    return image


def indexed(image: Image.Image) -> Image.Image:
    """Flat art loses nothing to a palette, and encodes several times smaller and faster.

    Choosing the palette is the slow part, so it is chosen from a sample of the pixels.
    """
    sample = image.resize((image.width // _SAMPLING, image.height // _SAMPLING), Image.Resampling.NEAREST)
    return image.quantize(palette=sample.quantize(256, Image.Quantize.FASTOCTREE), dither=Image.Dither.NONE)
