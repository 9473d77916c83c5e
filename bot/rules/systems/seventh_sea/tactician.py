"""How 7th Sea's characters play themselves."""

from collections.abc import Collection, Iterator, Mapping

from bot.rules.autoplay.fighting import Fight
from bot.rules.autoplay.outlook import Outlook
from bot.rules.model.events import Choice, Question, Standing
from bot.rules.model.objectives import Goal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Action, Call, Value
from bot.rules.runtime.hooks.tactician import Exit, Job, Plan, Tactician
from bot.rules.systems.seventh_sea import balance, combat, driving, estimates, movement, road, turns, weapons
from bot.rules.systems.seventh_sea.blows import Blow
from bot.rules.systems.seventh_sea.defense import DISARM_KEY, RIPOSTE_KEY
from bot.rules.systems.seventh_sea.harm import WOUND_CHECK
from bot.rules.systems.seventh_sea.sheet import Sheet, Weapon
from bot.rules.systems.seventh_sea.state import Hero, Scene, State, can_act
from bot.rules.systems.seventh_sea.trials import DRAMA, Trial
from bot.rules.train import objectives, sides, things
from bot.rules.train.ways import Place, place_of

_A_FALL = 5
"""What a fall costs, in actions."""
_RASH, _RASH_FOR_A_SQUAD = 0.6, 0.15
"""Nobody chooses a move with a greater chance of falling. A squad that falls is out."""
_FIT_TO_DRIVE = 0.3
_NO_TIME_TO_FIGHT = 3
"""With so few Rounds to the crash, a driver stops for nobody."""
_SURE_FOOTED = 0.4
_PRIORITY = 2
"""How many times more it matters to hit someone at the loot, or whom an objective names."""


def _call(action: Action, who: Hero, **args: Value) -> Call:
    return Call(action.name, who.id, args)


def _chance(roll: Trial) -> float:
    return estimates.chance(roll.pool, roll.tn)


