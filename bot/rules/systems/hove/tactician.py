"""How the wargame's units play themselves: raiders, the train's own troops, and whoever runs the train."""

from collections.abc import Collection, Iterable, Iterator
from types import MappingProxyType

from bot.rules.model.objectives import Goal
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Exit, Plan, Tactician
from bot.rules.systems.hove import (
    driver,
    ground,
    line,
    loading,
    movement,
    shooting,
    stock,
    storming,
    turns,
    units,
)
from bot.rules.systems.hove.measures import GUN_RANGE, NEXT_TO, STORMING_SPEED
from bot.rules.systems.hove.rolls import Melee
from bot.rules.systems.hove.sheet import Arm, Sheet
from bot.rules.systems.hove.state import Deed, Scene, State, Unit, moving
from bot.rules.train import objectives, sides
from bot.rules.train.ways import Place, place_of

_FIGURE = 1 / 6
"""The worth of one figure, so that a company of six is 1."""
_THE_TRAIN = 2
_A_DEFENDER = 2.2 * _FIGURE
"""Raiders who never risk a melee cannot win, so they will trade two figures for one of the train's."""
_WORTH_STORMING = 0.25
"""The least chance of winning a melee that brings a unit under the train's guns."""
_DRIVE, _STOP_AT_STATION, _RAID = "drive", "stop at the station", "raid"
_ERRANDS = (Goal.REACH, Goal.TAKE, Goal.ESCAPE)


def _storm_chances(scene: Scene, unit: Unit) -> tuple[float, float]:
    """The chances of winning a melee, and of losing it."""
    edge = unit.sheet.figures + unit.condition_modifier - storming.garrison(scene, unit)
    chances = Melee(edge).chances()
    return float(chances.get(1, 0)), float(chances.get(-1, 0))


def _volley(dice: int, need: int, target: Unit) -> float:
    """Of two targets, the weaker is the nearer to being wiped out."""
    figures = target.sheet.figures
    return _FIGURE * min(figures, dice * (7 - need) / 6) * (1 + 0.5 / figures)


