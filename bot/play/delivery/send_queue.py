"""Where channels queue when there are more posts than Discord will take at once."""

import asyncio

from bot.play.delivery.rate_limits import Bucket

_MOST_AHEAD = 10
"""How many turns urgent channels may take in advance."""


class SendQueue:
    """Lets channels through in order at a steady rate. An urgent one can skip the queue.

    If the urgent ones alone are too many, they queue ahead of the rest. A channel that was let through early
    would only wait in the sender, with a scene and a picture in memory that grow stale meanwhile.
    """

    def __init__(self, per_second: float, burst: int) -> None:
        self._bucket, self._longest_debt = Bucket(per_second, burst), _MOST_AHEAD / per_second
        self._urgent: dict[int, asyncio.Event] = {}
        self._waiting: dict[int, asyncio.Event] = {}
        self._admitting: asyncio.Task[None] | None = None

    def walk_through(self, *, hurried: bool) -> bool:
        """Pass without queueing, if that is allowed. It uses up a turn all the same."""
        if hurried:
            passes = not self._urgent and self._bucket.delay <= self._longest_debt
        else:
            passes = not (self._urgent or self._waiting or self._bucket.delay)
        if passes:
            self._bucket.spend()
        return passes

    async def queue(self, channel: int, *, hurried: bool = False) -> None:
        (self._urgent if hurried else self._waiting)[channel] = turn = asyncio.Event()
        if not self._admitting or self._admitting.done():
            self._admitting = asyncio.create_task(self._admit(), name="send queue")
        await turn.wait()

    def hurry(self, channel: int) -> None:
        """Make a channel urgent, if it is in the queue."""
        if turn := self._waiting.pop(channel, None):
            if self.walk_through(hurried=True):
                turn.set()
            else:
                self._urgent[channel] = turn

    async def stop(self) -> None:
        if self._admitting:
            self._admitting.cancel()
            await asyncio.wait([self._admitting])

    async def _admit(self) -> None:
        while line := self._urgent or self._waiting:
            if delay := self._bucket.delay:
                await asyncio.sleep(delay)
            else:
                self._bucket.spend()
                line.pop(next(iter(line))).set()
