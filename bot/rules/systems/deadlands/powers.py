"""Hexes, miracles and other powers. What each one does is in perks.toml."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated

from msgspec.structs import replace

from bot.rules.model import limits
from bot.rules.model.events import Choice
from bot.rules.model.perks import Perk
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling
from bot.rules.perks.book import Held, stats_of
from bot.rules.rulings import checks, conditions, effects
from bot.rules.rulings.language import Gain
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import blasts, economy, healing, shooting, weapon_notation
from bot.rules.systems.deadlands.attacks import Attack, at, pool_of
from bot.rules.systems.deadlands.combat import NEAREST, TraitName, chosen_target, chosen_trait, targets
from bot.rules.systems.deadlands.engagement import adjacent, beside
from bot.rules.systems.deadlands.entries import POWER_POINTS
from bot.rules.systems.deadlands.obstacles import Line, line_of_fire, need_sight
from bot.rules.systems.deadlands.perks import PERKS, PowerStats
from bot.rules.systems.deadlands.rolls import RAISE
from bot.rules.systems.deadlands.sheet import ARCANE_SKILLS, FIGHTING, MOST_ROF, SHOOTING, Spell, Weapon
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.stunts import announce, need_able
from bot.rules.systems.deadlands.traits import STANDARD_TN, Roller, roller
from bot.rules.text.names import choose
from bot.rules.text.wording import counted
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of

_LASTS, _MOST_KEPT_UP = 3, 12
KEEP_UP = "keep-up"


@dataclass(frozen=True)
class Power:
    name: str
    stats: PowerStats

    @property
    def hostile(self) -> bool:
        return bool(
            self.stats.reach == "ranged" or self.stats.damage or self.stats.against or self.stats.save
        )

    @cached_property
    def weapon(self) -> Weapon:
        """For a power that deals damage."""
        return weapon_notation.with_damage(self.name, self.stats.damage)

    @property
    def takes_a_trait(self) -> bool:
        return any("{trait}" in condition for condition in self.stats.grants)


def known(scene: Scene, hero: Hero) -> dict[str, Power]:
    """Their powers, each followed by its other forms."""
    if scene.perks:
        return _powers_among(PERKS.held(scene, hero), scene.perks)
    return dict(_usual_powers((*hero.sheet.edges, *hero.perks)))


@lru_cache(maxsize=256)
def _usual_powers(names: tuple[str, ...]) -> dict[str, Power]:
    return _powers_among(PERKS.named(names), [])


def _powers_among(held: Held, own: list[Perk]) -> dict[str, Power]:
    """`own` are the scenario's perks, which may add forms to any power."""
    powers: dict[str, Power] = {}
    for perk in held.of_kind("power"):
        forms = [one for one in (*PERKS.perks, *own) if one.stats.get("part_of") == perk.name]
        powers |= {one.name: Power(one.name, stats_of(one, PowerStats)) for one in (perk, *forms)}
    return powers


def arcane_skill(hero: Hero) -> str:
    learnt = [skill for skill in ARCANE_SKILLS if skill in hero.sheet.traits]
    return hero.sheet.best(*learnt) if learnt else ARCANE_SKILLS[0]


def points_left(hero: Hero) -> int:
    return max(0, hero.sheet.power_points - hero.sheet.fight.spent.get(POWER_POINTS, 0))


def _pay(hero: Hero, points: int) -> None:
    if points > points_left(hero):
        raise Refusal(f"That costs {counted(points, 'Power Point')}, and {hero} has {points_left(hero)}.")
    hero.sheet.fight.spent[POWER_POINTS] = hero.sheet.fight.spent.get(POWER_POINTS, 0) + points


