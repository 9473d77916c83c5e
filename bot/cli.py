"""The `highball` command. Each subcommand imports what it needs, so that `health` and `--help` are quick."""

import asyncio
import io
import logging
import os
import signal
import sys
import threading
import webbrowser
from collections.abc import Coroutine, Iterator
from contextlib import aclosing, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from random import Random
from typing import BinaryIO

import click

from bot import config
from bot.demo.script import Script, ScriptError, load_script, scene_keys
from bot.health import ailment
from bot.logs import start_logging
from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import counted

log = logging.getLogger(__name__)

_TIPS = (
    "“Viewing as”, at the top of the page, moves you between the GM and the two players.",
    "For a command, type / and pick it from the list. A pasted command is sent as plain text.",
)

_database_option = click.option(
    "--database",
    envvar="HIGHBALL_DATABASE",
    show_envvar=True,
    type=click.Path(dir_okay=False, path_type=Path),
    default=config.default_database,
    callback=lambda _context, _option, path: path.expanduser().resolve(),
    show_default="in your user data folder",
    help="The SQLite file.",
)


class CannotStart(click.ClickException):
    """Something for the host to mend, which trying again will not."""

    exit_code = 2


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="highball-bot")
def main() -> None:
    """A Discord bot for tabletop fights on a moving train."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Cards and dice are Unicode, which not every terminal or pipe is.
        sys.stdout.reconfigure(errors="replace")
    with _explaining(config.BadSetting):
        config.load_env_file()


@main.command()
@_database_option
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
    with _explaining(config.BadSetting):
        token = config.read_token()
    with _explaining(OSError, lead="Cannot make the database's folder. "):
        database.parent.mkdir(parents=True, exist_ok=True)
    start_logging(log_level, token)
    _forgo_voice()

    from bot.host import Unreachable, serve
    from bot.store.database import StoreError

    try:
        _until_stopped(serve(token, database, shards, retention_days))
    except (config.BadSetting, StoreError) as error:
        raise CannotStart(str(error)) from None
    except Unreachable as error:
        raise click.ClickException(str(error)) from None
    except Exception:
        # Through the log, which hides tokens.
        log.exception("Highball has stopped on an error")
        sys.exit(1)
    log.info("Stopped")


@main.command()
@click.argument("system", type=click.Choice(scene_keys(), case_sensitive=False), default="deadlands")
@click.option("--print", "printing", is_flag=True, help="Play a scene in the terminal and exit.")
@click.option("--open/--no-open", "opening", default=True, help="Whether to open a browser.")
def demo(system: str, printing: bool, opening: bool) -> None:
    """Try the real bot in a local browser, with no token."""
    if not find_spec("simcord"):
        raise CannotStart(
            "The demo needs simcord. In Highball's folder, run `make demo` or `pip install '.[demo]'`."
        )
    _forgo_voice()
    with _explaining(ScriptError, kind=click.ClickException):
        script = load_script(system)
        _until_stopped(_print_demo(script) if printing else _show_demo(script, opening))


@main.command()
@click.argument("file", type=click.File("rb"))
def check(file: BinaryIO) -> None:
    """Say whether /gm load would take a scenario or an export."""
    from bot.rules.files.scenes import read_scene
    from bot.rules.model import limits
    from cogs import SYSTEMS

    with _explaining(Refusal, kind=click.ClickException):
        scene = read_scene(SYSTEMS, file.read(limits.UPLOAD_BYTES + 1), Random())
    cars, characters = counted(len(scene.cars), "car"), counted(len(scene.characters), "character")
    click.echo(f"{scene.title or 'The scene'} is sound: {SYSTEMS[scene.system].title}, {cars}, {characters}.")


@main.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@_database_option
def backup(file: Path, database: Path) -> None:
    """Copy the database to FILE, even while the bot runs."""
    from bot.store import backup as store
    from bot.store.database import StoreError

    with _explaining(StoreError):
        store.backup(database, file)
    click.echo(f"Copied {database} to {file}.")


@main.command()
@_database_option
def health(database: Path) -> None:
    """Exit with 0 if the running bot is healthy, and 1 if not."""
    if problem := ailment(database):
        raise click.ClickException(problem)
    click.echo("Healthy.")


async def _print_demo(script: Script) -> None:
    from bot.demo.player import transcript

    async with aclosing(transcript(script)) as steps:
        gap = ""
        async for told in steps:
            click.echo(gap + told)
            gap = "\n"


async def _show_demo(script: Script, opening: bool) -> None:
    from bot.demo.browser import show
    from bot.demo.stage import open_stage

    click.echo("Getting up steam...")
    async with open_stage(script.seed) as stage, show(stage, script.setup) as showing:
        stage.dice.seed()
        click.echo(f"\nThe demo is at {showing.url}\n")
        for tip in (*script.tips, *_TIPS):
            click.echo(click.wrap_text(tip, initial_indent="  - ", subsequent_indent="    "))
        click.echo("\nCtrl-C stops it. Nothing is kept.")
        if opening and _has_screen():
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[showing.url], daemon=True).start()
        await showing.clock


def _has_screen() -> bool:
    """Without one, `webbrowser` would start a text browser over this terminal, and the page needs more."""
    return sys.platform in ("darwin", "win32") or any(
        map(os.getenv, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )


def _forgo_voice() -> None:
    """Highball has no use for voice, so spare the host discord.py's warnings that it is not installed."""
    import discord

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _until_stopped(work: Coroutine[None, None, None]) -> None:
    """Run to the end, or until Ctrl-C or SIGTERM. Either cancels the work, which then cleans up."""

    async def stoppable() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()

        def stop() -> None:
            loop.remove_signal_handler(signal.SIGINT)  # A second Ctrl-C does not wait.
            if task and not task.cancelling():
                task.cancel()

        with suppress(NotImplementedError):  # On Windows, asyncio itself turns Ctrl-C into a cancellation.
            for number in (signal.SIGINT, signal.SIGTERM):
                loop.add_signal_handler(number, stop)
        await work

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(stoppable())


@contextmanager
def _explaining(
    fault: type[Exception], *, lead: str = "", kind: type[click.ClickException] = CannotStart
) -> Iterator[None]:
    """Show a fault's own text, in place of a traceback."""
    try:
        yield
    except fault as error:
        raise kind(f"{lead}{error}") from None
