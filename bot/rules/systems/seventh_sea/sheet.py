"""A character's Traits, knacks, weapons and wounds, and what this Round has done to them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, field

from bot.rules.model.scene import Name, Round
from bot.rules.train.ways import Place

MOST_RANK = 10
MOST_BRUTES = 20
MOST_COUNT = 999
LAST_PHASE = 10
MOST_GUNS = 12
MOST_KNACKS = 60
MOST_NOTES = 30

TraitRank = Annotated[int, Meta(ge=1, le=MOST_RANK)]
KnackRank = Annotated[int, Meta(ge=0, le=MOST_RANK)]
Brutes = Annotated[int, Meta(ge=0, le=MOST_BRUTES)]
Count = Annotated[int, Meta(ge=0, le=MOST_COUNT)]
Phase = Annotated[int, Meta(ge=1, le=LAST_PHASE)]


class Trait(StrEnum):
    BRAWN = "brawn"
    FINESSE = "finesse"
    WITS = "wits"
    RESOLVE = "resolve"
    PANACHE = "panache"


class Knack(StrEnum):
    ATTACK = "attack"
    """Serves for any weapon whose own knack is not on the sheet."""
    FENCING = "fencing"
    HEAVY_WEAPON = "heavy-weapon"
    KNIFE = "knife"
    PUGILISM = "pugilism"
    FIREARMS = "firearms"
    PARRY = "parry"
    FOOTWORK = "footwork"
    BALANCE = "balance"
    CLIMBING = "climbing"
    DRIVE_CARRIAGE = "drive-carriage"
    LEAPING = "leaping"
    RIDE = "ride"
    ROLLING = "rolling"
    SPRINTING = "sprinting"
    SWINGING = "swinging"
    RELOAD = "reload"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title()


class Kind(StrEnum):
    HERO = "hero"
    VILLAIN = "villain"
    HENCHMAN = "henchman"
    BRUTES = "brutes"


@dataclass(frozen=True)
class Profile:
    rolled: int
    kept: int
    knack: Knack
    brute_wounds: int
    """The Flesh Wounds of each hit that a Brute squad lands with it."""
    large: bool = False
    parries: bool = False
    reload: int = 0
    """The actions that it takes to reload, for a gun."""

    @property
    def firearm(self) -> bool:
        return self.knack is Knack.FIREARMS


class Weapon(StrEnum):
    FENCING_SWORD = "fencing sword"
    HEAVY_WEAPON = "heavy weapon"
    KNIFE = "knife"
    FISTS = "fists"
    PISTOL = "pistol"
    MUSKET = "musket"

    @property
    def profile(self) -> Profile:
        return _PROFILES[self]


_PROFILES = {
    Weapon.FENCING_SWORD: Profile(2, 2, Knack.FENCING, 6, large=True, parries=True),
    Weapon.HEAVY_WEAPON: Profile(3, 2, Knack.HEAVY_WEAPON, 9, large=True, parries=True),
    Weapon.KNIFE: Profile(1, 2, Knack.KNIFE, 3, parries=True),
    Weapon.FISTS: Profile(0, 1, Knack.PUGILISM, 3),
    Weapon.PISTOL: Profile(4, 3, Knack.FIREARMS, 6, reload=20),
    Weapon.MUSKET: Profile(5, 3, Knack.FIREARMS, 9, large=True, reload=30),
}


class Tally(Struct, omit_defaults=True):
    """What the balance roll at the Round's end is made from."""

    hits: Count = 0
    dramatic_wounds: Count = 0
    hit_on_roof: bool = False
    defended_on_roof: bool = False
    defended: bool = False


