"""Where channels queue when there are more posts than Discord will take at once."""

import asyncio

from bot.play.delivery.rate_limits import Bucket


class SendQueue:
    """Lets channels through in order at a steady rate. An urgent one can skip the queue."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._bucket = Bucket(per_second, burst)
        self._waiting: dict[int, asyncio.Event] = {}
        self._admitting: asyncio.Task[None] | None = None

    def walk_through(self, *, hurried: bool) -> bool:
        """Pass without queueing, if that is allowed. It uses up a turn all the same."""
        if passes := hurried or not (self._waiting or self._bucket.delay):
            self._bucket.spend()
        return passes

    async def queue(self, channel: int) -> None:
        self._waiting[channel] = turn = asyncio.Event()
        if not self._admitting or self._admitting.done():
            self._admitting = asyncio.create_task(self._admit(), name="send queue")
        await turn.wait()

    def hurry(self, channel: int) -> None:
        """Let a channel through now, if it is in the queue."""
        if turn := self._waiting.pop(channel, None):
            self._bucket.spend()
            turn.set()

    async def stop(self) -> None:
        if self._admitting:
            self._admitting.cancel()
            await asyncio.wait([self._admitting])

    async def _admit(self) -> None:
        while self._waiting:
            if delay := self._bucket.delay:
                await asyncio.sleep(delay)
            else:
                self.hurry(next(iter(self._waiting)))
