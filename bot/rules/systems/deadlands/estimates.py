"""What an attack is likely to gain, worked out roughly so that choosing one takes no forecasts.

It counts the large modifiers and leaves out the rare ones. Play and the odds never use it.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

from bot.rules.rulings.conditions import has
from bot.rules.runtime.actions import Call
from bot.rules.systems.deadlands import arms, blasts, bonuses, engagement, melee, powers, shooting, ways
from bot.rules.systems.deadlands.attacks import Mode, pool_of, strength_pool
from bot.rules.systems.deadlands.obstacles import Line, line_of_fire
from bot.rules.systems.deadlands.rolls import RAISE, Pool, TraitRoll
from bot.rules.systems.deadlands.sheet import AGILITY, FIGHTING, SHOOTING, THROWING, UNSKILLED, Tag, Weapon
from bot.rules.systems.deadlands.state import AIMING, ATTACKS, Hero, Scene
from bot.rules.systems.deadlands.traits import STANDARD_TN
from bot.rules.systems.deadlands.vocabulary import WEAPONS
from bot.rules.train import sides, things

AN_EXTRA, A_WILD_CARD, A_WOUND, SHAKEN = 1.0, 2.4, 0.5, 0.3
A_STICK, A_POWER_POINT = 0.03, 0.015
_NEVER = -1.0
_EMPTYING, _OFF_GUARD, _SOAKED, _HAMPERING = 0.35, 0.12, 0.7, 0.3


@dataclass(frozen=True)
class _Try:
    scene: Scene
    hero: Hero
    target: Hero
    trait: str
    modifier: int = 0
    tn: int = STANDARD_TN

    def chance(self, over: int = 0, *, wild: bool = True) -> float:
        """Of one die reaching so far over the TN."""
        hero = self.hero
        rating = bonuses.die_for(self.scene, hero, self.trait)[1] or UNSKILLED
        modifier = rating.bonus + self.modifier - hero.sheet.wounds + hero.condition_modifier
        modifier += self.scene.conditions.get(ATTACKS, 0)
        return ways.passes(TraitRoll(rating.sides, wild and not hero.sheet.extra, modifier, self.tn + over))

    def gain(self, pool: Pool, count: int = 1, ap: int = 0) -> float:
        plain, raised = (loss(self.scene, self.target, one, ap) for one in (pool, pool.raised()))

        def one_die(*, wild: bool) -> float:
            return self.chance(wild=wild) * plain + self.chance(RAISE, wild=wild) * (raised - plain)

        others = (count - 1) * one_die(wild=False) if count > 1 else 0
        return min(one_die(wild=True) + others, 0.9 * standing_worth(self.target))


def estimate(scene: Scene, hero: Hero, call: Call) -> float | None:
    if not (target := scene.character(int(call.args.get("target", 0)))):
        return None
    match call.name:
        case "attack" | "special-attack":
            gain = _attack(scene, hero, target, call)
        case "fire-gun":
            gain = _shot(scene, hero, target, WEAPONS["mounted gatling"], None)
        case "dynamite":
            sticks = int(call.args["sticks"])
            gain = _burst(_ranged(scene, hero, target, THROWING), blasts.bundle(sticks)) - A_STICK * sticks
        case "cast":
            gain = _power(scene, hero, target, call)
        case _:
            return None
    return gain * (2 if things.carried(scene, target) else 1)


def _attack(scene: Scene, hero: Hero, target: Hero, call: Call) -> float:
    """Extras keep to plain attacks, which keeps a crowd's turn short."""
    args = call.args
    mode = Mode(str(args["mode"])) if "mode" in args else None
    if mode is Mode.DISARM or "called" in args or (hero.sheet.extra and call.name != "attack"):
        return _NEVER
    if "weapon" in args:
        weapon = next(one for one in arms.carried(scene, hero) if one.name == args["weapon"])
        return _shot(scene, hero, target, weapon, mode)
    wild = 2 if args.get("wild") else 0
    count = 1 + (melee.frenzy_dice(scene, hero) if mode else 0)
    frenzy = -2 if count > 1 else 0
    blow = _Try(scene, hero, target, FIGHTING, wild + frenzy, bonuses.parry(scene, target)[0])
    pool = strength_pool(scene, hero, arms.blade(scene, hero))
    threats = len(sides.foes(hero, engagement.beside(scene, hero))) if wild else 0
    return blow.gain(pool.plus(wild), count) - _OFF_GUARD * threats


