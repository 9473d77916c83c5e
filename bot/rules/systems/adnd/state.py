"""What the fight tracks besides the sheets, and the names that this package gives the core's types."""

from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model import limits
from bot.rules.model import scene as core
from bot.rules.systems.adnd.sheet import Sheet

MOST_SURPRISE = 3


class Surprise(Struct, frozen=True):
    sides: Annotated[tuple[core.Name, ...], Meta(max_length=limits.CHARACTERS + 1)]
    """The names that the surprised side goes by."""
    segments: Annotated[int, Meta(ge=1, le=MOST_SURPRISE)]


class State(Struct):
    surprise: Surprise | None = None
    """Rolled, and still to be played."""
    met: bool = False
    """Whether the moment for surprise has passed."""
    resolved: bool = False
    """Whether this round's timeline has been played."""


Scene = core.Scene[Sheet, State]
Hero = core.Character[Sheet]


def surprised(scene: Scene, who: Hero) -> bool:
    return bool(scene.state.surprise and who.side in scene.state.surprise.sides)
