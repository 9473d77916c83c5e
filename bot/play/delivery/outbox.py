"""Delivers posts at least once and in order, with one task a channel so that a slow one delays no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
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
Receipt = Callable[[Tx], bool]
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


class StandIn(Protocol):
    async def deliver(self, post: Post, train: Train | None, refusal: ChannelRefuses) -> None:
        """Show a new post that its channel has refused in some other way, or raise that refusal."""


class Backlog(Enum):
    """What the outbox knows of the posts that wait for a channel."""

    EMPTY = auto()
    """Nothing has come since the database was last read."""
    WAITING = auto()
    """There may be a post. The channel takes its turn in the send queue."""
    URGENT = auto()
    """A user is waiting for a post, so the channel goes ahead of the send queue."""
    REFUSED = auto()
    """Discord refuses the channel. Nothing is tried until a user's next command."""


@dataclass
class _Channel:
    backlog: Backlog = Backlog.EMPTY
    task: asyncio.Task[None] | None = None
    sending: int | None = None
    """The id of the post that is on its way."""
    stand_in: StandIn | None = None
    idle: asyncio.Event = field(default_factory=asyncio.Event)
    """Set when there is no more to send, or a send has failed."""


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
        self._channels: dict[int, _Channel] = {}
        """Only those that are being delivered to, or that refuse."""
        self._redraws: dict[int, asyncio.Task[None]] = {}
        self._receipts: list[tuple[int, Receipt]] = []
        self._recording: set[asyncio.Task[None]] = set()
        self._stopped = False

    def wake(self, channel: int, *, insist: bool = False) -> None:
        """Deliver what waits for a channel. `insist` makes that urgent, even if the channel has refused."""
        state = self._channels.setdefault(channel, _Channel())
        if insist:
            state.backlog = Backlog.URGENT
            self._send_queue.hurry(channel)
        elif state.backlog is Backlog.EMPTY:
            state.backlog = Backlog.WAITING
        if not (self._stopped or state.task or state.backlog is Backlog.REFUSED):
            state.idle.clear()
            state.task = asyncio.create_task(self._drain(channel, state), name=f"outbox {channel}")

    def offer(self, channel: int, stand_in: StandIn) -> None:
        """Give a second way to show the posts that are about to go to a channel, should it refuse them."""
        self._channels.setdefault(channel, _Channel()).stand_in = stand_in

    async def idle(self, channel: int) -> None:
        """Wait until a channel has had its posts, but not for one that is failing or slow."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self._timings.acknowledge_after):
                if self._recording:
                    await asyncio.wait(self._recording)
                if (state := self._channels.get(channel)) and state.task:
                    await state.idle.wait()

    def redraw(self, channel: int) -> None:
        """Bring a channel's board up to date soon, in one edit however many changes come meanwhile."""
        if not self._stopped and channel not in self._redraws:
            self._redraws[channel] = asyncio.create_task(self._redraw_soon(channel), name=f"board {channel}")

    def carries(self, post: Post) -> bool:
        """Whether some version of a post is on its way to Discord."""
        state = self._channels.get(post.channel)
        return state is not None and state.sending == post.id

    def take_over(self, channel: int, handover: Receipt, *, delivered: bool = False) -> None:
        """Record what a reply did with its post. Replies that `delivered` theirs are recorded in batches."""
        self._receipts.append((channel, handover))
        if not (delivered and self._timings.note_delay):
            self._record_receipts()
        elif len(self._receipts) == 1:
            asyncio.get_running_loop().call_later(self._timings.note_delay, self._record_receipts)

    async def stop(self) -> None:
        self._stopped = True
        draining = [state.task for state in self._channels.values() if state.task]
        tasks = [*draining, *self._redraws.values(), *self._recording]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, self._send_queue.stop(), return_exceptions=True)
        if self._receipts:
            with suppress(StoreError):  # Then the next start posts those results again.
                await self._database.transact(partial(_record, self._receipts))

    def _record_receipts(self) -> None:
        async def record(receipts: list[tuple[int, Receipt]]) -> None:
            for channel in await self._note(receipts[0][0], partial(_record, receipts)):
                self.wake(channel, insist=True)

        if self._receipts and not self._stopped:
            self._recording.add(task := asyncio.create_task(record(self._receipts), name="record replies"))
            task.add_done_callback(self._recording.discard)
            self._receipts = []

    async def _redraw_soon(self, channel: int) -> None:
        try:
            await asyncio.sleep(self._timings.board_delay)
            async with self._next_edit:
                await self._edits.take()
                await self._throttle.wait()
        finally:
            del self._redraws[channel]
        self.wake(channel)

    async def _drain(self, channel: int, state: _Channel) -> None:
        try:
            while (backlog := state.backlog) in (Backlog.WAITING, Backlog.URGENT):
                state.backlog = Backlog.EMPTY  # So that a wake during the attempt shows.
                found = await self._retrying(channel, partial(self._deliver_next, channel, state, backlog))
                if found is not Backlog.EMPTY and state.backlog is not Backlog.URGENT:
                    state.backlog = found
        finally:
            state.task = state.stand_in = None
            state.idle.set()
            if state.backlog is not Backlog.REFUSED:
                del self._channels[channel]

    async def _retrying(self, channel: int, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try until it works, with a longer pause each time."""
        pause, logged = self._timings.first_retry, ""
        while True:
            try:
                return await attempt()
            except (TryLater, StoreError) as error:
                if str(error) != logged:
                    log.warning("Channel %s: %s Trying again until it works", channel, logged := str(error))
            except Exception as error:
                error_log.report(error, f"a post to channel {channel}")
            await self._timings.wait(pause)
            pause = min(pause * 2, self._timings.last_retry)

    async def _note(self, channel: int, note: Callable[[Tx], T]) -> T:
        """Record a delivery. If the database is full or locked, only this is retried, and not the send."""
        return await self._retrying(channel, partial(self._database.transact, note, durable=False))

    async def _deliver_next(self, channel: int, state: _Channel, backlog: Backlog) -> Backlog:
        """Deliver one post, and say how the backlog stands after it."""
        post, train = await self._next_due(channel)
        hurried = Backlog.URGENT in (backlog, state.backlog)
        if post and not self._send_queue.walk_through(hurried=hurried):
            # Read again after the wait, so that the queue holds no scenes in memory and shows nothing stale.
            post = train = None
            await self._send_queue.queue(channel, hurried=hurried)
            post, train = await self._next_due(channel)
        if not post:
            return Backlog.EMPTY
        state.sending = post.id
        try:
            return backlog if await self._deliver(post, train, state) else Backlog.EMPTY
        except ChannelGone:
            await self._write(partial(cleanup.channel_gone, channel=channel))
            return backlog
        except ChannelRefuses:
            return Backlog.REFUSED
        finally:
            state.sending = None

    async def _deliver(self, post: Post, train: Train | None, state: _Channel) -> bool:
        """Says whether the channel has more waiting."""
        unsent = not post.messages
        try:
            await self._send(post, train, state)
        except Unpostable as error:
            # It must not hold up the posts behind it. The log still has its lines.
            error_log.report(error, f"a post to channel {post.channel}")
        except Exception:
            state.idle.set()
            post.doubted = True
            if not await self._note(post.channel, partial(posts.note_progress, post=post)) and unsent:
                await self._sender.withdraw(post)
            raise
        settled, more = await self._note(post.channel, partial(_settle, post))
        if settled is Settled.CANCELLED and unsent:
            await self._sender.withdraw(post)  # It was undone while it was being sent.
        return more

    async def _send(self, post: Post, train: Train | None, state: _Channel) -> None:
        try:
            await self._sender.deliver(post, train)
        except ChannelRefuses as refusal:
            state.idle.set()
            if train:
                await self._write(
                    partial(cleanup.channel_refuses, id=train.id, notice=str(refusal), channel=post.channel)
                )
            if post.messages or not state.stand_in:
                raise
            await state.stand_in.deliver(post, train, refusal)

    async def _next_due(self, channel: int) -> tuple[Post | None, Train | None]:
        post, train = await self._database.read(partial(self._next, channel))
        only_a_board = post and post.board and post.messages and not post.question
        return (None, None) if only_a_board and channel in self._redraws else (post, train)

    def _next(self, channel: int, tx: Tx) -> tuple[Post | None, Train | None]:
        if not (post := posts.next_waiting(tx, channel)):
            return None, None
        try:
            return post, trains.load(tx, self._systems, post.train)
        except Damaged:
            return post, None


def _settle(post: Post, tx: Tx) -> tuple[Settled, bool]:
    return posts.settle(tx, post), posts.any_waiting(tx, post.channel)


def _record(receipts: list[tuple[int, Receipt]], tx: Tx) -> list[int]:
    """Gives the channels that have something left to deliver."""
    return [channel for channel, receipt in receipts if receipt(tx)]
