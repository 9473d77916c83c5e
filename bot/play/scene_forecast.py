"""`/scene forecast`: as many self-played games as a few seconds allow."""

from collections.abc import Iterator
from itertools import islice
from math import sqrt
from time import thread_time

from bot.rules.autoplay import chooser, simulation
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.runtime.system import AnySystem

SECONDS = 6.0
GAMES = 100


class _OutOfTime(BaseException):
    """Not an `Exception`, since the driver takes those for one character's failure and plays on."""


def forecast(system: AnySystem, scene: AnyScene, seconds: float = SECONDS) -> list[Line]:
    """From the scene as it stands, hidden characters included. It uses dice of its own."""
    if scene.result or scene.ending:
        raise Refusal("This scene has been decided, so there is nothing to forecast.")
    deadline = thread_time() + seconds

    def choose(system: AnySystem, scene: AnyScene, who: Anyone) -> Plan | None:
        if thread_time() > deadline:
            raise _OutOfTime
        return chooser.choose(system, scene, who)

    def played() -> Iterator[simulation.Game]:
        try:
            for rng in islice(simulation.seeded(0), GAMES):
                yield simulation.play_out(system, scene, rng, choose)
        except _OutOfTime:
            return

    tally = simulation.tally(system, scene, played())
    if not tally.games:
        raise Refusal(
            "This scene is too large to play out in the time that I have. "
            "`/gm export` it, and run `highball simulate` on the file."
        )
    # Two standard errors of an even chance.
    margin = f"Shares from so few games can be off by {min(100, round(100 / sqrt(tally.games)))} points."
    cut = " The time for more ran out." if tally.games < GAMES else ""
    return [
        Line("How this scene is likely to go", Style.TITLE),
        *map(Line, tally.lines()),
        Line(f"{margin}{cut} Nothing was changed.", Style.NOTE),
    ]
