"""The demo in a browser: a scene is set up, and then the visitor plays on."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.demo.player import Player
from bot.demo.script import Role, Step
from bot.demo.simcord_patches import LivePage
from bot.demo.stage import Stage

_SOLO_SEED = 1
"""So that the solo game opens the same way, whatever was rolled at the table."""


@dataclass(frozen=True)
class Showing:
    url: str
    clock: asyncio.Task[None]
    """Ends when the visitor closes the demo from its page."""


@asynccontextmanager
async def show(stage: Stage, steps: Iterable[Step], solo: Sequence[Step] = ()) -> AsyncIterator[Showing]:
    """Play `steps`, then serve the channel on the loopback address, with the board as its last post.

    The page opens as Player 1. With `solo` it opens as one more user, who has played those steps in a
    channel of their own.
    """
    player = Player(stage)
    for step in steps:
        await player.play(step)
    if not (latest := stage.channel.last_message) or not latest.attachments:
        await player.play(Step(Role.GM, "train show"))
    roles = (Role.PLAYER_1, Role.PLAYER_2, Role.GM)
    channels = {stage.seats[role]: stage.channel for role in roles}
    if solo:
        alone = await stage.for_one()
        alone.dice.seed(_SOLO_SEED)
        player = Player(alone)
        for step in solo:
            await player.play(step)
        channels = {alone.seats[Role.PLAYER_1]: alone.channel, **channels}
    preview = stage.env.preview(next(iter(channels.values())), viewers=list(channels), layout="channel")
    page = LivePage(stage.env, preview, {viewer.id: channel for viewer, channel in channels.items()})
    async with preview:
        clock = asyncio.create_task(page.keep_time())
        try:
            yield Showing(preview.url, clock)
        finally:
            clock.cancel()
            await asyncio.wait([clock])
