"""Where orders come in: who may give them, and the ones that wait for a tap."""

from dataclasses import replace
from random import Random

import msgspec

from bot.play.acting import Act, NextRound, Undo
from bot.play.directing import Link, Pause, SetTimer, Share, Staff, Unlink
from bot.play.draft import Draft
from bot.play.lifecycle import End, Load, Start, check_may_start, open_train, vacant
from bot.play.orders import Order
from bot.play.visit import Rider, Visit, find_train
from bot.play.work import Outcome, Proposal, Work
from bot.rules.events import Line, Style
from bot.rules.refusal import Refusal, counted, listed
from bot.rules.system import AnyScene
from bot.store import requests, servers, snapshots, trains
from bot.store.database import rehearsal
from bot.store.requests import Request

_REQUEST_SECONDS = 24 * 60 * 60


class _Waiting(msgspec.Struct):
    order: Start | Act | NextRound | Undo | SetTimer | Pause | Link | Unlink | Share | Staff | Load | End
    asker: Visit


_WAITING = msgspec.json.Decoder(_Waiting)


def submit(work: Work, visit: Visit, order: Order) -> None:
    rider = Rider(find_train(work.tx, work.systems, visit), visit)
    needs_gm = order.needs_gm(rider)
    if needs_gm:
        rider.check_directs()
    if needs_gm and not rider.directs and rider.opponent and rider.opponent.user:
        order = order.pinned(rider)
        _rehearse(work, visit, order, gm=True)
        open_requests = requests.open_for(work.tx, rider.train.id, rider.opponent.user, work.now)
        if any(_WAITING.decode(body).order == order for body in open_requests):
            raise Refusal("You have already asked for that. Your opponent has yet to answer.")
        asking = Line(f"{visit.name} wants to {order.describe(rider)}", Style.TITLE)
        _propose(work, visit, order, rider.train.id, rider.opponent.user, [asking])
    else:
        order.apply(Draft(work, rider.train, rider), rider, gm=needs_gm)


def preview(work: Work, visit: Visit, order: Order, lines: list[Line]) -> None:
    """Hold an order until its own giver confirms it."""
    rider = Rider(find_train(work.tx, work.systems, visit), visit)
    if needs_gm := order.needs_gm(rider):
        rider.check_directs()
    _rehearse(work, visit, order, gm=needs_gm)
    _propose(work, visit, order, rider.train.id, visit.user, lines)


def start(work: Work, visit: Visit, order: Start, opponent: int | None = None) -> None:
    check_may_start(work, visit)
    if opponent is None:
        open_train(work, visit, order.scene(work))
        return
    system = work.systems[order.system]
    if not system.duels:
        raise Refusal(f"{system.title} needs a GM. Leave out opponent.")
    if opponent == visit.user:
        raise Refusal("A duel takes two. Name someone else as your opponent.")
    with rehearsal(work.tx):
        trial = _trial(work)
        open_train(trial, replace(visit, user=opponent), scene := order.scene(trial), challenger=visit.user)
    yours = listed(dict.fromkeys(who.side for who in scene.characters if who.owner == 2))
    speed = f", at {system.speed_text(scene, scene.speed)}" if scene.speed else ""
    dealt = yours and f" You would play {yours}."
    invitation = [
        Line(f"{visit.name} challenges you to a {system.title} duel", Style.TITLE),
        Line(f"{scene.title or system.title}: {counted(len(scene.cars), 'car')}{speed}.{dealt}"),
        Line("There is no GM: whatever would need one takes both players' consent."),
    ]
    _propose(work, visit, order, None, opponent, invitation)


def load(work: Work, visit: Visit, scene: AnyScene, filename: str) -> None:
    """Put a file's scene on the channel's train, or start one with it where there is none to change."""
    if vacant(work, trains.find(work.tx, visit.server, visit.channel, visit.parent)):
        check_may_start(work, visit)
        open_train(work, visit, scene)
    else:
        submit(work, visit, Load(snapshots.pack(scene), filename))


def name_gm_role(work: Work, visit: Visit, role: int | None) -> None:
    if not visit.manager:
        raise Refusal("That takes Manage Server. Ask someone who has it.")
    servers.set_gm_role(work.tx, visit.server, role)
    work.outcome.notices.append(
        f"It now takes <@&{role}> to start a train." if role else "Anyone may start a train."
    )


def approve(work: Work, visit: Visit, id: int) -> None:
    request = _take(work, visit, id)
    if visit.user != request.approver:
        raise Refusal("That is for the other player to accept. You can withdraw it with Decline.")
    waiting = _WAITING.decode(request.body)
    if isinstance(waiting.order, Start):
        open_train(work, visit, waiting.order.scene(work), challenger=request.asker)
    elif request.asker == request.approver:
        submit(work, replace(visit, train=request.train), waiting.order)
    else:
        asker = replace(waiting.asker, train=request.train, message=visit.message)
        rider = Rider(find_train(work.tx, work.systems, asker), asker)
        draft = Draft(work, rider.train, rider)
        rider.train.seat(visit.user).acted_at = work.now
        waiting.order.apply(draft, rider, gm=True)
        # What the GM alone would be told goes to both, since the tap was not the asker's.
        if shared := [line for line in work.outcome.private if not line.secret]:
            draft.say(*shared)
        work.outcome.private = []


def decline(work: Work, visit: Visit, id: int) -> None:
    _take(work, visit, id)


def _take(work: Work, visit: Visit, id: int) -> Request:
    request = requests.take(work.tx, id)
    if not request or request.server != visit.server or request.expires < work.now:
        raise Refusal("That has expired, or was already answered. It can be asked again.")
    if visit.user not in (request.asker, request.approver):
        raise Refusal("That is between two other players.")
    return request


def _propose(
    work: Work, visit: Visit, order: Order | Start, train: int | None, approver: int, lines: list[Line]
) -> None:
    expires, body = work.now + _REQUEST_SECONDS, msgspec.json.encode({"order": order, "asker": visit})
    id = requests.add(work.tx, Request(visit.server, train, visit.user, approver, expires, body))
    work.outcome.proposal = Proposal(id, approver, lines, expires)


def _rehearse(work: Work, visit: Visit, order: Order, *, gm: bool) -> None:
    """Refuse now what would be refused later, before anyone is asked to agree to it."""
    with rehearsal(work.tx):
        rider = Rider(find_train(work.tx, work.systems, visit), visit)
        order.apply(Draft(_trial(work), rider.train, rider), rider, gm=gm)


def _trial(work: Work) -> Work:
    """The same transaction, with dice and an outcome that are thrown away."""
    return replace(work, rng=Random(), outcome=Outcome())
