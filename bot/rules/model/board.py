"""What the players see of a scene. The text board and the picture are both made from this alone."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.model.route import Terrain
from bot.rules.model.scene import Zone


class Setting(StrEnum):
    """The landscape and palette."""

    FRONTIER = "frontier"
    HIVE = "hive"
    ROAD = "road"
    HIGHLANDS = "highlands"
    CAMPAIGN = "campaign"


class Shape(StrEnum):
    """What a car looks like."""

    LOCOMOTIVE = "locomotive"
    TENDER = "tender"
    COACH = "coach"
    BOXCAR = "boxcar"
    FLATCAR = "flatcar"
    CABOOSE = "caboose"
    HIVE_ENGINE = "hive-engine"
    TANKER = "tanker"
    FLATBED = "flatbed"
    CARRIAGE = "carriage"
    """Horse-drawn, with its team in front."""
    WAGON = "wagon"
    """Open, with low sides."""
    GUN_WAGON = "gun-wagon"


class Fitting(StrEnum):
    """Something drawn on a car."""

    ARMOUR = "armour"
    HATCH = "hatch"
    CASKET = "casket"
    CANNON_FRONT = "cannon-front"
    CANNON_REAR = "cannon-rear"
    CANNON_JAMMED = "cannon-jammed"
    CONSOLE = "console"
    """At the car's rear end."""
    CONSOLE_LOCKED = "console-locked"
    DEPLOYMENT = "deployment"


@dataclass(frozen=True)
class CarView:
    number: int
    name: str
    shape: Shape
    fittings: tuple[Fitting, ...] = ()
    adrift: str = ""
    """On the first car of an uncoupled section, that section's speed: "10 mph"."""
    behind: str = ""
    """And on that car, how far the section has fallen back: "88 yards behind"."""
    scenery: Terrain | None = None
    wrecked: bool = False


@dataclass(frozen=True)
class Health:
    """How a character is doing, in the system's own terms."""

    text: str = ""
    """For the text board: "Shaken, 2 wounds". Empty when there is nothing to tell."""
    badge: str = ""
    """For the token, in at most three characters: the wounds taken, or the hit points or figures left."""
    hurt: bool = False
    """The badge is bad news."""
    dazed: bool = False
    """Shaken, Pinned, Crippled: still in the fight, but hampered."""
    down: bool = False
    """Out of the fight."""

    @property
    def dead(self) -> bool:
        """A system says so by starting its text with the word."""
        return self.down and self.text.casefold().startswith("dead")


@dataclass(frozen=True)
class Token:
    name: str
    side: str
    car: int
    zone: Zone
    place: str
    """Where, in words: "car 3 roof"."""
    health: Health = Health()
    up: bool = False
    along: float | None = None
    """How far back along its car, from 0 to 1, where the system measures that."""
    at: int | None = None
    """The distance along the `Track`, for someone who stands beside it."""
    friend: bool = False
    """On the players' side."""
    conditions: tuple[str, ...] = ()
    carrying: tuple[str, ...] = ()
    escaped: bool = False


@dataclass(frozen=True)
class ThingView:
    name: str
    kind: str
    car: int
    zone: Zone
    place: str
    locked: bool = False
    holds: str = ""


@dataclass(frozen=True)
class GoalView:
    side: str
    text: str
    progress: str = ""
    met: bool = False
    failed: bool = False
    optional: bool = False


@dataclass(frozen=True)
class Landmark:
    """A feature of the route, measured from the train. One that the train is in starts at 0."""

    name: str
    kind: Terrain
    start: int
    end: int
    dangerous: bool = False


@dataclass(frozen=True)
class Outlook:
    """The line ahead."""

    landmarks: tuple[Landmark, ...]
    pace: int
    """How far the train goes in a round."""
    unit: str = "yards"


@dataclass(frozen=True)
class Stretch:
    length: int
    climb: bool = False
    bend: bool = False
    poor: bool = False
    station: bool = False


@dataclass(frozen=True)
class Track:
    """The whole line, for a system that measures where the train is on it."""

    stretches: tuple[Stretch, ...]
    front: int
    """Where the locomotive is."""
    rear: int
    forwards: bool = True
    """Whether it is heading towards greater distances."""
    blocks: tuple[int, ...] = ()
    unit: str = "cm"


@dataclass(frozen=True)
class Turn:
    """One entry in the turn order."""

    name: str
    mark: str = ""
    """What put it there: a card, a phase, a die."""
    up: bool = False
    done: bool = False


@dataclass(frozen=True)
class Board:
    """Hidden characters are never in it."""

    title: str
    setting: Setting
    round: int
    speed: str
    moving: bool
    cars: tuple[CarView, ...]
    tokens: tuple[Token, ...] = ()
    hazard: str = ""
    order: tuple[Turn, ...] = ()
    notes: tuple[str, ...] = ()
    """Short lines on the state of play: the score, a countdown, what lies ahead."""
    track: Track | None = None
    result: str = ""
    calm: bool = False
    """The hazard is one that does nothing."""
    briefing: str = ""
    goals: tuple[GoalView, ...] = ()
    outcome: str = ""
    """Who has won. Unless there is a `result` too, play may go on."""
    things: tuple[ThingView, ...] = ()
    outlook: Outlook | None = None
    night: bool = False
    dazed_word: str = "hampered"
