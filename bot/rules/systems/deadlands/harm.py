"""Damage, Soak rolls, wounds and what comes after the last of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from bot.rules.model.events import Choice, Standing
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Call, step
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import bonuses, chips, economy
from bot.rules.systems.deadlands.compounds import Battering, Blow
from bot.rules.systems.deadlands.rolls import RAISE, Pool, TraitRoll
from bot.rules.systems.deadlands.sheet import VIGOR, Injury
from bot.rules.systems.deadlands.state import AIMING, DEFENDING, OFF_GUARD, TRICKED, Hero, Scene, swade
from bot.rules.systems.deadlands.traits import ACCEPT, STANDARD_TN, roller
from bot.rules.text.wording import counted

# A Soak can cancel any number of wounds, so its odds have to stop somewhere. Past this many, surviving
# takes a Vigor total of 48, which a d12 reaches less than 0.01% of the time.
_MOST_SOAKED = 14
_LIKELY_SOAKED = 2
_SURVIVES = 2
_KEEP_SEAT = Call("keep seat")
"""The step that `mounts` declares."""
SOAK, REROLL_DAMAGE = "soak", "reroll-damage"


def dice(count: int, sides: int, bonus: int = 0) -> Pool:
    return Pool(((count, sides),), bonus)


@dataclass(frozen=True)
class Hit:
    """One damage roll, and what decides the Toughness that it meets."""

    pool: Pool
    why: str
    ap: int = 0
    obstacle: int = 0
    """Armour that is not worn, such as a wall."""
    skips_armour: bool = False
    burst: bool = False
    scale: float = 1
    """The total is multiplied by this, and rounded down."""


def damage(
    scene: Scene,
    table: Table,
    hero: Hero,
    pool: Pool,
    why: str,
    *,
    by: Hero | None = None,
    free_soak: bool = False,
) -> None:
    """Roll damage against Toughness: Shaken on reaching it, and a wound for each full 4 above."""
    suffer(scene, table, hero, [Hit(pool, why)], by=by, free_soak=free_soak)


def suffer(
    scene: Scene,
    table: Table,
    hero: Hero,
    hits: Sequence[Hit],
    *,
    by: Hero | None = None,
    free_soak: bool = False,
    to_hit: TraitRoll | None = None,
) -> None:
    """Each hit in turn, until one takes them out. A rider who is hurt must then keep their seat.

    For the odds, `to_hit` is a roll that a single hit still depends on.
    """
    sheet, before = hero.sheet, (hero.sheet.shaken, hero.sheet.wounds)
    if table.tally_only and len(hits) > 1 and not _soaks_unasked(scene, hero):
        pools = {hit: _against(scene, hero, hit, _room(hero))[0] for hit in set(hits)}
        battering = Battering(tuple(pools[hit] for hit in hits), sheet.shaken, _room(hero))
        told, wounds = table.roll(battering, "The hits")
        if told:
            _take(scene, table, hero, wounds)
    else:
        for hit in hits:
            _hit(scene, table, hero, hit, by, free_soak=free_soak, to_hit=to_hit)
            if sheet.incapacitated:
                break
    if hero.zone is Zone.RIDING and sheet.shaken and (sheet.shaken, sheet.wounds) != before:
        table.queue(_KEEP_SEAT, hero)


def _soaks_unasked(scene: Scene, hero: Hero) -> bool:
    """Odds spend no chips but the bot's, and its Wild Cards always Soak."""
    return hero.auto and not hero.sheet.extra and chips.purse_of(scene, hero).chips > 0


def _room(hero: Hero) -> int:
    """How many wounds would take them out."""
    return max(1, hero.sheet.last_wound - hero.sheet.wounds)


def _against(scene: Scene, hero: Hero, hit: Hit, most: int) -> tuple[Pool, int, str]:
    """The pool marked for up to so many wounds, the Toughness that it meets, and how that came about."""
    toughness, changes = bonuses.toughness(scene, hero, *(["burst"] if hit.burst else []))
    skipped = hero.sheet.armour if hit.skips_armour else 0
    pierced = min(hit.ap, hero.sheet.armour - skipped + hit.obstacle)
    toughness += hit.obstacle - skipped - pierced
    changes |= {"cover": hit.obstacle, "no armour there": -skipped, "AP": -pierced}
    marks = tuple([ceil((toughness + RAISE * wounds) / hit.scale) for wounds in range(most + 1)])
    working = bonuses.worded(changes).removeprefix(", ")
    return hit.pool.marked(marks), toughness, f"Toughness {toughness}{working and f' ({working})'}"


