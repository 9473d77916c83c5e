"""A character's traits and gear, and what has happened to them so far."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from bot.rules.model import limits
from bot.rules.model.scene import Name, Round, Text
from bot.rules.runtime.rolls import signed

AGILITY, SMARTS, SPIRIT, STRENGTH, VIGOR = ATTRIBUTES = ("Agility", "Smarts", "Spirit", "Strength", "Vigor")
CLIMBING = "Climbing"
DRIVING = "Driving (Locomotive)"
FIGHTING = "Fighting"
RIDING = "Riding"
SHOOTING = "Shooting"
THROWING = "Throwing"
ARCANE_SKILLS = (
    "Spellcasting",
    "Faith",
    "Hexslinging",
    "Tribal Medicine",
    "Weird Science",
    "Focus",
    "Psionics",
)
_OTHER_SKILLS = (
    "Academics, Battle, Boating, Common Knowledge, Faith, Gambling, Guts, Healing, Intimidation, "
    "Investigation, Knowledge, Language, Lockpicking, Notice, Occult, Performance, Persuasion, Piloting, "
    "Repair, Research, Science, Spellcasting, Stealth, Streetwise, Survival, Swimming, Taunt, Thievery, "
    "Throwing, Tracking, Trade, Hexslinging, Tribal Medicine, Weird Science, Focus, Psionics"
)
TRAITS = (*ATTRIBUTES, CLIMBING, DRIVING, FIGHTING, RIDING, SHOOTING, *_OTHER_SKILLS.split(", "))

_LINKED = {
    AGILITY: "Boating, Driving, Fighting, Lockpicking, Piloting, Riding, Shooting, Stealth, Swimming, "
    "Thievery, Throwing, Climbing",
    SPIRIT: "Faith, Focus, Guts, Intimidation, Performance, Persuasion, Tribal Medicine",
}
_ATTRIBUTE_OF = {skill: attribute for attribute, skills in _LINKED.items() for skill in skills.split(", ")}


def linked(trait: str) -> str:
    """The attribute behind a trait. Ruling: it is Smarts for any skill that the rules do not name."""
    return trait if trait in ATTRIBUTES else _ATTRIBUTE_OF.get(trait.partition(" (")[0], SMARTS)


FOURTH_WOUND = 4
MOST_CHIPS = 999
MOST_BONUS = 20
MOST_STAT = 50
MOST_WEAPON_DICE = 10
MOST_WEAPONS = 8
MOST_EDGES = 50
MOST_ROF = 6
MOST_SHOTS = 200
USUAL_POWER_POINTS = 10

Sides = Literal[4, 6, 8, 10, 12]
Bonus = Annotated[int, Meta(ge=-MOST_BONUS, le=MOST_BONUS)]
Stat = Annotated[int, Meta(ge=0, le=MOST_STAT)]
Chips = Annotated[int, Meta(ge=0, le=MOST_CHIPS)]
RoF = Annotated[int, Meta(ge=1, le=MOST_ROF)]
Shots = Annotated[int, Meta(ge=0, le=MOST_SHOTS)]
Reload = Annotated[int, Meta(ge=1, le=3)]
_Few = Meta(max_length=limits.CHARACTERS)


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


class Tag(StrEnum):
    HANDGUN = "handgun"
    SINGLE_ACTION = "single-action"
    DOUBLE_ACTION = "double-action"
    SCATTER = "scatter"
    AUTOMATIC = "automatic"
    MOUNTED = "mounted"
    THROWN = "thrown"
    TRADEMARK = "trademark"


_HANDGUN_TAGS = frozenset({Tag.HANDGUN, Tag.SINGLE_ACTION, Tag.DOUBLE_ACTION})
_HANDGUN_NAMES = re.compile("pistol|revolver|derringer", re.IGNORECASE)


class Weapon(Struct, frozen=True):
    """A gun rolls `count` dice. A hand weapon has a count of 0, and adds its die, if any, to Strength."""

    name: Name
    count: Annotated[int, Meta(ge=0, le=MOST_WEAPON_DICE)]
    sides: Literal[0, 4, 6, 8, 10, 12]
    bonus: Bonus = 0
    ap: Stat = 0
    rof: RoF = 1
    shots: Shots = 0
    """With none given, shots are not counted."""
    reload: Reload = 1
    tags: Annotated[tuple[Tag, ...], Meta(max_length=len(Tag))] = ()

    def __str__(self) -> str:
        dice = f"{self.count or 'Str+'}d{self.sides}" if self.sides else "Str"
        return f"{self.name} {dice}{signed(self.bonus)}"

    @property
    def details(self) -> list[str]:
        numbers = {
            "AP": self.ap,
            "RoF": self.rof if self.rof > 1 else 0,
            "shots": self.shots,
            "Reload": self.reload if self.reload > 1 else 0,
        }
        return [*(f"{name} {number}" for name, number in numbers.items() if number), *self.tags]

    @property
    def handgun(self) -> bool:
        return not _HANDGUN_TAGS.isdisjoint(self.tags) or bool(_HANDGUN_NAMES.search(self.name))

    @property
    def single_action(self) -> bool:
        """Ruling: so is any revolver or six-shot handgun that is not marked as something else."""
        revolver = self.handgun and (self.shots == 6 or "revolver" in self.name.lower())
        return Tag.SINGLE_ACTION in self.tags or (
            revolver and self.rof == 1 and Tag.DOUBLE_ACTION not in self.tags
        )


REVOLVER = Weapon("revolver", 2, 6)


def guns_first(weapons: Iterable[Weapon]) -> list[Weapon]:
    return sorted(weapons, key=lambda weapon: not weapon.count)


class Edge(StrEnum):
    """The Edges that programs may know by name. All of them are in perks.toml."""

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


class Turn(Struct, omit_defaults=True):
    """What someone has done with one round's turn."""

    declared: Annotated[int, Meta(ge=1, le=4)] = 1
    taken: Annotated[list[Text], Meta(max_length=4)] = field(default_factory=list)
    moved: bool = False
    ran: bool = False
    reloaded: bool = False
    """Speed Load has been used."""
    attempting: bool = False
    """The next check that they roll is an action of their own, such as a move from their sheet."""
    over: bool = False
    first_strikes: Annotated[int, Meta(ge=0)] = 0


