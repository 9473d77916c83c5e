import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import schema, upkeep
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
