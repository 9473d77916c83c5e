"""Where a command works, and the Discord permissions that it needs, checked before it does anything."""

from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.rules.model.refusal import Refusal
from bot.ui.transport import access
from bot.ui.transport.client import Client, Interaction
from bot.ui.transport.responder import context_of

T = TypeVar("T")
_Named = app_commands.AppCommandChannel | app_commands.AppCommandThread


class _Postable(app_commands.Transformer[Client]):
    """Offers only the channels that hold messages."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return list(access.POSTABLE)

    async def transform(self, interaction: Interaction, value: _Named, /) -> _Named:
        return value


Linkable = app_commands.Transform[_Named, _Postable]
"""A channel as the command names it. The cache lacks archived threads, and hides what the bot cannot see."""


def anywhere(command: T) -> T:
    """Offer a command that needs no train in DMs too, and wherever a user has installed the app."""
    command = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


async def can_run_train(interaction: Interaction) -> None:
    """Replies need no permission, but round posts do, so find out before the first one is due."""
    context_of(interaction)  # Refuses a DM, and a server that the bot is not in.
    can_post_rounds(interaction)
    if isinstance(interaction.channel, discord.Thread):
        await _check_member(interaction, interaction.channel, interaction.app_permissions)


async def can_ride(interaction: Interaction, channel: Linkable) -> None:
    """The same for a channel that is to be linked."""
    context_of(interaction)
    can_link(interaction, channel)
    await _check_member(interaction, channel, _bot_permissions(interaction, channel))


def can_post_rounds(interaction: Interaction) -> None:
    kind = interaction.channel.type if interaction.channel else None
    if missing := access.needs(interaction.app_permissions, kind):
        raise Refusal(f"I need {missing} here to post each round. Ask a server manager.")


def can_attach(interaction: Interaction) -> None:
    if not interaction.app_permissions.attach_files:
        raise Refusal("I need Attach Files here for that. Ask a server manager.")


def can_link(interaction: Interaction, channel: Linkable) -> None:
    if channel.type not in access.POSTABLE:
        raise Refusal("That holds no messages of its own. Choose a channel or a thread.")
    for who, granted in (("You", channel.permissions), ("I", _bot_permissions(interaction, channel))):
        if missing := access.needs(granted, channel.type):
            raise Refusal(f"{who} need {missing} in that channel to link it.")


def _bot_permissions(interaction: Interaction, channel: Linkable) -> discord.Permissions:
    """Discord sends these with the command, but discord.py does not read them. Failing that, the cache."""
    data: Any = interaction.data
    if sent := data.get("resolved", {}).get("channels", {}).get(str(channel.id), {}).get("app_permissions"):
        return discord.Permissions(int(sent))
    home = channel.parent_id if isinstance(channel, app_commands.AppCommandThread) else channel.id
    cached = interaction.guild and interaction.guild.get_channel(home)
    return access.cached_permissions(cached) or discord.Permissions()


async def _check_member(
    interaction: Interaction, channel: discord.Thread | _Named, granted: discord.Permissions
) -> None:
    client = interaction.client
    if channel.type is not discord.ChannelType.private_thread or granted.manage_threads:
        return
    with client.rejections.tolerating("Looking up a thread"):
        if not await access.is_in_thread(client, channel.guild.id if channel.guild else 0, channel.id):
            raise access.MarkdownRefusal(
                f"<#{channel.id}> is a private thread that I am not in, so I could not post its rounds. "
                f"{access.how_to_add(client)} Then try this again."
            )
