"""Riding the rods."""

from collections.abc import Iterator

from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import CarNumber, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands.engagement import go
from bot.rules.systems.deadlands.falls import fall_to_the_tracks
from bot.rules.systems.deadlands.harm import damage, dice
from bot.rules.systems.deadlands.offering import offered_in
from bot.rules.systems.deadlands.sheet import AGILITY, STRENGTH, Job
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.stunts import Climb, announce, compound_climb, need_place, need_time, outside
from bot.rules.systems.deadlands.train import heading, neighbours, next_car, pace, sf_at

_WAYS_UNDER = (Zone.SIDE, Zone.BETWEEN)
_GET_UNDER = "Get underneath first, with `/deadlands climb-under`."


@action(
    "Get hold of the undercarriage, from a car's side or the gap behind it",
    name="climb-under",
    rule="climb-under",
    offers=offered_in(_WAYS_UNDER),
    rank=Rank.RARE,
)
def climb_under(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    need_place(scene, table, hero, _WAYS_UNDER, "Start from a car's side, or between two cars.")
    _clamber(scene, table, hero, Job.GOING_UNDER, Zone.UNDER, "under", modifier)


@action(
    "Climb from under a car back to its side",
    name="climb-out",
    rule="climb-out",
    offers=offered_in([Zone.UNDER]),
)
def climb_out(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    need_place(scene, table, hero, (Zone.UNDER,), "Only someone under a car can climb out.")
    _clamber(scene, table, hero, Job.CLIMBING_OUT, Zone.SIDE, "out from under", modifier)


def _clamber(scene: Scene, table: Table, hero: Hero, job: Job, goal: Zone, way: str, modifier: int) -> None:
    need_time(scene, table, hero)
    title = f"{hero} climbs {way} car {hero.car} ({pace(scene.speed_at(hero.car))})"
    announce(scene, table, hero, title, job)
    went = compound_climb(scene, table, hero, job, 8, modifier)
    if went is Climb.MADE:
        go(scene, table, hero, goal)
        table.say(f"{hero} is {table.system.where(scene, hero)}.")
    elif went is Climb.LOST:
        fall_to_the_tracks(scene, table, hero)


def _either_way(scene: Scene, hero: Hero) -> Iterator[Offer]:
    return (Offer(heading(hero, car), {"car": car}) for car in neighbours(scene, hero.car))


@action(
    "Crawl underneath to the next car (forward by default)",
    name="crawl",
    rule="crawl-under",
    offers=offered_in([Zone.UNDER], _either_way),
)
def crawl(scene: Scene, table: Table, hero: Hero, *, car: CarNumber = None, modifier: Modifier = 0) -> None:
    """Ruling: a slip gains no ground, and its wounds count against holding on. The Incapacitated let go."""
    need_place(scene, table, hero, (Zone.UNDER,), _GET_UNDER)
    car = next_car(scene, hero, car, neighbours(scene, hero.car), "undercarriage")
    sf, rolls = sf_at(scene, car), outside(scene, table, hero, modifier)
    announce(scene, table, hero, f"{hero} crawls along to car {car} ({pace(scene.speed_at(car))})", "crawl")
    result = rolls.roll(AGILITY, 6)
    if table.aim(bool(result)):
        go(scene, table, hero, Zone.UNDER, car)
        table.say(f"{hero} is under car {car}.")
        return
    if not result.critical:
        damage(scene, table, hero, dice(sf, 4, sf), f"{hero} slips and scrapes the ties")
        if not hero.sheet.incapacitated and rolls.passes(STRENGTH, 6, "Holding on"):
            table.say(f"{hero} is still under car {hero.car}.")
            return
    fall_to_the_tracks(scene, table, hero)
