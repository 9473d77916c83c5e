"""Shots, bursts, fanning and thrown weapons, and where a miss may go."""

from dataclasses import dataclass, replace

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings.conditions import has
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import arms, bonuses, economy, engagement, mounts
from bot.rules.systems.deadlands.attacks import Attack, Mode, strength_pool
from bot.rules.systems.deadlands.harm import Hit, suffer
from bot.rules.systems.deadlands.obstacles import Line, in_sight
from bot.rules.systems.deadlands.rolls import RAISE, Pool
from bot.rules.systems.deadlands.sheet import MOST_ROF, SHOOTING, THROWING, Tag, Trouble, Weapon
from bot.rules.systems.deadlands.state import AIMING, Hero, Scene, swade
from bot.rules.systems.deadlands.stunts import announce
from bot.rules.systems.deadlands.traits import STANDARD_TN, Burst, Result, Roller
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight

_UNSTEADY, _AIM, _SCATTER, _BOTH_BARRELS = -2, 2, 2, 4
_SWADE_AIM_CANCELS = 4
_SWADE_SHOTS = {2: 5, 3: 10, 4: 20, 5: 40, 6: 50}


@dataclass(frozen=True)
class Fire:
    """One way of working a gun."""

    dice: int = 1
    shots: int = 1
    reason: str = ""
    to_hit: int = 0
    damage: int = 0


def modes(scene: Scene, hero: Hero, gun: Weapon) -> list[Mode]:
    """What they can do with it besides a single shot."""
    if not gun.count:
        return []

    def knows(edge: str) -> bool:
        return not swade(scene) or bool(bonuses.bonus(scene, hero, "extra", edge))

    scatter = Tag.SCATTER in gun.tags
    allowed = {
        Mode.AUTOFIRE: gun.rof > 1 and not scatter,
        Mode.FAN: gun.single_action and knows("fanning"),
        Mode.DOUBLE_TAP: Tag.DOUBLE_ACTION in gun.tags and knows("double tap"),
        Mode.BOTH_BARRELS: scatter and (gun.rof > 1 or gun.shots in (0, 2)),
    }
    return [mode for mode, can in allowed.items() if can]


def fire_for(scene: Scene, hero: Hero, gun: Weapon, mode: Mode | None, dice: int | None) -> Fire:
    if mode in (None, Mode.DISARM) and Tag.AUTOMATIC in gun.tags and gun.rof > 1:
        mode = Mode.AUTOFIRE
    if mode not in (None, Mode.DISARM) and mode not in modes(scene, hero, gun):
        raise Refusal(f"{hero} cannot use {mode} with the {gun.name}. `/rule gunfire` says what each takes.")
    if dice and mode is not Mode.FAN:
        raise Refusal("Only fanning takes a number of shots. Choose the mode fan, or leave it out.")
    match mode:
        case Mode.AUTOFIRE:
            shots = _SWADE_SHOTS[gun.rof] if swade(scene) else gun.rof**2
            return Fire(gun.rof, shots, "autofire", to_hit=-2)
        case Mode.FAN:
            dice = dice or min(MOST_ROF, arms.shots_left(hero, gun) or MOST_ROF)
            return Fire(dice, dice, "fanning", to_hit=-4)
        case Mode.DOUBLE_TAP:
            return Fire(1, 2, "double tap", to_hit=1, damage=1)
        case Mode.BOTH_BARRELS if swade(scene):
            return Fire(1, 2, "both barrels", damage=_BOTH_BARRELS)
        case Mode.BOTH_BARRELS:
            return Fire(2, 2, "both barrels")
    return Fire()


