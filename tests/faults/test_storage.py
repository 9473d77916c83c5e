"""The database is locked, stalled, full or damaged."""

import asyncio
import json
import sqlite3
from contextlib import ExitStack, closing, contextmanager

import pytest

from bot.play.timings import Timings
from bot.store import trains
from tests.faults.wire import ANN, GM, check_reference
from tests.loopback.world import Upload, until
from tests.scenes import OPEN_LINE, boarding, failed_flip, hazards


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


def contents(wire):
    with closing(sqlite3.connect(wire.path)) as db:
        return list(db.iterdump())


@pytest.mark.parametrize("wire", [{"lock_patience": 0.5}], indirect=True)
async def test_a_locked_database_refuses_a_whole_queue_clearly_and_changes_nothing(wire, caplog):
    table = await wire.table()
    before = contents(wire)
    with locked(wire.path):
        # If each waited its own half second, the last would outlast the test's patience.
        answers = await asyncio.gather(*(table.slash(GM, "gm next") for _ in range(70)))
    assert all(one.ephemeral and "locked by another program. Nothing changed" in one.text for one in answers)
    check_reference(answers[0].text, caplog)
    assert contents(wire) == before
    await table.next_round()
    await until(lambda: table.rounds == [1])


@pytest.mark.parametrize("wire", [{"lock_patience": 0.05}], indirect=True)
async def test_a_lock_that_falls_after_a_commit_neither_strands_a_post_nor_repeats_it(wire, caplog):
    sent, replied = tables = await wire.table(), await wire.table()
    lost_reply = replied.fail("callback", status=429, retry_after=0.1, times=5)
    with ExitStack() as later:
        with wire.holding("send_message") as waiting:
            await sent.next_round()
            flip = replied.failed_flip()
            await until(lambda: waiting and lost_reply.hits)
            later.enter_context(locked(wire.path))
        await until(lambda: all(f"{one.channel.id}: The database is locked" in caplog.text for one in tables))
    await wire.quiet()
    assert len(wire.discord.seen("send", sent.channel)) == replied.text.count("2, wild 3") == 1
    assert (await flip).text == "Done."


@pytest.mark.parametrize(
    "wire", [{"acknowledge_after": Timings().acknowledge_after, "lock_patience": 30}], indirect=True
)
async def test_with_the_database_stalled_5_seconds_commands_and_taps_are_acknowledged_within_3(wire):
    table = await wire.table()
    with locked(wire.path):
        flip = table.failed_flip()
        refused = table.slash(ANN, "gm next")
        menu = wire.discord.tap(ANN, table.boards[0], "Join")
        stall = asyncio.create_task(asyncio.sleep(5))
        for _ in range(280):  # In steps, so that time in which a busy machine runs none of us hardly counts.
            await asyncio.sleep(0.01)
        assert all(one.acknowledged_at and not one.answered_at for one in (flip, refused, menu))
        await stall
    assert "Only this train's GM" in (await refused).text
    assert (await menu).ephemeral
    await wire.quiet()
    assert table.text.count("2, wild 3") == 1


async def test_a_full_disk_refuses_clearly_writes_nothing_and_play_goes_on_when_there_is_room(wire, caplog):
    table = await wire.table()

    async def limit(pages):
        await wire.bot.service.database.read(
            lambda db: db.execute(f"PRAGMA max_page_count = {pages}").fetchall()
        )

    await limit(1)  # SQLite takes that for the present size.
    for speed in range(1, 200):
        before = wire.sql("SELECT * FROM trains"), wire.sql("SELECT * FROM journal")
        if (answer := await table.slash(GM, "gm speed", to=speed)).ephemeral:
            break
    assert "disk is full. Nothing changed" in answer.text
    check_reference(answer.text, caplog)
    assert (wire.sql("SELECT * FROM trains"), wire.sql("SELECT * FROM journal")) == before
    await limit(10**6)
    await table.next_round()
    await wire.quiet()
    assert (table.rounds, wire.sql("PRAGMA integrity_check")) == ([1], [("ok",)])


async def test_a_timed_round_that_cannot_be_written_is_played_once_when_it_can(club, caplog):
    await club.start("deadlands")
    await club.gm.do("gm timer", every="1m")
    await club.bot.service.database.read(lambda db: db.execute("PRAGMA query_only = ON").fetchall())
    assert await club.wait(200) == ""
    assert "The database failed" in caplog.text
    caplog.clear()
    await club.bot.service.database.read(lambda db: db.execute("PRAGMA query_only = OFF").fetchall())
    assert hazards(await club.wait(15)) == 1


async def two_timed_trains(club):
    """Train 1's timer is always due just before that of train 2, whose channel this gives."""
    other = club.guild.create_text_channel("other")
    for where in (club.channel, other):
        await club.start("deadlands", where=where)
        await club.gm.do("gm timer", every="1m", where=where)
    return other


@pytest.mark.parametrize("damage", ["scene = substr(scene, 1, 40)", "running = CAST(x'ff00' AS TEXT)"])
async def test_a_damaged_train_says_so_and_can_be_replaced_while_the_others_play_on(club, caplog, damage):
    other = await two_timed_trains(club)
    await club.sql(f"UPDATE trains SET {damage} WHERE id = 1")
    told = await club.wait(125)
    assert told.count("record is damaged") == 1
    check_reference(told, caplog)
    assert hazards("\n".join(club.posts(other))) == 2
    assert "record is damaged" in await club.gm.refused("gm next")
    assert "All aboard" in (await club.start("hove")).public


async def test_a_train_that_cannot_even_be_paused_stops_no_other_clock(club, caplog, monkeypatch):
    other, save = await two_timed_trains(club), trains.save
    monkeypatch.setattr(
        trains, "save", lambda tx, train, *more: 1 / (train.id - 1) and save(tx, train, *more)
    )
    check_reference(await club.wait(125), caplog)
    assert hazards("\n".join(club.posts(other))) == 2


@pytest.mark.parametrize("damage", ["body = CAST(x'ff' AS TEXT)", "messages = 7"])
async def test_a_damaged_post_holds_up_neither_its_question_nor_its_channel(club, damage):
    await failed_flip(club)
    await club.sql(f"UPDATE posts SET {damage}")
    answered = await club.ann.tap("Let it stand", dice=[1, 1, 1])
    assert "damaged in storage" in answered.public
    assert "tumbles" in answered.public
    assert "Round 1" in (await club.gm.do("gm next", dice=OPEN_LINE)).public


async def test_a_damaged_journal_stops_undo_at_that_point_and_nothing_else(club):
    await boarding(club)
    await club.gm.do("gm option", name="pings", value="on")
    await club.sql("UPDATE journal SET lines = x'ff', scene = x'01ff', undo_to = revision")
    assert "Round 1" in (await club.gm.do("gm next", dice=OPEN_LINE)).public
    assert "log is damaged" in await club.gm.refused("gm undo")
    assert "log is damaged" in (await club.gm.do("train log")).private
    await club.sql("DELETE FROM journal")
    assert "log is damaged" in await club.gm.refused("gm undo")


async def test_a_scene_that_could_not_be_read_back_is_not_committed(wire):
    table = await wire.table()
    (export,) = (await table.slash(GM, "gm export")).files.values()
    edited = json.dumps(json.loads(export) | {"round": 1_000_000}).encode()
    await table.slash(GM, "gm load", file=Upload("edited.json", edited))
    before = table.revision
    assert "past one of its limits" in (await table.next_round()).text
    assert table.revision == before
    assert not (await table.slash(GM, "train show")).ephemeral
