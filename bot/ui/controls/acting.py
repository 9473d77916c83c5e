"""What the buttons of the Act menus do."""

from collections.abc import Callable
from functools import partial

from bot.play.context import Participant
from bot.play.orders import dispatch
from bot.play.orders.game import Act
from bot.play.self_play import schedule
from bot.play.unit_of_work import Outcome
from bot.rules.rulings import checks
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import playable
from bot.rules.runtime.menu import Move
from bot.rules.runtime.system import AnySystem
from bot.store.database import Tx
from bot.ui.choices import menus, suggesting
from bot.ui.choices.actor import Actor
from bot.ui.controls import try_taps
from bot.ui.controls.verbs import present, show, verb
from bot.ui.render.parts import Part
from bot.ui.render.text import escape
from bot.ui.transport.responder import Responder


@verb("act")
async def _act(responder: Responder) -> None:
    participant = await responder.look()
    participant.check_not_over()
    participant.check_not_asked()
    await show(responder, partial(menus.opening_menu, participant))


@verb("actors")
async def _actors(responder: Responder, page: str) -> None:
    await show(responder, partial(menus.actor_menu, await responder.look(), int(page)))


@verb("actor")
async def _actor(responder: Responder, who: str) -> None:
    await show(responder, partial(menus.action_menu, Actor.decode(await responder.look(), who)))


@verb("more")
async def _more(responder: Responder, who: str, page: str) -> None:
    await show(responder, partial(menus.more_menu, Actor.decode(await responder.look(), who), int(page)))


@verb("moves")
async def _moves(responder: Responder, who: str, action: str, page: str, heading: str = "") -> None:
    actor = Actor.decode(await responder.look(), who)
    await show(responder, partial(menus.move_menu, actor, action, int(page), heading))


@verb("cost")
async def _cost(responder: Responder, who: str, action: str, key: str, after: str) -> None:
    actor = Actor.decode(await responder.look(), who)
    await show(responder, partial(menus.cost_menu_by_key, actor, action, key, int(after)))


@verb("move")
async def _move(responder: Responder, who: str, action: str, key: str, after: str) -> None:
    await _play(responder, lambda participant: Actor.decode(participant, who).order(action, key, int(after)))


@verb("suggestion")
async def _suggestion(responder: Responder, who: str, key: str, after: str) -> None:
    # Choosing takes too long to do inside the transaction.
    actor = Actor.decode(await responder.look(), who)
    chosen = await responder.compute(suggesting.order, actor, key, int(after))
    await _play(responder, lambda participant: chosen)


async def _play(responder: Responder, find: Callable[[Participant], tuple[Act, str]]) -> None:
    """Play a menu's move. The menu then stays for the rest of the turn, or goes away."""
    played = ""

    def choose(tx: Tx, participant: Participant) -> Act:
        nonlocal played
        order, played = find(participant)
        return order

    async def closing(outcome: Outcome) -> list[Part]:
        participant = outcome.train and Participant(outcome.train, responder.context)
        if participant and participant.train.running.game and _sent_afresh(participant, outcome):
            return []
        again = participant and menus.still_up(participant)
        following = await responder.compute(menus.opening_menu, participant) if again else []
        return [f"-# ✓ {escape(played)}", *following]

    await responder.perform(partial(dispatch.submit_chosen, choose=choose), closing=closing)


def _sent_afresh(participant: Participant, outcome: Outcome) -> bool:
    """In a game of `/play`, whether their next menu will arrive by itself, below the new posts."""
    return participant.seat.number in outcome.ready or schedule.about_to_move(participant.train)


@verb("suggested")
async def _suggested(responder: Responder, action: str, who: str, round: str, offered_in: str = "") -> None:
    """A button under a result. It opens the GM's form if it needs a ruling, and asks first if it costs."""
    if action == checks.ruled_attempt.name:
        await try_taps.rule_on_declared(responder)
        return
    order = Act(action, (int(who),), round=int(round), offered_in=int(offered_in) if offered_in else None)
    if any(_has_cost(system, action) for system in responder.service.systems.values()):
        participant = await responder.look()
        move = Move(order.action(participant), "", Call(action, int(who)))
        if order.round == participant.scene.round and move.cost(participant.scene):
            actor = Actor.decode(participant, who)
            await present(responder, menus.cost_menu(actor, move, participant.stamp))
            return
    await responder.submit(order)


def _has_cost(system: AnySystem, name: str) -> bool:
    """Known without loading the scene, which spares most taps a read."""
    return any(action.name == name and action.confirm for action in playable(system))


@verb("board")
async def _board(responder: Responder, who: str) -> None:
    """Shows the board in the menu's place, so that nobody has to scroll and the channel gets no post."""
    participant = await responder.look()
    pictures = responder.interaction.app_permissions.attach_files
    await show(responder, partial(menus.board_menu, participant, who, pictures))
