"""Delivers posts at least once and in order, with one task a channel so that a slow one delays no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from bot.play import cleanup, error_log
from bot.play.delivery.rate_limits import Bucket, CpuThrottle
from bot.play.delivery.send_queue import SendQueue
from bot.play.timings import Timings
from bot.play.unit_of_work import Outcome, UnitOfWork
from bot.store import posts, trains
from bot.store.database import Database, Tx
from bot.store.errors import Damaged, StoreError
from bot.store.posts import Post, Settled
from bot.store.records import Train
from bot.store.snapshots import Systems

log = logging.getLogger(__name__)
T = TypeVar("T")
Handover = Callable[[Tx], bool]
"""Records what a reply did with its post, and says whether that left anything to deliver."""


class PostSender(Protocol):
    async def deliver(self, post: Post, train: Train | None) -> None:
        """Make Discord show a post, noting each message in `post.messages` as it lands."""

    async def withdraw(self, post: Post) -> None:
        """Delete a post's messages, if Discord will."""


class ChannelGone(Exception):
    pass


class ChannelRefuses(Exception):
    """The text says what permission is missing."""


class TryLater(Exception):
    pass


class Unpostable(Exception):
    """Discord rejects even the plainest form of a post."""


class Outbox:
    def __init__(
        self,
        database: Database,
        systems: Systems,
        write: Callable[[Callable[[UnitOfWork], None]], Awaitable[Outcome]],
        sender: PostSender,
        timings: Timings,
    ) -> None:
        self._database, self._systems, self._write = database, systems, write
        self._sender, self._timings = sender, timings
        self._edits = Bucket(timings.edits_per_second, burst=40)
        self._next_edit, self._throttle = asyncio.Lock(), CpuThrottle(timings.busy_above)
        self._send_queue = SendQueue(timings.requests_per_second, burst=8)
        self._carriers: dict[int, asyncio.Task[None]] = {}
        self._gatherers: dict[int, asyncio.Task[None]] = {}
        self._handovers: set[asyncio.Task[None]] = set()
        self._handed: list[tuple[int, Handover]] = []
        self._hurried: set[int] = set()
        self._carried: set[int] = set()
        self._woken: set[int] = set()
        self._refusing: set[int] = set()
        self._stopped = False

    def wake(self, channel: int, *, insist: bool = False) -> None:
        """Deliver what waits for a channel.

        We `insist` when somebody waits for it: it goes ahead of any backlog, even if it was refused before.
        """
        if insist:
            self._refusing.discard(channel)
            self._hurried.add(channel)
            self._send_queue.hurry(channel)
        if self._stopped or channel in self._refusing:
            return
        self._woken.add(channel)
        if channel not in self._carriers:
            self._carriers[channel] = asyncio.create_task(self._carry(channel), name=f"outbox {channel}")

    def redraw(self, channel: int) -> None:
        """Bring a channel's board up to date soon, in one edit however many changes come meanwhile."""
        if not self._stopped and channel not in self._gatherers:
            self._gatherers[channel] = asyncio.create_task(self._gather(channel), name=f"board {channel}")

    def carries(self, post: Post) -> bool:
        """Whether some version of a post is on its way to Discord."""
        return post.id in self._carried

    def take_over(self, channel: int, handover: Handover, *, delivered: bool = False) -> None:
        """Record what a reply did with its post. If it `delivered` it, that can wait for company."""
        self._handed.append((channel, handover))
        if not (delivered and self._timings.note_delay):
            self._record_handovers()
        elif len(self._handed) == 1:
            asyncio.get_running_loop().call_later(self._timings.note_delay, self._record_handovers)

    async def stop(self) -> None:
        self._stopped = True
        tasks = [*self._carriers.values(), *self._gatherers.values(), *self._handovers]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, self._send_queue.stop(), return_exceptions=True)
        if self._handed:
            with suppress(StoreError):  # Then the next start posts those results again.
                await self._database.transact(partial(_hand_over, self._handed))

    def _record_handovers(self) -> None:
        async def record(handed: list[tuple[int, Handover]]) -> None:
            for channel in await self._note(handed[0][0], partial(_hand_over, handed)):
                self.wake(channel, insist=True)

        if self._handed and not self._stopped:
            self._handovers.add(task := asyncio.create_task(record(self._handed), name="handover"))
            task.add_done_callback(self._handovers.discard)
            self._handed = []

    async def _gather(self, channel: int) -> None:
        try:
            await asyncio.sleep(self._timings.board_delay)
            async with self._next_edit:
                await self._edits.take()
                await self._throttle.wait()
        finally:
            del self._gatherers[channel]
        self.wake(channel)

    async def _carry(self, channel: int) -> None:
        try:
            while channel in self._woken and channel not in self._refusing:
                await self._persist(channel, partial(self._deliver_next, channel))
        finally:
            del self._carriers[channel]
            self._hurried.discard(channel)

    async def _persist(self, channel: int, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try until it works, ever more slowly."""
        retry = self._timings.first_retry
        while True:
            try:
                return await attempt()
            except (TryLater, StoreError) as error:
                log.warning("Channel %s: %s Trying again in %g s", channel, error, retry)
            except Exception as error:
                error_log.report(error, f"a post to channel {channel}")
            await self._timings.wait(retry)
            retry = min(retry * 2, self._timings.last_retry)

    async def _note(self, channel: int, note: Callable[[Tx], T]) -> T:
        """While the database is full or locked it is the note that is tried again, and never the send."""
        return await self._persist(channel, partial(self._database.transact, note, durable=False))

    async def _deliver_next(self, channel: int) -> None:
        post, train = await self._next_due(channel)
        if post and not self._send_queue.walk_through(hurried=channel in self._hurried):
            # Read after the wait, so that a backlog holds no scenes or pictures, and shows nothing stale.
            post = train = None
            await self._send_queue.queue(channel)
            post, train = await self._next_due(channel)
        if not post:
            return
        self._woken.add(channel)
        self._carried.add(post.id)
        try:
            await self._deliver(post, train)
        except ChannelGone:
            await self._write(partial(cleanup.channel_gone, channel=channel))
        except ChannelRefuses as refusal:
            if train:
                await self._write(partial(cleanup.channel_refuses, id=train.id, notice=str(refusal)))
            self._refusing.add(channel)
        finally:
            self._carried.discard(post.id)

    async def _deliver(self, post: Post, train: Train | None) -> None:
        unsent = not post.messages
        try:
            await self._sender.deliver(post, train)
        except Unpostable as error:
            # It must not hold up the posts behind it. The log still has its lines.
            error_log.report(error, f"a post to channel {post.channel}")
        except Exception:
            post.doubted = True
            if not await self._note(post.channel, partial(posts.note_progress, post=post)) and unsent:
                await self._sender.withdraw(post)
            raise
        if await self._note(post.channel, partial(posts.settle, post=post)) is Settled.CANCELLED and unsent:
            await self._sender.withdraw(post)  # It was undone on its way.

    async def _next_due(self, channel: int) -> tuple[Post | None, Train | None]:
        self._woken.discard(channel)
        post, train = await self._database.read(partial(self._next, channel))
        redraw = post and post.board and post.messages and not post.question
        return (None, None) if redraw and channel in self._gatherers else (post, train)

    def _next(self, channel: int, tx: Tx) -> tuple[Post | None, Train | None]:
        if not (post := posts.next_waiting(tx, channel)):
            return None, None
        try:
            return post, trains.load(tx, self._systems, post.train)
        except Damaged:
            return post, None


def _hand_over(handed: list[tuple[int, Handover]], tx: Tx) -> list[int]:
    """Gives the channels that have something left to deliver."""
    return [channel for channel, handover in handed if handover(tx)]
