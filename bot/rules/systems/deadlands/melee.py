"""Fighting: a blow, a wild attack, a frenzy, and the free attacks that movement brings on."""

from typing import Annotated, NamedTuple

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, step
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import arms, bonuses, engagement, turns
from bot.rules.systems.deadlands.attacks import Attack, Mode, strength_pool
from bot.rules.systems.deadlands.harm import suffer
from bot.rules.systems.deadlands.rolls import RAISE, TraitRoll
from bot.rules.systems.deadlands.sheet import FIGHTING, RIDING
from bot.rules.systems.deadlands.state import OFF_GUARD, VULNERABLE, Hero, Scene, swade
from bot.rules.systems.deadlands.stunts import announce
from bot.rules.systems.deadlands.traits import Burst, Result, Roller
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight

_WILD = _UNARMED_DEFENDER = 2
_FRENZY, _CHARGE, _MOST_GANGING = -2, 4, 4


def strike(attack: Attack, *, wild: bool = False, free: str = "") -> None:
    """`free` says why an attack costs no action."""
    scene, table, hero, target, weapon = attack.scene, attack.table, attack.hero, attack.target, attack.weapon
    if attack.mode not in (None, Mode.FRENZY, Mode.DISARM):
        raise Refusal(f"The mode {attack.mode} needs a gun.")
    dice = 1 + (frenzy_dice(scene, hero) if attack.mode is Mode.FRENZY else 0)
    if attack.mode is Mode.FRENZY and dice == 1:
        raise Refusal(f"{hero} needs the Edge Frenzy for that.")
    if weapon:
        arms.need_ready(hero, weapon)
    facts = ("melee",) if weapon else ("melee", "unarmed")
    wildness = _WILD if wild else 0
    rolls = attack.rolls(*facts, free=bool(free)).plus("wild attack", wildness)
    title = f"{hero} attacks {target}{free and ' '}{free} ({weapon or 'bare hands'})"
    if free:
        table.title(title)
    else:
        announce(scene, table, hero, title, arms.use_of(weapon))
    if dice > 1:
        rolls = rolls.less("frenzy", _FRENZY, "frenzy")
    swing, pool = _swing(rolls, target, armed=bool(weapon)), strength_pool(scene, hero, weapon)
    if free and not scene.perks and swing.rolls.is_final(swing.trait):
        # It is nobody's aim and can trigger no perk, so to the odds a miss is a hit that does no harm.
        hit = attack.hit(pool, facts, raised=False, more={})
        suffer(scene, table, target, [hit], by=hero, to_hit=swing.unthrown())
        return
    result = swing.roll(dice)
    if wild:
        turns.until_next_turn(scene, hero, VULNERABLE if swade(scene) else OFF_GUARD)
    if not table.aim(bool(result)):
        table.say("A miss.")
        return
    charging = hero.zone is Zone.RIDING and hero.sheet.turn.moved and not free
    more = {"wild attack": wildness, "charge": _CHARGE if charging else 0}
    totals = [total for total in result.totals if total >= result.tn]
    hits = [
        attack.hit(pool, facts, raised=total >= result.tn + RAISE, more=more, first=not number)
        for number, total in enumerate(totals)
    ]
    attack.land(target, hits)


def frenzy_dice(scene: Scene, hero: Hero) -> int:
    return min(5, max(0, bonuses.bonus(scene, hero, "extra", "frenzy").total))


def roll_to_hit(rolls: Roller, target: Hero, *, armed: bool, dice: int = 1) -> Result:
    return _swing(rolls, target, armed=armed).roll(dice)


class _Swing(NamedTuple):
    """A roll to hit that is ready to be made."""

    rolls: Roller
    trait: str
    parry: int
    basis: str

    def roll(self, dice: int) -> Result:
        a_raise = (self.parry + RAISE,)
        return self.rolls.roll(
            self.trait, self.parry, basis=self.basis, also=a_raise, burst=Burst(dice), criticals=False
        )

    def unthrown(self) -> TraitRoll:
        return self.rolls.unthrown(self.trait, self.parry, (self.parry + RAISE,))


def _swing(rolls: Roller, target: Hero, *, armed: bool) -> _Swing:
    """Fighting against Parry. A rider fights with the lower of Fighting and Riding."""
    scene, hero = rolls.scene, rolls.hero
    friends = sides.friends(hero, engagement.beside(scene, target))
    gang = sum(engagement.ready(who) and engagement.struck_lately(scene, who, target) for who in friends)
    if gang:
        rolls = _unless_cancelled(rolls, target, "ganging up", min(gang, _MOST_GANGING), "ganged up on")
    if armed and _defenceless(scene, target):
        rolls = _unless_cancelled(rolls, target, "unarmed defender", _UNARMED_DEFENDER, "unarmed defender")
    engagement.note_strike(scene, hero, target)
    lower = hero.zone is Zone.RIDING and rolls.best(RIDING, FIGHTING) == FIGHTING
    parry, changes = bonuses.parry(scene, target)
    return _Swing(rolls, RIDING if lower else FIGHTING, parry, f"Parry{bonuses.worded(changes)}")


def _unless_cancelled(rolls: Roller, target: Hero, reason: str, amount: int, fact: str) -> Roller:
    """With a bonus against someone, less what their Edges cancel of it."""
    parts = bonuses.penalty(rolls.scene, target, reason, -amount, fact)
    return rolls.with_all({name: -part for name, part in parts.items()})


def _defenceless(scene: Scene, hero: Hero) -> bool:
    """Ruling: a sheet that says nothing at all of weapons is not taken to be unarmed."""
    return not arms.blade(scene, hero) and bool(hero.sheet.unarmed or arms.carried(scene, hero))


@step("A Fighting attack on someone who withdraws, or who walks into a First Strike", name="free attack")
def free_attack(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Annotated[Hero, Help("Who moved")],
    why: Annotated[str, Help("What earned it")],
) -> None:
    if in_the_fight(hero) and in_the_fight(target) and engagement.ready(hero):
        strike(Attack(scene, table, hero, target, arms.blade(scene, hero)), free=why)
