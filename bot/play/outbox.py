"""Delivers posts at least once and in order, with one task a channel so that a slow one delays no other."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from bot.play import departures, faults
from bot.play.pace import Bucket, Pace
from bot.play.work import Outcome, Work
from bot.store import posts, trains
from bot.store.database import Database, Tx
from bot.store.errors import Damaged, StoreError
from bot.store.posts import Post
from bot.store.records import Train
from bot.store.snapshots import Systems

log = logging.getLogger(__name__)

Courier = Callable[[Post, Train | None], Awaitable[None]]
"""Makes Discord show a post, noting each message in `post.messages` as it lands."""


class ChannelGone(Exception):
    pass


class ChannelRefuses(Exception):
    """The text says what permission is missing."""


class TryLater(Exception):
    pass


class Outbox:
    def __init__(
        self,
        database: Database,
        systems: Systems,
        write: Callable[[Callable[[Work], None]], Awaitable[Outcome]],
        courier: Courier,
        pace: Pace,
    ) -> None:
        self._database, self._systems, self._write = database, systems, write
        self._courier, self._pace = courier, pace
        self._edits = Bucket(pace.edits_per_second, burst=40)
        self._carriers: dict[int, asyncio.Task[None]] = {}
        self._gatherers: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._refusing: set[int] = set()
        self._stopped = False

    def wake(self, channel: int, *, insist: bool = False) -> None:
        """Deliver what waits for a channel. One that has refused us is tried again only if we `insist`."""
        if insist:
            self._refusing.discard(channel)
        if self._stopped or channel in self._refusing:
            return
        self._woken.add(channel)
        if channel not in self._carriers:
            self._carriers[channel] = asyncio.create_task(self._carry(channel), name=f"outbox {channel}")

    def redraw(self, channel: int) -> None:
        """Bring a channel's board up to date soon, in one edit however many changes come meanwhile."""
        if not self._stopped and channel not in self._gatherers:
            self._gatherers[channel] = asyncio.create_task(self._gather(channel), name=f"board {channel}")

    async def stop(self) -> None:
        self._stopped = True
        tasks = [*self._carriers.values(), *self._gatherers.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _gather(self, channel: int) -> None:
        try:
            await asyncio.sleep(self._pace.board_delay)
            await self._edits.take()
        finally:
            del self._gatherers[channel]
        self.wake(channel)

    async def _carry(self, channel: int) -> None:
        retry = self._pace.first_retry
        try:
            while channel in self._woken and channel not in self._refusing:
                self._woken.discard(channel)
                try:
                    await self._deliver_next(channel)
                    retry = self._pace.first_retry
                except (TryLater, StoreError) as error:
                    log.warning("Channel %s: %s. Trying again in %g s", channel, error, retry)
                    self._woken.add(channel)
                    await self._pace.wait(retry)
                    retry = min(retry * 2, self._pace.last_retry)
        finally:
            del self._carriers[channel]

    async def _deliver_next(self, channel: int) -> None:
        post, train = await self._database.read(partial(self._next, channel))
        if not post or (post.board and post.messages and not post.question and channel in self._gatherers):
            return
        self._woken.add(channel)
        known = list(post.messages)
        try:
            await self._courier(post, train)
        except ChannelGone:
            await self._write(partial(departures.channel_gone, channel=channel))
        except (ChannelRefuses, TryLater) as error:
            if post.messages != known:
                await self._database.transact(partial(posts.note_messages, post=post), durable=False)
            if isinstance(error, TryLater):
                raise
            self._refusing.add(channel)
            if train:
                await self._write(partial(departures.channel_refuses, id=post.train, notice=str(error)))
        except Exception as error:
            # A post that cannot be made must not hold up those behind it. The log still has its lines.
            faults.report(error, f"a post to channel {channel}")
            await self._database.transact(partial(posts.settle, post=post), durable=False)
        else:
            await self._database.transact(partial(posts.settle, post=post), durable=False)

    def _next(self, channel: int, tx: Tx) -> tuple[Post | None, Train | None]:
        if not (post := posts.next_waiting(tx, channel)):
            return None, None
        try:
            return post, trains.load(tx, self._systems, post.train)
        except Damaged:
            return post, None
