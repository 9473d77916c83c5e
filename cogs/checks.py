"""Discord permissions that a command needs, checked before it does anything."""

import discord

from bot.rules.refusal import Refusal
from bot.ui.client import Interaction
from bot.ui.courier import missing_permissions

Linkable = discord.TextChannel | discord.VoiceChannel | discord.Thread


def can_post_rounds(interaction: Interaction) -> None:
    """Replies need no permission, but round posts do, so find out before the first one is due."""
    thread = isinstance(interaction.channel, discord.Thread)
    if missing := missing_permissions(interaction.app_permissions, thread=thread):
        raise Refusal(f"I need {' and '.join(missing)} here to post each round. Ask a server manager.")


def can_attach(interaction: Interaction) -> None:
    if not interaction.app_permissions.attach_files:
        raise Refusal("I need Attach Files here for that. Ask a server manager.")


def can_link(interaction: Interaction, channel: Linkable) -> None:
    if not isinstance(interaction.user, discord.Member) or channel.guild.id != interaction.guild_id:
        raise Refusal("Trains never cross servers. Choose a channel of this one.")
    thread = isinstance(channel, discord.Thread)
    for who, member in (("You", interaction.user), ("I", channel.guild.me)):
        if missing := missing_permissions(channel.permissions_for(member), thread=thread):
            raise Refusal(f"{who} need {' and '.join(missing)} in that channel to link it.")