class Sheet(Struct):
    kind: Kind = Kind.HERO
    brawn: TraitRank = 2
    finesse: TraitRank = 2
    wits: TraitRank = 2
    resolve: TraitRank = 2
    panache: TraitRank = 2
    knacks: dict[Knack, KnackRank] = field(default_factory=dict)
    weapons: Annotated[list[Weapon], Meta(min_length=1, max_length=len(Weapon))] = field(
        default_factory=lambda: [Weapon.FISTS]
    )
    catches: bool = True
    drama: Count | None = None
    """Drama dice at the start, where the sheet gives a number."""
    drama_spent: Count = 0
    brutes: Brutes = 0
    brutes_down: Brutes = 0
    threat: TraitRank = 1
    flesh_wounds: Count = 0
    dramatic_wounds: Count = 0
    action_dice: Annotated[list[Phase], Meta(max_length=MOST_RANK)] = field(default_factory=list)
    """Unspent, lowest first."""
    held: KnackRank = 0
    """How many of the lowest action dice are being held."""
    tally: Tally = field(default_factory=Tally)
    fell: Round | None = None
    """The Round of the fall that put them on the ground."""
    parries: dict[Weapon, KnackRank] = field(default_factory=dict)
    """Parry with each blade, where it is not the same for all."""
    other_knacks: Annotated[dict[Name, KnackRank], Meta(max_length=MOST_KNACKS)] = field(default_factory=dict)
    notes: Annotated[list[Name], Meta(max_length=MOST_NOTES)] = field(default_factory=list)
    """Advantages and the like, which no rule plays."""
    guns: dict[Weapon, Annotated[int, Meta(ge=2, le=MOST_GUNS)]] = field(default_factory=dict)
    """How many of a gun they carry, where it is more than one."""
    fired: dict[Weapon, Count] = field(default_factory=dict)
    """How many of each gun are empty."""
    reloading: dict[Weapon, Count] = field(default_factory=dict)
    """The actions spent so far on the next one."""
    dropped: dict[Weapon, Place | None] = field(default_factory=dict)
    """Where each weapon lies that was knocked from their hand. None is lost."""
    seized: Annotated[list[Weapon], Meta(max_length=len(Weapon))] = field(default_factory=list)
    """Weapons taken from others."""
    tagged: Annotated[int, Meta(ge=-MOST_COUNT, le=MOST_COUNT)] = 0
    """Drama dice won or lost by Tagging."""
    open_until: Annotated[int, Meta(ge=0, le=LAST_PHASE + 1)] = 0
    """The last Phase in which a Pommel Strike leaves their guard open. 11 is next Round's first."""
    half_acted: bool = False
    """They have taken a half-action since they last spent a die."""
    done: bool = False
    """They keep what is left of this Round's dice for defense."""

    def trait(self, trait: Trait) -> int:
        rank: int = getattr(self, trait)
        return rank

    def rank(self, knack: Knack) -> int:
        return self.knacks.get(knack, 0)

    def attack_knack(self, weapon: Weapon) -> Knack:
        return weapon.profile.knack if weapon.profile.knack in self.knacks else Knack.ATTACK

    @property
    def roof_knack(self) -> Knack:
        """The better of Balance and Drive Carriage."""
        return max(Knack.BALANCE, Knack.DRIVE_CARRIAGE, key=self.rank)

    @property
    def arms(self) -> list[Weapon]:
        """The weapons that they have to hand."""
        kept = (weapon for weapon in self.weapons if weapon not in self.dropped)
        return list(dict.fromkeys([*kept, *self.seized])) or [Weapon.FISTS]

    @property
    def blades(self) -> list[Weapon]:
        return [weapon for weapon in self.arms if weapon.profile.parries]

    @property
    def blade(self) -> Weapon | None:
        """The weapon that they parry best with."""
        return max(self.blades, key=self.parry, default=None)

    def parry(self, blade: Weapon) -> int:
        return self.parries.get(blade, self.rank(Knack.PARRY))

    def shots(self, gun: Weapon) -> int:
        return max(0, self.guns.get(gun, 1) - self.fired.get(gun, 0))

    def rearm(self) -> None:
        self.fired, self.reloading, self.dropped, self.seized = {}, {}, {}, []

    def ready(self, weapon: Weapon) -> bool:
        """Whether a weapon can be used now: a gun must be loaded."""
        return not weapon.profile.firearm or self.shots(weapon) > 0

    @property
    def drama_left(self) -> int:
        usual = min(map(self.trait, Trait)) if self.kind is Kind.HERO else 0
        return max(0, (usual if self.drama is None else self.drama) + self.tagged - self.drama_spent)

    @property
    def squad(self) -> bool:
        return self.kind is Kind.BRUTES

    @property
    def standing(self) -> int:
        return self.brutes - self.brutes_down

    @property
    def knocked_out_at(self) -> int:
        return self.resolve * (1 if self.kind is Kind.HENCHMAN else 2)

    @property
    def crippled(self) -> bool:
        return not self.squad and self.dramatic_wounds >= self.resolve

    @property
    def out(self) -> bool:
        return self.standing <= 0 if self.squad else self.dramatic_wounds >= self.knocked_out_at
