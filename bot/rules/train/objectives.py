"""Objectives: whether each is met, how far along it is, and where it wants someone to be.

The board, the judge and self-play all read them here. The hidden count for nothing until they are revealed,
since an ending that failed to come would give them away.
"""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import assert_never

from msgspec.structs import replace

from bot.rules.model.board import Shape
from bot.rules.model.objectives import Goal, Objective
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.model.things import Thing
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import same_name
from bot.rules.train import getaway, route, things
from bot.rules.train.ways import BESIDE, Place, place_of

_CAN_BE_UNDONE = (Goal.DEFEAT, Goal.TAKE, Goal.CUT_LOOSE)
"""These hold only while they are so. Any other goal stays met."""
_UNSEEN = "an unseen foe"
_DRIVEN_FROM = {Shape.LOCOMOTIVE: Zone.INSIDE, Shape.HIVE_ENGINE: Zone.INSIDE, Shape.CARRIAGE: Zone.ROOF}


class Status(Enum):
    OPEN = auto()
    MET = auto()
    FAILED = auto()


def sides(scene: AnyScene) -> list[str]:
    """Every side that has an objective, the players' first."""
    players = scene.players.side if scene.players else ""
    return sorted(dict.fromkeys(one.side for one in scene.objectives), key=lambda side: side != players)


def known_sides(scene: AnyScene) -> list[str]:
    """Those of `sides` that the players know of. A side that is all hidden is an ambush."""
    players = scene.players.side if scene.players else ""
    return [side for side in sides(scene) if side == players or not _all_hidden(scene, side)]


def _all_hidden(scene: AnyScene, name: str) -> bool:
    people = _going_by(name, scene.characters)
    return bool(people) and all(who.hidden for who in people)


def _going_by(name: str, among: Iterable[Anyone]) -> list[Anyone]:
    """Those whose own name it is, or their group's or their side's."""
    name = name.casefold()
    return [who for who in among if name in (who.name.casefold(), who.group.casefold(), who.side.casefold())]


def names_the_hidden(scene: AnyScene, objective: Objective) -> bool:
    return objective.goal is Goal.DEFEAT and _all_hidden(scene, objective.target)


def without_secrets(scene: AnyScene) -> list[Objective]:
    """The objectives as the players may read them."""
    known = known_sides(scene)
    return [
        replace(one, target=_UNSEEN) if names_the_hidden(scene, one) else one
        for one in scene.objectives
        if one.side in known
    ]


def of_side(scene: AnyScene, side: str) -> list[Objective]:
    return [one for one in scene.objectives if same_name(one.side, side)]


def pending(system: AnySystem, scene: AnyScene, side: str) -> list[Objective]:
    """What a side has still to do: the required ones first, each in the order written."""
    left = (one for one in of_side(scene, side) if status(system, scene, one) is Status.OPEN)
    return sorted(left, key=lambda one: one.optional)


def rename(scene: AnyScene, old: str, new: str) -> None:
    """Follow a side to a new name."""
    for objective in scene.objectives:
        if same_name(objective.side, old):
            objective.side = new
    for objective in aimed_at(scene, old):
        objective.target = new
    if scene.players and same_name(scene.players.side, old):
        scene.players.side = new


def follow(scene: AnyScene, who: Anyone, old: str) -> None:
    """Keep a `defeat` on someone who has been renamed, unless the old name is also a side's or a group's."""
    follow_name(scene, old, who.name)


def follow_name(scene: AnyScene, old: str, new: str) -> None:
    """Aim each `defeat` at a new name, once nobody goes by the old one."""
    if not is_present(scene, old):
        for objective in aimed_at(scene, old):
            objective.target = new


def aimed_at(scene: AnyScene, name: str) -> list[Objective]:
    """Every `defeat` whose target is this name."""
    return [one for one in scene.objectives if one.goal is Goal.DEFEAT and same_name(one.target, name)]


def is_present(scene: AnyScene, name: str) -> bool:
    """Whether anyone goes by a name, hidden or not."""
    return bool(_going_by(name, scene.characters))


def members(scene: AnyScene, side: str) -> list[Anyone]:
    side = side.casefold()
    return [who for who in scene.characters if who.side.casefold() == side and not who.hidden]


def targets(scene: AnyScene, objective: Objective) -> list[Anyone]:
    """Whom a `defeat` is about."""
    return _going_by(objective.target, scene.seen())


