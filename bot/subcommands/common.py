"""What the subcommands share: options, errors without tracebacks, and stopping on a signal."""

import asyncio
import signal
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from bot import config

database_option = click.option(
    "--database",
    envvar="HIGHBALL_DATABASE",
    show_envvar=True,
    type=click.Path(dir_okay=False, path_type=Path),
    default=config.default_database,
    callback=lambda _context, _option, path: path.expanduser().resolve(),
    show_default="in your user data folder",
    help="The SQLite file.",
)
difficulty_option = click.option(
    "--difficulty",
    type=click.Choice(["easy", "normal", "hard"]),
    default="normal",
    show_default=True,
    help="Read a scenario at this difficulty.",
)


class CannotStart(click.ClickException):
    """A problem that the host must fix. Starting again will not help."""

    exit_code = 2


def forgo_voice() -> None:
    """Highball has no use for voice, so spare the host discord.py's warnings that it is not installed."""
    import discord

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def until_stopped(work: Coroutine[None, None, None]) -> bool:
    """Run the work, and say whether it finished. Ctrl-C or SIGTERM cancels it, and it then cleans up."""

    async def stoppable() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()

        def stop() -> None:
            loop.remove_signal_handler(signal.SIGINT)  # A second Ctrl-C does not wait.
            if task and not task.cancelling():
                task.cancel()

        # On Windows, asyncio itself turns Ctrl-C into a cancellation. Only the main thread gets signals.
        with suppress(NotImplementedError, RuntimeError):
            for number in (signal.SIGINT, signal.SIGTERM):
                loop.add_signal_handler(number, stop)
        await work

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(stoppable())
        return True
    return False


@contextmanager
def explaining(
    fault: type[Exception], *, lead: str = "", kind: type[click.ClickException] = CannotStart
) -> Iterator[None]:
    """Show a fault's own text, in place of a traceback."""
    try:
        yield
    except fault as error:
        raise kind(f"{lead}{error}") from None