class Trouble(StrEnum):
    """Why a weapon cannot be used."""

    DROPPED = "dropped"
    THROWN = "thrown"
    JAMMED = "jammed"


class Spell(Struct, frozen=True):
    """A power that its caster keeps up, as a condition on its target."""

    power: Name
    target: int
    condition: Name
    paid_until: Round


class Fight(Struct, omit_defaults=True):
    """What a fight leaves on someone besides wounds. Other characters go by id."""

    spent: Annotated[dict[Name, Shots], _Few] = field(default_factory=dict)
    """Shots by the gun's name, sticks of dynamite and Power Points."""
    loading: Annotated[dict[Name, Reload], _Few] = field(default_factory=dict)
    trouble: Annotated[dict[Name, Trouble], _Few] = field(default_factory=dict)
    in_hand: Annotated[list[Name], Meta(max_length=2)] = field(default_factory=list)
    struck_at: Annotated[dict[int, Round], _Few] = field(default_factory=dict)
    """When they last made a Fighting attack on each foe."""
    held_by: int | None = None
    upper_hand: int | None = None
    """Whom they have beaten in a test of will."""
    guard: Annotated[int, Meta(ge=0)] = 0
    """The total of a full defence."""
    help: Annotated[dict[Name, Bonus], _Few] = field(default_factory=dict)
    """What friends have added to their next roll of a trait."""
    treated_by: Annotated[list[int], _Few] = field(default_factory=list)
    spells: Annotated[list[Spell], _Few] = field(default_factory=list)
    horse_follows: bool = False
    """They left their horse to come aboard."""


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
    edges: Annotated[list[Name], Meta(max_length=MOST_EDGES)] = field(default_factory=list)
    """Edges, Hindrances, powers and gear. A name that no rule plays is a note."""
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

    more_weapons: Annotated[list[Weapon], Meta(max_length=MOST_WEAPONS)] = field(default_factory=list)
    """Those after the first gun and the first hand weapon."""
    unarmed: bool = False
    """The sheet says so, which is more than naming no weapon."""
    dynamite: Stat = 0
    power_points: Stat = USUAL_POWER_POINTS
    fight: Fight = field(default_factory=Fight)
    turn: Turn = field(default_factory=Turn)

    def rating(self, trait: str) -> Rating:
        return self.traits.get(trait, UNSKILLED)

    def best(self, *traits: str) -> str:
        """Whichever has the biggest die. The first wins a tie."""
        return max(traits, key=lambda trait: self.rating(trait).half)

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
    def weapons(self) -> list[Weapon]:
        """Those that the sheet names, guns first."""
        named = [weapon for weapon in (self.gun, self.hand_weapon) if weapon]
        return guns_first(named + self.more_weapons) if self.more_weapons else named

    def arm(self, weapons: list[Weapon]) -> None:
        self.gun = next((weapon for weapon in weapons if weapon.count), None)
        self.hand_weapon = next((weapon for weapon in weapons if not weapon.count), None)
        more = (weapon for weapon in weapons if weapon not in (self.gun, self.hand_weapon))
        self.more_weapons = guns_first(more)

    @property
    def out(self) -> bool:
        return self.incapacitated

    @property
    def last_wound(self) -> int:
        """The wound that takes them out."""
        return 1 if self.extra else FOURTH_WOUND
