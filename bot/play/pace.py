"""Every delay and rate, in one place, so that tests and the demo can set their own."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from math import inf

_GLANCE, _GLANCES = 0.1, 10


@dataclass(frozen=True)
class Pace:
    board_delay: float = 0.0
    """How long a board waits to gather changes. Those made during an edit are gathered in any case."""
    note_delay: float = 0.0
    """How long a delivered reply waits to be noted, so that many share one transaction."""
    wait: Callable[[float], Awaitable[object]] = asyncio.sleep
    """How the round clock and the outbox's retries sleep."""
    acknowledge_after: float = 2.0
    """When slow work defers its interaction. Discord allows 3 seconds."""
    lock_patience: float = 8.0
    """How long a write waits for a database that another program has locked."""
    first_retry: float = 1.0
    last_retry: float = 60.0
    requests_per_second: float = 40
    """For channel messages. Discord allows 50 in any second, and a burst of 8 may come on top."""
    edits_per_second: float = 10
    """The part of that which boards may take, since each edit draws a picture."""
    busy_above: float = inf
    """When the process uses more than this share of a core, boards make way for commands."""
    user_burst: int = 40
    user_per_second: float = 8
    """Past their burst, a user's commands are slowed to this rate."""


class Bucket:
    """A token bucket that hands out waiting times. It runs on real time, whatever a test's clock says."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval = 1 / per_second
        self._slack = (burst - 1) * self._interval
        self._free_at = 0.0

    @property
    def full(self) -> bool:
        return self._free_at <= time.perf_counter()

    @property
    def delay(self) -> float:
        """How long the next taker would wait."""
        return max(0.0, self._free_at - self._slack - time.perf_counter())

    def spend(self) -> None:
        """Take a token without waiting for it, which delays those who come later."""
        self._free_at = max(self._free_at, time.perf_counter()) + self._interval

    async def take(self) -> None:
        delay = self.delay
        self.spend()
        if delay:
            await asyncio.sleep(delay)


class Lull:
    """Holds back work that can wait while the process is busy, though for no more than a second."""

    def __init__(self, busy_above: float) -> None:
        self._busy_above, self._busy = busy_above, False
        self._wall, self._cpu = time.perf_counter(), time.process_time()

    async def wait(self) -> None:
        for _ in range(_GLANCES):
            wall, cpu = time.perf_counter(), time.process_time()
            if wall - self._wall >= _GLANCE:
                self._busy = (cpu - self._cpu) / (wall - self._wall) > self._busy_above
                self._wall, self._cpu = wall, cpu
            if not self._busy:
                return
            await asyncio.sleep(_GLANCE)
