"""Writes that share one commit. The busier the bot, the more of them do, and the less each one costs."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_QUEUED = 0.1
"""Time in the queue beyond this many seconds is taken off a write's wait for a lock."""


@dataclass
class Write(Generic[T]):
    work: Callable[[sqlite3.Connection], T]
    durable: bool
    asked: float = field(default_factory=time.perf_counter)
    error: Exception | None = None
    result: T = field(init=False)


def commit(connection: sqlite3.Connection, writes: Sequence[Write[Any]], patience: float) -> None:
    """Run the writes in order. Each is left with its result, or with an error and having changed nothing."""
    try:
        with _settings(connection, writes, patience), connection:
            connection.execute("BEGIN IMMEDIATE")
            if len(writes) == 1:
                writes[0].result = writes[0].work(connection)
            else:
                for write in writes:
                    _attempt(connection, write)
    except Exception as error:
        for write in writes:
            write.error = write.error or error


def _attempt(connection: sqlite3.Connection, write: Write[Any]) -> None:
    connection.execute("SAVEPOINT write")
    try:
        write.result = write.work(connection)
    except Exception as error:
        if not connection.in_transaction:  # SQLite has undone them all, as it may when the disk is full.
            raise
        write.error = error
        connection.execute("ROLLBACK TO write")
    connection.execute("RELEASE write")


@contextmanager
def _settings(
    connection: sqlite3.Connection, writes: Sequence[Write[Any]], patience: float
) -> Iterator[None]:
    settings: list[tuple[str, object, object]] = []
    if not any(write.durable for write in writes):
        settings.append(("synchronous", "NORMAL", "FULL"))
    # Otherwise, with the database locked, the timeouts of queued writes would add up.
    if (queued := time.perf_counter() - writes[0].asked) > _QUEUED:
        settings.append(("busy_timeout", int(max(patience - queued, 0) * 1000), int(patience * 1000)))
    try:
        for name, ours, _ in settings:
            connection.execute(f"PRAGMA {name} = {ours}")
        yield
    finally:
        for name, _, usual in settings:
            connection.execute(f"PRAGMA {name} = {usual}")
