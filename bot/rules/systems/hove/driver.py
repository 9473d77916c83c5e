"""How the bot runs the train: when to brake, whom to pick up, and how to get past an obstruction."""

from collections.abc import Iterator, Sequence

from bot.rules.model.objectives import Goal
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.systems.hove import ground, line, loading, movement, placing, shooting, stock, units
from bot.rules.systems.hove.measures import NEXT_TO
from bot.rules.systems.hove.pace import braking_distance, full_move
from bot.rules.systems.hove.rolls import MOST_CHANGE
from bot.rules.systems.hove.state import MOVEMENT, Deed, Scene, Throttle, Unit, moving

_USUAL_SHARE = 0.7
"""The share of its full move that a train makes over a whole run."""
_TURNS_TO_PICK_UP = 3


def plans(scene: Scene, who: Unit, guns: Sequence[Plan], stop_in: line.Span | None = None) -> Iterator[Plan]:
    """What to do with the train's activation. `guns` are its shots, best first."""
    friends = [unit for unit in units.on_ground(scene) if waits_for(scene, unit)]
    if line.block_ahead(scene) and not (line.clear_run(scene) or moving(scene)):
        yield from _unblock(scene, who, guns)
        return
    for friend in friends:
        if not moving(scene) and friend.owner in (None, who.owner) and (friend.auto or friend is who):
            yield Plan(Call(loading.load.name, friend.id), "" if friend is who else f"takes {friend} aboard")
    yield from guns
    points = (line.position(scene, friend).low for friend in friends)
    ahead = [at for at in points if at >= line.train(scene).low]
    if ahead and not stop_in:
        stop_in = line.Span(min(ahead) - NEXT_TO(scene), min(ahead) + line.train_length(scene))
    yield from _move(scene, stop_in)


def _move(scene: Scene, stop_in: line.Span | None) -> Iterator[Plan]:
    """Brake once braking ends within the span, or once one more turn under steam could end beyond it."""
    front, speed = line.train(scene).high, scene.speed if moving(scene) else 0
    throttle, reason = Throttle.HIGH if MOVEMENT(scene) == "momentum" else Throttle.NORMAL, ""
    if stop_in and not scene.state.reversing:
        if MOVEMENT(scene) == "dice" and front < stop_in.high:
            yield Plan(Call(movement.move.name, None, {"to": min(stop_in.high, line.end(scene))}))
        faster = speed + MOST_CHANGE if MOVEMENT(scene) == "momentum" else full_move(scene)
        overshoots = front + faster + braking_distance(scene, faster) > stop_in.high
        if speed and (front + braking_distance(scene, speed) >= stop_in.low or overshoots):
            throttle, reason = Throttle.STOP, "brakes in good time"
    if scene.state.reversing and speed:
        throttle = Throttle.STOP
    heading = {} if speed else {"reverse": False}
    yield Plan(Call(movement.move.name, None, {"throttle": throttle.value, **heading}), reason)


def _unblock(scene: Scene, who: Unit, guns: Sequence[Plan]) -> Iterator[Plan]:
    """A unit clears the line a turn sooner than the crew, if it lives to do it and the train stays manned."""
    block, riders = line.block_ahead(scene), units.passengers(scene)
    workers = [unit for unit in units.on_ground(scene) if units.loyal(scene, unit) and units.can_act(unit)]
    if block and any(line.next_to(scene, line.position(scene, one), line.point(block.at)) for one in workers):
        yield from guns
        return
    mine = [unit for unit in riders if unit.owner == who.owner and (unit.auto or unit is who)]
    fit = (unit for unit in mine if unit.sheet.figures > 2 * _fire_to_expect(scene) + 1)
    party = min(fit, key=lambda unit: unit.sheet.figures, default=None)
    if party and (len(riders) > 1 or stock.gunners(scene)) and block and not block.work:
        yield Plan(Call(loading.unload.name, party.id, {"car": 1}), "sends out a working party")
    yield Plan(Call(ground.clear.name, who.id, {"train": True}), "sets the crew to work")
    if Deed.MOVE in scene.state.deeds:
        yield from guns


def _fire_to_expect(scene: Scene) -> float:
    """The figures that a unit by the locomotive would lose in a turn."""
    front = line.point(line.train(scene).high)
    raiders = (unit for unit in units.on_ground(scene) if units.hostile(scene, unit))
    near = (
        one for one in raiders if line.position(scene, one).gap(front) <= shooting.weapon_range(scene, one)
    )
    return sum(unit.sheet.figures for unit in near) / 6


def waits_for(scene: Scene, unit: Unit) -> bool:
    """Whether a unit on the ground is a friend who has room aboard, and whom there is time to pick up."""
    if not (units.loyal(scene, unit) and placing.free_wagons(scene, unit)):
        return False
    ours = [one for one in scene.objectives if units.allied(one.side, unit.side)]
    goal = next((one.at for one in ours if one.at), line.end(scene))
    turns = (goal - line.train(scene).high) / (_USUAL_SHARE * full_move(scene)) + _TURNS_TO_PICK_UP
    theirs = (one for one in scene.objectives if one.goal is Goal.LAST and one not in ours)
    return all(scene.round + turns < (one.round or 0) for one in theirs)


def next_station(scene: Scene) -> line.Span | None:
    """Where the locomotive must stand to be in the next station. The one at the start does not count."""
    front = line.train(scene).high
    stations = (span for span, section in line.sections(scene) if section.station and span.low)
    return next((line.Span(span.low + 1, span.high) for span in stations if span.high >= front), None)


def has_pulled_in(scene: Scene) -> bool:
    station = next_station(scene)
    return not station or (not moving(scene) and station.low <= line.train(scene).high)
