"""Characters who are not yet in a scene."""

from dataclasses import dataclass

import msgspec


class Recruit(msgspec.Struct, frozen=True):
    """A character who is not yet in a scene, with a sheet as it would be typed."""

    name: str
    sheet: str
    side: str = ""


@dataclass(frozen=True)
class Import:
    recruits: tuple[Recruit, ...]
    ignored: tuple[str, ...] = ()
    """What the input held that the system has no use for."""
