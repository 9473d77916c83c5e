"""How Deadlands characters play themselves."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from bot.rules.autoplay.fighting import Fight
from bot.rules.autoplay.outlook import Outlook
from bot.rules.model.events import Question, Standing
from bot.rules.model.objectives import Goal
from bot.rules.model.scene import Zone
from bot.rules.rulings.conditions import has
from bot.rules.runtime.actions import Action, Call, Value
from bot.rules.runtime.hooks.tactician import Exit, Job, Plan, Tactician
from bot.rules.systems.deadlands import (
    arms,
    blasts,
    boarding,
    chips,
    combat,
    couplings,
    driving,
    engagement,
    estimates,
    grappling,
    healing,
    manoeuvres,
    mounts,
    movement,
    powers,
    turns,
    ways,
)
from bot.rules.systems.deadlands.harm import REROLL_DAMAGE
from bot.rules.systems.deadlands.sheet import STRENGTH, Sheet
from bot.rules.systems.deadlands.sheet import Job as Task
from bot.rules.systems.deadlands.state import HOLDS, PRONE, Hero, Scene, State
from bot.rules.systems.deadlands.train import LOCOMOTIVE, in_the_cab, zones_of
from bot.rules.train import objectives, route, sides, things
from bot.rules.train.ways import Place, place_of

_FULL_STEAM = "Full Steam"
_KEPT_FOR_SOAKING, _ROUNDS_FOR_A_PIN = 1, 5
_AT_THE_PIN = (Task.PIN_BY_FORCE, Task.PIN_BY_HAND, Task.PIN_BY_SKILL)
_CRAWL, _EVEN, _WORTH_A_FLIP = 20, 0.5, 0.25
_A_CHIP, _FALLEN = 0.08, 0.4


def _plan(hero: Hero, action: Action, reason: str = "", **args: Value) -> Plan:
    return Plan(Call(action.name, hero.id, args), reason)


class Gunhand(Tactician[Sheet, State]):
    attack_actions = (combat.attack.name, powers.cast.name, blasts.dynamite.name, combat.special_attack.name)

    def worth(self, scene: Scene, who: Hero) -> float:
        fallen = who.sheet.stance.fell is not None
        whole = estimates.standing_worth(who) * (_FALLEN if fallen else 1)
        return whole - (estimates.SHAKEN if who.sheet.shaken else 0) + _A_CHIP * who.sheet.chips

    def estimate(self, scene: Scene, who: Hero, call: Call) -> float | None:
        return estimates.estimate(scene, who, call)

    def holds_out(self, scene: Scene, who: Hero) -> bool:
        return not (who.sheet.extra or who.sheet.wounds)

    def answer(self, scene: Scene, who: Hero, question: Question) -> str:
        """Wild Cards always Soak, and spend to stay aboard. Anything else must leave a chip to Soak with."""
        first, spare = question.choices[0], chips.purse_of(scene, who).chips > _KEPT_FOR_SOAKING
        if first.key == powers.KEEP_UP:
            return first.key if combat.targets(scene, who) else question.default
        if who.sheet.extra:
            return question.default
        if Standing.DEFEND in first.standing or (Standing.STAY_ABOARD in first.standing and who.zone.aboard):
            return first.key
        if first.key == REROLL_DAMAGE:
            return question.default
        return first.key if spare or who.sheet.incapacitated else question.default

    def exits(self, scene: Scene, who: Hero, place: Place) -> Iterable[Exit]:
        return ways.exits(scene, who, place)

    def landmarks(self, scene: Scene, who: Hero) -> Mapping[str, Collection[Place]]:
        return {"cab": _cabs(scene)}

    def urgent(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        """Get free, get up, get back aboard, and have something to fight with."""
        if has(who, *HOLDS):
            yield _plan(who, grappling.break_free)
        if has(who, PRONE) and engagement.foes_in_reach(scene, who):
            yield _plan(who, manoeuvres.stand)
        if who.sheet.stance.fell is not None and not who.exit:
            yield _plan(who, movement.move, "catches their horse", zone=Zone.RIDING.value)
            holds_on = ways.chance(scene, who, STRENGTH, 4 + scene.speed_at(who.car) // 10)
            if holds_on > _WORTH_A_FLIP and who.sheet.wounds < 3:
                yield _plan(who, boarding.flip, "runs for the train")
        guns = [gun for gun in arms.carried(scene, who) if gun.count]
        if guns and not any(gun.count for gun in arms.usable(scene, who)):
            yield _plan(who, arms.pick_up)
            yield _plan(who, arms.reload)
        if arms.jammed_guns(scene, who) and combat.targets(scene, who):
            yield _plan(who, arms.unjam)

    def pursue(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        """The chances that weighing one attack would miss."""
        if engagement.victim_of(scene, who):
            yield _plan(who, grappling.crush)
        if who.sheet.stance.job in _AT_THE_PIN:
            yield _plan(who, couplings.uncouple)
        if _FULL_STEAM in who.sheet.edges and scene.speed < _CRAWL and not combat.targets(scene, who):
            yield _plan(who, driving.drive, "opens the throttle", to=_CRAWL)
        hired_hand = who.sheet.crew and who.sheet.extra and who.owner is None
        if hired_hand and in_the_cab(scene, who) and not sides.foes(who, engagement.beside(scene, who)):
            yield _plan(who, turns.done)
        if (
            scene.objectives
            and not objectives.pending(self.system, scene, who.side)
            and not combat.targets(scene, who)
        ):
            # With nothing left to win, even someone at a mounted gun goes to finish the fight.
            outlook = Outlook(self.system, scene, who)
            yield from Fight(outlook, outlook.foes).hunt()
        for patient in sides.friends(who, healing.patients(scene, who)):
            if patient.sheet.wounds > 1:
                yield from _casts(scene, who, patient, heals=True)
            if patient.sheet.bleeding and not combat.targets(scene, who):
                yield _plan(who, healing.treat, f"sees to {patient}", target=patient.id)
        if who.zone in grappling.EXPOSED and scene.speed_at(who.car) and not things.carried(scene, who):
            for foe in sides.foes(who, engagement.beside(scene, who)):
                stronger = who.sheet.rating(STRENGTH).half > foe.sheet.rating(STRENGTH).half + 1
                if stronger and not things.carried(scene, foe):
                    yield _plan(who, grappling.push, f"means to throw {foe} off", target=foe.id)

    def idle(self, scene: Scene, who: Hero) -> Iterator[Plan]:
        yield _plan(who, arms.reload)
        foes = combat.targets(scene, who)
        if foes and not who.sheet.fight.spells:
            yield from _casts(scene, who, who, heals=False)
        near = any(abs(foe.car - who.car) <= 1 for foe in foes)
        if near and any(gun.count for gun in arms.usable(scene, who)):
            yield _plan(who, manoeuvres.aim)

    def end_turn(self, scene: Scene, who: Hero) -> Call:
        return Call(turns.done.name, who.id)

    def uncoupling(self, scene: Scene, who: Hero, car: int) -> Job | None:
        """Nobody who is likelier than not to fall goes between the cars, and a pin that can wait does."""
        if car == 1 or (who.zone is not Zone.BETWEEN and ways.chance_between(scene, who) < _EVEN):
            return None
        danger = route.next_danger(self.system, scene, car)
        optional = all(one.optional for one in scene.objectives if one.goal is Goal.CUT_LOOSE)
        if optional and not who.order and danger and (danger.rounds or 0) > _ROUNDS_FOR_A_PIN:
            return None
        return Job(
            [Place(car - 1, Zone.BETWEEN)],
            [Call(couplings.uncouple.name, who.id, {"tallow": True})],
            "goes for the pin",
        )

    def braking(self, scene: Scene, who: Hero) -> Job | None:
        if _FULL_STEAM in who.sheet.edges:
            return None
        stop = Call(driving.drive.name, who.id, {"manoeuvre": "stop"})
        return Job(_cabs(scene), [stop], "goes for the brake")

    def getaway(self, scene: Scene, who: Hero) -> Job | None:
        """Into the saddle if the horse is there. On loose cars that are slowing, wait for them to stop."""
        if not who.zone.aboard:
            return None
        speed = scene.speed_at(who.car)
        if scene.section(who.car) > 1 and speed and not route.next_danger(self.system, scene, who.car):
            return Job([place_of(who)], [], "")
        if speed and mounts.horse_waits(scene, who):
            outside = [
                Place(who.car, zone) for zone in zones_of(scene, who.car) if zone in mounts.CAN_MOUNT_FROM
            ]
            return Job(outside, [Call(mounts.saddle.name, who.id)], "")
        return Job((), [Call(boarding.jump_off.name, who.id)], "")


def _cabs(scene: Scene) -> list[Place]:
    engines = (number for number, car in enumerate(scene.cars, 1) if car.kind == LOCOMOTIVE)
    return [Place(number, Zone.INSIDE) for number in engines if scene.section(number) == 1]


def _casts(scene: Scene, hero: Hero, target: Hero, *, heals: bool) -> Iterator[Plan]:
    for power in powers.known(scene, hero).values():
        if not power.hostile and power.stats.heals == heals:
            yield _plan(hero, powers.cast, power=power.name, target=target.id)
