"""A heartbeat file beside the database, so that a health check needs no open port."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

BEAT = 5.0
RECHECK = 1.0
STALE = 60.0


async def keep_beating(
    database: Path, healthy: Callable[[], Awaitable[bool]], fault: Callable[[], str | None] = lambda: None
) -> None:
    """Touch the file for as long as the bot is well. Only the process that holds the database may.

    `fault` names a failure that will not pass. It is written in the file, which fails the check at once.
    """
    _erase(database)
    try:
        while True:
            if well := await healthy():
                _write(database, "")
            elif why := fault():
                _write(database, why)
            await asyncio.sleep(BEAT if well or fault() else RECHECK)
    finally:
        _erase(database)


def ailment(database: Path) -> str | None:
    """Why the bot on this database is not healthy, if it is not."""
    try:
        age = time.time() - _heartbeat(database).stat().st_mtime
        fault = _heartbeat(database).read_text("utf-8", errors="replace")
    except OSError:
        return f"No bot is running on {database}, or it has not connected yet."
    if fault:
        return fault
    if age > STALE:
        return f"The bot on {database} was last healthy {age:.0f} seconds ago."
    return None


def _heartbeat(database: Path) -> Path:
    return Path(f"{database}.alive")


def _write(database: Path, fault: str) -> None:
    try:
        _heartbeat(database).write_text(fault, "utf-8")
    except OSError as error:
        log.warning("Cannot write the heartbeat: %s", error)


def _erase(database: Path) -> None:
    # A file that cannot be removed goes stale by itself.
    with suppress(OSError):
        _heartbeat(database).unlink()
