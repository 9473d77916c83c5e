"""A thousand rounds fall due in the same instant, while people keep playing."""

import asyncio
import time
from bisect import bisect_left
from itertools import takewhile

from tests.bench.findings import Finding, percentile
from tests.bench.load import GOAL_SECONDS, TRAINS, every_flip
from tests.bench.rig import REAL, rigged, spread
from tests.bench.yard import fill, stocked

DISCORD_ALLOWS = 50
_PER_SECOND, _CALM_COMMANDS = 50, 250
_LEAD, _LONGEST = 12, 90


async def measure(folder):
    async with rigged(folder, REAL) as ours:
        discord = ours.discord
        parties = await stocked(ours.database, discord, TRAINS)
        wall, due = time.time() + _LEAD, time.monotonic() + _LEAD
        await fill(ours.database, lambda yard: [yard.set_timer(party, 3_600, wall) for party in parties])
        await ours.start()
        flips = every_flip(parties)
        calm = await ours.traffic(flips[:_CALM_COMMANDS], _PER_SECOND)
        await asyncio.sleep(due - time.monotonic())

        def waiting(_):
            return len(discord.seen("send")) < TRAINS and time.monotonic() < due + _LONGEST

        waits = await ours.traffic(takewhile(waiting, flips[_CALM_COMMANDS:]), _PER_SECOND)
        memory = ours.peak_megabytes

    sent = discord.seen("send")
    posted = sum(any("Round 1" in post.text for post in discord.history(one.channel)) for one in parties)
    # Replies to interactions are outside Discord's global limit.
    times = [request.at for request in discord.requests if request.route != "callback"]
    busiest = max(bisect_left(times, at + 1) - number for number, at in enumerate(times))
    return [
        Finding(
            f"{TRAINS:,} timers due together",
            f"{posted:,} posted in {sent[-1].at - due:.1f} s, at most {busiest} requests in any second",
            f"{TRAINS / DISCORD_ALLOWS:.0f} s is the least that Discord's limit allows",
            f"all posted, within {DISCORD_ALLOWS} requests a second",
            posted == len(sent) == TRAINS and busiest <= DISCORD_ALLOWS,
        ),
        Finding(
            f"Reply meanwhile, at {_PER_SECOND} commands a second",
            spread(waits),
            f"{spread(calm)} just before",
            f"p99 at most {GOAL_SECONDS * 1e3:.0f} ms",
            percentile(waits, 0.99) <= GOAL_SECONDS,
        ),
        Finding("Peak memory, in all processes", f"{memory:.0f} MB"),
    ]
