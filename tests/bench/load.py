"""A thousand trains on timers, under steady commands, with the bot just as it is hosted."""

import time
from random import Random

from tests.bench.findings import Finding, percentile
from tests.bench.rig import IDLE, REAL, rigged, spread
from tests.bench.yard import Party, fill, stocked

GOAL_SECONDS, GOAL_MEGABYTES = 0.05, 150
TRAINS = 1_000
_PER_SECOND, _ROUND_SECONDS = 200, 60


def every_flip(parties):
    """Each hero's one flip, in a random order."""
    flips = [(party, player) for party in parties for player in party.players]
    Random(1).shuffle(flips)
    return flips


async def measure(folder):
    async with rigged(folder, REAL) as ours:
        parties = await stocked(ours.database, ours.discord, TRAINS)

        def stagger(yard):
            first = time.time() + 2
            for number, party in enumerate(parties):
                yard.set_timer(party, _ROUND_SECONDS, first + _ROUND_SECONDS * number / TRAINS)

        await fill(ours.database, stagger)
        await ours.start()
        start, cpu = time.monotonic(), ours.cpu
        waits = await ours.traffic(every_flip(parties), _PER_SECOND)
        seconds, cpu, memory = time.monotonic() - start, ours.cpu - cpu, ours.peak_megabytes
        posts, edits = (sum(one.at > start for one in ours.discord.seen(route)) for route in ("send", "edit"))

    async with rigged(folder, IDLE) as idle:
        idlers = [Party.at(idle.discord.add_channel()) for _ in parties]
        await idle.start()
        idle_waits = await idle.traffic(every_flip(idlers)[: len(waits) // 3], _PER_SECOND)
        idle_memory = idle.peak_megabytes

    return [
        Finding(
            f"Reply, with {TRAINS:,} trains on timers and {_PER_SECOND} commands a second",
            spread(waits),
            f"{spread(idle_waits)} for a bot that does nothing",
            f"p99 at most {GOAL_SECONDS * 1e3:.0f} ms",
            percentile(waits, 0.99) <= GOAL_SECONDS,
        ),
        Finding(
            "Peak memory",
            f"{memory:.0f} MB",
            f"{idle_memory:.0f} MB for that bot",
            f"at most {GOAL_MEGABYTES} MB",
            memory <= GOAL_MEGABYTES,
        ),
        Finding(
            f"In those {seconds:.0f} s",
            f"{len(waits):,} commands, {posts} round posts, {edits} edits, {cpu / seconds:.0%} of one core",
        ),
    ]
