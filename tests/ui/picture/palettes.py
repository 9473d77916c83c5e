"""Chooses each setting's 256 colours. After changing the art's, run `python -m tests.ui.picture.palettes`."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from textwrap import fill
from unittest.mock import patch

from bot.rules.model.board import Fitting, Landmark, Outlook, Setting, Shape, Stretch, ThingView, Track
from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone
from bot.ui import picture
from bot.ui.picture import landscape
from bot.ui.picture.art.surroundings import country
from bot.ui.picture.layout import lay_out, sides_of
from bot.ui.picture.paint import paint
from tests.ui.picture.boards import train, usual

FOLDER = Path(picture.__file__).parent / "palettes"


def sample(setting, night, scenery=None, shapes=tuple(Shape)):
    """A board with something of everything on it."""
    plain = usual()
    fittings = cycle([(), *((fitting,) for fitting in Fitting)])
    cars = (replace(car, scenery=scenery, fittings=next(fittings)) for car in train(*shapes))
    tokens = (
        replace(one, side=f"Side {n % 7}" if n > 12 else one.side, friend=n < 5)
        for n, one in enumerate(plain.tokens)
    )
    marks = (Landmark("", kind, 100 * n, 100 * n + 50) for n, kind in enumerate(Terrain, 1))
    return replace(
        plain,
        setting=setting,
        night=night,
        cars=tuple(cars),
        tokens=tuple(tokens),
        things=(ThingView("Strongbox", "safe", 3, Zone.INSIDE, ""),),
        outlook=Outlook(tuple(marks), 88),
        track=Track((Stretch(50, climb=True), Stretch(50, poor=True)), 20, 5, blocks=(70,)),
        outcome="The posse wins.",
        calm=night,
    )


def samples(setting):
    """Every shape in both liveries and at every feature, by day and by night, and some of it wrecked."""
    for night in (False, True):
        for first, scenery in enumerate([None] * 6 + list(Terrain)):
            board = sample(setting, night, scenery, islice(cycle(Shape), first, first + 11))
            yield board
        yield replace(board, cars=tuple(replace(car, wrecked=True, adrift="0 mph") for car in board.cars))


def painted(board):
    """In the art's own colours. The painter's copy of the country has been through the palette already."""
    with patch.object(landscape, "_country", cache(country)):
        return paint(board, lay_out(board, sides_of([board])))


def choose(setting):
    """Again and again, the colour that is worst served so far: far from any chosen one, and common."""
    pixels = Counter()
    for image in map(painted, samples(setting)):
        pixels.update({colour: count for count, colour in image.getcolors(image.width * image.height)})
    errors = dict.fromkeys(pixels, 1000.0)
    for _ in range(256):
        worst = max(errors, key=lambda colour: errors[colour] ** 2 * pixels[colour] ** 0.7)
        errors = {colour: min(error, math.dist(colour, worst)) for colour, error in errors.items()}
        yield worst


if __name__ == "__main__":
    for setting in Setting:
        colours = " ".join(bytes(colour).hex() for colour in sorted(choose(setting)))
        (FOLDER / f"{setting}.txt").write_text(fill(colours, 112) + "\n", "ascii")
