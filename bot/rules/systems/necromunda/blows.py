"""One fighter's attacks in close combat: which weapons, how many dice, and what turns them aside."""

from dataclasses import dataclass, field

from bot.rules.rulings import conditions
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import perks
from bot.rules.systems.necromunda.armour import victim_of
from bot.rules.systems.necromunda.attacks import Wielded, befall
from bot.rules.systems.necromunda.checks import Modifiers, explained, initiative_roll, own_modifiers
from bot.rules.systems.necromunda.gangs import is_helpless
from bot.rules.systems.necromunda.rolls import D6Check, MarkedPool, Pool
from bot.rules.systems.necromunda.sheet import Weapon
from bot.rules.systems.necromunda.state import Fighter, Scene
from bot.rules.systems.necromunda.summed import AtTable, Roller, Summed
from bot.rules.systems.necromunda.train import REACH, level_of, place_of, within_reach
from bot.rules.systems.necromunda.wounding import Attack, Fate, Victim, land
from bot.rules.text.wording import counted

UNARMED = Weapon("bare hands")
ENTANGLED = -2


@dataclass(frozen=True, slots=True)
class Swing:
    """The attacks made with one weapon."""

    attack: Attack
    count: int
    needs: int
    parries: int
    """How many of the defender's weapons could parry this one."""
    label: str = field(default="", compare=False)

    def dice(self, count: int) -> MarkedPool:
        return MarkedPool(Pool(count, self.needs, "hit"), self.attack.marks)


def flurry(dice: Roller, victim: Victim, swings: tuple[Swing, ...], step_aside: D6Check | None) -> Fate:
    """Every hit die, then Parry and Step Aside, then the wounds. The defender turns the best hits first."""
    thrown = [dice.roll(swing.dice(swing.count), swing.label) for swing in swings]
    hits: list[tuple[Attack, int]] = []
    used = 0
    for swing, faces in zip(swings, thrown, strict=True):
        if parried := min(len(faces), max(0, swing.parries - used)):
            used += parried
            label = f"{victim.name}'s Parry forces {counted(parried, 'reroll')}"
            faces = (*faces[parried:], *dice.roll(swing.dice(parried), label))
        hits += [(swing.attack, face) for face in sorted(faces, reverse=True)]
    label = f"{victim.name}'s Step Aside, Initiative {step_aside and step_aside.target}+"
    if hits and step_aside and dice.roll(step_aside, label, defending=True):
        del hits[0]
    return dice.run(land, victim, tuple(hits))


@dataclass(frozen=True)
class Onslaught:
    """All of one fighter's attacks on another, worked out before any die is thrown."""

    who: Fighter
    target: Fighter
    used: tuple[Wielded, ...]
    roll: Summed[Fate]

    def play(self, scene: Scene, table: Table) -> None:
        fate = AtTable(table, self.who, self.target).run(self.roll.procedure, *self.roll.args)
        table.aim(bool(fate.hit_by))
        befall(scene, table, self.target, fate, place_of(self.who), *self.used)


def onslaught(
    scene: Scene,
    who: Fighter,
    target: Fighter,
    weapon: Weapon,
    *,
    charged: bool = False,
    modifier: int = 0,
    striking_back: bool = False,
) -> Onslaught:
    """Ruling: each Sidearm makes its one attack, and every other blow is struck with one weapon."""
    sheet, facts = who.sheet, ("melee", "charging") if charged else ("melee",)
    disarmed = striking_back and conditions.has(who, "disarmed")
    main = Wielded.of(scene, who, UNARMED if disarmed else weapon, *facts)
    others = [] if disarmed or main.has("unwieldy") else _other_weapons(scene, who, weapon)
    in_hand = others[: 2 if weapon is UNARMED else 1]
    pistols = [Wielded.of(scene, who, one, "melee") for one in in_hand if one.sidearm]
    blades = 0 if main.weapon is UNARMED else 1
    paired = blades + len(in_hand) > 1
    extra = {"charging": int(charged), "two weapons": int(paired), **main.modifiers("attacks")}
    attacks = max(1, sheet.attacks + sum(extra.values()))
    pistols = pistols[: attacks - blades]
    given = {"modifier": modifier, **own_modifiers(who)}
    if striking_back and conditions.has(who, "entangled"):
        given["entangled"] = given.get("entangled", ENTANGLED)
    shares = [(main, attacks - len(pistols)), *((pistol, 1) for pistol in pistols)]
    shares = [(wielded, count) for wielded, count in shares if count]
    swings = tuple(
        _swing(scene, who, target, wielded, count, {} if index else extra, given)
        for index, (wielded, count) in enumerate(shares)
    )
    nimble = perks.has(scene, target, "step aside") and not is_helpless(target)
    args = (victim_of(scene, target), swings, initiative_roll(scene, target) if nimble else None)
    return Onslaught(who, target, tuple(wielded for wielded, _ in shares), Summed(flurry, args))


def _other_weapons(scene: Scene, who: Fighter, weapon: Weapon) -> list[Weapon]:
    """What could be in the other hand, Sidearms first."""
    arms = [profiles[0] for profiles in who.sheet.arms if profiles[0] is not weapon]
    pistols = [one for one in arms if one.sidearm and not one.jammed]
    blades = [one for one in arms if one.melee and not perks.held(scene, None, one).bonus("unwieldy")]
    return pistols if weapon is UNARMED else pistols + blades


def _swing(
    scene: Scene,
    who: Fighter,
    target: Fighter,
    wielded: Wielded,
    count: int,
    extra: Modifiers,
    given: Modifiers,
) -> Swing:
    accuracy = wielded.weapon.short_accuracy if wielded.weapon.melee else 0
    skill, modifiers = who.sheet.weapon_skill, {"accuracy": accuracy, **wielded.modifiers("hit"), **given}
    needs, how = skill - sum(modifiers.values()), f"WS {skill}+{explained(modifiers)}"
    if who.sheet.dazzled:
        needs, how = 6, "6+ (dazzled)"
    label = f"{who}, {counted(count, 'attack')}{explained(extra)} with {wielded.weapon.name}, {how}"
    return Swing(wielded.against(scene, target), count, needs, _parries(scene, target, wielded), label)


def _parries(scene: Scene, defender: Fighter, wielded: Wielded) -> int:
    if wielded.has("no parry") or is_helpless(defender) or conditions.has(defender, "disarmed"):
        return 0
    blades = [perks.held(scene, None, one) for one in defender.sheet.weapons if one.melee]
    able = [one for one in blades if one.bonus("parry") and (one.bonus("power") or not wielded.has("power"))]
    return min(2, len(able))


def reaches(scene: Scene, who: Fighter, weapon: Weapon, target: Fighter) -> bool:
    """Ruling: a Versatile weapon reaches across a gap, but not to another level."""
    here, there = place_of(who), place_of(target)
    if within_reach(here, there):
        return True
    if not weapon.traits or level_of(here) is not level_of(there):
        return False
    farther = perks.held(scene, who, weapon).bonus("reach").total
    return farther > 0 and here.away(there) <= REACH + farther
