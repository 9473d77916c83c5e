"""The demo in a browser: a scene is set up, and then the visitor plays on."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.demo.player import Player
from bot.demo.script import Role, Step
from bot.demo.simcord_patches import LivePage
from bot.demo.stage import Stage


@dataclass(frozen=True)
class Showing:
    url: str
    clock: asyncio.Task[None]
    """Ends when the visitor closes the demo from its page."""


@asynccontextmanager
async def show(stage: Stage, steps: Iterable[Step]) -> AsyncIterator[Showing]:
    """Play `steps`, then serve the channel on the loopback address, with the board as its last post."""
    player = Player(stage)
    for step in steps:
        await player.play(step)
    if not (latest := stage.channel.last_message) or not latest.attachments:
        await player.play(Step(Role.GM, "train show"))
    preview = stage.env.preview(stage.channel, viewers=list(stage.seats.values()), layout="channel")
    page = LivePage(stage.env, preview)
    async with preview:
        clock = asyncio.create_task(page.keep_time())
        try:
            yield Showing(preview.url, clock)
        finally:
            clock.cancel()
            await asyncio.wait([clock])
