import asyncio
from types import SimpleNamespace

import pytest

from bot.play.delivery import rate_limits
from bot.play.delivery.send_queue import SendQueue


@pytest.mark.parametrize(("busy_for", "waited"), [(0, 0), (0.45, 0.4), (60, 1)])
async def test_a_lull_is_awaited_while_the_process_is_busy_but_not_for_ever(monkeypatch, busy_for, waited):
    now = 0.0

    async def sleep(seconds):
        nonlocal now
        now += seconds + 1e-6

    clocks = SimpleNamespace(perf_counter=lambda: now, process_time=lambda: min(now, busy_for))
    monkeypatch.setattr(rate_limits, "time", clocks)
    monkeypatch.setattr(rate_limits, "asyncio", SimpleNamespace(sleep=sleep))
    throttle = rate_limits.CpuThrottle(busy_above=0.6)
    await sleep(0.1)
    await throttle.wait()
    assert now - 0.1 == pytest.approx(waited, abs=0.01)


async def test_more_urgent_channels_than_discord_can_take_queue_in_order_ahead_of_the_rest(monkeypatch):
    now, through = 0.0, []
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(perf_counter=lambda: now))
    queue = SendQueue(per_second=1_024, burst=1)

    async def send(channel, hurried):
        if not queue.walk_through(hurried=hurried):
            await queue.queue(channel, hurried=hurried)
        through.append(channel)

    channels = [(0, False), (100, False), (101, False), *((number, True) for number in range(1, 14))]
    sends = [asyncio.create_task(send(*channel)) for channel in channels]
    await asyncio.sleep(0)
    queue.hurry(101)
    assert through == list(range(11))
    while not all(one.done() for one in sends):
        now += 1
        await asyncio.sleep(0.001)
    assert through == [*range(14), 101, 100]
