"""What a character's Edges, Hindrances and conditions come to in play."""

from collections.abc import Collection
from functools import lru_cache

from bot.rules.perks.book import Held
from bot.rules.perks.changes import Bonus
from bot.rules.systems.deadlands.perks import PERKS
from bot.rules.systems.deadlands.sheet import AGILITY, CLIMBING, THROWING, Rating
from bot.rules.systems.deadlands.state import Hero, Scene, swade

Modifiers = dict[str, int]
"""Each amount by its reason, in the order that a roll names them."""

ATHLETICS = "Athletics"
_DIE_STEPS = {"boosted": 1, "twice boosted": 2, "lowered": -1, "twice lowered": -2}
_NO_BONUS = Bonus()

_Names = tuple[str, ...]


def has_any(hero: Hero) -> bool:
    """Most Extras have no perk or condition, and need no looking up."""
    return bool(hero.sheet.edges or hero.perks or hero.conditions)


def held(scene: Scene, hero: Hero) -> Held:
    return PERKS.held(scene, hero) + _passing(scene, hero)


def _passing(scene: Scene, hero: Hero) -> Held:
    return PERKS.named((condition.name for condition in hero.conditions), scene, "condition")


def bonus(scene: Scene, hero: Hero, point: str, *facts: str) -> Bonus:
    if not has_any(hero):
        return _NO_BONUS
    if swade(scene):
        facts += ("swade",)
    if hero.sheet.wounds:
        facts += ("wounded",)
    if scene.perks:
        return _bonus_of(held(scene, hero), point, facts)
    conditions = tuple([condition.name for condition in hero.conditions])
    return _usual_bonus((*hero.sheet.edges, *hero.perks), conditions, point, facts)


@lru_cache(maxsize=4_096)
def _usual_bonus(names: _Names, conditions: _Names, point: str, facts: _Names) -> Bonus:
    """Rules ask many times in one roll. Only a scenario's own perks could change the answer."""
    return _bonus_of(PERKS.named(names) + PERKS.named(conditions, kind="condition"), point, facts)


def _bonus_of(perks: Held, point: str, facts: _Names) -> Bonus:
    return perks.bonus(point, *facts, "spectacles") if "Spectacles" in perks else perks.bonus(point, *facts)


def modifiers(scene: Scene, hero: Hero, point: str, *facts: str) -> Modifiers:
    return _by_name(bonus(scene, hero, point, *facts))


def _by_name(found: Bonus) -> Modifiers:
    return {name: amount for amount, name in found.parts} if found.applied else {}


def penalty(scene: Scene, hero: Hero, reason: str, amount: int, *facts: str) -> Modifiers:
    """A penalty, followed by whatever cancels some or all of it."""
    return {reason: amount, **relief(scene, hero, amount, *facts)}


def relief(scene: Scene, hero: Hero, amount: int, *facts: str) -> Modifiers:
    """What each of their Edges cancels of a penalty."""
    parts: Modifiers = {}
    for cancelled, name in bonus(scene, hero, "cancel", *facts).applied if amount else ():
        left = -amount - sum(parts.values())
        parts[name] = min(cancelled, left) if isinstance(cancelled, int) else left
    return parts


def parry(scene: Scene, hero: Hero) -> tuple[int, Modifiers]:
    """Their Parry, and what has changed it. Ruling: a figure typed on the sheet includes its Edges."""
    sheet = hero.sheet
    changes = _beyond(scene, hero, sheet.given_parry, "parry")
    changes["full defence"] = max(0, sheet.fight.guard - sheet.parry - sum(changes.values()))
    return sheet.parry + sum(changes.values()), changes


def toughness(scene: Scene, hero: Hero, *facts: str) -> tuple[int, Modifiers]:
    changes = _beyond(scene, hero, hero.sheet.given_toughness, "toughness", *facts)
    return hero.sheet.toughness + sum(changes.values()), changes


def _beyond(scene: Scene, hero: Hero, typed: int | None, point: str, *facts: str) -> Modifiers:
    if typed is None:
        return modifiers(scene, hero, point, *facts)
    if not hero.conditions:
        return {}
    if swade(scene):
        facts += ("swade",)
    return _by_name(_passing(scene, hero).bonus(point, *facts))


def worded(changes: Modifiers) -> str:
    """To follow a roll's die or a figure: ", -2 range, +2 Marksman"."""
    return "".join([f", {amount:+d} {reason}" for reason, amount in changes.items() if amount])


def die_for(scene: Scene, hero: Hero, trait: str, facts: Collection[str] = ()) -> tuple[str, Rating | None]:
    """The trait that is really rolled and its die, or None for a skill that they lack."""
    own = _stepped(hero, trait)
    if not swade(scene):
        return trait, own
    skills = filter(None, (_stepped(hero, CLIMBING), _stepped(hero, THROWING)))
    athletics = max(skills, key=_size, default=Rating(4))
    better = trait == AGILITY and "stunt" in facts and own and _size(athletics) > _size(own)
    return (ATHLETICS, athletics) if better or trait in (CLIMBING, THROWING) else (trait, own)


def _size(rating: Rating) -> int:
    return rating.sides + 2 * rating.bonus


def _stepped(hero: Hero, trait: str) -> Rating | None:
    """After any power that boosts or lowers it. A skill that they lack is boosted to d4 first."""
    rating = hero.sheet.traits.get(trait)
    if not hero.conditions:
        return rating
    ending = f" {trait.lower()}"
    names = (one.name.removesuffix(ending) for one in hero.conditions if one.name.endswith(ending))
    if not (steps := sum(_DIE_STEPS.get(name, 0) for name in names)) or (not rating and steps < 0):
        return rating
    sides, extra = (rating.sides, rating.bonus) if rating else (2, 0)
    past = max(0, extra) if sides == 12 else 0
    size = max(4, sides + 2 * (past + steps))
    return Rating(min(size, 12), extra - past + max(0, size - 12) // 2)  # type: ignore[arg-type]
