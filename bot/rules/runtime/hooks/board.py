"""What the board shows of a system's scene."""

from abc import ABC, abstractmethod
from typing import Generic

from bot.rules.model.board import Fitting, Health, Setting, Token, Track, Turn
from bot.rules.model.objectives import Exit
from bot.rules.model.places import PLACES
from bot.rules.model.scene import Car, Character, Scene, SheetT, StateT


class BoardHooks(ABC, Generic[SheetT, StateT]):
    setting: Setting
    dazed_word = "hampered"
    """What the picture's key calls someone whose `Health` is dazed: "Shaken"."""

    @abstractmethod
    def health(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Health: ...

    def up(self, scene: Scene[SheetT, StateT]) -> list[Character[SheetT]]:
        """Whose turn it is: everyone who could take it."""
        return []

    def order(self, scene: Scene[SheetT, StateT]) -> list[Turn]:
        """The turn order, without the hidden."""
        return []

    def notes(self, scene: Scene[SheetT, StateT]) -> list[str]:
        """A few short lines on the state of play, without the hidden."""
        return []

    def speed_text(self, scene: Scene[SheetT, StateT], speed: int) -> str:
        return f"{speed} mph"

    def fittings(self, scene: Scene[SheetT, StateT], car: Car) -> tuple[Fitting, ...]:
        return tuple(fitting for fitting in Fitting if fitting in car.features)

    def where(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> str:
        return "clean away" if who.exit is Exit.ESCAPED else PLACES[who.zone].format(who.car)

    def token(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Token:
        return Token(who.name, who.side, who.car, who.zone, self.where(scene, who), self.health(scene, who))

    def track(self, scene: Scene[SheetT, StateT]) -> Track | None:
        return None
