"""The steps that hand a character to the bot, give them an order, and let them give up."""

from typing import Annotated

from bot.rules.autoplay import orders
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import SURRENDERED, Condition
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.actions import Help, Right, step
from bot.rules.runtime.system import AnySystem, Table

_Order = Annotated[str, Help("Such as hold, attack Captain, go to car 3 roof, auto or off")]
_Subject = Annotated[str, Help("What to call everyone who gets this order")]
_Quiet = Annotated[bool, Help("Another call speaks for them all")]


@step("Let a character play themselves, or take them back", name="gm auto")
def set_auto(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    on: Annotated[bool, Help("False takes them back")] = True,
    order: _Order = "",
    subject: _Subject = "",
    quiet: _Quiet = False,
) -> None:
    give(table.system, scene, who, (order or orders.AUTO) if on else orders.OFF)
    who.auto = on and (who.auto or bool(who.order))
    if not quiet:
        table.say(told(subject or who, who))


@step("Give a character a standing order", name="character orders", right=Right.PLAY)
def set_order(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    order: _Order,
    subject: _Subject = "",
    quiet: _Quiet = False,
) -> None:
    """Where the GM has no say, only "auto" lets the bot answer for them too."""
    give(table.system, scene, who, order)
    if who.order and who.owner is not None:
        who.auto = False
    if not quiet:
        table.say(told(subject or who, who))


def give(system: AnySystem, scene: AnyScene, who: Anyone, order: str) -> None:
    if (word := order.strip().casefold()) in (orders.AUTO, orders.OFF):
        who.auto, who.order = word == orders.AUTO, ""
    else:
        who.order = str(orders.check(system, scene, who, order))


def told(subject: object, who: Anyone) -> str:
    """How `who` is played now, said of `subject`, which may be their whole group."""
    if who.order:
        return f"Orders for {subject}: {who.order}."
    return f"The bot now plays {subject}." if who.auto else f"{subject}: played by hand again."


@step("Take over one of the party from the bot", name="party take")
def take_place(scene: AnyScene, table: Table, who: Anyone) -> None:
    """Someone who plays a single character leaves them to the bot in exchange."""
    if who.owner is not None:
        raise Refusal(f"{who} already has a player. Tap Join again to see who is free.")
    theirs = [one for one in scene.characters if one.owner == table.caller.user]
    who.owner, who.auto, who.order = table.caller.user, False, ""
    table.title(f"{who} now has a player")
    if len(theirs) == 1:
        theirs[0].owner, theirs[0].auto, theirs[0].order = None, True, ""
        table.say(f"The bot plays {theirs[0]}.")


@step("End a standing order, or go on to its next part", name="order ended")
def end_order(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    why: Annotated[str, Help("Worded to follow their name")],
    then: _Order = "",
) -> None:
    who.order = then
    if not (then or who.auto):
        table.say(f"{who} {why}, and waits for new orders.")


@step("Give up a fight that is lost", name="auto surrender")
def surrender(scene: AnyScene, table: Table, who: Anyone) -> None:
    who.conditions = [Condition(SURRENDERED)]
    table.title(f"{who} gives up")


STEPS = (set_auto, set_order, end_order, surrender, take_place)
