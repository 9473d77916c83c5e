"""Where channels queue when there are more posts than Discord will take at once."""

import asyncio

from bot.play.delivery.rate_limits import Bucket


class SendQueue:
    """Lets channels through in order at a steady rate. One that somebody is watching can jump the queue."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._bucket = Bucket(per_second, burst)
        self._waiting: dict[int, asyncio.Event] = {}
        self._usher: asyncio.Task[None] | None = None

    def walk_through(self, *, hurried: bool) -> bool:
        """Pass without queueing, if that is allowed. It uses up a turn all the same."""
        if passes := hurried or not (self._waiting or self._bucket.delay):
            self._bucket.spend()
        return passes

    async def queue(self, channel: int) -> None:
        self._waiting[channel] = turn = asyncio.Event()
        if not self._usher or self._usher.done():
            self._usher = asyncio.create_task(self._admit(), name="turnstile")
        await turn.wait()

    def hurry(self, channel: int) -> None:
        """Let a channel through now, if it is in the queue."""
        if turn := self._waiting.pop(channel, None):
            self._bucket.spend()
            turn.set()

    async def stop(self) -> None:
        if self._usher:
            self._usher.cancel()
            await asyncio.wait([self._usher])

    async def _admit(self) -> None:
        while self._waiting:
            if delay := self._bucket.delay:
                await asyncio.sleep(delay)
            else:
                self.hurry(next(iter(self._waiting)))
