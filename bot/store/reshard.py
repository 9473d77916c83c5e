"""Deals the servers of some databases out to new ones, by shard range. The inputs are only copied."""

import shutil
import sqlite3
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import filelock

from bot.store import former_ids, schema, trains, upkeep
from bot.store.database import Tx, connect
from bot.store.errors import StoreError

_SHARED = ("interactions", "settings")
"""Tables that belong to no server. Every output gets all their rows."""


@dataclass(frozen=True)
class Written:
    path: Path
    servers: int
    trains: int
    displaced: int
    """Trains that were ended, because an earlier input had one in the same channel."""


def shard_of(server: int, count: int) -> int:
    return (server >> 22) % count


def reshard(inputs: Sequence[Path], outputs: Mapping[Path, Collection[int]], count: int) -> list[Written]:
    """Write each output with the servers of its shards. All the outputs appear, or none does."""
    _check_paths(inputs, outputs)
    try:
        with ExitStack() as stack:

            def scratch(beside: Path) -> Path:
                return Path(stack.enter_context(TemporaryDirectory(prefix=".reshard-", dir=beside.parent)))

            folder = scratch(next(iter(outputs)))
            copies = [_copy(path, folder / f"{number}.db", stack) for number, path in enumerate(inputs)]
            homes = _homes(copies, outputs, count)
            drafts = {path: scratch(path) / "new.db" for path in outputs}
            written = [Written(path, *_write(drafts[path], copies, homes[path])) for path in outputs]
            for path, draft in drafts.items():
                draft.rename(path)
            return written
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot write the new databases: {error}") from error


def _check_paths(inputs: Sequence[Path], outputs: Collection[Path]) -> None:
    for path in inputs:
        if not path.is_file():
            raise StoreError(f"There is no database at {path}.")
    if len({path.resolve() for path in inputs}) < len(inputs):
        raise StoreError("One database is named twice among the inputs.")
    for path in outputs:
        if taken := next((one for one in (path, Path(f"{path}-wal")) if one.exists()), None):
            raise StoreError(f"{taken} already exists. Choose a new name, so that nothing is overwritten.")
        if not path.parent.is_dir():
            raise StoreError(f"There is no folder {path.parent}.")


def _copy(path: Path, copy: Path, stack: ExitStack) -> Path:
    """Copy the files of a database that no bot is using, and bring the copy up to this release."""
    path = path.resolve()
    if Path(f"{path}.lock").exists():
        try:
            stack.enter_context(filelock.FileLock(f"{path}.lock", blocking=False))
        except filelock.Timeout:
            raise StoreError(f"A Highball process is using {path}. Stop it first.") from None
    shutil.copyfile(path, copy)
    if Path(f"{path}-wal").exists():
        shutil.copyfile(f"{path}-wal", f"{copy}-wal")
    try:
        connect(copy).close()
    except (sqlite3.Error, StoreError) as error:
        raise StoreError(f"Cannot read {path}: {error}") from error
    return copy


def _homes(
    copies: Sequence[Path], outputs: Mapping[Path, Collection[int]], count: int
) -> dict[Path, set[int]]:
    """The servers that go to each output. Every server must have one."""
    servers, applications = set[int](), set[str | None]()
    for copy in copies:
        with closing(sqlite3.connect(copy)) as source:
            servers |= upkeep.known_servers(source)
            applications.add(upkeep.setting(source, "application"))
    if len(applications - {None}) > 1:
        raise StoreError(
            "Those databases belong to different Discord applications, so they cannot be merged."
        )
    homes = {
        path: {one for one in servers if shard_of(one, count) in shards} for path, shards in outputs.items()
    }
    if stranded := sorted({shard_of(one, count) for one in servers.difference(*homes.values())}):
        shards = ", ".join(map(str, stranded[:10]))
        raise StoreError(f"Some servers would be left out. Give an output for shard {shards} of {count}.")
    return homes