class Swashbuckler(Tactician[Sheet, State]):
    attack_actions = (combat.attack.name, combat.use_knack.name, combat.divide.name)

    # Turns

    def due(self, scene: Scene) -> list[Hero]:
        """The bot takes its last call for held dice even on a train whose turns are loose."""
        bots = (who for who in scene.seen() if (who.auto or who.order) and can_act(who))
        return turns.up(scene) or list(filter(turns.holding, bots))[:1]

    def end_turn(self, scene: Scene, who: Hero) -> Call:
        return _call(turns.done, who)

    # Knowledge

    def worth(self, scene: Scene, who: Hero) -> float:
        return estimates.worth(who)

    def estimate(self, scene: Scene, who: Hero, call: Call) -> float | None:
        if call.name not in self.attack_actions:
            return None
        blows = self._blows(scene, who, call)
        return sum(estimates.gain(scene, blow) * self._priority(scene, who, blow.target) for blow in blows)

    def _blows(self, scene: Scene, who: Hero, call: Call) -> list[Blow]:
        if call.name == combat.divide.name:
            parts = combat.shares(scene, who)
            return [Blow(who, foe, combat.arms_against(who, foe)[0], brutes=count) for foe, count in parts]
        (target,) = (other for other in scene.characters if other.id == call.args["target"])
        if call.name == combat.attack.name:
            return [Blow(who, target, Weapon(str(call.args["weapon"])), int(call.args["raises"]))]
        known = combat.techniques(scene, who)
        return [combat.knack_blow(who, target, knack) for knack in known if knack.name == call.args["name"]]

    def _priority(self, scene: Scene, who: Hero, foe: Hero) -> float:
        goals = (one for one in objectives.of_side(scene, who.side) if not one.optional)
        marked = any(one.goal is Goal.DEFEAT and one.target == foe.name for one in goals)
        loot = (objectives.loot_of(scene, one) for one in objectives.of_side(scene, foe.side))
        at_the_loot = any(one and things.where(scene, one) == place_of(foe) for one in loot)
        return _PRIORITY * (2 if things.carried(scene, foe) else 1) if marked or at_the_loot else 1

    def answer(self, scene: Scene, who: Hero, question: Question) -> str:
        """Spend a die when its chance beats a bar, which is lower the more there is at stake."""
        choices = {choice.key: choice for choice in question.choices}
        desperate = who.sheet.dramatic_wounds + 1 >= who.sheet.knocked_out_at
        if drama := choices.get(DRAMA):
            vital = Standing.STAY_ABOARD in drama.standing or question.prompt.startswith(WOUND_CHECK)
            return _if_likely(drama, (0.15 if desperate else 0.35) if vital else 0.65, question)
        if disarm := choices.get(DISARM_KEY):
            return _if_likely(disarm, 0.7, question)
        if not (best := next((one for one in question.choices if Standing.DEFEND in one.standing), None)):
            return question.choices[0].key
        riposte = choices.get(RIPOSTE_KEY)
        if riposte and (riposte.chance or 0) >= 0.7 * (best.chance or 0):
            best = riposte
        return _if_likely(best, 0.1 if who.sheet.done else 0.25 if desperate else 0.45, question)

    # Getting about

    def exits(self, scene: Scene, who: Hero, place: Place) -> Iterator[Exit]:
        """At a halt they may step down too, since that leaves nobody behind."""
        for to, call, roll in self._ways_out(scene, who, place):
            falls = 1 - _chance(roll) if roll else 0
            if falls <= (_RASH_FOR_A_SQUAD if who.sheet.squad else _RASH):
                yield Exit(to, (1 + _A_FALL * falls) / (1 - falls), call)

    def _ways_out(self, scene: Scene, who: Hero, place: Place) -> Iterator[tuple[Place, Call, Trial | None]]:
        (car, zone), moving = place, bool(scene.speed_at(place.car))
        for to in movement.steps_from(scene, place):
            if not things.barred(scene, place, to):
                leap = movement.leaping(who) if to.zone is Zone.ROOF else None
                yield to, _call(movement.move, who, car=to.car, zone=to.zone.value), leap
        if zone is Zone.ROOF:
            yield Place(car, Zone.SIDE), _call(movement.climb, who), None
        elif zone.aboard:
            climb = movement.climbing(scene, who) if moving else None
            yield Place(car, Zone.ROOF), _call(movement.climb, who), climb
        elif zone is not Zone.GONE:
            swing = movement.boarding(who, zone) if moving else None
            for near in range(max(1, car - 1), min(len(scene.cars), car + 1) + 1):
                yield Place(near, Zone.SIDE), _call(movement.board, who, car=near), swing

    def way(self, scene: Scene, who: Hero, places: Collection[Place]) -> Exit | None:
        """Where they dare not follow a foe, they make for the same coach: a blade reaches the next level."""
        if direct := super().way(scene, who, places):
            return direct
        held = {place_of(foe) for foe in sides.foes(who, scene.seen())}.intersection(places)
        near = [Place(car, zone) for car, _ in held for zone in (Zone.INSIDE, Zone.SIDE, Zone.RIDING)]
        return super().way(scene, who, near) if near and place_of(who) not in places else None

    def landmarks(self, scene: Scene, who: Hero) -> Mapping[str, Collection[Place]]:
        return {"reins": [driving.BOX]}

    def springs(self, scene: Scene, who: Hero, foe: Hero) -> bool:
        """Someone hidden aboard waits until the foe is aboard too."""
        if who.zone.aboard and not foe.zone.aboard:
            return False
        return foe.car == who.car and bool(combat.arms_against(who, foe))

    # Priorities

    def urgent(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        if who.conditions:
            yield Plan(_call(movement.stand, who))
        if weapons.underfoot(who):
            yield Plan(_call(weapons.pick_up, who))
        if who.sheet.fell is not None and not who.exit and (scene.speed or scene.state.resumes_at):
            yield Plan(_call(movement.move, who, zone=Zone.RIDING.value), "catches a horse")
        if len(who.sheet.action_dice) != 1:
            return
        owed = balance.owed(scene, who)
        if owed and _chance(owed) < _SURE_FOOTED and not self._must_rein_in(scene, who):
            yield Plan(_call(movement.climb, who), "gets down before they fall")
        if turns.waiting(who) and self._keeps_guard(scene, who):
            yield Plan(_call(turns.hold, who))

    def _keeps_guard(self, scene: Scene, who: Hero) -> bool:
        """Whether their last die would save more in an Active Defense than it would gain in an attack."""
        near = combat.in_melee(scene, who)
        threats = [foe for foe in near if turns.waiting(foe) and can_act(foe)]
        theirs = (Blow(foe, who, weapon) for foe in threats for weapon in combat.arms_against(foe, who)[:1])
        ours = (Blow(who, foe, weapon) for foe in near for weapon in combat.arms_against(who, foe))
        saved = max((estimates.saving(scene, blow) for blow in theirs), default=0)
        return saved > 0 and all(saved > estimates.gain(scene, blow) for blow in ours)

    def _must_rein_in(self, scene: Scene, who: Hero) -> bool:
        return bool(scene.state.runaway) and self.braking(scene, who) is not None

    def _drives(self, scene: Scene, who: Hero) -> bool:
        """The side's best driver does, and so does anyone with a fair chance."""
        team = filter(can_act, sides.friends(who, scene.seen()))
        own = _chance(road.reining(who))
        return own >= min(_FIT_TO_DRIVE, max((_chance(road.reining(one)) for one in team), default=0))

    def pursue(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        goals = {one.goal for one in objectives.pending(self.system, scene, who.side)}
        if self._must_rein_in(scene, who):
            yield Plan(_call(road.rein_in, who), "grabs for the reins")
        job = self.braking(scene, who) if Goal.STOP in goals else None
        if job and 0 < scene.state.runaway <= _NO_TIME_TO_FIGHT and (way := self.way(scene, who, job.places)):
            yield Plan(way.call, job.reason)
        if Goal.ARRIVE in goals and driving.Road().standing(scene):
            yield Plan(_call(driving.drive, who, pace="faster"), "drives on")
        errands = goals - {Goal.DEFEAT, Goal.LAST}
        if not job:
            errands.discard(Goal.STOP)
        thieves = [foe for foe in sides.foes(who, scene.seen()) if things.carried(scene, foe)]
        if not (errands or thieves) and combat.in_melee(scene, who):
            # A blade reaches the next level, so there is no need to close in any further.
            yield from Fight(Outlook(self.system, scene, who)).attack()

    def idle(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        if turns.waiting(who) and any(map(turns.waiting, filter(can_act, sides.foes(who, scene.seen())))):
            yield Plan(_call(turns.hold, who))
        if weapons.empty_guns(who):
            yield Plan(_call(weapons.reload, who, actions=len(who.sheet.action_dice)))

    def braking(self, scene: Scene, who: Hero) -> Job | None:
        """Nobody brakes when stopping is how their foes win."""
        wanting = {one.side for one in scene.objectives if one.goal is Goal.STOP and not one.done}
        if wanting and who.side not in wanting:
            return None
        if not scene.state.runaway:
            return Job([driving.BOX], [_call(driving.drive, who, pace="slower")], "goes for the reins")
        if not self._drives(scene, who):
            return None
        roofs = [Place(car, Zone.ROOF) for car in range(1, len(scene.cars) + 1)]
        return Job(roofs, [_call(road.rein_in, who)], "goes for the reins")


def _if_likely(choice: Choice, bar: float, question: Question) -> str:
    return choice.key if (choice.chance or 0) >= bar else question.default
