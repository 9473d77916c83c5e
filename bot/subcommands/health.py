"""`highball health`."""

from pathlib import Path

import click

from bot.health import ailment
from bot.subcommands.common import database_option


@click.command()
@database_option
def health(database: Path) -> None:
    """Exit with 0 if the running bot is healthy, and 1 if not."""
    if problem := ailment(database):
        raise click.ClickException(problem)
    click.echo("Healthy.")
