"""A scene's boards as an animation."""

from collections.abc import Sequence
from typing import TypeVar

from PIL import GifImagePlugin, Image, ImageChops

from bot.rules.model.board import Board, Setting
from bot.ui.picture.art.colours import PANEL
from bot.ui.picture.layout import caption_band, lay_out, sides_of
from bot.ui.picture.paint import paint
from bot.ui.picture.palette import indexed
from bot.ui.picture.plan import WIDTH, Plan

T = TypeVar("T")

MOST_BYTES = 8_000_000
MOST_FRAMES = 60
TALLEST = 1_200
_MOST_PIXELS = 24_000_000  # In all frames together, which bounds the time that they take.
_FRAME_MS = 1_400
_LAST_FRAME_MS = 4_000
_GIF_END = b";"


def animate(boards: Sequence[Board], captions: Sequence[str]) -> bytes:
    """A looping GIF under 8 MB of one or more boards, each under its caption. A long scene skips frames."""
    if not boards or len(boards) != len(captions):
        raise ValueError("A replay needs at least one board, and a caption for each.")
    shown = thinned(range(len(boards)), MOST_FRAMES)
    sides = sides_of(boards[index] for index in shown)
    frames = [
        (boards[index], Plan([caption_band(captions[index]), *lay_out(boards[index], sides).bands]))
        for index in shown
    ]
    height = min(TALLEST, max(plan.height for _, plan in frames))
    count = min(len(frames), _MOST_PIXELS // (WIDTH * height))
    # Two frames always fit: at its worst, a GIF takes a byte and a half for a pixel.
    while len(gif := _encode(thinned(frames, count), height)) >= MOST_BYTES and count > 2:
        count = max(2, count // 2)
    return gif


def thinned(items: Sequence[T], most: int) -> list[T]:
    """Evenly spaced items, with the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[round(step * (len(items) - 1) / (most - 1))] for step in range(most)]


def _encode(frames: Sequence[tuple[Board, Plan]], height: int) -> bytes:
    """Frame by frame, because Pillow's `save` would hold them all at once."""
    durations = [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
    setting = frames[0][0].setting  # All frames share one palette.
    parts: list[bytes] = []
    before = None
    for (board, plan), duration in zip(frames, durations, strict=True):
        frame = _frame(board, plan, height, setting)
        if before is None:
            parts, _ = GifImagePlugin.getheader(frame.copy(), info={"loop": 0, "optimize": False})
            changed = (0, 0, *frame.size)
        else:
            changed = ImageChops.difference(before, frame).getbbox() or (0, 0, 1, 1)
        parts += GifImagePlugin.getdata(frame.crop(changed), changed[:2], duration=duration)
        before = frame
    return b"".join([*parts, _GIF_END])


def _frame(board: Board, plan: Plan, height: int, setting: Setting) -> Image.Image:
    picture = paint(board, plan)
    picture.thumbnail((WIDTH, height), Image.Resampling.BOX)
    frame = Image.new("RGB", (WIDTH, height), PANEL)
    frame.paste(picture, ((WIDTH - picture.width) // 2, 0))
    return indexed(frame, setting)
