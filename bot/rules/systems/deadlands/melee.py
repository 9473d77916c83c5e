"""Fighting: a blow, a wild attack, a frenzy, and the free attacks that movement brings on."""

from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, step
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import arms, bonuses, engagement, turns
from bot.rules.systems.deadlands.attacks import Attack, Mode, strength_pool
from bot.rules.systems.deadlands.rolls import RAISE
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
    rolls = attack.rolls(*facts, free=bool(free)).plus("wild attack", _WILD * wild)
    title = f"{hero} attacks {target}{free and ' '}{free} ({weapon or 'bare hands'})"
    if free:
        table.title(title)
    else:
        announce(scene, table, hero, title, arms.use_of(weapon))
    rolls = rolls.less("frenzy", _FRENZY * (dice > 1), "frenzy")
    result = roll_to_hit(rolls, target, armed=bool(weapon), dice=dice)
    if wild:
        turns.until_next_turn(scene, hero, VULNERABLE if swade(scene) else OFF_GUARD)
    if not table.aim(bool(result)):
        table.say("A miss.")
        return
    charging = hero.zone is Zone.RIDING and hero.sheet.turn.moved and not free
    more = {"wild attack": _WILD * wild, "charge": _CHARGE * charging}
    pool, totals = strength_pool(scene, hero, weapon), [one for one in result.totals if one >= result.tn]
    hits = [
        attack.hit(pool, facts, raised=total >= result.tn + RAISE, more=more, first=not number)
        for number, total in enumerate(totals)
    ]
    attack.land(target, hits)


def frenzy_dice(scene: Scene, hero: Hero) -> int:
    return min(5, max(0, bonuses.bonus(scene, hero, "extra", "frenzy").total))


def roll_to_hit(rolls: Roller, target: Hero, *, armed: bool, dice: int = 1) -> Result:
    """Fighting against Parry. A rider fights with the lower of Fighting and Riding."""
    scene, hero = rolls.scene, rolls.hero
    friends = sides.friends(hero, engagement.beside(scene, target))
    gang = sum(engagement.ready(who) and engagement.struck_lately(scene, who, target) for who in friends)
    rolls = rolls.with_all(_unless(scene, target, "ganging up", min(gang, _MOST_GANGING), "ganged up on"))
    if armed and _defenceless(scene, target):
        rolls = rolls.with_all(
            _unless(scene, target, "unarmed defender", _UNARMED_DEFENDER, "unarmed defender")
        )
    engagement.note_strike(scene, hero, target)
    lower = hero.zone is Zone.RIDING and rolls.best(RIDING, FIGHTING) == FIGHTING
    parry, changes = bonuses.parry(scene, target)
    basis = f"Parry{bonuses.worded(changes)}"
    return rolls.roll(
        RIDING if lower else FIGHTING, parry, basis=basis, also=(parry + RAISE,), burst=Burst(dice)
    )


def _unless(scene: Scene, target: Hero, reason: str, amount: int, fact: str) -> dict[str, int]:
    """A bonus against someone, less what their Edges cancel of it."""
    return {name: -part for name, part in bonuses.penalty(scene, target, reason, -amount, fact).items()}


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
