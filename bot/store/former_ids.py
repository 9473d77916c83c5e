"""The ids that trains and requests had before their database was merged with another."""

from typing import Literal

from bot.store.database import Tx

KINDS = ("trains", "requests")


def renumbered(tx: Tx, server: int, kind: Literal["trains", "requests"], old: int) -> list[int]:
    """The present ids of a server's rows that once had this one. There is seldom any."""
    rows = tx.execute(
        "SELECT new FROM former_ids WHERE server = ? AND kind = ? AND old = ?", (server, kind, old)
    )
    return [new for (new,) in rows]
