"""What the fight tracks besides the sheets, and the names that this package gives the core's types."""

from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model import limits
from bot.rules.model import scene as core
from bot.rules.systems.adnd.plans import DEED_LENGTH, Segment
from bot.rules.systems.adnd.sheet import Sheet

MOST_SURPRISE = 3


class Surprise(Struct, frozen=True):
    sides: Annotated[tuple[core.Name, ...], Meta(max_length=limits.CHARACTERS + 1)]
    """The names that the surprised side goes by."""
    segments: Annotated[int, Meta(ge=1, le=MOST_SURPRISE)]


class Progress(Struct, omit_defaults=True):
    """How far a timeline has got. Characters go by id."""

    feet: dict[int, int]
    """How far each who declared can still move."""
    ready: list[int] = field(default_factory=list)
    """Those with a prepared shot."""
    sides: list[core.Name] = field(default_factory=list)
    """Those that had someone standing when it began."""
    initiative: tuple[Segment, Segment] = (1, 1)
    """The segment on which each side acts."""
    beat: Annotated[int, Meta(ge=0, le=100)] = 0
    """How many parts of segments are done."""
    segment: Segment = 1
    headed: bool = False
    """Whether this segment's heading is already in the post."""
    secret: bool = False
    ends_round: bool = False


class Awaited(Struct, frozen=True):
    """A deed that has been put to the GM."""

    who: int
    what: Annotated[str, Meta(max_length=DEED_LENGTH)]


class State(Struct):
    surprise: Surprise | None = None
    """Rolled, and still to be played."""
    met: bool = False
    """Whether the moment for surprise has passed."""
    resolved: bool = False
    """Whether this round's timeline has been played."""
    progress: Progress | None = None
    """Set while a timeline has stopped part of the way through."""
    awaited: Awaited | None = None
    """It lasts until the GM rules or the next timeline starts, even where nothing had to stop for it."""


Scene = core.Scene[Sheet, State]
Hero = core.Character[Sheet]


def surprised(scene: Scene, who: Hero) -> bool:
    return bool(scene.state.surprise and who.side in scene.state.surprise.sides)