def shoot(
    attack: Attack, line: Line, *, dice: int | None = None, also: Hero | None = None, close: bool = False
) -> None:
    """`also` shares the hits of a burst. `close` is a shot in a melee, where the TN is Parry."""
    scene, table, hero, gun = attack.scene, attack.table, attack.hero, attack.weapon
    assert gun
    fire = fire_for(scene, hero, gun, attack.mode, dice)
    arms.need_ready(hero, gun, fire.shots)
    if also and fire.dice == 1:
        raise Refusal("One die hits one target. A second needs autofire, fanning or both barrels.")
    if close and not gun.handgun:
        raise Refusal(f"Only a pistol can be fired in a melee, and not the {gun.name}. Fight, or step away.")
    need_planted(scene, table, hero, gun)
    rolls = ranged(attack, line, single=fire.dice == 1)
    steady = "".join(f", {name}" for name in _steadied(scene, hero))
    whom = f"{attack.target}{f' and {also}' if also else ''}"
    title = f"{hero} {'shoots' if gun.count else 'throws'} at {whom} ({gun}, {line.range} range{steady})"
    announce(scene, table, hero, title, arms.use_of(gun))
    arms.fire(table, hero, gun, fire.shots, fanned=attack.mode is Mode.FAN)
    if not gun.count:
        hero.sheet.fight.trouble[gun.name] = Trouble.THROWN
    if let_fly(attack, rolls, SHOOTING if gun.count else THROWING, line, fire, also=also, close=close):
        hero.sheet.fight.trouble[gun.name] = Trouble.JAMMED


def need_planted(scene: Scene, table: Table, hero: Hero, gun: Weapon) -> None:
    if Tag.MOUNTED in gun.tags and hero.sheet.turn.moved and table.counts_turns(scene):
        raise Refusal(f"Nobody can move and fire the {gun.name} in one turn.")


def ranged(attack: Attack, line: Line, *, single: bool = True) -> Roller:
    """The modifiers of a shot, a throw or a bolt. It uses up their aim."""
    scene, hero = attack.scene, attack.hero
    facts = {"ranged": True, "single": single, "unmoved": not hero.sheet.turn.moved, "covered": line.cover}
    rolls = attack.rolls(*(fact for fact, true in facts.items() if true)).with_all(line.modifiers)
    if unsteady(scene, hero) and not _steadied(scene, hero):
        reason = "on horseback" if hero.zone is Zone.RIDING else "moving train"
        rolls = rolls.less(reason, _UNSTEADY, "unsteady")
    if has(hero, AIMING):
        economy.lapse(hero, AIMING)
        hardship = -sum(line.modifiers.values()) - attack.called_shot if swade(scene) else 0
        rolls = rolls.plus("aim", max(_AIM, min(hardship, _SWADE_AIM_CANCELS)))
    return rolls


def unsteady(scene: Scene, hero: Hero) -> bool:
    return hero.zone is Zone.RIDING or (hero.zone.aboard and scene.speed_at(hero.car) > 0)


def _steadied(scene: Scene, hero: Hero) -> list[str]:
    """The Edges that wholly cancel a horse's or a train's -2."""
    edges = bonuses.bonus(scene, hero, "cancel", "unsteady").applied if unsteady(scene, hero) else ()
    return [name for amount, name in edges if amount is None]


