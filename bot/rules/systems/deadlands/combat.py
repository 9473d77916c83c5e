"""Attacks, and any other trait roll that the Marshal calls for."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import Help, Modifier, Offer, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, turns
from bot.rules.systems.deadlands.harm import damage
from bot.rules.systems.deadlands.rolls import RAISE, Pool
from bot.rules.systems.deadlands.sheet import FIGHTING, SHOOTING, STRENGTH, Edge, Weapon
from bot.rules.systems.deadlands.state import ATTACKS, Hero, Scene
from bot.rules.systems.deadlands.stunts import announce, need_able
from bot.rules.systems.deadlands.train import together
from bot.rules.systems.deadlands.traits import STANDARD_TN, roller
from bot.rules.systems.deadlands.vocabulary import TRAITS, trait_named
from bot.rules.text.names import choose
from bot.rules.text.wording import listed
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of


class Range(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"


class Cover(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


_RANGE = {Range.SHORT: 0, Range.MEDIUM: -2, Range.LONG: -4}
_COVER = {None: 0, Cover.LIGHT: -1, Cover.MEDIUM: -2, Cover.HEAVY: -4}
_UNSTEADY = -2


def _in_reach(hero: Hero, target: Hero) -> bool:
    return place_of(hero) == place_of(target)


def _range(scene: Scene, hero: Hero, target: Hero) -> Range:
    """House: short within one car, and medium within three. Cars that have drawn apart are at long range."""
    cars = abs(hero.car - target.car)
    if cars > 3 or not together(scene, hero.car, target.car):
        return Range.LONG
    return Range.SHORT if cars <= 1 else Range.MEDIUM


def _strangers(one: Hero, other: Hero) -> bool:
    """Two of the Marshal's characters who have no side or group in common. Players are never strangers."""
    unaligned = all(who.owner is None and not who.side for who in (one, other))
    return unaligned and not (one.group and one.group == other.group)


def _foes(scene: Scene, hero: Hero) -> list[Hero]:
    """The other sides, nearest first. Without sides, that is the players against the Marshal."""
    standing = [who for who in scene.seen() if who is not hero and in_the_fight(who)]
    foes = sides.foes(hero, standing) or [who for who in standing if _strangers(hero, who)]
    return sorted(foes, key=lambda who: (not _in_reach(hero, who), abs(who.car - hero.car)))


