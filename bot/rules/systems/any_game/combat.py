"""Attacks, and a plain check."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action, typed_only
from bot.rules.runtime.hooks.referee import Grade, Harm, Task
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.systems.any_game import checks, harm, notation, turns
from bot.rules.systems.any_game.checks import Edge
from bot.rules.systems.any_game.movement import PRONE
from bot.rules.systems.any_game.rolls import D20, Reading
from bot.rules.systems.any_game.state import ATTACKS, DEFENCE, Hero, Scene, Weapon
from bot.rules.text.names import choose, clean_name
from bot.rules.train import sides, walls
from bot.rules.train.presence import in_the_fight, need_in_the_fight
from bot.rules.train.ways import place_of

COVER = {walls.Cover.LIGHT: -1, walls.Cover.MEDIUM: -2, walls.Cover.HEAVY: -4}
_BARE_HANDS = Weapon("Bare hands", "1d4")
_UNARMOURED = 10

_WeaponName = Annotated[
    str,
    Help(
        "One of their weapons",
        complete=lambda _, hero: [one.name for one in hero.sheet.weapons] if hero else [],
    ),
]
_Cover = Annotated[int | None, Help("The penalty for cover, in place of what the walls give", 0, 10)]
_Stat = Annotated[str, Help("Any stat", complete=lambda _, hero: list(hero.sheet.stats) if hero else [])]
_Target = Annotated[int | None, Help("The target number", -limits.MODIFIER, limits.TARGET_NUMBER)]


def defence(scene: Scene, target: Hero, stat: str) -> int | None:
    """Only dice that are added to a stat, or counted one by one, have a number to reach."""
    if checks.reading(scene).ladder_modifies:
        return None
    number = checks.value(scene, target, stat)
    return _UNARMOURED if number is None and checks.reading(scene) is D20 else number


def _usable(hero: Hero, target: Hero) -> list[Weapon]:
    """Hand weapons first, for a foe in the same place."""
    if place_of(hero) != place_of(target):
        return [weapon for weapon in hero.sheet.weapons if weapon.ranged]
    return sorted(hero.sheet.weapons, key=lambda weapon: weapon.ranged) or [_BARE_HANDS]


def _task(scene: Scene, hero: Hero, target: Hero, weapon: Weapon, modifier: int = 0) -> Task:
    trait = checks.best(scene, hero, "shoot" if weapon.ranged else "attack", [weapon.name])
    return Task(trait, defence(scene, target, DEFENCE(scene)), modifier)


def _circumstances(
    system: AnySystem, scene: Scene, hero: Hero, target: Hero, cover: int | None = None
) -> dict[str, int]:
    sight = walls.sight(system, scene, hero, target)
    shelter = {sight.why: COVER.get(sight.cover, 0)} if cover is None else {"cover": -cover}
    return {"hazard": scene.conditions.get(ATTACKS, 0), **shelter}


def prospect(system: AnySystem, scene: Scene, hero: Hero, target: Hero) -> tuple[float, Dice]:
    """The chance that a plain attack hits, and its damage. The target must be in reach."""
    weapon, points = _usable(hero, target)[0], sum(_circumstances(system, scene, hero, target).values())
    roll = checks.roll_of(
        scene, hero, _task(scene, hero, target, weapon), points * checks.reading(scene).point
    )
    return _chance_to_pass(roll), notation.damage_dice(weapon.damage)


@lru_cache(maxsize=1_024)
def _chance_to_pass(roll: Reading) -> float:
    return 1 - float(roll.chances().get(Grade.FAILED, 0))


def _foes_in_reach(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for foe in sorted(sides.foes(hero, scene.characters), key=lambda foe: abs(foe.car - hero.car)):
        if in_the_fight(foe) and (usable := _usable(hero, foe)):
            yield Offer(f"{foe} ({usable[0].name})", {"target": foe})


@action("Attack someone", name="attack", rule="attack", offers=_foes_in_reach, aim="to hit", rank=Rank.FIRST)
def attack(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Annotated[Hero, Help("Whom")],
    weapon: _WeaponName = "",
    cover: _Cover = None,
    modifier: Modifier = 0,
    edge: Edge = None,
) -> None:
    """The cost of a hit is to be caught off balance, and end up prone."""
    turns.spend(scene, table, hero, act=True)
    need_in_the_fight(target)
    usable = _usable(hero, target)
    if weapon:
        named = choose(weapon, [one.name for one in hero.sheet.weapons], "weapon")
        usable = [one for one in usable if one.name == named]
    if target is hero or not usable:
        where = table.system.where(scene, target)
        raise Refusal(f"{hero} cannot reach {target}, who is {where}. Get there, or use a ranged weapon.")
    if cover is None:
        walls.need_sight(table.system, scene, hero, target, "Get nearer, or give a `cover` to try anyway.")
    used = usable[0]
    table.title(f"{hero} attacks {target} ({used.name})")
    points = _circumstances(table.system, scene, hero, target, cover)
    with table.about(target):
        grade = checks.check(scene, table, hero, _task(scene, hero, target, used, modifier), points, edge)
        if table.aim(bool(grade)):
            harm.damage(table, target, Harm(notation.damage_dice(used.damage), by=hero))
    if grade is Grade.AT_A_COST:
        conditions.gain(scene, table, hero, PRONE)


@action("Roll a stat", name="check", rule="checks", offers=typed_only)
def check(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    stat: _Stat,
    tn: _Target = None,
    modifier: Modifier = 0,
    edge: Edge = None,
) -> None:
    """It costs no action, since the table decides what it stands for."""
    need_in_the_fight(hero)
    trait = notation.find(hero.sheet, stat) or clean_name(stat, "stat")
    table.title(f"{hero} rolls {trait}")
    grade = checks.check(scene, table, hero, Task(trait, tn, modifier), edge=edge)
    if table.aim(bool(grade)) and grade is Grade.AT_A_COST:
        table.outcome(hero, "succeeds at a cost")
