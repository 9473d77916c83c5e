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
