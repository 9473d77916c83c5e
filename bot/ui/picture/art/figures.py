"""Little people, and horses."""

from PIL.Image import Image

from bot.rules.model.board import Setting
from bot.rules.model.scene import Zone
from bot.ui.picture.art.colours import INK, darker, side_colour
from bot.ui.picture.art.pen import Pen

_STATURE = 30
_SKIN = "#f2e3cf"


def figure_sprite(side: int, zone: Zone, down: bool, setting: Setting, height: int) -> Image:
    """Centred, with the feet on the bottom edge."""
    pen = Pen(56, 48, height / _STATURE).at(28, 0)
    colour = side_colour(side)
    if down:
        for ink, edge in ((INK, 2), (colour, 0)):
            pen.line(ink, 7 + edge, -4, 4.5, 3, 4.5)
            pen.line(ink, 3.4 + edge, 3, 4, 8, 6, 12, 2.6)
        _head(pen.at(14, 5))
    elif zone is Zone.RIDING:
        horse(pen.at(2, 0), "#d9b98c", 1.22, galloping=True)
        _person(pen.at(30, 14), colour, setting, (0, 12, -4, 9, -2, 3))
    else:
        _person(pen, colour, setting, (-4, 2.6, -1.5, 11, 1.5, 11, 4, 2.6))
    return pen.finish()


def horse(pen: Pen, coat: str, size: float, *, galloping: bool) -> None:
    """Facing left, 42 long and 32 high at size 1."""

    def scaled(*points: float) -> list[float]:
        return [size * point for point in points]

    shade, hair = darker(coat), darker(darker(darker(coat)))
    far: tuple[tuple[float, ...], ...]
    near: tuple[tuple[float, ...], ...]
    if galloping:
        far = (15, 15, 12, 8, 15, 3), (29, 15, 29, 8, 24, 2)
        near = (14, 16, 7, 12, 3, 6), (31, 16, 35, 9, 40, 4)
    else:
        far = (17, 15, 17, 8, 17.5, 1.2), (28, 15, 29.5, 8, 28.5, 1.2)
        near = (14, 16, 13.5, 8, 13.5, 1.2), (31, 16, 33, 8, 32.5, 1.2)
    pen.line(hair, 2.6 * size, *scaled(33, 21, 37, 20.5, *((41, 17) if galloping else (38, 11))))
    for colour, legs in ((shade, far), (coat, near)):
        for leg in legs:
            pen.line(colour, 3.4 * size, *scaled(*leg[:4]))
            pen.line(colour, 2.1 * size, *scaled(*leg[2:]))
            pen.disc(hair, leg[4] * size, leg[5] * size, 1.3 * size)
    pen.line(coat, 10 * size, *scaled(16, 18, 29, 18))
    pen.line(hair, 2.6 * size, *scaled(9.5, 30, 14, 27.5, 18, 23))
    pen.shape(
        coat, *scaled(11, 16, 19, 21, 12, 28, 9, 30.5, 8, 33, 6.5, 30, 0.6, 23.5, 1, 21.5, 3.5, 21, 8, 24)
    )
    pen.disc(INK, 6 * size, 27 * size, 0.6 * size)


def _person(pen: Pen, colour: str, setting: Setting, legs: tuple[float, ...]) -> None:
    for ink, edge in ((INK, 2), (colour, 0)):
        pen.line(ink, 3.2 + edge, *legs)
        pen.line(ink, 2.6 + edge, -6.5, 12, -3.5, 18, 3.5, 18, 6.5, 12)
        pen.line(ink, 7 + edge, 0, 12.5, 0, 16.5)
    _head(pen.at(pen.origin[0], pen.origin[1] + 24))
    match setting:
        case Setting.FRONTIER:
            pen.line(INK, 1.8, -7, 3.4, -4, 2.2, 4, 2.2, 7, 3.4)
            pen.box(INK, -3.6, 2, 3.6, 6.6, 1.4)
        case Setting.HIVE:
            pen.shape(colour, -3, 3, -3, 7, -1, 5, 0.5, 8, 2, 5, 4.5, 6, 3.5, 2.5)
            pen.line(INK, 2, -4, 0.4, 2, 0.4)
        case Setting.ROAD:
            pen.line(colour, 2, 1, 5, 5, 7, 8, 5)
            pen.shape(INK, -8, 1.5, 7, 2.5, 3, 6, -3, 6)
        case Setting.HIGHLANDS:
            pen.shape(INK, -5.5, 1.5, 5.5, 1.5, 3, 5, 2, 9, -3, 5)
        case Setting.CAMPAIGN:
            pen.shape(INK, -7, 1.2, 4.5, 1.6, 5, 5.4, -4.5, 6, -4, 2.8)


def _head(pen: Pen) -> None:
    pen.disc(INK, 0, 0, 4.8)
    pen.disc(_SKIN, 0, 0, 3.8)
