"""Ladders and roofs."""

from collections.abc import Iterator

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import CarNumber, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import economy, turns
from bot.rules.systems.deadlands.engagement import go
from bot.rules.systems.deadlands.falls import fall_between, flung
from bot.rules.systems.deadlands.harm import damage, dice
from bot.rules.systems.deadlands.offering import offered_in
from bot.rules.systems.deadlands.sheet import AGILITY, Job
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.stunts import (
    Climb,
    announce,
    compound_climb,
    need_place,
    need_time,
    outside,
    reflex,
    routine,
    spend_round,
)
from bot.rules.systems.deadlands.train import first_of, has_ladder, heading, neighbours, next_car

_AT_A_LADDER = (Zone.SIDE, Zone.ROOF)
_GET_UP_THERE = "Get onto a roof first: `/deadlands climb` from a car's side."


def _up_or_down(scene: Scene, hero: Hero) -> Iterator[Offer]:
    yield Offer("Down to the side" if hero.zone is Zone.ROOF else "Up to the roof")


@action(
    "Climb a car's ladder: up from its side, or down from its roof",
    name="climb",
    rule="climb-ladder",
    offers=offered_in(_AT_A_LADDER, _up_or_down),
    rank=Rank.LIKELY,
)
def climb(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    need_place(scene, table, hero, _AT_A_LADDER, "A ladder runs between a car's side and its roof.")
    if not has_ladder(scene, hero.car):
        kind = scene.car(hero.car).kind
        if first_of(scene, hero.car, Zone.DECK):
            raise Refusal(
                f"A {kind} has no roof to climb to (ruling). Step onto its deck with `/deadlands move`."
            )
        raise Refusal(f"The {kind} has no ladder. Go by way of another car.")
    need_time(scene, table, hero)
    way, goal = ("up", Zone.ROOF) if hero.zone is Zone.SIDE else ("down", Zone.SIDE)
    announce(scene, table, hero, f"{hero} climbs {way} the ladder of car {hero.car}", "climb")
    easy = routine(scene, table, hero)
    went = Climb.MADE if easy else compound_climb(scene, table, hero, Job.LADDER, 4, modifier)
    if went is Climb.MADE:
        table.aim(True)
        go(scene, table, hero, goal)
        table.say(f"{hero} is {table.system.where(scene, hero)}.")
    elif went is Climb.LOST:
        flung(scene, table, hero)


@action(
    "Walk the roofs. One roll serves the whole trip",
    name="walk",
    label="Walk the roof",
    rule="walk-roof",
    offers=offered_in([Zone.ROOF]),
    rank=Rank.RARE,
)
def walk(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    """The Marshal can call for another roll by playing this for them."""
    need_place(scene, table, hero, (Zone.ROOF,), _GET_UP_THERE)
    if hero.sheet.stance.footing and not (table.caller.gm or table.out_of_turn):
        raise Refusal(f"{hero} already has their footing for this trip. Go on with `/deadlands cross`.")
    announce(scene, table, hero, f"{hero} walks the roof of car {hero.car}", "walk")
    if find_footing(scene, table, hero, modifier):
        table.say(f"{hero} has their footing for as long as they stay on the roofs.")


def find_footing(
    scene: Scene, table: Table, hero: Hero, modifier: int = 0, why: str = "", jolted: bool = False
) -> bool:
    """Ruling: the roll to recover from a stumble is at TN 4, and someone who falls flat must roll again."""
    stance, rolls = hero.sheet.stance, (reflex if jolted else outside)(scene, table, hero, modifier)
    if routine(scene, table, hero):
        stance.footing = table.aim(True)
        return True
    result = rolls.roll(AGILITY, 4, why)
    if not result and not result.critical:
        result = rolls.roll(AGILITY, 4, "A stumble")
    stance.footing = table.aim(bool(result))
    if result.critical:
        flung(scene, table, hero)
    elif not result:
        table.outcome(hero, "falls flat on the roof")
        damage(scene, table, hero, dice(1, 12), f"{hero} slams down on the roof")
    return bool(result)


def next_roofs(scene: Scene, start: int) -> dict[int, Zone]:
    """Where a roof leads: another roof, the coal, or a flatcar."""
    tops = {car: first_of(scene, car, Zone.ROOF, Zone.DECK) for car in neighbours(scene, start)}
    return {car: top for car, top in tops.items() if top}


def _either_way(scene: Scene, hero: Hero) -> Iterator[Offer]:
    return (Offer(heading(hero, car), {"car": car}) for car in next_roofs(scene, hero.car))


def _destination(scene: Scene, table: Table, hero: Hero, car: int | None) -> tuple[int, Zone]:
    need_place(scene, table, hero, (Zone.ROOF,), _GET_UP_THERE)
    need_time(scene, table, hero)
    roofs = next_roofs(scene, hero.car)
    car = next_car(scene, hero, car, list(roofs), "roof or deck")
    return car, roofs[car]


@action(
    "Cross to the next roof with care (forward by default). It takes the round",
    name="cross",
    rule="cross-roofs",
    rank=Rank.LIKELY,
    offers=offered_in([Zone.ROOF], _either_way),
)
def cross(scene: Scene, table: Table, hero: Hero, *, car: CarNumber = None, modifier: Modifier = 0) -> None:
    """The crossing needs no roll, but someone not yet walking the roofs first makes that trip's roll."""
    car, top = _destination(scene, table, hero, car)
    economy.spend_action(scene, table, hero, "cross")
    table.title(f"{hero} crosses with care from car {hero.car} to car {car}")
    if hero.sheet.stance.footing or find_footing(scene, table, hero, modifier, "Walking the roof"):
        table.aim(True)
        go(scene, table, hero, top, car)
        table.say(f"{hero} is {table.system.where(scene, hero)}.")
    spend_round(scene, hero)
    turns.use_up_turn(scene, table, hero)


@action(
    "Leap to the next roof (forward by default)",
    name="leap",
    rule="leap-roofs",
    offers=offered_in([Zone.ROOF], _either_way),
    rank=Rank.LIKELY,
)
def leap(scene: Scene, table: Table, hero: Hero, *, car: CarNumber = None, modifier: Modifier = 0) -> None:
    car, top = _destination(scene, table, hero, car)
    announce(scene, table, hero, f"{hero} leaps from car {hero.car} to car {car}", "leap")
    result = outside(scene, table, hero, modifier).roll(AGILITY, 4)
    if table.aim(bool(result)):
        go(scene, table, hero, top, car)
        table.say(f"{hero} lands {table.system.where(scene, hero)}.")
    else:
        fall_between(scene, table, hero, min(car, hero.car), critical=result.critical)
