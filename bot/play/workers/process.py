"""One worker process, from the bot's side."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

from bot.play.workers.jobs import HEADER

_BUFFER = 1 << 20


class WorkerLost(Exception):
    """The process died, or did not answer in time."""


class WorkerProcess:
    def __init__(self, child: asyncio.subprocess.Process) -> None:
        assert child.stdin
        assert child.stdout
        self._child, self._jobs, self._results = child, child.stdin, child.stdout

    @classmethod
    async def start(cls, modules: Sequence[str]) -> Self:
        """Returns once it has imported these modules and can take a job."""
        env = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
        env["PYTHONPATH"] = os.pathsep.join(sys.path)
        command = (sys.executable, "-P", "-m", "bot.play.workers", *modules)
        worker = cls(
            await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=env, limit=_BUFFER)
        )
        try:
            await worker._receive()
        except BaseException:
            await worker.stop()
            raise
        return worker

    @property
    def pid(self) -> int:
        return self._child.pid

    async def run(self, job: bytes, patience: float) -> tuple[Any, Exception | None]:
        """A packed job's result or its error. After anything but a return, the process is of no more use."""
        self._jobs.write(job)
        try:
            async with asyncio.timeout(patience):
                result, error, records = await self._receive()
        except TimeoutError:
            raise WorkerLost(f"Worker {self.pid} did not finish a job in {patience:g} s") from None
        for record in records:
            logging.getLogger(record.name).handle(record)
        return result, error

    async def ended(self) -> None:
        await self._child.wait()

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            self._child.kill()

    async def stop(self) -> None:
        self.kill()
        self._jobs.close()
        await self._results.read()  # asyncio does not report the end while there is unread output.
        await self.ended()

    async def _receive(self) -> Any:
        try:
            header = await self._results.readexactly(HEADER.size)
            return pickle.loads(await self._results.readexactly(*HEADER.unpack(header)))
        except asyncio.IncompleteReadError:
            raise WorkerLost(f"Worker {self.pid} died") from None
