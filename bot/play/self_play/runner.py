"""One clock for each train on which the bot has something to do."""

from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

from bot.play import error_log
from bot.play.scheduling.clock import Clock
from bot.play.self_play import schedule, turns
from bot.play.timings import Timings
from bot.play.unit_of_work import Outcome, UnitOfWork
from bot.play.workers import Request, Workers
from bot.rules.autoplay.driver import CALLS_A_RUN
from bot.store import trains
from bot.store.database import Database
from bot.store.errors import Damaged, StoreError
from bot.store.records import Train
from bot.store.snapshots import Systems

_EARLY = 0.01
"""A sleep may end this many seconds before the wall clock agrees."""


class SelfPlayRunner:
    def __init__(
        self,
        database: Database,
        systems: Systems,
        rng: Random,
        now: Callable[[], float],
        write: Callable[[Callable[[UnitOfWork], None]], Awaitable[Outcome]],
        timings: Timings,
        workers: Workers,
    ) -> None:
        self._database, self._systems, self._rng = database, systems, rng
        self._now, self._write, self._timings = now, write, timings
        self._clocks: dict[int, Clock] = {}
        self._woken: set[int] = set()
        self._overtaken: Counter[int] = Counter()
        """How many runs in a row a train's players have made stale."""
        self._workers = workers
        self._stopped = False

    async def start(self) -> None:
        for id in await self._database.read(trains.awaiting_bot):
            self.wake(id, self._now())

    async def stop(self) -> None:
        self._stopped = True
        for clock in list(self._clocks.values()):
            await clock.stop()

    def wake(self, id: int, due: float) -> None:
        if self._stopped:
            return
        if id not in self._clocks:
            self._clocks[id] = Clock(partial(self._tick, id), self._now, self._timings)
        self._woken.add(id)
        self._clocks[id].wake_by(due)

    async def _tick(self, id: int) -> float | None:
        self._woken.discard(id)
        try:
            train = await self._database.read(lambda tx: trains.load(tx, self._systems, id))
        except Damaged:
            train = None
        if not (train and (due := train.running.bot_due) and (job := schedule.next_job(train))):
            if id not in self._woken:
                del self._clocks[id], self._overtaken[id]
            return None
        if due > self._now() + _EARLY:
            return due
        try:
            await self._do(train, job)
        except StoreError:
            raise  # The clock tries again later.
        except Exception as error:
            reference = error_log.report(error, f"the bot's turns on train {id}")
            await self._write(partial(turns.halt, id=id, reference=reference))
        return self._now()

    async def _do(self, train: Train, job: schedule.Job) -> None:
        run = None
        if not job.ends_round:
            # At a busy table a long run would always be overtaken, so each try is shorter than the last.
            most_calls = max(1, CALLS_A_RUN >> 2 * self._overtaken[train.id])
            run = await self._workers.run(
                Request(train.server, background=True), turns.play, train, job, self._rng, most_calls
            )
        outcome = await self._write(partial(turns.commit, seen=train, job=job, run=run))
        self._overtaken[train.id] = 0 if outcome.train else self._overtaken[train.id] + 1