def _hit(
    scene: Scene,
    table: Table,
    hero: Hero,
    hit: Hit,
    by: Hero | None,
    *,
    free_soak: bool,
    to_hit: TraitRoll | None,
) -> None:
    sheet = hero.sheet
    if not hit.pool:
        table.say(f"{hit.why}, unhurt.")
        return
    soaks = free_soak or (table.tally_only and _soaks_unasked(scene, hero))
    most = _MOST_SOAKED if soaks else _room(hero)
    if not (free_soak or table.tally_only) and chips.purse_of(scene, hero).chips:
        most += _LIKELY_SOAKED
    pool, toughness, against = _against(scene, hero, hit, most)
    if table.tally_only and sheet.shaken:
        # The Shaken take one wound with a raise or without, so the odds need not tell the two apart.
        pool = pool.marked(pool.marks[:1] + pool.marks[2:])
    label = f"{hit.why}. {pool} vs {against}"
    if pool.flat and not to_hit:
        total = pool.bonus
        table.say(f"{label}.")
    else:
        total = table.roll(Blow(to_hit, pool) if to_hit else pool, label, by=by).total
        if by and by is not hero and not table.tally_only:
            total = _rolled_again(scene, table, by, pool, total)
    over = int(total * hit.scale) - toughness
    if over < 0:
        table.say("No harm done.")
    elif sheet.dead or (sheet.incapacitated and sheet.extra):
        table.say(f"{hero} is past caring.")
    elif not (wounds := max(over // RAISE, int(sheet.shaken))):
        shake(table, hero)
    elif unsoaked := wounds - _soak(scene, table, hero, wounds, free_soak):
        _take(scene, table, hero, unsoaked)
    else:
        sheet.shaken = sheet.incapacitated
        table.say(f"{hero} soaks it all.")


def _rolled_again(scene: Scene, table: Table, by: Hero, pool: Pool, total: int) -> int:
    """A Benny rerolls damage, and so does any chip with No Mercy. It is offered while there is no wound."""
    edge = bonuses.bonus(scene, by, "chips", "damage reroll")
    while (edge or swade(scene)) and total < pool.marks[1] and (purse := chips.purse_of(scene, by)).chips:
        again = Choice(REROLL_DAMAGE, f"Reroll damage ({chips.left(scene, purse)})")
        prompt = f"{by} has {total} damage. Spend a {chips.word(scene)}?"
        if table.ask(by, prompt, again, ACCEPT) != again.key:
            break
        chips.spend(scene, table, by, "to reroll damage")
        better = pool.plus(edge.total)
        total = max(total, table.roll(better, f"{better} again{f' ({edge})' if edge else ''}", by=by).total)
    return total


def _take(scene: Scene, table: Table, hero: Hero, wounds: int) -> None:
    if not wounds:
        shake(table, hero)
        return
    hero.sheet.shaken = True
    table.outcome(hero, "is Shaken or worse")
    wound(scene, table, hero, wounds)


def shake(table: Table, hero: Hero) -> None:
    """Shaken, and never a wound."""
    table.say(f"{hero} is {'still ' if hero.sheet.shaken else ''}Shaken.")
    table.outcome(hero, "is Shaken or worse")
    hero.sheet.shaken = True


def _soak(scene: Scene, table: Table, hero: Hero, wounds: int, free: bool) -> int:
    """How many of a hit's wounds are cancelled. They are not yet on the sheet, so they are no penalty."""
    if not free:
        purse = chips.purse_of(scene, hero)
        if not purse.chips:
            return 0
        prompt = f"{hero} is about to take {counted(wounds, 'wound')}. Spend a {chips.word(scene)} to Soak?"
        soak = Choice(SOAK, f"Soak ({chips.left(scene, purse)})", (Standing.DEFEND,))
        if table.ask(hero, prompt, soak, Choice("take", "Take it")) != soak.key:
            return 0
        chips.spend(scene, table, hero, "to Soak")
    enough, to_stay_up = set(range(1, wounds + 1)), wounds - _room(hero) + 1
    if table.tally_only:
        # The odds ask only whether it soaks enough to stay up, and whether it soaks them all. A Soak that
        # was paid for may be rerolled or followed by another hit, so there each wound that is left counts.
        enough = {to_stay_up, wounds} if free else set(range(to_stay_up, wounds + 1))
    marks = tuple(STANDARD_TN + RAISE * (soaked - 1) for soaked in enough if soaked > 0)
    why = f"{'A free Soak' if free else 'Soak'} of {counted(wounds, 'wound')}"
    return min(wounds, roller(scene, table, hero).roll(VIGOR, why=why, also=marks, coarse=free).successes)


def wound(scene: Scene, table: Table, hero: Hero, wounds: int) -> None:
    """One wound removes an Extra, and a fourth Incapacitates a Wild Card."""
    sheet, taken = hero.sheet, f"{hero} takes {counted(wounds, 'wound')}"
    sheet.wounds = min(sheet.wounds + wounds, sheet.last_wound)
    sheet.fight.treated_by.clear()
    table.outcome(hero, "is wounded")
    if sheet.wounds < sheet.last_wound:
        in_all = f" ({sheet.wounds} in all)" if sheet.wounds > wounds else ""
        table.say(f"{taken}{in_all}{' and is Shaken' if sheet.shaken else ''}.")
        return
    sheet.incapacitated = True
    economy.lapse(hero, AIMING, DEFENDING, OFF_GUARD, TRICKED)
    sheet.stance.job, sheet.stance.progress = None, 0
    table.outcome(hero, "is Incapacitated")
    table.say(f"{taken} and is {'out of the fight' if sheet.extra else 'Incapacitated'}.")
    if not (sheet.extra or sheet.dead):
        _cling_to_life(scene, table, hero)


def _cling_to_life(scene: Scene, table: Table, hero: Hero) -> None:
    """Ruling: each further hit that wounds calls for this roll again, and the worse injury stands."""
    sheet = hero.sheet
    rolls = roller(scene, table, hero).when("dying")
    marks = (_SURVIVES,) if table.tally_only else (_SURVIVES, STANDARD_TN + RAISE)
    result = rolls.roll(VIGOR, why="Life or death", also=marks, coarse=not swade(scene))
    if result.critical or (result.total < _SURVIVES and not swade(scene)):
        _die(table, hero, f"{hero} is dead.")
        return
    injury = (Injury.LASTING, Injury.UNTIL_HEALED, Injury.DAY)[min(result.successes, 2)]
    sheet.injury = max(sheet.injury, injury, key=list(Injury).index)
    sheet.bleeding |= not result
    table.say(f"{hero} lives, {injury}." if result else f"{hero} has a lasting injury, and is bleeding out.")


@step("Someone who is bleeding out rolls Vigor: failure kills, and a raise stops the bleeding", name="bleed")
def bleed(scene: Scene, table: Table, hero: Hero) -> None:
    rolls = roller(scene, table, hero).when("dying")
    result = rolls.roll(VIGOR, why=f"{hero} is bleeding out", also=(STANDARD_TN + RAISE,))
    if not result:
        _die(table, hero, f"{hero} bleeds to death.")
    elif result.successes > 1:
        hero.sheet.bleeding = False
        table.say(f"{hero} stops bleeding.")
    else:
        table.say(f"{hero} hangs on for another round.")


def _die(table: Table, hero: Hero, text: str) -> None:
    hero.sheet.dead, hero.sheet.bleeding = True, False
    table.outcome(hero, "dies")
    table.say(text)


def heal(table: Table, hero: Hero, wounds: int | None) -> None:
    """Any healing brings someone round, even from death: it is the Marshal's word."""
    sheet = hero.sheet
    if not (sheet.wounds or sheet.incapacitated or (wounds is None and (sheet.shaken or sheet.injury))):
        raise Refusal(f"{hero} has no wounds to heal.")
    sheet.wounds = 0 if wounds is None else max(0, min(sheet.wounds, sheet.last_wound) - wounds)
    sheet.incapacitated = sheet.bleeding = sheet.dead = False
    sheet.wheels = 0
    if wounds is None:
        sheet.shaken, sheet.injury = False, Injury.NONE
    elif not sheet.wounds and sheet.injury is Injury.UNTIL_HEALED:
        sheet.injury = Injury.NONE
    table.say(f"{hero} has {counted(sheet.wounds, 'wound') if sheet.wounds else 'no wounds'} left.")
