"""Where orders come in: who may give them, and the ones that wait for a tap."""

from dataclasses import replace
from random import Random

import msgspec

from bot.play.context import Participant, RequestContext, find_train
from bot.play.editor import TrainEditor
from bot.play.orders.admin import Link, Pause, SetTimer, Share, Staff, Unlink
from bot.play.orders.base import Order
from bot.play.orders.game import Act, NextRound, Undo
from bot.play.orders.lifecycle import End, Load, Start, check_may_start, open_train, vacant
from bot.play.unit_of_work import Outcome, Proposal, UnitOfWork
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.text.wording import counted, listed
from bot.store import requests, servers, snapshots, trains
from bot.store.database import rehearsal
from bot.store.requests import Request

_REQUEST_SECONDS = 24 * 60 * 60


class _Waiting(msgspec.Struct):
    order: Start | Act | NextRound | Undo | SetTimer | Pause | Link | Unlink | Share | Staff | Load | End
    asker: RequestContext


_WAITING = msgspec.json.Decoder(_Waiting)


def submit(work: UnitOfWork, context: RequestContext, order: Order) -> None:
    participant = Participant(find_train(work.tx, work.systems, context), context)
    needs_gm = order.needs_gm(participant)
    if needs_gm:
        participant.check_directs()
    if needs_gm and not participant.directs and participant.opponent and participant.opponent.user:
        order = order.pinned(participant)
        _rehearse(work, context, order, gm=True)
        open_requests = requests.open_for(work.tx, participant.train.id, participant.opponent.user, work.now)
        if any(_WAITING.decode(body).order == order for body in open_requests):
            raise Refusal("You have already asked for that. Your opponent has yet to answer.")
        asking = Line(f"{context.name} wants to {order.describe(participant)}", Style.TITLE)
        _propose(work, context, order, participant.train.id, participant.opponent.user, [asking])
    else:
        order.apply(TrainEditor(work, participant.train, participant), participant, gm=needs_gm)


def preview(work: UnitOfWork, context: RequestContext, order: Order, lines: list[Line]) -> None:
    """Hold an order until its own giver confirms it."""
    participant = Participant(find_train(work.tx, work.systems, context), context)
    if needs_gm := order.needs_gm(participant):
        participant.check_directs()
    _rehearse(work, context, order, gm=needs_gm)
    _propose(work, context, order, participant.train.id, context.user, lines)


def start(work: UnitOfWork, context: RequestContext, order: Start, opponent: int | None = None) -> None:
    check_may_start(work, context)
    if opponent is None:
        open_train(work, context, order.scene(work))
        return
    system = work.systems[order.system]
    if not system.duels:
        raise Refusal(f"{system.title} needs a GM. Leave out opponent.")
    if opponent == context.user:
        raise Refusal("A duel takes two. Name someone else as your opponent.")
    with rehearsal(work.tx):
        trial = _trial(work)
        open_train(
            trial, replace(context, user=opponent), scene := order.scene(trial), challenger=context.user
        )
    yours = listed(dict.fromkeys(who.side for who in scene.characters if who.owner == 2))
    speed = f", at {system.speed_text(scene, scene.speed)}" if scene.speed else ""
    dealt = yours and f" You would play {yours}."
    invitation = [
        Line(f"{context.name} challenges you to a {system.title} duel", Style.TITLE),
        Line(f"{scene.title or system.title}: {counted(len(scene.cars), 'car')}{speed}.{dealt}"),
        Line("There is no GM: whatever would need one takes both players' consent."),
    ]
    _propose(work, context, order, None, opponent, invitation)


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
    request = _take(work, context, id)
    if context.user != request.approver:
        raise Refusal("That is for the other player to accept. You can withdraw it with Decline.")
    waiting = _WAITING.decode(request.body)
    if isinstance(waiting.order, Start):
        open_train(work, context, waiting.order.scene(work), challenger=request.asker)
    elif request.asker == request.approver:
        submit(work, replace(context, train=request.train), waiting.order)
    else:
        asker = replace(waiting.asker, train=request.train, message=context.message)
        participant = Participant(find_train(work.tx, work.systems, asker), asker)
        editor = TrainEditor(work, participant.train, participant)
        participant.train.seat(context.user).acted_at = work.now
        waiting.order.apply(editor, participant, gm=True)
        # What the GM alone would be told goes to both, since the tap was not the asker's.
        if shared := [line for line in work.outcome.private if not line.secret]:
            editor.say(*shared)
        work.outcome.private = []


def decline(work: UnitOfWork, context: RequestContext, id: int) -> None:
    _take(work, context, id)


def _take(work: UnitOfWork, context: RequestContext, id: int) -> Request:
    request = requests.take(work.tx, id)
    if not request or request.server != context.server or request.expires < work.now:
        raise Refusal("That has expired, or was already answered. It can be asked again.")
    if context.user not in (request.asker, request.approver):
        raise Refusal("That is between two other players.")
    return request


def _propose(
    work: UnitOfWork,
    context: RequestContext,
    order: Order | Start,
    train: int | None,
    approver: int,
    lines: list[Line],
) -> None:
    expires, body = work.now + _REQUEST_SECONDS, msgspec.json.encode({"order": order, "asker": context})
    id = requests.add(work.tx, Request(context.server, train, context.user, approver, expires, body))
    work.outcome.proposal = Proposal(id, approver, lines, expires)


def _rehearse(work: UnitOfWork, context: RequestContext, order: Order, *, gm: bool) -> None:
    """Refuse now what would be refused later, before anyone is asked to agree to it."""
    with rehearsal(work.tx):
        participant = Participant(find_train(work.tx, work.systems, context), context)
        order.apply(TrainEditor(_trial(work), participant.train, participant), participant, gm=gm)


def _trial(work: UnitOfWork) -> UnitOfWork:
    """The same transaction, with dice and an outcome that are thrown away."""
    return replace(work, rng=Random(), outcome=Outcome())
