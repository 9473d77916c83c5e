"""Trains, the channels bound to them, and their timers."""

from collections.abc import Mapping

import msgspec

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.runtime.system import AnySystem
from bot.store import snapshots
from bot.store.database import Tx
from bot.store.errors import Damaged
from bot.store.records import Running, Timer, Train
from bot.store.snapshots import Systems

_RUNNING = msgspec.json.Decoder(Running)


def create(tx: Tx, server: int, channel: int, system: AnySystem, scene: AnyScene) -> Train:
    (id,) = tx.execute(
        "INSERT INTO trains (server, home, revision, running, scene) VALUES (?, ?, 0, '', '') RETURNING id",
        (server, channel),
    ).fetchone()
    bind(tx, channel, id)
    return Train(id, server, channel, system, scene, Running())


def load(tx: Tx, systems: Systems, id: int) -> Train | None:
    row = tx.execute(
        "SELECT server, home, CAST(scene AS BLOB), CAST(running AS BLOB), revision, ended_at"
        " FROM trains WHERE id = ?",
        (id,),
    ).fetchone()
    if not row:
        return None
    server, home, snapshot, running, revision, ended_at = row
    try:
        scene = snapshots.unpack(systems, snapshot)
        train = Train(
            id, server, home, systems[scene.system], scene, _RUNNING.decode(running), revision, ended_at
        )
    except snapshots.UNREADABLE as error:
        raise Damaged(id) from error
    train.indexed = train.users
    return train


def save(tx: Tx, train: Train, snapshot: bytes) -> None:
    running = msgspec.json.encode(train.running)
    try:
        # Limits are checked when a record is read, so one that has grown past them would be lost.
        snapshots.unpack({train.scene.system: train.system}, snapshot)
        _RUNNING.decode(running)
    except msgspec.ValidationError as error:
        raise Refusal(
            f"That would take this train past one of its limits, so nothing changed. {error}."
        ) from None
    tx.execute(
        "UPDATE trains SET revision = ?, running = ?, scene = ? WHERE id = ?",
        (train.revision, running, snapshot, train.id),
    )
    if train.users != train.indexed:
        train.indexed = train.users
        tx.execute("DELETE FROM riders WHERE train = ?", (train.id,))
        tx.executemany("INSERT INTO riders VALUES (?, ?)", [(train.id, user) for user in train.indexed])


def close(tx: Tx, id: int, now: float) -> None:
    """Free a train's channels and stop its clock. Its story stays until the retention period ends."""
    tx.execute("UPDATE trains SET ended_at = ? WHERE id = ?", (now, id))
    tx.execute("UPDATE servers SET shared_train = NULL WHERE shared_train = ?", (id,))
    tx.execute("DELETE FROM posts WHERE train = ? AND version = delivered", (id,))
    for table in ("bindings", "timers", "requests"):
        tx.execute(f"DELETE FROM {table} WHERE train = ?", (id,))


def find(tx: Tx, server: int, channel: int, parent: int | None) -> int | None:
    """The nearest train wins: the channel's, a thread's parent's, then the server's."""
    (id,) = tx.execute(
        "SELECT coalesce((SELECT train FROM bindings WHERE channel = ?),"
        " (SELECT train FROM bindings WHERE channel = ?), (SELECT shared_train FROM servers WHERE id = ?))",
        (channel, parent, server),
    ).fetchone()
    return int(id) if id else None


def bound_to(tx: Tx, channel: int) -> int | None:
    row = tx.execute("SELECT train FROM bindings WHERE channel = ?", (channel,)).fetchone()
    return int(row[0]) if row else None


def last_started_in(tx: Tx, channel: int, parent: int | None) -> int | None:
    (id,) = tx.execute("SELECT max(id) FROM trains WHERE home IN (?, ?)", (channel, parent)).fetchone()
    return int(id) if id else None


def count_running(tx: Tx, server: int) -> int:
    (count,) = tx.execute(
        "SELECT count(*) FROM trains WHERE server = ? AND ended_at IS NULL", (server,)
    ).fetchone()
    return int(count)


def channels(tx: Tx, id: int) -> list[int]:
    return [channel for (channel,) in tx.execute("SELECT channel FROM bindings WHERE train = ?", (id,))]


def bind(tx: Tx, channel: int, id: int) -> None:
    tx.execute("INSERT INTO bindings VALUES (?, ?)", (channel, id))


def unbind(tx: Tx, channel: int) -> None:
    tx.execute("DELETE FROM bindings WHERE channel = ?", (channel,))


def ridden_by(tx: Tx, user: int) -> list[int]:
    return [id for (id,) in tx.execute("SELECT train FROM riders WHERE user = ?", (user,))]


def delete(tx: Tx, id: int) -> None:
    tx.execute("DELETE FROM trains WHERE id = ?", (id,))


def awaiting_bot(tx: Tx) -> list[int]:
    """The trains on which the bot may have something to do. It reads them all, so is for start-up."""
    rows = tx.execute(
        "SELECT id FROM trains WHERE ended_at IS NULL AND instr(CAST(running AS TEXT), 'bot_due')"
    )
    return [id for (id,) in rows]


def running_on(tx: Tx, server: int) -> list[int]:
    return [
        id for (id,) in tx.execute("SELECT id FROM trains WHERE server = ? AND ended_at IS NULL", (server,))
    ]


def set_timers(tx: Tx, id: int, timers: Mapping[Timer, float]) -> None:
    tx.execute("DELETE FROM timers WHERE train = ?", (id,))
    tx.executemany(
        "INSERT INTO timers VALUES (?, ?, ?)", [(id, kind.value, due) for kind, due in timers.items()]
    )


def first_timer(tx: Tx) -> tuple[int, Timer, float] | None:
    row = tx.execute("SELECT train, kind, due FROM timers ORDER BY due LIMIT 1").fetchone()
    return (row[0], Timer(row[1]), row[2]) if row else None
