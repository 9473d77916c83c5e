"""What the buttons and forms of a `/try` do."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.play.context import Participant, RequestContext
from bot.play.editor import TrainEditor
from bot.play.orders import dispatch, rulings
from bot.play.orders.game import Act
from bot.play.unit_of_work import Outcome, UnitOfWork
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.rulings import checks, using
from bot.rules.rulings.drafting import Draft
from bot.store.attempts import Attempt, Stage
from bot.store.database import Tx
from bot.ui.choices import ruling_forms
from bot.ui.choices.actor import CHANGED, Actor
from bot.ui.choices.paging import key_of
from bot.ui.controls.forms import Field, form
from bot.ui.controls.verbs import in_menu, show, stored, verb
from bot.ui.render.parts import Part
from bot.ui.render.text import escape
from bot.ui.transport.rejections import NETWORK_ERRORS
from bot.ui.transport.responder import Responder


async def _store(
    responder: Responder, change: Callable[[Participant], Attempt]
) -> tuple[Participant, Attempt]:
    """Change an attempt. That is no action in the game, so it makes no revision and no post."""

    def job(work: UnitOfWork, context: RequestContext) -> tuple[Participant, Attempt]:
        participant = work.participant(context)
        attempt = change(participant)
        TrainEditor(work, participant.train).save()
        return participant, attempt

    return await stored(responder, job)


def _to_rule(participant: Participant, id: str, *, played: bool = False) -> Attempt:
    if not participant.seat.gm:
        raise Refusal("That is for this train's GM to rule on.")
    return rulings.find_attempt(participant, int(id), played=played)


def _check_terms(attempt: Attempt, terms: str) -> None:
    if ruling_forms.terms(attempt) != terms:
        raise Refusal("That ruling has been changed since, so nothing was done. Use the newer one.")


# The player proposes


async def propose(responder: Responder, what: str, find: Callable[[Participant], Anyone]) -> None:
    """Put it to the GM, in public. A GM's own goes straight to the form."""
    participant, attempt = await _store(responder, lambda one: rulings.propose(one, find(one), what))
    if participant.seat.gm:
        await show(responder, partial(ruling_forms.form, participant, attempt))
        return
    gm = next(seat.user for seat in participant.train.running.seats if seat.gm and seat.user)
    if in_menu(responder):
        await responder.replace("-# ✓ Sent to the GM")
    await responder.announce(*ruling_forms.proposal(participant, attempt, gm), ping=gm)


def _member(participant: Participant, code: str) -> Anyone:
    if not (who := Actor.decode(participant, code).leader):
        raise Refusal(CHANGED)
    return who


@verb("try")
async def _try(responder: Responder, who: str) -> None:
    name = _member(await responder.look(), who).name
    what = Field("What do they try?", hint="I shoot the lamp", longest=limits.TEXT_LENGTH)
    await responder.ask(form(name, f"tried:{responder.train}:{who}", what))


@verb("tried")
async def _tried(responder: Responder, who: str, what: str) -> None:
    await propose(responder, what, partial(_member, code=who))


# The GM rules


@verb("rule")
async def _rule(responder: Responder, id: str) -> None:
    def open_form(participant: Participant) -> Attempt:
        attempt = _to_rule(participant, id)
        attempt.message = attempt.message if in_menu(responder) else participant.context.message
        return attempt

    await show(responder, partial(ruling_forms.form, *await _store(responder, open_form)))


@verb("declared")
async def rule_on_declared(responder: Responder) -> None:
    """Opens the form for whatever the system's round has stopped at."""

    def open_form(participant: Participant) -> Attempt:
        if not participant.seat.gm:
            raise Refusal("That is for this train's GM to rule on.")
        if not (awaited := participant.system.referee.awaited(participant.scene)):
            raise Refusal("Nothing is waiting for a ruling now.")
        return rulings.propose(participant, *awaited, declared=True)

    await show(responder, partial(ruling_forms.form, *await _store(responder, open_form)))


async def _redraft(responder: Responder, id: str, change: Callable[[Draft], Draft]) -> None:
    def redraft(participant: Participant) -> Attempt:
        attempt = _to_rule(participant, id)
        draft = change(rulings.draft_of(participant, attempt))
        attempt.ruling, attempt.targets = draft.ruling, [target.id for target in draft.targets]
        attempt.stage = Stage.ASKED
        return attempt

    await show(responder, partial(ruling_forms.form, *await _store(responder, redraft)))


@verb("tune")
async def _tune(responder: Responder, id: str, row: str, key: str) -> None:
    def tapped(draft: Draft) -> Draft:
        return next((one.draft for one in ruling_forms.ROWS[row](draft) if key_of(one.label) == key), draft)

    await _redraft(responder, id, tapped)


