"""What a scene tracks besides its cars and units. Every distance is in the scene's own measure."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model import limits, options
from bot.rules.model import scene as core
from bot.rules.model.scene import Character, Name
from bot.rules.systems.hove.sheet import FURTHEST, Position, Sheet

MOST_SECTIONS = 20
MOST_BLOCKS = 10
CREW_TURNS = 3

MOVEMENT = options.choice("movement", "How the train's move is found", "momentum", "dice", "grid")
FIRE = options.choice("fire", "Roll fire by the house rule, or leave it to the umpire", "roll", "umpire")
VICTORY = options.choice(
    "victory",
    "The umpire ends the game, or the run does: the far end, a capture or a wreck (house rule)",
    "umpire",
    "run",
)


class Throttle(StrEnum):
    STOP = "stop"
    NORMAL = "normal"
    HIGH = "high"


class Deed(StrEnum):
    """What the train can do with its activation, worded to follow "the train has"."""

    MOVE = "moved"
    FIRE = "fired"
    LOAD = "loaded"
    UNLOAD = "unloaded"
    CLEAR = "set its crew to work"


class Section(Struct, omit_defaults=True):
    length: Annotated[int, Meta(ge=1, le=FURTHEST)]
    climb: bool = False
    bend: bool = False
    poor: bool = False
    station: bool = False


class Block(Struct):
    """An obstruction on the line."""

    at: Position
    work: Annotated[int, Meta(ge=0, lt=CREW_TURNS)] = 0
    """The turns that the train's crew has spent on it."""


class State(Struct):
    wheels: Name = "0-6-0"
    line: Annotated[list[Section], Meta(min_length=1, max_length=MOST_SECTIONS)] = field(
        default_factory=lambda: [Section(200)]
    )
    in_areas: bool = False
    """Whether distances are in grid areas rather than cm."""
    rear: Position = 0
    """Where the last vehicle ends. The locomotive always faces away from 0."""
    reversing: bool = False
    throttle: Throttle = Throttle.STOP
    halted: bool = False
    """This turn's move, whose length is still the scene's speed, ended at a stand."""
    wrecked: bool = False
    deeds: Annotated[list[Deed], Meta(max_length=len(Deed))] = field(default_factory=list)
    """What the train has done this turn."""
    holder: Name = ""
    """The side that holds the train, once one does."""
    gunners_lost: Annotated[dict[int, Annotated[int, Meta(ge=0, le=99)]], Meta(max_length=limits.CARS)] = (
        field(default_factory=dict)
    )
    """By the gun wagon's id."""
    blocks: Annotated[list[Block], Meta(max_length=MOST_BLOCKS)] = field(default_factory=list)
    swept: Annotated[list[Position], Meta(max_length=MOST_BLOCKS)] = field(default_factory=list)
    """Obstructions that a change to the train or the line has removed, until the table has been told."""
    left_alone: bool = False
    """Whoever runs the train has said that it does no more this turn."""


Scene = core.Scene[Sheet, State]
Unit = Character[Sheet]


def moving(scene: Scene) -> bool:
    return scene.speed > 0 and not scene.state.halted
