"""`highball reshard`, and playing on afterwards."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot import cli
from tests.faults.wire import ANN, GM, Table
from tests.loopback.process import ROOT
from tests.loopback.world import until


def reshard(*args, status=0):
    result = CliRunner().invoke(cli.main, ["reshard", *map(str, args)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def rows(path):
    with closing(sqlite3.connect(path)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {
            table: set(db.execute(f"SELECT * FROM {table}")) for table in tables if table != "sqlite_sequence"
        }


async def move_to(wire, path):
    await wire.disconnect()
    wire.path = path
    await wire.connect()


async def test_a_split_puts_each_server_with_its_shard_and_merging_back_loses_no_row(wire, tmp_path):
    east, west = [await wire.table(wire.discord.add_channel(shard=shard)) for shard in (0, 1)]
    for table in (east, west):
        await table.slash(ANN, "character save")
        await table.slash(GM, "gm timer", every="1h")
        await table.failed_flip()
    await wire.quiet()
    original, first, second = wire.path, tmp_path / "first.db", tmp_path / "second.db"
    assert "Stop it first" in reshard(original, "--to", f"0/1={first}", status=2)
    await wire.disconnect()

    before = files(tmp_path)
    reshard(original, "--to", f"0/2={first}", "--to", f"1-1/2={second}")
    assert files(tmp_path).keys() - before.keys() == {"first.db", "second.db"}
    assert before.items() <= files(tmp_path).items()
    reshard(first, second, "--to", f"0/1={tmp_path / 'again.db'}")
    assert rows(tmp_path / "again.db") == rows(original)

    wire.path = second
    await wire.connect()
    assert "No train" in (await east.slash(GM, "train show")).text
    await wire.discord.tap(ANN, wire.discord.latest(west.channel, "Let it stand"), "Let it stand")
    await west.slash(GM, "gm undo")
    await west.next_round()
    await until(lambda: west.rounds == [1])


async def test_after_merges_that_renumber_trains_their_old_buttons_and_requests_still_work(wire, tmp_path):
    paths, tables, duels = [tmp_path / f"{name}.db" for name in "abc"], [], []
    for speed, path in enumerate(paths, 41):
        await move_to(wire, path)
        tables.append(table := await wire.table())
        await table.slash(GM, "gm speed", to=speed)
        duels.append(Table(wire, wire.discord.add_channel(beside=table.channel)))
        await duels[-1].slash(GM, "train start", system="necromunda", opponent=ANN)
        await wire.quiet()
    await wire.disconnect()
    reshard(paths[1], paths[2], "--to", f"0/1={tmp_path / 'bc.db'}")
    reshard(paths[0], tmp_path / "bc.db", "--to", f"0/1={tmp_path / 'abc.db'}")
    wire.path = tmp_path / "abc.db"
    await wire.connect()

    for speed, (table, duel) in enumerate(zip(tables, duels, strict=True), 41):
        (board,) = table.boards
        assert f"{speed} mph" in board.text
        await wire.discord.tap(GM, board, "Undo")
        await wire.quiet()
        assert "30 mph" in table.boards[-1].text
        await wire.discord.tap(ANN, wire.discord.latest(duel.channel, "Accept"), "Accept")
        await until(lambda: duel.boards)  # noqa: B023
    await wire.table()
    assert wire.sql("SELECT count(*), count(DISTINCT home) FROM trains") == [(7, 7)]


async def test_where_two_inputs_have_a_train_in_one_channel_the_first_one_runs_on(wire, tmp_path):
    stranded, table = wire.path, await wire.table()
    await move_to(wire, live := tmp_path / "live.db")
    await table.slash(GM, "train start", system="deadlands", speed=55)
    await wire.quiet()
    await wire.disconnect()
    assert "same channel: 1" in reshard(live, stranded, "--to", f"0/1={tmp_path / 'both.db'}")
    wire.path = tmp_path / "both.db"
    await wire.connect()
    assert "55 mph" in (await table.slash(GM, "train show")).text
    assert wire.sql("SELECT count(*), count(ended_at) FROM trains") == [(2, 1)]


@pytest.fixture
def released(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copy(ROOT / "tests/formats/1/highball.db", tmp_path / "old.db")


def test_a_database_of_an_earlier_release_is_upgraded_in_its_copy_alone(released):
    before = released.read_bytes()
    reshard(released, "--to", "0-1/2=new.db")
    assert released.read_bytes() == before
    assert rows("new.db")["journal"] == rows(released)["journal"] != set()


@pytest.mark.parametrize(
    ("args", "why"),
    [
        ("old.db --to 0/1=old.db", "already exists"),
        ("old.db old.db --to 0/1=a.db", "named twice"),
        ("none.db --to 0/1=a.db", "no database"),
        ("notes.txt --to 0/1=a.db", "Cannot read"),
        ("old.db --to 0/1=nowhere/a.db", "no folder"),
        ("old.db --to 0-1/4=a.db --to 1-3/4=b.db", "overlap"),
        ("old.db --to 0/2=a.db --to 1/3=b.db", "same count"),
        ("old.db --to 0/2=a.db --to 1/2=a.db", "file of its own"),
        ("old.db --to 4095/4096=a.db", "left out"),
        ("old.db --to a.db", "0-3/8=first.db"),
    ],
)
def test_what_would_lose_or_overwrite_anything_is_refused_and_writes_nothing(released, args, why):
    released.with_name("notes.txt").write_text("A shopping list. " * 100)
    before = files(released.parent)
    assert why in reshard(*args.split(), status=2)
    assert files(released.parent) == before
