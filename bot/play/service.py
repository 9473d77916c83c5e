"""The running service: every read and write of a train passes through here."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from random import Random
from typing import TypeVar

from bot.play import error_log
from bot.play.context import Participant, RequestContext, find_train
from bot.play.delivery.outbox import Outbox, PostSender
from bot.play.scheduling import timers
from bot.play.scheduling.clock import Clock
from bot.play.self_play.runner import SelfPlayRunner
from bot.play.timings import Timings
from bot.play.unit_of_work import Outcome, UnitOfWork
from bot.play.workers import Workers
from bot.store import posts, trains, upkeep
from bot.store.database import Database, Tx
from bot.store.errors import Damaged, StoreError
from bot.store.posts import Post, Settled
from bot.store.snapshots import Systems

log = logging.getLogger(__name__)
T = TypeVar("T")

_EARLY = 0.01
"""A sleep may end this many seconds before the wall clock agrees."""


class AlreadyApplied(Exception):
    """Discord delivered an interaction twice."""


class TrainService:
    def __init__(
        self,
        database: Database,
        systems: Systems,
        rng: Random,
        now: Callable[[], float],
        sender: PostSender,
        timings: Timings,
        workers: Workers | None = None,
        pause: Callable[[float], Awaitable[object]] | None = None,
    ) -> None:
        self.database, self.systems, self.rng, self.now = database, systems, rng, now
        self.workers = workers or Workers()
        self.outbox = Outbox(database, systems, self.write, sender, timings)
        self.on_commit: Callable[[TrainService, Outcome], None] | None = None
        """Told of each commit, once its reply is out and its posts are with the outbox."""
        self._clock = Clock(self._tick, now, timings)
        paced = replace(timings, wait=pause or timings.wait)
        self._self_play = SelfPlayRunner(database, systems, rng, now, self.write, paced, self.workers)

    async def start(self) -> None:
        """Pick up where the last process stopped."""
        for channel in await self.database.transact(posts.release_all):
            self.outbox.wake(channel)
        self._clock.wake_by(self.now())
        await self._self_play.start()

    async def stop(self) -> None:
        await self._clock.stop()
        await self._self_play.stop()
        await self.outbox.stop()
        await self.database.close()

    async def look(self, context: RequestContext, *, or_ended: bool = False) -> Participant:
        """A private copy of the user's train."""
        return await self.read(context, lambda tx, participant: participant, or_ended=or_ended)

    async def read(
        self, context: RequestContext, reader: Callable[[Tx, Participant], T], *, or_ended: bool = False
    ) -> T:
        return await self.database.read(
            lambda tx: reader(
                tx, Participant(find_train(tx, self.systems, context, or_ended=or_ended), context)
            )
        )

    async def perform(
        self, context: RequestContext, job: Callable[[UnitOfWork, RequestContext], None]
    ) -> Outcome:
        """Commit an interaction's work, once. Reply, then call `follow_up`, so that the reply comes first."""

        def once(work: UnitOfWork) -> None:
            if not upkeep.first_sight(work.tx, context.interaction, work.now):
                raise AlreadyApplied
            job(work, context)
            if (reply := work.outcome.reply) and reply.body.framed:
                # The rest of the job may have redrawn or retired its board.
                work.outcome.reply = posts.reread(work.tx, reply)

        outcome = await self._commit(once)
        if (reply := outcome.reply) and self.outbox.carries(reply):
            # Two edits of one message could land in either order, so the outbox makes both.
            outcome.reply = None
            self.outbox.take_over(reply.channel, partial(_release, reply))
        return outcome

    def follow_up(self, outcome: Outcome, *, delivered: bool) -> None:
        """Hand the outbox everything that the reply did not deliver."""
        if reply := outcome.reply:
            record = partial(_settle if delivered else _pass_on, reply)
            self.outbox.take_over(reply.channel, record, delivered=delivered)
            if reply.board:
                outcome.redrawn.discard(reply.channel)
        self._dispatch(outcome, insist=True)

    async def write(self, job: Callable[[UnitOfWork], None]) -> Outcome:
        """Commit work that no interaction waits for."""
        self._dispatch(outcome := await self._commit(job))
        return outcome

    async def erase(self, job: Callable[[UnitOfWork], None]) -> None:
        """Commit a deletion, and leave no copy of it in the database's files."""
        await self.write(job)
        try:
            await self.database.scrub()
        except StoreError as error:
            log.warning("Deleted rows stay in the write-ahead log for now: %r", error.__cause__)

    async def _commit(self, job: Callable[[UnitOfWork], None]) -> Outcome:
        now = self.now()

        def transaction(tx: Tx) -> Outcome:
            job(work := UnitOfWork(tx, self.systems, self.rng, now))
            return work.outcome

        return await self.database.transact(transaction)

    def _dispatch(self, outcome: Outcome, *, insist: bool = False) -> None:
        for channel in outcome.posted:
            self.outbox.wake(channel, insist=insist)
        for channel in outcome.redrawn - outcome.posted:
            self.outbox.redraw(channel)
        if outcome.due is not None:
            self._clock.wake_by(outcome.due)
        if outcome.train and outcome.train.running.bot_due:
            self._self_play.wake(outcome.train.id, outcome.train.running.bot_due)
        if self.on_commit:
            self.on_commit(self, outcome)

    async def _tick(self) -> float | None:
        """Fire the earliest timer if it is due. One a transaction, so that commands get in between."""
        if not (first := await self.database.read(trains.first_timer)):
            return None
        id, _, due = first
        if due > self.now() + _EARLY:
            return due

        def fire(work: UnitOfWork) -> None:
            if trains.first_timer(work.tx) == first:
                timers.fire(work, *first[:2])

        # Whatever goes wrong with one train, its timer must go, or it would stay first for ever.
        if reference := await self._try(fire, f"train {id}'s timer"):
            halt = partial(timers.halt, id=id, reference=reference)
            if reference := await self._try(halt, f"pausing train {id}"):
                await self.write(partial(timers.abandon, id=id, reference=reference))
        return self.now()

    async def _try(self, job: Callable[[UnitOfWork], None], doing: str) -> str | None:
        """Commit a job. If it fails through its train's fault and not the database's, give a reference."""
        try:
            await self.write(job)
        except Exception as error:
            if isinstance(error, StoreError) and not isinstance(error, Damaged):
                raise
            return error_log.report(error, doing)
        return None


# What becomes of a reply's post. Each says whether the outbox has any of it left to deliver.


def _settle(reply: Post, tx: Tx) -> bool:
    return posts.settle(tx, reply) is Settled.STALE


def _pass_on(reply: Post, tx: Tx) -> bool:
    posts.note_progress(tx, reply)
    return _release(reply, tx)


def _release(reply: Post, tx: Tx) -> bool:
    posts.release(tx, reply)
    return True
