"""Reading the line: where the train is, what lies ahead, and whether it can stop. These are house rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from bot.rules.model.route import Feature, Run, Terrain
from bot.rules.model.scene import AnyScene, Zone
from bot.rules.runtime.system import AnySystem
from bot.rules.text.wording import counted

_NAMES = {
    Terrain.GAP: "Broken bridge",
    Terrain.OVERHEAD: "Water spout",
    Terrain.END: "End of the track",
}
_LONGEST_BRAKING = 200
"""In rounds. A descent may give back all that the brakes take."""


def name_of(system: AnySystem, feature: Feature) -> str:
    usual = system.route_rules.hazards.get(feature.kind)
    return feature.name or (usual and usual.name) or _NAMES.get(feature.kind, feature.kind.capitalize())


def run_of(scene: AnyScene, car: int = 1) -> Run:
    """How far the part of the train with `car` has come. One just cut loose is with the one ahead."""
    head = scene.section(car)
    if head == 1:
        return Run(scene.distance, scene.came_from, scene.wrecked)
    return scene.car(head).run or run_of(scene, head - 1)


def heads(scene: AnyScene) -> list[int]:
    """The first car of each part of the train."""
    return [number for number, car in enumerate(scene.cars, 1) if number == 1 or car.adrift is not None]


def behind(scene: AnyScene, car: int) -> int:
    """How far a loose part has fallen back from the engine."""
    return scene.distance - run_of(scene, car).distance


def entered(scene: AnyScene, run: Run, feature: Feature) -> bool:
    """Whether the last move reached it. What lies at the very start is reached in round 1."""
    return run.came_from < feature.at <= run.distance or (scene.round == 1 and feature.at == run.distance)


def met(scene: AnyScene, car: int = 1) -> list[Feature]:
    """What a part of the train has reached this round, or is still in, nearest the start first."""
    run = run_of(scene, car)
    return [
        feature
        for feature in scene.route
        if entered(scene, run, feature) or feature.at <= run.distance < feature.end
    ]


def is_on(scene: AnyScene, car: int, *kinds: Terrain) -> Feature | None:
    """The tunnel, bridge or the like that a car is in right now."""
    here = run_of(scene, car).distance
    return next((one for one in scene.route if one.kind in kinds and one.at <= here < one.end), None)


def wrecks(feature: Feature, speed: int) -> bool:
    """A curve does at more than half again its limit."""
    return feature.kind.blocks or (feature.kind is Terrain.CURVE and 2 * speed > 3 * feature.limit)


def too_fast(feature: Feature, speed: int) -> bool:
    return feature.kind is Terrain.CURVE and speed > feature.limit


def is_rough(scene: AnyScene) -> bool:
    """Whether the train has met anything this round that is more than a view."""
    harmless = (Terrain.STATION, Terrain.BRIDGE, Terrain.CURVE)
    if scene.wrecked and scene.route:
        return True
    return any(
        one.kind not in harmless or one.check or one.effect or too_fast(one, scene.speed)
        for one in met(scene)
    )


def grade_change(system: AnySystem, feature: Feature) -> int:
    sign = {Terrain.CLIMB: -1, Terrain.DESCENT: 1}.get(feature.kind, 0)
    return sign * (feature.grade or system.route_rules.grade)


@dataclass(frozen=True)
class Ahead:
    """A feature that a part of the train has yet to reach."""

    feature: Feature
    distance: int
    rounds: int | None
    """Round ends until it is reached, at this speed. None when it is not getting nearer."""
    dangerous: bool
    """It wrecks the train, or is a curve whose limit the train is over."""


def ahead(system: AnySystem, scene: AnyScene, car: int = 1, *, gm: bool = False) -> list[Ahead]:
    """Nearest first, and no further than the line goes. Only the GM is given what is still secret."""
    if not scene.route:
        return []
    run, speed, rules = run_of(scene, car), scene.speed_at(car), system.route_rules
    pace = 0 if run.wrecked or rules.backing(scene) else rules.covered(scene, speed)
    coming = []
    for feature in scene.route:
        if (left := feature.at - run.distance) > 0 and (gm or not feature.secret):
            dangerous = feature.kind.blocks or too_fast(feature, speed)
            coming.append(Ahead(feature, left, rounds_to(left, pace), dangerous))
            if feature.kind.blocks:
                break
    return coming


def next_danger(system: AnySystem, scene: AnyScene, car: int = 1) -> Ahead | None:
    """The nearest danger that the players know of."""
    return next((one for one in ahead(system, scene, car) if one.dangerous), None)


def braking_room(system: AnySystem, scene: AnyScene, danger: Ahead, *, wait: int = 0) -> int:
    """The distance to spare if the driver brakes in every round after `wait` more. Under 1 is not enough.

    That is braking to a stand, or for a curve to its limit, over the grades that the players know of.
    """
    safe, spare = danger.feature.limit, danger.distance
    for speed, covered in _braking(system, scene, wait):
        if speed <= safe:
            return spare
        spare -= covered
        if spare <= 0:
            return spare
    return 0


def rounds_to_spare(system: AnySystem, scene: AnyScene, danger: Ahead) -> int | None:
    """How many rounds the driver can put off braking: 0 means brake now, and None that it is too late."""
    if braking_room(system, scene, danger) <= 0:
        return None
    waits = range(min(danger.rounds or 0, _LONGEST_BRAKING) + 1)
    return next(
        (wait for wait in waits if braking_room(system, scene, danger, wait=wait + 1) <= 0), waits[-1]
    )


def _braking(system: AnySystem, scene: AnyScene, wait: int) -> Iterator[tuple[int, int]]:
    """The speed at the end of each round to come, and how far it takes the train."""
    rules, speed, here = system.route_rules, scene.speed, scene.distance
    known = [feature for feature in scene.route if not feature.secret and grade_change(system, feature)]
    for round in range(wait + _LONGEST_BRAKING):
        if round >= wait:
            speed = max(system.speeds[0], speed - rules.braking)
        covered = rules.covered(scene, speed)
        yield speed, covered
        for grade in known:
            if speed and grade.at <= here + covered and (here < grade.at or here + covered < grade.end):
                speed = on_grade(system, speed, grade)
        here += covered


def on_grade(system: AnySystem, speed: int, grade: Feature) -> int:
    """The speed after a round on it. Its bounds stop a change, and never drag a train that is past them."""
    bounds = system.route_rules.grade_speeds
    return max(min(speed, bounds[0]), min(max(speed, bounds[-1]), speed + grade_change(system, grade)))


def coasting_distance(system: AnySystem, scene: AnyScene, speed: int) -> int:
    """How far cars that are loose at this speed will roll."""
    rules = system.route_rules
    return sum(rules.covered(scene, now) for now in range(speed, 0, -max(1, rules.coasting)))


def rounds_to(distance: int, pace: int) -> int | None:
    return ceil(distance / pace) if pace > 0 else None


def countdown(name: str, far: str, rounds: int | None, round_word: str = "round") -> str:
    """As in "Broken bridge in 350 yards: 4 rounds at this speed"."""
    return f"{name} in {far}" + (f": {counted(rounds, round_word)} at this speed" if rounds else "")


def without_secrets(scene: AnyScene) -> None:
    """Strike the secret features from a copy that players will see, and from which the hidden have left.

    Loot that the hidden carried is then nowhere, since its place would give them away.
    """
    scene.route = [feature for feature in scene.route if not feature.secret]
    for thing in scene.things:
        if thing.carrier is not None and not scene.character(thing.carrier):
            thing.carrier, thing.car, thing.zone = None, 1, Zone.GONE
