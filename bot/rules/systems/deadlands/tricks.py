"""Tricks, tests of will, and the Test that takes their place in SWADE."""

from collections.abc import Iterator
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import economy, turns
from bot.rules.systems.deadlands.attacks import at
from bot.rules.systems.deadlands.combat import (
    NEAREST,
    Target,
    TraitName,
    chosen_target,
    chosen_trait,
    targets,
)
from bot.rules.systems.deadlands.engagement import foes_in_reach
from bot.rules.systems.deadlands.harm import shake
from bot.rules.systems.deadlands.obstacles import need_sight
from bot.rules.systems.deadlands.offering import offered_if
from bot.rules.systems.deadlands.sheet import AGILITY, ATTRIBUTES, CLIMBING, SMARTS, SPIRIT, linked
from bot.rules.systems.deadlands.state import TRICKED, Hero, Scene, swade
from bot.rules.systems.deadlands.stunts import announce, need_able
from bot.rules.systems.deadlands.traits import roller

_Leaves = Annotated[
    Literal["distracted", "vulnerable"], Help("In SWADE, how a win leaves them. Default: distracted")
]


def _near(scene: Scene, hero: Hero) -> Iterator[Offer]:
    foes = [foe for foe in targets(scene, hero) if abs(foe.car - hero.car) <= 1]
    return (Offer(str(foe), {"target": foe}) for foe in foes[:NEAREST])


def _tricks(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for foe in foes_in_reach(scene, hero)[:NEAREST]:
        for trait in ("Athletics",) if swade(scene) else (AGILITY, SMARTS):
            yield Offer(f"{foe} ({trait})", {"target": foe, "trait": trait})


@action(
    "Trick a foe off their guard",
    name="trick",
    rule="manoeuvres",
    command=False,
    offers=_tricks,
    rank=Rank.RARE,
)
def trick(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Target = None,
    trait: TraitName = None,
    leaves: _Leaves = "distracted",
    modifier: Modifier = 0,
) -> None:
    """Agility or Smarts, opposed by the same. In SWADE it is a Test with any skill."""
    trait = trait or (CLIMBING if swade(scene) else roller(scene, table, hero).best(AGILITY, SMARTS))
    used = chosen_trait(scene, hero, trait)
    if swade(scene) and used in ATTRIBUTES:
        raise Refusal("In SWADE a Test is made with a skill, such as Athletics, Shooting or Taunt.")
    if not swade(scene) and used not in (AGILITY, SMARTS):
        raise Refusal("A trick is made with Agility or Smarts.")
    _contest(scene, table, hero, target, "tricks", used, leaves, modifier)


@action(
    "Taunt a foe: a test of will",
    name="taunt",
    rule="manoeuvres",
    command=False,
    offers=offered_if(lambda scene, hero: "Taunt" in hero.sheet.traits, _near),
    rank=Rank.RARE,
)
def taunt(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Target = None,
    leaves: _Leaves = "distracted",
    modifier: Modifier = 0,
) -> None:
    _contest(scene, table, hero, target, "taunts", "Taunt", leaves, modifier)


@action(
    "Stare a foe down: a test of will",
    name="intimidate",
    rule="manoeuvres",
    command=False,
    offers=offered_if(lambda scene, hero: "Intimidation" in hero.sheet.traits, _near),
    rank=Rank.RARE,
)
def intimidate(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Target = None,
    leaves: _Leaves = "distracted",
    modifier: Modifier = 0,
) -> None:
    _contest(scene, table, hero, target, "stares down", "Intimidation", leaves, modifier)


def _contest(
    scene: Scene,
    table: Table,
    hero: Hero,
    target: Hero | None,
    verb: str,
    trait: str,
    leaves: str,
    modifier: int,
) -> None:
    """Any of them is opposed by the attribute behind the trait, and a raise Shakes without wounding."""
    need_able(scene, table, hero)
    target = chosen_target(scene, hero, target)
    need_sight(scene, hero, target)
    facts = ("test of will",) if linked(trait) in (SMARTS, SPIRIT) and trait not in ATTRIBUTES else ()
    with table.about(target):
        announce(scene, table, hero, f"{hero} {verb} {target}", verb)
        rolls = at(economy.acting(scene, table, hero, modifier).when(*facts), target)
        won = rolls.against(trait, roller(scene, table, target).when(*facts), linked(trait))
        if not table.aim(won > 0):
            table.say(f"{target} is not put off.")
        elif swade(scene):
            conditions.gain(scene, table, target, leaves, rounds=1)
        elif facts:
            hero.sheet.fight.upper_hand = target.id
            table.say(f"{hero} has +2 to their next action against {target}.")
        else:
            turns.until_next_turn(scene, target, TRICKED)
            table.say(f"{target}'s Parry is -2 until their next turn.")
        if won > 1:
            shake(table, target)
