"""Puts the bot together."""

from collections.abc import Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from random import Random, SystemRandom

import discord

import cogs
from bot.play import cleanup
from bot.play.scheduling.clock import Clock
from bot.play.service import TrainService
from bot.play.timings import Timings
from bot.play.workers import Workers
from bot.store import upkeep
from bot.store.database import Database, StoreError
from bot.store.reshard import shard_of
from bot.ui.controls import taps
from bot.ui.transport import links, registration
from bot.ui.transport.client import Client, Interaction
from bot.ui.transport.pausing import pause_for
from bot.ui.transport.sender import PostSender

_HOUR, _DAY = 3_600, 86_400
_FOR_WORKERS = ("bot.ui.choices.menus", "bot.ui.choices.typed", "bot.play.self_play.turns")
"""What the usual jobs need, besides the systems. The rest is imported by the first job that needs it."""
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def _now() -> float:
    # Through discord.py, whose clock a simulator can move.
    return discord.utils.utcnow().timestamp()


class Highball(Client):
    def __init__(
        self,
        database_path: Path,
        rng: Random,
        timings: Timings,
        retention_days: int,
        shard_ids: Sequence[int] | None,
        shard_count: int,
        workers: int = 0,
    ) -> None:
        modules = [*_FOR_WORKERS, *(type(system).__module__ for system in cogs.SYSTEMS.values())]
        super().__init__(
            timings,
            Workers(workers, modules, budget_scale=timings.budget_scale),
            shard_ids=shard_ids and list(shard_ids),
            shard_count=shard_count,
        )
        self._database_path, self._rng, self._retention_days = database_path, rng, retention_days
        self._housekeeping = Clock(self._keep_house, _now, timings)
        self._open = self._first_application = False

    async def setup_hook(self) -> None:
        """Any failure here, such as a broken cog, stops the start."""
        for cog in cogs.all_cogs():
            await self.add_cog(cog)
        database = await Database.open(self._database_path, self.timings.lock_patience)
        self.service = TrainService(
            database,
            cogs.SYSTEMS,
            self._rng,
            _now,
            PostSender(self, self.timings, self.workers),
            self.timings,
            self.workers,
            pause=pause_for(self, self.timings),
        )
        self._open = True
        try:
            self.workers.start()
            await self._sync_commands()
            claim = partial(upkeep.first_application, application=self.application_id or 0)
            self._first_application = await database.transact(claim)
            await self._sweep()
            await self.service.start()
        except BaseException:
            await self._release()
            raise
        # Within the hour, so that it also happens for a bot that is restarted every night.
        self._housekeeping.wake_by(_now() + _HOUR)

    async def close(self) -> None:
        try:
            await self._release()  # First, so that no post is sent on a session that has closed.
        finally:
            await super().close()

    async def healthy(self) -> bool:
        """Whether the database is in place and answers, and every shard is connected."""
        if not self._open:
            return False
        try:
            await self.service.database.verify()
            await self.service.database.read(partial(upkeep.setting, key="commands"))
        except StoreError:
            return False
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in _TAPS and await self.admit(interaction):
            await taps.route(interaction)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.service.erase(partial(cleanup.server_gone, server=guild.id))

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.service.write(partial(cleanup.channel_gone, channel=channel.id))

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.service.write(partial(cleanup.channel_gone, channel=thread.thread_id))

    async def _sync_commands(self) -> None:
        """Only when they have changed: Discord limits how often commands are written."""
        registration.drop_user_installs_if_off(self.tree)
        database, digest = self.service.database, registration.digest(self.tree)
        unchanged = digest == await database.read(partial(upkeep.setting, key="commands"))
        synced = await self.tree.fetch_commands() if unchanged else []
        if registration.differences(self.tree, synced):
            synced = await self.tree.sync()
            await database.transact(partial(upkeep.set_setting, key="commands", value=digest))
        self.command_ids = links.command_ids(self.tree, synced)

    async def _keep_house(self) -> float:
        """Daily: delete what has outlived its retention, and servers that were left while we were down."""
        await self._sweep()
        # With the wrong application's token the bot is in none of its servers, and would delete them all.
        if self.is_ready() and self._first_application:
            for server in await self.service.database.read(upkeep.known_servers):
                ours = shard_of(server, self.shard_count or 1) in self.shards
                if ours and not self.get_guild(server):
                    await self.service.erase(partial(cleanup.server_gone, server=server))
        return _now() + _DAY

    async def _sweep(self) -> None:
        await self.service.database.transact(
            partial(upkeep.sweep, now=_now(), retention_days=self._retention_days)
        )

    async def _release(self) -> None:
        if self._open:
            self._open = False
            await self._housekeeping.stop()
            await self.service.stop()
            await self.workers.stop()


def create_bot(
    database_path: str | PathLike[str],
    rng: Random | None = None,
    *,
    shard_ids: Sequence[int] | None = None,
    shard_count: int | None = None,
    retention_days: int = 30,
    pace: Timings | None = None,
    workers: int = 0,
) -> Highball:
    """Build the bot without connecting it. It calls `rng.randint(1, sides)` once for each face it throws.

    `workers` is how many processes do heavy work, such as odds and pictures. With none, threads do it.
    """
    return Highball(
        Path(database_path),
        rng or SystemRandom(),
        pace or Timings(),
        retention_days,
        shard_ids,
        shard_count or 1,
        workers,
    )
