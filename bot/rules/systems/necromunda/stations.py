"""Where a fighter who plays themselves can earn points: a casket or a console, and the way to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Call, Value
from bot.rules.systems.necromunda import loot, movement, train
from bot.rules.systems.necromunda.appraisal import Appraiser
from bot.rules.systems.necromunda.gangs import in_play, is_down
from bot.rules.systems.necromunda.state import Console
from bot.rules.systems.necromunda.train import CABIN, CABIN_HOLDS, place_of
from bot.rules.systems.necromunda.turns import ACTIONS
from bot.rules.systems.necromunda.ways import (
    Goal,
    Leg,
    casket_goal,
    caskets_by_distance,
    console_goal,
    inches,
    stock_left,
    way_for,
)

ONWARD, THROW = "onward", "throw"

_WORTH_A_JOURNEY = 0.4
_LASTS_A_ROUND = 0.88
"""About the chance that a fighter is still at work a round later, which makes early points count for more."""
_CASKETS_WEIGHED = 3
_RISK_OF_A_ROOF = 0.1
"""The points a round that Low Beams take from someone who works up there."""
_WORTH_LEAVING_FOR = 0.15
"""How much better another station must look before a fighter leaves the one they are at."""


@dataclass(frozen=True)
class Station:
    name: str
    """As a Move names it."""
    goal: Goal
    legs: list[Leg]
    route: dict[str, Value]
    """Any further options of the Move."""
    rate: float
    """Points a round."""
    earns: float
    """Points by the end of the battle, if the journey goes well."""
    worth: float
    """The same, less the journey's risks."""
    work: Call
    step: str
    """What to do first: `ONWARD`, `THROW`, or the name of a casket to stop at on the way."""


def caskets(view: Appraiser) -> Iterator[Station]:
    scene, who = view.scene, view.who
    for car in caskets_by_distance(scene, who)[:_CASKETS_WEIGHED]:
        goal = casket_goal(scene, car)
        share = None
        if stock := stock_left(scene, car):
            others = [one for one in in_play(scene) if one.car == car and one is not who and not is_down(one)]
            share = stock if who.car == car else stock / (1 + len(others))
        rate = 1 - _RISK_OF_A_ROOF if goal.place.zone is Zone.ROOF else 1
        yield _station(view, f"casket {car}", goal, rate, Call(loot.cargo.name, who.id), share)


def consoles(view: Appraiser) -> Iterator[Station]:
    scene, who = view.scene, view.who
    rate = loot.CONSOLE_CARGO * view.mental("intelligence", loot.difficulty(loot.Effect.CARGO))
    dump = Call(loot.console.name, who.id, {"effect": loot.Effect.CARGO.value})
    if Console.REAR not in scene.state.locked:
        yield _station(view, "rear console", console_goal(scene, Console.REAR), rate, dump)
    if Console.FRONT not in scene.state.locked and (who.zone is Zone.INSIDE or _has_a_seat(view)):
        yield _station(view, "cabin", console_goal(scene, Console.FRONT), rate, dump)


def _has_a_seat(view: Appraiser) -> bool:
    """The Cabin holds two. A friend who is near it and better with a console has first claim."""
    who, mine = view.who, place_of(view.who).away(CABIN)
    claims = [
        one
        for one in in_play(view.scene)
        if one.zone is Zone.INSIDE
        or (
            one.side == who.side
            and one.zone.aboard
            and one.sheet.standing
            and place_of(one).away(CABIN) <= max(mine, train.LENGTH)
            and (one.sheet.intelligence, one.id) < (who.sheet.intelligence, who.id)
        )
    ]
    return len(claims) < CABIN_HOLDS


def _station(
    view: Appraiser, name: str, goal: Goal, rate: float, work: Call, most: float | None = None
) -> Station:
    """By the better way, where there is a choice between jumping from a roof and climbing down.

    `most` is their share of a casket that will run out.
    """

    def by(via: Zone | None) -> Station:
        legs = way_for(view.scene, view.who, goal, via)
        earns, step = _itinerary(view, legs, rate, most)
        worth = earns - view.cost_of_checks(legs, rate) - (_WORTH_LEAVING_FOR if legs else 0)
        route: dict[str, Value] = {"via": via.value} if via else {}
        return Station(name, goal, legs, route, rate, earns, worth, work, step)

    ways = (None, Zone.SIDE) if view.who.zone is Zone.ROOF and goal.place.car != view.who.car else (None,)
    return max(map(by, ways), key=lambda station: station.worth)


def _itinerary(view: Appraiser, legs: list[Leg], rate: float, most: float | None) -> tuple[float, str]:
    """The most that a journey and the work at its end can earn if every check passes, and its first step.

    A throw at a casket on the way is often free, since it takes an action that would have been left over.
    """
    scene, who, length = view.scene, view.who, inches(legs)
    stride = movement.movement_of(scene, who)
    places = zip(
        accumulate((leg.cost for leg in legs), initial=0),
        (place_of(who), *(leg.to for leg in legs)),
        strict=True,
    )
    passed = {
        far: at.car for far, at in places if loot.has_casket(scene, at) and stock_left(scene, at.car) != 0
    }
    stops = {far: car for far, car in passed.items() if passed.get(far - 1) != car and far < length}

    @cache
    def earn(far: int, rounds: int, actions: int, thrown: bool) -> tuple[float, str]:
        if not actions:
            later = earn(far, rounds - 1, ACTIONS, False)[0] if rounds > 1 else 0
            return _LASTS_A_ROUND * later, ONWARD
        if far >= length:
            shifts = rounds if most is None else min(rounds, most)
            return rate * (1 - _LASTS_A_ROUND**shifts) / (1 - _LASTS_A_ROUND), ONWARD
        steps = [(earn(min(length, far + stride), rounds, actions - 1, thrown)[0], ONWARD)]
        if far in passed and not thrown:
            steps.append((1 + earn(far, rounds, actions - 1, True)[0], THROW))
        steps += [
            (earn(stop, rounds, actions - 1, thrown)[0], f"casket {car}")
            for stop, car in stops.items()
            if far < stop <= far + stride
        ]
        return max(steps, key=lambda step: step[0])

    return earn(0, view.rounds_left, view.actions_left, loot.THROW_CARGO.name in view.so_far.used)


def best(stations: list[Station]) -> Station | None:
    """None if no station can be reached in time to earn anything."""
    paying = (station for station in stations if not station.legs or station.earns > _WORTH_A_JOURNEY)
    return max(paying, key=lambda station: station.worth, default=None)


def best_of_all(view: Appraiser) -> Station | None:
    return best([*caskets(view), *consoles(view)])
