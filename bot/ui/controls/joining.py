"""The menu behind Join, and what its buttons do."""

from collections.abc import Sequence
from functools import partial

from bot.play import saved_characters
from bot.play.context import Participant
from bot.play.orders import dispatch
from bot.play.orders.game import Act
from bot.play.unit_of_work import Outcome
from bot.rules.gm import roster
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.train import briefing
from bot.store.database import Tx
from bot.ui.controls.paging import key_of, page_of, paged
from bot.ui.controls.verbs import show, verb
from bot.ui.render.pages import Button, Part
from bot.ui.render.text import clip, escape
from bot.ui.transport.responder import Responder

_PAGE = 10
_ABOUT = 300


def _candidates(participant: Participant, kept: Sequence[Recruit]) -> list[tuple[Recruit, str]]:
    """Whom a user can join as, each with a line about them."""
    system, notes = participant.system, participant.system.ready_made_notes
    sides = {who.side for who in participant.scene.seen()}
    saved = [(one, "saved") for one in kept]
    crews = [
        (Recruit(name, name), notes.get(name, f"a crew of {len(crew)}"))
        for name, crew in system.crews.items()
        if name not in sides
    ]
    ready = [(Recruit(name, name), notes.get(name, sheet)) for name, sheet in system.ready_mades.items()]
    party = (Recruit(str(one["name"]), str(one["sheet"])) for one in briefing.cast(participant.scene))
    described = {one.name: about for one, about in (*crews, *ready)}
    cast = [(one, described.get(one.sheet.partition(",")[0], one.sheet)) for one in party]
    others = [(one, about) for one, about in (*crews, *ready) if all(one.name != own.name for own, _ in cast)]
    return list({key_of(one): (one, about) for one, about in (*saved, *cast, *others)}.values())


def join_menu(participant: Participant, kept: Sequence[Recruit], page: int) -> list[Part]:
    candidates, train = _candidates(participant, kept), participant.train.id
    shown = page_of(candidates, page, _PAGE)
    about = "\n".join(f"-# **{escape(one.name)}** {escape(clip(text, _ABOUT))}" for one, text in shown)
    buttons = paged(
        candidates,
        page,
        lambda one: Button.to(one[0].name, "recruit", train, key_of(one[0]), participant.seat.acted_in),
        lambda label, page: Button.to(label, "recruits", train, page),
        _PAGE,
    )
    own = "-# Or bring your own, with `/character add` or `/character import`."
    return [f"**Who will you play?**\n{about}", buttons, own]


def join_order(participant: Participant, kept: Sequence[Recruit], key: str, after: int) -> tuple[Act, str]:
    if not (recruit := next((one for one, _ in _candidates(participant, kept) if key_of(one) == key), None)):
        raise Refusal("That character is no longer on offer. Tap Join again.")
    name = roster.free_name(participant.scene, recruit.name, gm=participant.seat.gm)
    args = {"name": name, "sheet": recruit.sheet, **briefing.joining(participant.scene)}
    return Act(roster.add.name, None, args, player=participant.context.user, after=after), name


@verb("join")
@verb("recruits")
async def _join(responder: Responder, page: str = "0") -> None:
    participant, kept = await responder.service.read(
        responder.context, lambda tx, participant: (participant, saved_characters.kept(tx, participant))
    )
    await show(responder, partial(join_menu, participant, kept, int(page)))


@verb("recruit")
async def _recruit(responder: Responder, key: str, after: str) -> None:
    name = ""

    def choose(tx: Tx, participant: Participant) -> Act:
        nonlocal name
        order, name = join_order(participant, saved_characters.kept(tx, participant), key, int(after))
        return order

    async def closing(outcome: Outcome) -> list[Part]:
        return [f"-# ✓ {escape(name)}"]

    await responder.perform(partial(dispatch.submit_chosen, choose=choose), closing=closing)
