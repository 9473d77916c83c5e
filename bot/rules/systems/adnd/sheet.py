"""A character or a monster, and the numbers that follow from their sheet."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from bot.rules.model.perks import MOST_PERKS
from bot.rules.model.scene import Name, Round
from bot.rules.systems.adnd import tables
from bot.rules.systems.adnd.plans import Cast, Deed, Move, Plan
from bot.rules.systems.adnd.tables import Armour, Class
from bot.rules.systems.adnd.weapons import Plus, Weapon

DEATH = -10
MOST_HP = 999
MOST_WEAPONS = 8
MOST_SPELLS = 30
MOST_NOTES = 12
NOTE_LENGTH = 80
MOST_MORALE_CHECKS = 2
USUAL_SCORE = 10
ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
MARKS = ("large", "undead", "mindless", "leader")

_Score = Annotated[int, Meta(ge=3, le=18)] | None
_Spells = Annotated[tuple[Name, ...], Meta(max_length=MOST_SPELLS)]


class Race(StrEnum):
    HUMAN = "human"
    DWARF = "dwarf"
    ELF = "elf"
    GNOME = "gnome"
    HALF_ELF = "half-elf"
    HALFLING = "halfling"
    HALF_ORC = "half-orc"
    GIANT = "giant"


class HitDice(Struct, frozen=True):
    dice: Annotated[int, Meta(ge=0, le=99)]
    """Zero for less than one."""
    plus: Annotated[int, Meta(ge=-99, le=99)] = 0

    @property
    def under_one(self) -> bool:
        return (self.dice, self.plus) < (1, 0)


class Sheet(Struct, kw_only=True, omit_defaults=True):
    hp: Annotated[int, Meta(ge=-MOST_HP, le=MOST_HP)]
    max_hp: Annotated[int, Meta(ge=1, le=MOST_HP)]
    profession: Class | None = None
    """A monster has none."""
    level: Annotated[int, Meta(ge=0, le=99)] = 1
    hit_dice: HitDice | None = None
    stated_thac0: Annotated[int, Meta(ge=1, le=30)] | None = None
    stated_ac: Annotated[int, Meta(ge=-10, le=14)] | None = None
    dexterity: Annotated[int, Meta(ge=3, le=18)] = 10
    armour: Armour = Armour.NONE
    armour_plus: Plus = 0
    shield: Plus | None = None
    """Its magical plus, or None for no shield."""
    ring: Plus = 0
    race: Race | None = None
    move: Annotated[int, Meta(ge=0, le=48)] = 12
    attacks_in_two_rounds: Annotated[int, Meta(ge=2, le=16)] = 2
    to_hit: Plus = 0
    damage: Annotated[int, Meta(ge=-20, le=20)] = 0
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MOST_WEAPONS)] = ()
    strength: _Score = None
    percentile: Annotated[int, Meta(ge=0, le=100)] = 0
    """What follows a Strength of 18. 100 is written 00."""
    intelligence: _Score = None
    wisdom: _Score = None
    constitution: _Score = None
    charisma: _Score = None
    large: bool = False
    undead: bool = False
    mindless: bool = False
    leader: bool = False
    spells: _Spells = ()
    """One entry for each time that a spell is memorised."""
    notes: Annotated[
        tuple[Annotated[str, Meta(max_length=NOTE_LENGTH)], ...], Meta(max_length=MOST_NOTES)
    ] = ()

    # How the fight has left them
    plan: Plan | None = None
    prepared_in: Round | None = None
    """The round in which they readied a shot."""
    extra_attack: bool = False
    """At a rate such as 3/2, whether their next round of melee is the longer one."""
    aided: bool = False
    fell: Round | None = None
    """The round in which they left the train for the ground."""
    spent: Annotated[tuple[Name, ...], Meta(max_length=MOST_SPELLS + MOST_PERKS)] = ()
    """The spells that they have cast or lost."""
    shot_in: Round | None = None
    """The round in which they last shot a weapon that takes a round to reload."""
    morale_checks: Annotated[int, Meta(ge=0, le=MOST_MORALE_CHECKS)] = 0

    @property
    def thac0(self) -> int:
        if self.stated_thac0 is not None:
            return self.stated_thac0
        if self.hit_dice:
            return tables.monster_thac0(self.hit_dice.dice, self.hit_dice.plus)
        return tables.class_thac0(self.profession or Class.FIGHTER, self.level)

    @property
    def size(self) -> HitDice:
        """Their Hit Dice. A level counts as one, and a monster with only a THAC0 has what that implies."""
        if self.profession:
            return HitDice(self.level)
        return self.hit_dice or HitDice(tables.hit_dice_for(self.thac0))

    @property
    def arcane(self) -> bool:
        return self.profession in (Class.MAGIC_USER, Class.ILLUSIONIST)

    @property
    def might(self) -> tuple[int, int]:
        """What Strength adds to hit, and to damage."""
        return tables.strength_bonus(self.strength or USUAL_SCORE, self.percentile)

    @property
    def armour_class(self) -> int:
        """Ruling: a stated AC is final, as in a monster's entry."""
        if self.stated_ac is not None:
            return self.stated_ac
        shield = 0 if self.shield is None else 1
        return tables.ARMOUR_CLASS[self.armour] - shield - self.magic + self.dodge

    def boulder_class(self, *, surprised: bool = False) -> int:
        """Ruling: a shield's own point is armour, and the surprised keep only a Dexterity penalty."""
        dodge = max(0, self.dodge) if surprised else self.dodge
        return tables.ARMOUR_CLASS[Armour.NONE] - self.magic + dodge

    @property
    def magic(self) -> int:
        return self.armour_plus + (self.shield or 0) + self.ring

    @property
    def dodge(self) -> int:
        return tables.DEXTERITY_DEFENCE.get(self.dexterity, 0)

    @property
    def attacks(self) -> int:
        """How many come in their next round of melee."""
        fewer = self.attacks_in_two_rounds // 2
        return self.attacks_in_two_rounds - fewer if self.extra_attack else fewer

    @property
    def feet(self) -> int:
        """A whole round's movement."""
        return self.move * 10

    @property
    def down(self) -> bool:
        return self.hp <= 0

    @property
    def out(self) -> bool:
        return self.down

    @property
    def dead(self) -> bool:
        return self.hp <= (DEATH if self.profession else 0)

    @property
    def bleeding(self) -> bool:
        return self.down and not (self.dead or self.aided)

    @property
    def prepared(self) -> bool:
        return self.prepared_in is not None

    @property
    def deed(self) -> Deed | None:
        return self.plan.deed if self.plan else None

    @property
    def declared_move(self) -> Move | None:
        return self.plan.move if self.plan else None

    def drop_deed(self) -> None:
        self.plan = Plan(self.declared_move) if self.declared_move else None

    def abandon(self) -> None:
        """Drop the whole plan. A spell that was begun is used up."""
        if isinstance(cast := self.deed, Cast):
            self.spent = (*self.spent, cast.spell)[-MOST_SPELLS - MOST_PERKS :]
        self.plan = None

    def drop_move(self) -> None:
        self.plan = Plan(deed=self.deed) if self.deed else None
