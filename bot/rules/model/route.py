"""The line ahead: what lies along it, and how far a part of the train has come."""

from enum import StrEnum
from functools import cached_property

from msgspec import Struct, field

from bot.rules.model.rulings import EffectText, TargetNumber
from bot.rules.model.terms import Distance, Name, Speed, Text, Zone


class Terrain(StrEnum):
    TUNNEL = "tunnel"
    BRIDGE = "bridge"
    GAP = "gap"
    CURVE = "curve"
    CLIMB = "climb"
    DESCENT = "descent"
    STATION = "station"
    OVERHEAD = "overhead"
    END = "end"

    @cached_property
    def blocks(self) -> bool:
        """Whether a train that reaches it is wrecked, at any speed."""
        return self in (Terrain.GAP, Terrain.END)


class Feature(Struct, kw_only=True, omit_defaults=True):
    """One entry of a route. A check or an effect takes the place of what its kind does to people."""

    at: Distance
    kind: Terrain
    length: Distance = 0
    name: Name = ""
    text: Text = ""
    limit: Speed = 0
    """A curve's highest safe speed."""
    grade: Speed = 0
    """What a climb takes off the speed each round, or a descent adds. Zero is the system's usual."""
    secret: bool = False
    """Known to the GM alone, until the train is near."""
    check: Name = ""
    tn: TargetNumber | None = None
    success: EffectText = ""
    failure: EffectText = ""
    effect: EffectText = ""
    zones: list[Zone] = field(default_factory=list)

    @property
    def end(self) -> int:
        return self.at + self.length


class Run(Struct, omit_defaults=True):
    """Where one part of the train is on the line. Each part counts as a point."""

    distance: Distance = 0
    came_from: Distance = 0
    """Where it was a round ago."""
    wrecked: bool = False
