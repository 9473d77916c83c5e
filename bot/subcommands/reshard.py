"""`highball reshard`."""

from pathlib import Path

import click

from bot import config
from bot.rules.text.wording import counted
from bot.subcommands.common import CannotStart, explaining


def _output(text: str) -> tuple[config.Shards, Path]:
    shards, _, file = text.partition("=")
    if not file:
        raise ValueError("Write a range of shards, = and a file, as in 0-3/8=first.db.")
    return config.read_shards(shards), Path(file).expanduser().resolve()


@click.command()
@click.argument("databases", nargs=-1, required=True, type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--to",
    "outputs",
    type=_output,
    multiple=True,
    required=True,
    metavar="FIRST-LAST/COUNT=FILE",
    help="A new database, with the shards that it will serve. Give it once for each.",
)
def reshard(databases: tuple[Path, ...], outputs: tuple[tuple[config.Shards, Path], ...]) -> None:
    """Split or merge DATABASES by shard range. They are left as they are.

    \b
    highball reshard highball.db --to 0-3/8=first.db --to 4-7/8=second.db
    highball reshard first.db second.db --to 0/1=merged.db
    """
    from bot.store import reshard as store
    from bot.store.errors import StoreError

    count, *other_counts = {shards.count for shards, _ in outputs}
    if other_counts:
        raise CannotStart("Every range must be out of the same count of shards.")
    every = [shard for shards, _ in outputs for shard in shards.ids]
    if len(set(every)) < len(every):
        raise CannotStart("Those ranges overlap. Each shard goes to one database.")
    files: dict[Path, list[int]] = {path: shards.ids for shards, path in outputs}
    if len(files) < len(outputs):
        raise CannotStart("Each range needs a file of its own.")
    with explaining(StoreError):
        written = store.reshard(databases, files, count)
    for one in written:
        ids = files[one.path]
        click.echo(
            f"{one.path} has {counted(one.servers, 'server')} and {counted(one.trains, 'running train')}. "
            f"Run it with --shards {ids[0]}-{ids[-1]}/{count}."
        )
        if one.displaced:
            click.echo(f"  Ended, since an earlier input had a train in the same channel: {one.displaced}.")
