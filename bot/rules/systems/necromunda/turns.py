"""Who may act, and what an action costs."""

from dataclasses import dataclass
from enum import Enum, auto

from bot.rules.model.refusal import Refusal
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Offers
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.gangs import gang_of, in_play, is_helpless, on_board
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import Activation, Fighter, Scene, loose
from bot.rules.text.wording import listed
from bot.rules.train.offering import Shortlist, offered_if

ACTIONS = 2


class Cost(Enum):
    SIMPLE = auto()
    """One action, which may be repeated."""
    BASIC = auto()
    """One action, once in an activation."""
    DOUBLE = auto()


@dataclass(frozen=True)
class Deed:
    """An action as the game lists it."""

    name: str
    cost: Cost
    open_to: tuple[Status, ...] = (Status.ACTIVE,)


_WHAT_IS_LEFT = {
    Status.PINNED: "may only stand, crawl or reload",
    Status.ENGAGED: "may only fight or retreat",
    Status.SERIOUSLY_INJURED: "may only crawl",
}


def ready(scene: Scene, gang: str | None = None) -> list[Fighter]:
    """Who has yet to finish an activation this round."""
    waiting = (who for who in in_play(scene) if who.sheet.ready and gang in (None, who.side))
    return [who for who in waiting if not is_helpless(who)]


def group_left(scene: Scene) -> list[Fighter]:
    """Who has yet to finish in the group activation that is under way."""
    return [who for who in ready(scene, scene.state.turn) if who.id in scene.state.group]


def so_far(scene: Scene, who: Fighter) -> Activation:
    """The activation that `who` is in, or else one in which nothing is spent."""
    under_way = scene.state.activation
    return under_way if under_way and under_way.who == who.id else Activation(who.id)


def offered_for(deed: Deed, offers: Offers) -> Shortlist:
    """Offers that a menu tries only for a fighter whose status allows the deed."""
    return offered_if(lambda scene, who: who.sheet.status in deed.open_to, offers)


def check_able(table: Table, who: Fighter, deed: Deed) -> None:
    """Refuse a deed that a fighter is in no state to do, whoever's turn it is."""
    check_on_board(who)
    conditions.need_free(table.system, who)
    status = who.sheet.status
    if who.sheet.ablaze:
        raise Refusal(f"{who} is ablaze, and can only `/necromunda run` until the fire is out.")
    if who.sheet.broken and status is not Status.SERIOUSLY_INJURED:
        raise Refusal(f"{who} is Broken, and can only `/necromunda run` until they rally.")
    if status not in deed.open_to:
        needed = listed((open_to.term for open_to in deed.open_to), "or")
        raise Refusal(
            f"{who} is {status.term}, and {_WHAT_IS_LEFT[status]}."
            if status in _WHAT_IS_LEFT
            else f"{deed.name} is for a fighter who is {needed}, and {who} is not."
        )


def spend(scene: Scene, table: Table, who: Fighter, deed: Deed) -> Activation:
    """Refuse a deed that `who` cannot do now, or else count it against their activation."""
    check_able(table, who, deed)
    activation = activate(scene, table, who)
    if deed.cost is Cost.BASIC and deed.name in activation.used:
        raise Refusal(f"{deed.name} is a Basic action, so {who} can take it only once in an activation.")
    if deed.cost is Cost.DOUBLE and activation.spent:
        raise Refusal(f"{deed.name} takes both actions, and {who} has only one left.")
    activation.spent += ACTIONS if deed.cost is Cost.DOUBLE else 1
    activation.used.append(deed.name)
    return activation


def check_on_board(who: Fighter) -> None:
    if not on_board(who):
        raise Refusal(f"{who} is out of the battle. Choose another fighter.")


def check_started(scene: Scene) -> None:
    if not scene.round:
        raise Refusal("The battle has not begun. It starts when both gangs have used `/necromunda deploy`.")


def activate(scene: Scene, table: Table, who: Fighter) -> Activation:
    """The activation that `who` is in, or may now begin.

    Loose turns, odds out of turn and hidden fighters get a new one that is not stored. A turn that waited
    for a hidden fighter would give them away.
    """
    who.sheet.dazzled = False
    if table.out_of_turn or who.hidden or (loose(scene) and not table.caller.bot):
        return Activation(who.id)
    check_started(scene)
    state = scene.state
    if loose(scene):
        state.turn = who.side
    if state.activation and state.activation.who != who.id:
        busy = scene.character(state.activation.who)
        raise Refusal(
            f"{busy} is still acting. Their activation ends after two actions or `/necromunda done`."
        )
    if not who.sheet.ready or (state.activation and state.activation.spent == ACTIONS):
        others = listed(ready(scene, who.side), most=8)
        raise Refusal(f"{who} is not Ready again until next round.{others and f' Still Ready: {others}.'}")
    if who.side != state.turn:
        raise Refusal(f"It is not your turn: {state.turn} must activate a fighter first.")
    if state.group and who.id not in state.group and (waiting := group_left(scene)):
        raise Refusal(f"The group activation comes first: {listed(waiting)} must act.")
    gang_of(scene, who).activated = True
    state.activation = state.activation or Activation(who.id)
    return state.activation
