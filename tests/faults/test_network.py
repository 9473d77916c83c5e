"""Discord is slow, overloaded or cut off."""

import asyncio
import ssl
from itertools import chain, repeat
from unittest.mock import AsyncMock

import pytest

from tests.faults.wire import ANN, GM, check_reference
from tests.loopback.world import until
from tests.scenes import OPEN_LINE


async def test_round_posts_arrive_once_and_in_order_through_every_kind_of_outage(wire):
    table = await wire.table()
    outages = [
        {"status": 500},
        {"status": 429, "times": 6, "retry_after": 0.01},  # More than discord.py tries by itself.
        {"status": 503, "times": 3},
        {"status": 404},
        {"drop": "before"},
        {"drop": "after"},
    ]
    faults = [table.fail("send", **how) for how in outages] + [table.fail("edit", status=503, times=2)]
    for _ in range(3):
        await table.next_round()
    await wire.quiet()
    assert all(fault.hits == fault.times for fault in faults)
    assert table.rounds == [1, 2, 3]
    assert len(table.boards) == 1


async def test_a_broken_channel_delays_no_other(wire):
    hung, limited, failing, sound = tables = [await wire.table() for _ in range(4)]
    faults = [
        hung.fail("send", delay=600),
        limited.fail("send", status=429, retry_after=600),
        failing.fail("send", status=503, times=None),
    ]
    for table in tables:
        await table.next_round()
    await until(lambda: sound.rounds == [1] and all(fault.hits for fault in faults))
    assert hung.rounds == limited.rounds == failing.rounds == []


async def test_a_send_that_fails_in_the_bot_itself_keeps_its_post(wire, caplog):
    table = await wire.table()
    bad_certificate = ssl.SSLCertVerificationError()  # It is also a ValueError.
    failures = chain([bad_certificate] * 3, repeat(RuntimeError("Session is closed")))
    wire.bot.http.send_message = AsyncMock(side_effect=failures)
    await table.next_round()
    await until(lambda: "Session is closed" in caplog.text)
    await wire.disconnect()
    caplog.clear()
    await wire.connect()
    await wire.quiet()
    assert table.rounds == [1]


@pytest.mark.parametrize("wire", [{"acknowledge_after": 0.01}], indirect=True)
async def test_a_reply_that_hangs_holds_back_neither_its_result_nor_the_round(wire):
    hung, limited = await wire.table(), await wire.table()
    hung.fail("callback", delay=600, times=None)
    limited.fail("callback", status=429, retry_after=600, times=None)
    hung.next_round()
    await until(lambda: not wire.rng.faces)
    limited.failed_flip()
    await until(lambda: hung.rounds == [1] and "2, wild 3" in limited.text)


async def test_a_result_whose_reply_is_refused_is_posted_in_the_channel(wire):
    table = await wire.table()
    refusals = [(404, 10062), (404, 10015), (401, 50027), (400, 50035)]
    for speed, (status, code) in enumerate(refusals, 41):
        table.fail("callback", status=status, code=code)
        table.slash(GM, "gm speed", to=speed)
        await until(lambda: len(wire.discord.seen("send")) == speed - 40)  # noqa: B023
        await wire.quiet()
        assert f"{speed} mph" in wire.discord.history(table.channel)[-1].content


async def test_a_reply_that_lands_unheard_is_shown_twice_and_rolled_once(wire):
    table = await wire.table()
    before = table.revision
    table.fail("callback", drop="after")
    flip = table.failed_flip()
    await until(lambda: len(flip.answers) == 2 and table.text.count("2, wild 3") == 2)
    assert (flip.answers[1].text, table.revision) == ("Done.", before + 1)


async def test_a_post_that_changed_after_an_unheard_send_is_brought_up_to_date(wire):
    table = await wire.table()
    table.fail("send", drop="after")
    outage = table.fail("send", status=503, times=None)
    await table.next_round()
    await until(lambda: outage.hits)
    await table.next_round()
    outage.clear()
    await wire.quiet()
    assert table.rounds == [1, 2]
    assert len(table.boards) == 1


