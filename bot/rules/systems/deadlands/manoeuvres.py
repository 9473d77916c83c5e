"""What a turn can be spent on besides an attack or a stunt: aiming, defending and helping."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import arms, economy, turns
from bot.rules.systems.deadlands.attacks import need_target
from bot.rules.systems.deadlands.combat import NEAREST, TraitName, chosen_trait, targets
from bot.rules.systems.deadlands.engagement import beside
from bot.rules.systems.deadlands.offering import offered_if
from bot.rules.systems.deadlands.rolls import RAISE
from bot.rules.systems.deadlands.sheet import FIGHTING, MOST_BONUS, STRENGTH
from bot.rules.systems.deadlands.state import AIMING, DEFENDING, PRONE, Hero, Scene, strict, swade
from bot.rules.systems.deadlands.stunts import announce, need_able
from bot.rules.systems.deadlands.traits import STANDARD_TN, roller
from bot.rules.train import sides

_FULL_DEFENCE, _MOST_HELP = 2, 4
_CAN_LIE = (Zone.INSIDE, Zone.DECK, Zone.ROOF, Zone.GROUND)


def _threatened(scene: Scene, hero: Hero) -> bool:
    return bool(sides.foes(hero, beside(scene, hero)))


def _has_a_shot(scene: Scene, hero: Hero) -> bool:
    return any(one.count for one in arms.usable(scene, hero)) and bool(targets(scene, hero))


def _counts(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for count in range(2, economy.most_actions(scene) + 1):
        yield Offer(f"{count} actions, each at {economy.EACH_EXTRA_ACTION * (count - 1)}", {"count": count})


@action(
    "Declare more than one action for this turn, each at a penalty",
    name="actions",
    label="More actions",
    rule="actions",
    odds=False,
    command=False,
    offers=offered_if(lambda scene, hero: strict(scene), _counts),
    rank=Rank.RARE,
)
def declare(
    scene: Scene, table: Table, hero: Hero, *, count: Annotated[int, Help("How many", 1, 4)] = 2
) -> None:
    need_able(scene, table, hero)
    if not table.counts_turns(scene):
        raise Refusal("Actions are counted only with the option turns: strict. Give each roll a modifier.")
    economy.need_turn(scene, table, hero)
    if hero.sheet.turn.taken or count == hero.sheet.turn.declared:
        raise Refusal(f"{hero} has declared this turn's actions already.")
    if count > economy.most_actions(scene):
        raise Refusal(f"A turn holds at most {economy.most_actions(scene)} actions.")
    hero.sheet.turn.declared = count
    penalty = economy.EACH_EXTRA_ACTION * (count - 1)
    table.say(f"{hero} will take {f'{count} actions, each at {penalty}' if penalty else 'one action'}.")


@action(
    "Spend the turn aiming, for +2 to your next shot or throw",
    name="aim",
    rule="manoeuvres",
    odds=False,
    command=False,
    offers=offered_if(_has_a_shot),
)
def aim(scene: Scene, table: Table, hero: Hero) -> None:
    need_able(scene, table, hero)
    if conditions.has(hero, AIMING):
        raise Refusal(f"{hero} has taken aim already, and can do no better.")
    economy.spend_turn(scene, table, hero, unmoving=True)
    turns.until_next_turn(scene, hero, AIMING)
    table.title(f"{hero} takes aim")
    table.note("+2 to next turn's shot or throw, unless they move.")


@action(
    "Spend the turn defending, for a better Parry",
    name="defend",
    rule="manoeuvres",
    odds=False,
    command=False,
    offers=offered_if(_threatened),
    rank=Rank.RARE,
)
def defend(scene: Scene, table: Table, hero: Hero) -> None:
    need_able(scene, table, hero)
    economy.spend_turn(scene, table, hero)
    turns.until_next_turn(scene, hero, DEFENDING)
    table.title(f"{hero} defends: Parry +{4 if swade(scene) else 2} until their next turn")


@action(
    "Spend the turn unmoving, and roll Fighting at +2 for your Parry",
    name="full-defence",
    rule="manoeuvres",
    odds=False,
    command=False,
    offers=offered_if(_threatened),
    rank=Rank.RARE,
)
def full_defence(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    need_able(scene, table, hero)
    if swade(scene):
        raise Refusal("SWADE has no full defence. Use `/do defend`.")
    economy.spend_turn(scene, table, hero, unmoving=True)
    table.title(f"{hero} gives everything to defence")
    rolls = roller(scene, table, hero, modifier).plus("full defence", _FULL_DEFENCE)
    result = rolls.roll(FIGHTING, opposed=True)
    if result.total > hero.sheet.parry and not result.critical:
        hero.sheet.fight.guard = result.total
        table.say(f"Their Parry is {result.total} until their next turn.")
    else:
        hero.sheet.fight.guard = 0
        table.say("Their Parry is no better.")


@action(
    "Drop flat, for cover from shots",
    name="prone",
    label="Go prone",
    rule="manoeuvres",
    odds=False,
    command=False,
    offers=offered_if(targets),
    rank=Rank.RARE,
)
def go_prone(scene: Scene, table: Table, hero: Hero) -> None:
    turns.need_free(table, hero)
    economy.need_turn(scene, table, hero)
    if hero.zone not in _CAN_LIE or conditions.has(hero, PRONE):
        raise Refusal(f"{hero} is prone already, or has no floor to lie on.")
    conditions.gain(scene, table, hero, PRONE)


@action(
    "Get up from prone",
    name="stand",
    label="Get up",
    rule="manoeuvres",
    odds=False,
    command=False,
    offers=offered_if(lambda scene, hero: conditions.has(hero, PRONE)),
    rank=Rank.LIKELY,
)
def stand(scene: Scene, table: Table, hero: Hero) -> None:
    """Ruling: the 2 inches that it costs are too few to count as the turn's move."""
    turns.need_free(table, hero)
    economy.need_turn(scene, table, hero)
    if not conditions.has(hero, PRONE):
        raise Refusal(f"{hero} is not prone.")
    economy.lapse(hero, PRONE, AIMING)
    table.say(f"{hero} gets up.")


def _helps(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for friend in sides.friends(hero, beside(scene, hero))[:NEAREST]:
        yield Offer(f"{friend}, with Strength", {"target": friend, "trait": STRENGTH})


@action(
    "Help a friend with their next roll of a trait",
    name="co-operate",
    label="Co-operate",
    rule="manoeuvres",
    command=False,
    offers=_helps,
    rank=Rank.RARE,
)
def cooperate(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    target: Annotated[Hero, Help("Whom to help")],
    trait: TraitName = STRENGTH,
    modifier: Modifier = 0,
) -> None:
    need_able(scene, table, hero)
    need_target(hero, target)
    if target.car != hero.car:
        raise Refusal(f"{target} is too far off to help. Get to car {target.car}.")
    used, help = chosen_trait(scene, hero, trait), target.sheet.fight.help
    announce(scene, table, hero, f"{hero} helps {target} with {used}", "co-operate")
    raises = tuple(range(STANDARD_TN + RAISE, STANDARD_TN + RAISE * _MOST_HELP, RAISE))
    result = economy.acting(scene, table, hero, modifier).roll(used, also=raises)
    table.aim(bool(result))
    added = (-2 if result.critical else min(2, result.successes)) if swade(scene) else result.successes
    most = MOST_BONUS if used == STRENGTH and not swade(scene) else _MOST_HELP
    if added:
        help[used] = max(-MOST_BONUS, min(most, help.get(used, 0) + added))
    table.say(f"{target} has {help[used]:+d} to their next {used} roll." if added else "It is no help.")
