"""`highball run`."""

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
def run(database: Path, shards: config.Shards | None, retention_days: int, log_level: str) -> None:
    """Connect to Discord with the token in DISCORD_TOKEN."""
    with explaining(config.BadSetting):
        token = config.read_token()
    with explaining(OSError, lead="Cannot make the database's folder. "):
        database.parent.mkdir(parents=True, exist_ok=True)
    start_logging(log_level, token)
    forgo_voice()

    from bot.host import Unreachable, serve
    from bot.store.database import StoreError

    try:
        until_stopped(serve(token, database, shards, retention_days))
    except (config.BadSetting, StoreError) as error:
        raise CannotStart(str(error)) from None
    except Unreachable as error:
        raise click.ClickException(str(error)) from None
    except Exception:
        # Through the log, which hides tokens.
        log.exception("Highball has stopped on an error")
        sys.exit(1)
    log.info("Stopped")
