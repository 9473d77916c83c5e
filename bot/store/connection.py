"""The adapter for aiosqlite. No other module may use its private names."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from typing import TypeVar

import aiosqlite

T = TypeVar("T")

_LONGEST_PAUSE = 0.005
"""As long as Python lets one thread keep the others waiting in any case."""


class ThreadedConnection(aiosqlite.Connection):
    """Adds what aiosqlite has no public way to do: run a whole function on the connection's thread."""

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        self._held_up = False
        """The job in hand is slow, or is waiting for the disk or a lock."""

    @property
    def is_open(self) -> bool:
        return bool(self._running and self._connection)

    async def call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        (unfinished := threading.Lock()).acquire()

        def job(connection: sqlite3.Connection) -> T:
            try:
                return work(connection)
            finally:
                self._held_up = False
                unfinished.release()

        asyncio.get_running_loop().call_soon(self._make_way, unfinished)
        result: T = await self._execute(job, self._conn)  # type: ignore[no-untyped-call]
        return result

    def _make_way(self, unfinished: threading.Lock) -> None:
        """Pause the event loop for a moment, so that a job runs in one piece.

        sqlite3 gives up the GIL several times a statement. A busy loop takes it each time and is slow to give
        it back, so without this the database falls furthest behind just when there is most to do.
        """
        if not self._held_up:
            self._held_up = not unfinished.acquire(timeout=_LONGEST_PAUSE)

    async def close(self) -> None:
        await super().close()
        if self._thread.is_alive():  # After a failed open, aiosqlite does not wait for its thread.
            await asyncio.to_thread(self._thread.join)
