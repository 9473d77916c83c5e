"""Running along a route: each round's advance, and what the train meets. All of it is a house rule."""

from math import ceil
from typing import Annotated

from msgspec.structs import replace

from bot.rules.model import limits
from bot.rules.model.events import Style
from bot.rules.model.route import Feature, Run, Terrain
from bot.rules.model.scene import Anyone, AnyScene, Hazard, Zone
from bot.rules.model.things import Kind
from bot.rules.rulings import checks
from bot.rules.runtime.actions import Help, step
from bot.rules.runtime.hooks.referee import Harm
from bot.rules.runtime.hooks.things import Chore
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.train import hazards, route, things
from bot.rules.train.thing_checks import ruling_for

_NEAR = 2
"""A secret feature comes into sight this many rounds away."""
_MPH_A_CRASH_DIE = 10
_OUTSIDE = [Zone.ROOF, Zone.SIDE, Zone.DECK, Zone.BETWEEN]
_CHORES = {
    Terrain.TUNNEL: (Chore.DUCK, [Zone.ROOF]),
    Terrain.OVERHEAD: (Chore.DUCK, [Zone.ROOF]),
    Terrain.CURVE: (Chore.HOLD_ON, _OUTSIDE),
}
_TEXTS = {
    Terrain.TUNNEL: "The portal rushes up, and then all is dark. Anyone on a roof must duck.",
    Terrain.BRIDGE: "The ground drops away on both sides.",
    Terrain.GAP: "The rails end in empty air.",
    Terrain.CURVE: "The cars lean, and the flanges sing.",
    Terrain.CLIMB: "The line tilts upward.",
    Terrain.DESCENT: "The line tips downhill.",
    Terrain.STATION: "A platform slides by.",
    Terrain.OVERHEAD: "It hangs low over the line. Anyone on a roof must duck.",
    Terrain.END: "There is no more line.",
}

_Head = Annotated[int, Help("The first car of that part of the train")]


def advance(scene: AnyScene, table: Table) -> None:
    """As a round ends, move every part of the train. Loose parts meet their features at once."""
    system, rules = table.system, table.system.route_rules
    if rules.own_line:
        return
    _forget_wreck(system, scene)
    runs = {head: route.run_of(scene, head) for head in route.heads(scene)}
    furthest = limits.DISTANCE
    for head, before in runs.items():
        run = _moved(system, scene, head, before, furthest)
        furthest = run.distance
        if head == 1:
            scene.distance, scene.came_from, scene.wrecked = run.distance, run.came_from, run.wrecked
        else:
            scene.car(head).run = run
            _meet_loose(scene, table, head)


def _moved(system: AnySystem, scene: AnyScene, head: int, run: Run, furthest: int) -> Run:
    """It gets no further than the part ahead of it, or than whatever wrecks it."""
    speed, start = scene.speed_at(head), run.distance
    covered = 0 if run.wrecked else system.route_rules.covered(scene, speed)
    if head == 1 and system.route_rules.backing(scene):
        return Run(max(0, start - covered), start, run.wrecked)
    end = min(start + covered, furthest)
    for feature in scene.route:
        passed_over = start < end and feature.at <= end and start < max(feature.at, feature.end - 1)
        if passed_over and route.wrecks(feature, speed):
            return Run(max(feature.at, start + 1), start, wrecked=True)
    return Run(end, start, run.wrecked)


def meet(scene: AnyScene, table: Table) -> bool:
    """Play what the front of the train has reached as this round's hazard. False if the line is clear."""
    system, speed, features = table.system, scene.speed, _in_play(scene, 1)
    for feature in features:
        feature.secret = False
        scene.hazard = route.name_of(system, feature)
        table.say(f"Hazard: {scene.hazard}", Style.HAZARD)
        usual = _usual(system, feature)
        if route.entered(scene, route.run_of(scene), feature):
            table.say(feature.text or usual.text or _TEXTS[feature.kind])
        elif feature.kind is not Terrain.CURVE:
            left = system.route_rules.length_text(scene, feature.end - scene.distance)
            table.say(f"{left} of it to go.")
        scene.conditions.update(usual.conditions)
        if speed and route.grade_change(system, feature) and not scene.wrecked:
            system.set_speed(scene, route.on_grade(system, scene.speed, feature))
            table.say(f"The train is now at {system.speed_text(scene, scene.speed)}.")
        _strike(scene, table, feature, 1, speed)
    return bool(features)


def _sight_ahead(scene: AnyScene, table: Table) -> None:
    """Tell everyone of a secret feature that is now near."""
    for coming in route.ahead(table.system, scene, gm=True):
        if coming.feature.secret and coming.rounds and coming.rounds <= _NEAR:
            coming.feature.secret = False
            far = table.system.route_rules.length_text(scene, coming.distance)
            name = route.name_of(table.system, coming.feature)
            table.say(f"Look out! {route.countdown(name, far, coming.rounds)}.")


