"""Orders that play a ruling: the GM's checks and effects, and the attempts that players propose."""

from bot.play.context import Participant
from bot.play.editor import TrainEditor
from bot.play.orders.base import Order
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Anyone
from bot.rules.rulings import checks, conditions
from bot.rules.rulings.calls import check_calls, proposal_call
from bot.rules.rulings.drafting import Draft
from bot.rules.runtime.actions import Call
from bot.rules.runtime.actors import controlled
from bot.rules.text.names import tidy
from bot.store.attempts import Attempt, Stage

ATTEMPTS = 20
"""How many proposals a train keeps."""
_GONE = "That has been played or withdrawn. `/try` proposes something new."


class Check(Order, frozen=True, tag="Check"):
    """`/scene check`, or with no trait `/scene effect`."""

    who: str
    ruling: Ruling
    against: str = ""

    def describe(self, participant: Participant) -> str:
        opposed = self.against and f", against {self.against}"
        return f"rule on {self.who}{opposed}: {checks.stakes_text(self.ruling)}"

    def calls(self, participant: Participant) -> list[Call]:
        system, scene, sees_all = participant.system, participant.scene, not participant.seat.duellist
        return check_calls(system, scene, self.who, self.ruling, against=self.against, gm=sees_all)

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        editor.run(self.calls(participant), participant.caller(gm=gm))
        editor.commit()


class PlayAttempt(Order, frozen=True, tag="PlayAttempt"):
    """Roll an attempt as it was ruled. The GM may do so straight from the form."""

    attempt: int

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        attempt = own_attempt(participant, self.attempt)
        if attempt.stage is Stage.ASKED and not participant.seat.gm:
            raise Refusal("The GM is changing that ruling. Wait for the new one.")
        calls = [call_for(participant, attempt), *_resumption(participant, attempt)]
        attempt.stage = Stage.PLAYED
        editor.run(calls, participant.caller(), act=True)
        editor.commit(played=True)


class DropAttempt(Order, frozen=True, tag="DropAttempt"):
    """The player backs out, or the GM says no. A round that was waiting for it goes on."""

    attempt: int

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        attempt = own_attempt(participant, self.attempt)
        participant.train.running.attempts.remove(attempt)
        if calls := _resumption(participant, attempt):
            editor.run(calls, participant.caller(gm=True), act=True)
            editor.commit(played=True)
        else:
            editor.save()


def has_gm(participant: Participant) -> bool:
    return any(seat.gm and seat.user for seat in participant.train.running.seats)


def propose(participant: Participant, who: Anyone, what: str, *, declared: bool = False) -> Attempt:
    """A character has one proposal at a time, so a new one replaces theirs. Its id is the interaction's."""
    system, scene, running = participant.system, participant.scene, participant.train.running
    if not has_gm(participant):
        raise Refusal("This game has no GM to rule on that. Tap Act for what the rules allow.")
    participant.check_not_over()
    if not (what := tidy(what)) or len(what) > limits.TEXT_LENGTH:
        raise Refusal(f"Say what they try, in at most {limits.TEXT_LENGTH} characters.")
    if not (declared or system.able(scene, who)):
        raise Refusal(f"{who} is out of the fight, and can try nothing.")
    conditions.need_free(system, who)
    others = [one for one in running.attempts if one.who != who.id and scene.character(one.who)]
    if len(others) >= ATTEMPTS:
        others = [one for one in others if one.stage is not Stage.PLAYED]
    if len(others) >= ATTEMPTS:
        raise Refusal(f"{ATTEMPTS} proposals are waiting, which is the limit. Let the GM catch up.")
    guess = Draft.guess(system, scene, who, what)
    targets = [target.id for target in guess.targets]
    attempt = Attempt(participant.context.interaction, who.id, what, guess.ruling, targets, declared=declared)
    running.attempts = [*others, attempt]
    return attempt


def waiting(participant: Participant) -> list[Attempt]:
    """The attempts that this user could rule on, or roll."""
    scene, gm = participant.scene, participant.seat.gm
    mine = {who.id for who in controlled(scene, participant.caller())}
    wanted = Stage.ASKED if gm else Stage.RULED
    attempts = participant.train.running.attempts
    return [one for one in attempts if one.stage is wanted and one.who in mine and not one.declared]


def find_attempt(participant: Participant, id: int, *, played: bool = False) -> Attempt:
    attempt = next((one for one in participant.train.running.attempts if one.id == id), None)
    if (
        not (attempt and participant.scene.character(attempt.who))
        or (attempt.stage is Stage.PLAYED) != played
    ):
        raise Refusal(_GONE)
    return attempt


def own_attempt(participant: Participant, id: int) -> Attempt:
    attempt = find_attempt(participant, id)
    who = participant.scene.character(attempt.who)
    if who not in controlled(participant.scene, participant.caller()):
        raise Refusal(f"That is for {who}'s player to decide.")
    return attempt


def draft_of(participant: Participant, attempt: Attempt) -> Draft:
    scene = participant.scene
    who = scene.character(attempt.who)
    assert who
    targets = [target for id in attempt.targets if (target := scene.character(id))]
    return Draft(participant.system, scene, who, attempt.what, attempt.ruling, targets)


def call_for(participant: Participant, attempt: Attempt) -> Call:
    draft = draft_of(participant, attempt)
    if attempt.targets and not draft.targets:
        raise Refusal("Whoever that was aimed at has left the scene. `/try` proposes something new.")
    return proposal_call(
        draft.system, draft.scene, draft.who, draft.what, draft.ruling, draft.targets, paid=attempt.declared
    )


def _resumption(participant: Participant, attempt: Attempt) -> list[Call]:
    """What goes on with a round that has stopped for this attempt."""
    referee = participant.system.referee
    if not (attempt.declared and referee.resume):
        return []
    if not ((awaited := referee.awaited(participant.scene)) and awaited[0].id == attempt.who):
        raise Refusal("The round has gone on since, and no longer waits for that.")
    return [Call(referee.resume.name)]
