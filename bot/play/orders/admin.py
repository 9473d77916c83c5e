"""Orders that run the table rather than the game: the clock, the channels and the staff."""

from typing import Literal

from msgspec.structs import replace

from bot.play.context import Participant
from bot.play.editor import TrainEditor
from bot.play.gm_role import LacksGmRole
from bot.play.orders.base import Order
from bot.rules.model import options
from bot.rules.model.refusal import Refusal
from bot.rules.text.durations import duration_text
from bot.store import posts, servers, trains
from bot.store.posts import Body
from bot.store.records import Paused


class SetTimer(Order, frozen=True, tag="SetTimer"):
    every: int | None

    def describe(self, participant: Participant) -> str:
        return f"start a new round every {duration_text(self.every)}" if self.every else "turn the timer off"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        editor.train.running.every = self.every
        if self.every:
            lifted = " The pause is over." if editor.train.running.paused is Paused.BY_GM else ""
            _restart_clock(editor)
            editor.say(f"A new round starts every {duration_text(self.every)}.{lifted}")
        else:
            editor.say("The timer is off. Rounds wait for `/gm next`.")
        editor.commit()


class Pause(Order, frozen=True, tag="Pause"):
    def needs_gm(self, participant: Participant) -> bool:
        return not participant.seat.player

    def describe(self, participant: Participant) -> str:
        return "pause the clock"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        if editor.train.running.paused is Paused.BY_GM:
            raise Refusal("The clock is already paused. `/gm resume` starts it again.")
        editor.train.running.paused = Paused.BY_GM
        editor.redraw_question()
        editor.say("Paused. Timed rounds, deadlines, reminders and the bot's turns wait for `/gm resume`.")
        editor.commit()


class Resume(Order, frozen=True, tag="Resume"):
    def needs_gm(self, participant: Participant) -> bool:
        """Either duellist may end a pause, or the other could hold the game in it for ever."""
        return not (participant.seat.duellist or participant.seat.player)

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        if not editor.train.running.paused:
            raise Refusal("The clock is not paused. `/gm timer` sets how long a round lasts.")
        _restart_clock(editor)
        editor.say("Resumed. The clock runs again.")
        editor.commit()


def _restart_clock(editor: TrainEditor) -> None:
    running, now = editor.train.running, editor.work.now
    if running.paused is Paused.BY_GM:
        due = now + options.DEADLINE(editor.train.scene)
        running.questions = [replace(asked, due=due) for asked in running.questions]
        running.awaited_since = now
        for seat in editor.train.duellists:
            seat.acted_at = now
        editor.redraw_question()
    running.paused, running.round_due = None, now + (running.every or 0)


class Link(Order, frozen=True, tag="Link"):
    channel: int
    name: str

    def describe(self, participant: Participant) -> str:
        return f"link #{self.name} to this train"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        if bound := trains.bound_to(editor.work.tx, self.channel):
            whose = "already rides this train" if bound == editor.train.id else "has a train of its own"
            raise Refusal(f"#{self.name} {whose}. Choose another channel.")
        trains.bind(editor.work.tx, self.channel, editor.train.id)
        editor.say(aside=f"<#{self.channel}> now rides this train, and gets its round posts.")
        editor.post(
            self.channel, Body(aside=f"This channel rides the train in <#{editor.home}>."), board=True
        )
        editor.commit()


class Unlink(Order, frozen=True, tag="Unlink"):
    """Release a channel. With none named: this one if it is linked, or else every link and the share."""

    channel: int | None = None

    def describe(self, participant: Participant) -> str:
        return "unlink a channel from this train"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        tx, train, home = editor.work.tx, editor.train, editor.home
        linked = [channel for channel in trains.channels(tx, train.id) if channel != home]
        if self.channel == home:
            raise Refusal("That is the train's own channel. `/gm end` frees it.")
        if self.channel and self.channel not in linked:
            raise Refusal("That channel is not linked to this train.")
        one = self.channel or (participant.context.channel if participant.context.channel in linked else None)
        released = [one] if one else linked
        unshared = not one and servers.shared_train(tx, train.server) == train.id
        if not (released or unshared):
            raise Refusal("This train is not linked or shared. `/gm link` and `/gm share` do that.")
        for channel in released:
            trains.unbind(tx, channel)
        if unshared:
            servers.share(tx, train.server, None)
        for channel in set(posts.touch_boards(tx, train.id)) - set(trains.channels(tx, train.id)):
            editor.work.outcome.posted.update(posts.retire_boards(tx, train.id, channel))
        told = [f"<#{channel}> no longer rides this train." for channel in released]
        if unshared:
            told.append("The server no longer shares this train.")
        editor.say(aside="\n".join(told))
        editor.commit()


class Share(Order, frozen=True, tag="Share"):
    def describe(self, participant: Participant) -> str:
        return "share this train with the whole server"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        tx, context = editor.work.tx, participant.context
        role = servers.gm_role(tx, context.server)
        if not (context.manager or role in context.roles):
            raise LacksGmRole(
                "Sharing a train with the whole server takes Manage Server or the GM role.", role
            )
        if shared := servers.shared_train(tx, context.server):
            which = (
                "this train" if shared == editor.train.id else "another train, until its GM uses `/gm unlink`"
            )
            raise Refusal(f"The server already shares {which}.")
        servers.share(tx, context.server, editor.train.id)
        editor.say("Every channel without a train of its own now rides this one.")
        editor.commit()


class Staff(Order, frozen=True, tag="Staff"):
    user: int
    name: str
    do: Literal["add", "remove", "hand-over"] = "add"

    def describe(self, participant: Participant) -> str:
        return f"take the GM's rights from {self.name}" if self.do == "remove" else f"make {self.name} a GM"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        seats, seat = editor.train.running.seats, editor.train.seat(self.user)
        if self.do != "hand-over" and seat.gm == (self.do == "add"):
            raise Refusal(f"{self.name} is {'already' if seat.gm else 'not'} a GM of this train.")
        if self.do == "hand-over":
            for other in seats:
                other.gm = False
        seat.gm = self.do != "remove"
        if not any(other.gm or other.duellist for other in seats):
            raise Refusal("That would leave the train with no GM. Hand it over to someone instead.")
        told = {"add": "is now a GM of", "remove": "is no longer a GM of", "hand-over": "takes over"}[self.do]
        editor.say(aside=f"<@{self.user}> {told} this train.")
        editor.commit()
