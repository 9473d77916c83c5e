"""What a spell does when it lands: whom it reaches, who saves, and its effect."""

import re
from collections import Counter
from dataclasses import dataclass

from bot.rules.model.perks import Perk
from bot.rules.model.scene import Zone
from bot.rules.perks.book import stats_of
from bot.rules.rulings import effects, language
from bot.rules.rulings.language import Damage, Effect, Half
from bot.rules.runtime.rolls import Dice, signed
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.systems.adnd import saves
from bot.rules.systems.adnd.perks import PERKS, Area, SpellStats
from bot.rules.systems.adnd.sheet import Race, Sheet
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.systems.adnd.tables import Class
from bot.rules.systems.adnd.weapons import spelled
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of

HIGHEST_LEVEL = 30
"""A higher caster's spells would pass the effect language's limit on dice."""

_FORMULA = re.compile(r"\{\(?(\d?)L([+-]\d{1,2})?\)?(?:/([1-9]\d?))?\}")
_SLEEPERS = {
    (1, 0): Dice(4, 4),
    (2, 0): Dice(2, 4),
    (3, 0): Dice(1, 4),
    (4, 0): Dice(1, 2),
    (4, 4): Dice(1, 2, -1),
}
"""How many sleep, by the most Hit Dice of each kind."""


