"""A heartbeat file beside the database, so that a health check needs no open port."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

BEAT = 10.0
RECHECK = 1.0
STALE = 60.0


async def keep_beating(database: Path, healthy: Callable[[], Awaitable[bool]]) -> None:
    """Touch the file for as long as the bot is well. Only the process that holds the database may."""
    _erase(database)
    try:
        while True:
            if well := await healthy():
                _touch(database)
            await asyncio.sleep(BEAT if well else RECHECK)
    finally:
        _erase(database)


def ailment(database: Path) -> str | None:
    """Why the bot on this database is not healthy, if it is not."""
    try:
        age = time.time() - _heartbeat(database).stat().st_mtime
    except OSError:
        return f"No bot is running on {database}, or it has not connected yet."
    return f"The bot on {database} was last healthy {age:.0f} seconds ago." if age > STALE else None


def _heartbeat(database: Path) -> Path:
    return Path(f"{database}.alive")


def _touch(database: Path) -> None:
    try:
        _heartbeat(database).touch()
    except OSError as error:
        log.warning("Cannot write the heartbeat: %s", error)


def _erase(database: Path) -> None:
    # A file that cannot be removed goes stale by itself.
    with suppress(OSError):
        _heartbeat(database).unlink()
