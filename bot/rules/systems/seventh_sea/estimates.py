"""Quick figures for characters who play themselves: what someone is worth, and what a blow should gain.

A blow has hundreds of outcomes, so damage and the Wound Check are treated here as normal distributions.
No figure that a player sees comes from this module.
"""

from functools import lru_cache
from math import hypot, sqrt
from statistics import NormalDist

from bot.rules.model.scene import Zone
from bot.rules.systems.seventh_sea import defense, harm
from bot.rules.systems.seventh_sea.blows import Blow
from bot.rules.systems.seventh_sea.rolls import Pool
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.systems.seventh_sea.trials import RAISE

ACTION_DIE = 0.06
"""The worth of an unspent action die, where an unhurt hero is about 1."""
_DRAMA_DIE = 0.03
_LAST_WOUND = 0.35
"""The share of someone's worth that they keep until they are Knocked Out."""
_FLESH_WOUND = 0.006
_SHAKEN_FOOTING = 0.12
"""The share of their worth that a hit puts at risk on a roof."""
_OFF_GUARD = 0.1
_USUAL_MARGIN = 7
"""How far a hit usually beats its TN."""
_MOST_HITS = 6


@lru_cache(maxsize=2_048)
def chance(pool: Pool, tn: int) -> float:
    return float(pool.reaches(tn))


@lru_cache(maxsize=256)
def _spread(pool: Pool) -> tuple[float, float]:
    """A pool's mean and standard deviation."""
    ways = pool.ways(range(1, 10 * pool.kept + 30))
    throws = sum(ways)
    chances = [count / throws for count in ways]
    mean = sum(total * share for total, share in enumerate(chances))
    return mean, sqrt(sum((total - mean) ** 2 * share for total, share in enumerate(chances)))


def _might(who: Hero) -> float:
    """Their worth unhurt, or for a squad that of each Brute."""
    sheet = who.sheet
    if sheet.squad:
        return 0.08 + 0.05 * sheet.threat
    return (sheet.brawn + sheet.finesse + sheet.panache + sheet.knocked_out_at) / 12


def worth(who: Hero) -> float:
    sheet = who.sheet
    spare = ACTION_DIE * len(sheet.action_dice) + _DRAMA_DIE * sheet.drama_left
    if sheet.squad:
        return _might(who) * sheet.standing + spare
    health = 1 - sheet.dramatic_wounds / sheet.knocked_out_at
    return _might(who) * (_LAST_WOUND + (1 - _LAST_WOUND) * health) - _flesh(who, sheet.flesh_wounds) + spare


def _flesh(who: Hero, wounds: float) -> float:
    return min(_FLESH_WOUND * wounds, 0.8 * _a_wound(who))


def _a_wound(who: Hero) -> float:
    return _might(who) * (1 - _LAST_WOUND) / who.sheet.knocked_out_at


def _loss(who: Hero, mean: float, deviation: float, firearm: bool) -> float:
    """The worth that so many Flesh Wounds can be expected to cost."""
    check, swing = _spread(harm.check_pool(who))
    missed = NormalDist(who.sheet.flesh_wounds + mean - check, hypot(deviation, swing))
    wounds = [1 - missed.cdf(least - 0.5) for least in harm.misses(who, firearm)]
    footing = _SHAKEN_FOOTING * _might(who) if who.zone is Zone.ROOF else 0
    last = wounds[-1] * _LAST_WOUND * _might(who)
    return sum(wounds) * _a_wound(who) + last + (1 - wounds[0]) * _flesh(who, mean) + footing


def on_a_hit(scene: Scene, blow: Blow) -> float:
    """The worth that it takes from its target, if it hits and is not stopped."""
    target, arm, technique = blow.target, blow.weapon.profile, blow.technique
    if blow.by.sheet.squad:
        roll = blow.roll(scene)
        each = [chance(roll.pool, roll.tn + RAISE * more) for more in range(_MOST_HITS)]
        hits = sum(each) / (each[0] or 1)
        if target.sheet.squad:
            return _might(target) * min(hits, target.sheet.standing)
        return _loss(target, hits * arm.brute_wounds, arm.brute_wounds, arm.firearm)
    hampers = (technique.opens_guard or bool(blow.knack and blow.knack.on)) and not target.conditions
    extra = _DRAMA_DIE * technique.takes_drama + _OFF_GUARD * (hampers and not target.sheet.open_until)
    if not (damage := blow.damage(scene)):
        return extra
    if target.sheet.squad:
        return _might(target) * min(1 + blow.all_raises, target.sheet.standing)
    return _loss(target, *_spread(damage[0]), arm.firearm) + extra


def stopped(scene: Scene, blow: Blow, tn: int) -> float:
    """The chance that an Active Defense would stop a usual hit."""
    if blow.technique.unanswerable or not defense.can_defend(scene, blow.target, blow.by, blow.weapon):
        return 0
    guards = defense.guards(scene, blow.target, blow.by, blow.weapon, tn + _USUAL_MARGIN)
    return max(chance(guard.roll.pool, guard.roll.tn) for guard in guards.values())


def saving(scene: Scene, blow: Blow) -> float:
    """What its target stands to save by keeping a die for an Active Defense."""
    roll = blow.roll(scene)
    return chance(roll.pool, roll.tn) * stopped(scene, blow, roll.tn) * on_a_hit(scene, blow)


def gain(scene: Scene, blow: Blow) -> float:
    """A blow that is stopped still costs its target a die."""
    roll = blow.roll(scene)
    parried = stopped(scene, blow, roll.tn)
    return chance(roll.pool, roll.tn) * ((1 - parried) * on_a_hit(scene, blow) + parried * ACTION_DIE)
