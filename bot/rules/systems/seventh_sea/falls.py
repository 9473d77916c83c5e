"""Going overboard: the catch, the wheels and the Wound Check."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Modifier, Rank, action, step
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.harm import drop_brutes, wound
from bot.rules.systems.seventh_sea.sheet import Knack, Tally, Trait
from bot.rules.systems.seventh_sea.state import Hero, Scene, helpless, vehicle, where
from bot.rules.systems.seventh_sea.trials import Term, passes, trial

FALL_WOUNDS = 10
WHEEL_WOUNDS = 15


class Direction(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


_D4 = {1: Direction.FRONT, 2: Direction.SIDE, 3: Direction.SIDE, 4: Direction.REAR}


def fall(
    scene: Scene, table: Table, who: Hero, direction: Direction | None = None, modifier: int = 0
) -> None:
    """Rulings: the catch comes first, one Wound Check covers everything, and a squad that falls is out.

    A fall settles the balance roll that was owed. Someone out or helpless rolls for neither catch nor wheels.
    """
    sheet = who.sheet
    table.say(f"{who} falls!")
    if sheet.squad:
        _land(scene, table, who)
        drop_brutes(table, who, sheet.standing)
    elif _catches(scene, table, who, modifier):
        who.zone = Zone.SIDE
        table.outcome(who, "falls, but catches hold")
        table.say(f"{who} catches hold, and slams into the side of {vehicle(scene, who.car)}.")
        wound(scene, table, who, table.roll(Dice(1, 10), "The wrench, 1d10", by=who))
    else:
        _land(scene, table, who)
        run_over = _run_over(scene, table, who, direction, modifier)
        wound(scene, table, who, FALL_WOUNDS + (WHEEL_WOUNDS if run_over else 0))
    sheet.tally = Tally()


def _catches(scene: Scene, table: Table, who: Hero, modifier: int) -> bool:
    if who.sheet.out or helpless(who) or not who.sheet.catches:
        return False
    catch = trial(who, Trait.PANACHE, Knack.SWINGING, Term(15), modifier=modifier)
    return table.aim(
        passes(scene, table, who, replace(catch, name=f"{catch.name} to catch hold", perilous=True))
    )


def _land(scene: Scene, table: Table, who: Hero) -> None:
    who.zone, who.sheet.fell = Zone.GROUND, scene.round
    table.outcome(who, "falls to the ground")


def _run_over(scene: Scene, table: Table, who: Hero, direction: Direction | None, modifier: int) -> bool:
    direction = direction or _D4[table.roll(Dice(1, 4), "Which way, 1d4")]
    if direction is Direction.REAR:
        table.say("Off the rear and onto the road, clear of the wheels.")
        return False
    table.say(f"Over the {direction}, into the path of the wheels.")
    dodge = trial(who, Trait.PANACHE, Knack.ROLLING, Term(10), modifier=modifier)
    if not (who.sheet.out or helpless(who)) and passes(scene, table, who, dodge):
        table.say(f"{who} rolls clear.")
        return False
    table.outcome(who, "is run over")
    table.say(f"{who} is run over: {FALL_WOUNDS} for the fall and {WHEEL_WOUNDS} for the wheels.")
    return True


@action(
    "Make someone fall: the catch, the wheels, the Wound Check",
    name="fall",
    aim="to catch hold",
    rule="fall",
    gm=True,
    rank=Rank.RARE,
)
def push_off(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    direction: Annotated[Direction | None, Help("Which way they go (a d4 unless you say)")] = None,
    modifier: Modifier = 0,
) -> None:
    if not hero.zone.aboard:
        raise Refusal(f"{hero} is {where(scene, hero)}. Choose someone aboard, or use `/gm hurt`.")
    table.title(f"{hero} goes overboard")
    fall(scene, table, hero, direction, modifier)


@step("A fall, with no roll to stay on", name="thrown-off")
def thrown_off(scene: Scene, table: Table, hero: Hero) -> None:
    if hero.zone.aboard:
        table.title(f"{hero} is thrown off")
        fall(scene, table, hero)
