"""`highball run` as a child process, connected to a loopback server."""

import asyncio
import os
import signal
import sys
from pathlib import Path

from tests.loopback.world import PATIENCE, snowflake, until

ROOT = Path(__file__).parents[2]


class Process:
    """Entering starts it and leaving kills it. In between it can be stopped and started any number of times.

    `env` adds environment variables, such as HIGHBALL_SHARDS; a value of None unsets one. `launcher` is the
    module to run: it is given the server's port and "run", and must call `launcher.redirect` first.
    The process runs in the database's folder, so a developer's own `.env` is never read.
    """

    def __init__(self, server, database, *, launcher="tests.loopback.launcher", **env):
        self._server, self._launcher, self._child = server, launcher, None
        self.database = Path(database)
        self._log = self.database.parent / f"process-{snowflake()}.log"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HIGHBALL_")}
        ours = {"DISCORD_TOKEN": server.token, "HIGHBALL_DATABASE": database, "PYTHONPATH": ROOT}
        ours["HIGHBALL_WORKERS"] = 0  # Each costs a second of imports.
        self._env = {
            name: str(value) for name, value in (inherited | ours | env).items() if value is not None
        }

    async def __aenter__(self):
        try:
            await self.start()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def pid(self):
        return self._child.pid

    @property
    def running(self):
        return self._child is not None and self._child.returncode is None

    @property
    def log(self):
        """All that it has written, over all its lives."""
        return self._log.read_text(errors="replace")

    async def spawn(self):
        """Start it without waiting."""
        assert not self.running
        with self._log.open("ab") as log:
            self._child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", self._launcher, str(self._server.port), "run"),
                cwd=self.database.parent,
                env=self._env,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    async def start(self):
        """Start it, and wait until its first shard is on the gateway and can take interactions.

        discord.py logs in one shard every 5 s, and fires `on_ready` 2 s after the last server arrives.
        Start several processes one after the other.
        """
        identifies = self._server.gateway.identifies
        before = len(identifies)
        await self.spawn()
        await until(lambda: len(identifies) > before or not self.running)
        assert self.running, f"the bot did not start:\n{self.log}"

    async def wait(self):
        """Its exit status, once it has ended."""
        try:
            async with asyncio.timeout(PATIENCE):
                return await self._child.wait()
        except TimeoutError:
            self._child.kill()
            raise AssertionError(f"the bot did not end:\n{self.log}") from None

    async def stop(self, how=signal.SIGTERM):
        """Signal it, and give its exit status."""
        if self.running:
            self._child.send_signal(how)
        return await self.wait()

    async def kill(self):
        """kill -9."""
        if self._child:
            await self.stop(signal.SIGKILL)
