"""`highball demo`."""

import os
import sys
import threading
import webbrowser
from contextlib import aclosing
from importlib.util import find_spec

import click

from bot.demo.script import SOLO_HEIST, Script, ScriptError, load_script, scene_keys
from bot.subcommands.common import CannotStart, explaining, forgo_voice, until_stopped

_SOLO_TIPS = (
    "You are at the start of a heist, and the bot plays everyone else. Tap an action: each shows its chance.",
    "To run a table instead, set “Viewing as” to GM. That is another channel, with a scene under way:",
)
_TIPS = (
    "“Viewing as”, at the top of the page, moves you between the GM and the two players.",
    "For a command, type / and pick it from the list. A pasted command is sent as plain text.",
)


@click.command()
@click.argument("system", type=click.Choice(scene_keys(), case_sensitive=False), required=False)
@click.option("--print", "printing", is_flag=True, help="Play a scene in the terminal and exit.")
@click.option("--open/--no-open", "opening", default=True, help="Whether to open a browser.")
def demo(system: str | None, printing: bool, opening: bool) -> None:
    """Try the real bot in a local browser, with no token.

    It opens on a heist for one player. With SYSTEM, it opens on that system's table, in mid-scene.
    """
    if not find_spec("simcord"):
        raise CannotStart(
            "The demo needs simcord. In Highball's folder, run `make demo` or `pip install '.[demo]'`."
        )
    forgo_voice()
    with explaining(ScriptError, kind=click.ClickException):
        script = load_script(system or "deadlands")
        until_stopped(_print_demo(script) if printing else _show_demo(script, opening, not system))


async def _print_demo(script: Script) -> None:
    from bot.demo.player import transcript

    async with aclosing(transcript(script)) as steps:
        gap = ""
        async for told in steps:
            click.echo(gap + told)
            gap = "\n"


async def _show_demo(script: Script, opening: bool, solo: bool) -> None:
    from bot.demo.browser import show
    from bot.demo.stage import open_stage

    click.echo("Getting up steam...")
    async with (
        open_stage(script.seed) as stage,
        show(stage, script.setup, SOLO_HEIST if solo else ()) as showing,
    ):
        stage.dice.seed()
        click.echo(f"\nThe demo is at {showing.url}\n")
        for tip in (*(_SOLO_TIPS if solo else ()), *script.tips, *_TIPS):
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