def _targets(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for foe in _foes(scene, hero):
        if _in_reach(hero, foe):
            yield Offer(f"Fight {foe}", {"target": foe, "skill": "fighting"})
        if hero.sheet.firearm:
            yield Offer(
                f"Shoot {foe} ({_range(scene, hero, foe)} range)", {"target": foe, "skill": "shooting"}
            )


@action("Fight or shoot someone", name="attack", rule="attack", offers=_targets, aim="to hit")
def attack(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Annotated[Hero | None, Help("Whom to attack")] = None,
    skill: Annotated[
        Literal["fighting", "shooting"] | None, Help("Default: the better of those that can reach")
    ] = None,
    range: Annotated[Range | None, Help("For a shot. Default: by the cars between you")] = None,
    cover: Annotated[Cover | None, Help("For a shot: -1, -2 or -4")] = None,
    modifier: Modifier = 0,
) -> None:
    need_able(scene, table, hero)
    target = _need_target(scene, hero, target)
    rolls = roller(scene, table, hero, modifier, {"hazard": scene.conditions.get(ATTACKS, 0)})
    gun = _gun_used(hero, target, skill, aimed=bool(range or cover))
    with table.about(target):
        if gun:
            range = range or _range(scene, hero, target)
            announce(scene, table, hero, f"{hero} shoots at {target} ({gun}, {range} range)")
            rolls = (
                rolls.plus("range", _RANGE[range]).plus("cover", _COVER[cover]).plus(*_footing(scene, hero))
            )
            result = rolls.roll(SHOOTING, also=(STANDARD_TN + RAISE,))
        else:
            announce(
                scene, table, hero, f"{hero} attacks {target} ({hero.sheet.hand_weapon or 'bare hands'})"
            )
            result = rolls.roll(
                FIGHTING, target.sheet.parry, basis="Parry", also=(target.sheet.parry + RAISE,)
            )
        if not table.aim(bool(result)):
            table.say("A miss.")
            return
        solid, joker = result.successes > 1, action_cards.joker(scene, hero)
        blow = Pool(((gun.count, gun.sides),), gun.bonus) if gun else _blow(hero)
        why = f"A hit{', +1d6 for the raise' if solid else ''}{', +2 for the Joker' if joker else ''}"
        damage(scene, table, target, Pool((*blow.dice, (int(solid), 6)), blow.bonus + joker), why, by=hero)


def _need_target(scene: Scene, hero: Hero, target: Hero | None) -> Hero:
    if not target:
        if len(foes := _foes(scene, hero)) == 1:
            return foes[0]
        raise Refusal(f"Name a target: {listed(foes, 'or', most=12)}." if foes else "No foe is in sight.")
    if target is hero:
        raise Refusal(f"{hero} cannot attack themselves. Name someone else.")
    if not in_the_fight(target):
        raise Refusal(f"{target} is already out of the fight. Name someone else.")
    return target


def _gun_used(hero: Hero, target: Hero, skill: str | None, *, aimed: bool) -> Weapon | None:
    """The gun that they fire, or None for a blow. House: melee needs the same car and zone."""
    sheet, close = hero.sheet, _in_reach(hero, target)
    if skill == "fighting" and aimed:
        raise Refusal("Range and cover count only for shooting. Leave them out, or give a modifier.")
    if skill == "fighting" and not close:
        raise Refusal(f"{target} is out of reach: fighting needs the same car and zone.")
    brawler = FIGHTING in sheet.traits and sheet.rating(FIGHTING).half >= sheet.rating(SHOOTING).half
    if skill == "fighting" or (close and not skill and not aimed and (brawler or not sheet.firearm)):
        return None
    if not sheet.firearm:
        raise Refusal(
            f"{hero} has no gun. Fight from the same car and zone, or add a revolver with `/character edit`."
        )
    return sheet.firearm


def _footing(scene: Scene, hero: Hero) -> tuple[str, int]:
    riding = hero.zone is Zone.RIDING
    unsteady = riding or (hero.zone.aboard and scene.speed_at(hero.car) > 0)
    penalty = _UNSTEADY if unsteady and Edge.STEADY_HANDS not in hero.sheet.edges else 0
    return "on horseback" if riding else "moving train", penalty


def _blow(hero: Hero) -> Pool:
    strength, weapon = hero.sheet.rating(STRENGTH), hero.sheet.hand_weapon
    if not weapon:
        return Pool(((1, strength.sides),), strength.bonus)
    return Pool(((1, strength.sides), (1, weapon.sides)), strength.bonus + weapon.bonus)


def _trait_names(scene: Scene, hero: Hero | None) -> list[str]:
    return list(dict.fromkeys([*(hero.sheet.traits if hero else ()), *TRAITS]))


def _own_traits(scene: Scene, hero: Hero) -> Iterator[Offer]:
    return (Offer(f"{name} {rating}", {"name": name}) for name, rating in hero.sheet.traits.items())


@action(
    "Roll any attribute or skill", name="trait", label="Roll a trait", rule="trait-roll", offers=_own_traits
)
def trait(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    name: Annotated[str | None, Help("The attribute or skill", complete=_trait_names)] = None,
    tn: Annotated[int, Help("The target number. Default: 4", 1, 50)] = STANDARD_TN,
    modifier: Modifier = 0,
) -> None:
    turns.need_standing(hero)
    if not name:
        raise Refusal(f"Name the trait: {listed(hero.sheet.traits, 'or', most=20)}.")
    name = trait_named(name) or choose(name, _trait_names(scene, hero), "trait")
    table.title(f"{hero} rolls {name}")
    result = roller(scene, table, hero, modifier).roll(name, tn, also=(tn + RAISE,))
    table.aim(bool(result))
    if result.critical:
        table.outcome(hero, "rolls a Critical Failure")
    elif result.successes > 1:
        table.outcome(hero, "gets a raise")
