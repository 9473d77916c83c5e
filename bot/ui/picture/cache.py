"""Where sprites are kept: the latest few as images, and all that are slow to draw as compressed bytes."""

import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from threading import Lock
from typing import ParamSpec, cast

from PIL.Image import Image, frombytes

P = ParamSpec("P")

_BOOKKEEPING = 1_500  # Bytes for an entry's key and Python objects, so that tiny sprites count too.
_MOST_PACKED = 256  # For each function. A car packs into about 5 KB, and a landscape into 15.
_LEVEL = 3  # Higher levels take three times as long to unpack.
_NO_CHECKSUM = -zlib.MAX_WBITS


class SpriteCache:
    """Decorates functions that draw. The least recently used sprite goes first. Never change one."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self._sprites: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = Lock()

    def __call__(self, make: Callable[P, Image]) -> Callable[P, Image]:
        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> Image:
            key = (make, args, *kwargs.items())
            with self._lock:
                if (sprite := self._sprites.get(key)) is not None:
                    self._sprites.move_to_end(key)
                    return sprite
            sprite = make(*args, **kwargs)
            self._keep(key, sprite)
            return sprite

        return fetch

    def _keep(self, key: Hashable, sprite: Image) -> None:
        with self._lock:
            if key not in self._sprites:
                self._sprites[key] = sprite
                self.used += _weight(sprite)
            while self.used > self.budget:
                self.used -= _weight(self._sprites.popitem(last=False)[1])


def _weight(sprite: Image) -> int:
    return sprite.width * sprite.height * (1 if sprite.mode in ("L", "P") else 4) + _BOOKKEEPING


cached = SpriteCache(2_000_000)
"""Enough for one board. What it drops must be quick to make again: put together from parts, or packed."""


def packed(make: Callable[P, Image]) -> Callable[P, Image]:
    """Keeps what `make` draws compressed, and gives a new copy each time. Flat art shrinks thirtyfold."""

    @lru_cache(maxsize=_MOST_PACKED)
    def pack(*args: P.args, **kwargs: P.kwargs) -> tuple[str, tuple[int, int], bytes, bytes]:
        sprite = make(*args, **kwargs)
        pixels = zlib.compress(sprite.tobytes(), _LEVEL, _NO_CHECKSUM)
        return sprite.mode, sprite.size, bytes(sprite.getpalette() or ()), pixels

    @wraps(make)
    def unpack(*args: Hashable, **kwargs: Hashable) -> Image:
        mode, size, palette, pixels = pack(*args, **kwargs)
        sprite = frombytes(mode, size, zlib.decompress(pixels, _NO_CHECKSUM))
        if palette:
            sprite.putpalette(palette)
        return sprite

    return cast(Callable[P, Image], unpack)


def premultiplied(make: Callable[P, Image]) -> Callable[P, Image]:
    """A sprite with premultiplied alpha is stamped in half the time."""

    @wraps(make)
    def convert(*args: P.args, **kwargs: P.kwargs) -> Image:
        return make(*args, **kwargs).convert("RGBa")

    return convert
