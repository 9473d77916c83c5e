"""A system's part in a round: `end_round`, the count goes up, `begin_round`, the hazard, `open_round`."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Generic

from bot.rules.model.scene import Character, Scene, SheetT, StateT
from bot.rules.runtime.actions import Action
from bot.rules.runtime.table import AnyTable


class RoundHooks(Generic[SheetT, StateT]):
    hazard_rules: Sequence[Action] = ()
    """Steps that a hazard table may name."""
    conditions: Mapping[str, str] = MappingProxyType({})
    """What a hazard may set for a round, and how the board words it: "{:+d} to attacks"."""
    house_hazards = True
    """Whether the hazard table is Highball's addition."""

    def holds_round(self, scene: Scene[SheetT, StateT], table: AnyTable) -> bool:
        """True if something must be played before the round can end. That then calls `table.next_round`."""
        return False

    def prepare(self, scene: Scene[SheetT, StateT], table: AnyTable) -> None:
        """Finish setting up before round 1, asking nothing. This may refuse to start."""

    def end_round(self, scene: Scene[SheetT, StateT], table: AnyTable) -> None:
        """Not called at round 0. If it sets `scene.result`, no round follows."""

    def begin_round(self, scene: Scene[SheetT, StateT], table: AnyTable) -> None:
        """What comes before the hazard."""

    def open_round(self, scene: Scene[SheetT, StateT], table: AnyTable) -> None:
        """What comes after the hazard, such as the turn order."""

    def after_action(self, scene: Scene[SheetT, StateT], table: AnyTable) -> None:
        """Runs once after any command and all that it queued, the GM's too: pass the turn on, say."""

    def moving(self, scene: Scene[SheetT, StateT]) -> bool:
        """Whether this round rolls a hazard."""
        return scene.speed > 0

    def exposed(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> bool:
        """Whether a hazard's rule reaches someone in its zones. Cars cut loose and standing are safe."""
        return scene.section(who.car) == 1 or scene.speed_at(who.car) > 0
