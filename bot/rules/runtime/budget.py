"""How much more work the present request may do. Whoever runs a request sets it, with a clock of their own.

Only what is shown may depend on it, such as how exact some odds are. What happens in a game never does.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from math import inf
from typing import TypeVar

from bot.rules.model.refusal import Refusal

T = TypeVar("T")

_limit: ContextVar[tuple[float, Callable[[], float]] | None] = ContextVar("budget", default=None)
"""When the budget ends, and the clock to read."""
_abandonable: ContextVar[bool] = ContextVar("abandonable", default=False)


class _Abandoned(BaseException):
    """Not an `Exception`, so that nothing on its way up takes it for a rule's failure."""


class OverBudget(Refusal):
    def __init__(self, text: str = "That is too much to work out at once. Ask about one action.") -> None:
        super().__init__(text)


@contextmanager
def limit(seconds: float, clock: Callable[[], float]) -> Iterator[None]:
    token = _limit.set((clock() + seconds, clock))
    try:
        yield
    finally:
        _limit.reset(token)


def left() -> float:
    """In seconds. Outside a request there is no end to it."""
    current = _limit.get()
    return current[0] - current[1]() if current else inf


def spent() -> bool:
    return left() <= 0


@contextmanager
def share(fraction: float) -> Iterator[None]:
    """Allow only this part of what is left."""
    if current := _limit.get():
        with limit(left() * fraction, current[1]):
            yield
    else:
        yield


def attempt(work: Callable[[], T], fraction: float) -> T | None:
    """For work that is of use only when whole: its result, or None if it needs more than its share."""
    token = _abandonable.set(True)
    try:
        with share(fraction):
            return work()
    except _Abandoned:
        return None
    finally:
        _abandonable.reset(token)


def checkpoint() -> None:
    """A place where an `attempt` can be abandoned. Outside one it does nothing."""
    if _abandonable.get() and spent():
        raise _Abandoned


def in_rotation(queues: Iterable[Iterable[T]]) -> Iterator[T]:
    """The first of each, then the second of each, and so on. If this is cut short, none has had it all."""
    waiting = deque(map(iter, queues))
    while waiting:
        for item in islice(queue := waiting.popleft(), 1):
            waiting.append(queue)
            yield item
