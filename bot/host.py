"""The bot as a service: log in, say how to invite it, and stay connected with a heartbeat."""

import asyncio
import gc
import logging
from pathlib import Path

import aiohttp
import discord

from bot.app import create_bot
from bot.config import BadSetting, Shards
from bot.health import keep_beating
from bot.play.timings import Timings

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)

_REJECTED = (
    "Discord rejected the token. On the Bot page at https://discord.com/developers/applications, choose "
    "Reset Token and set DISCORD_TOKEN to the new one. The client secret and the public key are not it."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused those shards. Check HIGHBALL_SHARDS.",
    4011: "The bot needs more shards. Raise the count in HIGHBALL_SHARDS, as in 0-3/4.",
}


class Unreachable(Exception):
    """Discord did not answer at start-up. Once connected, the bot rides out an outage by itself."""


async def serve(token: str, database: Path, shards: Shards | None, retention_days: int) -> None:
    """Run until cancelled."""
    bot = create_bot(
        database,
        shard_ids=shards.ids if shards else None,
        shard_count=shards.count if shards else None,
        retention_days=retention_days,
        pace=Timings(board_delay=1.0, note_delay=0.05, busy_above=0.5),
    )
    try:
        async with bot:
            await bot.login(token)
            log.info("Logged in as %s, with the database at %s", bot.user, database)
            log.info("Invite it to a server: %s", _invite_link(bot))
            gc.freeze()  # Or else each full collection stalls every table, to search the loaded code.
            heartbeat = asyncio.create_task(keep_beating(database, bot.healthy))
            try:
                await bot.connect()
            finally:
                heartbeat.cancel()
                await asyncio.wait([heartbeat])
    except discord.LoginFailure:
        raise BadSetting(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _CLOSE_CODES:
            raise BadSetting(_CLOSE_CODES[closed.code]) from None
        raise
    except (aiohttp.ClientError, discord.DiscordServerError, ConnectionError, TimeoutError) as error:
        raise Unreachable(f"Cannot reach Discord: {error}. Check the network and try again.") from None


def _invite_link(bot: discord.Client) -> str:
    assert bot.application_id
    return discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
