"""One server's Act menu, while a user of another floods the bot with the costliest requests."""

import asyncio
from itertools import cycle

from tests.bench.findings import Finding, percentile
from tests.bench.giants import stocked_with_giants
from tests.bench.rig import REAL, rigged, spread
from tests.bench.yard import stocked

GOAL_SECONDS = 0.1
_TAPS, _PAUSE = 200, 0.1
_FLOOD_PER_SECOND = 8
"""The most that the bot takes from one user."""


async def _flood(discord, giants, long_game, sent):
    user = long_game.gm
    requests = [(party.channel, "odds", {"who": name}) for party, _, name in giants]
    requests.insert(0, (long_game.channel, "train replay", {}))
    requests.insert(3, (long_game.channel, "scene forecast", {}))
    for channel, command, options in cycle(requests):
        sent.append((command, discord.slash(user, channel, command, **options)))
        await asyncio.sleep(1 / _FLOOD_PER_SECOND)


async def _menus(discord, party):
    waits = []
    for _, player in zip(range(_TAPS), cycle(party.players)):
        menu = await (tap := party.tap_act(discord, player))
        assert menu.buttons, menu.text
        waits.append(tap.answered_at - tap.sent_at)
        await asyncio.sleep(_PAUSE)
    return waits


async def measure(folder):
    async with rigged(folder, REAL) as ours:
        discord, sent = ours.discord, []
        (long_game,) = await stocked(ours.database, discord, 1, actions=200)
        giants = await stocked_with_giants(ours, long_game)
        (quiet,) = await stocked(ours.database, discord, 1)
        await ours.start()
        calm = await _menus(discord, quiet)
        flooding = asyncio.create_task(_flood(discord, giants, long_game, sent))
        waits = await _menus(discord, quiet)
        flooding.cancel()
        memory = ours.peak_megabytes
    served = [name for name, one in sent if one.answers and "still working" not in one.answers[0].text]
    return [
        Finding(
            "Another server's Act, during the flood",
            spread(waits),
            f"{spread(calm)} just before",
            f"p99 at most {GOAL_SECONDS * 1e3:.0f} ms",
            percentile(waits, 0.99) <= GOAL_SECONDS,
        ),
        Finding(
            f"Of the flood's {len(sent)} requests, those served by then",
            ", ".join(f"{served.count(name)} /{name}" for name in sorted(set(served))),
        ),
        Finding("Peak memory, in all processes", f"{memory:.0f} MB"),
    ]
