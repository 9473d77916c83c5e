"""A thousand trains on timers, under steady commands, with the bot just as it is hosted."""

import time
from random import Random

from tests.bench.findings import Finding, percentile
from tests.bench.rig import IDLE, REAL, rigged, spread
from tests.bench.yard import Party, fill, stocked

GOAL_SECONDS, GOAL_MEGABYTES = 0.05, 250
TRAINS = 1_000
_PER_SECOND, _COMMANDS = 200, 4_000
_WARM_UP = 200
"""Commands that are not timed, while connections open and the first sprites are drawn."""


def every_flip(parties):
    """Each hero's one flip, in a random order."""
    flips = [(party, player) for party in parties for player in party.players]
    Random(1).shuffle(flips)
    return flips


async def measure(folder):
    async with rigged(folder, IDLE) as idle:
        idlers = [Party.at(idle.discord.add_channel()) for _ in range(TRAINS)]
        await idle.start()
        waits = await idle.traffic(every_flip(idlers)[: _COMMANDS // 2], _PER_SECOND)
        baseline = spread(waits), idle.peak_megabytes
    return [*await _under_load(folder, 300, *baseline), *await _under_load(folder, 60, *baseline)]


async def _under_load(folder, round_seconds, idle_waits, idle_memory):
    async with rigged(folder, REAL) as ours:
        parties = await stocked(ours.database, ours.discord, TRAINS)

        def stagger(yard):
            first = time.time() + 2
            for number, party in enumerate(parties):
                yard.set_timer(party, round_seconds, first + round_seconds * number / TRAINS)

        await fill(ours.database, stagger)
        await ours.start()
        flips = every_flip(parties)
        await ours.traffic(flips[-_WARM_UP:], _PER_SECOND / 2)
        start, cpu = time.monotonic(), ours.cpu
        waits = await ours.traffic(flips[:_COMMANDS], _PER_SECOND)
        seconds, cpu, memory = time.monotonic() - start, ours.cpu - cpu, ours.peak_megabytes
        posts, edits = (sum(one.at > start for one in ours.discord.seen(route)) for route in ("send", "edit"))
    return [
        Finding(
            f"Reply, with {TRAINS:,} trains on {round_seconds} s timers and {_PER_SECOND} commands a second",
            spread(waits),
            f"{idle_waits} for a bot that does nothing",
            f"p99 at most {GOAL_SECONDS * 1e3:.0f} ms",
            percentile(waits, 0.99) <= GOAL_SECONDS,
        ),
        Finding(
            "Peak memory, in all processes",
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
