"""Numbered migrations. `user_version` counts those applied."""

import sqlite3
from importlib import resources

from bot.store.errors import StoreError

_APPLICATION_ID = int.from_bytes(b"HiBl")


def migrations() -> list[str]:
    files = (resources.files("bot.store") / "migrations").iterdir()
    return [file.read_text("utf-8") for file in sorted(files, key=lambda file: file.name)]


def version_of(connection: sqlite3.Connection) -> int:
    """Refuse, before anything is written, a database that is not this release's to change."""
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if application != _APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError("That file is another program's database. It was left untouched.")
    if version > len(migrations()):
        raise StoreError(
            f"The database is from a newer release of Highball (schema {version}, and this one reads "
            f"up to {len(migrations())}). It was left untouched: upgrade Highball."
        )
    return int(version)


def migrate(connection: sqlite3.Connection, version: int) -> None:
    """Apply every later migration, all or none."""
    if scripts := migrations()[version:]:
        stamps = f"PRAGMA application_id = {_APPLICATION_ID}; PRAGMA user_version = {version + len(scripts)};"
        try:
            connection.executescript("\n".join(["BEGIN IMMEDIATE;", *scripts, stamps, "COMMIT;"]))
        finally:
            connection.rollback()