def loot_of(scene: AnyScene, objective: Objective) -> Thing | None:
    return things.named(scene, objective.target) if objective.goal in (Goal.TAKE, Goal.ESCAPE) else None


def status(system: AnySystem, scene: AnyScene, objective: Objective) -> Status:
    if (objective.done and objective.goal not in _CAN_BE_UNDONE) or _holds(system, scene, objective):
        return Status.MET
    hopeless = _beaten(system, scene, members(scene, objective.side)) or is_ruined(scene, objective)
    return Status.FAILED if hopeless else Status.OPEN


def _holds(system: AnySystem, scene: AnyScene, objective: Objective) -> bool:
    match objective.goal:
        case Goal.DEFEAT:
            if not (foes := targets(scene, objective)):
                return objective.done  # Clearing the fallen away does not undo their defeat.
            return _beaten(system, scene, foes) and not is_ruined(scene, objective)
        case Goal.REACH:
            there = (who for who in members(scene, objective.side) if _is_at(objective, place_of(who)))
            return _any_able(system, scene, there)
        case Goal.TAKE:
            bearer = _bearer(scene, objective)
            return bearer is not None and (system.able(scene, bearer) or getaway.has_escaped(bearer))
        case Goal.ESCAPE if objective.target:
            bearer = _bearer(scene, objective)
            return bearer is not None and getaway.has_escaped(bearer)
        case Goal.ESCAPE:
            return any(map(getaway.has_escaped, members(scene, objective.side)))
        case Goal.CUT_LOOSE:
            return scene.section(objective.car or 1) > 1
        case Goal.STOP:
            return bool(scene.round) and system.route_rules.standing(scene) and not scene.wrecked
        case Goal.LAST:
            lasted = scene.round >= (objective.round or 0)
            return lasted and _any_able(system, scene, members(scene, objective.side))
        case Goal.ARRIVE:
            arrived = system.route_rules.position(scene) >= (objective.at or 0) and not scene.wrecked
            return arrived and _any_able(system, scene, members(scene, objective.side))
        case _:
            assert_never(objective.goal)


def _any_able(system: AnySystem, scene: AnyScene, people: Iterable[Anyone]) -> bool:
    return any(system.able(scene, who) for who in people)


def _beaten(system: AnySystem, scene: AnyScene, people: list[Anyone]) -> bool:
    """Whether there are some, and all of them are out of the fight."""
    return bool(people) and not _any_able(system, scene, people)


def _bearer(scene: AnyScene, objective: Objective) -> Anyone | None:
    """Whoever carries its loot, if they are in sight and on its side."""
    loot = loot_of(scene, objective)
    carrier = scene.character(loot.carrier) if loot else None
    return carrier if carrier and not carrier.hidden and same_name(carrier.side, objective.side) else None


def is_ruined(scene: AnyScene, objective: Objective) -> bool:
    """Whether nobody could meet it now: the loot is gone, the train is wrecked, or a foe has won free."""
    if objective.goal is Goal.DEFEAT:
        return any(_won_free(scene, foe) for foe in targets(scene, objective) if foe.exit)
    if loot := loot_of(scene, objective):
        return things.where(scene, loot).zone is Zone.GONE
    return scene.wrecked and objective.goal in (Goal.CUT_LOOSE, Goal.STOP, Goal.ARRIVE)


def _won_free(scene: AnyScene, who: Anyone) -> bool:
    """Whether they escaped as their side meant to. Someone who merely ran has been defeated."""
    return getaway.has_escaped(who) and any(
        one.goal is Goal.ESCAPE and (not (loot := loot_of(scene, one)) or loot.carrier == who.id)
        for one in of_side(scene, who.side)
    )


def _is_at(objective: Objective, place: Place) -> bool:
    in_zone = place.zone is objective.zone if objective.zone else place.zone.aboard
    return in_zone and objective.car in (None, place.car)


