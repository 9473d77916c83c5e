"""What the buttons for standing orders and standing answers do, and Carry on."""

from functools import partial

from bot.play.context import Participant
from bot.play.orders import dispatch
from bot.play.orders.standing import CarryOn, GiveOrders, SetAnswer
from bot.play.unit_of_work import Outcome
from bot.rules.model.events import Standing
from bot.store.database import Tx
from bot.ui.choices.standing import answers_menu, chosen_order, orders_menu
from bot.ui.controls.verbs import show, verb
from bot.ui.render.parts import Part
from bot.ui.transport.responder import Responder


@verb("orders")
async def _orders(responder: Responder, who: str, page: str = "0") -> None:
    await show(responder, partial(orders_menu, await responder.look(), who, int(page)))


@verb("order")
async def _order(responder: Responder, who: str, key: str, after: str) -> None:
    def choose(tx: Tx, participant: Participant) -> GiveOrders:
        return chosen_order(participant, who, key, int(after))

    await responder.perform(partial(dispatch.submit_chosen, choose=choose), closing="-# ✓ Orders given")


@verb("answers")
async def _answers(responder: Responder) -> None:
    await show(responder, partial(answers_menu, await responder.look()))


@verb("set-answer")
async def _set_answer(responder: Responder, answer: str, on: str) -> None:
    async def closing(outcome: Outcome) -> list[Part]:
        return answers_menu(Participant(outcome.train, responder.context)) if outcome.train else []

    await responder.submit(SetAnswer(Standing(answer), on == "1"), closing=closing)


@verb("carry-on")
async def _carry_on(responder: Responder) -> None:
    await responder.submit(CarryOn())
