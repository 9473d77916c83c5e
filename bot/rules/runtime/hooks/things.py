"""A system's own checks for the shared actions: opening things, firing a mounted gun, jumping clear."""

from collections.abc import Mapping
from enum import Enum, IntEnum, auto
from types import MappingProxyType
from typing import Generic

from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Character, Scene, SheetT, StateT
from bot.rules.model.things import Thing
from bot.rules.runtime.table import AnyTable


class Chore(Enum):
    PICK = auto()
    FORCE = auto()
    BLOW = auto()
    """Its `failure` is the blast, which catches everyone in the place."""
    FIRE = auto()
    """Its `success` is a hit. `against` may name a defence, such as AC."""
    JUMP = auto()
    """Leaving a moving train on one's feet."""
    DUCK = auto()
    HOLD_ON = auto()


class Cover(IntEnum):
    NONE = 0
    LIGHT = 1
    MEDIUM = 2
    HEAVY = 3
    TOTAL = 4
    """They cannot be seen."""


class ThingRules(Generic[SheetT, StateT]):
    """A system's `thing_rules`."""

    chores: Mapping[Chore, Ruling] = MappingProxyType({})
    """One that is missing, or names no trait, rolls the first of the referee's traits."""
    safe_modifier = -2
    """On picking or forcing a safe, which is harder than a door."""
    cover: Mapping[Cover, int] = MappingProxyType({Cover.LIGHT: -1, Cover.MEDIUM: -2, Cover.HEAVY: -4})
    """On a mounted gun's roll."""
    own_jump = ""
    """The command that jumps from the train, if the system has one. Its rule calls `getaway.jumped`."""

    def chore(self, scene: Scene[SheetT, StateT], who: Character[SheetT], chore: Chore) -> Ruling:
        """The check that `who` would roll now. Override it where that depends on the sheet or the speed."""
        return self.chores.get(chore, Ruling())

    def spend_explosive(self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT]) -> None:
        """Refuse someone who has nothing to blow a lock with, or else use it up."""

    def fire(
        self,
        scene: Scene[SheetT, StateT],
        table: AnyTable,
        who: Character[SheetT],
        gun: Thing,
        target: Character[SheetT],
        modifier: int,
    ) -> bool:
        """Fire a mounted gun by the system's own rules, or refuse to. False leaves it to the `FIRE` chore."""
        return False

    def points(self, scene: Scene[SheetT, StateT], side: str) -> Mapping[str, int]:
        """What the system's own rules add to a side's score, by what it is for: {"cargo": 30}."""
        return {}
