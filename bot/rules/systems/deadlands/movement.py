"""The moves that need no roll."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import CarNumber, Help, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import economy, turns
from bot.rules.systems.deadlands.engagement import go, need_mobile
from bot.rules.systems.deadlands.mounts import can_ride_to, need_pace
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.train import (
    HATCH,
    LOCOMOTIVE,
    TENDER,
    first_of,
    has_ladder,
    neighbours,
    together,
)
from bot.rules.text.wording import listed
from bot.rules.train import things
from bot.rules.train.ways import Place, place_of

_STUNTS_FROM = {
    Zone.INSIDE: ("get-between", "jump-off"),
    Zone.DECK: ("get-between", "jump-off"),
    Zone.ROOF: ("cross", "leap", "climb", "get-between", "jump-off"),
    Zone.SIDE: ("climb", "get-between", "climb-under", "jump-off"),
    Zone.BETWEEN: ("climb-under", "jump-off"),
    Zone.UNDER: ("crawl", "climb-out"),
    Zone.RIDING: ("board",),
    Zone.GROUND: ("flip",),
}
_LABELS = {
    Zone.INSIDE: "inside car {}",
    Zone.DECK: "onto the deck of car {}",
    Zone.ROOF: "onto the top of car {}",
    Zone.SIDE: "onto the side of car {}",
    Zone.RIDING: "on horseback beside car {}",
    Zone.GROUND: "on foot beside car {}",
}


def steps_from(scene: Scene, hero: Hero, start: Place) -> list[tuple[int, Zone]]:
    """Everywhere that would be one step away, if no door were locked."""
    here, cars = start.car, range(1, len(scene.cars) + 1)
    match start.zone:
        case Zone.INSIDE | Zone.DECK:
            near = neighbours(scene, here)
            coal = _of_kind(scene, near, TENDER) if scene.car(here).kind == LOCOMOTIVE else []
            return [*_within(scene, near), *((car, Zone.ROOF) for car in coal), (here, Zone.SIDE)]
        case Zone.SIDE:
            return _within(scene, [here])
        case Zone.ROOF if scene.car(here).kind == TENDER:
            return [(car, Zone.INSIDE) for car in _of_kind(scene, neighbours(scene, here), LOCOMOTIVE)]
        case Zone.BETWEEN:
            return [(car, Zone.SIDE) for car in (here, here + 1) if together(scene, here, car)]
        case Zone.UNDER if HATCH in scene.car(here).features:
            return _within(scene, [here])
        case Zone.RIDING:
            reached = (car for car in cars if car != here and can_ride_to(scene, here, car))
            return [(here, Zone.GROUND), *((car, Zone.RIDING) for car in reached)]
        case Zone.GROUND:
            mount = [(here, Zone.RIDING)] if hero.sheet.stance.horse else []
            if scene.speed_at(here):
                return mount
            return [
                *mount,
                *((car, Zone.GROUND) for car in cars if car != here and together(scene, here, car)),
            ]
    return []


def _within(scene: Scene, cars: list[int]) -> list[tuple[int, Zone]]:
    """The inside or the deck of each, if it has one."""
    return [(car, zone) for car in cars if (zone := first_of(scene, car, Zone.INSIDE, Zone.DECK))]


def _of_kind(scene: Scene, cars: list[int], kind: str) -> list[int]:
    return [car for car in cars if scene.car(car).kind == kind]


def _label(place: tuple[int, Zone]) -> str:
    return _LABELS[place[1]].format(place[0])


def _offers(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for car, zone in steps_from(scene, hero, place_of(hero)):
        yield Offer(_label((car, zone)).capitalize(), {"car": car, "zone": zone.value})


@action(
    "Take a step that needs no roll, or ride along the train (house rule)",
    name="move",
    rule="moving-about",
    offers=_offers,
    rank=Rank.LIKELY,
)
def move(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    car: CarNumber = None,
    zone: Annotated[Zone | None, Help("Where at that car")] = None,
) -> None:
    turns.need_free(table, hero)
    need_mobile(scene, hero)
    scene.car(car or hero.car)
    if car and hero.zone is Zone.RIDING:
        need_pace(scene, hero, car)
    exits = steps_from(scene, hero, place_of(hero))
    fitting = [place for place in exits if car in (None, place[0]) and zone in (None, place[1])]
    if zone and not car:
        fitting = [place for place in fitting if place[0] == hero.car] or fitting
    if len(fitting) != 1:
        free = f"With no roll they can go {listed(map(_label, exits), 'or', most=6)}. " if exits else ""
        ways = [name for name in _STUNTS_FROM[hero.zone] if name != "climb" or has_ladder(scene, hero.car)]
        stunts = listed((f"`/deadlands {name}`" for name in ways), "or")
        raise Refusal(f"{hero} is {table.system.where(scene, hero)}. {free}Anywhere else takes {stunts}.")
    ((car, zone),) = fitting
    things.need_unbarred(scene, hero, Place(car, zone))
    economy.spend_move(scene, table, hero)
    go(scene, table, hero, zone, car)
    table.say(f"{hero} moves, and is now {table.system.where(scene, hero)}.")
    turns.suggest_done(scene, table, hero)
