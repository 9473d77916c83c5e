"""Horses: keeping up with a train, staying in the saddle, and dropping back into it."""

from math import ceil

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Modifier, Rank, action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands.engagement import go
from bot.rules.systems.deadlands.falls import land, need_somewhere_to_land, unhorse
from bot.rules.systems.deadlands.harm import dice
from bot.rules.systems.deadlands.offering import offered_if
from bot.rules.systems.deadlands.rolls import RAISE, Pool
from bot.rules.systems.deadlands.sheet import RIDING
from bot.rules.systems.deadlands.state import HORSE_SPEED, Hero, Scene, swade
from bot.rules.systems.deadlands.stunts import announce, need_place, outside
from bot.rules.systems.deadlands.train import pace, relocate, sf_at
from bot.rules.systems.deadlands.traits import roller
from bot.rules.train import getaway
from bot.rules.train.presence import in_the_fight

_HORSE_TOUGHNESS = 8
_MPH_A_CAR = 10
CAN_MOUNT_FROM = (Zone.SIDE, Zone.DECK, Zone.BETWEEN, Zone.ROOF)


def cars_lost(scene: Scene, car: int) -> int:
    """House: how far a horse beside this car drops back in a round."""
    return max(0, ceil((scene.speed_at(car) - HORSE_SPEED(scene)) / _MPH_A_CAR))


def can_ride_to(scene: Scene, start: int, car: int) -> bool:
    return car >= start or not cars_lost(scene, car)


def need_pace(scene: Scene, hero: Hero, car: int) -> None:
    if not can_ride_to(scene, hero.car, car):
        raise Refusal(
            f"A horse makes {HORSE_SPEED(scene)} mph, and car {car} is doing {scene.speed_at(car)}. "
            f"{hero} can reach only car {hero.car} or one behind it."
        )


def drop_back(scene: Scene, table: Table, hero: Hero) -> bool:
    """As a round ends. Gives whether the rider has lost the train."""
    if not (hero.zone is Zone.RIDING and (lost := cars_lost(scene, hero.car))):
        return False
    if hero.car + lost > len(scene.cars):
        return True
    relocate(hero, Zone.RIDING, hero.car + lost)
    table.say(f"{hero}'s horse cannot hold the pace, and drops back to car {hero.car}.")
    return False


@step("A rider who is Shaken or wounded rolls Riding, or falls", name="keep seat")
def keep_seat(scene: Scene, table: Table, hero: Hero) -> None:
    """Ruling: the Incapacitated slide off, and take no more harm."""
    if hero.zone is not Zone.RIDING:
        return
    if not in_the_fight(hero):
        relocate(hero, Zone.GROUND)
    else:
        _stay_on(scene, table, hero)


def _stay_on(scene: Scene, table: Table, hero: Hero) -> None:
    if not roller(scene, table, hero).when("stunt").passes(RIDING, why=f"{hero} sways in the saddle"):
        _fall(scene, table, hero)


def _fall(scene: Scene, table: Table, hero: Hero, *, horse_lives: bool = True) -> None:
    table.outcome(hero, "is unhorsed")
    moving = scene.speed_at(hero.car) > 0
    land(
        scene,
        table,
        hero,
        dice(2 if moving else 0, 4 if swade(scene) else 6),
        f"{hero} falls from the saddle",
    )
    if not horse_lives:
        hero.sheet.stance.horse = False


def hit_horse(scene: Scene, table: Table, rider: Hero, pool: Pool, what: str) -> None:
    """Ruling: a horse is an Extra, so a wound brings it down with its rider."""
    marks = (_HORSE_TOUGHNESS, _HORSE_TOUGHNESS + RAISE)
    label = f"{what} hits {rider}'s horse. {pool} vs Toughness {_HORSE_TOUGHNESS}"
    match table.roll(pool.marked(marks), label).band:
        case 0:
            table.say("It runs on.")
        case 1:
            _stay_on(scene, table, rider)
        case _:
            table.say("The horse goes down.")
            _fall(scene, table, rider, horse_lives=False)


def horse_waits(scene: Scene, hero: Hero) -> bool:
    return hero.sheet.fight.horse_follows and not cars_lost(scene, hero.car)


@action(
    "Drop from the train into the saddle of the horse that you left",
    name="saddle",
    label="Into the saddle",
    rule="mounts",
    command=False,
    offers=offered_if(lambda scene, hero: hero.sheet.fight.horse_follows),
    rank=lambda scene, hero: Rank.FIRST if getaway.wants_out(scene, hero) else Rank.RARE,
    aim="to land it",
)
def saddle(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    """House: boarding in reverse. Riding at TN 2+SF, or a fall as from a horse."""
    need_place(scene, table, hero, CAN_MOUNT_FROM, "Get outside first: a side, a deck, a roof or a gap.")
    if not hero.sheet.fight.horse_follows:
        raise Refusal(f"{hero} left no horse beside the train. Use `/deadlands jump-off`.")
    if cars_lost(scene, hero.car):
        raise Refusal(
            f"No horse can keep up above {HORSE_SPEED(scene)} mph. Slow the train, or cut this car loose."
        )
    need_somewhere_to_land(scene, hero)
    speed = scene.speed_at(hero.car)
    announce(scene, table, hero, f"{hero} drops for the saddle ({pace(speed)})", "saddle")
    rolls = outside(scene, table, hero, modifier)
    hero.sheet.fight.horse_follows = False
    if table.aim(not speed or rolls.passes(RIDING, 2 + sf_at(scene, hero.car), basis="2+SF")):
        go(scene, table, hero, Zone.RIDING)
        table.say(f"{hero} is riding beside car {hero.car}.")
    else:
        unhorse(scene, table, hero)
        hero.sheet.stance.horse = True
    getaway.jumped(scene, table, hero)
