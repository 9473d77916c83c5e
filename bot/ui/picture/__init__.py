"""The board as a picture. `draw` and `animate` block, and are safe to call from any thread.

`layout` turns a `Board` into a `Plan`, which is geometry alone. `paint` fills it with sprites from `art`,
`palette` brings it down to 256 colours, and `png` writes it.
"""

from dataclasses import dataclass

from bot.rules.model.board import Board
from bot.ui.picture.alt import describe
from bot.ui.picture.layout import lay_out, sides_of
from bot.ui.picture.paint import paint_band
from bot.ui.picture.palette import indexed
from bot.ui.picture.png import stacked_png
from bot.ui.picture.replay import animate

__all__ = ["Picture", "animate", "draw"]


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    legend: tuple[tuple[int, str], ...]
    """The number and name of everyone drawn as a number, for lack of room or of their name's letters."""


def draw(board: Board) -> Picture:
    plan = lay_out(board, sides_of([board]))
    png = stacked_png(indexed(paint_band(board, band), board.setting) for band in plan.bands)
    numbers = sorted(tag.number for tag in plan.tags if not tag.name)
    return Picture(png, describe(board), tuple((n, board.tokens[n - 1].name) for n in numbers))
