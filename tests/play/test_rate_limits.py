from types import SimpleNamespace

import pytest

from bot.play.delivery import rate_limits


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
