"""Whether a route's feature, a thing or an objective can work on a train. Files and `/scene` both ask."""

from itertools import chain

from bot.rules.model.objectives import Goal, Objective
from bot.rules.model.refusal import Refusal, unknown
from bot.rules.model.route import Feature, Terrain
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import AnyScene, Zone
from bot.rules.model.things import Kind, Thing
from bot.rules.rulings import checks
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import choose, same_name
from bot.rules.text.wording import listed, quoted
from bot.rules.train import things

_TAKES = {
    Goal.DEFEAT: ("target",),
    Goal.REACH: ("car", "zone"),
    Goal.TAKE: ("target",),
    Goal.ESCAPE: ("target",),
    Goal.CUT_LOOSE: ("car",),
    Goal.STOP: (),
    Goal.LAST: ("round",),
    Goal.ARRIVE: ("at",),
}
"""The keys that each goal takes. All but `escape` need one of them."""
_HAS = {
    Kind.LOOT: ("carrier", "value", "dropped"),
    Kind.SAFE: ("holds", "open", "opens", "check", "tn", "modifier", "effect"),
    Kind.DOOR: ("open", "opens", "check", "tn", "modifier", "effect"),
    Kind.GUN: ("check", "tn", "modifier", "effect", "fired"),
}


def check_feature(system: AnySystem, scene: AnyScene, feature: Feature) -> None:
    if system.route_rules.own_line:
        raise Refusal(f"{system.title} lays out its own line, and takes no route. See `/help`.")
    if feature.kind is Terrain.CURVE and not feature.limit:
        raise Refusal("A curve needs a `limit`: the highest speed at which it is safe.")
    if feature.limit and feature.kind is not Terrain.CURVE:
        raise Refusal(f"Only a curve has a `limit`, and this is a {feature.kind}. Leave it out.")
    if feature.grade and feature.kind not in (Terrain.CLIMB, Terrain.DESCENT):
        raise Refusal(f"Only a climb or a descent has a `grade`, and this is a {feature.kind}. Leave it out.")
    if feature.kind.blocks and not feature.at:
        raise Refusal("The train starts at 0, so the line cannot end there. Put it further on.")
    if ruling := checks.ruling_of(feature):
        checks.vetted(system, scene, ruling)
    elif feature.zones:
        raise Refusal("`zones` says whom a check or an effect reaches. Add one, or leave it out.")


def check_place(system: AnySystem, scene: AnyScene, car: int, zone: Zone | None) -> None:
    zones = system.zones(scene, car)
    if zone and zone not in zones:
        raise Refusal(f"Car {car} has no {zone}. Choose {listed(zones, 'or')}.")


def has_zone(system: AnySystem, scene: AnyScene, zone: Zone, car: int | None = None) -> bool:
    """At one car, or else at any."""
    return any(zone in system.zones(scene, one) for one in ([car] if car else range(1, len(scene.cars) + 1)))


def sides_in(scene: AnyScene) -> list[str]:
    """Those that anyone is on, hidden or not, and then the players'."""
    sides = [*(who.side for who in scene.characters), scene.players.side if scene.players else ""]
    return [side for side in dict.fromkeys(sides) if side]


def check_thing(system: AnySystem, scene: AnyScene, thing: Thing) -> None:
    """`thing` is already among the scene's."""
    if sum(same_name(other.name, thing.name) for other in scene.things) > 1:
        raise Refusal(f"Two things are called {quoted(thing.name)}.")
    for key in chain.from_iterable(_HAS.values()):
        if key not in _HAS[thing.kind] and getattr(thing, key):
            takers = listed((kind for kind, keys in _HAS.items() if key in keys), "or")
            raise Refusal(f"`{key}` is for a thing whose kind is {takers}, and {thing} is {thing.kind}.")
    scene.car(thing.car)
    if thing.zone.aboard:
        check_place(system, scene, thing.car, thing.zone)
    elif thing.kind is not Kind.LOOT:
        raise Refusal(f"{thing} must be on the train, not {thing.zone}.")
    if thing.kind is Kind.DOOR and thing.zone is not Zone.INSIDE:
        raise Refusal(f"A door guards the inside of a car. Put {thing} inside one that has walls.")
    if thing.carrier is not None and not scene.character(thing.carrier):
        raise Refusal(f"Nobody has the id {thing.carrier}, so nobody can carry {thing}.")
    if thing.holds:
        _check_holding(scene, thing)
    if thing.check or thing.effect:
        checks.vetted(system, scene, Ruling(thing.check, success=thing.effect))


