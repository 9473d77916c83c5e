"""The bundled font: what it can write, how wide that is, and the writing itself."""

import math
import unicodedata
from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from bot.ui.picture.cache import cached

_FONT = (files("bot.ui.picture") / "font" / "RobotoCondensed-Bold.ttf").read_bytes()
_CAP_HEIGHT = 0.71
_NO_GLYPH = "\uffff"


@lru_cache(maxsize=12)
def _font(size: int) -> ImageFont.FreeTypeFont:
    # The basic engine is in every build of Pillow, and with it a text is as wide as its letters together.
    return ImageFont.truetype(BytesIO(_FONT), size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _advance(letter: str, size: int) -> float:
    return _font(size).getlength(letter)


@lru_cache(maxsize=1024)
def _has(letter: str) -> bool:
    font = _font(20)
    return letter == " " or bytes(font.getmask(letter)) != bytes(font.getmask(_NO_GLYPH))


@lru_cache(maxsize=1024)
def writable(text: str) -> str:
    """The text without any emoji, or nothing at all if the font lacks one of its letters or digits."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if any(letter.isalnum() and not _has(letter) for letter in text):
        return ""
    return " ".join("".join(filter(_has, text)).split())


@lru_cache(maxsize=1024)
def width(text: str, size: int) -> int:
    return math.ceil(sum(_advance(letter, size) for letter in text))


def head(text: str, size: int, room: int) -> str:
    """As much of the start of a text as fits."""
    used = 0.0
    for count, letter in enumerate(text):
        used += _advance(letter, size)
        if used > room:
            return text[:count].rstrip()
    return text


def clipped(text: str, size: int, room: int) -> str:
    if width(text, size) <= room:
        return text
    start = head(text, size, room - width("…", size))
    return start and start + "…"


def wrapped(text: str, size: int, room: int, most: int) -> list[str]:
    """At most so many lines, broken between words where there is a choice."""
    lines: list[str] = []
    while len(lines) < most - 1 and width(text, size) > room:
        line = head(text, size, room)
        if text[len(line)] != " " and " " in line:
            line = line.rpartition(" ")[0]
        lines.append(line)
        text = text[len(line) :].lstrip()
    return [*lines, clipped(text, size, room)]


def write(image: Image.Image, text: str, size: int, colour: str, left: int, middle: int) -> None:
    """Write with the capitals centred on the height `middle`."""
    image.paste(colour, (left - 2, middle - size), _stencil(text, size))


@cached
def _stencil(text: str, size: int) -> Image.Image:
    stencil = Image.new("L", (width(text, size) + 4, 2 * size))
    baseline = size + round(size * _CAP_HEIGHT / 2)
    ImageDraw.Draw(stencil).text((2, baseline), text, 255, _font(size), anchor="ls")
    return stencil
