"""`highball backup`."""

from pathlib import Path

import click

from bot.subcommands.common import database_option, explaining


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@database_option
def backup(file: Path, database: Path) -> None:
    """Copy the database to FILE, even while the bot runs."""
    from bot.store import backup as store
    from bot.store.errors import StoreError

    with explaining(StoreError):
        store.backup(database, file)
    click.echo(f"Copied {database} to {file}.")
