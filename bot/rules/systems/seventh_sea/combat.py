"""Attacks and their damage."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, action
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea import balance, position
from bot.rules.systems.seventh_sea.defense import can_defend, defends
from bot.rules.systems.seventh_sea.harm import drop_brutes, strike, tally_hits, wound
from bot.rules.systems.seventh_sea.rolls import Pool
from bot.rules.systems.seventh_sea.sheet import Trait, Weapon
from bot.rules.systems.seventh_sea.state import Hero, Scene, where
from bot.rules.systems.seventh_sea.trials import RAISE, Trial, attempt, hampered, raised, trial
from bot.rules.systems.seventh_sea.turns import act
from bot.rules.text.wording import counted, listed
from bot.rules.train.presence import in_the_fight, need_in_the_fight
from bot.rules.train.sides import are_foes, foes

_FOES_OFFERED_RAISES = 3
_SQUAD_HITS_TOLD_APART = 30
_TOTALS_TOLD_APART = 100
"""An Active Defense must match the attack's total, so a forecast follows this many totals above the TN."""


def _arms(hero: Hero, target: Hero) -> list[Weapon]:
    """The weapons on the sheet that reach."""
    return [weapon for weapon in hero.sheet.weapons if position.reaches(hero, target, weapon)]


def _in_reach(hero: Hero, characters: list[Hero]) -> list[Hero]:
    """Foes first, and the nearest of them first."""
    others = [who for who in characters if who is not hero and in_the_fight(who) and _arms(hero, who)]
    return sorted(others, key=lambda who: (not are_foes(hero, who), abs(who.car - hero.car)))


def _attacks(scene: Scene, hero: Hero) -> Iterator[Offer]:
    """Every target in reach. To keep it short, other weapons are for foes, and Raises for the nearest."""
    for index, target in enumerate(_in_reach(hero, scene.characters) if in_the_fight(hero) else []):
        first, *spares = _arms(hero, target)
        ways = [(first, 0)]
        if are_foes(hero, target):
            ways += [(first, 1), (first, 2)] if index < _FOES_OFFERED_RAISES else []
            ways += [(weapon, 0) for weapon in spares]
        for weapon, raises in ways:
            tn = _attack_roll(scene, hero, target, weapon, raises).tn
            how = [target, weapon != hero.sheet.weapons[0] and weapon, raises and raised(raises).why]
            label = f"{', '.join(map(str, filter(None, how)))} (TN {tn})"
            yield Offer(label, {"target": target, "weapon": weapon.value, "raises": raises})


@action(
    "Attack someone. Cover, cramped space and height are worked out for you",
    name="attack",
    rule="attack",
    offers=_attacks,
    aim="to hit",
)
def attack(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Annotated[Hero | None, Help("Whom to attack (the only foe in reach unless you say)")] = None,
    raises: Annotated[int, Help("Each is +5 to the TN, for an unkept damage die or a Brute", 0, 10)] = 0,
    weapon: Annotated[Weapon | None, Help("The first on your sheet that reaches unless you say")] = None,
    modifier: Modifier = 0,
) -> None:
    need_in_the_fight(hero)
    target = _target(scene, hero, target)
    weapon = _weapon(scene, hero, target, weapon)
    if raises and hero.sheet.squad:
        raise Refusal("A Brute squad declares no Raises: every 5 over the TN is already another hit.")
    with table.about(target):
        act(scene, table, hero, f"{'fires at' if weapon.profile.firearm else 'attacks'} {target} ({weapon})")
        roll = _attack_roll(scene, hero, target, weapon, raises, modifier)
        if not table.tally_only and table.may_ask(target) and can_defend(scene, target, hero, weapon):
            roll = replace(roll, marks=range(roll.tn, roll.tn + _TOTALS_TOLD_APART))
        total = attempt(scene, table, hero, roll)
        if not table.aim(total >= roll.tn):
            table.say("A miss.")
            return
        if defends(scene, table, target, hero, weapon, total):
            table.say(f"{target} turns the blow aside.")
        elif hero.sheet.squad:
            _squad_hits(scene, table, target, weapon, 1 + (total - roll.tn) // RAISE)
        else:
            _hit(scene, table, hero, target, weapon, raises)
        if owed := balance.owed(scene, target):
            table.note(f"To stay on at the Round's end, {target} will roll {owed}")


def _attack_roll(
    scene: Scene, hero: Hero, target: Hero, weapon: Weapon, raises: int, modifier: int = 0
) -> Trial:
    tn = *position.tn_to_hit(scene, hero, target, weapon), raised(raises), hampered(scene, "attacks")
    knack, higher = hero.sheet.attack_knack(weapon), position.height_die(scene, hero, target)
    roll = trial(hero, Trait.FINESSE, knack, *tn, modifier=modifier, higher=higher)
    if hero.sheet.squad:
        return replace(roll, marks=range(roll.tn, roll.tn + RAISE * _SQUAD_HITS_TOLD_APART, RAISE))
    return roll


def _hit(scene: Scene, table: Table, hero: Hero, target: Hero, weapon: Weapon, raises: int) -> None:
    tally_hits(target, 1)
    if target.sheet.squad:
        drop_brutes(table, target, 1 + raises)
        return
    arm = weapon.profile
    brawn = 0 if arm.firearm else hero.sheet.brawn
    pool = Pool.of(arm.rolled + brawn + raises, arm.kept, explodes=not hero.sheet.crippled)
    parts = [f"{arm.rolled}k{arm.kept}", brawn and f"Brawn {brawn}", raises and raised(raises).why]
    working = f" ({' + '.join(str(part) for part in parts if part)})" if brawn or raises else ""
    strike(scene, table, hero, target, pool, f"Damage, {pool}{working}", firearm=arm.firearm)


def _squad_hits(scene: Scene, table: Table, target: Hero, weapon: Weapon, hits: int) -> None:
    """Rulings: each hit counts against balance, one Wound Check covers them all, and each drops a Brute."""
    tally_hits(target, hits)
    if target.sheet.squad:
        drop_brutes(table, target, hits)
        return
    arm = weapon.profile
    table.say(f"The Brutes land {counted(hits, 'hit')} of {arm.brute_wounds}.")
    wound(scene, table, target, hits * arm.brute_wounds, firearm=arm.firearm)


def _target(scene: Scene, hero: Hero, named: Hero | None) -> Hero:
    if named is hero:
        raise Refusal(f"{hero} needs someone else to attack. Name another target.")
    if named:
        need_in_the_fight(named)
        return named
    near = foes(hero, _in_reach(hero, scene.seen()))
    if len(near) == 1:
        return near[0]
    if near:
        raise Refusal(f"Name a target: {listed(near, 'or', most=12)}.")
    raise Refusal(
        f"Nobody is within reach of {hero} who is a foe. Get closer with `/7thsea move` or `/7thsea climb`."
    )


def _weapon(scene: Scene, hero: Hero, target: Hero, named: Weapon | None) -> Weapon:
    carried = dict.fromkeys([*hero.sheet.weapons, Weapon.FISTS])
    if named and named not in carried:
        raise Refusal(f"{hero} carries no {named}. Choose {listed(carried, 'or')}.")
    for weapon in [named] if named else carried:
        if position.reaches(hero, target, weapon):
            return weapon
    raise Refusal(
        f"{target} is {where(scene, target)}, out of reach. Melee reaches one level up or down at the same "
        "coach (house rule): get closer, or use a firearm."
    )