def _check_holding(scene: AnyScene, safe: Thing) -> None:
    loot = things.named(scene, safe.holds)
    if not loot or loot.kind is not Kind.LOOT:
        raise Refusal(f"{safe} can hold only loot, and there is no loot called {quoted(safe.holds)}.")
    if safe.locked and things.locked_in(scene, loot) is not safe:
        raise Refusal(f"{loot} cannot be in two safes.")
    elsewhere = loot.carrier or (loot.car, loot.zone) != (safe.car, safe.zone)
    if safe.locked and elsewhere and not things.is_lost(loot):
        raise Refusal(f"{loot} is locked in {safe}, so it cannot also be somewhere else.")


def check_objective(system: AnySystem, scene: AnyScene, objective: Objective) -> None:
    """What holds all through play. People come and go, so `fit_objective` checks them at the start."""
    goal, takes = objective.goal, _TAKES[objective.goal]
    given = [
        key for key in ("target", "car", "zone", "round", "at") if getattr(objective, key) not in (None, "")
    ]
    if stray := [key for key in given if key not in takes]:
        raise Refusal(f"The goal {goal} takes no `{stray[0]}`. Leave it out.")
    if takes and not given and goal is not Goal.ESCAPE:
        raise Refusal(f"The goal {goal} needs {listed((f'`{key}`' for key in takes), 'or')}.")
    if not objective.side.strip():
        raise Refusal("Say which side has this objective.")
    if objective.zone is Zone.GONE:
        raise Refusal("Nobody can reach gone. For leaving the train, the goal is escape.")
    if objective.car is not None:
        scene.car(objective.car)
    if goal is Goal.CUT_LOOSE and objective.car == 1:
        raise Refusal("Car 1 leads the train, so it cannot be cut loose. Choose a car behind it.")
    if 0 in (objective.round, objective.at):
        raise Refusal("The scene starts at 0, so that would be met at once. Choose a higher number.")
    if goal in (Goal.TAKE, Goal.ESCAPE) and objective.target:
        loot = [thing.name for thing in scene.things if thing.kind is Kind.LOOT]
        if not any(same_name(objective.target, name) for name in loot):
            raise unknown("loot called", objective.target, loot)


def fit_objective(system: AnySystem, scene: AnyScene, objective: Objective) -> None:
    """Check a new objective against the people and the line too, and give its names their proper spelling."""
    check_objective(system, scene, objective)
    sides = sides_in(scene)
    if not (side := next((side for side in sides if same_name(side, objective.side)), "")):
        known = f" The sides are {listed(sides)}." if sides else ""
        raise Refusal(f"Nobody is on the side {quoted(objective.side)}, and it is not the players'.{known}")
    objective.side, rules = side, system.route_rules
    if objective.goal is Goal.DEFEAT:
        names = (name for who in scene.characters for name in (who.name, who.group) if name)
        objective.target = choose(objective.target, [*sides, *names], "side, group or character called")
        if objective.target == side:
            raise Refusal(f"{side} cannot win by defeating themselves. Name their foes.")
    if objective.car:
        check_place(system, scene, objective.car, objective.zone)
    elif objective.zone and not has_zone(system, scene, objective.zone):
        raise Refusal(f"No car of this train has the zone {objective.zone}.")
    if objective.goal is Goal.CUT_LOOSE and not rules.uncouples:
        raise Refusal(f"In {system.title} a train is never uncoupled. Choose another goal.")
    if objective.goal is Goal.STOP and 0 not in system.speeds:
        raise Refusal(f"In {system.title} the train never stops. Choose another goal.")
    end = next((one for one in scene.route if one.kind.blocks), None)
    if objective.at and end and end.at <= objective.at:
        raise Refusal(f"The line ends at {end.at}, so the train can never arrive at {objective.at}.")
