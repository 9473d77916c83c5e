"""The `highball` command. To add a subcommand, write a module in `bot.subcommands` and list it here."""

import io
import sys

import click

from bot import config
from bot.subcommands.backup import backup
from bot.subcommands.check import check
from bot.subcommands.common import CannotStart, explaining
from bot.subcommands.demo import demo
from bot.subcommands.doctor import doctor
from bot.subcommands.health import health
from bot.subcommands.reshard import reshard
from bot.subcommands.run import log, run
from bot.subcommands.simulate import simulate

# Release 1 had these here, and its names keep working.
__all__ = ["CannotStart", "backup", "check", "demo", "health", "log", "main", "run"]

_SUBCOMMANDS = [backup, check, demo, doctor, health, reshard, run, simulate]


@click.group(commands=_SUBCOMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="highball-bot")
def main() -> None:
    """A Discord bot for tabletop fights on a moving train."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Cards and dice are Unicode, which not every terminal or pipe is.
        sys.stdout.reconfigure(errors="replace")
    with explaining(config.BadSetting):
        config.load_env_file()
