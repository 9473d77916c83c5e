"""`highball check`."""

from random import Random
from typing import BinaryIO

import click

from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import counted
from bot.subcommands.common import explaining


@click.command()
@click.argument("file", type=click.File("rb"))
def check(file: BinaryIO) -> None:
    """Say whether /gm load would take a scenario or an export."""
    from bot.rules.files.scenes import read_scene
    from bot.rules.model import limits
    from cogs import SYSTEMS

    with explaining(Refusal, kind=click.ClickException):
        scene = read_scene(SYSTEMS, file.read(limits.UPLOAD_BYTES + 1), Random())
    cars, characters = counted(len(scene.cars), "car"), counted(len(scene.characters), "character")
    click.echo(f"{scene.title or 'The scene'} is sound: {SYSTEMS[scene.system].title}, {cars}, {characters}.")
