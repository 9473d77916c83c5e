"""Limits on how fast work is let through."""

import asyncio
import time

_SAMPLE_SECONDS, _MOST_SAMPLES = 0.1, 10


class Bucket:
    """A token bucket that hands out waiting times. It runs on real time, whatever a test's clock says."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval = 1 / per_second
        self._slack = (burst - 1) * self._interval
        self._free_at = 0.0

    @property
    def full(self) -> bool:
        return self._free_at <= time.perf_counter()

    @property
    def delay(self) -> float:
        """How long the next taker would wait."""
        return max(0.0, self._free_at - self._slack - time.perf_counter())

    def spend(self) -> None:
        """Take a token without waiting for it, which delays those who come later."""
        self._free_at = max(self._free_at, time.perf_counter()) + self._interval

    async def take(self) -> None:
        delay = self.delay
        self.spend()
        if delay:
            await asyncio.sleep(delay)


class CpuThrottle:
    """Holds back work that can wait while the process is busy, though for no more than a second."""

    def __init__(self, busy_above: float) -> None:
        self._busy_above, self._busy = busy_above, False
        self._wall, self._cpu = time.perf_counter(), time.process_time()

    async def wait(self) -> None:
        for _ in range(_MOST_SAMPLES):
            wall, cpu = time.perf_counter(), time.process_time()
            if wall - self._wall >= _SAMPLE_SECONDS:
                self._busy = (cpu - self._cpu) / (wall - self._wall) > self._busy_above
                self._wall, self._cpu = wall, cpu
            if not self._busy:
                return
            await asyncio.sleep(_SAMPLE_SECONDS)
