"""Tokens, labels, and the emblems and icons on them."""

import math

from PIL.Image import Image

from bot.ui.picture import nicknames
from bot.ui.picture.art.colours import AMBER, CHIP, GOLD, INK, MIST, RED, STEEL, WHITE, side_colour
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.cache import cached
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


@cached
def tag_sprite(tag: Tag) -> Image:
    health = tag.health
    ink = INK if tag.up else MIST if health.down else WHITE
    pen = Pen(tag.width, LINE)
    pen.box(INK if tag.up else WHITE if tag.friend else STEEL, 0, 0, tag.width, LINE, 7)
    pen.box(GOLD if tag.up else _FRIEND if tag.friend else INK, 1, 1, tag.width - 1, LINE - 1, 6)
    pen.at(_MIDDLE, _MIDDLE)
    if tag.up:
        _emblem(pen, tag.side, INK, 13)
    _emblem(pen, tag.side, side_colour(tag.side), 11 if tag.up else 12)
    if tag.name:
        _icon(pen, tag.emblem_icon, INK, 0.78)
    left = LINE + tag.name_width
    for icon in tag.icons:
        _icon(pen.at(left + ICON / 2, _MIDDLE), icon, ink if tag.up else _MARKS.get(icon, ink))
        left += ICON
    if health.badge:
        pen.at(left, 0).box(RED if health.hurt else CHIP, 0, 4, tag.badge_width, LINE - 4, 6)
    if tag.name and health.down:
        pen.at(LINE, _MIDDLE - 1).line(RED, 2, 0, 0, tag.name_width - 2, 0)

    sprite = pen.finish()
    if tag.name:
        write(sprite, tag.name, nicknames.SIZE, ink, LINE + 1, _MIDDLE)
    else:
        _centred(sprite, str(tag.number), SMALL if tag.number < 100 else 14, INK, _MIDDLE)
    if health.badge:
        _centred(sprite, health.badge, SMALL, WHITE, left + tag.badge_width // 2)
    return sprite


@cached
def label_sprite(label: Label) -> Image:
    ink, fill = _TONES[label.tone]
    pen = Pen(label.width + 1, LINE)
    if fill:
        pen.box(fill, 0, 0, label.width, LINE, 9)
    pen.at(label.tone.padding + ICON / 2 + 1, _MIDDLE)
    if label.side is not None:
        _emblem(pen, label.side, side_colour(label.side), 10)
    elif label.icon:
        _icon(pen, label.icon, ink if fill else _MARKS.get(label.icon, ink))
    sprite = pen.finish()
    write(sprite, label.text, label.size, ink, label.indent, _MIDDLE)
    return sprite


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
