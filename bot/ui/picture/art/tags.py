"""Tags and labels. There are too many to keep, so each is put together from a few small parts."""

import math
from functools import cache, lru_cache

from PIL.Image import Image, new

from bot.ui.picture import nicknames
from bot.ui.picture.art.colours import AMBER, CHIP, GOLD, INK, MIST, RED, STEEL, WHITE, side_colour
from bot.ui.picture.art.pen import Pen, stretched
from bot.ui.picture.lettering import width, write
from bot.ui.picture.plan import ICON, LINE, SMALL, Icon, Label, Tag, Tone

_MIDDLE = LINE // 2
_TONES = {
    Tone.PLAIN: (WHITE, None),
    Tone.QUIET: (MIST, None),
    Tone.CHIP: (WHITE, CHIP),
    Tone.NOTICE: (INK, None),
    Tone.UP: (INK, GOLD),
    Tone.ADRIFT: (WHITE, RED),
    Tone.THING: (INK, "#f4ecd8"),
}
_FRIEND = "#123f73"
_MARKS = {Icon.DAZED: AMBER, Icon.CONDITION: AMBER, Icon.LOOT: GOLD}


def tag_sprite(tag: Tag) -> Image:
    health = tag.health
    if tag.up:
        edge, fill, ink = INK, GOLD, INK
    else:
        edge, fill = (WHITE, _FRIEND) if tag.friend else (STEEL, INK)
        ink = MIST if health.down else WHITE
    sprite = stretched(_plate(edge, fill), tag.width)
    sprite.alpha_composite(_tag_emblem(tag.side, tag.up, tag.emblem_icon if tag.name else None))
    if tag.name:
        if health.down:
            sprite.alpha_composite(stretched(_bar(RED, 2, 1), tag.name_width), (LINE - 1, _MIDDLE))
        write(sprite, tag.name, nicknames.SIZE, ink, LINE + 1, _MIDDLE)
    else:
        _centred(sprite, str(tag.number), SMALL if tag.number < 100 else 14, INK, _MIDDLE)
    left = LINE + tag.name_width
    for icon in tag.icons:
        _put_icon(sprite, icon, ink if tag.up else _MARKS.get(icon, ink), left + ICON // 2)
        left += ICON
    if health.badge:
        badge = _bar(RED if health.hurt else CHIP, LINE - 8, 6)
        sprite.alpha_composite(stretched(badge, tag.badge_width), (left, 4))
        _centred(sprite, health.badge, SMALL, WHITE, left + tag.badge_width // 2)
    return sprite


def label_sprite(label: Label) -> Image:
    ink, fill = _TONES[label.tone]
    # The last letter may lean a pixel past its width.
    sprite = stretched(_bar(fill, LINE, 9), label.width) if fill else new("RGBA", (label.width + 1, LINE))
    x = label.tone.padding + ICON // 2 + 1
    if label.side is not None:
        sprite.alpha_composite(_key_emblem(label.side), (x - _MIDDLE, 0))
    elif label.icon:
        _put_icon(sprite, label.icon, ink if fill else _MARKS.get(label.icon, ink), x)
    write(sprite, label.text, label.size, ink, label.indent, _MIDDLE)
    return sprite


@cache
def _plate(edge: str, fill: str) -> Image:
    pen = Pen(LINE, LINE)
    pen.box(edge, 0, 0, LINE, LINE, 7)
    pen.box(fill, 1, 1, LINE - 1, LINE - 1, 6)
    return pen.finish()


@cache
def _bar(colour: str, height: int, radius: int) -> Image:
    """Just long enough to be stretched."""
    pen = Pen(2 * radius + 1, height)
    pen.box(colour, 0, 0, 2 * radius + 1, height, radius)
    return pen.finish()


@lru_cache(maxsize=128)
def _tag_emblem(side: int, up: bool, icon: Icon | None) -> Image:
    pen = _square()
    if up:
        _emblem(pen, side, INK, 13)
    _emblem(pen, side, side_colour(side), 11 if up else 12)
    if icon:
        _icon(pen, icon, INK, 0.78)
    return pen.finish()


@lru_cache(maxsize=16)
def _key_emblem(side: int) -> Image:
    pen = _square()
    _emblem(pen, side, side_colour(side), 10)
    return pen.finish()


@cache
def _icon_sprite(icon: Icon, colour: str) -> Image:
    pen = _square()
    _icon(pen, icon, colour)
    return pen.finish()


def _square() -> Pen:
    return Pen(LINE, LINE).at(_MIDDLE, _MIDDLE)


def _put_icon(sprite: Image, icon: Icon, colour: str, x: int) -> None:
    sprite.alpha_composite(_icon_sprite(icon, colour), (x - _MIDDLE, 0))


def _centred(sprite: Image, text: str, size: int, colour: str, x: int) -> None:
    write(sprite, text, size, colour, x - width(text, size) // 2, _MIDDLE)


def _star(corners: int, outer: float, inner: float) -> list[float]:
    points: list[float] = []
    for step in range(2 * corners):
        angle, radius = math.pi * step / corners, inner if step % 2 else outer
        points += (radius * math.sin(angle), radius * math.cos(angle))
    return points


def _emblem(pen: Pen, side: int, colour: str, size: float) -> None:
    """Each side's own shape, with room in the middle for two digits."""
    outlines = (
        _star(16, 1, 1),
        (-0.85, -0.85, 0.85, -0.85, 0.85, 0.85, -0.85, 0.85),
        (-0.88, 0.85, 0.88, 0.85, 0.88, -0.35, 0, -1.1, -0.88, -0.35),
        _star(2, 1.14, 1.14),
        _star(8, 1.1, 0.8),
        (-1, -0.8, 1, -0.8, 0.5, 0.95, -0.5, 0.95),
    )
    pen.shape(colour, *(size * value for value in outlines[side % len(outlines)]))


def _icon(pen: Pen, icon: Icon, colour: str, size: float = 1) -> None:
    """About 18 pixels square, around the pen's origin."""

    def stroke(weight: float, *points: float) -> None:
        pen.line(colour, weight * size, *(size * value for value in points))

    match icon:
        case Icon.PERSON:
            pen.disc(colour, 0, 4.5 * size, 4.4 * size)
            pen.box(colour, -7 * size, -8.5 * size, 7 * size, -1 * size, 3.4 * size)
        case Icon.LADDER:
            for x in (-5, 5):
                stroke(2.4, x, -8, x, 8)
            for y in (-5, 0, 5):
                stroke(2.2, -5, y, 5, y)
        case Icon.LINK:
            for x in (-4, 4):
                pen.ring(colour, x * size, 0, 6 * size, 2.4 * size)
        case Icon.BENEATH:
            stroke(2.8, -7, 7, 7, 7)
            stroke(2.8, 0, 2, 0, -8)
            stroke(2.8, -5.5, -2.5, 0, -8, 5.5, -2.5)
        case Icon.HORSESHOE:
            stroke(3.4, -7, 7, -4.5, 7, -6.5, 0, -5.5, -4.5, -2, -7, 2, -7, 5.5, -4.5, 6.5, 0, 4.5, 7, 7, 7)
        case Icon.DAZED:
            turns = ((step * 0.4, 0.6 + step * 0.27) for step in range(29))
            stroke(2.1, *(reach * along(angle) for angle, reach in turns for along in (math.cos, math.sin)))
        case Icon.DOWN:
            stroke(3.6, -6, -6, 6, 6)
            stroke(3.6, -6, 6, 6, -6)
        case Icon.WARNING:
            pen.shape(colour, -10.5, -9, 10.5, -9, 0, 10)
            pen.line(AMBER, 2.4, 0, 3, 0, -2)
            pen.disc(AMBER, 0, -6, 1.4)
        case Icon.FLAG:
            stroke(2.4, -7, -9, -7, 9)
            pen.shape(colour, -7, 9, 9, 9, 5, 4, 9, -1, -7, -1)
        case Icon.SPEED:
            for x in (-8, 0):
                stroke(2.8, x + 6, 6, x, 0, x + 6, -6)
        case Icon.HALT:
            pen.box(colour, -7, -6, 5, 6, 2)
        case Icon.ADRIFT:
            stroke(2.2, 0, 8, 0, -8)
            for way in (-1, 1):
                pen.shape(colour, 3.5 * way, 6, 10 * way, 0, 3.5 * way, -6)
        case Icon.LOOT:
            pen.box(colour, -8, -9, 8, 3, 5)
            pen.shape(colour, -6, 1, 0, 6, 6, 1)
            pen.shape(colour, 0, 3.5, -5.5, 9.5, 5.5, 9.5)
        case Icon.SAFE:
            stroke(2.4, -8, -7, 8, -7, 8, 8, -8, 8, -8, -7)
            pen.ring(colour, 0, 0.5, 4.6, 2.2)
            for x in (-5, 5):
                stroke(2.4, x, -7, x, -9.5)
        case Icon.LOCKED:
            stroke(2.4, -4.5, 0, -4.5, 5, -2, 8, 2, 8, 4.5, 5, 4.5, 0)
            pen.box(colour, -8, -9, 8, 2, 2)
        case Icon.UNLOCKED:
            stroke(2.4, 1, 0, 1, 5, 3, 8, 7, 8, 9, 5, 9, 4)
            pen.box(colour, -9, -9, 5, 1, 2)
        case Icon.GUN:
            stroke(4.4, -8, 4, 7, 4)
            pen.disc(colour, 3, 4, 4.4)
            stroke(2.2, -3, -8, 3, 2, 8, -8)
        case Icon.CONDITION:
            stroke(4, 0, 7, 0, -1)
            pen.disc(colour, 0, -7, 2.3)
