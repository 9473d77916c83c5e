"""What was said at each revision of a train, and the scene that it left."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import msgspec

from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.store import deltas
from bot.store.database import Tx
from bot.store.records import Train

_LINES = msgspec.json.Decoder(list[Line])
_LARGE = 1_500
"""A snapshot of more bytes than this is stored as a difference, when that saves a third."""
_LOST = Line("(This part of the log is damaged.)", Style.NOTE)
_DAMAGED = "The log is damaged at that point, so the train cannot go back there. Play on from here."


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    _snapshot: bytes
    undo_to: int | None
    _base: bytes | None = None

    @property
    def snapshot(self) -> bytes:
        try:
            if self._base is not None:
                return deltas.restore(self._snapshot, self._base)
            zlib.decompress(self._snapshot[1:])  # For its checksum.
        except (zlib.error, ValueError):
            raise Refusal(_DAMAGED) from None
        return self._snapshot


def append(tx: Tx, train: Train, lines: Sequence[Line], snapshot: bytes) -> None:
    tx.execute(
        "INSERT INTO journal VALUES (?, ?, ?, ?, ?)",
        (
            train.id,
            train.revision,
            train.running.undo_to,
            msgspec.json.encode(lines),
            _shortest(tx, train, snapshot),
        ),
    )


def _shortest(tx: Tx, train: Train, snapshot: bytes) -> bytes:
    if len(snapshot) > _LARGE:
        revision = deltas.base_of(_stored(tx, train.id, train.revision - 1)) or train.revision - 1
        with suppress(zlib.error):  # With no sound snapshot to differ from, this one is stored whole.
            delta = deltas.make(snapshot, _stored(tx, train.id, revision), revision)
            if len(delta) < len(snapshot) * 2 / 3:
                return delta
    return snapshot


def _stored(tx: Tx, train: int, revision: int) -> bytes:
    row = tx.execute(
        "SELECT CAST(scene AS BLOB) FROM journal WHERE train = ? AND revision = ?", (train, revision)
    ).fetchone()
    return bytes(row[0]) if row else b""


def page(tx: Tx, train: int, revision: int) -> Page:
    row = tx.execute(
        "SELECT CAST(lines AS BLOB), CAST(scene AS BLOB), undo_to FROM journal"
        " WHERE train = ? AND revision = ?",
        (train, revision),
    ).fetchone()
    if not row:
        raise Refusal(_DAMAGED)
    lines, snapshot, undo_to = row
    base = deltas.base_of(snapshot)
    return Page(decode(lines), snapshot, undo_to, None if base is None else _stored(tx, train, base))


def lines_after(tx: Tx, train: int, revision: int) -> list[Line]:
    rows = tx.execute(
        "SELECT CAST(lines AS BLOB) FROM journal WHERE train = ? AND revision > ? ORDER BY revision",
        (train, revision),
    )
    return [line for (lines,) in rows for line in decode(lines)]


def stored_lines(tx: Tx, train: int, after: int, until: int) -> list[bytes]:
    """The lines of each of these revisions, for `decode` to read away from the database's thread."""
    rows = tx.execute(
        "SELECT CAST(lines AS BLOB) FROM journal WHERE train = ? AND revision > ? AND revision <= ?"
        " ORDER BY revision",
        (train, after, until),
    )
    return [lines for (lines,) in rows]


def strike_out(tx: Tx, train: int, since: int) -> list[Line]:
    """Mark what was said after a revision as undone, and give the lines that this changes."""
    struck: list[Line] = []
    rows = tx.execute(
        "SELECT revision, CAST(lines AS BLOB) FROM journal WHERE train = ? AND revision > ?",
        (train, since),
    )
    for revision, stored in rows.fetchall():
        lines = decode(stored)
        if standing := [line for line in lines if not (line.lasting or line.undone)]:
            struck += standing
            marked = [msgspec.structs.replace(line, undone=not line.lasting) for line in lines]
            tx.execute(
                "UPDATE journal SET lines = ? WHERE train = ? AND revision = ?",
                (msgspec.json.encode(marked), train, revision),
            )
    return struck


def standing(tx: Tx, train: Train) -> list[int]:
    """The revision after each whole action that was not undone, oldest first."""
    before = dict(tx.execute("SELECT revision, undo_to FROM journal WHERE train = ?", (train.id,)))
    revisions = [train.revision]
    # Popped, so that a damaged row cannot lead round in a circle.
    while (earlier := before.pop(revisions[-1], None)) in before:
        revisions.append(earlier)
    return revisions[::-1]


def decode(stored: bytes) -> list[Line]:
    """Turns and the GM's briefings read the log, so a damaged row must not stop play."""
    try:
        return _LINES.decode(stored)
    except ValueError:
        return [_LOST]
