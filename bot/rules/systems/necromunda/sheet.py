"""A fighter's card, and what the battle has done to them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model import limits
from bot.rules.model.scene import Name

MOST_WEAPONS = 5
MOST_PROFILES = 20
"""Grenades and a weapon's second profiles count towards this, and not towards `MOST_WEAPONS`."""
MOST_TRAITS = 8
MOST_PERKS = 20
MOST_NOTES = 20
LABEL_LENGTH = 30

Label = Annotated[str, Meta(max_length=LABEL_LENGTH)]
OnD6 = Annotated[int, Meta(ge=2, le=6)]
On2D6 = Annotated[int, Meta(ge=2, le=12)]
Rating = Annotated[int, Meta(ge=1, le=10)]
Tally = Annotated[int, Meta(ge=0, le=10)]
Range = Annotated[int, Meta(ge=0, le=99)]
Accuracy = Annotated[int, Meta(ge=-3, le=3)]


class Status(StrEnum):
    ACTIVE = "active"
    ENGAGED = "engaged"
    PINNED = "pinned"
    SERIOUSLY_INJURED = "seriously injured"
    OUT_OF_ACTION = "out of action"
    FLED = "fled"

    @property
    def term(self) -> str:
        """As the game prints it: "Out of Action"."""
        return self.title().replace(" Of ", " of ")


_STANDING = (Status.ACTIVE, Status.ENGAGED)
_OUT = (Status.OUT_OF_ACTION, Status.FLED)


class Weapon(Struct, omit_defaults=True):
    """A gun, or with no range a close-combat weapon."""

    name: Label
    short: Range = 0
    long: Range = 0
    short_accuracy: Accuracy = 0
    long_accuracy: Accuracy = 0
    strength: Tally = 0
    """A gun's own Strength, or what a close-combat weapon adds to its wielder's."""
    ap: Annotated[int, Meta(ge=-6, le=0)] = 0
    damage: Annotated[int, Meta(ge=1, le=6)] = 1
    ammo: OnD6 = 4
    rapid_fire: Annotated[int, Meta(ge=0, le=3)] = 0
    sidearm: bool = False
    """A gun that counts as a second weapon in a fight."""
    empty: bool = False
    jammed: bool = False
    """Out of use for the battle: jammed, or for a grenade or Limited ammunition, used up."""
    traits: Annotated[list[Label], Meta(max_length=MOST_TRAITS)] = field(default_factory=list)
    stand_in: bool = False
    """Its numbers are Highball's own, in place of the published ones."""

    @property
    def stem(self) -> str:
        """The weapon's own name. A second profile is named after it: "shotgun/scatter"."""
        return self.name.partition("/")[0]

    @property
    def thrown(self) -> bool:
        """A grenade, whose `long` range is a multiple of Strength."""
        return "Grenade" in self.traits

    @property
    def melee(self) -> bool:
        return not self.long


class Sheet(Struct, kw_only=True):
    movement: Annotated[int, Meta(ge=1, le=20)]
    weapon_skill: OnD6
    ballistic_skill: OnD6
    strength: Rating
    toughness: Rating
    full_wounds: Rating
    initiative: OnD6
    attacks: Rating
    leadership: On2D6
    cool: On2D6
    willpower: On2D6
    intelligence: On2D6
    save: OnD6 | None = None
    weapons: Annotated[list[Weapon], Meta(max_length=MOST_PROFILES)] = field(default_factory=list)
    respirator: bool = False
    photo_goggles: bool = False
    leader: bool = False
    title: Label = ""
    credits: Annotated[int, Meta(ge=0, le=9_999)] = 0
    perks: Annotated[list[Label], Meta(max_length=MOST_PERKS)] = field(default_factory=list)
    """Armour and skills, by name."""
    notes: Annotated[list[Name], Meta(max_length=MOST_NOTES)] = field(default_factory=list)
    """Whatever else the card lists, which no rule here plays."""
    cannot_shoot: bool = False
    """The card has a dash for BS."""

    wounds: Tally
    """The Wounds that are left."""
    flesh_wounds: Tally = 0
    status: Status = Status.ACTIVE
    broken: bool = False
    engaged_with: Annotated[list[int], Meta(max_length=limits.CHARACTERS)] = field(default_factory=list)
    """Their opponents' ids, the latest last."""
    inch: Annotated[int, Meta(ge=0, le=8)] = 4
    """How far they are from the front of their carriage."""
    placed: bool = False
    """They were put somewhere on purpose, so deployment leaves them there."""
    ready: bool = False
    aiming: bool = False
    fired: bool = False
    """They have fired this round, which shows them up in the dark."""
    in_cover: bool = False
    ablaze: bool = False
    dazzled: bool = False
    """A Flash has caught them, and they have not been activated since."""
    misses_a_round: bool = False
    """They will not be Ready next round."""
    mustered: Name = ""
    """The gang for which this card was accepted. Editing the card clears it."""

    @property
    def toughness_now(self) -> int:
        return self.toughness - self.flesh_wounds

    @property
    def out(self) -> bool:
        return self.status in _OUT

    @property
    def standing(self) -> bool:
        return self.status in _STANDING

    @property
    def guns(self) -> list[Weapon]:
        return [weapon for weapon in self.weapons if not weapon.melee]

    @property
    def arms(self) -> list[list[Weapon]]:
        return by_weapon(self.weapons)

    def profiles_of(self, weapon: Weapon) -> list[Weapon]:
        """A weapon's profiles, which share its ammunition."""
        return next(arm for arm in self.arms if any(profile is weapon for profile in arm))


def by_weapon(profiles: list[Weapon]) -> list[list[Weapon]]:
    """Profiles gathered by weapon. A second profile follows its first."""
    arms: list[list[Weapon]] = []
    for profile in profiles:
        first = arms[-1][0] if arms else None
        if first and profile.stem == first.stem and profile.name not in (profile.stem, first.name):
            arms[-1].append(profile)
        else:
            arms.append([profile])
    return arms