def progress(system: AnySystem, scene: AnyScene, objective: Objective) -> float:
    """From 0 to 1, by the stages passed. How near anyone stands is left to `wanted_at`."""
    if (now := status(system, scene, objective)) is not Status.OPEN:
        return float(now is Status.MET)
    if loot := loot_of(scene, objective):
        carrier = scene.character(loot.carrier)
        if carrier and same_name(carrier.side, objective.side):
            return 0.7 if carrier.zone.aboard else 0.85
        locks = (things.locked_in(scene, loot), things.door_of(scene, things.where(scene, loot).car))
        return 0.0 if carrier else 0.4 - 0.2 * sum(lock is not None for lock in locks)
    match objective.goal:
        case Goal.DEFEAT if foes := targets(scene, objective):
            return sum(not system.able(scene, foe) for foe in foes) / len(foes)
        case Goal.LAST if objective.round:
            return min(0.99, scene.round / objective.round)
        case Goal.ARRIVE if objective.at:
            return min(0.99, system.route_rules.position(scene) / objective.at)
        case Goal.STOP:
            return 1 / (2 + scene.speed / max(1, system.route_rules.braking))
        case _:
            return 0.0


def next_thing(scene: AnyScene, objective: Objective, who: Anyone) -> Thing | None:
    """What `who` must deal with next to get the loot: a door, then a safe, then the loot itself."""
    loot = loot_of(scene, objective)
    if not loot or loot.carrier is not None or things.is_lost(loot):
        return None
    door = things.barred(scene, place_of(who), things.where(scene, loot))
    return door or things.locked_in(scene, loot) or loot


def wanted_at(system: AnySystem, scene: AnyScene, objective: Objective, who: Anyone) -> list[Place]:
    """The places from which `who` can further an open objective. Empty if anywhere will do."""
    if thing := next_thing(scene, objective, who):
        inner = Place(thing.car, Zone.INSIDE) if thing is things.door_of(scene, thing.car) else None
        return [place for place in things.places_in_reach(system, scene, thing) if place != inner]
    loot = loot_of(scene, objective)
    if loot and (carrier := scene.character(loot.carrier)) is not who:
        return [place_of(carrier)] if carrier and not carrier.hidden else []
    match objective.goal:
        case Goal.DEFEAT:
            foes = (foe for foe in targets(scene, objective) if system.able(scene, foe))
            return list(dict.fromkeys(map(place_of, foes)))
        case Goal.REACH:
            return _places(system, scene, lambda place: _is_at(objective, place))
        case Goal.ESCAPE:
            return _places(system, scene, lambda place: place.zone in BESIDE)
        case Goal.CUT_LOOSE:
            return _places(
                system, scene, lambda at: at.zone is Zone.BETWEEN and at.car < (objective.car or 1)
            )
        case Goal.STOP:
            return controls(system, scene)
        case Goal.ARRIVE if not scene.speed or route.next_danger(system, scene):
            return controls(system, scene)
        case _:
            return []


def controls(system: AnySystem, scene: AnyScene) -> list[Place]:
    """Where the train is driven from."""
    zone = _DRIVEN_FROM.get(system.car_kinds[scene.car(1).kind].shape)
    return [Place(1, zone)] if zone and zone in system.zones(scene, 1) else []


def _places(system: AnySystem, scene: AnyScene, wanted: Callable[[Place], bool]) -> list[Place]:
    every = (Place(car, zone) for car in range(1, len(scene.cars) + 1) for zone in system.zones(scene, car))
    return [place for place in every if wanted(place)]


def text(system: AnySystem, scene: AnyScene, objective: Objective, *, gm: bool = False) -> str:
    """As an order: "Get away with Payroll". Only the GM's names someone hidden."""
    if objective.text:
        return objective.text
    match objective.goal:
        case Goal.DEFEAT:
            return f"Defeat {objective.target if gm or not names_the_hidden(scene, objective) else _UNSEEN}"
        case Goal.REACH if objective.car and objective.zone:
            return f"Get {things.place_text(Place(objective.car, objective.zone))}"
        case Goal.REACH:
            return f"Reach car {objective.car}" if objective.car else f"Reach any {objective.zone}"
        case Goal.TAKE:
            return f"Take {objective.target}"
        case Goal.ESCAPE:
            return f"Get away{objective.target and f' with {objective.target}'}"
        case Goal.CUT_LOOSE:
            return f"Cut car {objective.car} loose"
        case Goal.STOP:
            return "Stop the train"
        case Goal.LAST:
            return f"Hold out until round {objective.round}"
        case Goal.ARRIVE:
            there = (one for one in scene.route if one.at == objective.at and not one.secret)
            far = system.route_rules.length_text(scene, objective.at or 0)
            return next((f"Arrive at {route.name_of(system, one)}" for one in there), f"Get as far as {far}")
        case _:
            assert_never(objective.goal)
