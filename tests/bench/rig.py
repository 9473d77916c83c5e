"""A bot process on a loopback Discord of its own, with gauges. They read Linux's clocks and /proc."""

import asyncio
import gc
import re
import time
from contextlib import asynccontextmanager
from pathlib import Path

from tests.bench.findings import ms, percentile
from tests.loopback.process import Process
from tests.loopback.server import Loopback
from tests.loopback.world import snowflake

REAL, BOARDLESS, IDLE = (
    "tests.loopback.launcher",
    "tests.bench.launchers.boardless",
    "tests.bench.launchers.idle",
)
_READY = 2.5
"""discord.py finishes starting 2 s after its last server arrives."""
_REST = 0.06
"""Longer than the bot waits to note a reply."""


class Rig:
    def __init__(self, discord, folder, launcher):
        self.discord, self.database = discord, folder / f"{snowflake()}.db"
        self.process = Process(discord, self.database, launcher=launcher)

    async def start(self):
        await self.process.start()
        await asyncio.sleep(_READY)

    @property
    def cpu(self):
        """Seconds used so far by all its threads, in the kernel too."""
        return time.clock_gettime(~self.process.pid << 3 | 2)  # What clock_getcpuclockid(3) gives.

    @property
    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024 / 1e6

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


@asynccontextmanager
async def rigged(folder, launcher):
    async with Loopback() as discord:
        rig = Rig(discord, folder, launcher)
        try:
            yield rig
        finally:
            await rig.process.kill()


def check_played(reply):
    """A refusal would be far cheaper than the work. The only other private reply is to a late command."""
    assert not reply.ephemeral or reply.text == "Done.", reply.text


def spread(waits):
    return f"p99 {ms(percentile(waits, 0.99))}, median {ms(percentile(waits, 0.5))}, worst {ms(max(waits))}"
