"""Bringing a picture down to 256 colours. `python -m tests.ui.picture.palettes` writes `palettes/`."""

from functools import cache
from importlib.resources import files

from PIL import Image

from bot.rules.model.board import Setting


def indexed(image: Image.Image, setting: Setting | None = None) -> Image.Image:
    """Flat art loses next to nothing to a palette, and encodes several times smaller and faster.

    Choosing a palette is slow, so each setting has one ready. With no setting, the image gets its own.
    """
    if setting is None:
        return image.quantize(256, Image.Quantize.FASTOCTREE)
    return image.quantize(palette=_palette(setting), dither=Image.Dither.NONE)


@cache
def _palette(setting: Setting) -> Image.Image:
    """Pillow keeps its table of nearest colours on this image, so that is worked out only once."""
    colours = (files("bot.ui.picture") / "palettes" / f"{setting}.txt").read_text("ascii")
    holder = Image.new("P", (1, 1))
    holder.putpalette(bytes.fromhex(colours))
    holder.load()
    return holder