@dataclass(frozen=True)
class Spell:
    name: str
    stats: SpellStats

    def effect(self, system: AnySystem, level: int) -> Effect:
        level = max(1, min(level, HIGHEST_LEVEL))

        def worked_out(formula: re.Match[str]) -> str:
            times, plus, over = formula.groups()
            return str(max(1, (int(times or 1) * level + int(plus or 0)) // int(over or 1)))

        return language.parse(system, _FORMULA.sub(worked_out, self.stats.effect))


def spell_of(perk: Perk) -> Spell:
    return Spell(perk.name, stats_of(perk, SpellStats))


def known(scene: Scene, who: Hero, name: str) -> Spell | None:
    """The spell as their class casts it."""
    own = PERKS.find(f"{name} {Class.MAGIC_USER}", scene, "spell") if who.sheet.arcane else None
    perk = own or PERKS.find(name, scene, "spell")
    return Spell(name, stats_of(perk, SpellStats)) if perk else None


def remaining(scene: Scene, who: Hero) -> Counter[str]:
    """What they can still cast. A scenario's own spell is good for one casting."""
    given = [perk.name for perk in PERKS.named(who.perks, scene, "spell")]
    return Counter((*who.sheet.spells, *given)) - Counter(who.sheet.spent)


def reached(scene: Scene, who: Hero, target: Hero, stats: SpellStats, most: int | None = None) -> list[Hero]:
    """Whom it would touch now: the target first, and the hidden last."""
    if stats.inside and target.zone is not Zone.INSIDE:
        return []
    living = [one for one in scene.characters if not one.sheet.dead and one.zone is not Zone.GONE]
    living.sort(key=lambda one: (one is not target, one.hidden))
    level = [one for one in living if one.zone is target.zone]
    there = [one for one in level if one.car == target.car]
    match stats.area:
        case Area.TARGET | Area.FRIEND:
            return [one for one in there if one is target]
        case Area.TOUCH:
            return [one for one in there if one is target and place_of(one) == place_of(who)]
        case Area.PERSONS:
            alike = [one for one in there if in_the_fight(one) and not sides.are_foes(one, target)]
            persons = [one for one in alike if one is not who and _is_person(one.sheet)]
            return persons[: min(most or stats.most, stats.most)]
        case Area.PLACE:
            return [one for one in there if one is not who and in_the_fight(one)]
        case Area.BLAST:
            spread = 1 if target.zone is Zone.INSIDE else 0
            return [one for one in level if abs(one.car - target.car) <= spread]
        case Area.LINE:
            cars = (target.car, _beyond(who, target, level))
            return [one for one in level if one.car in cars and one is not who]
        case Area.MELEE:
            beside = (one for one in living if place_of(one) == place_of(who))
            return sides.foes(who, filter(in_the_fight, beside))
        case Area.FRIENDS:
            standing = [one for one in there if in_the_fight(one)]
            engaged = any(not foe.hidden for foe in sides.foes(who, standing))
            return [] if engaged else [one for one in standing if not sides.are_foes(who, one)]


def land(scene: Scene, table: Table, who: Hero, spell: Spell, target: Hero, most: int | None = None) -> None:
    """Its aim is that the first whom it reaches takes the full effect."""
    stats = spell.stats
    touched = reached(scene, who, target, stats, most)
    first = touched[0] if touched else None
    if stats.by_hit_dice:
        touched = _sleepers(table, touched)
    if first not in touched:
        table.aim(False)
    if all(one.hidden for one in touched):
        table.say("It takes hold of nobody.")
    seen = sum(not one.hidden for one in touched)
    modifier = stats.save_modifier + {1: stats.lone, 2: stats.pair}.get(seen, 0)
    saved = []
    for one in touched:
        with table.about(one):
            saved.append(_saves(scene, table, one, spell, modifier))
        table.aim(not saved[0])
    effect = spell.effect(table.system, who.sheet.size.dice)
    if touched:
        with table.about(min(touched, key=lambda one: one.hidden)):
            effect = tuple(_rolled_once(table, who, spell, part) for part in effect)
    lesser: Effect = (Half(),) if stats.save == "half" else ()
    for one, escaped in zip(touched, saved, strict=True):
        with table.about(one):
            effects.play(scene, table, one, lesser if escaped else effect, halved=effect, by=who)


def gets_a_save(who: Hero, stats: SpellStats) -> bool:
    if stats.save == "if strong-minded":
        return (who.sheet.intelligence or 0) >= 13 or who.sheet.size.dice >= 6
    return stats.save != "none"


def _saves(scene: Scene, table: Table, who: Hero, spell: Spell, modifier: int) -> bool:
    save = spell.stats.save_against
    return gets_a_save(who, spell.stats) and saves.throw(scene, table, who, save, modifier, why=spell.name)


def sleep_dice(sheet: Sheet) -> Dice | None:
    """How many of their kind a sleep takes. None for those whom it cannot touch."""
    size = (sheet.size.dice, sheet.size.plus)
    awake = sheet.undead or sheet.mindless
    return None if awake else next((dice for most, dice in _SLEEPERS.items() if size <= most), None)


def _sleepers(table: Table, touched: list[Hero]) -> list[Hero]:
    asleep = []
    for (dice_count, plus), dice in _SLEEPERS.items():
        if kind := [one for one in touched if sleep_dice(one.sheet) == dice]:
            label = f"Sleepers of up to {dice_count}{signed(plus)} HD, {spelled(dice)}"
            with table.about(min(kind, key=lambda one: one.hidden)):
                asleep += kind[: table.roll(dice, label)]
    return [one for one in touched if one in asleep]


def _rolled_once(table: Table, who: Hero, spell: Spell, part: language.Part) -> language.Part:
    """Everyone in an area takes the same damage."""
    if isinstance(part, Damage) and isinstance(part.amount, Dice):
        return Damage(max(0, table.roll(part.amount, f"{spell.name}, {part.amount}", who)))
    return part


def _is_person(sheet: Sheet) -> bool:
    return not (sheet.large or sheet.undead or sheet.race is Race.GIANT)


def _beyond(who: Hero, target: Hero, level: list[Hero]) -> int:
    """The next car away from the caster. From the caster's own car, it is whichever does them more good."""
    if target.car != who.car:
        return target.car + (1 if target.car > who.car else -1)

    def gain(car: int) -> int:
        there = (one for one in level if one.car == car and in_the_fight(one) and not one.hidden)
        return sum(1 if sides.are_foes(who, one) else -1 for one in there)

    return max(who.car - 1, who.car + 1, key=gain)
