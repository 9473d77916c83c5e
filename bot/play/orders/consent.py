"""Orders that are stored until someone accepts them: invitations, a duellist's requests and previews."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import or_

import msgspec
from msgspec import Struct, structs

from bot.play.context import Participant, RequestContext
from bot.play.editor import TrainEditor
from bot.play.orders.base import Order
from bot.play.orders.lifecycle import Start, open_train
from bot.play.unit_of_work import Proposal, UnitOfWork
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import counted, listed
from bot.store import former_ids, requests
from bot.store.database import rehearsal
from bot.store.posts import Body, Tap
from bot.store.records import Train
from bot.store.requests import Request

_REQUEST_SECONDS = 24 * 60 * 60


class _Stored(Struct):
    order: msgspec.Raw
    asker: RequestContext


def order_types(base: type[Order] = Order) -> Iterator[type[Order]]:
    """Every order there is. Defining a subclass of `Order` anywhere is enough to be listed."""
    for order in base.__subclasses__():
        yield order
        yield from order_types(order)


def unpack(body: bytes) -> tuple[Order | Start, RequestContext]:
    """A stored request's order, and who gave it."""
    stored = msgspec.json.decode(body, type=_Stored)
    any_order = reduce(or_, order_types(), Start)
    return msgspec.json.decode(stored.order, type=any_order), stored.asker


def ask_opponent(work: UnitOfWork, participant: Participant, order: Order, opponent: int) -> None:
    context, order = participant.context, order.pinned(participant)
    rehearse(work, context, order, gm=True)
    waiting = requests.open_for(work.tx, participant.train.id, opponent, work.now)
    if any(unpack(body)[0] == order for body in waiting):
        raise Refusal("You have already asked for that. Your opponent has yet to answer.")
    asking = Line(f"{context.name} wants to {order.describe(participant)}", Style.TITLE)
    lines = [asking, *order.details(work.tx, participant)]
    id = hold(work, context, order, participant.train.id, opponent, lines)
    if order.secret(participant):
        # Discord shows everyone the options of a command that is answered in public.
        work.outcome.proposal = None
        work.outcome.private.append(Line("Your opponent has been asked, without the names or places."))
        buttons = [Tap("Accept", "approve", [id], primary=True), Tap("Decline", "decline", [id])]
        body = Body([structs.replace(line, lasting=True) for line in lines], buttons=buttons)
        body.pings = [participant.train.seat(opponent).number]
        TrainEditor(work, participant.train).post(context.channel, body)


def awaits(work: UnitOfWork, train: Train, approver: int) -> bool:
    """Whether a user has been asked for something that could still be done. An overtaken request is not."""
    for body in requests.open_for(work.tx, train.id, approver, work.now):
        order, asker = unpack(body)
        with suppress(Refusal):
            if isinstance(order, Order):
                rehearse(work, asker, order, gm=True)
                return True
    return False


def invite(work: UnitOfWork, context: RequestContext, order: Start, opponent: int) -> None:
    """Challenge someone to a duel. The train starts when they accept."""
    system = work.systems[order.system]
    if not system.duels:
        raise Refusal(f"{system.title} needs a GM. Leave out opponent.")
    if opponent == context.user:
        raise Refusal("A duel takes two. Name someone else as your opponent.")
    with rehearsal(work.tx):
        scene = order.scene(trial := work.trial())
        open_train(trial, replace(context, user=opponent), scene, challenger=context.user)
    yours = listed(dict.fromkeys(who.side for who in scene.characters if who.owner == 2))
    speed = f", at {system.speed_text(scene, scene.speed)}" if scene.speed else ""
    dealt = yours and f" You would play {yours}."
    invitation = [
        Line(f"{context.name} challenges you to a {system.title} duel", Style.TITLE),
        Line(f"{scene.title or system.title}: {counted(len(scene.cars), 'car')}{speed}.{dealt}"),
        Line("There is no GM: whatever would need one takes both players' consent."),
    ]
    hold(work, context, order, None, opponent, invitation)


def hold(
    work: UnitOfWork,
    context: RequestContext,
    order: Order | Start,
    train: int | None,
    approver: int,
    lines: list[Line],
) -> int:
    """Store an order, and have the reply put it to `approver`."""
    expires, body = work.now + _REQUEST_SECONDS, msgspec.json.encode({"order": order, "asker": context})
    id = requests.add(work.tx, Request(context.server, train, context.user, approver, expires, body))
    work.outcome.proposal = Proposal(id, approver, lines, expires)
    return id


def take(work: UnitOfWork, context: RequestContext, id: int) -> Request:
    """Remove a request, if it is still open and this user is one of its two parties."""
    request = requests.take(
        work.tx, max(former_ids.renumbered(work.tx, context.server, "requests", id), default=id)
    )
    if not request or request.server != context.server or request.expires < work.now:
        raise Refusal("That has expired, or was already answered. It can be asked again.")
    if context.user not in (request.asker, request.approver):
        raise Refusal("That is between two other players.")
    return request


def rehearse(work: UnitOfWork, context: RequestContext, order: Order, *, gm: bool) -> None:
    """Refuse now what would be refused later, before anyone is asked to agree to it."""
    with rehearsal(work.tx):
        participant = work.participant(context)
        order.apply(TrainEditor(work.trial(), participant.train, participant), participant, gm=gm)