def _offers(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for power in known(scene, hero).values():
        stats, family = power.stats, power.stats.part_of or power.name
        most = max(1, min(stats.bolts, points_left(hero) // max(1, stats.points)))
        for target in _likely_targets(scene, hero, power):
            for bolts in sorted({1, most}):
                form = f"{power.name} on " if stats.part_of else f"{bolts} at " if bolts > 1 else ""
                label = f"{form}{target} ({stats.points * bolts} PP)"
                yield Offer(
                    label, {"power": family, "form": power.name, "target": target, "bolts": bolts}, family
                )


def _likely_targets(scene: Scene, hero: Hero, power: Power) -> list[Hero]:
    if power.stats.heals:
        return healing.patients(scene, hero)
    if power.hostile:
        return targets(scene, hero)[:NEAREST]
    return [hero, *sides.friends(hero, beside(scene, hero))][:NEAREST]


@action(
    "Use a power", name="cast", rule="powers", command=False, offers=_offers, rank=Rank.LIKELY, aim="to work"
)
def cast(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    power: Annotated[
        str, Help("Which power", complete=lambda scene, hero: known(scene, hero) if hero else ())
    ],
    target: Annotated[Hero | None, Help("On whom")] = None,
    form: Annotated[str, Help("Another form of it, such as Heavy bolt")] = "",
    bolts: Annotated[int, Help("How many bolts", 1, MOST_ROF)] = 1,
    trait: TraitName = None,
    modifier: Modifier = 0,
) -> None:
    """Pay its Power Points and roll the arcane skill, at -1 for each power that is being kept up."""
    need_able(scene, table, hero)
    if not (powers := known(scene, hero)):
        raise Refusal(f"{hero} has no powers. A sheet gives them as “Spellcasting d8, power Bolt, PP 10”.")
    used = powers[choose(form or power, powers, "power called")]
    stats = used.stats
    target = chosen_target(scene, hero, target) if used.hostile else target or hero
    if stats.heals:
        healing.need_patient(scene, hero, target)
    if stats.reach == "touch" and not adjacent(hero, target):
        raise Refusal(f"{used.name} takes a touch, and {target} is not in the same car and zone.")
    need_sight(scene, hero, target)
    if bolts > stats.bolts:
        raise Refusal(f"{used.name} throws at most {counted(stats.bolts, 'bolt')}.")
    changed = ""
    if used.takes_a_trait:
        changed = chosen_trait(scene, target, trait or target.sheet.best(SHOOTING, FIGHTING))
    _pay(hero, stats.points * bolts)
    with table.about(target):
        cost = f"{stats.points * bolts} PP, {points_left(hero)} left"
        announce(scene, table, hero, f"{hero} casts {used.name} on {target} ({cost})", used.name)
        _work(Attack(scene, table, hero, target, modifier=modifier), used, bolts, changed)


def _work(attack: Attack, power: Power, bolts: int, changed: str) -> None:
    scene, table, hero, target, stats = attack.scene, attack.table, attack.hero, attack.target, power.stats
    line = line_of_fire(scene, hero, target)
    if stats.reach == "ranged":
        rolls = shooting.ranged(attack, Line(line.range) if stats.burst else line, single=bolts == 1)
    else:
        rolls = economy.acting(scene, table, hero, attack.modifier)
        rolls = at(rolls, target) if power.hostile else rolls
    rolls = rolls.plus("powers kept up", -len(hero.sheet.fight.spells))
    skill = arcane_skill(hero)
    if stats.heals:
        healing.mend(rolls, skill, target)
    elif not stats.damage:
        _affect(rolls, skill, power, target, changed)
    elif stats.burst:
        charge = blasts.Charge(pool_of(power.weapon), blasts.Size(stats.burst))
        blasts.lob(attack, rolls, skill, line, charge, launched=True)
    else:
        bolt = Attack(scene, table, hero, target, power.weapon)
        shooting.let_fly(bolt, rolls, skill, line, shooting.Fire(bolts))


def _affect(rolls: Roller, skill: str, power: Power, target: Hero, changed: str) -> None:
    """One casting roll serves a whole burst. Where it is opposed, each of them resists it."""
    scene, table, stats = rolls.scene, rolls.table, power.stats
    reached = [target]
    if stats.burst:
        reached = blasts.caught_in(scene, table, place_of(target), blasts.Size(stats.burst), target)
    result = rolls.roll(skill, also=(STANDARD_TN + RAISE,), opposed=bool(stats.against))
    if not stats.against or not result:
        table.aim(bool(result))
    if not result:
        table.say("Nothing comes of it.")
        return
    for who in sorted(reached, key=lambda who: who is not target):
        with table.about(who):
            won = result.successes
            if stats.against:
                won = roller(scene, table, who).resist(stats.against, result)
            if table.aim(won > 0):
                _take_hold(rolls, power, who, min(won, 2), changed)
            else:
                table.say(f"{who} shrugs it off.")


def _take_hold(rolls: Roller, power: Power, who: Hero, level: int, changed: str) -> None:
    scene, table, caster, stats = rolls.scene, rolls.table, rolls.hero, power.stats
    if stats.effect:
        effect = _at_level(stats.effect, level)
        if stats.save:
            save = Ruling(stats.save, modifier=-2 if level > 1 else 0, failure=effect)
            checks.queue_check(scene, table, who, save)
        else:
            effects.inflict(scene, table, who, effect, caster)
    if stats.grants:
        condition = _at_level(stats.grants, level).replace("{trait}", changed.lower())
        condition = condition[: limits.NAME_LENGTH].strip()
        effects.play(scene, table, who, (Gain(condition),))
        if stats.lasts and conditions.has(who, condition):
            fight = caster.sheet.fight
            others = [one for one in fight.spells if (one.target, one.condition) != (who.id, condition)]
            spell = Spell(power.name, who.id, condition, max(1, scene.round) + _LASTS - 1)
            fight.spells = [*others, spell][-_MOST_KEPT_UP:]


def _at_level(results: tuple[str, ...], level: int) -> str:
    """A raise gives the second, where there is one."""
    return results[min(level, len(results)) - 1]


@step("As a round ends, a caster pays to keep each power up, or lets it go", name="keep up")
def keep_up(scene: Scene, table: Table, hero: Hero) -> None:
    spells, hero.sheet.fight.spells = hero.sheet.fight.spells, []
    for spell in spells:
        target = scene.character(spell.target)
        if not (target and conditions.has(target, spell.condition)):
            continue
        if in_the_fight(hero) and spell.paid_until > scene.round:
            hero.sheet.fight.spells.append(spell)
        elif in_the_fight(hero) and points_left(hero) and _pays(table, hero, spell, target):
            _pay(hero, 1)
            hero.sheet.fight.spells.append(replace(spell, paid_until=scene.round + 1))
        else:
            conditions.lose(scene, table, target, spell.condition)


def _pays(table: Table, hero: Hero, spell: Spell, target: Hero) -> bool:
    pay = Choice(KEEP_UP, f"Keep it up (1 of {points_left(hero)} PP)")
    prompt = f"{hero}'s {spell.power} on {target} is fading."
    return table.ask(hero, prompt, pay, Choice("end", "Let it end")) == pay.key
