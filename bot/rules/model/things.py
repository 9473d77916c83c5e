"""Things: loot, safes, doors and mounted guns. They take no turn."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model.rulings import Bonus, EffectText, TargetNumber
from bot.rules.model.terms import Name, Points, Round, Zone


class Kind(StrEnum):
    LOOT = "loot"
    SAFE = "safe"
    DOOR = "door"
    GUN = "gun"


class Method(StrEnum):
    """A way to open a safe or a door."""

    PICK = "pick"
    FORCE = "force"
    BLOW = "blow"


class Thing(Struct, omit_defaults=True):
    """Loot that is carried or locked away keeps the car and zone of whoever or whatever has it."""

    name: Name
    kind: Kind
    car: int
    zone: Zone
    """Loot that is `gone` with no carrier is lost."""
    holds: Name = ""
    """The loot that a safe gives up when it is opened."""
    open: bool = False
    opens: Annotated[list[Method], Meta(max_length=len(Method))] = field(default_factory=list)
    """The methods that work on a safe or a door. None named means all."""
    carrier: int | None = None
    """The id of whoever carries the loot."""
    dropped: Round | None = None
    """The round in which the loot landed beside the line."""
    value: Points = 0
    """What the loot adds to the score of the side that has it."""
    check: Name = ""
    """The trait that opens or fires it, in place of the system's usual one."""
    tn: TargetNumber | None = None
    modifier: Bonus = 0
    effect: EffectText = ""
    """What a gun does on a hit, or what happens to whoever fails to open a safe or a door."""
    fired: Round | None = None
    """The round in which a gun last fired."""

    def __str__(self) -> str:
        return self.name

    @property
    def locked(self) -> bool:
        return self.kind in (Kind.SAFE, Kind.DOOR) and not self.open
