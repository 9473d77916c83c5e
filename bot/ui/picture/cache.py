"""One store for every finished sprite, bounded in bytes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec

from PIL.Image import Image

P = ParamSpec("P")

_BOOKKEEPING = 1_500  # Bytes for an entry's key and Python objects, so that tiny sprites count too.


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
    return sprite.width * sprite.height * (1 if sprite.mode == "L" else 4) + _BOOKKEEPING


cached = SpriteCache(36_000_000)
"""Enough for a scene of every preset at once. With less, each board would draw its scenery afresh."""
