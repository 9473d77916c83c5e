"""Runs each job in a worker process, or in a thread if there is none."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.play.workers.jobs import Job, Unsendable, pack
from bot.play.workers.process import WorkerLost, WorkerProcess
from bot.play.workers.turns import Request, Turns

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")

_THREADS = 2
_GRACE = 20.0
"""A job that is still running this many seconds after five times its budget has hung."""
_RESTART_PAUSE, _START_PATIENCE = 10.0, 15.0


class Workers:
    def __init__(self, processes: int = 0, modules: Sequence[str] = (), budget_scale: float = 1) -> None:
        """Each process imports `modules` before its first job."""
        self._processes, self._modules, self._budget_scale = processes, modules, budget_scale
        self._turns = Turns(processes or _THREADS)
        self._idle: list[WorkerProcess] = []
        self._starting = 0
        self._changed = asyncio.Event()
        self._keepers: list[asyncio.Task[None]] = []
        self._warned: set[str] = set()

    def start(self) -> None:
        self._keepers = [asyncio.create_task(self._keep_one(), name="worker") for _ in range(self._processes)]

    async def stop(self) -> None:
        for keeper in self._keepers:
            keeper.cancel()
        await asyncio.gather(*self._keepers, return_exceptions=True)

    @property
    def idle_pids(self) -> list[int]:
        return [worker.pid for worker in self._idle]

    async def run(self, request: Request, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        async def load() -> Callable[[], T]:
            return partial(work, *args, **kwargs)

        return await self.load_and_run(request, load)

    async def load_and_run(self, request: Request, load: Callable[[], Awaitable[Callable[[], T]]]) -> T:
        """For a job that needs much from the database. `load` gives the job, and waits for the same turn."""
        started = False

        async def in_turn() -> T:
            nonlocal started
            async with self._turns.turn(request):
                started = True
                return await self._execute(
                    Job(await load(), self._turns.budget(request) * self._budget_scale)
                )

        task = asyncio.create_task(in_turn(), name="heavy work")
        try:
            # A job cannot be called back once it runs, so it keeps its slot even if its caller gives up.
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            if not started:
                task.cancel()
            raise

    async def _execute(self, job: Job[T]) -> T:
        if await self._one_is_idle():
            try:
                return await self._in_worker(job)
            except Unsendable as error:
                if str(error) not in self._warned:
                    self._warned.add(str(error))
                    log.warning("A job runs in a thread, since it cannot be sent to a worker: %s", error)
        return await asyncio.to_thread(job.run)

    async def _one_is_idle(self) -> bool:
        """Wait for a worker that is starting. In a thread, a picture would swell this process for good."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_START_PATIENCE):
                while self._starting and not self._idle:
                    self._changed.clear()
                    await self._changed.wait()
        return bool(self._idle)

    async def _in_worker(self, job: Job[T]) -> T:
        packed, worker = pack(job), self._idle.pop()
        try:
            result, error = await worker.run(packed, 5 * job.seconds + _GRACE)
        except BaseException:
            worker.kill()
            raise
        self._release(worker)
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    def _release(self, worker: WorkerProcess) -> None:
        self._idle.append(worker)
        self._changed.set()

    async def _keep_one(self) -> None:
        """Keep one process running, and replace it whenever it ends."""
        while True:
            try:
                worker = await self._start_one()
            except (OSError, WorkerLost) as error:
                log.warning("Cannot start a worker process, so threads do its work: %s", error)
                await asyncio.sleep(_RESTART_PAUSE)
                continue
            self._release(worker)
            try:
                await worker.ended()
                log.warning("Worker %s has ended. Starting another", worker.pid)
            finally:
                if worker in self._idle:
                    self._idle.remove(worker)
                worker.kill()
                await worker.ended()

    async def _start_one(self) -> WorkerProcess:
        self._starting += 1
        try:
            return await WorkerProcess.start(self._modules)
        finally:
            self._starting -= 1
            self._changed.set()