@verb("retype")
async def _retype(responder: Responder, id: str) -> None:
    participant = await responder.look()
    draft = rulings.draft_of(participant, _to_rule(participant, id))
    ruling, short, long = draft.ruling, limits.NAME_LENGTH, limits.EFFECT_LENGTH
    number = f"{ruling.modifier:+d}" if ruling.tn is None else str(ruling.tn)
    whom = ", ".join(target.name for target in draft.targets)
    fields = (
        Field("Trait", ruling.trait, "Empty for no roll", short, False),
        Field("Difficulty", ruling.against or number, "6, or -2, or the opponent's trait", short, False),
        Field("Effect", draft.effect, "2d6 damage, blinded -4 for 1 round", long, False),
        Field("On a save" if ruling.save else "On a failure", draft.otherwise, "prone", long, False),
        Field("On whom", whom, "Names, a group, a side, roof or car 3", limits.SHEET_LENGTH, False),
    )
    await responder.ask(form("Your ruling", f"retyped:{responder.train}:{id}", *fields))


@verb("retyped")
async def _retyped(responder: Responder, id: str, *typed: str) -> None:
    await _redraft(responder, id, lambda draft: draft.typed(*typed))


@verb("ruled")
async def _ruled(responder: Responder, id: str, terms: str) -> None:
    def settle(participant: Participant) -> Attempt:
        attempt = _to_rule(participant, id)
        _check_terms(attempt, terms)
        if attempt.stage is Stage.RULED:
            raise Refusal("That ruling has been sent already.")
        rulings.call_for(participant, attempt)
        attempt.stage = Stage.RULED
        return attempt

    participant, attempt = await _store(responder, settle)
    player = ruling_forms.player_of(participant, attempt)
    parts = await responder.compute(ruling_forms.ruling, participant, attempt)
    await responder.replace("-# ✓ Ruling sent")
    await responder.announce(f"<@{player}>" if player else "", *parts, ping=player)
    await _take_down(responder, attempt)


async def _take_down(responder: Responder, attempt: Attempt) -> None:
    """Delete the message that asked the GM. If that fails, its buttons only say that it is settled."""
    if attempt.message and attempt.message != responder.context.message:
        channel = responder.interaction.client.get_partial_messageable(responder.context.channel)
        with suppress(*NETWORK_ERRORS):
            await channel.get_partial_message(attempt.message).delete()


# The player decides


@verb("ruling")
async def _ruling(responder: Responder, id: str) -> None:
    participant = await responder.look()
    attempt = rulings.own_attempt(participant, int(id))
    if attempt.stage is not Stage.RULED:
        raise Refusal("The GM is changing that ruling. Wait for the new one.")
    await show(responder, partial(ruling_forms.ruling, participant, attempt))


@verb("attempt")
async def _attempt(responder: Responder, id: str, terms: str) -> None:
    record: list[Part] = []

    def choose(tx: Tx, participant: Participant) -> rulings.PlayAttempt:
        _check_terms(attempt := rulings.own_attempt(participant, int(id)), terms)
        record[:] = ruling_forms.record(participant, attempt)
        return rulings.PlayAttempt(attempt.id)

    async def closing(outcome: Outcome) -> list[Part]:
        return record

    await responder.perform(partial(dispatch.submit_chosen, choose=choose), closing=closing)


@verb("withdraw")
async def _withdraw(responder: Responder, id: str) -> None:
    participant = await responder.look()
    attempt = rulings.own_attempt(participant, int(id))
    refused = participant.seat.gm and ruling_forms.player_of(participant, attempt)
    ending = "The GM says no." if refused else "They think better of it."
    told = f"{ruling_forms.headline(participant, attempt)}\n-# {ending} Nothing was spent."
    private = in_menu(responder)
    await responder.submit(rulings.DropAttempt(attempt.id), closing="-# ✓ Dropped" if private else told)
    if private and refused:
        await responder.announce(f"<@{refused}>", told, ping=refused)
        await _take_down(responder, attempt)


# Keeping it


@verb("keep")
async def _keep(responder: Responder, id: str) -> None:
    _to_rule(await responder.look(), id, played=True)
    name = Field("The move's name", hint="Trick shot", longest=limits.NAME_LENGTH)
    await responder.ask(form("Keep as a move", f"kept:{responder.train}:{id}", name))


@verb("kept")
async def _kept(responder: Responder, id: str, name: str) -> None:
    def choose(tx: Tx, participant: Participant) -> Act:
        attempt = _to_rule(participant, id, played=True)
        return Act(using.keep.name, (attempt.who,), {"name": name, "ruling": checks.stored(attempt.ruling)})

    closing = f"-# ✓ Kept as {escape(name)}"
    await responder.perform(partial(dispatch.submit_chosen, choose=choose), closing=closing)
