"""Hit points, or steps of harm for a sheet with none, and falling from the train."""

from math import ceil

from bot.rules.model.board import Health
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import step
from bot.rules.runtime.hooks.referee import Harm
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.any_game import checks
from bot.rules.systems.any_game.state import STEPS_OF_HARM, STUNTS, Hero, Scene, Sheet
from bot.rules.train import route_events, wrecks

_HARMED = ("", "hurt", "badly hurt", "out")


def health(sheet: Sheet) -> Health:
    if sheet.hp is None:
        return Health(_HARMED[sheet.harm], str(sheet.harm or ""), bool(sheet.harm), down=sheet.out)
    text = "out" if sheet.out else f"{sheet.hp}/{sheet.max_hp} hp"
    return Health(text, str(sheet.hp), sheet.hp != sheet.max_hp, down=sheet.out)


def damage(table: Table, hero: Hero, harm: Harm) -> None:
    """On a sheet with no hit points any damage is one step, and its dice are not thrown."""
    hurt(table, hero, 1 if hero.sheet.hp is None else harm.roll(table, f"Damage to {hero}"))


def hurt(table: Table, hero: Hero, amount: int) -> None:
    sheet = hero.sheet
    if not amount:
        table.say(f"{hero} is unhurt.")
        return
    if sheet.hp is None:
        sheet.harm = min(STEPS_OF_HARM, sheet.harm + amount)
        taken = f"is {_HARMED[min(2, sheet.harm)]}"
    else:
        sheet.hp = max(0, sheet.hp - amount)
        taken = f"takes {amount}, and has {sheet.hp} hp"
    table.outcome(hero, "is out of the fight" if sheet.out else "is hurt")
    table.say(f"{hero} {taken}: out of the fight." if sheet.out else f"{hero} {taken}.")


def heal(table: Table, hero: Hero, amount: int | None) -> None:
    """On a sheet with no hit points, healing with a number mends one step."""
    sheet = hero.sheet
    sheet.harm = max(0, sheet.harm - 1) if amount else 0
    if sheet.hp is not None and sheet.max_hp:
        sheet.hp = min(sheet.max_hp, sheet.hp + (amount or sheet.max_hp))
    now = health(sheet).text
    table.say(f"{hero} is now {now or 'unhurt'}." if sheet.hp is None else f"{hero} is now at {now}.")


def fall(scene: Scene, table: Table, hero: Hero) -> None:
    """One check to catch the side, unless they are in no state to."""
    speed = scene.speed_at(hero.car)
    task = checks.at_step(scene, checks.best(scene, hero, "fall"), checks.step_at(speed))
    table.say(f"{hero} falls!")
    able = not (hero.sheet.out or conditions.helpless(table.system, hero))
    if able and checks.check(scene, table, hero, task, {"hazard": scene.conditions.get(STUNTS, 0)}):
        hero.zone = Zone.SIDE
        table.say(f"{hero} catches the side of car {hero.car}.")
    else:
        table.outcome(hero, "falls off")
        land(scene, table, hero)


def land(scene: Scene, table: Table, hero: Hero) -> None:
    hero.zone, hero.sheet.fell = Zone.GROUND, scene.round
    table.say(f"{hero} hits the ground.")
    if speed := scene.speed_at(hero.car):
        damage(table, hero, Harm(Dice(ceil(speed / 10), 6)))


@step("The train is wrecked", name="wreck")
def wreck(scene: Scene, table: Table) -> None:
    if not wrecks.stopped_short(scene, table):
        wrecks.wreck(scene, table, route_events.crash)
        table.queue(route_events.halt, None, {"head": 1})


@step("Fall from the train, with one check to catch the side", name="fall")
def falls(scene: Scene, table: Table, hero: Hero) -> None:
    if hero.zone.aboard:
        fall(scene, table, hero)
