"""What a system does when characters come, go or are edited."""

from typing import Generic

from bot.rules.model.scene import Character, Scene, SheetT, StateT
from bot.rules.runtime.table import AnyTable


class RosterHooks(Generic[SheetT, StateT]):
    def joined(self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT]) -> None:
        """`who` has just been added, and placed if they chose a spot. This may refuse them."""

    def leaving(self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT]) -> None:
        """Someone wants `who` removed. This may refuse."""

    def left(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> None:
        """`who` has just been removed: forget every reference to them."""

    def changed(self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT]) -> None:
        """The name, side, sheet, owner or secrecy of `who` has been edited. This may refuse the edit."""

    def forfeit(self, scene: Scene[SheetT, StateT], table: AnyTable, user: int) -> None:
        """A duellist has conceded or fallen silent. The core has set `scene.result`; add what follows."""
