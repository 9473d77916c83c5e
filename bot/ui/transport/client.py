"""The Discord client, as cogs and buttons see it."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.play import error_log
from bot.play.delivery.rate_limits import Bucket
from bot.play.service import TrainService
from bot.play.timings import Timings
from bot.play.workers import Workers
from bot.ui.transport.rejections import RejectionLog, raise_on_edit_limit

_LONGEST_WAIT = 0.5
_REMEMBERED = 5_000


class Client(commands.AutoShardedBot):
    service: TrainService
    """There from `setup_hook` on."""

    def __init__(self, timings: Timings, workers: Workers | None = None, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # A command that also works for a user's own install says so itself.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            http_trace=raise_on_edit_limit(),
            max_messages=None,
            **options,
        )
        self.timings, self.workers = timings, workers or Workers()
        self.rejections = RejectionLog()
        self.command_ids: dict[str, int] = {}
        """Discord's id for each command, by its full name, once they are synced."""
        self._users: dict[int, Bucket] = {}
        self._admitted: OrderedDict[int, None] = OrderedDict()
        self._errands: set[asyncio.Task[None]] = set()

    def later(self, seconds: float, request: Callable[[], Awaitable[None]]) -> None:
        """Make a request after a while. Nothing depends on it, so it is dropped if the bot has stopped."""

        async def make() -> None:
            with self.rejections.tolerating("A delayed request"):
                if not self.is_closed():
                    await request()

        def start() -> None:
            self._errands.add(task := asyncio.create_task(make()))
            task.add_done_callback(self._errands.discard)

        asyncio.get_running_loop().call_later(seconds, start)

    async def admit(self, interaction: "Interaction") -> bool:
        """Whether to handle an interaction: not if it is a repeat, or its user floods the bot.

        The database also catches a repeat, but only of what it stored: not of a refusal or a `/roll`.
        """
        if interaction.id in self._admitted:
            return False
        self._admitted[interaction.id] = None
        if len(self._admitted) > _REMEMBERED:
            self._admitted.popitem(last=False)
        return await self._ration(interaction)

    async def _ration(self, interaction: "Interaction") -> bool:
        """Slow down a user who floods the bot, and turn them away once their queue is too long."""
        if len(self._users) > _REMEMBERED:
            self._users = {user: bucket for user, bucket in self._users.items() if not bucket.full}
        if not (bucket := self._users.get(interaction.user.id)):
            bucket = self._users[interaction.user.id] = Bucket(
                self.timings.user_per_second, self.timings.user_burst
            )
        if bucket.delay > _LONGEST_WAIT:
            await _turn_away(interaction, "Slow down a little, then try that again.")
            return False
        await bucket.take()
        return True


class _Tree(app_commands.CommandTree[Client]):
    async def interaction_check(self, interaction: discord.Interaction[Client]) -> bool:
        typing = interaction.type is discord.InteractionType.autocomplete
        return typing or await self.client.admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction[Client], error: app_commands.AppCommandError
    ) -> None:
        """For what fails before a command's `Responder` begins, such as an option that cannot be read."""
        reference = error_log.report(error, "reading a command")
        typing = interaction.type is discord.InteractionType.autocomplete
        if not (typing or interaction.response.is_done()):
            await _turn_away(
                interaction,
                f"I could not read that command (reference {reference}), so nothing changed. "
                "Type `/` and pick it again.",
            )


async def _turn_away(interaction: "Interaction", why: str) -> None:
    with interaction.client.rejections.tolerating("A reply"):
        await interaction.response.send_message(why, ephemeral=True)


Interaction = discord.Interaction[Client]
