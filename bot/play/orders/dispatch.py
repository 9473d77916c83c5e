"""Where orders come in. Each function is one transaction's job: it checks rights, then acts or asks."""

from collections.abc import Callable
from dataclasses import replace

from bot.play.context import Participant, RequestContext
from bot.play.editor import TrainEditor
from bot.play.orders import consent
from bot.play.orders.base import Order
from bot.play.orders.lifecycle import Load, Start, check_may_start, open_train, vacant
from bot.play.unit_of_work import UnitOfWork
from bot.rules.model.events import Line
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.store import servers, snapshots, trains
from bot.store.database import Tx


def submit(work: UnitOfWork, context: RequestContext, order: Order) -> None:
    submit_chosen(work, context, lambda tx, participant: order)


def submit_chosen(
    work: UnitOfWork, context: RequestContext, choose: Callable[[Tx, Participant], Order]
) -> None:
    """Submit an order that takes the scene to work out, as a menu's button does. The scene is loaded once."""
    participant = work.participant(context)
    order = choose(work.tx, participant)
    if needs_gm := order.needs_gm(participant):
        participant.check_directs()
    if needs_gm and not participant.directs and participant.opponent and participant.opponent.user:
        consent.ask_opponent(work, participant, order, participant.opponent.user)
        return
    if needs_gm and (game := participant.train.running.game):
        game.unrank("a GM's command was used")
    order.apply(TrainEditor(work, participant.train, participant), participant, gm=needs_gm)


def preview(work: UnitOfWork, context: RequestContext, order: Order, lines: list[Line]) -> None:
    """Hold an order until its own giver confirms it."""
    participant = work.participant(context)
    if needs_gm := order.needs_gm(participant):
        participant.check_directs()
    consent.rehearse(work, context, order, gm=needs_gm)
    consent.hold(work, context, order, participant.train.id, context.user, lines)


def start(work: UnitOfWork, context: RequestContext, order: Start, opponent: int | None = None) -> None:
    check_may_start(work, context)
    if opponent is None:
        open_train(work, context, order.scene(work), start=order)
    else:
        consent.invite(work, context, order, opponent)


def load(work: UnitOfWork, context: RequestContext, scene: AnyScene, filename: str) -> None:
    """Put a file's scene on the channel's train, or start one with it where there is none to change."""
    if vacant(work, trains.find(work.tx, context.server, context.channel, context.parent)):
        check_may_start(work, context)
        open_train(work, context, scene)
    else:
        submit(work, context, Load(snapshots.pack(scene), filename))


def name_gm_role(work: UnitOfWork, context: RequestContext, role: int | None) -> None:
    if not context.manager:
        raise Refusal("That takes Manage Server. Ask someone who has it.")
    servers.set_gm_role(work.tx, context.server, role)
    work.outcome.notices.append(
        f"It now takes <@&{role}> to start a train." if role else "Anyone may start a train."
    )


def approve(work: UnitOfWork, context: RequestContext, id: int) -> None:
    request = consent.take(work, context, id)
    if context.user != request.approver:
        raise Refusal("That is for the other player to accept. You can withdraw it with Decline.")
    order, asker = consent.unpack(request.body)
    if isinstance(order, Start):
        open_train(work, context, order.scene(work), challenger=request.asker, start=order)
    elif request.asker == request.approver:
        submit(work, replace(context, train=request.train), order)
    else:
        asker = replace(asker, train=request.train, message=context.message)
        participant = work.participant(asker)
        editor = TrainEditor(work, participant.train, participant)
        participant.train.seat(context.user).acted_at = work.now
        order.apply(editor, participant, gm=True)
        # The approver tapped, so a private reply would go to the wrong player. Both are told instead.
        if shared := [line for line in work.outcome.private if not line.secret]:
            editor.say(*shared)
        work.outcome.private = []


def decline(work: UnitOfWork, context: RequestContext, id: int) -> None:
    consent.take(work, context, id)
