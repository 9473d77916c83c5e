"""Requests that their own giver is still working on: an import's preview, or a paste that was refused."""

from bot.store.database import Tx

_PASTE = b"paste:"
_OWN = "train = ? AND asker = ? AND approver = asker"
_IS_PASTE = f"substr(body, 1, {len(_PASTE)}) = ?"


def body(tx: Tx, id: int, train: int, user: int, now: float) -> bytes | None:
    row = tx.execute(
        f"SELECT body FROM requests WHERE id = ? AND {_OWN} AND expires >= ?", (id, train, user, now)
    ).fetchone()
    return bytes(row[0]) if row else None


def rewrite(tx: Tx, id: int, body: bytes) -> None:
    tx.execute("UPDATE requests SET body = ? WHERE id = ?", (body, id))


def paste(tx: Tx, train: int, user: int) -> str:
    """What this user last pasted without success."""
    row = tx.execute(
        f"SELECT body FROM requests WHERE {_OWN} AND {_IS_PASTE}", (train, user, _PASTE)
    ).fetchone()
    return bytes(row[0]).removeprefix(_PASTE).decode() if row else ""


def keep_paste(tx: Tx, server: int, train: int, user: int, text: str, expires: float) -> None:
    """In place of any earlier one. Empty text just forgets that."""
    tx.execute(f"DELETE FROM requests WHERE {_OWN} AND {_IS_PASTE}", (train, user, _PASTE))
    if text:
        row = (server, train, user, user, expires, _PASTE + text.encode(errors="replace"))
        tx.execute(
            "INSERT INTO requests (server, train, asker, approver, expires, body) VALUES (?, ?, ?, ?, ?, ?)",
            row,
        )
