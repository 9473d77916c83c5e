"""Discord permissions that a command needs, checked before it does anything."""

import discord
from discord import app_commands

from bot.rules.model.refusal import Refusal
from bot.ui.transport.client import Interaction
from bot.ui.transport.sender import missing_permissions

Linkable = app_commands.AppCommandChannel | app_commands.AppCommandThread
"""A channel as the command names it. The cache may not have it: archived threads are never there."""


def can_post_rounds(interaction: Interaction) -> None:
    """Replies need no permission, but round posts do, so find out before the first one is due."""
    thread = isinstance(interaction.channel, discord.Thread)
    if missing := missing_permissions(interaction.app_permissions, thread=thread):
        raise Refusal(f"I need {' and '.join(missing)} here to post each round. Ask a server manager.")


def can_attach(interaction: Interaction) -> None:
    if not interaction.app_permissions.attach_files:
        raise Refusal("I need Attach Files here for that. Ask a server manager.")


def can_link(interaction: Interaction, channel: Linkable) -> None:
    guild, user = interaction.guild, interaction.user
    thread = isinstance(channel, app_commands.AppCommandThread)
    # A thread has its parent's permissions.
    home = channel.parent_id if isinstance(channel, app_commands.AppCommandThread) else channel.id
    place = guild.get_channel(home) if guild else None
    if not (guild and place and isinstance(user, discord.Member)):
        raise Refusal("I cannot see that channel on this server. Choose another.")
    if not (thread or isinstance(place, discord.abc.Messageable)):
        raise Refusal("That holds no messages of its own. Choose a channel or a thread.")
    for who, member in (("You", user), ("I", guild.me)):
        if missing := missing_permissions(place.permissions_for(member), thread=thread):
            raise Refusal(f"{who} need {' and '.join(missing)} in that channel to link it.")
