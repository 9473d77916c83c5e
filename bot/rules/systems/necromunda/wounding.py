"""From hits to harm, as procedures over plain values: wound, save, Damage, then Injury dice."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from bot.rules.runtime.rolls import Dice
from bot.rules.systems.necromunda.rolls import Injury, InjuryDice, MarkedPool, Pool, Recovery, Whether
from bot.rules.systems.necromunda.summed import Roller

NO_SAVE = 7
RESPIRATOR = 2
CATCHES_FIRE = 4
_MOST_INJURY_DICE = 30


class Test(Enum):
    """What decides whether a hit does harm."""

    WOUND = auto()
    SURE = auto()
    TOXIN = auto()
    GAS = auto()
    WEB = auto()
    HARMLESS = auto()


@dataclass(frozen=True, slots=True)
class Victim:
    toughness: int
    wounds: int
    respirator: bool = False
    grit: bool = False
    name: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Blow:
    """One hit on one victim, with every modifier worked in. The texts name those, for the log."""

    strength: int
    damage: int = 1
    save: int = NO_SAVE
    test: Test = Test.WOUND
    rending: int = 0
    scattershot: bool = False
    melta: bool = False
    pulverise: bool = False
    dodge: bool = False
    why: str = field(default="", compare=False)
    save_why: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Attack:
    """What one weapon does to one victim."""

    weapon: str
    blow: Blow
    on_six: Blow | None = None
    """The blow of a natural 6 to hit, where a 6 matters."""
    knocks_on: int = 0
    """The hit die that brings Knockback, or 0 for a weapon without it."""
    blocked: bool = False
    blaze: bool = False

    @property
    def marks(self) -> tuple[int, ...]:
        """The faces of a hit die at which something more happens."""
        return tuple(sorted({self.knocks_on, 6 if self.on_six else 0} - {0}))

    def knocks(self, face: int) -> bool:
        return 0 < self.knocks_on <= face

    def blow_of(self, face: int) -> Blow:
        blow = self.on_six if self.on_six and face == 6 else self.blow
        if self.blocked and self.knocks(face):
            return replace(blow, damage=blow.damage + 1, why=f"{blow.why} (+1 Damage: Knockback is blocked)")
        return blow


class Harm(NamedTuple):
    damage: int = 0
    """No more than the Wounds that were left, but at least 1 if any got through."""
    injury: Injury | None = None
    webbed: bool = False


class Fate(NamedTuple):
    """All that an attack did to one victim. Weapons go by name."""

    hit_by: frozenset[str] = frozenset()
    sixes: frozenset[str] = frozenset()
    knocked: bool = False
    ablaze: bool = False
    harm: Harm = Harm()


class _Toll(NamedTuple):
    """What got past the save."""

    damage: int = 0
    injury_dice: int = 0
    webbed: bool = False


class _Telling(NamedTuple):
    """What is true of some blow that got through."""

    heavy: bool
    """Its Damage was above 1."""
    melta: bool
    pulverise: bool


Hits = tuple[tuple[Attack, int], ...]
"""Each hit's attack, with the face of its hit die."""


