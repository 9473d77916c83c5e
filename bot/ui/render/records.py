"""A train's past as a file: its log, or its replay."""

from bot.play import history
from bot.rules.model.events import Line, Style
from bot.store import journal
from bot.store.journal import Page
from bot.store.snapshots import Systems
from bot.ui.picture import animate
from bot.ui.render.text import clip, plain

_LATEST_LINES = 15


def log_file(rows: list[bytes], gm: bool) -> tuple[bytes, list[Line]]:
    """The text, with the secrets if the reader is the GM, and its last few lines."""
    lines = [line for row in rows for line in journal.decode(row) if gm or not line.secret]
    latest = [Line(clip(line.text, 110), line.style, undone=line.undone) for line in lines[-_LATEST_LINES:]]
    return plain(lines).encode(), [Line("The latest", Style.NOTE), *latest]


def replay_file(systems: Systems, pages: list[tuple[str, Page]]) -> bytes:
    return animate(*history.frames(systems, [(caption, page.snapshot) for caption, page in pages]))
