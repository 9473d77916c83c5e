"""The real bot on a temporary database, in a simulated server with a GM and two players."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import simcord

from bot.app import create_bot
from bot.demo.script import Role
from bot.demo.simcord_patches import start_today
from bot.play.timings import Timings

SOLO_USER = "You"

# simcord takes a bot that is busy for longer to be stuck. A slow laptop drawing a replay is not.
_PATIENCE = 60.0
# A script is no flood, and it must read the same on a slow machine, so nothing is rationed or deferred.
_UNHURRIED = Timings(
    budget_scale=100,
    acknowledge_after=_PATIENCE,
    user_burst=10**6,
    requests_per_second=1e6,
    edits_per_second=1e6,
    # simcord sits out any timer that is due within its patience, and the page would hang meanwhile.
    spent_menu_seconds=0,
)


class LoadedDice(Random):
    """Shows the faces that it is loaded with, then rolls fairly. A face that the die lacks stays loaded."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.faces: deque[int] = deque()
        self.thrown: list[str] = []

    def randint(self, a: int, b: int) -> int:
        face = self.faces.popleft() if self.faces and self.faces[0] <= b else super().randint(a, b)
        self.thrown.append(f"d{b}={face}")
        return face


@dataclass(frozen=True)
class Stage:
    env: simcord.Env
    channel: simcord.ChannelHandle
    seats: dict[Role, simcord.MemberActor]
    dice: LoadedDice

    async def for_one(self) -> "Stage":
        """Another channel of the same server, where a new user is Player 1 and nobody else sits."""
        server = self.channel.guild
        assert server
        seats = {Role.PLAYER_1: server.add_member(self.env.create_user(SOLO_USER))}
        alone = replace(self, channel=server.create_text_channel("solo-heist"), seats=seats)
        await self.env.settle()
        return alone


@asynccontextmanager
async def open_stage(seed: int) -> AsyncIterator[Stage]:
    async def wait(seconds: float) -> None:
        # Unless a sleep is declared, simcord sits out its last seconds, and every command waits with it.
        await env.external_wait(asyncio.sleep(seconds), reason="the round clock")

    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="highball-demo-")))
        dice = LoadedDice(seed)
        bot = create_bot(folder / "demo.db", dice, pace=replace(_UNHURRIED, wait=wait))
        stack.push_async_callback(bot.close)
        env = simcord.Env(bot, settle_timeout=_PATIENCE)
        env.backend.bot_user.name = "Highball"
        start_today(env)
        await env.start()
        stack.push_async_callback(env.shutdown)
        stack.enter_context(env.time_context())

        users = {seat: env.create_user(seat.user) for seat in Role}
        server = env.create_guild("Highball demo", owner=users[Role.GM])
        channel = server.create_text_channel("the-train")
        seats = {seat: server.add_member(user) for seat, user in users.items()}
        await env.settle()
        yield Stage(env, channel, seats, dice)
