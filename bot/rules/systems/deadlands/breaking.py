"""Breaking things, by blade, bullet or dynamite."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.model.things import Kind, Method, Thing
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import arms, blasts, couplings, economy
from bot.rules.systems.deadlands.attacks import pool_of, strength_pool
from bot.rules.systems.deadlands.sheet import FIGHTING, SHOOTING
from bot.rules.systems.deadlands.state import Hero, Scene
from bot.rules.systems.deadlands.stunts import announce, need_able, need_limbs
from bot.rules.train import deeds, things
from bot.rules.train.ways import place_of

_PARRY = 2


class Object(StrEnum):
    ROPE = "rope"
    LOCK = "lock"
    LIGHT_DOOR = "light-door"
    HEAVY_DOOR = "heavy-door"
    HANDCUFFS = "handcuffs"
    STRONGBOX = "strongbox"
    COUPLING = "coupling"
    SAFE = "safe"


_TOUGHNESS = {
    Object.ROPE: 4,
    Object.LOCK: 8,
    Object.LIGHT_DOOR: 8,
    Object.HEAVY_DOOR: 10,
    Object.HANDCUFFS: 12,
    Object.STRONGBOX: 12,
    Object.COUPLING: 14,
    Object.SAFE: 18,
}
_DOORS = (Object.LIGHT_DOOR, Object.HEAVY_DOOR)
_ONLY_EXPLOSIVES = (Object.COUPLING, Object.SAFE)


def _counts_as(lock: Thing) -> tuple[Object, ...]:
    if lock.kind is Kind.DOOR:
        return (Object.LOCK, *_DOORS)
    return (Object.STRONGBOX,) if "box" in lock.name.lower() else (Object.SAFE,)


def _locks(scene: Scene, hero: Hero) -> list[Thing]:
    return [one for one in scene.things if one.locked and things.in_reach(scene, place_of(hero), one)]


def _offers(scene: Scene, hero: Hero) -> Iterator[Offer]:
    sticks = min(blasts.sticks_left(hero), blasts.MOST_STICKS)
    for lock in _locks(scene, hero):
        what = _counts_as(lock)[0]
        yield Offer(f"{lock}", {"what": what.value, "sticks": sticks if what is Object.SAFE else 0})
    if sticks and hero.zone is Zone.BETWEEN:
        yield Offer("The coupling, with dynamite", {"what": "coupling", "sticks": sticks})


@action(
    "Break a rope, a lock, a door, a strongbox, or with dynamite a coupling or a safe",
    name="break",
    rule="breaking",
    command=False,
    offers=_offers,
    rank=Rank.RARE,
)
def break_object(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    what: Annotated[Object, Help("What to break")],
    weapon: arms.WeaponName = "",
    sticks: Annotated[int, Help("Sticks of dynamite to set against it", 0, blasts.MOST_STICKS)] = 0,
    modifier: Modifier = 0,
) -> None:
    """The damage neither aces nor gains from a raise. Ruling: dynamite that is set needs no roll."""
    need_able(scene, table, hero)
    need_limbs(hero)
    lock = next((one for one in _locks(scene, hero) if what in _counts_as(one)), None)
    if lock and (Method.BLOW if sticks else Method.FORCE) not in deeds.methods(lock):
        raise Refusal(f"{lock} will not yield to that. Try `/do open`.")
    if what in _ONLY_EXPLOSIVES and not sticks:
        raise Refusal(f"A {what} yields only to explosives.")
    if what is Object.COUPLING and (
        hero.zone is not Zone.BETWEEN or scene.car(hero.car + 1).adrift is not None
    ):
        raise Refusal("Get between two coupled cars first, with `/deadlands get-between`.")
    guns = [one for one in arms.usable(scene, hero) if one.count and what not in _DOORS]
    used = arms.named(scene, hero, weapon) if weapon else guns[0] if guns else arms.blade(scene, hero)
    gun = used if used and used.count and not sticks else None
    if gun and what in _DOORS:
        raise Refusal("A bullet breaks a lock, and not a door.")
    if sticks:
        blasts.use_sticks(hero, sticks)
    elif used:
        arms.need_ready(hero, used, 1 if gun else 0)
    name, tool = lock or f"the {what.replace('-', ' ')}", "dynamite" if sticks else used or "bare hands"
    announce(scene, table, hero, f"{hero} tries to break {name} ({tool})", "break")
    if gun:
        arms.fire(table, hero, gun, 1)
    rolls = economy.acting(scene, table, hero, modifier)
    hit = sticks > 0 or rolls.passes(SHOOTING if gun else FIGHTING, _PARRY, basis="Parry")
    if sticks:
        pool = blasts.bundle(sticks).pool
    elif gun:
        pool = pool_of(gun)
    else:
        pool = strength_pool(scene, hero, used)
    pool = replace(pool, marks=(_TOUGHNESS[what],), aces=False)
    if not table.aim(hit and table.roll(pool, f"{pool} vs Toughness {_TOUGHNESS[what]}", by=hero).band > 0):
        table.say("It holds.")
    elif what is Object.COUPLING:
        couplings.part(scene, table, hero.car)
    elif lock:
        lock.open = True
        table.say(f"{lock} bursts open{lock.holds and f', and {lock.holds} lies inside'}.")
    else:
        table.say("It breaks.")
