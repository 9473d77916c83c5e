"""Who is next to whom, who is locked in a fight, and what that does to anyone who moves."""

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings.conditions import has
from bot.rules.runtime.actions import Call
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import bonuses, economy
from bot.rules.systems.deadlands.state import (
    AIMING,
    BOUND,
    ENTANGLED,
    GRAPPLED,
    HELPLESS,
    HOLDS,
    PRONE,
    Hero,
    Scene,
    strict,
    swade,
)
from bot.rules.systems.deadlands.train import relocate
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight
from bot.rules.train.ways import place_of

FREE_ATTACK = Call("free attack")
"""The step that `melee` declares."""


def adjacent(one: Hero, other: Hero) -> bool:
    return one.car == other.car and one.zone is other.zone


def beside(scene: Scene, hero: Hero) -> list[Hero]:
    """The others in their place who are in sight and in the fight."""
    return [who for who in scene.seen() if who is not hero and adjacent(hero, who) and in_the_fight(who)]


def ready(hero: Hero) -> bool:
    return not (hero.sheet.shaken or has(hero, *HELPLESS, BOUND))


def foes_in_order(scene: Scene, hero: Hero) -> list[Hero]:
    """The other sides, nearest first. With none, the Marshal's unaligned characters may fight each other."""
    standing = [who for who in scene.seen() if who is not hero and in_the_fight(who)]
    foes = sides.foes(hero, standing) or [who for who in standing if _strangers(hero, who)]
    return sorted(foes, key=lambda who: (not adjacent(hero, who), abs(who.car - hero.car)))


def foes_in_reach(scene: Scene, hero: Hero) -> list[Hero]:
    return [foe for foe in foes_in_order(scene, hero) if adjacent(hero, foe)]


def _strangers(one: Hero, other: Hero) -> bool:
    unaligned = all(who.owner is None and not who.side for who in (one, other))
    return unaligned and not (one.group and one.group == other.group)


def struck_lately(scene: Scene, hero: Hero, foe: Hero) -> bool:
    """Whether they made a Fighting attack on that foe in this round or the last."""
    return hero.sheet.fight.struck_at.get(foe.id, -2) >= scene.round - 1


def note_strike(scene: Scene, hero: Hero, foe: Hero) -> None:
    fight = hero.sheet.fight
    fight.struck_at = {
        id: round for id, round in fight.struck_at.items() if round >= scene.round - 1 and scene.character(id)
    }
    fight.struck_at[foe.id] = scene.round


def in_melee(scene: Scene, one: Hero, other: Hero) -> bool:
    """Ruling: a car is long, so unless turns are strict, sharing it is no melee until a blow is struck."""
    if not adjacent(one, other):
        return False
    return strict(scene) or struck_lately(scene, one, other) or struck_lately(scene, other, one)


def victim_of(scene: Scene, hero: Hero) -> Hero | None:
    return next((who for who in scene.characters if who.sheet.fight.held_by == hero.id), None)


def grappling_with(scene: Scene, hero: Hero) -> Hero | None:
    return scene.character(hero.sheet.fight.held_by) or victim_of(scene, hero)


def release(hero: Hero) -> None:
    hero.sheet.fight.held_by = None
    economy.lapse(hero, *HOLDS)


def settle_holds(scene: Scene) -> None:
    """A hold ends when either is out of the fight or elsewhere, or the Marshal has lifted it."""
    for victim in (who for who in scene.characters if who.sheet.fight.held_by is not None):
        holder = scene.character(victim.sheet.fight.held_by)
        holding = holder and adjacent(holder, victim) and in_the_fight(holder) and not has(holder, *HELPLESS)
        if not (holding and in_the_fight(victim) and has(victim, *HOLDS)):
            release(victim)


def stuck(scene: Scene, hero: Hero) -> bool:
    return has(hero, GRAPPLED, BOUND) or (swade(scene) and has(hero, ENTANGLED))


def need_mobile(scene: Scene, hero: Hero) -> None:
    if stuck(scene, hero):
        raise Refusal(f"{hero} is held fast, and cannot move. Try `/do break-free`.")
    if victim := victim_of(scene, hero):
        raise Refusal(f"{hero} has hold of {victim}, and cannot move. Use `/do let-go` first.")


def go(scene: Scene, table: Table, hero: Hero, zone: Zone, car: int | None = None) -> None:
    """Move of their own will. Foes whom they leave strike as they go, and First Strike meets them."""
    left = [foe for foe in sides.foes(hero, beside(scene, hero)) if in_melee(scene, hero, foe)]
    was, stance = place_of(hero), hero.sheet.stance
    hero.sheet.fight.horse_follows |= zone.aboard and (hero.zone is Zone.RIDING or stance.horse)
    relocate(hero, zone, car)
    hero.sheet.turn.moved = True
    hero.sheet.fight.guard = 0
    economy.lapse(hero, PRONE, AIMING)
    if hero.hidden or place_of(hero) == was:
        return
    for foe in filter(ready, left):
        table.queue(FREE_ATTACK, foe, {"target": hero.id, "why": "as they withdraw"})
    for foe in filter(ready, sides.foes(hero, beside(scene, hero))):
        edge = bonuses.bonus(scene, foe, "extra", "first strike")
        if foe.sheet.turn.first_strikes < edge.total:
            foe.sheet.turn.first_strikes += 1
            table.queue(FREE_ATTACK, foe, {"target": hero.id, "why": f"with {edge.names[0]}"})
