"""The rules that a hazard table can name. All are house rules."""

from bot.rules.model.scene import Zone
from bot.rules.rulings.conditions import has
from bot.rules.runtime.actions import step
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands.falls import flung, unhorse
from bot.rules.systems.deadlands.harm import damage, dice
from bot.rules.systems.deadlands.roofs import find_footing
from bot.rules.systems.deadlands.sheet import AGILITY
from bot.rules.systems.deadlands.state import HELPLESS, IN_STEAM, PRONE, Hero, Scene
from bot.rules.systems.deadlands.stunts import reflex
from bot.rules.systems.deadlands.train import relocate, sf_at
from bot.rules.train import wrecks


@step("Agility at TN 4, or be thrown", name="duck")
def duck(scene: Scene, table: Table, hero: Hero) -> None:
    if hero.sheet.incapacitated or has(hero, PRONE, *HELPLESS) or not _has_far_to_fall(hero):
        table.say(f"It passes over {hero}.")
    elif not reflex(scene, table, hero).passes(AGILITY, 4, f"{hero} ducks"):
        _throw(scene, table, hero)


@step("Agility at TN 4 to keep hold, or be thrown", name="hold-on")
def hold_on(scene: Scene, table: Table, hero: Hero) -> None:
    holds = not hero.sheet.incapacitated and reflex(scene, table, hero).passes(AGILITY, 4, f"{hero} holds on")
    if not holds and _has_far_to_fall(hero):
        _throw(scene, table, hero)


@step("Be flung from the train, or unhorsed", name="throw")
def throw(scene: Scene, table: Table, hero: Hero) -> None:
    if _has_far_to_fall(hero):
        _throw(scene, table, hero)
    else:
        table.say(f"{hero} has nowhere to fall.")


def _has_far_to_fall(hero: Hero) -> bool:
    return hero.zone.aboard or hero.zone is Zone.RIDING


def _throw(scene: Scene, table: Table, hero: Hero) -> None:
    (flung if hero.zone.aboard else unhorse)(scene, table, hero)


@step("Someone on a roof rolls afresh to walk it", name="walk-roof")
def walk_roof(scene: Scene, table: Table, hero: Hero) -> None:
    if hero.zone is Zone.ROOF and not hero.sheet.incapacitated:
        find_footing(scene, table, hero, why=f"{hero} fights for footing", jolted=True)
    else:
        table.say(f"{hero} is jolted, and no more.")


@step("Take 2d6 damage", name="strike")
def strike(scene: Scene, table: Table, hero: Hero) -> None:
    damage(scene, table, hero, dice(2, 6), f"{hero} is struck")


@step("Everyone aboard the front part of the train takes SFd8, and it stops dead", name="wreck")
def wreck(scene: Scene, table: Table) -> None:
    if not wrecks.stopped_short(scene, table):
        wrecks.wreck(scene, table, crash, halt)


@step("One character's share of a wreck. Anyone outside is thrown to the ground", name="crash")
def crash(scene: Scene, table: Table, hero: Hero) -> None:
    if hero.zone is not Zone.INSIDE:
        relocate(hero, Zone.GROUND)
    thrown = "against the wall" if hero.zone is Zone.INSIDE else "clear"
    damage(scene, table, hero, dice(sf_at(scene, hero.car), 8), f"{hero} is hurled {thrown}")


@step("A wrecked train stops, with its fire out", name="halt")
def halt(scene: Scene, table: Table) -> None:
    table.system.set_speed(scene, 0)
    scene.options[IN_STEAM.name] = "off"
    table.say("The train lies wrecked, with its fire out.")


RULES = (duck, hold_on, throw, walk_roof, strike, wreck)
STEPS = (crash, halt)
