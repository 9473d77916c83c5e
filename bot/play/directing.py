"""Orders that run the table rather than the game: the clock, the channels and the staff."""

from typing import Literal

from bot.play.draft import Draft
from bot.play.orders import Order
from bot.play.visit import Rider
from bot.rules import options
from bot.rules.durations import duration_text
from bot.rules.refusal import Refusal
from bot.store import posts, servers, trains
from bot.store.posts import Body
from bot.store.records import Paused


class SetTimer(Order, frozen=True):
    every: int | None

    def describe(self, rider: Rider) -> str:
        return f"start a new round every {duration_text(self.every)}" if self.every else "turn the timer off"

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        draft.train.running.every = self.every
        if self.every:
            lifted = " The pause is over." if draft.train.running.paused is Paused.BY_GM else ""
            _restart_clock(draft)
            draft.say(f"A new round starts every {duration_text(self.every)}.{lifted}")
        else:
            draft.say("The timer is off. Rounds wait for `/gm next`.")
        draft.commit()


class Pause(Order, frozen=True):
    def describe(self, rider: Rider) -> str:
        return "pause the clock"

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        if draft.train.running.paused is Paused.BY_GM:
            raise Refusal("The clock is already paused. `/gm resume` starts it again.")
        draft.train.running.paused = Paused.BY_GM
        draft.redraw_question()
        draft.say("Paused. Timed rounds, deadlines and reminders wait for `/gm resume`.")
        draft.commit()


class Resume(Order, frozen=True):
    def needs_gm(self, rider: Rider) -> bool:
        """Either duellist may end a pause, or the other could hold the game in it for ever."""
        return not rider.seat.duellist

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        if not draft.train.running.paused:
            raise Refusal("The clock is not paused. `/gm timer` sets how long a round lasts.")
        _restart_clock(draft)
        draft.say("Resumed. The clock runs again.")
        draft.commit()


def _restart_clock(draft: Draft) -> None:
    running, now = draft.train.running, draft.work.now
    if running.paused is Paused.BY_GM:
        running.question_due = now + options.DEADLINE(draft.train.scene)
        running.awaited_since = now
        for seat in draft.train.duellists:
            seat.acted_at = now
        draft.redraw_question()
    running.paused, running.round_due = None, now + (running.every or 0)


class Link(Order, frozen=True):
    channel: int
    name: str

    def describe(self, rider: Rider) -> str:
        return f"link #{self.name} to this train"

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        if bound := trains.bound_to(draft.work.tx, self.channel):
            whose = "already rides this train" if bound == draft.train.id else "has a train of its own"
            raise Refusal(f"#{self.name} {whose}. Choose another channel.")
        trains.bind(draft.work.tx, self.channel, draft.train.id)
        draft.say(aside=f"<#{self.channel}> now rides this train, and gets its round posts.")
        draft.post(self.channel, Body(aside=f"This channel rides the train in <#{draft.home}>."), board=True)
        draft.commit()


class Unlink(Order, frozen=True):
    """Release a channel. With none named: this one if it is linked, or else every link and the share."""

    channel: int | None = None

    def describe(self, rider: Rider) -> str:
        return "unlink a channel from this train"

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        tx, train, home = draft.work.tx, draft.train, draft.home
        linked = [channel for channel in trains.channels(tx, train.id) if channel != home]
        if self.channel == home:
            raise Refusal("That is the train's own channel. `/gm end` frees it.")
        if self.channel and self.channel not in linked:
            raise Refusal("That channel is not linked to this train.")
        one = self.channel or (rider.visit.channel if rider.visit.channel in linked else None)
        released = [one] if one else linked
        unshared = not one and servers.shared_train(tx, train.server) == train.id
        if not (released or unshared):
            raise Refusal("This train is not linked or shared. `/gm link` and `/gm share` do that.")
        for channel in released:
            trains.unbind(tx, channel)
        if unshared:
            servers.share(tx, train.server, None)
        for channel in set(posts.touch_boards(tx, train.id)) - set(trains.channels(tx, train.id)):
            draft.work.outcome.posted.update(posts.retire_boards(tx, train.id, channel))
        told = [f"<#{channel}> no longer rides this train." for channel in released]
        draft.say(
            aside="\n".join([*told, *(["The server no longer shares this train."] if unshared else [])])
        )
        draft.commit()


class Share(Order, frozen=True):
    def describe(self, rider: Rider) -> str:
        return "share this train with the whole server"

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        tx, visit = draft.work.tx, rider.visit
        if not (visit.manager or servers.gm_role(tx, visit.server) in visit.roles):
            raise Refusal("Sharing a train with the whole server takes Manage Server or the GM role.")
        if shared := servers.shared_train(tx, visit.server):
            which = (
                "this train" if shared == draft.train.id else "another train, until its GM uses `/gm unlink`"
            )
            raise Refusal(f"The server already shares {which}.")
        servers.share(tx, visit.server, draft.train.id)
        draft.say("Every channel without a train of its own now rides this one.")
        draft.commit()


class Staff(Order, frozen=True):
    user: int
    name: str
    do: Literal["add", "remove", "hand-over"] = "add"

    def describe(self, rider: Rider) -> str:
        return f"take the GM's rights from {self.name}" if self.do == "remove" else f"make {self.name} a GM"

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        seats, seat = draft.train.running.seats, draft.train.seat(self.user)
        if self.do != "hand-over" and seat.gm == (self.do == "add"):
            raise Refusal(f"{self.name} is {'already' if seat.gm else 'not'} a GM of this train.")
        if self.do == "hand-over":
            for other in seats:
                other.gm = False
        seat.gm = self.do != "remove"
        if not any(other.gm or other.duellist for other in seats):
            raise Refusal("That would leave the train with no GM. Hand it over to someone instead.")
        told = {"add": "is now a GM of", "remove": "is no longer a GM of", "hand-over": "takes over"}[self.do]
        draft.say(aside=f"<@{self.user}> {told} this train.")
        draft.commit()
