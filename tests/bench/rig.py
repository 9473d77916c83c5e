"""A bot process on a loopback Discord of its own, with gauges. They read Linux's clocks and /proc."""

import asyncio
import gc
import re
import sqlite3
import time
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from tests.bench.findings import ms, percentile
from tests.loopback.process import Process
from tests.loopback.server import Loopback
from tests.loopback.world import snowflake

REAL, BOARDLESS, IDLE, DURABLE = (
    "tests.loopback.launcher",
    "tests.bench.launchers.boardless",
    "tests.bench.launchers.idle",
    "tests.bench.launchers.durable",
)
_READY = 3
"""discord.py finishes starting 2 s after its last server arrives, and the workers take about as long."""
_REST = 0.06
"""Longer than the bot waits to note a reply."""


class Rig:
    def __init__(self, discord, folder, launcher):
        self.discord, self.database = discord, folder / f"{snowflake()}.db"
        self.process = Process(discord, self.database, launcher=launcher, HIGHBALL_WORKERS=None)

    async def start(self):
        await self.process.start()
        await asyncio.sleep(_READY)

    @property
    def _pids(self):
        """The bot's process, then its workers."""
        pid = self.process.pid
        return [
            pid,
            *(int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in _children(task)),
        ]

    @property
    def cpu(self):
        """Seconds used so far by all its processes and threads, in the kernel too."""
        return sum(map(_cpu, self._pids))

    @property
    def main_cpu(self):
        return _cpu(self.process.pid)

    @property
    def cpu_by_part(self):
        """Seconds used so far by the event loop, by the other threads of its process, and by the workers."""
        pid = self.process.pid
        loop = int(Path(f"/proc/{pid}/task/{pid}/schedstat").read_text().split()[0]) / 1e9
        return loop, self.main_cpu - loop, self.cpu - self.main_cpu

    @property
    def peak_megabytes(self):
        return sum(self.peaks)

    @property
    def peaks(self):
        """Each process's, in MB. Every one counts the libraries that they share."""
        statuses = (Path(f"/proc/{pid}/status").read_text() for pid in self._pids)
        return [int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024 / 1e6 for status in statuses]

    def applied(self):
        """The interactions that were committed."""
        with closing(sqlite3.connect(self.database)) as db:
            return {id for (id,) in db.execute("SELECT id FROM interactions")}

    async def rested(self):
        """Its CPU time, once it has finished whatever follows its last reply."""
        before = None
        while before != (before := self.cpu):  # noqa: ASYNC110 (it is another process)
            await asyncio.sleep(_REST)
        return before

    async def stunts(self, parties, at_once=1):
        """Every hero flips, with so many commands in flight at a time. Gives the CPU that one takes."""
        flips = [(party, player) for party in parties for player in party.players]
        start = await self.rested()
        for first in range(0, len(flips), at_once):
            for sent in [
                party.flip(self.discord, player) for party, player in flips[first : first + at_once]
            ]:
                check_played(await sent)
        return (await self.rested() - start) / len(flips)

    async def tapped_stunts(self, parties):
        """Every hero flips by tapping through the Act menu. Gives the CPU that one takes, and its taps."""
        start, taps = await self.rested(), 0
        for party in parties:
            for player in party.players:
                menu, taps = await party.tap_act(self.discord, player), taps + 1
                while not menu.text.startswith("-# ✓"):
                    label = next((one for one in menu.buttons if one.startswith("Flip")), None)
                    assert label or menu.buttons, menu.text
                    menu, taps = (
                        await self.discord.tap(player, menu, label or next(iter(menu.buttons))),
                        taps + 1,
                    )
        count = sum(len(party.players) for party in parties)
        return (await self.rested() - start) / count, taps / count

    async def undo(self, parties):
        for party in parties:
            check_played(
                await self.discord.slash(party.gm, party.channel, "gm undo", steps=len(party.players))
            )

    async def traffic(self, flips, per_second):
        """Send `(party, player)` flips on schedule, however slow the replies. Gives each one's wait."""
        # This process plays Discord, whose pauses are not the bot's.
        gc.disable()
        try:
            start, sent = time.monotonic(), []
            for number, (party, player) in enumerate(flips):
                await asyncio.sleep(start + number / per_second - time.monotonic())
                sent.append(party.flip(self.discord, player))
            for interaction in sent:
                check_played(await interaction)
        finally:
            gc.enable()
        return [interaction.answered_at - interaction.sent_at for interaction in sent]


def _cpu(pid):
    return time.clock_gettime(~pid << 3 | 2)  # What clock_getcpuclockid(3) gives.


def _children(task):
    with suppress(FileNotFoundError, ProcessLookupError):  # The thread has just ended.
        return (task / "children").read_text().split()
    return []


@asynccontextmanager
async def rigged(folder, launcher):
    async with Loopback() as discord:
        rig = Rig(discord, folder, launcher)
        try:
            yield rig
            assert not re.search(r"^\S+ ERROR |cannot be sent to a worker", rig.process.log, re.MULTILINE)
        except AssertionError as error:
            error.add_note(f"The end of the bot's log:\n{rig.process.log[-4_000:]}")
            raise
        finally:
            await rig.process.kill()


def check_played(reply):
    """A refusal would be far cheaper than the work. The only other private reply is to a late command."""
    assert not reply.ephemeral or reply.text == "Done.", reply.text


def spread(waits):
    return f"p99 {ms(percentile(waits, 0.99))}, median {ms(percentile(waits, 0.5))}, worst {ms(max(waits))}"
