"""One stunt's CPU, beside a command that does nothing."""

import asyncio
from statistics import fmean

from tests.bench.findings import Finding, ms
from tests.bench.rig import BOARDLESS, DURABLE, IDLE, rigged
from tests.bench.yard import Party, stocked

GOAL, GOAL_TAPPED = 3, 8
_TRAINS, _BATCHES = 20, 15
_PARTS = ("on the event loop", "on the database's thread", "in the workers")


async def measure(folder):
    async with (
        rigged(folder, BOARDLESS) as ours,
        rigged(folder, IDLE) as idle,
        rigged(folder, DURABLE) as durable,
    ):
        parties = await stocked(ours.database, ours.discord, _TRAINS)
        idlers = [Party.at(idle.discord.add_channel()) for _ in parties]
        committers = [Party.at(durable.discord.add_channel()) for _ in parties]
        await asyncio.gather(ours.start(), idle.start(), durable.start())

        async def compare(how, at_once):
            batches = []
            for _ in range(1 + _BATCHES):
                batches.append((await ours.stunts(parties, at_once), await idle.stunts(idlers, at_once)))
                await ours.undo(parties)
            stunt, nothing = map(fmean, zip(*batches[1:], strict=True))
            return Finding(
                f"A stunt, durably committed, {how}",
                f"{ms(stunt)} of CPU, {stunt / nothing:.2f}x",
                f"{ms(nothing)} for a discord.py command that does nothing",
                f"at most {GOAL}x",
                stunt <= GOAL * nothing,
            )

        async def compare_tapped():
            batches = []
            for _ in range(1 + _BATCHES // 3):
                batches.append((*await ours.tapped_stunts(parties), await idle.stunts(idlers)))
                await ours.undo(parties)
            stunt, taps, nothing = map(fmean, zip(*batches[1:], strict=True))
            return Finding(
                f"The same by its menu, in {taps:.0f} taps",
                f"{ms(stunt)} of CPU, {stunt / nothing:.2f}x",
                f"{ms(nothing)} for a discord.py command that does nothing",
                f"at most {GOAL_TAPPED}x",
                stunt <= GOAL_TAPPED * nothing,
            )

        async def floor():
            batches = [
                (await durable.stunts(committers), await idle.stunts(idlers)) for _ in range(1 + _BATCHES)
            ]
            least, nothing = map(fmean, zip(*batches[1:], strict=True))
            return Finding(
                "A command that only commits one row", f"{ms(least)} of CPU, {least / nothing:.2f}x"
            )

        async def profile(what, play):
            before = ours.cpu_by_part
            await play(parties)
            spent = [now - then for now, then in zip(ours.cpu_by_part, before, strict=True)]
            await ours.undo(parties)
            shares = (f"{part / sum(spent):.0%} {name}" for part, name in zip(spent, _PARTS, strict=True))
            return Finding(f"Where {what} CPU goes", ", ".join(shares))

        return [
            await compare("one at a time", 1),
            await compare("ten at a time", 10),
            await compare_tapped(),
            await floor(),
            await profile("a stunt's", ours.stunts),
            await profile("a tapped stunt's", ours.tapped_stunts),
        ]
