"""What the bot needs in order to post somewhere, and how to tell people what is missing."""

from contextlib import suppress

import discord

from bot.rules.model.refusal import Refusal

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
"""What the invite link asks for."""

THREADS = (
    discord.ChannelType.public_thread,
    discord.ChannelType.private_thread,
    discord.ChannelType.news_thread,
)
VOICE = (discord.ChannelType.voice, discord.ChannelType.stage_voice)
POSTABLE = (discord.ChannelType.text, discord.ChannelType.news, *VOICE, *THREADS)


class MarkdownRefusal(Refusal):
    """Its text is shown unescaped, so that links and mentions work. It must not hold what a user typed."""


def invite_link(client: discord.Client) -> str:
    assert client.application_id
    return discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)


def missing_permissions(permissions: discord.Permissions, *, thread: bool, voice: bool = False) -> list[str]:
    """What is lacking to post in a channel, by the names in Discord's settings."""
    send = ("Send Messages in Threads", permissions.send_messages_in_threads)
    needed = [
        ("View Channel", permissions.view_channel),
        ("Connect", permissions.connect or not voice),
        send if thread else ("Send Messages", permissions.send_messages),
    ]
    return [name for name, granted in needed if not granted]


def needs(permissions: discord.Permissions, kind: discord.ChannelType | None) -> str:
    """The same for a kind of channel, as a phrase. It is empty if nothing is lacking."""
    return " and ".join(missing_permissions(permissions, thread=kind in THREADS, voice=kind in VOICE))


def cached_permissions(channel: object) -> discord.Permissions | None:
    """The bot's permissions in a channel, if the cache can tell."""
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # A thread whose parent is not in the cache.
            return channel.permissions_for(channel.guild.me)
    return None


def how_to_add(client: discord.Client) -> str:
    assert client.user
    return f"Mention me ({client.user.mention}) in a message there, which adds me."


async def is_in_thread(client: discord.Client, server: int, thread: int) -> bool:
    """Whether the bot is a member of a private thread. Commands reach it from there even if it is not."""
    assert client.user
    guild = client.get_guild(server)
    if guild and (cached := guild.get_thread(thread)) and cached.me:
        return True
    try:
        # An archived thread is never in the cache, so only Discord knows.
        await client.http.get_thread_member(thread, client.user.id)
    except (discord.Forbidden, discord.NotFound):
        return False
    return True
