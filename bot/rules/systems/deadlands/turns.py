"""Taking a turn: shaking off Shaken, holding, and passing it on."""

from typing import Annotated, Literal

from bot.rules.model import limits
from bot.rules.model.events import Choice, Standing
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Condition
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Acts, Help, Modifier, Rank, action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, bonuses, chips, economy
from bot.rules.systems.deadlands.harm import bleed
from bot.rules.systems.deadlands.offering import offered_if
from bot.rules.systems.deadlands.sheet import SPIRIT
from bot.rules.systems.deadlands.state import (
    AIMING,
    DEFENDING,
    DISTRACTED,
    OFF_GUARD,
    TRICKED,
    VULNERABLE,
    Hand,
    Hero,
    Scene,
)
from bot.rules.systems.deadlands.traits import roller
from bot.rules.train import sides
from bot.rules.train.presence import in_the_fight, need_in_the_fight


def need_standing(hero: Hero) -> None:
    need_in_the_fight(hero, gm="Marshal")


def need_free(table: Table, hero: Hero) -> None:
    need_standing(hero)
    conditions.need_free(table.system, hero)


def until_next_turn(scene: Scene, hero: Hero, name: str) -> None:
    """A condition that their next turn ends. If that turn is never played, it ends with next round."""
    others = [one for one in hero.conditions if one.name != name][1 - limits.CONDITIONS :]
    hero.conditions = [*others, Condition(name, until=scene.round + 1)]


def drop_stances(scene: Scene, hero: Hero, *names: str) -> None:
    """End without a word those of these conditions whose last round this is."""
    ending = [one.name for one in hero.conditions if one.name in names and one.until == scene.round]
    economy.lapse(hero, *ending)


def close_spent_hands(scene: Scene) -> None:
    """A card is done once all who share it have had their turn. What lasted until then is over."""
    for hand, members in action_cards.order(scene):
        hand.done |= all(who.sheet.turn.over for who in members)
        if hand.done:
            hand.held = False
            for who in members:
                drop_stances(scene, who, DISTRACTED, VULNERABLE, AIMING)


def start_turn(scene: Scene, table: Table) -> None:
    """Whoever has just come up drops their guard, and rolls Spirit if Shaken or Vigor if bleeding out."""
    for hero in action_cards.up(scene):
        sheet = hero.sheet
        if sheet.incapacitated:
            sheet.turn.over = True
            table.queue(bleed, hero)
            start_turn(scene, table)
        elif sheet.rallied != scene.round:
            sheet.rallied = scene.round
            economy.lapse(hero, TRICKED)
            drop_stances(scene, hero, DEFENDING, OFF_GUARD)
            sheet.fight.guard = 0
            if sheet.shaken:
                table.queue(rally, hero)


@step("A Shaken character's Spirit roll, at the start of their turn", name="rally")
def rally(scene: Scene, table: Table, hero: Hero) -> None:
    _roll_spirit(scene, table, hero, 0)


_WHILE_SHAKEN = offered_if(lambda scene, hero: hero.sheet.shaken)


@action(
    "Shaken? Roll Spirit now, without waiting for your card",
    name="recover",
    label="Shake it off",
    rule="damage",
    offers=_WHILE_SHAKEN,
    rank=Rank.FIRST,
)
def recover(scene: Scene, table: Table, hero: Hero, *, modifier: Modifier = 0) -> None:
    """For a table that acts out of order: this is the roll that their turn would start with."""
    _need_shaken(hero)
    economy.need_turn(scene, table, hero)
    if scene.round and hero.sheet.rallied == scene.round and not table.out_of_turn:
        raise Refusal(f"{hero}'s next Spirit roll comes next round. Until then only a Fate Chip clears it.")
    hero.sheet.rallied = scene.round
    _roll_spirit(scene, table, hero, modifier)


def _roll_spirit(scene: Scene, table: Table, hero: Hero, modifier: int) -> None:
    """A chip clears Shaken outright, so that is offered in place of a reroll."""
    rolls = roller(scene, table, hero, modifier, bonuses.modifiers(scene, hero, "recover"))
    result = rolls.with_all(_leadership(scene, hero)).roll(SPIRIT, why=f"{hero} is Shaken", offer_chips=False)
    purse = chips.purse_of(scene, hero)
    hero.sheet.shaken = not table.aim(bool(result))
    if not result and not result.critical and purse.chips:
        pay = Choice("chip", f"Shake it off ({chips.left(scene, purse)})", (Standing.RECOVER,))
        prompt = f"{hero} is still Shaken. Spend a {chips.word(scene)} to act?"
        if table.ask(hero, prompt, pay, Choice("stay", "Stay Shaken")) == pay.key:
            _buy_off_shaken(scene, table, hero)
    table.say(f"{hero} stays Shaken, and can only move." if hero.sheet.shaken else f"{hero} shakes it off.")


