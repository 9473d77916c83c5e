"""Damage, Soak rolls, wounds and what comes after the last of them."""

from dataclasses import replace

from bot.rules.model.events import Choice
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import step
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import chips
from bot.rules.systems.deadlands.rolls import RAISE, Pool
from bot.rules.systems.deadlands.sheet import VIGOR, Injury
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.traits import STANDARD_TN, roller
from bot.rules.text.wording import counted

# A Soak can cancel any number of wounds, so its odds have to stop somewhere. Past this many, surviving
# takes a Vigor total of 48, which a d12 reaches less than 0.01% of the time.
_MOST_SOAKED = 14
_LIKELY_SOAKED = 2
_SURVIVES = 2


def dice(count: int, sides: int, bonus: int = 0) -> Pool:
    return Pool(((count, sides),), bonus)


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
    sheet = hero.sheet
    if not pool:
        table.say(f"{why}, unhurt.")
        return
    most = _MOST_SOAKED if free_soak else max(1, sheet.last_wound - sheet.wounds)
    if not (free_soak or table.tally_only) and chips.purse_of(scene, hero).chips:
        most += _LIKELY_SOAKED
    toughness = sheet.toughness
    marks = tuple(range(toughness, toughness + RAISE * most + 1, RAISE))
    label = f"{why}. {pool} vs Toughness {toughness}"
    over = table.roll(replace(pool, marks=marks), label, by=by).total - toughness
    wounds = max(over // RAISE, int(sheet.shaken))
    if over < 0 or sheet.dead or (sheet.incapacitated and sheet.extra):
        table.say(f"{hero} is past caring." if over >= 0 else "No harm done.")
        return
    if wounds and not (wounds := wounds - _soak(scene, table, hero, wounds, free_soak)):
        sheet.shaken = sheet.incapacitated
        table.say(f"{hero} soaks it all.")
        return
    sheet.shaken = True
    table.outcome(hero, "is Shaken or worse")
    if wounds:
        wound(scene, table, hero, wounds)
    else:
        table.say(f"{hero} is Shaken.")


def _soak(scene: Scene, table: Table, hero: Hero, wounds: int, free: bool) -> int:
    """How many of a hit's wounds are cancelled. They are not yet on the sheet, so they are no penalty."""
    if not free:
        purse = chips.purse_of(scene, hero)
        if not purse.chips:
            return 0
        prompt = f"{hero} is about to take {counted(wounds, 'wound')}. Spend a Fate Chip to Soak?"
        soak = Choice("soak", f"Soak ({chips.left(scene, purse)})")
        if table.ask(hero, prompt, soak, Choice("take", "Take it")) != soak.key:
            return 0
        chips.spend(scene, table, hero, "to Soak")
    enough = set(range(1, wounds + 1))
    if table.tally_only:
        # The odds ask only whether it soaks enough to stay up, and whether it soaks them all.
        enough = {wounds - max(0, hero.sheet.last_wound - hero.sheet.wounds - 1), wounds}
    marks = tuple(STANDARD_TN + RAISE * (soaked - 1) for soaked in enough if soaked > 0)
    why = f"{'A free Soak' if free else 'Soak'} of {counted(wounds, 'wound')}"
    return min(wounds, roller(scene, table, hero).roll(VIGOR, why=why, also=marks, coarse=True).successes)


def wound(scene: Scene, table: Table, hero: Hero, wounds: int) -> None:
    """One wound removes an Extra, and a fourth Incapacitates a Wild Card."""
    sheet, taken = hero.sheet, f"{hero} takes {counted(wounds, 'wound')}"
    sheet.wounds = min(sheet.wounds + wounds, sheet.last_wound)
    table.outcome(hero, "is wounded")
    if sheet.wounds < sheet.last_wound:
        in_all = f" ({sheet.wounds} in all)" if sheet.wounds > wounds else ""
        table.say(f"{taken}{in_all}{' and is Shaken' if sheet.shaken else ''}.")
        return
    sheet.incapacitated = True
    sheet.stance.job, sheet.stance.progress = None, 0
    table.outcome(hero, "is Incapacitated")
    table.say(f"{taken} and is {'out of the fight' if sheet.extra else 'Incapacitated'}.")
    if not (sheet.extra or sheet.dead):
        _cling_to_life(scene, table, hero)


def _cling_to_life(scene: Scene, table: Table, hero: Hero) -> None:
    """Ruling: each further hit that wounds calls for this roll again, and the worse injury stands."""
    sheet = hero.sheet
    marks = (_SURVIVES,) if table.tally_only else (_SURVIVES, STANDARD_TN + RAISE)
    result = roller(scene, table, hero).roll(VIGOR, why="Life or death", also=marks, coarse=True)
    if result.critical or result.total < _SURVIVES:
        _die(table, hero, f"{hero} is dead.")
        return
    injury = (Injury.LASTING, Injury.UNTIL_HEALED, Injury.DAY)[min(result.successes, 2)]
    sheet.injury = max(sheet.injury, injury, key=list(Injury).index)
    sheet.bleeding |= not result
    table.say(f"{hero} lives, {injury}." if result else f"{hero} has a lasting injury, and is bleeding out.")


@step("Someone who is bleeding out rolls Vigor: failure kills, and a raise stops the bleeding", name="bleed")
def bleed(scene: Scene, table: Table, hero: Hero) -> None:
    result = roller(scene, table, hero).roll(
        VIGOR, why=f"{hero} is bleeding out", also=(STANDARD_TN + RAISE,)
    )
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
