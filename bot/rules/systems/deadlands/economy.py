"""What a turn allows: one move, and the actions declared for it.

The count is always kept. It refuses nothing unless turns are strict or the bot is playing.
"""

from collections.abc import Mapping
from types import MappingProxyType

from bot.rules.model.refusal import Refusal
from bot.rules.rulings import conditions
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import action_cards
from bot.rules.systems.deadlands.state import Hero, Scene, swade
from bot.rules.systems.deadlands.traits import Roller, roller

EACH_EXTRA_ACTION = -2
_RUNNING = "run"


def most_actions(scene: Scene) -> int:
    return 3 if swade(scene) else 4


def need_turn(scene: Scene, table: Table, hero: Hero) -> None:
    """Someone on hold may act at any time, and so may the hidden, who have no card."""
    if not table.counts_turns(scene):
        return
    if not scene.round:
        raise Refusal("Turns are strict here, and the first round has not begun. Tap Next round.")
    hand = action_cards.hand_of(scene, hero)
    if hero.sheet.turn.over or (hand and hand.done):
        raise Refusal(f"{hero}'s turn is over. The next comes with next round's card.")
    if hand and not hand.held and hero not in (up := action_cards.up(scene)):
        # The helpless are never up, and there may be nobody else who is.
        conditions.need_free(table.system, hero)
        raise Refusal(f"It is {action_cards.called(up[0])}'s turn. {hero} waits for their card.")


def spend_action(scene: Scene, table: Table, hero: Hero, what: str = "") -> None:
    """Deluxe allows no action twice. One with no name, such as a ruling, is never the same as another."""
    need_turn(scene, table, hero)
    turn, counted = hero.sheet.turn, table.counts_turns(scene)
    if counted and what and what in turn.taken and not swade(scene):
        raise Refusal(f"{hero} has done that this turn. Choose another action, or another weapon.")
    if len(turn.taken) < most_actions(scene):
        turn.taken.append(what)
    turn.over |= counted and len(turn.taken) >= turn.declared


def spend_move(scene: Scene, table: Table, hero: Hero) -> None:
    """A second move is a run, which is an action. The Shaken get the one move, and that is their turn."""
    need_turn(scene, table, hero)
    turn = hero.sheet.turn
    if turn.moved and table.counts_turns(scene):
        if hero.sheet.shaken or turn.ran:
            raise Refusal(f"{hero} has moved as far as one turn allows.")
        spend_action(scene, table, hero, _RUNNING)
        turn.ran = True
    turn.moved = True
    turn.over |= hero.sheet.shaken and table.counts_turns(scene)


def spend_turn(scene: Scene, table: Table, hero: Hero, *, unmoving: bool = False) -> None:
    need_turn(scene, table, hero)
    turn = hero.sheet.turn
    if table.counts_turns(scene):
        if turn.taken or (unmoving and turn.moved):
            whole = "a whole turn, unmoving" if unmoving else "a whole turn"
            raise Refusal(f"That takes {whole}, and {hero} has used part of it.")
        turn.over = True


def acting(
    scene: Scene,
    table: Table,
    hero: Hero,
    modifier: int = 0,
    others: Mapping[str, int] = MappingProxyType({}),
) -> Roller:
    """The rolls of an action of their own. Soaking, recovering and resisting take none of its penalties."""
    turn = hero.sheet.turn
    rolls = roller(scene, table, hero, modifier, others).when("acting")
    if turn.declared == 1 or table.out_of_turn:
        return rolls
    running = EACH_EXTRA_ACTION if turn.ran else 0
    rolls = rolls.plus(f"for {turn.declared} actions", EACH_EXTRA_ACTION * (turn.declared - 1) - running)
    return rolls.less("running", running, "running")


def lapse(hero: Hero, *names: str) -> None:
    if conditions.has(hero, *names):
        hero.conditions = [one for one in hero.conditions if one.name not in names]
