"""`highball run`."""

import asyncio
import logging
import sys
from pathlib import Path

import click

from bot import config
from bot.logs import start_logging
from bot.subcommands.common import CannotStart, database_option, explaining, forgo_voice, until_stopped

log = logging.getLogger(__name__)


@click.command()
@database_option
@click.option(
    "--shards",
    envvar="HIGHBALL_SHARDS",
    show_envvar=True,
    type=config.read_shards,
    metavar="FIRST-LAST/COUNT",
    help="Serve only these shards, such as 0-3/8.",
)
@click.option(
    "--retention-days",
    envvar="HIGHBALL_RETENTION_DAYS",
    show_envvar=True,
    type=click.IntRange(0, 36_500),
    metavar="DAYS",
    default=30,
    show_default=True,
    help="How long an ended train is kept.",
)
@click.option(
    "--log-level",
    envvar="HIGHBALL_LOG_LEVEL",
    show_envvar=True,
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
    show_default=True,
)
@click.option(
    "--exit-delay",
    envvar="HIGHBALL_EXIT_DELAY",
    show_envvar=True,
    type=click.IntRange(0, 86_400),
    metavar="SECONDS",
    default=0,
    help="How long to wait before exiting on a problem that a restart will not mend.",
)
@click.option(
    "--workers",
    envvar="HIGHBALL_WORKERS",
    show_envvar=True,
    type=click.IntRange(0, 64),
    metavar="COUNT",
    default=2,
    show_default=True,
    help="Processes for odds, menus, pictures and self-play. With 0, threads do that work.",
)
def run(
    database: Path,
    shards: config.Shards | None,
    retention_days: int,
    log_level: str,
    exit_delay: int = 0,
    workers: int = 0,
) -> None:
    """Connect to Discord with the token in DISCORD_TOKEN."""
    try:
        _serve(database, shards, retention_days, log_level, workers)
    except CannotStart as problem:
        problem.show()
        if exit_delay:
            # Docker restarts whatever the exit code, and Discord resets a token that logs in too often.
            click.echo(
                f"A restart will not mend this, so Highball waits {exit_delay} s before it exits.", err=True
            )
            until_stopped(asyncio.sleep(exit_delay))
        sys.exit(problem.exit_code)


def _serve(
    database: Path, shards: config.Shards | None, retention_days: int, log_level: str, workers: int
) -> None:
    with explaining(config.BadSetting):
        token = config.read_token()
    with explaining(OSError, lead="Cannot make the database's folder. "):
        database.parent.mkdir(parents=True, exist_ok=True)
    start_logging(log_level, token)
    forgo_voice()

    from bot.host import Unreachable, serve
    from bot.store.database import StoreError

    try:
        until_stopped(serve(token, database, shards, retention_days, workers))
    except (config.BadSetting, StoreError) as error:
        raise CannotStart(str(error)) from None
    except Unreachable as error:
        raise click.ClickException(str(error)) from None
    except Exception:
        # Through the log, which hides tokens.
        log.exception("Highball has stopped on an error")
        sys.exit(1)
    log.info("Stopped")
