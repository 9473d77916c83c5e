"""Orders that leave things to the bot: characters on auto, standing orders and standing answers."""

from bot.play.context import Participant
from bot.play.editor import TrainEditor
from bot.play.orders.base import Order
from bot.play.posting.announcer import Telling
from bot.rules.autoplay import orders, steps
from bot.rules.model.events import Standing
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.rulings.crowds import crowd
from bot.rules.runtime.actions import Acts, Call, Value
from bot.rules.runtime.actors import cast, controlled, in_play
from bot.rules.text.names import fold
from bot.rules.text.wording import listed

NPCS = "NPCs"


def _calls(name: str, members: list[Anyone], args: dict[str, Value]) -> list[Call]:
    """A call for each, of which the first in sight speaks for all in sight. The hidden speak in secret."""
    seen = [who for who in members if not who.hidden]
    subject = listed(dict.fromkeys(who.group if _whole(who, seen) else who.name for who in seen), most=6)
    return [
        Call(name, who.id, args if who.hidden else {**args, "subject": subject, "quiet": who is not seen[0]})
        for who in members
    ]


def _whole(who: Anyone, among: list[Anyone]) -> bool:
    """Whether there are enough of their group here to call it by its name."""
    return bool(who.group) and sum(other.group == who.group for other in among) > 2


class SetAuto(Order, frozen=True, tag="SetAuto"):
    who: str
    on: bool = True
    order: str = ""

    def describe(self, participant: Participant) -> str:
        return f"let the bot play {self.who}" if self.on else f"take {self.who} back from the bot"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        scene = participant.scene
        if self.order and not self.on:
            raise Refusal("An order is carried out by the bot. Leave out order, or leave on as True.")
        if fold(self.who) == fold(NPCS):
            members = [who for who in scene.seen(participant.directs) if who.owner is None]
        else:
            members = crowd(scene, self.who, gm=participant.directs)
        if not members:
            raise Refusal("There is nobody like that on this train. Add some with `/character add`.")
        editor.run(
            _calls(steps.set_auto.name, members, {"on": self.on, "order": self.order}),
            participant.caller(gm=True),
        )
        editor.train.running.bot_held = False
        editor.commit()


class GiveOrders(Order, frozen=True, tag="GiveOrders"):
    order: str
    who: str | tuple[int, ...] | None = None
    """A name as it was typed, or the ids that a button stands for."""

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def members(self, participant: Participant) -> list[Anyone]:
        """With nobody named, "auto" and "off" are for all of a player's characters."""
        system, scene, caller = participant.system, participant.scene, participant.caller()
        own = [who for who in scene.seen() if who.owner == caller.user]
        if isinstance(self.who, tuple):
            if members := [who for who in controlled(scene, caller) if who.id in self.who]:
                return members
            raise Refusal("That character is not yours. Tap Act for your own.")
        if not self.who and own and self.order.strip().casefold() in (orders.AUTO, orders.OFF):
            return own
        return cast(system, scene, caller, self.who, Acts.SIDE, participant.seat.last_used)

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        participant.check_not_over()
        members = in_play(participant.system, participant.scene, self.members(participant))
        calls = _calls(steps.set_order.name, members, {"order": self.order})
        editor.run(calls, participant.caller(), telling=Telling(passes=isinstance(self.who, tuple)))
        editor.commit(played=True)


class CarryOn(Order, frozen=True, tag="CarryOn"):
    """Let the bot play again after an undo, or after it stopped."""

    def needs_gm(self, participant: Participant) -> bool:
        return not (participant.seat.duellist or participant.seat.player)

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        if not editor.train.running.bot_held:
            raise Refusal("The bot is not waiting. `/train show` has how things stand.")
        editor.train.running.bot_held = False
        editor.commit()


class SetAnswer(Order, frozen=True, tag="SetAnswer"):
    """Turn one of a player's standing answers on or off, for all their characters on this train."""

    answer: Standing
    on: bool

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        seat = participant.seat
        if not any(who.owner == seat.number for who in participant.scene.characters):
            raise Refusal("You have no character on this train. Tap Join on the board first.")
        seat.answers = [one for one in Standing if (self.on if one is self.answer else one in seat.answers)]
        editor.redraw_question()
        editor.save()
