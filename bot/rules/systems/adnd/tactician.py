"""How AD&D's characters play themselves. A declaration is judged by `prospects`, not by looking ahead."""

from collections.abc import Collection, Iterator
from math import ceil

from bot.rules.model.objectives import Goal
from bot.rules.model.rulings import SURRENDERED, Condition
from bot.rules.model.scene import Zone
from bot.rules.model.things import Kind
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Exit, Job, Plan, Tactician
from bot.rules.runtime.system import AnySystem
from bot.rules.systems.adnd import combat, prospects, train, turns, ways
from bot.rules.systems.adnd.conditions import FLEEING, can_act, hindrance
from bot.rules.systems.adnd.plans import Attempt
from bot.rules.systems.adnd.sheet import Sheet
from bot.rules.systems.adnd.state import Hero, Scene, State
from bot.rules.systems.adnd.weapons import Use
from bot.rules.text.names import same_name
from bot.rules.train import objectives, route, sides, things
from bot.rules.train.ways import Place, place_of

_HALF_MOVE = 0.6
"""What a move costs, in turns, if it leaves time for a deed."""
_A_FALL = 6
"""What a fall costs, in turns."""
_WORTH_STANDING_FOR = 0.6
"""A deed that promises less than this share of what melee would is left until they have moved."""
_CLEARING_THE_CAB = 3
"""In rounds."""
_WARY_WITHIN = 3
"""With a foe this many cars away, they advance one car at a time and keep a deed in hand."""


