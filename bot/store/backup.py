"""A consistent copy of a database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.errors import StoreError


def backup(source: Path, target: Path) -> None:
    """The copy appears whole or not at all, as one file with no write-ahead log."""
    if not source.is_file():
        raise StoreError(f"There is no database at {source}.")
    if target.exists():
        raise StoreError(f"{target} already exists. Choose a new name, so that no backup is overwritten.")
    partial = target.with_name(f"{target.name}.partial")
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(target)
    except (OSError, sqlite3.Error) as error:
        if partial.is_file():
            partial.unlink()
        raise StoreError(f"Cannot back up to {target}: {error}") from error
