"""A server's own list of equipment profiles, for one system."""

import msgspec

from bot.store.database import Tx


def entries(tx: Tx, server: int, system: str) -> list[str]:
    row = tx.execute(
        "SELECT entries FROM profiles WHERE server = ? AND system = ?", (server, system)
    ).fetchone()
    return msgspec.json.decode(row[0], type=list[str]) if row else []


def replace(tx: Tx, server: int, system: str, entries: list[str]) -> None:
    tx.execute("DELETE FROM profiles WHERE server = ? AND system = ?", (server, system))
    if entries:
        tx.execute("INSERT INTO profiles VALUES (?, ?, ?)", (server, system, msgspec.json.encode(entries)))
