"""Carrying out a standing order, until it is done or calls for a decision."""

from collections.abc import Iterator

from bot.rules.autoplay import goals, orders, steps
from bot.rules.autoplay.fighting import Fight
from bot.rules.autoplay.orders import Order, Verb
from bot.rules.autoplay.outlook import Outlook
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.train.ways import place_of


def obey(outlook: Outlook) -> Iterator[Plan]:
    try:
        order = orders.parse(outlook.system, outlook.who.order)
    except Refusal:
        yield _ended(outlook, "cannot make sense of the order")
        return
    match order.verb:
        case Verb.OWN:
            plans = outlook.tactician.obey(outlook.scene, outlook.who, order.target)
            yield from [_ended(outlook, f"can no longer {order}")] if plans is None else plans
        case Verb.FLEE:
            yield from _flee(outlook)
        case Verb.ATTACK:
            yield from _attack(outlook, order)
        case _:
            yield from _take_up_a_place(outlook, order)


def _flee(outlook: Outlook) -> Iterator[Plan]:
    job = goals.leave(outlook, "flees")
    if outlook.who.zone.aboard or any(map(outlook.is_legal, job.calls)):
        yield from goals.work(outlook, job)
    elif not outlook.who.auto:
        yield _ended(outlook, "is off the train")


def _attack(outlook: Outlook, order: Order) -> Iterator[Plan]:
    named = orders.people(outlook.scene, order.target) if order.target else []
    focus = [foe for foe in outlook.foes if foe in named]
    if focus or (outlook.foes and not order.target):
        yield from Fight(outlook, focus, only=bool(focus)).hunt()
    elif order.target or not outlook.who.auto:
        yield _ended(outlook, "has nobody left to attack")


def _take_up_a_place(outlook: Outlook, order: Order) -> Iterator[Plan]:
    """Go there, and then for `hold` and `guard` stay and fight whoever comes in reach."""
    system, scene, who = outlook.system, outlook.scene, outlook.who
    places = orders.places(system, scene, who, order.target) if order.target else [outlook.place]
    way = outlook.way(places)
    if not way and outlook.place not in places:
        yield _ended(outlook, f"can find no way to {order.target}")
    elif not way and order.verb is Verb.GO:
        yield _ended(outlook, "has arrived", order.then or (Verb.HOLD.value if who.auto else ""))
    elif way and not who.auto and outlook.place in map(place_of, outlook.foes) and order.verb is Verb.GO:
        yield _ended(outlook, "has run into trouble")
    else:
        if way:
            yield Plan(way.call, f"makes for {order.target}")
        yield from Fight(outlook).attack()


def _ended(outlook: Outlook, why: str, then: str = "") -> Plan:
    return Plan(Call(steps.end_order.name, outlook.who.id, {"why": why, "then": then}))
