"""How a duel ends other than by its rules, and how it is played again."""

from bot.play.context import Participant, RequestContext
from bot.play.editor import TrainEditor
from bot.play.orders import consent
from bot.play.orders.base import Order
from bot.play.orders.lifecycle import Start, check_may_start, forfeit
from bot.play.scheduling import turn_pings
from bot.play.unit_of_work import UnitOfWork
from bot.rules.model import options
from bot.rules.model.refusal import Refusal
from bot.rules.text.durations import duration_text
from bot.store.records import Paused, Seat, Train

_OFFER_SECONDS = 60


class Concede(Order, frozen=True, tag="Concede"):
    def needs_gm(self, participant: Participant) -> bool:
        return False

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        forfeit(editor, participant.seat, _opponent(participant), "concedes")


class Claim(Order, frozen=True, tag="Claim"):
    """Win against an opponent who has kept the game waiting for too long."""

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        train, opponent = editor.train, _opponent(participant)
        if train.running.paused is Paused.BY_GM:
            raise Refusal("The clock is paused. `/gm resume` starts it again, and needs no consent.")
        if _holds_up(train, participant.seat, opponent):
            raise Refusal("The game is waiting for you, not for your opponent. Play on, or `/train concede`.")
        if consent.awaits(editor.work, train, participant.context.user):
            raise Refusal("Your opponent is waiting for you to accept or decline a request. Do that first.")
        since = train.running.awaited_since if train.running.awaited == opponent.number else 0
        left = max(opponent.acted_at, since) + options.CLAIM_AFTER(train.scene) - editor.work.now
        if left > 0 and not train.scene.result:
            raise Refusal(
                f"Your opponent still has {duration_text(round(left))} to act. Claim the game then."
            )
        forfeit(editor, opponent, participant.seat, "has fallen silent")


def _holds_up(train: Train, seat: Seat, opponent: Seat) -> bool:
    fielded = {who.owner for who in train.scene.characters}
    if opponent.number not in fielded:
        return False
    return seat.number not in fielded or {who.owner for who in turn_pings.waited_for(train)} == {seat.number}


def _opponent(participant: Participant) -> Seat:
    if not participant.opponent:
        raise Refusal("That is for the two players of a duel. A GM ends a train with `/gm end`.")
    return participant.opponent


def rematch(work: UnitOfWork, context: RequestContext) -> None:
    """Invite the same opponent to the same scene."""
    participant = work.participant(context)
    train, opponent, running = participant.train, participant.opponent, participant.train.running
    if not (opponent and opponent.user):
        raise Refusal("A rematch is for the two who played. `/train start` begins a duel of your own.")
    if not train.scene.result:
        raise Refusal("This duel is not over. Play on, or `/train concede`.")
    if running.rematch_offered_at > work.now - _OFFER_SECONDS:
        raise Refusal("A rematch has just been offered. Its invitation is below.")
    check_may_start(work, context)
    running.rematch_offered_at = work.now
    TrainEditor(work, train).save()
    consent.invite(work, context, Start(train.system.key, running.preset, running.speed), opponent.user)
