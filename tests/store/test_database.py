import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import connection, schema, upkeep
from bot.store.database import Database, StoreError


@pytest.fixture
def path(tmp_path):
    return tmp_path / "highball.db"


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


async def test_commits_are_durable_and_a_failed_one_takes_no_other_with_it(path):
    def write(key):
        def work(tx):
            upkeep.set_setting(tx, key, "set")
            if key == "bad":
                raise LookupError

        return work

    database = await Database.open(path)
    try:
        jobs = [database.transact(write(key), durable=key != "last") for key in ("first", "bad", "last")]
        await asyncio.gather(*jobs, return_exceptions=True)
        assert await database.read(lambda tx: tx.execute("PRAGMA synchronous").fetchone()) == (2,)
    finally:
        await database.close()
    assert query(path, "SELECT key FROM settings") == [("first",), ("last",)]
    assert query(path, "PRAGMA journal_mode") == [("wal",)]


async def test_a_migration_that_fails_leaves_the_database_as_it_was(path, monkeypatch):
    await (await Database.open(path)).close()
    released = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*released, "CREATE TABLE later (x);", "NONSENSE;"])
    with pytest.raises(StoreError, match="syntax error"):
        await Database.open(path)
    assert query(path, "PRAGMA user_version") == [(len(released),)]
    assert query(path, "SELECT * FROM sqlite_master WHERE name = 'later'") == []
    monkeypatch.setattr(schema, "migrations", lambda: [*released, "CREATE TABLE later (x);"])
    await (await Database.open(path)).close()
    assert query(path, "SELECT * FROM later") == []


@pytest.mark.parametrize(
    ("pragma", "why"), [("user_version = 99", "newer release"), ("application_id = 5", "another program")]
)
async def test_a_database_that_is_not_ours_to_change_is_refused_untouched(path, pragma, why):
    await (await Database.open(path)).close()
    query(path, f"PRAGMA {pragma}")
    before = path.read_bytes()
    with pytest.raises(StoreError, match=why):
        await Database.open(path)
    assert path.read_bytes() == before


async def test_a_file_that_is_no_database_is_refused_untouched(path):
    path.write_text("my campaign notes " * 20)
    with pytest.raises(StoreError, match="not a database"):
        await Database.open(path)
    assert path.read_text() == "my campaign notes " * 20


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the migrations' folder, which the store then reads."""
    copy = shutil.copytree(Path(schema.__file__).with_name("migrations"), tmp_path / "migrations")
    monkeypatch.setattr(schema.resources, "files", lambda package: tmp_path)
    return copy


def add_migration(folder, name, script):
    (folder / f"{len(schema.migrations()) + 1:03}_{name}.sql").write_text(script)


async def test_migrations_follow_one_another_and_rebuilding_a_table_keeps_its_dependants(path, folder):
    add_migration(folder, "a", "CREATE TABLE a (id INTEGER PRIMARY KEY); INSERT INTO a VALUES (1) -- no end")
    add_migration(folder, "b", "CREATE TABLE b (a REFERENCES a ON DELETE CASCADE); INSERT INTO b VALUES (1);")
    await (await Database.open(path)).close()
    rebuild = "CREATE TABLE c (id INTEGER PRIMARY KEY, x); INSERT INTO c SELECT id, 0 FROM a; DROP TABLE a;"
    add_migration(folder, "c", f"{rebuild} ALTER TABLE c RENAME TO a;")
    database = await Database.open(path)
    assert await database.read(lambda tx: tx.execute("PRAGMA foreign_keys").fetchone()) == (1,)
    await database.close()
    assert query(path, "SELECT * FROM b") == [(1,)]

    add_migration(folder, "d", "DELETE FROM a;")
    with pytest.raises(StoreError, match="refer to nothing"):
        await Database.open(path)
    assert query(path, "SELECT id FROM a") == [(1,)]


@pytest.mark.parametrize("name", ["001_again.sql", "999_far_ahead.sql"])
async def test_a_migration_with_the_wrong_number_stops_the_start(path, folder, name):
    (folder / name).write_text("CREATE TABLE later (x);")
    with pytest.raises(StoreError, match=name):
        await Database.open(path)


def test_stray_files_among_the_migrations_are_ignored(folder):
    before = schema.migrations()
    for name in (
        ".DS_Store",
        "._001_trains.sql",
        "001_trains.sql~",
        "001_trains copy.sql",
        "#001_trains.sql#",
    ):
        (folder / name).write_bytes(b"\xff\x00")
    assert schema.migrations() == before


async def test_the_event_loop_makes_way_for_a_job_but_only_once_for_one_that_is_held_up(path, monkeypatch):
    database, ran, let_go = await Database.open(path), [], threading.Event()
    try:
        monkeypatch.setattr(connection, "_LONGEST_PAUSE", 60)
        await database.read(lambda tx: None)
        quick = asyncio.create_task(database.read(lambda tx: let_go.wait(0.02) or ran.append("quick")))
        for _ in range(3):
            await asyncio.sleep(0)
        assert ran == ["quick"]
        await quick

        monkeypatch.setattr(connection, "_LONGEST_PAUSE", 0.001)
        stuck = asyncio.create_task(database.read(lambda tx: let_go.wait(5)))
        await asyncio.sleep(0.01)
        monkeypatch.setattr(connection, "_LONGEST_PAUSE", 60)
        behind = asyncio.create_task(database.read(lambda tx: "behind"))
        await asyncio.sleep(0.01)
        let_go.set()
        assert await asyncio.gather(stuck, behind) == [True, "behind"]
    finally:
        await database.close()
