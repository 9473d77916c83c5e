"""Laying hands on someone: grapples, and pushing them down or off the train."""

from collections.abc import Iterator
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import arms, economy, engagement, melee
from bot.rules.systems.deadlands.attacks import Attack, at, strength_pool
from bot.rules.systems.deadlands.combat import Target, chosen_target
from bot.rules.systems.deadlands.falls import flung
from bot.rules.systems.deadlands.harm import damage, shake
from bot.rules.systems.deadlands.offering import offered_if
from bot.rules.systems.deadlands.rolls import RAISE
from bot.rules.systems.deadlands.sheet import AGILITY, CLIMBING, STRENGTH
from bot.rules.systems.deadlands.state import BOUND, ENTANGLED, GRAPPLED, HOLDS, PRONE, Hero, Scene, swade
from bot.rules.systems.deadlands.stunts import announce, need_able, need_limbs, reflex
from bot.rules.systems.deadlands.traits import STANDARD_TN, Roller, roller

EXPOSED = (Zone.ROOF, Zone.DECK, Zone.SIDE)
_RUN_UP = 2


def _in_reach(scene: Scene, hero: Hero) -> Iterator[Offer]:
    return (Offer(str(foe), {"target": foe}) for foe in engagement.foes_in_reach(scene, hero))


def _within_reach(scene: Scene, table: Table, hero: Hero, target: Hero | None) -> Hero:
    need_able(scene, table, hero)
    need_limbs(hero)
    target = chosen_target(scene, hero, target)
    if not engagement.adjacent(hero, target):
        raise Refusal(f"{target} is out of reach: that needs the same car and zone.")
    return target


@action("Take hold of a foe", name="grapple", rule="grapple", command=False, offers=_in_reach, rank=Rank.RARE)
def grapple(scene: Scene, table: Table, hero: Hero, *, target: Target = None, modifier: Modifier = 0) -> None:
    """A Fighting hit holds them, and a raise Shakes. In SWADE it is opposed Athletics, and a raise binds."""
    target = _within_reach(scene, table, hero, target)
    tightening = swade(scene) and target.sheet.fight.held_by == hero.id and not conditions.has(target, BOUND)
    for who in (hero, target):
        if engagement.grappling_with(scene, who) and not tightening:
            raise Refusal(f"{who} is in a grapple already.")
    with table.about(target):
        announce(scene, table, hero, f"{hero} grabs at {target}", "grapple")
        if swade(scene):
            rolls = at(economy.acting(scene, table, hero, modifier), target)
            won = rolls.against(CLIMBING, roller(scene, table, target), CLIMBING)
        else:
            rolls = Attack(scene, table, hero, target, modifier=modifier).rolls("melee", "unarmed")
            won = melee.roll_to_hit(rolls, target, armed=False).successes
        if not table.aim(won > 0):
            table.say(f"{target} twists away.")
            return
        engagement.release(target)
        grip = (BOUND if won > 1 or tightening else ENTANGLED) if swade(scene) else GRAPPLED
        conditions.gain(scene, table, target, grip)
        target.sheet.fight.held_by = hero.id
        if won > 1 and not swade(scene):
            shake(table, target)


def _holding(scene: Scene, hero: Hero) -> list[Offer]:
    return [Offer(str(victim))] if (victim := engagement.victim_of(scene, hero)) else []


def _need_victim(scene: Scene, hero: Hero) -> Hero:
    if not (victim := engagement.victim_of(scene, hero)):
        raise Refusal(f"{hero} has hold of nobody. Try `/do grapple`.")
    return victim


def _struggle(rolls: Roller, other: Hero) -> int:
    """Each side takes the better of Strength and Agility."""
    theirs = roller(rolls.scene, rolls.table, other).when("struggling")
    rolls = rolls.when("struggling")
    return rolls.against(rolls.best(STRENGTH, AGILITY), theirs, theirs.best(STRENGTH, AGILITY))


