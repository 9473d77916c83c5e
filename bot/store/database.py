"""The one connection, and whole transactions on it."""

import sqlite3
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NoReturn, Self, TypeVar

import filelock

from bot.store import batch, schema
from bot.store.connection import ThreadedConnection
from bot.store.errors import StoreError, explained
from bot.store.file_watch import FileLost, FileWatch

__all__ = ["Database", "StoreError", "Tx", "connect", "rehearsal"]

T = TypeVar("T")
Tx = sqlite3.Connection
"""The connection, inside a transaction."""

_PRAGMAS = (
    # A commit rewrites a dozen pages, and a journal row leaves part of one empty, so small is better.
    "page_size = 1024",
    "journal_mode = WAL",
    "wal_autocheckpoint = 4000",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
)


class Database(ThreadedConnection):
    """Runs each transaction whole, as one job on aiosqlite's thread.

    That thread is the lock: no other task's statement can fall between two of a transaction's, and
    nothing inside one can wait for Discord. It also costs one trip between threads, not one a statement.
    Those that queue up behind it share one commit, and none returns before that.
    """

    def __init__(self, path: Path, patience: float) -> None:
        super().__init__(self._open_file)
        self._path, self._patience = path, patience
        self._watch: FileWatch | None = None
        self._writes: deque[batch.Write[Any]] = deque()
        # One lock object a process: the lock keeps other processes out, not a second bot in a test.
        self._claim = filelock.FileLock(f"{path}.lock", thread_local=False, is_singleton=True)
        self._claimed = False

    @classmethod
    async def open(cls, path: Path, patience: float = 8) -> Self:
        """`patience` is how many seconds a write waits for another program's lock."""
        schema.check_sqlite()
        database = cls(path.resolve(), patience)  # noqa: ASYNC240 (once, at start-up)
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
        if self.is_open:
            with suppress(StoreError):  # Closing writes to the file, which must still be ours.
                await self.verify()
        await super().close()
        if self._watch:
            self._watch.close()
        if self._claimed:
            self._claimed = False
            self._claim.release()

    async def transact(self, work: Callable[[Tx], T], *, durable: bool = True) -> T:
        """Run `work` and commit, or if it raises, change nothing.

        Without `durable` the commit outlives a crash of the process but perhaps not of the machine,
        which is enough for noting that a post was delivered.
        """
        self._check_open()
        self._writes.append(write := batch.Write(work, durable))
        await self.read(self._commit_waiting)
        if write.error:
            _raise(write.error)
        return write.result

    async def read(self, work: Callable[[Tx], T]) -> T:
        """Run `work`, outside any transaction. Ours is the only writer, so what it reads is consistent."""
        self._check_open()
        try:
            return await self.call(work)
        except sqlite3.Error as error:
            _raise(error)

    @property
    def loss(self) -> str | None:
        """What the host should know, once the file has been deleted or replaced."""
        return self._watch.loss if self._watch else None

    async def verify(self) -> None:
        """Raise if the file has been deleted or replaced. Every commit checks that too."""
        await self.read(self._check_file)

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would linger."""
        await self.read(lambda connection: connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall())

    def _check_open(self) -> None:
        if not self.is_open:
            raise StoreError("The bot is restarting. Nothing changed: try again shortly.")
        if self.loss:
            raise FileLost

    def _check_file(self, connection: Tx) -> None:
        assert self._watch
        self._watch.check(connection)

    def _open_file(self) -> sqlite3.Connection:
        connection = connect(self._path, self._patience)
        try:
            self._watch = FileWatch(self._path, connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _commit_waiting(self, connection: Tx) -> None:
        """Commit every write that is waiting. There may be none, if an earlier call committed them all."""
        self._check_file(connection)
        if writes := [self._writes.popleft() for _ in range(len(self._writes))]:
            batch.commit(connection, writes, self._patience)


def connect(path: Path, patience: float = 8) -> Tx:
    """A plain connection, to a database that is made or upgraded as need be."""
    connection = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        version = schema.version_of(connection)
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        schema.migrate(connection, version)
    except BaseException:
        connection.close()
        raise
    return connection


def _raise(error: Exception) -> NoReturn:
    """A fault of the storage is put in words for users. A fault of ours goes on as it is."""
    ours = (sqlite3.IntegrityError, sqlite3.ProgrammingError)
    if isinstance(error, sqlite3.Error) and not isinstance(error, ours):
        raise explained(error) from error
    raise error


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