def _ranged(scene: Scene, hero: Hero, target: Hero, trait: str, line: Line | None = None) -> _Try:
    line = line or Line(line_of_fire(scene, hero, target).range)
    unsteady = _felt(scene, hero, -2, "unsteady") if shooting.unsteady(scene, hero) else 0
    facts = ("ranged", "far") if hero.car != target.car else ("ranged",)
    dodging = bonuses.bonus(scene, target, "incoming", *facts).total
    aim = 2 if has(hero, AIMING) else 0
    return _Try(scene, hero, target, trait, sum(line.modifiers.values()) + unsteady + dodging + aim)


def _felt(scene: Scene, hero: Hero, penalty: int, fact: str) -> int:
    """What their Edges leave of it."""
    return penalty + sum(bonuses.relief(scene, hero, penalty, fact).values())


def _shot(scene: Scene, hero: Hero, target: Hero, gun: Weapon, mode: Mode | None) -> float:
    line, fire = line_of_fire(scene, hero, target), shooting.fire_for(scene, hero, gun, mode, None)
    shot = _ranged(scene, hero, target, SHOOTING if gun.count else THROWING, line)
    scatter = Tag.SCATTER in gun.tags
    to_hit = _felt(scene, hero, fire.to_hit, fire.reason) if fire.to_hit < 0 else fire.to_hit
    tn = bonuses.parry(scene, target)[0] if engagement.in_melee(scene, hero, target) else STANDARD_TN
    shot = replace(shot, modifier=shot.modifier + to_hit + (2 if scatter else 0), tn=tn)
    pool = shooting.damage_at(scene, hero, gun, line).plus(fire.damage)
    astray = fire.dice * (2 if scatter or fire.to_hit < 0 else 0.5) / hero.sheet.rating(shot.trait).sides
    others = [who for who in engagement.beside(scene, target) if who is not hero]
    risk = sum(loss(scene, who, pool) for who in sides.friends(hero, others)) / max(1, len(others))
    spent = _EMPTYING if mode is Mode.FAN or not gun.count else 0
    return shot.gain(pool, fire.dice, gun.ap) - astray * risk - spent


def _burst(throw: _Try, charge: blasts.Charge) -> float:
    """Nobody lights a fuse that could reach them or a friend."""
    scene, hero, target = throw.scene, throw.hero, throw.target
    there = [target, *engagement.beside(scene, target)]
    near = [who for who in scene.characters if who.car == target.car and not who.sheet.out]
    if any(not sides.are_foes(hero, who) for who in (near if charge.size is blasts.Size.LARGE else there)):
        return _NEVER
    caught = there[:2] if charge.size is blasts.Size.SMALL else there
    stays = (1 - ways.chance(scene, who, AGILITY, STANDARD_TN + 2) for who in caught)
    return throw.chance() * sum(
        share * loss(scene, who, charge.pool) for share, who in zip(stays, caught, strict=True)
    )


def _power(scene: Scene, hero: Hero, target: Hero, call: Call) -> float:
    power, bolts = powers.known(scene, hero)[str(call.args["form"])], int(call.args["bolts"])
    stats, skill = power.stats, powers.arcane_skill(hero)
    cost = A_POWER_POINT * stats.points * bolts
    if not power.hostile or (stats.grants and target.conditions):
        return _NEVER
    if not stats.damage:
        friendly = stats.burst and not all(
            sides.are_foes(hero, who) for who in engagement.beside(scene, target)
        )
        return _NEVER if friendly else _HAMPERING * _Try(scene, hero, target, skill).chance() / 2 - cost
    pool = pool_of(power.weapon)
    if stats.burst:
        charge = blasts.Charge(pool, blasts.Size(stats.burst))
        return _burst(_ranged(scene, hero, target, skill), charge) - cost
    return _ranged(scene, hero, target, skill, line_of_fire(scene, hero, target)).gain(pool, bolts) - cost


def loss(scene: Scene, hero: Hero, pool: Pool, ap: int = 0) -> float:
    """What one hit can be expected to take off their worth."""
    sheet = hero.sheet
    toughness = sheet.toughness - min(ap, sheet.armour)
    marks = tuple(range(toughness, toughness + RAISE * (sheet.last_wound - sheet.wounds) + 1, RAISE))
    soaks = _SOAKED if sheet.chips and not sheet.extra else 1
    return soaks * _expected_loss(pool.marked(marks), sheet.shaken, standing_worth(hero))


@lru_cache(maxsize=4_096)
def _expected_loss(pool: Pool, shaken: bool, left: float) -> float:
    total = 0.0
    for score, chance in pool.chances().items():
        if not score.band:
            continue
        wounds = max(score.band - 1, int(shaken))
        lost = left if wounds >= len(pool.marks) - 1 else A_WOUND * wounds + (0 if shaken else SHAKEN)
        total += float(chance) * lost
    return total


def standing_worth(hero: Hero) -> float:
    return AN_EXTRA if hero.sheet.extra else A_WILD_CARD - A_WOUND * hero.sheet.wounds