@action(
    "Hurt the one you hold", name="crush", rule="grapple", command=False, offers=_holding, rank=Rank.FIRST
)
def crush(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    need_able(scene, table, hero)
    victim = _need_victim(scene, hero)
    with table.about(victim):
        announce(scene, table, hero, f"{hero} crushes {victim}", "crush")
        if table.aim(_struggle(economy.acting(scene, table, hero, modifier), victim) > 0):
            damage(scene, table, victim, strength_pool(scene, hero, None), "Something cracks", by=hero)
        else:
            table.say(f"{victim} bears it.")


@action(
    "Let go of the one you hold", name="let-go", rule="grapple", odds=False, command=False, offers=_holding
)
def let_go(scene: Scene, table: Table, hero: Hero) -> None:
    victim = _need_victim(scene, hero)
    engagement.release(victim)
    table.say(f"{hero} lets go of {victim}.")


@action(
    "Get out of a hold or a snare",
    name="break-free",
    rule="grapple",
    command=False,
    offers=offered_if(lambda scene, hero: conditions.has(hero, *HOLDS)),
    rank=Rank.FIRST,
)
def break_free(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    """In Deluxe it takes the turn, unless by a raise. In SWADE each success and raise loosens it a step."""
    need_able(scene, table, hero)
    if not conditions.has(hero, *HOLDS):
        raise Refusal(f"Nothing has hold of {hero}.")
    holder, turn = scene.character(hero.sheet.fight.held_by), hero.sheet.turn
    announce(scene, table, hero, f"{hero} struggles", "break free")
    rolls = economy.acting(scene, table, hero, modifier).when("struggling")
    if swade(scene):
        forced = rolls.plus("by Strength", -2)
        by_force = forced.chance(STRENGTH, STANDARD_TN) > rolls.chance(CLIMBING, STANDARD_TN)
        rolls, trait = (forced, STRENGTH) if by_force else (rolls, CLIMBING)
        won = rolls.against(trait, roller(scene, table, holder), CLIMBING) if holder else _alone(rolls, trait)
    else:
        won = _struggle(rolls, holder) if holder else _alone(rolls, rolls.best(STRENGTH, AGILITY))
    if not table.aim(won > 0):
        table.say(f"{hero} is still held.")
    elif swade(scene) and won == 1 and conditions.has(hero, BOUND):
        economy.lapse(hero, BOUND)
        conditions.gain(scene, table, hero, ENTANGLED)
    else:
        engagement.release(hero)
        can_still_act = won > 1 and not swade(scene)
        table.say(f"{hero} breaks free, and can still act." if can_still_act else f"{hero} breaks free.")
        if not swade(scene) and table.counts_turns(scene):
            turn.over = not can_still_act
            if can_still_act:
                turn.taken = turn.taken[:-1]


def _alone(rolls: Roller, trait: str) -> int:
    return rolls.roll(trait, also=(STANDARD_TN + RAISE,)).successes


def _push_rank(scene: Scene, hero: Hero) -> Rank:
    return Rank.LIKELY if hero.zone in EXPOSED else Rank.RARE


@action(
    "Shove a foe off the train, or to the floor",
    name="push",
    rule="push",
    command=False,
    offers=_in_reach,
    rank=_push_rank,
    aim="to shift them",
)
def push(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Target = None,
    way: Annotated[Literal["back", "down"], Help("Back, towards any edge there is, or down")] = "back",
    modifier: Modifier = 0,
) -> None:
    """Ruling: pushed back in the open, they roll Agility or are flung, and a raise flings them at once."""
    target = _within_reach(scene, table, hero, target)
    run_up = _RUN_UP if hero.sheet.turn.moved else 0
    with table.about(target):
        announce(scene, table, hero, f"{hero} shoves {target}", arms.use_of(None))
        rolls = at(economy.acting(scene, table, hero, modifier).plus("run-up", run_up), target)
        theirs = roller(scene, table, target)
        traits = (STRENGTH, CLIMBING) if swade(scene) else (STRENGTH,)
        won = rolls.against(rolls.best(*traits), theirs, theirs.best(*traits))
        if not table.aim(won > 0):
            table.say(f"{target} stands firm.")
        elif way == "back" and target.zone in EXPOSED:
            teetering = f"{target} teeters on the edge"
            if won > 1 or not reflex(scene, table, target).passes(AGILITY, why=teetering):
                flung(scene, table, target)
        elif swade(scene) and _keeps_their_feet(theirs, hard=won > 1):
            table.say(f"{target} keeps their feet.")
        else:
            conditions.gain(scene, table, target, PRONE)


def _keeps_their_feet(rolls: Roller, *, hard: bool) -> bool:
    return rolls.plus("hard shove", -2 if hard else 0).passes(CLIMBING, why=f"{rolls.hero} staggers")
