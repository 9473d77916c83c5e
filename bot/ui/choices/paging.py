"""What all menus share: keys for their buttons' ids, and pages."""

import zlib
from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.ui.render.parts import Button

T = TypeVar("T")
PAGE = 20


def key_of(thing: object) -> str:
    """Short enough for a button's id, and the same after a restart."""
    return f"{zlib.crc32(repr(thing).encode()):x}"


def page_of(items: Sequence[T], page: int, size: int = PAGE) -> Sequence[T]:
    """A page past the end, as an old button may ask for, is the first."""
    return items[page * size : (page + 1) * size] or items[:size]


def paged(
    items: Sequence[T],
    page: int,
    button: Callable[[T], Button],
    turn: Callable[[str, int], Button],
    size: int = PAGE,
) -> tuple[Button, ...]:
    """One page of buttons, and a More that goes round. `turn` makes it from its label and its page."""
    pages = -(-len(items) // size)
    page = page if page < pages else 0
    more = [turn(f"More ({page + 1}/{pages})", (page + 1) % pages)] if pages > 1 else []
    return *map(button, page_of(items, page, size)), *more
