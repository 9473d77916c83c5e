"""What the buttons behind Join do."""

from functools import partial

from bot.play import saved_characters
from bot.play.context import Participant
from bot.play.orders import dispatch
from bot.play.orders.game import Act
from bot.play.unit_of_work import Outcome
from bot.store.database import Tx
from bot.ui.choices.joining import join_menu, join_order
from bot.ui.controls.verbs import show, verb
from bot.ui.render.parts import Part
from bot.ui.render.text import escape
from bot.ui.transport.responder import Responder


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
