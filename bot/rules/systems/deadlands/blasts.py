"""Bursts: dynamite, suppressive fire, and where a blast that misses comes down."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from math import ceil
from typing import Annotated

import msgspec

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action, step
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, arms, engagement, shooting
from bot.rules.systems.deadlands.attacks import Attack, Mode, pool_of
from bot.rules.systems.deadlands.combat import NEAREST, Target, chosen_target, targets
from bot.rules.systems.deadlands.entries import DYNAMITE
from bot.rules.systems.deadlands.harm import Hit, dice, shake, suffer
from bot.rules.systems.deadlands.obstacles import Line, line_of_fire, need_sight, wall_of
from bot.rules.systems.deadlands.offering import offered_if
from bot.rules.systems.deadlands.rolls import RAISE, Pool
from bot.rules.systems.deadlands.roofs import find_footing
from bot.rules.systems.deadlands.sheet import AGILITY, SHOOTING, SPIRIT, THROWING, Weapon
from bot.rules.systems.deadlands.state import PRONE, Hero, Scene
from bot.rules.systems.deadlands.stunts import announce, need_able, need_limbs
from bot.rules.systems.deadlands.train import first_of
from bot.rules.systems.deadlands.traits import STANDARD_TN, Burst, Roller, roller
from bot.rules.text.wording import counted
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import Place, place_of

MOST_STICKS = 8
_DIVING, _INCHES_A_CAR, _SUPPRESSING = -2, 6, 5
_LONG, _SHORT = (11, 12, 1), (5, 6, 7)


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"


@dataclass(frozen=True)
class Charge:
    pool: Pool
    size: Size
    ap: int = 0


_BUNDLES = {
    8: Charge(dice(5, 6), Size.LARGE, ap=4),
    4: Charge(dice(4, 6), Size.MEDIUM),
    2: Charge(dice(3, 6), Size.SMALL),
    1: Charge(dice(2, 6), Size.SMALL),
}


def bundle(sticks: int) -> Charge:
    """Each stick past the last row of the table adds 1."""
    row = next(row for row in _BUNDLES if row <= sticks)
    return replace(_BUNDLES[row], pool=_BUNDLES[row].pool.plus(sticks - row))


def sticks_left(hero: Hero) -> int:
    return max(0, hero.sheet.dynamite - hero.sheet.fight.spent.get(DYNAMITE, 0))


def use_sticks(hero: Hero, sticks: int) -> None:
    if sticks > (left := sticks_left(hero)):
        have = f"only {counted(left, 'stick')}" if left else "no dynamite"
        raise Refusal(f"{hero} has {have}. A sheet gives it as “dynamite x4”.")
    hero.sheet.fight.spent[DYNAMITE] = hero.sheet.fight.spent.get(DYNAMITE, 0) + sticks


def _throws(scene: Scene, hero: Hero) -> Iterator[Offer]:
    sizes = [sticks for sticks in reversed(_BUNDLES) if sticks <= sticks_left(hero)]
    for foe in targets(scene, hero)[:NEAREST]:
        for sticks in sizes:
            yield Offer(f"{counted(sticks, 'stick')} at {foe}", {"target": foe, "sticks": sticks})


@action(
    "Light dynamite and throw it",
    name="dynamite",
    label="Throw dynamite",
    rule="blasts",
    command=False,
    offers=offered_if(lambda scene, hero: sticks_left(hero), _throws),
    rank=Rank.LIKELY,
    aim="to land it",
)
def dynamite(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Target = None,
    sticks: Annotated[int, Help("How many in the bundle", 1, MOST_STICKS)] = 1,
    modifier: Modifier = 0,
) -> None:
    need_able(scene, table, hero)
    need_limbs(hero)
    target = chosen_target(scene, hero, target)
    need_sight(scene, hero, target)
    use_sticks(hero, sticks)
    charge, line = bundle(sticks), line_of_fire(scene, hero, target)
    attack = Attack(scene, table, hero, target, modifier=modifier)
    with table.about(target):
        what = f"{counted(sticks, 'stick')} of dynamite at {target} ({charge.pool}, {charge.size} burst)"
        announce(scene, table, hero, f"{hero} throws {what}", "dynamite")
        lob(attack, shooting.ranged(attack, Line(line.range)), THROWING, line, charge)


def lob(
    attack: Attack, rolls: Roller, trait: str, line: Line, charge: Charge, *, launched: bool = False
) -> None:
    """Roll at TN 4, and burst on the target or wherever a miss goes. Cover counts only as armour."""
    scene, table, target = attack.scene, attack.table, attack.target
    result = rolls.roll(trait, also=(STANDARD_TN + RAISE,), criticals=False)
    pool = charge.pool.plus(action_cards.joker(scene, attack.hero))
    charge = replace(charge, pool=pool.raised() if result.successes > 1 else pool)
    if table.aim(bool(result)):
        explode(scene, table, place_of(target), charge, target, cover=-line.cover)
    elif place := _deviate(attack, line, launched):
        table.say(f"It comes down at car {place.car}.")
        explode(scene, table, place, charge)
    else:
        table.say("It sails off the train, and bursts beside the line.")


def _deviate(attack: Attack, line: Line, launched: bool) -> Place | None:
    """Ruling: 11 to 1 is long and 5 to 7 short, a car per started 6 inches. The rest leave the train."""
    scene, table, hero, target = attack.scene, attack.table, attack.hero, attack.target
    if engagement.adjacent(hero, target) and hero.zone is Zone.INSIDE:
        return place_of(target)
    if (clock := table.roll(Dice(1, 12), "Direction, d12", by=hero)) not in (*_LONG, *_SHORT):
        return None
    die, apart = Dice(1, 10 if launched else 6), abs(target.car - hero.car)
    inches = table.roll(die, f"Inches, d{die.sides}", by=hero) * (line.range.steps + 1)
    cars = ceil(min(inches, max(1, apart) * _INCHES_A_CAR // 2) / _INCHES_A_CAR)
    onward = 1 if target.car >= hero.car else -1
    car = target.car + onward * (cars if clock in _LONG else -min(cars, apart))
    if not 1 <= car <= len(scene.cars):
        return None
    zone = first_of(scene, car, Zone.ROOF, Zone.DECK, Zone.INSIDE) if target.zone.aboard else target.zone
    return Place(car, hero.zone if car == hero.car and hero.zone is target.zone else zone or target.zone)


def caught_in(scene: Scene, table: Table, place: Place, size: Size, centre: Hero | None = None) -> list[Hero]:
    """Ruling: Small takes the target and one other there, Medium the place, and Large the whole car."""
    there = [who for who in scene.characters if who.car == place.car and in_the_fight(who)]
    if size is Size.LARGE:
        return there
    there = [who for who in there if who.zone is place.zone]
    if size is Size.MEDIUM:
        return there
    caught = [centre] if centre else []
    while len(caught) < 2 and (others := [who for who in there if who not in caught and not who.hidden]):
        caught.append(table.pick(others, "Caught in the burst"))
    return caught


def explode(
    scene: Scene,
    table: Table,
    place: Place,
    charge: Charge,
    centre: Hero | None = None,
    *,
    cover: int = 0,
    seen: bool = True,
) -> None:
    caught = caught_in(scene, table, place, charge.size, centre)
    if all(who.hidden for who in caught):
        table.say("Nobody is in the burst.")
    for who in caught:
        armour = cover if who.zone is place.zone else wall_of(scene, place.car)
        hit = Hit(charge.pool, "", ap=charge.ap, obstacle=armour, burst=True)
        table.queue(blasted, who, {"hit": _stored(hit), "seen": seen and who.zone is place.zone})


def _stored(hit: Hit) -> str:
    return msgspec.json.encode(hit).decode()


def _suffer_stored(scene: Scene, table: Table, hero: Hero, hit: str, why: str) -> None:
    suffer(scene, table, hero, [replace(msgspec.json.decode(hit, type=Hit), why=why)])


@step("One character's share of a blast", name="blasted")
def blasted(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    hit: Annotated[str, Help("The damage, as JSON")],
    seen: Annotated[bool, Help("They saw it coming")],
) -> None:
    """A diver ends prone, and on a roof rolls for their footing. Dynamite that is caught goes off too."""
    if not in_the_fight(hero):
        return
    free = seen and not (engagement.stuck(scene, hero) or conditions.helpless(table.system, hero))
    diving = roller(scene, table, hero).when("diving").plus("diving", _DIVING)
    if free and diving.passes(AGILITY, why=f"{hero} dives"):
        if hero.zone is not Zone.RIDING:
            conditions.gain(scene, table, hero, PRONE)
        if hero.zone is Zone.ROOF:
            find_footing(scene, table, hero, why=f"{hero} slides", jolted=True)
        return
    _suffer_stored(scene, table, hero, hit, f"The blast catches {hero}")
    if sticks := sticks_left(hero):
        use_sticks(hero, sticks)
        table.say(f"{hero}'s own dynamite goes off!")
        explode(scene, table, place_of(hero), bundle(min(sticks, MOST_STICKS)), hero, seen=False)


def _automatics(scene: Scene, hero: Hero) -> list[Weapon]:
    return [gun for gun in arms.usable(scene, hero) if Mode.AUTOFIRE in shooting.modes(scene, hero, gun)]


def _crowds(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for foe in {place_of(foe): foe for foe in reversed(targets(scene, hero))}.values():
        yield Offer(f"Around {foe}", {"target": foe})


@action(
    "Pin down everyone in a place with autofire",
    name="suppress",
    rule="gunfire",
    command=False,
    offers=offered_if(_automatics, _crowds),
)
def suppress(
    scene: Scene, table: Table, hero: Hero, *, target: Target = None, modifier: Modifier = 0
) -> None:
    need_able(scene, table, hero)
    need_limbs(hero)
    target = chosen_target(scene, hero, target)
    need_sight(scene, hero, target)
    if not (gun := next(iter(_automatics(scene, hero)), None)):
        raise Refusal(f"Suppressing takes a loaded gun with a Rate of Fire over 1, and {hero} has none.")
    arms.need_ready(hero, gun, _SUPPRESSING * gun.rof)
    attack = Attack(scene, table, hero, target, gun, modifier=modifier)
    rolls = shooting.ranged(attack, Line(line_of_fire(scene, hero, target).range), single=False)
    with table.about(target):
        announce(scene, table, hero, f"{hero} rakes car {target.car} ({gun})", arms.use_of(gun))
        arms.fire(table, hero, gun, _SUPPRESSING * gun.rof)
        if not table.aim(rolls.less("autofire", -2, "autofire").passes(SHOOTING)):
            table.say("The burst goes wide.")
            return
    hit = _stored(Hit(pool_of(gun), "", ap=gun.ap))
    for who in caught_in(scene, table, place_of(target), Size.MEDIUM):
        if who is not hero:
            table.queue(suppressed, who, {"hit": hit})


@step("Someone under suppressive fire rolls Spirit or is Shaken, and is hit on a 1", name="suppressed")
def suppressed(
    scene: Scene, table: Table, hero: Hero, *, hit: Annotated[str, Help("The damage, as JSON")]
) -> None:
    result = roller(scene, table, hero).roll(SPIRIT, why=f"{hero} is under fire", burst=Burst(fumbles_on=1))
    if result.fumbled:
        _suffer_stored(scene, table, hero, hit, f"A bullet finds {hero}")
    if not result and in_the_fight(hero):
        shake(table, hero)
