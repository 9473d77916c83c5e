"""The running service: every read and write of a train passes through here."""

import logging
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar

from bot.play import faults, timed
from bot.play.clock import Clock
from bot.play.outbox import Courier, Outbox
from bot.play.pace import Pace
from bot.play.visit import Rider, Visit, find_train
from bot.play.work import Outcome, Work
from bot.store import posts, trains, upkeep
from bot.store.database import Database, Tx
from bot.store.errors import Damaged, StoreError
from bot.store.posts import Post
from bot.store.snapshots import Systems

log = logging.getLogger(__name__)
T = TypeVar("T")

_EARLY = 0.01
"""A sleep may end this many seconds before the wall clock agrees."""


class AlreadyApplied(Exception):
    """Discord delivered an interaction twice."""


class Railway:
    def __init__(
        self,
        database: Database,
        systems: Systems,
        rng: Random,
        now: Callable[[], float],
        courier: Courier,
        pace: Pace,
    ) -> None:
        self.database, self.systems, self.rng, self.now = database, systems, rng, now
        self._outbox = Outbox(database, systems, self.write, courier, pace)
        self._clock = Clock(self._tick, now, pace)

    async def start(self) -> None:
        """Pick up where the last process stopped."""
        for channel in await self.database.transact(posts.release_all):
            self._outbox.wake(channel)
        self._clock.wake_by(self.now())

    async def stop(self) -> None:
        await self._clock.stop()
        await self._outbox.stop()
        await self.database.close()

    async def look(self, visit: Visit, *, or_ended: bool = False) -> Rider:
        """A private copy of the visitor's train."""
        return await self.read(visit, lambda tx, rider: rider, or_ended=or_ended)

    async def read(self, visit: Visit, reader: Callable[[Tx, Rider], T], *, or_ended: bool = False) -> T:
        return await self.database.read(
            lambda tx: reader(tx, Rider(find_train(tx, self.systems, visit, or_ended=or_ended), visit))
        )

    async def perform(self, visit: Visit, job: Callable[[Work, Visit], None]) -> Outcome:
        """Commit an interaction's work, once. Reply, then call `follow_up`, so that the reply comes first."""

        def once(work: Work) -> None:
            if not upkeep.first_sight(work.tx, visit.interaction, work.now):
                raise AlreadyApplied
            job(work, visit)

        return await self._commit(once)

    async def follow_up(self, outcome: Outcome, *, delivered: bool) -> None:
        """Hand the outbox everything that the reply did not deliver."""
        try:
            if reply := outcome.reply:
                await self._finish(reply, outcome, delivered)
        finally:
            self._dispatch(outcome, insist=True)

    async def write(self, job: Callable[[Work], None]) -> Outcome:
        """Commit work that no interaction waits for."""
        self._dispatch(outcome := await self._commit(job))
        return outcome

    async def erase(self, job: Callable[[Work], None]) -> None:
        """Commit a deletion, and leave no copy of it in the database's files."""
        await self.write(job)
        await self.database.scrub()

    async def _commit(self, job: Callable[[Work], None]) -> Outcome:
        now = self.now()

        def transaction(tx: Tx) -> Outcome:
            job(work := Work(tx, self.systems, self.rng, now))
            return work.outcome

        return await self.database.transact(transaction)

    async def _finish(self, reply: Post, outcome: Outcome, delivered: bool) -> None:
        def finish(tx: Tx) -> bool:
            if delivered:
                return posts.settle(tx, reply)
            posts.note_messages(tx, reply)
            posts.release(tx, reply)
            return True

        if await self.database.transact(finish, durable=False):
            outcome.posted.add(reply.channel)
        elif reply.board:
            outcome.redrawn.discard(reply.channel)

    def _dispatch(self, outcome: Outcome, *, insist: bool = False) -> None:
        for channel in outcome.posted:
            self._outbox.wake(channel, insist=insist)
        for channel in outcome.redrawn - outcome.posted:
            self._outbox.redraw(channel)
        if outcome.due is not None:
            self._clock.wake_by(outcome.due)

    async def _tick(self) -> float | None:
        """Fire the earliest timer if it is due. One a transaction, so that commands get in between."""
        if not (first := await self.database.read(trains.first_timer)):
            return None
        id, _, due = first
        if due > self.now() + _EARLY:
            return due

        def fire(work: Work) -> None:
            if trains.first_timer(work.tx) == first:
                timed.fire(work, *first[:2])

        try:
            await self.write(fire)
        except Damaged:
            log.warning("Train %s cannot be read, so its timers are dropped", id)
            await self.database.transact(partial(trains.set_timers, id=id, timers={}))
        except StoreError:
            raise
        except Exception as error:
            await self.write(
                partial(timed.halt, id=id, reference=faults.report(error, f"train {id}'s timer"))
            )
        return self.now()
