"""Reading and writing a system's character sheets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Generic

from bot.rules.model.recruits import Import, Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Character, Scene, SheetT, StateT


class SheetHooks(ABC, Generic[SheetT, StateT]):
    sheet_type: type[SheetT]
    ready_mades: Mapping[str, str]
    """Names to typed sheets."""
    crews: Mapping[str, Sequence[Recruit]] = MappingProxyType({})
    """Ready-made sides that join all at once."""
    default_sheet: str
    example_sheet = ""
    """A short typed sheet, for `/help` and refusals. With none, they show the first ready-made's."""
    ready_made_notes: Mapping[str, str] = MappingProxyType({})
    """A line about each ready-made or crew, for the Join menu. With none, it shows the sheet."""

    @abstractmethod
    def parse_sheet(self, text: str) -> SheetT:
        """Read a typed sheet. Anything that is not understood is refused, never dropped."""

    @abstractmethod
    def edit_sheet(self, sheet: SheetT, text: str) -> SheetT:
        """Change what `text` names and keep the rest, wounds included."""

    @abstractmethod
    def sheet_text(self, sheet: SheetT) -> str:
        """The sheet as it would be typed for a fresh scene. `parse_sheet` reads it back."""

    def switch_rank(self, sheet: SheetT) -> tuple[str, str] | None:
        """For an import's preview, what the character could be instead and the edit that makes them so.

        A Wild Card gives `("Extra", "extra")`.
        """
        return None

    def read_import(self, text: str) -> Import | None:
        """Read a format of the system's own, or give None for the usual "Name: sheet" lines."""
        return None

    def most_fielded(self, scene: Scene[SheetT, StateT]) -> int | None:
        """How many of one side can take the field, if there is a limit."""
        return None

    def read_profiles(self, text: str) -> Sequence[str]:
        """Read a server's own list of equipment, giving one entry for each item."""
        raise Refusal("This game has no use for a list of profiles. Write the numbers on the sheet.")

    def apply_profiles(self, sheet: str, profiles: Sequence[str]) -> str:
        """A typed sheet, with the server's entries in place of stand-ins."""
        return sheet

    def details(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> list[str]:
        """More lines for `/character show`: what follows from the sheet, and work under way."""
        return []

    def unplayed(self, sheet: SheetT) -> Sequence[str]:
        """What a sheet keeps as a note, which no rule here plays."""
        return ()
