"""What only SWADE's Bennies buy: Power Points, and another action card."""

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards, chips, turns
from bot.rules.systems.deadlands.entries import POWER_POINTS
from bot.rules.systems.deadlands.offering import offered_if
from bot.rules.systems.deadlands.powers import points_left
from bot.rules.systems.deadlands.sheet import Turn
from bot.rules.systems.deadlands.state import Hero, Scene, swade

_POINTS = 5
_IN_SWADE = offered_if(lambda scene, hero: swade(scene))


def _need_benny(scene: Scene, hero: Hero) -> None:
    turns.need_standing(hero)
    if not swade(scene):
        raise Refusal("That takes a Benny, and Bennies come with the option edition: swade.")
    if not chips.purse_of(scene, hero).chips:
        raise Refusal(f"{hero} has no Bennies.")


@action(
    "Spend a Benny for 5 Power Points",
    name="recharge",
    label="Benny: 5 PP",
    rule="edition",
    odds=False,
    command=False,
    offers=_IN_SWADE,
)
def recharge(scene: Scene, table: Table, hero: Hero) -> None:
    _need_benny(scene, hero)
    spent = hero.sheet.fight.spent
    if not spent.get(POWER_POINTS):
        raise Refusal(f"{hero} has spent no Power Points.")
    spent[POWER_POINTS] = max(0, spent[POWER_POINTS] - _POINTS)
    table.title(f"{hero} is back to {points_left(hero)} Power Points")
    chips.spend(scene, table, hero, "for Power Points")


@action(
    "Spend a Benny to draw another action card, before anyone acts",
    name="redraw",
    label="Benny: new card",
    rule="edition",
    odds=False,
    command=False,
    offers=_IN_SWADE,
    rank=Rank.RARE,
)
def redraw(scene: Scene, table: Table, hero: Hero) -> None:
    """Ruling: the higher card is kept, since anyone may hold."""
    _need_benny(scene, hero)
    begun = any(who.sheet.turn != Turn() for who in scene.seen())
    acted = begun or any(hand.done for hand in scene.state.hands)
    if acted or not (hand := action_cards.hand_of(scene, hero)):
        raise Refusal("A new card is drawn after the deal, and before anyone acts.")
    chips.spend(scene, table, hero, "for a new card")
    action_cards.draw_again(scene, table, hero, hand)
