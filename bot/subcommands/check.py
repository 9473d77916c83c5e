"""`highball check`."""

from pathlib import Path
from random import Random
from typing import BinaryIO

import click

from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import counted
from bot.subcommands.common import difficulty_option, explaining


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--png", type=click.Path(dir_okay=False, path_type=Path), help="Write the board to this file.")
@difficulty_option
def check(file: BinaryIO, png: Path | None = None, difficulty: str = "normal") -> None:
    """Say whether /gm load would take a scenario or an export, and print the scene as it was read."""
    from bot.rules.files.scenes import read_scene
    from bot.rules.model import limits
    from bot.rules.reports.outline import outline
    from bot.rules.reports.view import board_of
    from bot.ui.picture import draw
    from cogs import SYSTEMS

    with explaining(Refusal, kind=click.ClickException):
        scene = read_scene(SYSTEMS, file.read(limits.UPLOAD_BYTES + 1), Random(), difficulty)
    system = SYSTEMS[scene.system]
    cars, characters = counted(len(scene.cars), "car"), counted(len(scene.characters), "character")
    click.echo(f"{scene.title or 'The scene'} is sound: {system.title}, {cars}, {characters}.")
    click.echo("\n".join(outline(system, scene)))
    if png:
        with explaining(OSError, kind=click.ClickException):
            png.write_bytes(draw(board_of(system, scene)).png)
        click.echo(f"\nThe board is in {png}.")
