"""Characters who are not yet in a scene."""

from dataclasses import dataclass

import msgspec


class Recruit(msgspec.Struct, frozen=True):
    """A character who is not yet in a scene, with a sheet as it would be typed."""

    name: str
    sheet: str
    side: str = ""
    group: str = ""
    """The group that they belong to, if they come as one of several alike."""


@dataclass(frozen=True)
class Import:
    recruits: tuple[Recruit, ...]
    ignored: tuple[str, ...] = ()
    """What the input held that the system has no use for."""
    notes: tuple[str, ...] = ()
    """Sentences that lead the preview: what was guessed, and any warning."""
    side: str = ""
    """The name of the gang or party, where the input gives one."""
    bring: int | None = None
    """How many can take the field. Where there are more, the player picks, and the rest are saved."""
    benched: tuple[str, ...] = ()
    """The names of recruits who start unpicked, such as pets or fighters in recovery."""
