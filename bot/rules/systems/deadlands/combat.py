"""Attacks, and any other trait roll that the Marshal calls for."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, Value, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import arms, melee, shooting, turns
from bot.rules.systems.deadlands.attacks import Attack, Called, Mode, need_target, weapon_to_lose
from bot.rules.systems.deadlands.engagement import adjacent, foes_in_order, in_melee
from bot.rules.systems.deadlands.obstacles import (
    Cover,
    Obstacle,
    Range,
    in_sight,
    line_of_fire,
    range_between,
)
from bot.rules.systems.deadlands.rolls import RAISE
from bot.rules.systems.deadlands.sheet import FIGHTING, MOST_ROF, SHOOTING, Tag, Weapon
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.stunts import need_able, need_limbs
from bot.rules.systems.deadlands.traits import STANDARD_TN, roller
from bot.rules.systems.deadlands.vocabulary import TRAITS, trait_named
from bot.rules.text.names import choose
from bot.rules.text.wording import listed

__all__ = ["Cover", "Range"]

Target = Annotated[Hero | None, Help("Whom to attack")]

NEAREST = 3
"""How many targets the menu lists for anything but a plain attack."""
_MODES = {
    Mode.AUTOFIRE: "Autofire",
    Mode.FAN: "Fan the hammer",
    Mode.DOUBLE_TAP: "Double tap",
    Mode.BOTH_BARRELS: "Both barrels",
}


def targets(scene: Scene, hero: Hero) -> list[Hero]:
    """The foes whom they can see, nearest first."""
    return [foe for foe in foes_in_order(scene, hero) if in_sight(scene, hero, foe)]


def _guns(scene: Scene, hero: Hero, foe: Hero) -> list[Weapon]:
    """The loaded guns that bear on a foe. Of two alike, only the first, until it has been fired this turn."""
    close = in_melee(scene, hero, foe)
    guns = [gun for gun in arms.usable(scene, hero) if gun.count and (not close or gun.handgun)]
    guns.sort(key=lambda gun: arms.use_of(gun) in hero.sheet.turn.taken)
    unlike: dict[object, Weapon] = {}
    for gun in guns:
        unlike.setdefault((gun.count, gun.sides, gun.bonus, gun.tags), gun)
    return list(unlike.values())


def _plain_attacks(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for foe in targets(scene, hero):
        if adjacent(hero, foe):
            yield Offer(f"Fight {foe}", {"target": foe, "skill": "fighting"})
        for gun in (guns := _guns(scene, hero, foe)):
            label = f"Shoot {foe} ({gun.name if len(guns) > 1 else range_between(scene, hero, foe)})"
            yield Offer(label, {"target": foe, "skill": "shooting", "weapon": gun.name})


@action(
    "Fight or shoot someone",
    name="attack",
    rule="attack",
    offers=_plain_attacks,
    aim="to hit",
    rank=Rank.FIRST,
)
def attack(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Target = None,
    skill: Annotated[
        Literal["fighting", "shooting"] | None, Help("Default: the better of those that can reach")
    ] = None,
    range: Annotated[Range | None, Help("For a shot. Default: by the cars between you")] = None,
    cover: Annotated[Cover | None, Help("For a shot. Default: by the walls between you")] = None,
    modifier: Modifier = 0,
    weapon: arms.WeaponName = "",
    mode: Annotated[Mode | None, Help("Something other than one plain shot or blow")] = None,
    called: Annotated[Called | None, Help("A called shot")] = None,
    wild: Annotated[bool, Help("A wild attack: +2 to hit and damage, and you are easier to hit")] = False,
    shots: Annotated[int | None, Help("How many to fan. Default: all", 1, MOST_ROF)] = None,
    also: Annotated[Hero | None, Help("A second target, who takes every other hit of a burst")] = None,
    obstacle: Annotated[Obstacle | None, Help("What the cover is made of")] = None,
    drop: Annotated[bool, Help("The Marshal says that you have the drop: +4 to hit and damage")] = False,
) -> None:
    need_able(scene, table, hero)
    need_limbs(hero)
    target = chosen_target(scene, hero, target)
    if drop and not table.caller.gm:
        raise Refusal("The drop is the Marshal's call. Ask them to make this attack for you.")
    if mode is Mode.DISARM and not weapon_to_lose(scene, target):
        raise Refusal(f"{target} has no weapon in hand.")
    aimed = bool(range or cover or obstacle or also or shots or mode in _MODES)
    if wild or mode is Mode.FRENZY:
        skill = skill or "fighting"
    used, ranged = _weapon_used(scene, hero, target, skill, weapon, mode, aimed=aimed)
    made = Attack(scene, table, hero, target, used, mode, called, drop, modifier)
    with table.about(target), table.about(also or target):
        if not ranged:
            melee.strike(made, wild=wild)
            return
        if wild:
            raise Refusal("A wild attack is made with Fighting, from the same car and zone.")
        line = line_of_fire(scene, hero, target, range, cover, obstacle)
        if also:
            need_target(hero, also)
            other = line_of_fire(scene, hero, also, range, cover, obstacle)
            line = min(line, other, key=lambda line: sum(line.modifiers.values()))
        shooting.shoot(made, line, dice=shots, also=also, close=not range and in_melee(scene, hero, target))


def chosen_target(scene: Scene, hero: Hero, target: Hero | None) -> Hero:
    """The one named, or else the only foe there is."""
    if target:
        need_target(hero, target)
        return target
    if len(foes := foes_in_order(scene, hero)) == 1:
        return foes[0]
    raise Refusal(f"Name a target: {listed(foes, 'or', most=12)}." if foes else "No foe is in sight.")


def _weapon_used(
    scene: Scene, hero: Hero, target: Hero, skill: str | None, typed: str, mode: Mode | None, *, aimed: bool
) -> tuple[Weapon | None, bool]:
    """The weapon, and whether it is used at range. House: melee needs the same car and zone."""
    sheet, close = hero.sheet, adjacent(hero, target)
    if skill == "fighting" and aimed:
        raise Refusal("Range and cover count only for shooting. Leave them out, or give a modifier.")
    if weapon := typed and arms.named(scene, hero, typed):
        if weapon.count and skill == "fighting":
            raise Refusal(f"The {weapon.name} is a gun. Shoot with it, or name a hand weapon.")
        if weapon.count or (Tag.THROWN in weapon.tags and not close and skill != "fighting"):
            return weapon, True
        skill = "fighting"
    if skill == "fighting" and not close:
        raise Refusal(f"{target} is out of reach: fighting needs the same car and zone.")
    guns = [gun for gun in arms.carried(scene, hero) if gun.count]
    ready = _guns(scene, hero, target)
    brawler = FIGHTING in sheet.traits and sheet.rating(FIGHTING).half >= sheet.rating(SHOOTING).half
    if skill == "fighting" or (close and not skill and not aimed and (brawler or not ready)):
        return weapon or arms.blade(scene, hero), False
    if not guns:
        raise Refusal(
            f"{hero} has no gun. Fight from the same car and zone, or add a revolver with `/character edit`."
        )
    return next((gun for gun in ready if mode in shooting.modes(scene, hero, gun)), (ready or guns)[0]), True


def _special_attacks(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for foe in targets(scene, hero)[:NEAREST]:
        ways: list[tuple[str, str, dict[str, Value]]] = []
        for gun in _guns(scene, hero, foe):
            modes = (mode for mode in shooting.modes(scene, hero, gun) if Tag.AUTOMATIC not in gun.tags)
            ways += [(_MODES[mode], gun.name, {"mode": mode.value, "weapon": gun.name}) for mode in modes]
        if adjacent(hero, foe):
            if melee.frenzy_dice(scene, hero):
                ways.append(("Frenzy", "", {"mode": "frenzy"}))
            ways.append(("Wild attack", "", {"wild": True}))
        else:
            thrown = (one.name for one in arms.usable(scene, hero) if Tag.THROWN in one.tags)
            ways += [("Throw a weapon", name, {"weapon": name}) for name in thrown]
        ways += [("Called shot", "head", {"called": "head"}), ("Disarm", "", {"mode": "disarm"})]
        for heading, detail, args in ways:
            yield Offer(f"{foe}{detail and f' ({detail})'}", {"target": foe, **args}, heading)


special_attack = replace(
    attack,
    name="special-attack",
    label="Special attack",
    help="Fan, double tap, call a shot, disarm, or attack wildly or in a frenzy",
    rule="manoeuvres",
    command=False,
    offers=_special_attacks,
    rank=Rank.RARE,
)


def _trait_names(scene: Scene, hero: Hero | None) -> list[str]:
    return list(dict.fromkeys([*(hero.sheet.traits if hero else ()), *TRAITS]))


TraitName = Annotated[str | None, Help("The attribute or skill", complete=_trait_names)]


def chosen_trait(scene: Scene, hero: Hero, typed: str | None) -> str:
    if not typed:
        raise Refusal(f"Name the trait: {listed(hero.sheet.traits, 'or', most=20)}.")
    return trait_named(typed) or choose(typed, _trait_names(scene, hero), "trait")


def _own_traits(scene: Scene, hero: Hero) -> Iterator[Offer]:
    return (Offer(f"{name} {rating}", {"name": name}) for name, rating in hero.sheet.traits.items())


@action(
    "Roll any attribute or skill",
    name="trait",
    label="Roll a trait",
    rule="trait-roll",
    offers=_own_traits,
    rank=Rank.RARE,
)
def trait(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    name: TraitName = None,
    tn: Annotated[int, Help("The target number. Default: 4", 1, 50)] = STANDARD_TN,
    modifier: Modifier = 0,
) -> None:
    turns.need_standing(hero)
    name = chosen_trait(scene, hero, name)
    table.title(f"{hero} rolls {name}")
    result = roller(scene, table, hero, modifier).roll(name, tn, also=(tn + RAISE,))
    table.aim(bool(result))
    if result.critical:
        table.outcome(hero, "rolls a Critical Failure")
    elif result.successes > 1:
        table.outcome(hero, "gets a raise")