class Commander(Tactician[Sheet, State]):
    attack_actions = (shooting.fire.name, storming.storm.name)
    gives_up = False
    orders = MappingProxyType(
        {
            _DRIVE: "Run the train up the line, firing its guns and clearing obstructions",
            _STOP_AT_STATION: "Run the train to the next station, and brake in time",
            _RAID: "Lie in wait for the train, then fire on it or storm it",
        }
    )

    # Turns

    def due(self, scene: Scene) -> list[Unit]:
        """Raiders go first, then the train's own troops, who may clear its way, and then the train."""
        if not scene.round:
            return []
        afoot = [unit for unit in units.on_ground(scene) if units.can_act(unit) and not unit.sheet.activated]
        afoot.sort(key=lambda unit: units.loyal(scene, unit))
        return [*afoot, *(unit for unit in self._crew(scene) if unit not in afoot)]

    def _crew(self, scene: Scene) -> list[Unit]:
        """Who is to run the train, while it has something to do. The bot leaves that to any player."""
        only_fire = Deed.MOVE not in turns.open_deeds(scene)
        if not turns.train_is_up(scene) or (only_fire and not shooting.targets_of(scene, None)):
            return []
        able = [unit for unit in scene.seen() if units.runs_the_train(scene, unit)]
        able = [unit for unit in able if scene.state.holder or unit.zone.aboard]
        players = [unit for unit in able if unit.owner is not None and not unit.auto]
        able.sort(key=lambda unit: (not (unit.auto or unit.order), not unit.zone.aboard))
        return players or able[:1]

    def end_turn(self, scene: Scene, who: Unit) -> Call:
        afoot = who.sheet.at is not None and not who.sheet.activated
        return Call(ground.hold.name, who.id) if afoot else Call(movement.done.name)

    # Knowledge

    def worth(self, scene: Scene, who: Unit) -> float:
        return _FIGURE * who.sheet.figures

    def estimate(self, scene: Scene, who: Unit, call: Call) -> float | None:
        if call.name == storming.storm.name:
            wins, loses = _storm_chances(scene, who)
            prize = _A_DEFENDER + _THE_TRAIN / max(1, storming.garrison(scene, who)) ** 2
            return wins * prize - loses * _FIGURE
        if call.name != shooting.fire.name:
            return None
        if not (target := scene.character(int(call.args.get("target", 0)))):
            return None
        if not call.args.get("train"):
            return _volley(who.sheet.figures, shooting.UNITS_NEED, target)
        gunners = shooting.gunners_in_range(scene, target)
        return _volley(gunners, shooting.GUNNERS_NEED, target) if units.runs_the_train(scene, who) else -1

    def springs(self, scene: Scene, who: Unit, foe: Unit) -> bool:
        """An ambush waits until it can hurt: a target in range, or a train that it could storm."""
        if who.sheet.at is None:
            return not moving(scene)
        near = line.next_to(scene, line.point(who.sheet.at), line.train(scene))
        slow = scene.speed <= STORMING_SPEED(scene) and _storm_chances(scene, who)[0] >= _WORTH_STORMING
        return foe in shooting.targets_of(scene, who) or (foe.zone.aboard and near and slow)

    # Getting about

    def way(self, scene: Scene, who: Unit, places: Collection[Place]) -> Exit | None:
        """A place is where some other unit stands, or else beside that car of the train."""
        if place_of(who) in places or (at := who.sheet.at) is None:
            return None
        there = {place_of(unit): line.position(scene, unit) for unit in scene.seen() if units.in_play(unit)}
        spans = {place: there.get(place) or line.vehicle(scene, place.car) for place in places}
        place = min(spans, key=lambda place: spans[place].gap(line.point(at)))
        turns_away = spans[place].gap(line.point(at)) / ground.march_rate(scene, who)
        if place.zone.aboard and line.next_to(scene, line.point(at), line.train(scene)):
            return Exit(place, 1, Call(loading.load.name, who.id, {"car": place.car}))
        return next((Exit(place, turns_away, plan.call) for plan in _march(scene, who, spans[place])), None)

    # Priorities

    def obey(self, scene: Scene, who: Unit, order: str) -> Iterable[Plan] | None:
        if order == _RAID:
            return None if units.loyal(scene, who) or who.zone.aboard else self._raid(scene, who)
        arrived = not line.ahead(scene, line.end(scene))
        if arrived or scene.state.wrecked or not units.runs_the_train(scene, who):
            return None
        if order == _STOP_AT_STATION and driver.has_pulled_in(scene):
            return None
        return self._serve(scene, who, driver.next_station(scene) if order == _STOP_AT_STATION else None)

    def pursue(self, scene: Scene, who: Unit) -> Iterator[Plan]:
        """Errands, such as taking loot, are left to the shared priorities."""
        goals = {one.goal for one in objectives.pending(self.system, scene, who.side)}
        if not (units.loyal(scene, who) or who in self._crew(scene)):
            if goals.isdisjoint(_ERRANDS):
                yield from self._raid(scene, who)
            return
        if Goal.STOP in goals:
            yield Plan(Call(movement.move.name, None, {"throttle": "stop"}), "brakes")
        elif goals.isdisjoint(_ERRANDS) or who.sheet.activated:
            yield from self._serve(scene, who)

    def _attacks(self, scene: Scene, who: Unit) -> Iterator[Plan]:
        foes = sides.foes(who, shooting.targets_of(scene, who))
        plans = [Plan(Call(shooting.fire.name, who.id, {"target": foe.id})) for foe in foes]
        if not units.loyal(scene, who):
            plans.append(Plan(Call(storming.storm.name, who.id), "rushes the train"))
        gains = [(self.estimate(scene, who, plan.call) or 0, plan) for plan in plans]
        return (plan for gain, plan in sorted(gains, key=lambda pair: -pair[0]) if gain > 0)

    def _raid(self, scene: Scene, who: Unit) -> Iterator[Plan]:
        """A unit that can do nothing against armour still holds an obstruction, to keep its troops aboard."""
        yield from self._attacks(scene, who)
        here, train, block = line.position(scene, who), line.train(scene), line.block_ahead(scene)
        afoot = [line.position(scene, foe) for foe in sides.foes(who, units.on_ground(scene))]
        harmless = stock.armoured(scene) and _storm_chances(scene, who)[0] < _WORTH_STORMING
        mauled, coming = 2 * who.sheet.figures <= who.sheet.strength, line.ahead(scene, here.low) > 0
        under_the_guns = stock.gunners(scene) and here.gap(train) <= GUN_RANGE(scene)
        if harmless and under_the_guns and (mauled or not (block or afoot)):
            away = line.point(line.end(scene) if here.low > train.low else 0)
            yield from _march(scene, who, away, "draws off from the guns")
        elif block and who.sheet.arm is not Arm.GUNS and not (harmless and mauled):
            halt = line.point(block.at - NEXT_TO(scene) * line.heading(scene))
            yield from _march(scene, who, halt, "makes for the obstruction")
        elif not (harmless or (coming and moving(scene))):
            yield from _march(scene, who, train, "goes after the train")
        yield Plan(self.end_turn(scene, who))

    def _serve(self, scene: Scene, who: Unit, stop_in: line.Span | None = None) -> Iterator[Plan]:
        """A unit on the ground takes its own activation before it runs the train."""
        if who.sheet.at is not None and not who.sheet.activated:
            yield Plan(Call(ground.clear.name, who.id), "opens the line")
            if driver.waits_for(scene, who) and who in self._crew(scene):
                yield Plan(Call(loading.load.name, who.id))
            yield from self._attacks(scene, who)
            block = line.block_ahead(scene)
            goal = line.point(block.at) if block and not line.clear_run(scene) else line.train(scene)
            yield from _march(scene, who, goal)
        else:
            guns = [
                Call(shooting.fire.name, who.id, {"target": foe.id, "train": True})
                for foe in sides.foes(who, shooting.targets_of(scene, None))
            ]
            guns.sort(key=lambda call: -(self.estimate(scene, who, call) or 0))
            yield from driver.plans(scene, who, [Plan(call) for call in guns], stop_in)
        yield Plan(self.end_turn(scene, who))


def _march(scene: Scene, unit: Unit, goal: line.Span, reason: str = "") -> Iterator[Plan]:
    at = line.position(scene, unit).low
    if (to := ground.towards(at, goal, ground.march_rate(scene, unit))) != at:
        yield Plan(Call(ground.march.name, unit.id, {"to": to}), reason)
