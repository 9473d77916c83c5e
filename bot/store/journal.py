"""What was said at each revision of a train, and the scene that it left."""

from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from bot.rules.events import Line
from bot.store.database import Tx
from bot.store.records import Train

_LINES = msgspec.json.Decoder(list[Line])


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    snapshot: bytes
    undo_to: int | None


def append(tx: Tx, train: Train, lines: Sequence[Line], snapshot: bytes) -> None:
    tx.execute(
        "INSERT INTO journal VALUES (?, ?, ?, ?, ?)",
        (train.id, train.revision, train.running.undo_to, msgspec.json.encode(lines), snapshot),
    )


def page(tx: Tx, train: int, revision: int) -> Page:
    lines, snapshot, undo_to = tx.execute(
        "SELECT lines, scene, undo_to FROM journal WHERE train = ? AND revision = ?", (train, revision)
    ).fetchone()
    return Page(_LINES.decode(lines), snapshot, undo_to)


def lines_after(tx: Tx, train: int, revision: int) -> list[Line]:
    rows = tx.execute(
        "SELECT lines FROM journal WHERE train = ? AND revision > ? ORDER BY revision", (train, revision)
    )
    return [line for (lines,) in rows for line in _LINES.decode(lines)]


def standing(tx: Tx, train: Train) -> list[int]:
    """The revision after each whole action that was not undone, oldest first."""
    before = dict(tx.execute("SELECT revision, undo_to FROM journal WHERE train = ?", (train.id,)))
    revisions = [train.revision]
    while earlier := before[revisions[-1]]:
        revisions.append(earlier)
    return revisions[::-1]
