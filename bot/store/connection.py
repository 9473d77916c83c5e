"""The adapter for aiosqlite. No other module may use its private names."""

import asyncio
import sqlite3
from collections.abc import Callable
from typing import TypeVar

import aiosqlite

T = TypeVar("T")


class ThreadedConnection(aiosqlite.Connection):
    """Adds what aiosqlite has no public way to do: run a whole function on the connection's thread."""

    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)

    @property
    def is_open(self) -> bool:
        return bool(self._running and self._connection)

    async def call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        return result

    async def close(self) -> None:
        await super().close()
        if self._thread.is_alive():  # After a failed open, aiosqlite does not wait for its thread.
            await asyncio.to_thread(self._thread.join)
