"""What an attack is worth to a fighter who plays themselves, counted in the battle's points.

The chances are the rules' own, summed without playing a scene, so that a decision takes milliseconds.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.rolls import Check, Dice, R, Roll
from bot.rules.systems.necromunda import areas, guns, melee, perks, shooting
from bot.rules.systems.necromunda.armour import save_against, victim_of
from bot.rules.systems.necromunda.blows import onslaught
from bot.rules.systems.necromunda.checks import D3, initiative_roll, mental_modifiers
from bot.rules.systems.necromunda.gangs import is_down
from bot.rules.systems.necromunda.guns import Feed, Gun
from bot.rules.systems.necromunda.movement import FALL_STRENGTH
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import ROUND_LIMIT, Activation, Fighter, Scene
from bot.rules.systems.necromunda.summed import Summed, spread_of
from bot.rules.systems.necromunda.train import place_of
from bot.rules.systems.necromunda.turns import ACTIONS, so_far
from bot.rules.systems.necromunda.ways import Leg, Way, inches
from bot.rules.systems.necromunda.wounding import Blow, Fate, wound

USUAL_ROUNDS_LEFT = 8
"""How far ahead to plan in a battle with no round limit."""

_ROUNDS_OF_LIFE = 5
_LEAST_CHANCE = 0.1
_USUAL_SPEED = 4
_EARNS_A_ROUND = 0.9
_PINNING = 0.2
_SHARE_OF_A_LIFE = {"serious": 0.7, "flesh wound": 0.1, "wound": 0.25, "ablaze": 0.5, "down": 0.4}
_FRIENDS_MATTER = 1.5
_TARGETS_WEIGHED = 3


def chances(roll: Roll[R]) -> Iterator[tuple[R, float]]:
    ways, out_of = spread_of(roll)
    return ((reading, count / out_of) for reading, count in ways)


def chance_to_pass(roll: Roll[R]) -> float:
    return sum(chance for reading, chance in chances(roll) if reading)


@dataclass(frozen=True)
class Shot:
    worth: float
    gun: Gun
    target: Fighter


@dataclass(frozen=True)
class Appraiser:
    """One fighter's view of one moment."""

    scene: Scene
    who: Fighter

    @cached_property
    def rounds_left(self) -> int:
        """This round included."""
        if (limit := ROUND_LIMIT(self.scene)) is None:
            return USUAL_ROUNDS_LEFT
        return max(1, min(USUAL_ROUNDS_LEFT, limit - max(1, self.scene.round) + 1))

    @cached_property
    def so_far(self) -> Activation:
        return so_far(self.scene, self.who)

    @property
    def actions_left(self) -> int:
        return ACTIONS - self.so_far.spent

    def life(self, fighter: Fighter) -> float:
        """The point for taking them out, and what they would have earned."""
        rounds = min(self.rounds_left, _ROUNDS_OF_LIFE)
        whole = 1 + _EARNS_A_ROUND * (rounds if fighter.sheet.ready else rounds - 1)
        return max(1, whole * _SHARE_OF_A_LIFE["down"]) if is_down(fighter) else whole

    def loss(self, fighter: Fighter, fate: Fate) -> float:
        harm, share = fate.harm, _SHARE_OF_A_LIFE
        injury = harm.injury
        if injury and injury.out:
            return self.life(fighter)
        if (harm.webbed or (injury and injury.serious)) and not is_down(fighter):
            return self.life(fighter) * share["serious"]
        lost = share["wound"] if harm.damage else 0
        if injury:
            lost = share["flesh wound"] * injury.flesh_wounds
        return self.life(fighter) * (lost + share["ablaze"] if fate.ablaze else lost)

    def _shot_loss(self, fighter: Fighter, fate: Fate) -> float:
        pinned = fate.hit_by and fighter.sheet.status is Status.ACTIVE
        return self.loss(fighter, fate) + (_PINNING if pinned else 0)

    def mental(self, stat: str, modifier: int = 0) -> float:
        modifier += sum(mental_modifiers(self.scene, self.who, stat).values())
        return chance_to_pass(Check(Dice(2, 6, modifier), getattr(self.who.sheet, stat)))

    def nimbleness(self, modifier: int = 0) -> float:
        return chance_to_pass(initiative_roll(self.scene, self.who, modifier))

    def risk_of_a_hit(self, strength: int) -> float:
        blow = Blow(strength, save=save_against(self.scene, self.who, 0)[0])
        harms = chances(Summed(wound, (victim_of(self.scene, self.who), ((blow, 1),))))
        return sum(chance * self.loss(self.who, Fate(harm=harm)) for harm, chance in harms)

    @cached_property
    def leap(self) -> float:
        return 1 if perks.has(self.scene, self.who, "sure leap") else max(_LEAST_CHANCE, self.nimbleness())

    @cached_property
    def jump(self) -> float:
        return 1 if perks.has(self.scene, self.who, "soft landing") else self.nimbleness(-1)

    def checks(self, legs: list[Leg]) -> tuple[int, int]:
        """How many leaps and how many jumps down a route has."""
        levels = (self.who.zone, *(leg.to.zone for leg in legs))
        return sum(leg.way is Way.LEAP for leg in legs), sum(map(Leg.drops_from, legs, levels))

    def cost_of_checks(self, legs: list[Leg], rate: float) -> float:
        """A failed leap loses an action, and a 1 is a hit. A failed jump is a hit, and loses a round."""
        leaps, jumps = self.checks(legs)
        cost = jumps * (1 - self.jump) * (rate + self.risk_of_a_hit(FALL_STRENGTH)) if jumps else 0.0
        if leaps and self.leap < 1:
            slip = self.risk_of_a_hit(self.scene.speed or _USUAL_SPEED) / 6
            cost += leaps * (slip + (1 - self.leap) * rate / ACTIONS) / self.leap
        return cost

    # Shooting

    @cached_property
    def shots(self) -> list[Shot]:
        """Best first, and only those that do more good than harm."""
        try:
            loaded = shooting.loaded(self.who)
        except Refusal:
            return []
        shots = [
            Shot(self._shot(gun, target), gun, target)
            for gun in {gun.weapon.name: gun for gun in loaded}.values()
            if not gun.wielded(self.scene).has("smoke")
            for target in sorted(gun.targets(self.scene), key=is_down)[:_TARGETS_WEIGHED]
        ]
        return sorted((shot for shot in shots if shot.worth > 0), key=lambda shot: -shot.worth)

    def _shot(self, gun: Gun, target: Fighter) -> float:
        wielded = gun.wielded(self.scene, place_of(target))
        discharges = chances(Summed(guns.discharge, (Feed.of(wielded),)))
        risk = sum(chance for fired, chance in discharges if fired.explodes)
        if wielded.covers_an_area:
            worth = self._area(gun, target)
        elif nearer := guns.distraction(self.scene, gun, target):
            cool = self.mental("cool")
            worth = cool * self._direct(gun, target) + (1 - cool) * self._direct(gun, nearer)
        else:
            worth = self._direct(gun, target)
        return worth - risk * _FRIENDS_MATTER * self.life(self.who)

    def _hit_roll(self, gun: Gun, at: Fighter, target: Fighter | None, marks: tuple[int, ...]) -> Summed[int]:
        modifiers = guns.hit_modifiers(
            self.scene, gun, place_of(at), target, {"aimed": self.who.sheet.aiming}
        )
        return Summed(guns.to_hit, (guns.skill_of(gun), sum(modifiers.values()), marks))

    def _direct(self, gun: Gun, target: Fighter) -> float:
        wielded = gun.wielded(self.scene, place_of(target))
        attack, victim = wielded.against(self.scene, target), victim_of(self.scene, target)
        return sum(
            hits * chance * self._shot_loss(target, fate)
            for face, hits in chances(self._hit_roll(gun, target, target, attack.marks))
            if face
            for (_, fate), chance in chances(Summed(guns.volley, (Feed.of(wielded), victim, attack, face)))
        )

    def _area(self, gun: Gun, target: Fighter) -> float:
        """Where a miss might scatter is left out of account."""
        wielded, worth = gun.wielded(self.scene, place_of(target)), 0.0
        for one in areas.caught(self.scene, wielded, gun.place, place_of(target), target):
            attack = wielded.against(self.scene, one, areas.cover_of(one))
            fates = chances(Summed(areas.engulf, (victim_of(self.scene, one), attack, 1)))
            loss = sum(chance * self._shot_loss(one, fate) for fate, chance in fates)
            worth += -_FRIENDS_MATTER * loss if one.side == self.who.side else loss
        if wielded.has("template"):
            return worth
        return worth * chance_to_pass(self._hit_roll(gun, target, None, ()))

    # Close combat

    def exchange(self, foe: Fighter, *, charged: bool = False) -> float:
        """Their blows, less the reply."""
        if is_down(foe):
            return self.life(foe)
        ours = onslaught(self.scene, self.who, foe, melee.melee_weapon(self.who), charged=charged)
        theirs = onslaught(self.scene, foe, self.who, melee.melee_weapon(foe), striking_back=True)
        reply = sum(chance * self.loss(self.who, fate) for fate, chance in chances(theirs.roll))
        return sum(
            chance * (self.loss(foe, fate) - (0 if _fells(fate) else reply))
            for fate, chance in chances(ours.roll)
        )

    def charge(self, foe: Fighter) -> float:
        legs = melee.charge_route(self.scene, self.who, foe)
        short = inches(legs) - melee.charge_move(self.scene, self.who)
        arrives = sum(face >= short for face in D3.totals) / D3.sides
        leaps, jumps = self.checks(legs)
        arrives *= self.leap**leaps * self.jump**jumps
        return arrives * self.exchange(foe, charged=True) if arrives else 0


def _fells(fate: Fate) -> bool:
    injury = fate.harm.injury
    return bool(injury and (injury.out or injury.serious))
