"""Actions: rule functions that describe themselves, so that commands and menus are made from one list.

    @action("Board a moving train on foot", name="flip", rule="flip")
    def flip(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None: ...

A third positional parameter is the character who acts. Keyword-only parameters are the options: each is
`Annotated` with a `Help`, over `int`, `bool`, `str`, a `StrEnum`, a `Literal` or a `Character`.
An action raises its refusals before its first roll: menus find what is legal by playing it that far.
"""

import inspect
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum, StrEnum, auto
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.scene import Character, Scene
from bot.rules.runtime.table import AnyTable

Value = str | int | bool


class Call(msgspec.Struct, omit_defaults=True):
    """An action or step and its arguments, in a form that can be stored. Characters go by id."""

    name: str
    who: int | None = None
    args: dict[str, Value] = msgspec.field(default_factory=dict)

    @property
    def key(self) -> Hashable:
        """The same for equal calls, to look one up by."""
        return self.name, self.who, *self.args.items()


@dataclass(frozen=True)
class Help:
    """Describes an option, in at most 100 characters."""

    text: str
    low: int | None = None
    high: int | None = None
    complete: Callable[[Any, Any], Iterable[str]] | None = None
    """For text: `(scene, actor or None)` gives what to autocomplete. It must leave the hidden out."""
    longest: int = limits.SHEET_LENGTH


Modifier = Annotated[int, Help("Added to the roll", -limits.MODIFIER, limits.MODIFIER)]
CarNumber = Annotated[int | None, Help("The car, counted from 1 at the front", 1, limits.CARS)]


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: type
    help: Help
    required: bool
    choices: tuple[str, ...] = ()

    @classmethod
    def of(cls, declared: inspect.Parameter, hint: Any) -> "Parameter":
        kind, help = get_args(hint)
        if get_origin(kind) in (Union, UnionType):
            (kind,) = (member for member in get_args(kind) if member is not NoneType)
        required = declared.default is declared.empty
        if get_origin(kind) is Literal:
            return cls(declared.name, str, help, required, get_args(kind))
        kind = get_origin(kind) or kind
        choices = tuple(member.value for member in kind) if issubclass(kind, StrEnum) else ()
        return cls(declared.name, kind, help, required, choices)

    def read(self, value: Value, scene: Scene[Any, Any] | None) -> object:
        """Turn a stored argument into what the rule takes."""
        if self.kind is Character:
            if not (scene and (who := scene.character(int(value)))):
                raise Refusal(f"That {self.name} has left the scene. Choose another.")
            return who
        if self.choices and value not in self.choices:
            raise unknown(self.name, str(value), self.choices)
        if self.kind is str and len(str(value)) > self.help.longest:
            raise Refusal(f"That {self.name} is too long: the limit is {self.help.longest:,} characters.")
        low, high = self.help.low, self.help.high
        if low is not None and high is not None and not low <= int(value) <= high:
            raise Refusal(f"{self.name} runs from {low} to {high}, not {value}.")
        return self.kind(value)


@dataclass(frozen=True)
class Offer:
    """One way to take an action, as a menu lists it: `Offer("Car 3", {"car": 3})`."""

    label: str
    args: Mapping[str, Value | Character[Any]] = field(default_factory=dict)
    heading: str = ""
    """Offers with one heading get a button of their own, which `/do` knows by that name: "Bolt"."""
    aim: str = ""
    """What its chance is of, in place of the action's `aim`."""
    odds: bool = True
    """False leaves the figure off its button."""
    confirm: str = ""
    """What it costs, in place of the action's `confirm`."""
    explain: bool = False
    """If the rule refuses it, the menu gives the refusal instead of just leaving it out."""


Offers = Callable[[Any, Any], Iterable[Offer]]
"""`(scene, actor or None)` gives the candidates. They need not be legal: the menu tries each."""


def typed_only(scene: object, who: object) -> Iterable[Offer]:
    """Offers for an action that belongs in no menu."""
    return ()


class Acts(Enum):
    """What `who` may name, and how often the rule then runs."""

    EACH = auto()
    """A character, or a group whose members each act."""
    ONCE = auto()
    """A character or a group. The rule runs for the first member only."""
    SIDE = auto()
    """A character or a whole side. The rule runs for one member only."""
    OPTIONAL = auto()
    """As `EACH`, but for a GM who names nobody, or a player with nobody, it runs once with None."""


class Rank(IntEnum):
    """Where an action stands in the Act menu, whose first page holds only the first few."""

    FIRST = auto()
    LIKELY = auto()
    USUAL = auto()
    RARE = auto()
    """Behind More, unless the whole menu is short."""
    CLOSING = auto()
    """Ends the turn. It is always on the first page, after the rest."""


