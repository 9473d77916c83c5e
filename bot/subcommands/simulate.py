"""`highball simulate`."""

import json
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import click

from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import counted
from bot.subcommands.common import difficulty_option, explaining

if TYPE_CHECKING:
    from bot.rules.model.scene import AnyScene


@click.command()
@click.argument("scene")
@click.option(
    "--games", type=click.IntRange(1, 1_000_000), default=100, show_default=True, help="How many to play."
)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed plays the same games.")
@difficulty_option
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option("--transcript", is_flag=True, help="First print all that is said in each game.")
def simulate(scene: str, games: int, seed: int, difficulty: str, as_json: bool, transcript: bool) -> None:
    """Let everyone in SCENE play themselves, and say who wins. SCENE is a file, or system:preset."""
    from bot.rules.autoplay import simulation
    from cogs import SYSTEMS

    with explaining(Refusal, kind=click.ClickException), explaining(OSError, kind=click.ClickException):
        start = _read(scene, Random(seed), difficulty)
        system = SYSTEMS[start.system]
        total = simulation.tally(system, start, ())
    for rng in islice(simulation.seeded(seed), games):
        game = simulation.play_out(system, start, rng)
        total.add(game)
        if transcript:
            click.echo("\n".join(line.text for line in game.lines) + "\n", err=as_json)
    for failure, times in total.failures.most_common():
        click.echo(f"{counted(times, 'turn')} failed and passed: {failure}", err=True)
    figures = {
        "games": total.games,
        "wins": total.wins,
        "draws": total.draws,
        "unfinished": total.unfinished,
        "median_rounds": total.median_rounds,
        "casualties": dict(total.casualties.most_common()),
    }
    click.echo(json.dumps(figures, indent=2) if as_json else "\n".join(total.lines()))


def _read(scene: str, rng: Random, difficulty: str) -> "AnyScene":
    from bot.rules.files.scenario import preset_scene
    from bot.rules.files.scenes import read_scene
    from bot.rules.model import limits
    from bot.rules.text.names import choose
    from cogs import SYSTEMS

    if Path(scene).is_file():
        with Path(scene).open("rb") as file:
            return read_scene(SYSTEMS, file.read(limits.UPLOAD_BYTES + 1), rng, difficulty)
    key, colon, preset = scene.partition(":")
    if not colon:
        raise Refusal(f"There is no file {scene}. Name a file, or a preset such as deadlands:heist.")
    return preset_scene(SYSTEMS[choose(key, SYSTEMS, "system")], preset, rng, difficulty)