class AdndTactician(Tactician[Sheet, State]):
    attack_actions = ("attack", "shoot", "boulder")
    gives_up = False

    def due(self, scene: Scene) -> list[Hero]:
        """The hidden come first, since the last declaration in sight may end the round."""
        return sorted(turns.undeclared(scene), key=lambda who: not who.hidden)

    def end_turn(self, scene: Scene, who: Hero) -> Call:
        return Call("done", who.id)

    def blindfold(self, scene: Scene, who: Hero) -> None:
        """Those who flee empty-handed are put out of mind too, so that nobody chases them."""
        for foe in sides.foes(who, scene.characters):
            foe.sheet.plan = None
            if hindrance(foe) == FLEEING and not things.carried(scene, foe):
                foe.conditions = [Condition(SURRENDERED)]

    def worth(self, scene: Scene, who: Hero) -> float:
        return prospects.worth(who)

    def exits(self, scene: Scene, who: Hero, place: Place) -> Iterator[Exit]:
        """Only someone in a hurry runs through a place that a foe holds."""
        feet, held = who.sheet.feet, _held_by_foes(scene, who)
        if things.carried(scene, who) or _is_pressed(self.system, scene, who):
            held.clear()
        if any(abs(foe.car - place.car) <= _WARY_WITHIN for foe in held) and not _is_bombarded(scene, who):
            feet = min(feet, ways.CAR_FEET)
        passes = float(ways.footing_check(scene, who).chances().get(True, 0))
        for car in ways.cars_within(scene, place.car, feet):
            for zone in ways.zones_aboard(scene, car):
                legs = ways.route(scene, place, Place(car, zone))
                barred = any(leg.door for leg in legs) or any(leg.to in held for leg in legs[:-1])
                if legs and not barred:
                    falls = 1 - passes ** sum(bool(leg.stunt) for leg in legs)
                    cost = _HALF_MOVE if ways.length(legs) <= who.sheet.feet // 2 else 1
                    call = Call("move", who.id, {"car": car, "zone": zone.value})
                    yield Exit(Place(car, zone), cost + _A_FALL * falls, call)

    def way(self, scene: Scene, who: Hero, places: Collection[Place]) -> Exit | None:
        """A round has one move. A magic-user lets a friend go in first."""
        if who.sheet.declared_move or not (way := super().way(scene, who, places)):
            return None
        step = Place(int(way.call.args["car"]), Zone(str(way.call.args["zone"])))
        return None if _has_a_guard(scene, who) and step in _held_by_foes(scene, who) else way

    def landmarks(self, scene: Scene, who: Hero) -> dict[str, Collection[Place]]:
        return {"cab": [train.CAB]} if train.has_a_cab(scene) else {}

    def springs(self, scene: Scene, who: Hero, foe: Hero) -> bool:
        return foe.zone is not Zone.GROUND and abs(foe.car - who.car) <= 1

    def urgent(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        if who.zone is Zone.GROUND and not (who.exit or who.sheet.plan or things.carried(scene, who)):
            yield Plan(Call("stunt", who.id, {"kind": "board"}), "runs for the train")

    def pursue(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        """Fight from here if that is promising, unless the train or the loot needs them more."""
        in_the_cab = turns.heading_for(scene, who) == train.CAB
        if in_the_cab and _must_stop(self.system, scene, who) and _brake_is_free(scene, who):
            yield Plan(_brake(self.system, scene, who), "reaches for the brake")
        if not (things.carried(scene, who) or self._can_slip_past(scene, who)):
            yield from self._storm_the_cab(scene, who)
            enough = _WORTH_STANDING_FOR * prospects.in_melee(scene, who)
            yield from prospects.deeds(self.system, scene, who, at_least=enough)
            if _leaves_the_fight_to_others(scene, who) or _leaves_the_loot_to_others(scene, who):
                yield from self.idle(scene, who)
                yield Plan(self.end_turn(scene, who))

    def idle(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        yield from prospects.deeds(self.system, scene, who)
        archer = any(weapon.use is Use.MISSILE for weapon in who.sheet.weapons)
        if archer and not who.sheet.prepared and turns.foes(who, scene.characters):
            yield Plan(Call("prepare", who.id))

    def braking(self, scene: Scene, who: Hero) -> Job | None:
        """Nobody brakes whose foes would win by it, or with a foe in the cab to fight first."""
        stoppers = [one.side for one in scene.objectives if one.goal is Goal.STOP]
        if not train.has_a_cab(scene) or (stoppers and not any(same_name(who.side, one) for one in stoppers)):
            return None
        calls = [_brake(self.system, scene, who)] if _brake_is_free(scene, who) else []
        return Job([train.CAB], calls, "makes for the cab")

    def _storm_the_cab(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        if _is_pressed(self.system, scene, who) and (holder := train.holder_of_the_cab(scene, who)):
            deeds = prospects.deeds(self.system, scene, who)
            yield from (plan for plan in deeds if plan.call.args.get("target") == holder.id)

    def _can_slip_past(self, scene: Scene, who: Hero) -> bool:
        at_the_cab = turns.can_walk_to(scene, who, train.CAB) and train.holder_of_the_cab(scene, who)
        return not (at_the_cab or who.sheet.plan) and _is_pressed(self.system, scene, who)


def _able_friends(scene: Scene, who: Hero) -> list[Hero]:
    return [one for one in sides.friends(who, scene.characters) if can_act(one)]


def _has_a_guard(scene: Scene, who: Hero) -> bool:
    """Whether they are a magic-user with someone tougher to stand behind."""
    return prospects.hangs_back(who) and not all(map(prospects.hangs_back, _able_friends(scene, who)))


def _leaves_the_fight_to_others(scene: Scene, who: Hero) -> bool:
    return _has_a_guard(scene, who) and any(abs(foe.car - who.car) <= 1 for foe in _held_by_foes(scene, who))


def _leaves_the_loot_to_others(scene: Scene, who: Hero) -> bool:
    """It goes to whoever has declared for it, or else to whoever would jump best."""
    here = place_of(who)
    loose = (one for one in scene.things if one.kind is Kind.LOOT and one.carrier is None)
    if not any(things.where(scene, one) == here and not things.locked_in(scene, one) for one in loose):
        return False
    beside = [one for one in _able_friends(scene, who) if place_of(one) == here]
    taken = any(_declared(one).args.get("name") == "take" for one in beside)
    undecided = (one for one in beside if one.auto and not one.sheet.plan)
    return taken or any(_sturdiness(one) > _sturdiness(who) for one in undecided)


def _declared(who: Hero) -> Call:
    return deed.call if isinstance(deed := who.sheet.deed, Attempt) else Call("")


def _sturdiness(who: Hero) -> int:
    return who.sheet.hp + who.sheet.dexterity


def _brake_is_free(scene: Scene, who: Hero) -> bool:
    """Whether no foe holds the cab, and no friend has declared for the controls."""
    declared = (_declared(friend).name for friend in sides.friends(who, scene.characters))
    return not train.holder_of_the_cab(scene, who) and train.work_controls.name not in declared


def _held_by_foes(scene: Scene, who: Hero) -> set[Place]:
    return {place_of(foe) for foe in sides.foes(who, scene.characters) if can_act(foe)}


def _is_bombarded(scene: Scene, who: Hero) -> bool:
    return any(combat.boulders(scene, foe) for foe in turns.foes(who, scene.characters))


def _must_stop(system: AnySystem, scene: Scene, who: Hero) -> bool:
    return any(one.goal is Goal.STOP for one in objectives.pending(system, scene, who.side))


def _is_pressed(system: AnySystem, scene: Scene, who: Hero) -> bool:
    """Whether there is only just time to run to the cab, clear it and brake."""
    danger = route.next_danger(system, scene)
    if not (danger and _must_stop(system, scene, who)):
        return False
    needed = ceil(ways.distance(place_of(who), train.CAB) / max(1, who.sheet.feet))
    if train.holder_of_the_cab(scene, who):
        needed += _CLEARING_THE_CAB
    return (route.rounds_to_spare(system, scene, danger) or 0) <= needed


def _brake(system: AnySystem, scene: Scene, who: Hero) -> Call:
    """For a curve, no harder than its limit asks."""
    danger = None if _must_stop(system, scene, who) else route.next_danger(system, scene)
    mph = scene.speed - (danger.feature.limit if danger else 0)
    return Call("drive", who.id, {"control": "brake", "mph": max(1, min(mph, train.BRAKING))})
