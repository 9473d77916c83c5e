"""What the two strip maps have in common."""

from PIL.Image import Image

from bot.ui.picture.art.colours import GOLD, INK
from bot.ui.picture.art.pen import Pen
from bot.ui.picture.cache import packed

_MARGIN = 3
_HALF_HEIGHT = 10


def put_train(strip: Image, tail: int, nose: int, rail: int) -> None:
    """An arrow as long as the train, pointing the way that it is heading."""
    arrow = _arrow(abs(nose - tail), 1 if nose > tail else -1)
    strip.alpha_composite(arrow, (min(tail, nose) - _MARGIN, rail - _HALF_HEIGHT))


@packed
def _arrow(length: int, way: int) -> Image:
    pen = Pen(length + 2 * _MARGIN, 2 * _HALF_HEIGHT).at(_MARGIN, _HALF_HEIGHT)
    tail, nose = (0, length) if way > 0 else (length, 0)
    for colour, edge in ((INK, 2), (GOLD, 0)):
        back, neck, half = tail - way * edge, nose - way * 11, 8 + edge
        pen.shape(colour, back, -half, neck, -half, nose + way * 1.5 * edge, 0, neck, half, back, half)
    for x in range(tail + way * 8, nose - way * 14, way * 11):
        pen.box(INK, x - 3, -2, x + 3, 4, 1)
    return pen.finish()
