"""More to post than Discord will take at once."""

import asyncio
from dataclasses import replace

import pytest

from bot.play.delivery import outbox
from bot.play.delivery.send_queue import SendQueue
from bot.ui.render import posts
from tests.faults.wire import GM
from tests.loopback.world import until


async def backlog(wire, count):
    """So many tables whose round posts were all waiting at a restart."""
    tables = [await wire.table() for _ in range(count)]
    outage = wire.discord.fail("send", status=503, times=None)
    for table in tables:
        await table.next_round()
    await until(lambda: len({one.channel for one in wire.discord.seen("send")}) == count)
    await wire.disconnect()
    outage.clear()
    return tables


async def test_a_backlog_is_drawn_as_it_is_sent_and_a_table_at_play_goes_ahead_of_it(wire, monkeypatch):
    *idle, playing = await backlog(wire, 10)
    drawn, draw = [], posts.draw
    monkeypatch.setattr(posts, "draw", lambda board: drawn.append(board) or draw(board))
    monkeypatch.setattr(outbox, "SendQueue", lambda *_, **__: SendQueue(per_second=0.001, burst=4))
    await wire.connect()
    await until(lambda: sum(bool(table.rounds) for table in idle) == 4)
    assert not playing.rounds

    await playing.next_round()
    await until(lambda: playing.rounds == [1, 2])
    assert sum(bool(table.rounds) for table in idle) == 4
    assert len(drawn) < len(idle)


@pytest.mark.parametrize("wire", [{"note_delay": 0.05}], indirect=True)
async def test_replies_that_are_noted_together_are_each_posted_once(wire):
    table = await wire.table()
    await asyncio.gather(*(table.slash(GM, "gm speed", to=speed) for speed in range(31, 41)))
    await wire.quiet()
    assert not wire.discord.seen("send")


async def test_a_clean_stop_notes_the_replies_that_were_waiting_to_be(wire):
    table = await wire.table()
    await wire.disconnect()
    wire.timings = replace(wire.timings, note_delay=3_600, board_delay=3_600)
    await wire.connect()
    await table.slash(GM, "gm speed", to=35)
    await until(lambda: wire.bot.service.outbox._receipts)
    assert wire.sql("SELECT count(*) FROM posts WHERE held") == [(1,)]
    await wire.disconnect()
    assert wire.sql("SELECT count(*) FROM posts WHERE held") == [(0,)]
