"""The bot as a service: log in, say how to invite it, and stay connected with a heartbeat."""

import asyncio
import gc
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord

from bot.app import create_bot
from bot.config import BadSetting, Shards
from bot.health import keep_beating
from bot.play.timings import Timings
from bot.ui.transport.access import PERMISSIONS, invite_link

__all__ = ["PERMISSIONS", "Unreachable", "explaining_login", "serve"]

log = logging.getLogger(__name__)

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


async def serve(
    token: str, database: Path, shards: Shards | None, retention_days: int, workers: int = 0
) -> None:
    """Run until cancelled."""
    bot = create_bot(
        database,
        shard_ids=shards.ids if shards else None,
        shard_count=shards.count if shards else None,
        retention_days=retention_days,
        pace=Timings(board_delay=1.0, note_delay=0.05, busy_above=0.5, spent_menu_seconds=6),
        workers=workers,
    )
    with explaining_login():
        async with bot:
            await bot.login(token)
            log.info("Logged in as %s, with the database at %s", bot.user, database)
            log.info("Invite it to a server: %s", invite_link(bot))
            gc.freeze()  # Otherwise each full collection searches all loaded code, and stalls every table.
            gc.set_threshold(20_000)  # Scenes are many small objects that are soon freed, with no cycles.
            heartbeat = asyncio.create_task(
                keep_beating(database, bot.healthy, lambda: bot.service.database.loss)
            )
            try:
                await bot.connect()
            finally:
                heartbeat.cancel()
                await asyncio.wait([heartbeat])


@contextmanager
def explaining_login() -> Iterator[None]:
    """Turn a failure to connect into what the host should do about it."""
    try:
        yield
    except discord.LoginFailure:
        raise BadSetting(_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code in _CLOSE_CODES:
            raise BadSetting(_CLOSE_CODES[closed.code]) from None
        raise
    except aiohttp.ClientConnectorCertificateError as error:
        advice = (
            "Python from python.org comes without any: run Install Certificates.command, in its folder "
            "under Applications."
            if sys.platform == "darwin"
            else "Install your system's ca-certificates package, and check the clock."
        )
        raise BadSetting(
            f"This machine cannot verify Discord's certificate ({error.certificate_error}). "
            f"It may lack root certificates. {advice}"
        ) from None
    except (aiohttp.ClientError, discord.DiscordServerError, ConnectionError, TimeoutError) as error:
        raise Unreachable(f"Cannot reach Discord: {error}. Check the network and try again.") from None