def settle(scene: AnyScene, table: Table) -> None:
    """Cars coupled again share a distance, and a wreck that has been set moving is a wreck no more."""
    system = table.system
    if scene.round and any(feature.secret for feature in scene.route):
        _sight_ahead(scene, table)
    for car in scene.cars:
        if car.adrift is None:
            car.run = None
    if system.route_rules.own_line:
        scene.distance = scene.came_from = system.route_rules.position(scene)
    elif scene.came_from == scene.distance:  # A wreck of this round may still be waiting to halt.
        _forget_wreck(system, scene)


def _forget_wreck(system: AnySystem, scene: AnyScene) -> None:
    if scene.speed and 0 in system.speeds:
        scene.wrecked = False


def _in_play(scene: AnyScene, head: int) -> list[Feature]:
    """A wreck meets nothing more after the round in which it happens."""
    run = route.run_of(scene, head)
    return [] if run.wrecked and run.distance == run.came_from else route.met(scene, head)


def _meet_loose(scene: AnyScene, table: Table, head: int) -> None:
    run = route.run_of(scene, head)
    if run.distance <= run.came_from:
        return
    for feature in _in_play(scene, head):
        if run.came_from < feature.at:
            table.say(f"The loose cars, from car {head}, reach: {route.name_of(table.system, feature)}.")
        if run.came_from < feature.at or feature.kind is Terrain.CURVE:
            _strike(scene, table, feature, head, scene.speed_at(head))


def _usual(system: AnySystem, feature: Feature) -> Hazard:
    return system.route_rules.hazards.get(feature.kind) or Hazard()


def _strike(scene: AnyScene, table: Table, feature: Feature, head: int, speed: int) -> None:
    """Queue what a feature does to one part of the train."""
    system, run = table.system, route.run_of(scene, head)
    wrecks, strikes = route.wrecks(feature, speed), route.entered(scene, run, feature)
    if feature.kind is Terrain.CURVE:
        strikes = route.too_fast(feature, speed)
        limit, now = system.speed_text(scene, feature.limit), system.speed_text(scene, speed)
        verdict = "Far too fast!" if wrecks else "Too fast! Hold on, outside."
        table.say(f"The limit is {limit}, and it is taken at {now}. {verdict if strikes else ''}")
    if run.wrecked and wrecks:
        _wreck(scene, table, feature, head)
    elif strikes:
        _reach(scene, table, feature, head)


def _reach(scene: AnyScene, table: Table, feature: Feature, head: int) -> None:
    """The entry's own check or effect comes first, then the system's row, then the shared chore."""
    system, usual, own = table.system, _usual(table.system, feature), checks.ruling_of(feature)
    chore, usual_zones = _CHORES.get(feature.kind, (None, []))
    ruling = own or checks.ruling_of(usual)
    rule = None if own else hazards.rule_of(system, usual)
    if rule and not rule.has_actor:
        table.queue(rule)
        return
    for who in hazards.exposed(system, scene, feature.zones or usual.zones or usual_zones, head):
        if rule:
            table.queue(rule, who)
        if ruling:
            checks.queue_check(scene, table, who, ruling)
        elif chore and not rule:
            checks.queue_check(scene, table, who, ruling_for(system, scene, who, chore))


def _wreck(scene: AnyScene, table: Table, feature: Feature, head: int) -> None:
    rules, own = table.system.route_rules, checks.ruling_of(feature)
    table.title("The train is wrecked!" if head == 1 else f"The loose cars, from car {head}, are wrecked!")
    if feature.kind is Terrain.GAP:
        _lose_loot(scene, table, head)
    for who in hazards.exposed(table.system, scene, head=head):
        if own and feature.kind.blocks:
            checks.queue_check(scene, table, who, own)
        else:
            table.queue(rules.crash or crash, who)
    table.queue(halt, None, {"head": head})
    if head == 1 and rules.halt:
        table.queue(rules.halt)


def _lose_loot(scene: AnyScene, table: Table, head: int) -> None:
    """Whatever loot goes into a gap is lost, even out of someone's hands."""
    for thing in scene.things:
        at = things.where(scene, thing)
        if thing.kind is Kind.LOOT and at.zone.aboard and scene.section(at.car) == head:
            thing.carrier, thing.zone = None, Zone.GONE
            table.say(f"{thing} goes over the edge, and is lost.")


@step("One character's share of a wreck", name="route crash")
def crash(scene: AnyScene, table: Table, who: Anyone) -> None:
    dice = max(1, ceil(scene.speed_at(who.car) / _MPH_A_CRASH_DIE))
    table.system.referee.damage(scene, table, who, Harm(Dice(dice, 6)))


@step("A wrecked part of the train comes to rest", name="route halt")
def halt(scene: AnyScene, table: Table, *, head: _Head) -> None:
    if head > 1:
        scene.car(head).adrift = 0
        scene.car(head).run = replace(route.run_of(scene, head), wrecked=True)
        return
    scene.wrecked = True
    if 0 in table.system.speeds:
        table.system.set_speed(scene, 0)


STEPS = (crash, halt)
