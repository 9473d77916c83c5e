"""The one connection, and whole transactions on it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite
import filelock

from bot.store import schema
from bot.store.errors import StoreError, explained

__all__ = ["Database", "StoreError", "Tx", "rehearsal"]

T = TypeVar("T")
Tx = sqlite3.Connection
"""The connection, inside a transaction."""

_BUSY_SECONDS = 8


class Database(aiosqlite.Connection):
    """Runs each transaction whole, as one job on aiosqlite's thread.

    That thread is the lock: no other task's statement can fall between two of a transaction's, and
    nothing inside one can wait for Discord. It also costs one trip between threads, not one a statement.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: _connect(path), iter_chunk_size=64)
        # One lock object a process: the lock keeps other processes out, not a second bot in a test.
        self._claim = filelock.FileLock(f"{path}.lock", thread_local=False, is_singleton=True)
        self._claimed = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        database = cls(path.resolve())  # noqa: ASYNC240 (once, at start-up)
        try:
            database._claim.acquire(blocking=False)
            database._claimed = True
            await database
        except filelock.Timeout:
            raise StoreError(f"Another Highball process is using {path}. Stop it first.") from None
        except (OSError, sqlite3.Error, StoreError) as error:
            await database.close()
            raise StoreError(f"Cannot open {path}: {error}") from error
        return database

    async def close(self) -> None:
        await super().close()
        if self._claimed:
            self._claimed = False
            self._claim.release()

    async def transact(self, work: Callable[[Tx], T], *, durable: bool = True) -> T:
        """Run `work` and commit, or if it raises, change nothing.

        Without `durable` the commit outlives a crash of the process but perhaps not of the machine,
        which is enough for noting that a post was delivered.
        """

        def whole(connection: Tx) -> T:
            if not durable:
                connection.execute("PRAGMA synchronous = NORMAL")
            try:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    return work(connection)
            finally:
                if not durable:
                    connection.execute("PRAGMA synchronous = FULL")

        return await self.read(whole)

    async def read(self, work: Callable[[Tx], T]) -> T:
        """Run `work`, which writes nothing. Ours is the only writer, so what it reads is consistent."""
        try:
            result: T = await self._execute(work, self._conn)  # type: ignore[no-untyped-call]
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except sqlite3.Error as error:
            raise explained(error) from error
        return result

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would linger."""
        await self.read(lambda connection: connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())


@contextmanager
def rehearsal(tx: Tx) -> Iterator[None]:
    """Take back whatever is written within."""
    tx.execute("SAVEPOINT rehearsal")
    try:
        yield
    finally:
        if tx.in_transaction:
            tx.execute("ROLLBACK TO rehearsal")
            tx.execute("RELEASE rehearsal")


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=_BUSY_SECONDS, isolation_level=None)
    try:
        version = schema.version_of(connection)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}")
        schema.migrate(connection, version)
    except BaseException:
        connection.close()
        raise
    return connection