def _leadership(scene: Scene, hero: Hero) -> dict[str, int]:
    """What friends at the same car add. Two leaders with one Edge count once."""
    leaders = (who for who in sides.friends(hero, scene.seen()) if who.car == hero.car and in_the_fight(who))
    facts = ("leading", "an extra") if hero.sheet.extra else ("leading",)
    return {
        name: n for who in leaders for name, n in bonuses.modifiers(scene, who, "recover", *facts).items()
    }


def _buy_off_shaken(scene: Scene, table: Table, hero: Hero) -> None:
    chips.spend(scene, table, hero, "to clear Shaken")
    hero.sheet.shaken = False


def _need_shaken(hero: Hero) -> None:
    need_standing(hero)
    if not hero.sheet.shaken:
        raise Refusal(
            f"{hero} is not Shaken. Fate Chips ({chips.described(hero.sheet)}) are offered "
            "on buttons whenever a roll fails or a wound lands."
        )


@action(
    "Spend a Fate Chip to stop being Shaken. The Marshal can also award one",
    name="chip",
    label="Chip: shake it off",
    rule="fate-chips",
    offers=_WHILE_SHAKEN,
    rank=Rank.FIRST,
    odds=False,
)
def chip(
    scene: Scene,
    table: Table,
    hero: Hero,
    *,
    do: Annotated[Literal["spend", "award"], Help("Spend one (the default), or award a draw")] = "spend",
) -> None:
    if do == "award":
        if not table.caller.gm:
            raise Refusal("Only the Marshal awards Fate Chips.")
        chips.draw(scene, table, hero.sheet)
        table.title(f"{hero} earns a {chips.word(scene)}, and now holds {chips.holding(scene, hero.sheet)}")
        return
    _need_shaken(hero)
    if not chips.purse_of(scene, hero).chips:
        raise Refusal(
            f"{hero} has no {chips.word(scene, 2)}. A Spirit roll at the start of their turn clears Shaken."
        )
    table.title(f"{hero} shakes it off")
    _buy_off_shaken(scene, table, hero)


def _open_hand(scene: Scene, table: Table, hero: Hero) -> Hand | None:
    """Their card, if they have one and its turn is still to be taken."""
    need_standing(hero)
    hand = action_cards.hand_of(scene, hero)
    if not hand:
        table.say(f"{hero} waits, with no action card yet.")
    elif hand.done:
        raise Refusal(
            f"{action_cards.called(hero)}'s turn is already over. The Marshal starts the next round."
        )
    return hand


@action(
    "End your turn",
    name="done",
    label="End turn",
    rule="action-cards",
    odds=False,
    acts=Acts.ONCE,
    offers=offered_if(action_cards.hand_of),
    rank=Rank.CLOSING,
    passes=True,
)
def done(scene: Scene, table: Table, hero: Hero) -> None:
    """The bot ends one character's turn at a time. Anyone else ends it for all who share the card."""
    hand = _open_hand(scene, table, hero)
    if table.caller.bot:
        hero.sheet.turn.over = True
    elif hand:
        hand.done, hand.held = True, False
        table.say(f"{action_cards.called(hero)} is done. {_who_is_up(scene)}")


@action(
    "Hold your action, and take it later in the round",
    name="hold",
    rule="action-cards",
    odds=False,
    acts=Acts.ONCE,
    offers=offered_if(action_cards.hand_of),
    rank=Rank.RARE,
    passes=True,
)
def hold(scene: Scene, table: Table, hero: Hero) -> None:
    """Ruling: a hold lapses with the round, since every round deals everyone a new card."""
    if hand := _open_hand(scene, table, hero):
        if hand.held:
            raise Refusal(
                f"{action_cards.called(hero)} is already holding. Act when ready, then `/deadlands done`."
            )
        economy.need_turn(scene, table, hero)
        hand.held = True
        table.say(f"{action_cards.called(hero)} holds. {_who_is_up(scene)}")


def use_up_turn(scene: Scene, table: Table, hero: Hero) -> None:
    """A group's shared card stays open for the rest of them."""
    hand = action_cards.hand_of(scene, hero)
    if table.counts_turns(scene):
        hero.sheet.turn.over = True
    elif hand and hand.holder == hero.id and not hand.done:
        hand.done, hand.held = True, False
        table.note(f"That takes the turn. {_who_is_up(scene)}")


def suggest_done(scene: Scene, table: Table, hero: Hero) -> None:
    """One button for a card that is still open, however many share it."""
    hand = None if hero.sheet.turn.over else action_cards.hand_of(scene, hero)
    if not hand or hand.done:
        return
    if hand.holder == hero.id or action_cards.in_the_fight(scene)[hand.holder][0] is hero:
        table.suggest(f"End {action_cards.called(hero)}'s turn", done, hero)


def _who_is_up(scene: Scene) -> str:
    if up := action_cards.up(scene):
        return f"{action_cards.called(up[0])} is up."
    holding = any(hand.held for hand, _ in action_cards.order(scene))
    return "Only those on hold are left." if holding else "Everyone has acted: on to the next round, Marshal."
