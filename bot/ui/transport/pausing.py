"""A sleep that a simulator can skip."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.play.timings import Timings

_EVENT = "highball_pause"


def pause_for(client: discord.Client, timings: Timings) -> Callable[[float], Awaitable[object]]:
    """How the bot waits between its runs of turns.

    simcord sits through a short `asyncio.sleep` in real time, and so would sit through a whole game that the
    bot plays alone. It leaves the timeout of a `wait_for` to its own clock. On Discord the two are the same.
    """

    async def pause(seconds: float) -> None:
        try:
            with suppress(TimeoutError):
                await client.wait_for(_EVENT, check=lambda: False, timeout=seconds)
        finally:
            client.dispatch(_EVENT)  # discord.py drops its spent listeners only when their event comes.

    return pause if timings.wait is asyncio.sleep else timings.wait
