"""Orders that wait for one user's tap."""

from dataclasses import astuple, dataclass

from bot.store.database import Tx


@dataclass(frozen=True)
class Request:
    server: int
    train: int | None
    asker: int
    approver: int
    expires: float
    body: bytes


def add(tx: Tx, request: Request) -> int:
    return tx.execute("INSERT INTO requests VALUES (NULL, ?, ?, ?, ?, ?, ?)", astuple(request)).lastrowid or 0


def take(tx: Tx, id: int) -> Request | None:
    rows = tx.execute(
        "DELETE FROM requests WHERE id = ? RETURNING server, train, asker, approver, expires, body", (id,)
    ).fetchall()
    return Request(*rows[0]) if rows else None


def open_for(tx: Tx, train: int, approver: int, now: float) -> list[bytes]:
    """The bodies of what someone else is waiting for this user to accept or decline."""
    rows = tx.execute(
        "SELECT body FROM requests WHERE train = ? AND approver = ? AND asker != approver AND expires >= ?",
        (train, approver, now),
    )
    return [body for (body,) in rows]


def drop_all(tx: Tx, train: int) -> None:
    tx.execute("DELETE FROM requests WHERE train = ?", (train,))
