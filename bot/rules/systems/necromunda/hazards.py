"""What the train does to its passengers. Ruling: a bare Strength has AP 0 and Damage 1, and does not Pin."""

from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import step
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import train
from bot.rules.systems.necromunda.checks import D6, initiative_check
from bot.rules.systems.necromunda.falls import throw_off
from bot.rules.systems.necromunda.gangs import on_board
from bot.rules.systems.necromunda.guns import CANNON, Gun, fire_cannon, working_cannons
from bot.rules.systems.necromunda.harm import take_blows, take_hits
from bot.rules.systems.necromunda.rolls import Grade
from bot.rules.systems.necromunda.state import Fighter, Scene
from bot.rules.systems.necromunda.wounding import Blow, Test

CANNON_TARGETS = 2


def on_the_engine(scene: Scene) -> list[Fighter]:
    """Everyone whom steam would reach, the hidden included."""
    outside = (Zone.ROOF, Zone.SIDE)
    return [who for who in scene.characters if who.car == 1 and who.zone in outside and on_board(who)]


@step("Scald everyone on the Engine who is not in the Cabin", name="steam")
def steam(scene: Scene, table: Table) -> None:
    reached = on_the_engine(scene)
    if all(who.hidden for who in reached):
        table.say("It touches nobody.")
    for who in reached:
        table.queue(scald, who)


@step("An Initiative check, or a hit of Strength d6", name="scald")
def scald(scene: Scene, table: Table, who: Fighter) -> None:
    if not initiative_check(scene, table, who, f"{who}", {}):
        take_hits(scene, table, who, table.roll(D6, "The steam's Strength, on a d6"))


def _hold_on(scene: Scene, table: Table, who: Fighter, times_speed: int) -> None:
    """Ruling: a natural 1 brings this hit and then the one for being Thrown Off."""
    grade = initiative_check(scene, table, who, f"{who}", {}, fumbles=True)
    if not grade:
        take_hits(scene, table, who, times_speed * train.speed(scene, table))
    if grade is Grade.FUMBLED:
        throw_off(scene, table, who)


@step(
    "An Initiative check, or a hit of Strength equal to the Speed. A 1 is also Thrown Off",
    name="rough-points",
)
def rough_points(scene: Scene, table: Table, who: Fighter) -> None:
    _hold_on(scene, table, who, 1)


@step("An Initiative check, or a hit of Strength twice the Speed. A 1 is also Thrown Off", name="low-beam")
def low_beam(scene: Scene, table: Table, who: Fighter) -> None:
    _hold_on(scene, table, who, 2)


@step("Thrown Off, with no check", name="thrown-off")
def thrown_off(scene: Scene, table: Table, who: Fighter) -> None:
    throw_off(scene, table, who)


@step("A hit of Strength twice the Speed and then Thrown Off, with no check (house rule)", name="wreck")
def wreck(scene: Scene, table: Table, who: Fighter) -> None:
    take_hits(scene, table, who, 2 * train.speed(scene, table))
    throw_off(scene, table, who)


@step("A Choke Gas attack", name="gas")
def gas(scene: Scene, table: Table, who: Fighter) -> None:
    """A d6 that reaches Toughness, or a 6, rolls an Injury die: no save, no Wound lost and no Pinning."""
    take_blows(scene, table, who, Blow(0, test=Test.GAS))


@step("Every cannon fires at the two nearest fighters that it can", name="cannons")
def cannons(scene: Scene, table: Table) -> None:
    """Ruling: ties for nearest are random, and a cannon picks both targets before it fires."""
    silent = True
    for cannon in working_cannons(scene):
        gun = Gun(CANNON, cannon.place, None)
        nearest = sorted(table.shuffle(gun.targets(scene), "Ties for nearest"), key=gun.range_to)
        for target in nearest[:CANNON_TARGETS]:
            if cannon.key not in scene.state.jammed:
                silent = False
                fire_cannon(scene, table, cannon, None, target)
    if silent:
        table.say("No working cannon finds a target.")


RULES = (steam, scald, rough_points, low_beam, cannons, gas, thrown_off, wreck)
