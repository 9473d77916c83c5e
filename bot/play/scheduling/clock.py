"""The one scheduler. It sleeps until the earliest timer row, and holds no state that a restart could lose."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.play import error_log
from bot.play.timings import Timings

_RETRY_SECONDS = 10


class Clock:
    """Calls `tick` when it is due. `tick` does one piece of work and says when it is next due, if ever."""

    def __init__(
        self, tick: Callable[[], Awaitable[float | None]], now: Callable[[], float], timings: Timings
    ) -> None:
        self._tick, self._now, self._timings = tick, now, timings
        self._task: asyncio.Task[None] | None = None
        self._due: float | None = None
        self._ticking = False
        self._stopped = False

    def wake_by(self, due: float) -> None:
        if self._stopped or (self._due is not None and self._due <= due):
            return
        self._due = due
        if not self._ticking:
            if self._task:
                self._task.cancel()
            self._task = asyncio.create_task(self._run(), name="clock")

    async def stop(self) -> None:
        self._stopped = True
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        while self._due is not None:
            if (delay := self._due - self._now()) > 0:
                await self._timings.wait(delay)
            self._due, self._ticking = None, True
            try:
                due = await self._tick()
            except Exception as error:
                error_log.report(error, "a timer")
                due = self._now() + _RETRY_SECONDS
            if due is not None:
                self.wake_by(due)
            self._ticking = False
