"""The menus for standing orders and standing answers."""

from bot.play.context import Participant
from bot.play.orders.standing import GiveOrders
from bot.rules.autoplay import orders
from bot.rules.model.events import Standing
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.runtime.actors import controlled
from bot.ui.choices.actor import Actor
from bot.ui.choices.paging import key_of, paged
from bot.ui.render.parts import SUCCESS, Button, Part
from bot.ui.render.text import escape

_PAGE = 10
_ALL = "all"
_LABELS = {orders.AUTO: "Auto: the bot plays", orders.OFF: "Off: play by hand"}
_ANSWERS = {
    Standing.DEFEND: "Always Soak or defend",
    Standing.STAY_ABOARD: "Spend to stay aboard",
    Standing.RECOVER: "Spend to act again",
    Standing.REROLL: "Spend on any failed roll",
}


def _members(participant: Participant, code: str) -> list[Anyone]:
    """Those whom a menu's code names. A code for nobody in particular means all of the user's own."""
    if code not in (_ALL, "0"):
        return Actor.decode(participant, code).members
    mine = controlled(participant.scene, participant.caller())
    if not (members := [who for who in mine if who.owner == participant.seat.number]):
        raise Refusal("You have no such character here. Tap Act for your own, or Join to get aboard.")
    return members


def _offered(participant: Participant, members: list[Anyone]) -> list[str]:
    offered = orders.suggestions(participant.system, participant.scene, members[0])
    in_force = any(who.auto or who.order for who in members)
    return [one for one in dict.fromkeys(offered) if in_force or one != orders.OFF]


def orders_menu(participant: Participant, code: str, page: int) -> list[Part]:
    members, train = _members(participant, code), participant.train.id
    first = members[0]
    whom = first.name if len(members) == 1 else first.group or first.side or "all of yours"
    now = first.order or ("auto" if first.auto else "none")
    buttons = paged(
        _offered(participant, members),
        page,
        lambda order: Button.to(
            _LABELS.get(order, order[0].upper() + order[1:]),
            "order",
            train,
            code,
            key_of(order),
            participant.seat.acted_in,
        ),
        lambda label, page: Button.to(label, "orders", train, code, page),
        _PAGE,
    )
    own = sum(who.owner == participant.seat.number for who in participant.scene.characters)
    footer = [Button.to("For all of mine", "orders", train, _ALL)] if own > len(members) else []
    footer += [Button.to("Standing answers", "answers", train), Button.to("Back", "act", train)]
    about = "-# An order runs until it is done or needs you. `/character orders` takes any other."
    return [f"**Orders for {escape(whom)}** · now: {escape(now)}\n{about}", buttons, tuple(footer)]


def chosen_order(participant: Participant, code: str, key: str, after: int) -> GiveOrders:
    members = _members(participant, code)
    order = next((one for one in _offered(participant, members) if key_of(one) == key), None)
    if not order or after < participant.seat.acted_in:
        raise Refusal("Things have changed since that menu opened, so nothing was done. Tap Act again.")
    return GiveOrders(order, tuple(one.id for one in members))


def answers_menu(participant: Participant) -> list[Part]:
    def button(answer: Standing, label: str) -> Button:
        where = (participant.train.id, answer)
        if answer in participant.seat.answers:
            return Button.to(f"{label} ✓", "set-answer", *where, 0, style=SUCCESS)
        return Button.to(label, "set-answer", *where, 1)

    return [
        "**Standing answers**\n-# When a question's time runs out, the ticked ones answer for you. "
        "With none that fits, you spend nothing.",
        tuple(button(answer, label) for answer, label in _ANSWERS.items()),
    ]
