"""What a system tells the characters who play themselves. `bot.rules.autoplay` does the choosing.

Hooks that plan are given a copy of the scene that holds only what that character's player would know.
What they offer need not be legal: the chooser takes the first plan that is.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic

from bot.rules.model.board import Health
from bot.rules.model.events import Question
from bot.rules.model.scene import Character, Scene, SheetT, StateT
from bot.rules.runtime.actions import Call
from bot.rules.train.ways import Place, cost_of, find_way, place_of


@dataclass(frozen=True)
class Plan:
    call: Call
    reason: str = ""
    """A few words that follow their name: "makes for the cab"."""


@dataclass(frozen=True)
class Exit:
    """One action that takes someone from a place to another."""

    to: Place
    cost: float
    """About how many turns it takes, and more for one that is dangerous."""
    call: Call


@dataclass(frozen=True)
class Job:
    """Something that is done at any of some places, by repeating the first of its calls that is legal."""

    places: Collection[Place]
    calls: Sequence[Call]
    reason: str


class Tactician(Generic[SheetT, StateT]):
    """With these defaults a character uses the moves on their sheet, and otherwise passes."""

    attack_actions: Sequence[str] = ()
    """The actions whose offers are weighed by looking ahead. Moves and mounted guns are added to them."""
    orders: Mapping[str, str] = MappingProxyType({})
    """Standing orders of the system's own, each with a line of help. `obey` carries them out."""
    gives_up = True
    """Whether a beaten side surrenders. False for a system with a morale rule of its own."""

    def __init__(self, system: Any) -> None:
        self.system = system

    # Turns

    def due(self, scene: Scene[SheetT, StateT]) -> list[Character[SheetT]]:
        """Who may act now and has not finished, in the order that the bot should take them."""
        return list(self.system.up(scene))

    def end_turn(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Call | None:
        """A call that is always legal for someone who is due, and after which they are not."""
        return next((Call(action.name, who.id) for action in self.system.actions if action.passes), None)

    # Knowledge

    def blindfold(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> None:
        """Blank, in this copy, what their player could not know: a deck's order, a foe's declaration."""

    def worth(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> float:
        """What someone in the fight is worth to their side. An unhurt ordinary fighter is about 1."""
        health: Health = self.system.health(scene, who)
        return 1 - 0.3 * health.hurt - 0.2 * health.dazed

    def estimate(self, scene: Scene[SheetT, StateT], who: Character[SheetT], call: Call) -> float | None:
        """An attack's gain in units of `worth`, for a system that can work it out. None has it played out."""
        return None

    def holds_out(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> bool:
        """Whether they fight on alone when their side is beaten, as an unhurt leader might."""
        return False

    def answer(self, scene: Scene[SheetT, StateT], who: Character[SheetT], question: Question) -> str:
        """The key of their choice. This is given the real scene in mid-rule, and must change nothing."""
        return question.choices[0].key

    # Getting about

    def exits(self, scene: Scene[SheetT, StateT], who: Character[SheetT], place: Place) -> Iterable[Exit]:
        """Every way that `who` could leave a place, were they there. None leaves the train."""
        return ()

    def way(
        self, scene: Scene[SheetT, StateT], who: Character[SheetT], places: Collection[Place]
    ) -> Exit | None:
        """The next step towards the nearest of `places`, with the whole way's end and cost."""
        legs = find_way(place_of(who), places.__contains__, lambda place: self.exits(scene, who, place))
        return Exit(legs[-1].to, cost_of(legs), legs[0].call) if legs else None

    def landmarks(
        self, scene: Scene[SheetT, StateT], who: Character[SheetT]
    ) -> Mapping[str, Collection[Place]]:
        """Places that an order can name, in lower case: "cab", "casket"."""
        return {}

    # Priorities, in the order that they are asked for

    def urgent(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Iterable[Plan]:
        """What comes before any order or objective: setting up, standing up, getting under cover in time."""
        return ()

    def obey(self, scene: Scene[SheetT, StateT], who: Character[SheetT], order: str) -> Iterable[Plan] | None:
        """How to carry out one of `orders`. None once it is done, or needs their player."""
        return None

    def pursue(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Iterable[Plan]:
        """The system's own ways to win, which come before the scene's objectives and the fight."""
        return ()

    def idle(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Iterable[Plan]:
        """What to do with the rest of a turn: aim, reload, take cover."""
        return ()

    def springs(self, scene: Scene[SheetT, StateT], who: Character[SheetT], foe: Character[SheetT]) -> bool:
        """Whether this foe is near enough for someone hidden to come out."""
        return foe.zone.aboard == who.zone.aboard and abs(foe.car - who.car) <= 1

    # Jobs that objectives and orders call for

    def uncoupling(self, scene: Scene[SheetT, StateT], who: Character[SheetT], car: int) -> Job | None:
        """How to part that car from the engine."""
        return None

    def braking(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Job | None:
        """How to slow the train."""
        return None

    def getaway(self, scene: Scene[SheetT, StateT], who: Character[SheetT]) -> Job | None:
        """How to leave the train on purpose."""
        return None
