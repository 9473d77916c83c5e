"""Bookkeeping, and deleting what is no longer needed."""

from bot.store.database import Tx

_DAY = 86_400


def first_sight(tx: Tx, interaction: int, now: float) -> bool:
    """Record an interaction. False if it has been applied before."""
    return bool(tx.execute("INSERT OR IGNORE INTO interactions VALUES (?, ?)", (interaction, now)).rowcount)


def setting(tx: Tx, key: str) -> str | None:
    row = tx.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else None


def set_setting(tx: Tx, key: str, value: str) -> None:
    tx.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))


def first_application(tx: Tx, application: int) -> bool:
    """Whether this is the Discord application that the database was first used with."""
    tx.execute("INSERT OR IGNORE INTO settings VALUES ('application', ?)", (str(application),))
    return setting(tx, "application") == str(application)


def sweep(tx: Tx, now: float, retention_days: int) -> None:
    tx.execute("DELETE FROM trains WHERE ended_at <= ?", (now - retention_days * _DAY,))
    tx.execute("DELETE FROM requests WHERE expires < ?", (now,))
    tx.execute("DELETE FROM interactions WHERE at < ?", (now - _DAY,))


def tables_with(tx: Tx, column: str) -> list[str]:
    rows = tx.execute(
        "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.name = ?",
        (column,),
    )
    return [name for (name,) in rows]


def known_servers(tx: Tx) -> set[int]:
    selects = [f"SELECT server FROM {table}" for table in tables_with(tx, "server")]
    return {server for (server,) in tx.execute(" UNION ".join([*selects, "SELECT id FROM servers"]))}


def purge_server(tx: Tx, server: int) -> None:
    """Every table that holds a server's data has a `server` column, or hangs from a train."""
    tx.execute("DELETE FROM servers WHERE id = ?", (server,))
    for table in tables_with(tx, "server"):
        tx.execute(f"DELETE FROM {table} WHERE server = ?", (server,))


def purge_user(tx: Tx, user: int) -> None:
    """Delete a user's own rows. Their seats are each train's to give up."""
    tx.execute("DELETE FROM saved_characters WHERE user = ?", (user,))
    tx.execute("DELETE FROM requests WHERE ? IN (asker, approver)", (user,))
