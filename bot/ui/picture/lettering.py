"""The bundled font: what it can write, how wide that is, and the writing itself."""

import math
import unicodedata
from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageColor, ImageDraw, ImageFont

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
    return f"{start}…" if start else ""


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
    ink, baseline = ImageColor.getcolor(colour, image.mode), middle + round(size * _CAP_HEIGHT / 2)
    x = float(left)
    for letter in text:
        stencil, across, down = _glyph(letter, size)
        image.paste(ink, (round(x) + across, baseline + down), stencil)
        x += _advance(letter, size)


@lru_cache(maxsize=1024)
def _glyph(letter: str, size: int) -> tuple[Image.Image, int, int]:
    """A letter's stencil, and where its corner is from the start of the baseline."""
    left, top, right, bottom = map(int, _font(size).getbbox(letter, anchor="ls"))
    stencil = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(stencil).text((-left, -top), letter, 255, _font(size), anchor="ls")
    return stencil, left, top
