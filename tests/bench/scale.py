"""Whether a command costs more in a full database, or late in a long scene."""

import asyncio
from random import Random
from statistics import fmean

from tests.bench.findings import Finding, ms
from tests.bench.rig import BOARDLESS, rigged
from tests.bench.yard import stocked

GOAL = 1.2
_BATCHES = 30


async def measure(folder):
    rng = Random(1)
    async with rigged(folder, BOARDLESS) as few, rigged(folder, BOARDLESS) as many:
        ten = await stocked(few.database, few.discord, 10)
        thousands = await stocked(many.database, many.discord, 10_000, per_server=10)
        await asyncio.gather(few.start(), many.start())
        crowded = await _compare(many, lambda: rng.sample(thousands, 10), few, lambda: ten)
    async with rigged(folder, BOARDLESS) as new, rigged(folder, BOARDLESS) as old:
        young = await stocked(new.database, new.discord, 3 * _BATCHES, actions=50)
        aged = await stocked(old.database, old.discord, 3, actions=5_000)
        await asyncio.gather(new.start(), old.start())
        late = await _compare(old, lambda: aged, new, lambda: [young.pop() for _ in aged])
    return [
        _finding("A stunt with 10,000 stored trains", "with 10", *crowded),
        _finding("A stunt after a scene's 5,000th action", "after its 50th", *late),
    ]


async def _compare(large, its_parties, small, their_parties):
    """The CPU of a stunt in each, taken in turns so that both meet the same machine."""

    async def batch(rig, parties):
        cpu = await rig.stunts(parties)
        await rig.undo(parties)
        return cpu

    batches = [
        (await batch(large, its_parties()), await batch(small, their_parties())) for _ in range(_BATCHES)
    ]
    return map(fmean, zip(*batches[1:], strict=True))


def _finding(work, against, large, small):
    figure = f"{ms(large)} of CPU, {large / small:.2f}x"
    return Finding(work, figure, f"{ms(small)} {against}", f"at most {GOAL}x", large <= GOAL * small)
