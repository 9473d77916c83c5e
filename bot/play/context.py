"""Who is asking, where, and what that lets them do."""

from dataclasses import dataclass
from functools import cached_property

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.store import former_ids, trains
from bot.store.database import Tx
from bot.store.records import Seat, Train
from bot.store.snapshots import Systems


@dataclass(frozen=True)
class RequestContext:
    """One interaction, with what Discord says of its user at that moment."""

    interaction: int
    server: int
    channel: int
    user: int
    name: str = ""
    parent: int | None = None
    """In a thread, its channel."""
    manager: bool = False
    roles: frozenset[int] = frozenset()
    train: int | None = None
    """The train that a tapped button was made for."""
    message: int | None = None
    """The message that held that button."""


@dataclass(frozen=True)
class Participant:
    """A user at a train."""

    train: Train
    context: RequestContext

    @property
    def system(self) -> AnySystem:
        return self.train.system

    @property
    def scene(self) -> AnyScene:
        return self.train.scene

    @cached_property
    def seat(self) -> Seat:
        return self.train.seat(self.context.user)

    @property
    def directs(self) -> bool:
        """Whether `/gm` is theirs to use. Manage Server gives that, except to players who have no GM."""
        return self.seat.gm or (self.context.manager and not (self.seat.duellist or self.seat.player))

    @property
    def opponent(self) -> Seat | None:
        others = [seat for seat in self.train.duellists if seat is not self.seat]
        return others[0] if self.seat.duellist and others else None

    @property
    def stamp(self) -> int:
        """For a menu's buttons. It goes up when they act, when their turn or the round ends, and on undo."""
        return max(self.seat.acted_in, self.seat.turn_ended_in, self.train.running.menus_from)

    def check_not_over(self) -> None:
        if self.scene.result:
            raise Refusal(f"The game is over. {self.scene.result}")

    def check_not_asked(self) -> None:
        """Refuse someone who has a question to answer first."""
        for asked in self.train.running.questions:
            if (who := self.scene.character(asked.pending.question.who)) and who.owner == self.seat.number:
                raise Refusal(
                    f"The table is waiting for {who} to answer. `/train show` brings the question back."
                )

    def note_action(self, now: float, *, played: bool) -> None:
        """Record that the train's latest revision is theirs."""
        seat = self.seat
        seat.acted_in, self.train.running.idle_rounds = self.train.revision, 0
        if played:
            seat.acted_at, seat.channel, seat.parent = now, self.context.channel, self.context.parent
            self.train.running.bot_held = False
            if game := self.train.running.game:
                game.last_player = seat.number

    def caller(self, *, gm: bool = False) -> Caller:
        return Caller(self.seat.number, gm or self.seat.gm, self.context.name)

    def check_directs(self) -> None:
        """Let through whoever may use `/gm`, if need be with an opponent's consent."""
        if self.train.running.game and not self.directs:
            raise Refusal("This game has no GM. Its players can undo, pause, export and end it, and no more.")
        if self.train.duellists and not (self.directs or self.opponent):
            raise Refusal("This train is a duel between two others. You can watch, or start one in a thread.")
        if not (self.directs or self.opponent):
            raise Refusal("Only this train's GM can do that. Ask them, or someone with Manage Server.")

    def check_system(self, key: str) -> None:
        if key != self.system.key:
            raise Refusal(f"This train plays {self.system.title}. Use `/{self.system.key}` instead.")


def find_train(tx: Tx, systems: Systems, context: RequestContext, *, or_ended: bool = False) -> Train:
    id = trains.find(tx, context.server, context.channel, context.parent)
    if (
        context.train
        and context.train != id
        and id not in former_ids.renumbered(tx, context.server, "trains", context.train)
    ):
        raise Refusal(
            "That button's train has ended or left this channel. See `/train show` for what runs now."
        )
    if not id and or_ended:
        id = trains.last_started_in(tx, context.channel, context.parent)
    if not (id and (train := trains.load(tx, systems, id))):
        raise Refusal("No train runs in this channel. Start one with `/train start`.")
    return train
