"""Every action that leads from one place to another, and what each costs a character who plays themselves."""

from collections.abc import Iterator
from functools import lru_cache

from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Action, Call, Value
from bot.rules.runtime.hooks.tactician import Exit
from bot.rules.systems.deadlands import boarding, bonuses, couplings, mounts, movement, roofs, underneath
from bot.rules.systems.deadlands.rolls import TraitRoll, chance_of_passing
from bot.rules.systems.deadlands.sheet import AGILITY, CLIMBING, RIDING, STRENGTH, UNSKILLED
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.train import has_ladder, sf_at, together
from bot.rules.train import things
from bot.rules.train.ways import Place

_STEP = 0.5
"""A move leaves the turn's action free."""
_A_FALL = 10
"""What it costs, in turns, to come down hard between the cars or beside them."""
_A_DOOR, _A_CROSSING = 3, 1.2


def exits(scene: Scene, hero: Hero, place: Place) -> Iterator[Exit]:
    car, zone = place

    def leg(to: Place, cost: float, action: Action, **args: Value) -> Exit:
        return Exit(to, cost, Call(action.name, hero.id, args))

    for to in (Place(*step) for step in movement.steps_from(scene, hero, place)):
        if door := things.barred(scene, place, to):
            yield Exit(to, _A_DOOR, Call("open", hero.id, {"target": door.name, "method": "force"}))
        elif to.zone is not Zone.GROUND or zone is Zone.GROUND:
            yield leg(to, _STEP, movement.move, car=to.car, zone=to.zone.value)
    sf, cars = sf_at(scene, car), range(1, len(scene.cars) + 1)
    if zone is Zone.RIDING:
        sure = chance(scene, hero, RIDING, 4 + sf) * chance(scene, hero, AGILITY, 2 + sf) if sf else 1
        for other in cars:
            if mounts.can_ride_to(scene, car, other):
                yield leg(Place(other, Zone.SIDE), 1 / sure, boarding.board, car=other)
    if zone is Zone.GROUND:
        sure = chance(scene, hero, AGILITY, 4 + sf) * chance(scene, hero, STRENGTH, 4 + sf) if sf else 1
        for other in cars:
            if together(scene, car, other):
                yield leg(Place(other, Zone.SIDE), 1 + _A_FALL * (1 - sure) / sure, boarding.flip, car=other)
    if zone in (Zone.SIDE, Zone.ROOF) and has_ladder(scene, car):
        other_end = Zone.ROOF if zone is Zone.SIDE else Zone.SIDE
        yield leg(Place(car, other_end), 1 / chance(scene, hero, CLIMBING, 4), roofs.climb)
    if zone is Zone.ROOF:
        for other, top in roofs.next_roofs(scene, car).items():
            yield leg(Place(other, top), _A_CROSSING, roofs.cross, car=other)
    if zone in couplings.CAN_GET_BETWEEN_FROM:
        cost = 1 + _A_FALL * (1 - chance_between(scene, hero))
        for gap in (car, car - 1):
            if 1 <= gap < len(scene.cars) and together(scene, car, gap):
                yield leg(Place(gap, Zone.BETWEEN), cost, couplings.get_between, car=gap)
    if zone.aboard and zone is not Zone.UNDER and not scene.speed_at(car):
        yield leg(Place(car, Zone.GROUND), 1, boarding.jump_off)
    if zone is Zone.UNDER:
        yield leg(Place(car, Zone.SIDE), _A_FALL, underneath.climb_out)


def chance_between(scene: Scene, hero: Hero) -> float:
    return max(chance(scene, hero, CLIMBING, 4), chance(scene, hero, AGILITY, 6))


def chance(scene: Scene, hero: Hero, trait: str, tn: int) -> float:
    """Near enough to choose a way by: the die and the wounds, and never quite nothing."""
    rating = bonuses.die_for(scene, hero, trait, ("stunt",))[1] or UNSKILLED
    return passes(TraitRoll(rating.sides, not hero.sheet.extra, rating.bonus - hero.sheet.wounds, tn))


@lru_cache(maxsize=1_024)
def passes(roll: TraitRoll) -> float:
    return max(0.02, float(chance_of_passing(roll)))
