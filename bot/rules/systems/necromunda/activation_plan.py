"""How a fighter who plays themselves spends an activation: earn points, and harm whoever can be harmed."""

from collections.abc import Iterator
from functools import cached_property

from bot.rules.runtime.actions import Action, Call, Value
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.systems.necromunda import loot, melee, movement, perks, round, shooting, skills
from bot.rules.systems.necromunda.appraisal import Appraiser, Shot
from bot.rules.systems.necromunda.checks import D3
from bot.rules.systems.necromunda.gangs import enemies, is_down
from bot.rules.systems.necromunda.state import Fighter, Scene
from bot.rules.systems.necromunda.stations import ONWARD, THROW, Station
from bot.rules.systems.necromunda.train import REACH, adjacent, distance
from bot.rules.systems.necromunda.turns import ACTIONS, Cost
from bot.rules.systems.necromunda.ways import inches, within

_HASTE = 0.6
"""What one action of travel is worth, as a share of a round's earnings at the journey's end."""
_A_LOSING_FIGHT = -0.3
_AIMED = 1.3
"""About what aiming multiplies a shot's worth by."""
_FOES_TO_CHARGE = 3


class ActivationPlan:
    def __init__(self, scene: Scene, who: Fighter) -> None:
        self.scene, self.who, self.view = scene, who, Appraiser(scene, who)
        self.so_far, self.left = self.view.so_far, self.view.actions_left

    def plan(self, action: Action, reason: str = "", **args: Value) -> Plan:
        return Plan(Call(action.name, self.who.id, args), reason)

    def finish(self) -> Plan:
        return self.plan(round.done)

    # Attacks

    @cached_property
    def foes(self) -> list[Fighter]:
        return [foe for foe in enemies(self.scene, self.who) if foe.zone.aboard == self.who.zone.aboard]

    def shot(self, *, double: bool = False) -> Shot | None:
        """The best shot that takes one action, or with `double` both."""
        for shot in self.view.shots:
            cost = shooting.deed_of(self.scene, shot.gun).cost
            spent = cost is Cost.BASIC and shooting.SHOOT.name in self.so_far.used
            if (cost is Cost.DOUBLE) == double and not spent:
                return shot
        return None

    def fire(self, shot: Shot) -> Iterator[Plan]:
        reason = f"picks out {shot.target}"
        if shot.gun.weapon.sidearm and perks.has(self.scene, self.who, "gunfighter"):
            yield self.plan(shooting.shoot, reason, target=shot.target.id, both=True)
        yield self.plan(shooting.shoot, reason, target=shot.target.id, weapon=shot.gun.weapon.name)

    def all_out(self, instead_of: float) -> Iterator[Plan]:
        """A charge, or a shot with an Unwieldy gun, if it is worth more than the activation's other use."""
        if self.left < ACTIONS:
            return
        reach = melee.charge_move(self.scene, self.who) + D3.sides + REACH
        near = [foe for foe in self.foes[:_FOES_TO_CHARGE] if distance(self.who, foe) <= reach]
        options = [
            (self.view.charge(foe), [self.plan(melee.charge, f"goes for {foe}", target=foe.id)])
            for foe in near
        ]
        if shot := self.shot(double=True):
            options.append((shot.worth, list(self.fire(shot))))
        for worth, plans in sorted(options, key=lambda option: -option[0]):
            if worth > instead_of:
                yield from plans

    def finish_off(self) -> Iterator[Plan]:
        for foe in self.foes:
            if is_down(foe) and adjacent(self.who, foe):
                yield self.plan(melee.coup_de_grace, f"stands over {foe}", target=foe.id)

    def spare_action(self) -> Iterator[Plan]:
        """The best use of an action on the spot."""
        yield from self.finish_off()
        shot = self.shot()
        blows = [
            (self.view.exchange(foe), foe)
            for foe in self.foes
            if melee.reaching_weapon(self.scene, self.who, foe)
        ]
        worth, foe = max(blows, key=lambda blow: blow[0], default=(0.0, None))
        if foe and worth > (shot.worth if shot else 0):
            yield self.plan(melee.fight, f"goes for {foe}", target=foe.id)
        if shot:
            if self.left == ACTIONS and not self._gains_nothing_by_aiming(shot):
                yield self.plan(shooting.aim, f"picks out {shot.target}")
            yield from self.fire(shot)
        yield self.plan(shooting.reload)

    def _gains_nothing_by_aiming(self, shot: Shot) -> bool:
        return any(map(shot.gun.wielded(self.scene).has, ("template", "fast shot")))

    def fight_on(self) -> Iterator[Plan]:
        """For the Engaged: strike where it pays best, and break off from a fight that is being lost."""
        opponents = [foe for foe in self.foes if foe.id in self.who.sheet.engaged_with]
        worth, foe = max(((self.view.exchange(foe), foe) for foe in opponents), key=lambda pair: pair[0])
        yield self.plan(skills.hurl, f"grabs {foe}", target=foe.id, off=True)
        if worth < _A_LOSING_FIGHT:
            yield self.plan(melee.retreat, f"is outmatched by {foe}")
        else:
            yield self.plan(melee.fight, "", target=foe.id)
        yield self.finish()

    # Earning

    def earn(self, station: Station, *, charging: bool = True) -> Iterator[Plan]:
        """Work at a station or make for it. A standing order does not go `charging` away from it."""
        shot = self.shot()
        potshot = shot.worth if shot else 0
        if not station.legs:
            yield from self.all_out(station.rate + potshot) if charging else ()
            yield Plan(station.work)
        else:
            yield from self._journey(station, shot, charging)
        yield from self.spare_action()
        yield self.finish()

    def _journey(self, station: Station, shot: Shot | None, charging: bool) -> Iterator[Plan]:
        """Stop on the way for a throw, or for an attack that is worth more than the time it loses."""
        step, potshot = _HASTE * station.rate, shot.worth if shot else 0
        one_move = self.so_far.spare + movement.movement_of(self.scene, self.who)
        works_now = inches(station.legs) <= one_move * (self.left - 1)
        yield from self.finish_off()
        yield from self.all_out(step + max(step, potshot)) if charging else ()
        if station.step == THROW:
            yield self.plan(loot.cargo)
        if shot and potshot > step and not works_now:
            yield from self.fire(shot)
        reason, stride = f"makes for {station.goal.name}", within(station.legs, one_move)
        if station.step not in (ONWARD, THROW):
            yield self.plan(movement.move, reason, to=station.step, **station.route)
        if not stride or not (works_now or shot or loot.has_casket(self.scene, stride[-1].to)):
            yield self.plan(movement.move, reason, to=station.name, twice=True, **station.route)
        yield self.plan(movement.move, reason, to=station.name, **station.route)

    def hunt(self) -> Iterator[Plan]:
        """With nothing to earn: attack, or close in on the nearest foe who is still up."""
        shot = self.shot()
        yield from self.finish_off()
        yield from self.all_out(shot.worth * _AIMED if shot else 0)
        yield from self.spare_action()
        foe = min(self.foes, key=is_down, default=None)
        has_a_shot = shot or self.shot(double=True) or shooting.SHOOT.name in self.so_far.used
        if foe and not has_a_shot and self.view.rounds_left > 1:
            yield self.plan(movement.move, f"closes in on {foe}", to=foe.name)
        yield self.finish()

    def left_on_the_ground(self) -> Iterator[Plan]:
        """Climb back if it can be done. Otherwise there is only a parting shot."""
        yield self.plan(movement.climb_back, "runs for the train")
        yield from self.spare_action()
        yield self.finish()
