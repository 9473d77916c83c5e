"""How storage fails, in words fit to show."""

import sqlite3


class StoreError(Exception):
    """The database could not do what was asked. Nothing was written."""


class Damaged(StoreError):
    """One train's record cannot be read. The others are unaffected."""

    def __init__(self, train: int) -> None:
        super().__init__(
            "This train's record is damaged, so it cannot be played. Its host can restore a backup, "
            "or `/train start` or `/gm load` puts a new train in its place."
        )
        self.train = train


def explained(error: sqlite3.Error) -> StoreError:
    name = getattr(error, "sqlite_errorname", "")
    if name.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return StoreError("The database is locked by another program. Nothing changed: try again shortly.")
    if name.startswith("SQLITE_FULL"):
        return StoreError("The bot's disk is full. Nothing changed: ask its host to make room.")
    return StoreError(f"The database failed ({error}). Nothing changed: tell the bot's host.")