def let_fly(
    attack: Attack,
    rolls: Roller,
    trait: str,
    line: Line,
    fire: Fire,
    *,
    also: Hero | None = None,
    close: bool = False,
) -> bool:
    """Roll to hit and deal the damage. Gives whether the gun has jammed."""
    scene, table, hero, target, gun = attack.scene, attack.table, attack.hero, attack.target, attack.weapon
    assert gun
    scatter, mounted = Tag.SCATTER in gun.tags, Tag.MOUNTED in gun.tags
    if scatter:
        rolls = rolls.plus("shotgun", _SCATTER)
    if fire.to_hit < 0:
        rolls = rolls.less(fire.reason, fire.to_hit, fire.reason)
    else:
        rolls = rolls.plus(fire.reason, fire.to_hit)
    tn, changes = bonuses.parry(scene, target) if close else (STANDARD_TN, {})
    bystanders = [who for who in engagement.beside(scene, target) if who is not hero and who is not also]
    friend = None if mounted or trait not in (SHOOTING, THROWING) else _friend_in_danger(attack)
    strays_on = 2 if scatter or fire.to_hit < 0 else 1
    fumbles_on = fire.dice // 2 + 1 if mounted else 1
    burst = Burst(fire.dice, strays_on if bystanders else 0, fumbles_on if mounted or friend else 0)
    grazing = tn + line.cover if line.armour and not line.blind else tn
    basis = f"Parry{bonuses.worded(changes)}" if close else ""
    result = rolls.roll(
        trait, tn, basis=basis, also=(grazing, tn + RAISE), burst=burst, criticals=False, is_aim=True
    )
    table.aim(bool(result))
    pool = damage_at(scene, hero, gun, line)
    hits = _hits(attack, pool, result, line, fire, grazing)
    if not hits:
        table.say("A miss.")
    for victim, share in ((target, hits[::2]), (also, hits[1::2])) if also else ((target, hits),):
        if share:
            attack.land(victim, share)
    unlucky = friend if result.fumbled else None
    _go_astray(attack, Hit(pool, "", ap=gun.ap), result.strays, bystanders, unlucky)
    if jammed := result.fumbled and mounted:
        table.outcome(None, "The gun jams")
        table.say(f"The {gun.name} jams, until someone makes a Repair roll.")
    return jammed


def damage_at(scene: Scene, hero: Hero, gun: Weapon, line: Line) -> Pool:
    """A shotgun loses a die with each step of range."""
    if not gun.count:
        return strength_pool(scene, hero, gun)
    spread = line.range.steps if Tag.SCATTER in gun.tags else 0
    return Pool(((max(1, gun.count - spread), gun.sides),), gun.bonus)


def _hits(attack: Attack, pool: Pool, result: Result, line: Line, fire: Fire, grazing: int) -> list[Hit]:
    """A shot that misses only because of cover hits, with the obstacle as armour."""
    hits: list[Hit] = []
    for total in (total for total in result.totals if total >= grazing):
        through = line.armour if line.blind or total < result.tn else 0
        raised, more = total >= result.tn + RAISE, {fire.reason: fire.damage}
        hit = attack.hit(pool, ("ranged",), raised=raised, more=more, first=not hits, through=through)
        hits.append(replace(hit, why=hit.why.replace("A hit", "A hit through the cover")) if through else hit)
    return hits


def _friend_in_danger(attack: Attack) -> Hero | None:
    scene, hero = attack.scene, attack.hero
    if not bonuses.bonus(scene, hero, "extra", "friendly fire"):
        return None
    friends = filter(in_the_fight, sides.friends(hero, scene.seen()))
    seen = (who for who in friends if in_sight(scene, hero, who))
    return min(seen, key=lambda who: (abs(who.car - hero.car), who.zone is not hero.zone), default=None)


def _go_astray(attack: Attack, hit: Hit, strays: int, bystanders: list[Hero], friend: Hero | None) -> None:
    """The odds say only whether someone is hit by mistake. To follow each bullet would take too long."""
    table = attack.table
    if strays or friend:
        table.outcome(None, "A bystander is hit")
    if table.tally_only:
        return
    marked = len(table.outcomes)
    for _ in range(strays):
        if standing := list(filter(in_the_fight, bystanders)):
            _hit_by_mistake(attack, table.pick(standing, "Bystander"), hit, "A stray shot")
    if friend:
        _hit_by_mistake(attack, friend, hit, "Death's own luck")
    del table.outcomes[marked:]


def _hit_by_mistake(attack: Attack, victim: Hero, hit: Hit, what: str) -> None:
    if victim.zone is Zone.RIDING:
        mounts.hit_horse(attack.scene, attack.table, victim, hit.pool, what)
    else:
        suffer(attack.scene, attack.table, victim, [replace(hit, why=f"{what} hits {victim}")])
