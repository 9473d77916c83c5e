"""What is bolted to a car. Armour is part of the body."""

from PIL.Image import Image

from bot.rules.model.board import Fitting
from bot.ui.picture.art.colours import BRASS, GOLD, GREEN, INK, IRON, RED, SILVER, STEEL, WHITE, darker
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.hulls import FLOOR, HEADROOM, LENGTH, Hull


def fittings_sprite(hull: Hull, fittings: tuple[Fitting, ...], scale: float) -> Image:
    """The size of the car's own sprite, but apart from it so that a crowd cannot hide a casket."""
    pen = Pen(LENGTH, hull.height + HEADROOM, scale)

    def at(x: float) -> Pen:
        return pen.at(x, hull.top_at(x))

    middle = (hull.start + hull.end) / 2
    jammed = Fitting.CANNON_JAMMED in fittings
    console = Fitting.CONSOLE in fittings or Fitting.CONSOLE_LOCKED in fittings
    if Fitting.HATCH in fittings:
        _hatch(pen.at(LENGTH / 2, FLOOR - 3))
    if Fitting.DEPLOYMENT in fittings:
        _banner(at(middle))
    if Fitting.CASKET in fittings:
        _casket(at(middle))
    if Fitting.CANNON_REAR in fittings:
        _cannon(at(hull.end - (28 if console else 14)), 1, jammed)
    if Fitting.CANNON_FRONT in fittings or (jammed and Fitting.CANNON_REAR not in fittings):
        _cannon(at(hull.start + 14), -1, jammed)
    if console:
        _console(at(hull.end - 6), Fitting.CONSOLE_LOCKED in fittings)
    return pen.finish()


def _hatch(pen: Pen) -> None:
    """In the floor, hanging open."""
    pen.box(IRON, -7, -1, 7, 2.6, 0.6)
    pen.box(BRASS, -6, 0.2, 6, 1.8)
    pen.line(IRON, 2.8, 6, 0, -3, -6)
    pen.line(BRASS, 1.4, 6, 0, -3, -6)


def _banner(pen: Pen) -> None:
    """A marked stretch of floor, with a flag at its front."""
    pen.box(WHITE, -30, -1.2, 30, 0.4)
    pen.box(WHITE, -30, 0, -28.8, 17)
    pen.shape(WHITE, -30, 17, -39, 13.5, -30, 10)


def _casket(pen: Pen) -> None:
    pen.box(INK, -8, 0, 8, 10.6, 2)
    pen.box(GOLD, -7.2, 0.6, 7.2, 9.8, 1.6)
    pen.box(darker(GOLD), -7.2, 5.6, 7.2, 6.6)
    for x in (-4.5, 4.5):
        pen.box(darker(GOLD), x - 0.6, 0.6, x + 0.6, 9.8)
    pen.box(INK, -1.1, 3.8, 1.1, 7.4, 0.6)


def _cannon(pen: Pen, facing: int, jammed: bool) -> None:
    pen.shape(IRON, -6, 0, 6, 0, 3, 6, -3, 6)
    for colour, edge in ((INK, 1.2), (SILVER, 0)):
        for y in (7, 10):
            pen.line(colour, 1.7 + edge, 0, y, facing * 15, y - 3 * jammed)
    pen.box(INK, -5.6, 3.9, 5.6, 13.1, 3)
    pen.box(RED if jammed else STEEL, -5, 4.5, 5, 12.5, 2.6)
    if jammed:
        pen.line(WHITE, 1.3, -2.3, 6.2, 2.3, 10.8)
        pen.line(WHITE, 1.3, -2.3, 10.8, 2.3, 6.2)
    else:
        pen.disc(SILVER, 0, 8.5, 1.7)


def _console(pen: Pen, locked: bool) -> None:
    pen.box(SILVER, -1.6, 0, 1.6, 6)
    pen.box(INK, -5.4, 4.5, 5.4, 14.5, 1.4)
    pen.box(RED if locked else GREEN, -4.4, 5.5, 4.4, 13.5, 0.8)
    if locked:
        pen.ring(WHITE, 0, 10.4, 2, 0.8)
        pen.box(WHITE, -2.5, 6.5, 2.5, 10.2, 0.5)
    else:
        pen.line(INK, 0.9, -2.8, 11.5, -0.8, 9.7, -2.8, 8)
        pen.line(INK, 0.9, 0.5, 7.8, 2.8, 7.8)
