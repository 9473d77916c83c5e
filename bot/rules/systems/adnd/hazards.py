"""What a hazard table can do to the people on the train. All of it is house rules."""

from bot.rules.rulings import conditions
from bot.rules.runtime.actions import step
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import ways
from bot.rules.systems.adnd.blows import stray_boulder
from bot.rules.systems.adnd.conditions import ASLEEP
from bot.rules.systems.adnd.harm import roll_damage
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.systems.adnd.weapons import BOULDER, GIANTS, Use, Weapon
from bot.rules.train import wrecks

_GIANT_THAC0 = 12
_GIANT_BOULDER = Weapon(BOULDER, GIANTS["hill"], Use.MISSILE)

CONDITIONS = {
    "attacks": "{:+d} to attacks",
    "melee": "{:+d} to melee",
    "missiles": "{:+d} to missiles",
    "footing": "{:+d} to Dexterity for footing",
}


@step("A hill giant beside the line hurls a boulder", name="giant")
def giant(scene: Scene, table: Table, who: Hero) -> None:
    stray_boulder(scene, who, _GIANT_BOULDER, _GIANT_THAC0).strike(table)


@step("Check footing or fall", name="footing")
def footing(scene: Scene, table: Table, who: Hero) -> None:
    """Ruling: the unconscious and the sleeping have no footing to lose."""
    if who.sheet.down or conditions.has(who, ASLEEP):
        table.note(f"{who} is lying flat, and is spared.")
    else:
        ways.footing(scene, table, who, "checks footing")


@step("Fall from the train, with no check", name="fall")
def fall(scene: Scene, table: Table, who: Hero) -> None:
    ways.fall(scene, table, who)


@step("The train is wrecked: everyone aboard takes a fall's damage, and it stops", name="wreck")
def wreck(scene: Scene, table: Table) -> None:
    if not wrecks.stopped_short(scene, table):
        wrecks.wreck(scene, table, crash, halt)


@step("Be thrown about in a wreck", name="crash")
def crash(scene: Scene, table: Table, who: Hero) -> None:
    roll_damage(table, who, ways.fall_dice(scene))


@step("Come to rest", name="halt")
def halt(scene: Scene, table: Table) -> None:
    scene.speed = 0
    table.say("The wreck grinds to a halt.")


RULES = (giant, footing, fall, wreck)
STEPS = (crash, halt)
