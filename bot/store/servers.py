"""What a server has set."""

from bot.store.database import Tx


def gm_role(tx: Tx, server: int) -> int | None:
    row = tx.execute("SELECT gm_role FROM servers WHERE id = ?", (server,)).fetchone()
    return int(row[0]) if row and row[0] else None


def set_gm_role(tx: Tx, server: int, role: int | None) -> None:
    tx.execute(
        "INSERT INTO servers (id, gm_role) VALUES (?, ?)"
        " ON CONFLICT (id) DO UPDATE SET gm_role = excluded.gm_role",
        (server, role),
    )


def shared_train(tx: Tx, server: int) -> int | None:
    row = tx.execute("SELECT shared_train FROM servers WHERE id = ?", (server,)).fetchone()
    return int(row[0]) if row and row[0] else None


def share(tx: Tx, server: int, train: int | None) -> None:
    tx.execute(
        "INSERT INTO servers (id, shared_train) VALUES (?, ?)"
        " ON CONFLICT (id) DO UPDATE SET shared_train = excluded.shared_train",
        (server, train),
    )