def to_wound(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


def land(dice: Roller, victim: Victim, hits: Hits) -> Fate:
    """Ruling: the hits of one attack are rolled together."""
    if not hits:
        return Fate()
    blows = Counter(attack.blow_of(face) for attack, face in hits)
    harm = wound(dice, victim, tuple(blows.items()))
    hit_by = frozenset(attack.weapon for attack, _ in hits)
    if harm.injury and harm.injury.out:
        return Fate(hit_by, harm=harm)
    blaze = any(attack.blaze for attack, _ in hits)
    label = f"Blaze on {victim.name}, {CATCHES_FIRE}+"
    return Fate(
        hit_by,
        sixes=frozenset(attack.weapon for attack, face in hits if attack.on_six and face == 6),
        knocked=any(attack.knocks(face) and not attack.blocked for attack, face in hits),
        ablaze=blaze and dice.roll(Whether(CATCHES_FIRE, "Alight", "Only singed"), label),
        harm=harm,
    )


def wound(dice: Roller, victim: Victim, blows: tuple[tuple[Blow, int], ...]) -> Harm:
    """The point of Damage that takes the last Wound rolls an Injury die, and so does each after it."""
    toll, telling = dice.run(_toll_of_all, victim, blows)
    count = max(0, toll.damage - max(0, victim.wounds - 1)) + toll.injury_dice
    injury = None
    if count and telling.melta:
        injury = Injury(out=True)
    elif count:
        injury = dice.run(_injure, victim, min(count, _MOST_INJURY_DICE), telling)
    return Harm(min(toll.damage, max(1, victim.wounds)), injury, toll.webbed)


def _toll_of_all(dice: Roller, victim: Victim, blows: tuple[tuple[Blow, int], ...]) -> tuple[_Toll, _Telling]:
    tolls = [(blow, dice.run(_get_through, victim, blow, count)) for blow, count in blows]
    through = [blow for blow, toll in tolls if any(toll)]
    return _added(victim, [toll for _, toll in tolls]), _Telling(
        heavy=any(blow.damage > 1 for blow in through),
        melta=any(blow.melta for blow in through),
        pulverise=any(blow.pulverise for blow in through),
    )


def _added(victim: Victim, tolls: list[_Toll]) -> _Toll:
    damage, injury_dice, webs = map(sum, zip(*tolls, strict=True))
    return _Toll(
        min(damage, victim.wounds + _MOST_INJURY_DICE), min(injury_dice, _MOST_INJURY_DICE), webs > 0
    )


def _get_through(dice: Roller, victim: Victim, blow: Blow, count: int) -> _Toll:
    if blow.test is Test.HARMLESS:
        return _Toll()
    if dice.summing and count > 1 and (blow.scattershot or blow.rending):
        # Each hit is independent, and adding them one at a time takes far fewer steps.
        return _added(victim, [dice.run(_get_through, victim, blow, hits) for hits in (count - 1, 1)])
    if blow.scattershot:
        count = dice.roll(Dice(count, 6), "Scattershot's wound rolls")
    rent, plain = _wounds(dice, victim, blow, count)
    if blow.test is Test.WEB:
        return _Toll(webbed=bool(rent + plain))
    if blow.test is Test.GAS:
        return _Toll(injury_dice=plain)
    rent, plain = (dice.run(_unsaved, blow, wounds) if wounds else 0 for wounds in (rent, plain))
    if blow.test is Test.TOXIN:
        return _Toll(injury_dice=plain)
    return _Toll(rent * (blow.damage + blow.rending) + plain * blow.damage)


def _wounds(dice: Roller, victim: Victim, blow: Blow, count: int) -> tuple[int, int]:
    """How many hits wound with a Rending 6, and how many otherwise."""
    toughness = victim.toughness
    if blow.test is Test.SURE:
        return 0, count
    if blow.test in (Test.GAS, Test.TOXIN):
        masked = victim.respirator and blow.test is Test.GAS
        needs = min(6, toughness + RESPIRATOR if masked else toughness)
        why = f"Toughness {toughness}{f', +{RESPIRATOR} respirator' if masked else ''}"
        label = f"{blow.test.name.capitalize()} on {victim.name}, hurts on {needs}+ ({why})"
        return 0, dice.roll(Pool(count, needs, "wound"), label)
    needs = to_wound(blow.strength, toughness)
    label = f"Strength {blow.strength}{blow.why} against {victim.name}'s Toughness {toughness}, {needs}+"
    faces = dice.roll(MarkedPool(Pool(count, needs, "wound"), (6,) if blow.rending else ()), label)
    return faces.count(6), len(faces) - faces.count(6)


def _unsaved(dice: Roller, blow: Blow, wounds: int) -> int:
    if blow.save < NO_SAVE:
        label = f"Save {blow.save}+{blow.save_why}"
        wounds -= dice.roll(Pool(wounds, blow.save, "save"), label, defending=True)
    if wounds and blow.dodge:
        wounds -= dice.roll(Pool(wounds, 6, "dodge"), "Dodge 6+", defending=True)
    return wounds


def _injure(dice: Roller, victim: Victim, count: int, telling: _Telling) -> Injury:
    label = f"Injury to {victim.name}"
    if not victim.grit:
        injury = dice.roll(InjuryDice(count), label)
    elif telling.heavy and count > 1:
        injury = dice.roll(InjuryDice(count - 1), f"{label} (one die fewer for True Grit)")
    else:
        injury = dice.run(_with_grit, victim, count)
    if telling.pulverise and injury.flesh_wounds and not injury.out:
        needs = min(6, victim.toughness)
        if dice.roll(Whether(needs, "Seriously Injured", "No worse"), f"Pulverise, {needs}+"):
            injury = Injury(injury.flesh_wounds - 1, serious=True)
    if injury.flesh_wounds >= victim.toughness:
        return Injury(victim.toughness, out=True)
    return injury


def _with_grit(dice: Roller, victim: Victim, count: int) -> Injury:
    """Each Injury die is the better of two."""
    so_far = dice.run(_with_grit, victim, count - 1) if count > 1 else Injury()
    if so_far.out:
        return so_far
    frail = victim.toughness - so_far.flesh_wounds == 1
    die = dice.roll(
        Recovery(2, frail, injured=False), f"Injury to {victim.name} (True Grit keeps the better)"
    )
    return die if die.out else Injury(so_far.flesh_wounds + die.flesh_wounds, so_far.serious or die.serious)