class Right(Enum):
    """Who may give an action or a step."""

    PLAY = auto()
    """Anyone, for their own characters. It is a move in the game."""
    GM = auto()
    JOIN = auto()
    """Anyone. It adds characters, who become theirs."""
    EDIT = auto()
    """Anyone, for their own characters. It changes them outside the rules."""
    REMOVE = auto()
    """Anyone, for their own characters."""


Text = str | Callable[[Any, Any], str]
"""Fixed words, or what gives them from `(scene, actor or None)`."""


@dataclass(frozen=True)
class Action:
    play: Callable[..., object]
    name: str
    help: str
    label: str = ""
    rule: str = ""
    gm: bool = False
    odds: bool = True
    acts: Acts = Acts.EACH
    offers: Offers | None = None
    aim: str = ""
    peeks: bool = False
    command: bool = True
    rank: Rank | Callable[[Any, Any], Rank] = Rank.USUAL
    confirm: Text = ""
    why_not: Text = ""
    right: Right = Right.PLAY
    passes: bool = False

    def __post_init__(self) -> None:
        if self.gm:
            object.__setattr__(self, "right", Right.GM)

    @cached_property
    def _declared(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.play).parameters.values())

    @cached_property
    def positional(self) -> int:
        return sum(declared.kind is not declared.KEYWORD_ONLY for declared in self._declared)

    @property
    def has_actor(self) -> bool:
        return self.positional == 3

    @property
    def needs_actor(self) -> bool:
        return self.has_actor and self.acts is not Acts.OPTIONAL

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        hints = get_type_hints(self.play, include_extras=True)
        options = self._declared[self.positional :]
        return {declared.name: Parameter.of(declared, hints[declared.name]) for declared in options}

    def arguments(self, args: Mapping[str, Value], scene: Scene[Any, Any] | None) -> dict[str, object]:
        for name, parameter in self.parameters.items():
            if parameter.required and name not in args:
                raise Refusal(f"{self.name} needs its {name} option.")
        if stray := args.keys() - self.parameters.keys():
            raise unknown("option", min(stray), self.parameters)
        return {name: self.parameters[name].read(value, scene) for name, value in args.items()}

    def perform(self, scene: Scene[Any, Any], table: AnyTable, call: Call) -> None:
        arguments = self.arguments(call.args, scene)
        if not self.has_actor:
            self.play(scene, table, **arguments)
        elif call.who is None and self.acts is Acts.OPTIONAL:
            self.play(scene, table, None, **arguments)
        elif who := scene.character(call.who):
            with table.about(who):
                self.play(scene, table, who, **arguments)
        else:
            raise Refusal("That character has left the scene. Choose another.")


def action(
    help: str,
    *,
    name: str = "",
    label: str = "",
    rule: str = "",
    gm: bool = False,
    odds: bool = True,
    acts: Acts = Acts.EACH,
    offers: Offers | None = None,
    aim: str = "",
    peeks: bool = False,
    command: bool = True,
    rank: Rank | Callable[[Any, Any], Rank] = Rank.USUAL,
    confirm: Text = "",
    why_not: Text = "",
    right: Right = Right.PLAY,
    passes: bool = False,
) -> Callable[[Callable[..., None]], Action]:
    """Declare something that a user can do.

    `name` is the subcommand's. It is stored, so give it: the default follows the function's name. `label` is
    the menu's, and `rule` its entry in the rulebook. `gm` keeps it from players. Without `offers`, a menu
    tries every value of each required option that is a choice or a character. `aim` says what its chance is
    of, where the name does not: "to catch hold". With `peeks`, a use that only whispers is no action.

    Without `command` it has no subcommand, and is reached by the menus and `/do`. `confirm` says what it
    costs: where there is such a text, a tap asks first. `why_not` is shown while the menu has no button for
    it. These two and `rank` may be functions of `(scene, actor or None)`. `passes` marks an action
    that only ends or delays a turn, and so needs no post of its own.
    """

    def declare(play: Callable[..., None]) -> Action:
        called = name or play.__name__.strip("_").replace("_", "-")
        shown = label or called.replace("-", " ").capitalize()
        in_play = (command, rank, confirm, why_not, right, passes)
        return Action(play, called, help, shown, rule, gm, odds, acts, offers, aim, peeks, *in_play)

    return declare


def step(
    help: str, *, name: str = "", peeks: bool = False, right: Right = Right.GM
) -> Callable[[Callable[..., None]], Action]:
    """Declare a rule that hazards or other rules queue, over `(scene, table)` or `(scene, table, who)`."""
    gm = right is Right.GM
    return action(help, name=name, gm=gm, odds=False, offers=typed_only, peeks=peeks, right=right)


def lookup(help: str, *, name: str = "") -> Callable[[Callable[..., str]], Action]:
    """Declare a command that only answers, from `(scene)` or, in any channel, from its options alone."""
    return lambda answer: Action(answer, name or answer.__name__, help, odds=False)