async def test_a_long_post_that_was_half_sent_is_finished_with_no_page_twice(wire):
    table = await wire.table()
    await table.slash(GM, "character add", name="Guard of the Express Car", count=90, zone="roof")
    await wire.quiet()
    before = len(wire.discord.history(table.channel))
    table.fail("send", delay=0.001)
    outage = table.fail("send", status=503, times=None)
    await table.slash(GM, "gm next", faces=[1, 1])
    await until(lambda: outage.hits)
    await wire.disconnect()
    outage.clear()
    await wire.connect()
    await wire.quiet()
    pages = [one.text for one in wire.discord.history(table.channel)[before:] if one.nonce]
    assert len(pages) == len(set(pages)) > 1
    assert table.rounds == [1]
    assert "Car 90" in pages[-1]
    assert len(table.boards) == 1


async def test_a_round_that_is_undone_on_its_way_is_taken_down(wire):
    table = await wire.table()
    with wire.holding("send_message") as waiting:
        await table.next_round()
        await until(lambda: waiting)
        await table.slash(GM, "gm undo")
    await wire.quiet()
    assert (table.rounds, len(table.boards)) == ([], 1)


async def test_an_undo_during_an_outage_cancels_only_what_it_takes_back(wire):
    table = await wire.table()
    outage = table.fail("send", status=503, times=None)
    for _ in range(3):
        await table.next_round()
    await table.slash(GM, "gm undo")
    outage.clear()
    await wire.quiet()
    assert (table.rounds, len(table.boards)) == ([1, 2], 1)


async def asked_on_the_board(wire):
    """Ada has failed to duck a low trestle, and round 1's post asks about a chip."""
    table = await wire.table()
    await table.slash(GM, "gm place", who="Ada", car=3, zone="roof")
    await table.slash(GM, "gm next", faces=[1, 1, 2, 3])
    await wire.quiet()
    return table, wire.discord.latest(table.channel, "Let it stand")


async def test_ending_a_round_whose_board_asks_a_question_retires_that_board(wire):
    table, board = await asked_on_the_board(wire)
    warning = await wire.discord.tap(GM, board, "Next round")
    wire.rng.script(1, 1, 1, 1)
    wire.discord.tap(GM, warning, next(label for label, id in warning.buttons.items() if "anyway" in id))
    await until(lambda: table.rounds == [1, 2])
    await wire.quiet()
    assert (board.buttons, len(table.boards)) == ({}, 1)


async def test_a_slow_edit_does_not_bring_back_a_question_that_was_answered_meanwhile(wire):
    table, board = await asked_on_the_board(wire)
    with wire.holding("edit_message") as waiting:
        await table.slash(GM, "gm pause")
        await until(lambda: waiting)
        wire.rng.script(1, 1, 1, 1)
        tap = wire.discord.tap(GM, board, "Let it stand")
        await until(lambda: tap.acknowledged_at)
    await wire.quiet()
    assert "Let it stand" not in board.buttons
    assert board.edits == 2


async def test_commands_given_while_the_gateway_reconnects_are_each_applied_once(wire):
    table, gateway = await wire.table(), wire.discord.gateway
    for resumes, cut in enumerate((gateway.reconnect, gateway.drop), 1):
        cut()
        await table.next_round()
        await until(lambda: gateway.resumes == resumes)  # noqa: B023
    await wire.quiet()
    assert table.rounds == [1, 2]


async def test_an_interaction_that_is_delivered_twice_is_handled_once_even_across_a_restart(wire):
    table = await wire.table()
    wire.rng.script(*OPEN_LINE)
    turn = wire.discord.deliver(table.slash(GM, "gm next"))
    await turn
    roll = wire.discord.deliver(table.slash(ANN, "roll", dice="d20"))
    await asyncio.gather(roll, wire.quiet())
    await wire.disconnect()
    await wire.connect()
    wire.discord.deliver(turn)
    await table.slash(GM, "gm pause")
    await wire.quiet()
    assert (table.rounds, len(turn.answers), len(roll.answers)) == ([1], 1, 1)


async def test_a_command_that_cannot_be_read_is_answered_with_a_reference(wire, caplog):
    table = await wire.table()
    check_reference((await table.slash(GM, "gm retired")).text, caplog)
    check_reference((await table.slash(GM, "train start", system="chess")).text, caplog)
