"""Hurting and healing, in a system's own terms."""

from abc import ABC, abstractmethod
from typing import Generic

from bot.rules.model.scene import Character, Scene, SheetT, StateT
from bot.rules.runtime.table import AnyTable


class HarmHooks(ABC, Generic[SheetT, StateT]):
    harm_unit = "wounds"
    """What `/gm hurt` and `/gm heal` count."""

    @abstractmethod
    def hurt(
        self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT], amount: int
    ) -> None:
        """The GM deals `amount` of `harm_unit`."""

    @abstractmethod
    def heal(
        self, scene: Scene[SheetT, StateT], table: AnyTable, who: Character[SheetT], amount: int | None
    ) -> None:
        """The GM heals `amount` of `harm_unit`, or everything."""
