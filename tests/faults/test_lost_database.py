"""The database's files are deleted or replaced while the bot runs."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot import health
from bot.store import upkeep
from bot.store.backup import backup
from bot.store.database import Database, StoreError
from tests.faults.wire import GM
from tests.loopback.world import until


def setting(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return upkeep.setting(db, "mark")


async def mark(database, value):
    await database.transact(lambda tx: upkeep.set_setting(tx, "mark", value))


async def test_with_its_database_deleted_the_bot_stops_acknowledging_and_says_why(wire, caplog):
    table = await wire.table()
    await table.slash(GM, "gm speed", to=44)
    await wire.quiet()
    for file in wire.path.parent.glob("highball.db*"):
        file.unlink()
    for command in ("gm pause", "train log"):
        answer = await table.slash(GM, command)
        assert (answer.ephemeral, "deleted or replaced" in answer.text) == (True, True)

    beating = asyncio.create_task(
        health.keep_beating(wire.path, wire.bot.healthy, lambda: wire.bot.service.database.loss)
    )
    await until(lambda: "deleted or moved" in health.ailment(wire.path))
    beating.cancel()
    await wire.disconnect()
    (rescued,) = wire.path.parent.glob("*.rescued-*")
    assert rescued.name in caplog.text
    caplog.clear()

    rescued.rename(wire.path)
    await wire.connect()
    assert "44 mph" in (await table.slash(GM, "train show")).text


@pytest.mark.parametrize("put_back", [shutil.copy, shutil.move])
@pytest.mark.parametrize("noticed_by", ["commit", "close"])
async def test_a_backup_put_over_a_running_database_is_noticed_and_left_whole(
    tmp_path, caplog, put_back, noticed_by
):
    path, copy = tmp_path / "highball.db", tmp_path / "copy.db"
    database = await Database.open(path)
    await mark(database, "then")
    backup(path, copy)
    await mark(database, "now")
    put_back(copy, path)
    if noticed_by == "commit":
        with pytest.raises(StoreError, match="deleted or replaced"):
            await mark(database, "lost")
    await database.close()
    assert setting(path) == "then"
    caplog.clear()


async def test_a_copy_from_an_earlier_run_is_noticed(tmp_path, caplog):
    path, copy = tmp_path / "highball.db", tmp_path / "copy.db"
    await (await Database.open(path)).close()
    shutil.copy(path, copy)
    database = await Database.open(path)
    shutil.copy(copy, path)
    with pytest.raises(StoreError):
        await database.verify()
    await database.close()
    caplog.clear()


async def test_a_deleted_write_ahead_log_is_noticed_and_nothing_is_lost(tmp_path, caplog):
    database = await Database.open(path := tmp_path / "highball.db")
    await mark(database, "kept")
    path.with_suffix(".db-wal").unlink()
    with pytest.raises(StoreError):
        await mark(database, "lost")
    await database.close()
    assert setting(*tmp_path.glob("*.rescued-*")) == "kept"
    caplog.clear()


async def test_backups_and_checkpoints_by_other_programs_are_no_loss(tmp_path):
    database = await Database.open(path := tmp_path / "highball.db")
    await mark(database, "one")
    backup(path, tmp_path / "copy.db")
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("CREATE TABLE notes (text)")
        other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    path.touch()
    await mark(database, "two")
    await database.close()
    assert setting(path) == "two"


async def test_an_sqlite_without_returning_is_refused_before_any_file_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(StoreError, match=r"3\.35 or newer.*3\.34\.1"):
        await Database.open(tmp_path / "highball.db")
    assert not list(tmp_path.iterdir())
