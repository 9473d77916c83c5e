"""Notices when the database's files are deleted or replaced under a running bot.

SQLite does not notice. It goes on committing to the files that it has open, which nobody will read again.
"""

import logging
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from bot.store.errors import StoreError

log = logging.getLogger(__name__)

_SCHEMA_COOKIE = 40
"""Where the file's header holds `PRAGMA schema_version`, in four bytes."""
_LOWEST_COOKIE = 1_000
"""SQLite gives a backup the number 1."""


class FileLost(StoreError):
    def __init__(self) -> None:
        super().__init__(
            "The bot's database file was deleted or replaced, so nothing can be saved. Tell the bot's host."
        )


class FileWatch:
    """Use it on the connection's thread, and close it after the connection."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path, self._wal = str(path), f"{path}-wal"
        self.loss: str | None = None
        """What happened to the file, for the host. Once set, it stays."""
        # A copy that is written over the file keeps its inode. So each run raises a number in the header,
        # and a backup or a copy from an earlier run has a lower one.
        cookie = connection.execute("PRAGMA schema_version").fetchone()[0]
        connection.execute(f"PRAGMA schema_version = {max(cookie + 1, _LOWEST_COOKIE)}")
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        # Kept open, because closing any handle on a file drops all of the process's locks on it.
        self._file = path.open("rb", buffering=0)
        self._first_cookie = self._cookie()
        self._inodes = _inode(self._path), _inode(self._wal)

    def check(self, connection: sqlite3.Connection) -> None:
        if not self.loss and (change := self._change()):
            self.loss = (
                f"The database {self._path} was {change} while the bot ran, so it takes no more commands."
            )
            self.loss += self._rescue(connection)
            log.error("%s", self.loss)
        if self.loss:
            raise FileLost

    def close(self) -> None:
        self._file.close()

    def _change(self) -> str | None:
        inodes = _inode(self._path), _inode(self._wal)
        if inodes[0] != self._inodes[0]:
            return "replaced" if inodes[0] else "deleted or moved"
        if inodes[1] != self._inodes[1]:
            return "parted from its -wal file"
        return "overwritten" if self._overwritten() else None

    def _overwritten(self) -> bool:
        return self._cookie() < self._first_cookie

    def _cookie(self) -> int:
        self._file.seek(_SCHEMA_COOKIE)
        return int.from_bytes(self._file.read(4))

    def _rescue(self, connection: sqlite3.Connection) -> str:
        """Copy out what the open files still hold, and say what the host should do."""
        advice = " Restart the bot to use the file that is there now."
        if not self._overwritten():
            copy = f"{self._path}.rescued-{time.strftime('%Y%m%d-%H%M%S')}"
            try:
                with closing(sqlite3.connect(copy)) as target:
                    connection.backup(target)
                    target.execute("PRAGMA journal_mode = DELETE")
            except sqlite3.Error as error:
                return f" Its contents could not be rescued ({error}). Restore a backup."
            advice = f" All that it held is in {copy}. To keep that, restore it as you would a backup."
        # The write-ahead log belongs to the old file. SQLite would apply it to the new one, and corrupt it.
        if _inode(self._wal) == self._inodes[1]:
            with suppress(OSError):
                os.truncate(self._wal, 0)
        return advice


def _inode(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)  # noqa: PTH116 (a Path costs more, and this runs at every commit)
    except (FileNotFoundError, NotADirectoryError):
        return None
    return status.st_dev, status.st_ino
