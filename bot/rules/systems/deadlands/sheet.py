"""A character's traits and gear, and what has happened to them so far."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from bot.rules.model.scene import Name, Round, Text
from bot.rules.runtime.rolls import signed

AGILITY, SMARTS, SPIRIT, STRENGTH, VIGOR = ATTRIBUTES = ("Agility", "Smarts", "Spirit", "Strength", "Vigor")
CLIMBING = "Climbing"
DRIVING = "Driving (Locomotive)"
FIGHTING = "Fighting"
RIDING = "Riding"
SHOOTING = "Shooting"

FOURTH_WOUND = 4
MOST_CHIPS = 999
MOST_BONUS = 20
MOST_STAT = 50
MOST_WEAPON_DICE = 10

Sides = Literal[4, 6, 8, 10, 12]
Bonus = Annotated[int, Meta(ge=-MOST_BONUS, le=MOST_BONUS)]
Stat = Annotated[int, Meta(ge=0, le=MOST_STAT)]
Chips = Annotated[int, Meta(ge=0, le=MOST_CHIPS)]


class Rating(Struct, frozen=True, omit_defaults=True):
    """A trait's die: d8, or d12+1."""

    sides: Sides
    bonus: Bonus = 0

    def __str__(self) -> str:
        return f"d{self.sides}{signed(self.bonus)}"

    @property
    def half(self) -> int:
        return max(0, self.sides + self.bonus) // 2


UNSKILLED = Rating(4, -2)


class Weapon(Struct, frozen=True):
    """A gun rolls `count` dice. A hand weapon has a count of 0, and adds its one die to Strength."""

    name: Name
    count: Annotated[int, Meta(ge=0, le=MOST_WEAPON_DICE)]
    sides: Sides
    bonus: Bonus = 0

    def __str__(self) -> str:
        return f"{self.name} {self.count or 'Str+'}d{self.sides}{signed(self.bonus)}"


REVOLVER = Weapon("revolver", 2, 6)


class Edge(StrEnum):
    QUICK = "Quick"
    LEVEL_HEADED = "Level Headed"
    STEADY_HANDS = "Steady Hands"


class Injury(StrEnum):
    """What the Incapacitation roll left, from the mildest."""

    NONE = ""
    DAY = "injured for a day"
    UNTIL_HEALED = "injured until healed"
    LASTING = "lasting injury"


class Job(StrEnum):
    """Something that takes more than one command."""

    LINED_UP = "lined up to board"
    LADDER = "on the ladder"
    GOING_UNDER = "climbing under"
    CLIMBING_OUT = "climbing out"
    PIN_BY_SKILL = "easing the pin"
    PIN_BY_FORCE = "forcing the pin"
    PIN_BY_HAND = "working the coupling by hand"
    PIN_FROM_BELOW = "uncoupling from below"


class Stance(Struct, omit_defaults=True):
    """What holds only while someone stays where they are."""

    job: Job | None = None
    progress: Annotated[int, Meta(ge=0, le=3)] = 0
    """The job's failed tries, or its rounds of work done."""
    greased: bool = False
    """They have put tallow on the pin."""
    footing: bool = False
    """They have made this trip's roll to walk the roofs."""
    horse: bool = False
    """They are on the ground with their horse."""
    fell: Round | None = None
    """The round in which they hit the ground."""

    def progress_of(self, job: Job) -> int:
        return self.progress if self.job is job else 0


class Purse(Struct):
    """Fate Chips. `chips` counts them all; those that are neither red nor blue are white."""

    chips: Chips = 0
    red: Chips = 0
    blue: Chips = 0

    @property
    def white(self) -> int:
        return self.chips - self.red - self.blue


class Sheet(Purse):
    traits: Annotated[dict[Name, Rating], Meta(max_length=100)] = field(
        default_factory=lambda: dict.fromkeys(ATTRIBUTES, Rating(6))
    )
    extra: bool = False
    crew: bool = False
    edges: Annotated[list[Edge], Meta(max_length=len(Edge))] = field(default_factory=list)
    gun: Weapon | None = None
    hand_weapon: Weapon | None = None
    armour: Stat = 0
    given_toughness: Stat | None = None
    given_parry: Stat | None = None
    given_chips: Stat | None = None
    unread: Text = ""
    """What a pasted stat block held that has no use here. It is kept only until the player has been told."""

    wounds: Annotated[int, Meta(ge=0, le=FOURTH_WOUND)] = 0
    shaken: bool = False
    incapacitated: bool = False
    bleeding: bool = False
    dead: bool = False
    injury: Injury = Injury.NONE
    wheels: Stat = 0
    """The Speed Factor of a fall that the Marshal may yet rule went under the wheels."""

    stance: Stance = field(default_factory=Stance)
    worked: Round = 0
    """The last round spent on a serial roll or on work."""
    rallied: Round = 0
    """The last round whose chance to shake off Shaken has gone."""
    failed_tries: dict[Job, Annotated[int, Meta(ge=0, le=3)]] = field(default_factory=dict)
    """For each climb that is still to be made. Stepping away does not clear it."""

    def rating(self, trait: str) -> Rating:
        return self.traits.get(trait, UNSKILLED)

    @property
    def toughness(self) -> int:
        if self.given_toughness is not None:
            return self.given_toughness
        return 2 + self.rating(VIGOR).half + self.armour

    @property
    def parry(self) -> int:
        if self.given_parry is not None:
            return self.given_parry
        return 2 + (self.traits[FIGHTING].half if FIGHTING in self.traits else 0)

    @property
    def firearm(self) -> Weapon | None:
        """Anyone who has Shooting and names no gun carries a revolver."""
        return self.gun or (REVOLVER if SHOOTING in self.traits else None)

    @property
    def out(self) -> bool:
        return self.incapacitated

    @property
    def last_wound(self) -> int:
        """The wound that takes them out."""
        return 1 if self.extra else FOURTH_WOUND
