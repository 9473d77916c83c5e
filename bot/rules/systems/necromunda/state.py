"""What a battle tracks besides its fighters, and its settings."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model import limits, options
from bot.rules.model import scene as core
from bot.rules.model.scene import Character, Name
from bot.rules.systems.necromunda.sheet import Sheet

MOST_CARDS = 20
MOST_SMOKE = 30

Count = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Cards = Annotated[list[Name], Meta(max_length=MOST_CARDS)]


class Console(StrEnum):
    FRONT = "front"
    REAR = "rear"


class Bottled(StrEnum):
    BY_CHOICE = "by choice"
    BY_TEST = "by test"


class Gang(Struct):
    name: Name
    cargo: Count = 0
    bonus: Annotated[int, Meta(ge=0, le=3)] = 0
    """The D3 for being the last gang on the board."""
    struck_off: Count = 0
    """Fighters who were Out of Action when they were removed from the scene. They still count."""
    deployed: bool = False
    activated: bool = False
    """One of its fighters has acted this round."""
    bottled: Bottled | None = None
    hand: Cards = field(default_factory=list)
    """The tactics cards not yet played. They are secret, even from the GM."""
    played: Cards = field(default_factory=list)


class Activation(Struct):
    """One fighter's two actions."""

    who: int
    spent: Annotated[int, Meta(ge=0, le=2)] = 0
    used: Annotated[list[Name], Meta(max_length=2)] = field(default_factory=list)
    spare: Annotated[int, Meta(ge=0, le=40)] = 0
    """Inches that a Move could not use, and that a second Move may."""
    prompted: bool = False
    """The player has been told that an action is left."""


class State(Struct):
    """Gangs go by name, and an empty name means none."""

    gangs: Annotated[list[Gang], Meta(max_length=limits.CHARACTERS)] = field(default_factory=list)
    first_choice: Name = ""
    """Who won the roll-off for deployment."""
    forward: Name = ""
    """Who has the deployment carriage nearer the Engine."""
    priority: Name = ""
    turn: Name = ""
    activation: Activation | None = None
    locked: Annotated[list[Console], Meta(max_length=2)] = field(default_factory=list)
    jammed: Annotated[list[tuple[int, Name]], Meta(max_length=2 * limits.CARS)] = field(default_factory=list)
    """Each jammed cannon, as its car's id and the feature that it is."""
    taken: Annotated[dict[int, Count], Meta(max_length=limits.CARS)] = field(default_factory=dict)
    """How much cargo has left each casket, by its car's id."""
    group: Annotated[list[int], Meta(max_length=limits.CHARACTERS)] = field(default_factory=list)
    """The fighters of a group activation that is under way."""
    smoke: Annotated[list[Count], Meta(max_length=MOST_SMOKE)] = field(default_factory=list)
    """Each cloud, in inches from the front of the Engine."""
    prompted: Annotated[int, Meta(ge=0, le=2)] = 0
    """How many gangs had yet to deploy when they were last prompted to."""


Scene = core.Scene[Sheet, State]
Fighter = Character[Sheet]

TURNS = options.choice(
    "turns", "Loose leaves turn order, actions and distances moved to the players", "strict", "loose"
)
SIX_CLIMBS_BACK = options.switch("six-climbs-back", "A natural 6 always gets back on", default=False)
CASKET_STOCK = options.number("casket-stock", "How much cargo each casket holds", "unlimited", "3", "6")
ROUND_LIMIT = options.number("round-limit", "The round after which points decide", "none", "6", "10")
CAMPAIGN = options.switch("campaign", "Work out credits, XP and Reputation at the end", default=True)
CREW_SIZE = options.number(
    "crew-size",
    "The most fighters in a crew. Standard is the carriages plus 2",
    "standard",
    "10",
    most=limits.CHARACTERS,
)
OPTIONS = (TURNS, SIX_CLIMBS_BACK, CASKET_STOCK, ROUND_LIMIT, CAMPAIGN, CREW_SIZE)

PITCH_BLACK = "pitch-black"
CONDITIONS = {
    PITCH_BLACK: "Pitch Black",
    "shooting": "{:+d} to hit with guns",
    "initiative": "{:+d} to Initiative checks",
}


def loose(scene: Scene) -> bool:
    """The bot counts its own actions even with loose turns, so they are strict while it is acting."""
    return TURNS(scene) == "loose" and not scene.state.activation