def _write(path: Path, copies: Sequence[Path], servers: set[int]) -> tuple[int, int, int]:
    with closing(connect(path)) as tx:
        tx.execute("PRAGMA foreign_keys = OFF")  # Checked at the end, so that tables can go in any order.
        tx.execute("CREATE TEMP TABLE wanted (server INTEGER PRIMARY KEY)")
        tx.executemany("INSERT INTO wanted VALUES (?)", [(server,) for server in servers])
        highest = _highest_ids(copies)
        for number, copy in enumerate(copies):
            tx.execute("ATTACH ? AS source", (str(copy),))
            tx.execute("BEGIN")
            _take_rows(tx, {table: number * id * _collides(tx, table) for table, id in highest.items()})
            tx.execute("COMMIT")
            tx.execute("DETACH source")
        displaced = _end_displaced(tx)
        # No id may be given out again, since a button somewhere may still carry it.
        for table, id in highest.items():
            tx.execute("DELETE FROM sqlite_sequence WHERE name = ?", (table,))
            tx.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", (table, id * len(copies)))
        schema.check_references(tx)
        (running,) = tx.execute("SELECT count(*) FROM trains WHERE ended_at IS NULL").fetchone()
    return len(servers), running, displaced


def _highest_ids(copies: Sequence[Path]) -> dict[str, int]:
    """For each table that numbers its rows, the last id that any input has given out."""
    highest: dict[str, int] = {}
    for copy in copies:
        with closing(sqlite3.connect(copy)) as source:
            for table, id in source.execute("SELECT name, seq FROM sqlite_sequence"):
                highest[table] = max(id, highest.get(table, 0))
    return highest


def _collides(tx: Tx, table: str) -> bool:
    ours = f"SELECT id FROM source.{table} WHERE {_selection(tx, table)}"
    return bool(tx.execute(f"SELECT 1 FROM main.{table} WHERE id IN ({ours})").fetchone())


def _take_rows(tx: Tx, offsets: Mapping[str, int]) -> None:
    """Copy the wanted rows of one input, adding each table's offset to its ids and to references to them.

    Where two inputs have a row with one key, such as a server's settings, the earlier input's is kept.
    """
    tables = tx.execute(
        "SELECT name FROM main.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
    )
    for (table,) in tables.fetchall():
        references = tx.execute('SELECT "from", "table" FROM pragma_foreign_key_list(?)', (table,))
        shifts = {column: offsets.get(other, 0) for column, other in [("id", table), *references]}
        values = [
            f'"{name}" + {shifts[name]}' if shifts.get(name) else f'"{name}"' for name in _columns(tx, table)
        ]
        if table == "former_ids":
            cases = " ".join(f"WHEN {kind!r} THEN {offsets.get(kind, 0)}" for kind in former_ids.KINDS)
            values[-1] = f"new + CASE kind {cases} END"
        tx.execute(
            f"INSERT OR IGNORE INTO main.{table} SELECT {', '.join(values)} FROM source.{table}"
            f" WHERE {_selection(tx, table)}"
        )
    for kind in filter(offsets.get, former_ids.KINDS):
        tx.execute(
            f"INSERT OR IGNORE INTO main.former_ids SELECT server, ?, id, id + ? FROM source.{kind}"
            f" WHERE {_selection(tx, kind)}",
            (kind, offsets[kind]),
        )


def _columns(tx: Tx, table: str) -> list[str]:
    return [name for (name,) in tx.execute("SELECT name FROM pragma_table_info(?, 'main')", (table,))]


def _selection(tx: Tx, table: str) -> str:
    """The condition for a table's rows that belong to the wanted servers."""
    columns = _columns(tx, table)
    if table in _SHARED:
        return "true"
    if table == "servers" or "server" in columns:
        return f"{'id' if table == 'servers' else 'server'} IN wanted"
    if "train" in columns:
        return "train IN (SELECT id FROM source.trains WHERE server IN wanted)"
    raise StoreError(f"The table {table} names neither a server nor a train, so its rows cannot be placed.")


def _end_displaced(tx: Tx) -> int:
    unbound = "SELECT id FROM trains WHERE ended_at IS NULL AND id NOT IN (SELECT train FROM bindings)"
    displaced = tx.execute(unbound).fetchall()
    for (id,) in displaced:
        trains.close(tx, id, time.time())
        tx.execute("DELETE FROM posts WHERE train = ?", (id,))
    return len(displaced)
