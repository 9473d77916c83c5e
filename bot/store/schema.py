"""Numbered migrations. `user_version` counts those applied."""

import re
import sqlite3
from importlib import resources

from bot.store.errors import StoreError

_APPLICATION_ID = int.from_bytes(b"HiBl")
_OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""
_MIGRATION = re.compile(r"\d{3}_\w+\.sql")
"""Any other file in the folder, such as an editor's backup, is ignored."""


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        needed, found = (
            ".".join(map(str, version)) for version in (_OLDEST_SQLITE, sqlite3.sqlite_version_info)
        )
        raise StoreError(
            f"Highball needs SQLite {needed} or newer, and this Python has {found}. "
            "Use a newer Python or operating system, or the Docker image."
        )


def migrations() -> list[str]:
    folder = resources.files("bot.store") / "migrations"
    names = sorted(file.name for file in folder.iterdir() if _MIGRATION.fullmatch(file.name))
    if [int(name[:3]) for name in names] != list(range(1, len(names) + 1)):
        raise StoreError(f"Migrations must count up from 001, with no gap or repeat: {', '.join(names)}.")
    return [(folder / name).read_text("utf-8") for name in names]


def version_of(connection: sqlite3.Connection) -> int:
    """Refuse, before anything is written, a database that is not this release's to change."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if application != _APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError("That file is another program's database. It was left untouched.")
    if version > (latest := len(migrations())):
        raise StoreError(
            f"The database is from a newer release of Highball (schema {version}, and this one reads "
            f"up to {latest}). It was left untouched: upgrade Highball."
        )
    return int(version)


def check_references(connection: sqlite3.Connection) -> None:
    if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
        raise StoreError(f"A row of {orphan[0]} would refer to nothing.")


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Apply every later migration, all or none."""
    if not (scripts := migrations()[version:]):
        return
    stamps = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {version + len(scripts)}"
    (enforced,) = connection.execute("PRAGMA foreign_keys").fetchone()
    # SQLite changes a table by rebuilding it. With foreign keys on, dropping the old one would cascade.
    connection.execute("PRAGMA foreign_keys = OFF")
    try:
        connection.executescript("\n;\n".join(["BEGIN IMMEDIATE", *scripts, stamps]))
        check_references(connection)
        connection.commit()
    finally:
        connection.rollback()
        connection.execute(f"PRAGMA foreign_keys = {enforced}")
