"""The table: everything that a rule can do besides changing its scene."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from bot.rules.model import options
from bot.rules.model.events import Choice, Style
from bot.rules.model.scene import AnyScene, Character
from bot.rules.runtime.rolls import R, Roll

T = TypeVar("T")
SystemT = TypeVar("SystemT")
Arguments = Mapping[str, str | int | bool]


class Named(Protocol):
    """An action or a step. The table needs only its name."""

    @property
    def name(self) -> str: ...


class Caller(Struct, frozen=True):
    """Who set an action going. The clock is a GM with no user."""

    user: int | None = None
    gm: bool = True
    name: str = ""
    bot: bool = False
    """It plays for characters who play themselves, with no more rights than their player would have."""


class BaseTable(ABC, Generic[SystemT]):
    """Subclasses decide where dice come from. This base keeps no log and takes every default answer.

    Rules use it as `system.Table`, which knows the type of `table.system`.
    """

    out_of_turn = False
    """Odds were asked for someone who could not act now. Skip checks of whose turn and which round it is."""
    tally_only = False
    """Only the aim and the outcomes will be read, so one roll may stand for several with the same chances."""
    supposing = False
    """True in any forecast, and out of turn. Only systems written for release 1 read it."""

    def __init__(self, system: SystemT, caller: Caller) -> None:
        self.system = system
        self.caller = caller
        self.achieved: bool | None = None
        self.outcomes: list[str] = []

    def counts_turns(self, scene: AnyScene) -> bool:
        """Whether to refuse what is out of turn, or more than a turn allows. The bot is always held to it."""
        return not self.out_of_turn and (self.caller.bot or options.TURNS(scene) == "strict")

    # Chance

    @abstractmethod
    def roll(self, roll: Roll[R], label: str, by: Character[Any] | None = None) -> R:
        """Throw a roll and log it as "label: faces". Name `by` whenever a character holds the dice."""

    @abstractmethod
    def pick(self, items: Sequence[T], label: str) -> T:
        """One of the items, at random. Nothing is logged."""

    def shuffle(self, items: Sequence[T], label: str) -> list[T]:
        """The items in a random order. Odds do not follow shuffles."""
        return list(items)

    # Players

    def ask(self, who: Character[Any], prompt: str, *choices: Choice) -> str:
        """The key of the choice that `who` makes. The last is the default, and must spend nothing."""
        return choices[-1].key

    @staticmethod
    def may_ask(who: Character[Any]) -> bool:
        """The hidden, the GM's groups and players who opted out take every default."""
        return who.asks and not who.hidden and not (who.group and who.owner is None)

    def say(self, text: str, style: Style = Style.PLAIN) -> None:
        """Log one line. It is secret if it names a hidden character, or is `about` one."""

    def title(self, text: str) -> None:
        """Open an action: who does what."""
        self.say(text, Style.TITLE)

    def note(self, text: str) -> None:
        """Small print, such as where a target number came from."""
        self.say(text, Style.NOTE)

    def whisper(self, text: str) -> None:
        """Tell the caller alone. Nothing is logged."""

    def in_secret(self) -> AbstractContextManager[None]:
        """Keep all that is said within for the GM."""
        return nullcontext()

    def about(self, who: Character[Any]) -> AbstractContextManager[None]:
        """Keep all that is said within for the GM if `who` is hidden."""
        return self.in_secret() if who.hidden else nullcontext()

    def suggest(self, label: str, action: Named, who: Character[Any]) -> None:
        """Put a button under the result, which plays `action` for `who`."""

    # Odds

    def aim(self, achieved: bool) -> bool:
        """Settle whether the action did what it set out to, as soon as that is known. The first call counts.

        Once some branch of a rule calls this, a branch that never does has failed.
        """
        if self.achieved is None:
            self.achieved = achieved
        return achieved

    def outcome(self, who: Character[Any] | None, what: str) -> None:
        """Mark a consequence whose chance players will want to see: `outcome(ada, "is wounded")`."""
        self.outcomes.append(f"{who} {what}" if who else what)

    # What follows

    def queue(self, step: Named, who: Character[Any] | None = None, args: Arguments | None = None) -> None:
        """Play a step of its own once this one is stored. Characters among its `args` go by id."""

    def foresee(self, conclusion: Callable[[], object]) -> None:
        """For an action that only starts something, such as a declaration or a long job.

        Live play comes to the conclusion later by itself. A forecast plays it now.
        """

    def next_round(self) -> None:
        """End the round and start the next, after all that is queued."""


AnyTable = BaseTable[Any]
