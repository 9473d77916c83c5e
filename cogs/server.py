"""`/setup` and `/forget-me`: a server's settings, and deleting a user's data."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.play import cleanup
from bot.play.orders import dispatch
from bot.ui.transport.client import Interaction
from bot.ui.transport.responder import Responder


class Server(commands.Cog):
    setup = app_commands.Group(
        name="setup",
        description="Settings for this whole server",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    @setup.command(name="gm-role")
    async def gm_role(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        """Name the role that it takes to start a train

        Args:
            role: Leave this out to let anyone start one
        """
        async with Responder(interaction) as responder:
            await responder.perform(partial(dispatch.name_gm_role, role=role.id if role else None))

    @app_commands.command(name="forget-me")
    async def forget_me(self, interaction: Interaction) -> None:
        """Delete what Highball stores about you, on every server"""
        async with Responder(interaction) as responder:
            await responder.service.erase(partial(cleanup.forget, user=interaction.user.id))
            await responder.whisper(
                "Forgotten. Your saved characters and scores are deleted, and no train knows your account "
                "any more. The characters you played now belong to their GM, or to the bot."
            )
