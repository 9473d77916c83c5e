"""Orders that play the game: actions, answers, the next round, and undo."""

from typing import Self

import msgspec
from msgspec import field
from msgspec.structs import replace

from bot.play.context import Participant
from bot.play.editor import TrainEditor
from bot.play.orders.base import Order
from bot.rules.gm import roster, rounds
from bot.rules.model.events import Line, Question, Style
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.runtime.actions import Action, Call, Right, Value
from bot.rules.runtime.actors import calls_for, cast, cast_name, check_playable, controlled
from bot.rules.runtime.catalogue import actions_by_name, playable
from bot.rules.runtime.engine import public
from bot.rules.runtime.table import Caller
from bot.rules.text.wording import counted, listed
from bot.store import journal, posts, snapshots
from bot.store.posts import Body

_PLACING = ("car", "zone", "at", "hidden")


class Act(Order, frozen=True, tag="Act"):
    """One of the system's actions, or a shared step such as "gm place"."""

    name: str
    who: str | tuple[int, ...] | None = None
    """A name as it was typed, or the ids that a button carries."""
    args: dict[str, Value] = field(default_factory=dict)
    system: str = ""
    """The system whose command this was."""
    player: int | None = None
    """The user to play a character who is added or edited. Zero means the GM."""
    after: int | None = None
    """From a menu, the user's `Participant.stamp` when it opened, so that its buttons work only once."""
    round: int | None = None
    """From a button under a result, the round that it belongs to."""

    def action(self, participant: Participant) -> Action:
        if self.system:
            participant.check_system(self.system)
        if not (action := actions_by_name(participant.system).get(self.name)):
            raise Refusal("That action is not in this game any more. Tap Act for what is.")
        return action

    def needs_gm(self, participant: Participant) -> bool:
        action, seat = self.action(participant), participant.seat
        if action in playable(participant.system) and action.gm and not participant.opponent:
            check_playable(participant.scene, participant.caller(), action)
        if action.right in (Right.PLAY, Right.GM):
            return action.right is Right.GM
        joins_as_self = action.right is Right.JOIN and self.player == participant.context.user
        if self.player is not None and not joins_as_self:
            return True
        if not participant.train.duellists:
            return False
        if action.right is Right.EDIT:
            return not (seat.duellist and self.args.keys() <= {"ask"})
        placed = any(self.args.get(name) not in (None, False) for name in _PLACING)
        return placed or not seat.duellist or participant.scene.round > 0

    def describe(self, participant: Participant) -> str:
        if self.args.get("hidden"):
            return f"add {counted(int(self.args.get('count', 1)), 'hidden character')}"
        if self.name == roster.add_imported.name:
            recruits = msgspec.json.decode(str(self.args["recruits"]), type=list[Recruit])
            return f"add {listed(f'{one.name} ({one.sheet})' for one in recruits)}"
        command = self.name if " " in self.name else f"{participant.system.key} {self.name}"
        typed = (
            self.who
            if isinstance(self.who, str)
            else self.who and cast_name(self._cast(participant, participant.caller(gm=True)))
        )
        options = {"who": typed, **self.args, "player": "another" if self.player is not None else None}
        shown = " ".join(f"{name}: {value}" for name, value in options.items() if value is not None)
        return f"use `/{command}` {shown}".strip()

    def pinned(self, participant: Participant) -> Self:
        return replace(self, after=None)

    def calls(self, participant: Participant, caller: Caller) -> tuple[list[Anyone], list[Call]]:
        """Who acts, and the calls that they make."""
        action, args = self.action(participant), dict(self.args)
        if action in playable(participant.system):
            check_playable(participant.scene, caller, action)
        if self.player is not None:
            args["owner"] = self.player and participant.train.seat(self.player).number
        elif action.right is Right.JOIN and not participant.seat.gm:
            args["owner"] = participant.seat.number
        try:
            members = self._cast(participant, caller) if action.has_actor or self.who else []
            return members, calls_for(participant.system, participant.scene, caller, action, members, args)
        except Refusal as refusal:
            raise public(refusal, caller) from None

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        caller, action = participant.caller(gm=gm), self.action(participant)
        joins, plays = action.right is Right.JOIN, action in playable(participant.system)
        if self.after is not None and self.after < participant.seat.acted_in:
            raise Refusal("You have acted since that menu opened, so nothing was done. Tap Act again.")
        if self.after is not None and self.after < participant.stamp and not joins:
            raise Refusal("That menu was for a turn which is over, so nothing was done. Tap Act again.")
        if self.round not in (None, participant.scene.round):
            raise Refusal(f"That was for round {self.round}, which is over. Tap Act for what you can do now.")
        members, calls = self.calls(participant, caller)
        if action.peeks and editor.peek(calls, caller):
            return
        known = {who.id for who in participant.scene.characters}
        editor.run(calls, caller, act=plays or joins)
        if joins:
            members = [who for who in participant.scene.characters if who.id not in known]
        elif not plays:
            members = []
        if members and self.player in (None, participant.context.user):
            participant.seat.last_used = cast_name(members)
        editor.commit(played=plays or joins)

    def _cast(self, participant: Participant, caller: Caller) -> list[Anyone]:
        scene = participant.scene
        if opponent := participant.opponent:
            # With consent a duellist has the GM's rights, but still may not see the opponent's hidden fighters.
            known = [who for who in scene.characters if not (who.hidden and who.owner == opponent.number)]
            scene = replace(scene, characters=known)
        if not isinstance(self.who, tuple):
            acts = self.action(participant).acts
            return cast(participant.system, scene, caller, self.who, acts, participant.seat.last_used)
        if members := [who for who in controlled(scene, caller) if who.id in self.who]:
            return members
        raise Refusal("That character is not yours to play any more. Tap Act for your own.")


class Answer(Order, frozen=True, tag="Answer"):
    question: int
    key: str

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def open_to(self, participant: Participant) -> Question:
        pending = participant.train.running.pending
        if not pending or participant.train.running.question != self.question:
            raise Refusal("That question has been settled. See `/train show` for how things stand.")
        asked = participant.scene.character(pending.question.who)
        if asked not in controlled(participant.scene, participant.caller()):
            raise Refusal(f"That choice is {asked}'s. Wait for their player to answer.")
        return pending.question

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        self.open_to(participant)
        editor.answer(self.key)
        editor.commit(played=True)


class NextRound(Order, frozen=True, tag="NextRound"):
    round: int | None = None
    """The round that this is meant to end, so that two taps pass one round."""

    def describe(self, participant: Participant) -> str:
        return f"end round {participant.scene.round} now" if participant.scene.round else "start round 1 now"

    def pinned(self, participant: Participant) -> Self:
        return self if self.round is not None else replace(self, round=participant.scene.round)

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        before, pending = participant.scene.round, participant.train.running.pending
        if self.round not in (None, before):
            raise Refusal(
                f"That was for round {self.round}, and it is round {before} now. Use the newest board."
            )
        if pending and self.round is not None and Call(rounds.begin.name) in pending.calls:
            raise Refusal(f"Round {before} is already ending. `/gm next` takes the default answers.")
        if pending:
            editor.answer(pending.question.default, asking=False)
            editor.commit()
        if participant.scene.round == before and not (pending and participant.scene.result):
            editor.run([Call(rounds.next_round.name)], participant.caller(gm=True))
            editor.commit()
        if not editor.work.outcome.reply and participant.context.message is None:
            elsewhere = (
                "" if participant.context.channel in editor.work.outcome.posted else f" in <#{editor.home}>"
            )
            editor.say(
                aside=f"-# On to the next round{elsewhere}."
                if not participant.scene.result
                else "-# Game over."
            )


class Undo(Order, frozen=True, tag="Undo"):
    steps: int = 1
    revision: int | None = None
    """The revision that the asker was looking at."""

    def describe(self, participant: Participant) -> str:
        return "undo the last action" if self.steps == 1 else f"undo the last {self.steps} actions"

    def pinned(self, participant: Participant) -> Self:
        return self if self.revision is not None else replace(self, revision=participant.train.revision)

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        work, train = editor.work, editor.train
        if self.revision not in (None, train.revision):
            raise Refusal("Something has happened since, so nothing was undone. Look, then undo again.")
        if self.steps < 1:
            raise Refusal("Undo takes back 1 action or more.")
        undone: list[Line] = []
        for done in range(self.steps):
            if not (revision := train.running.undo_to or 0):
                left = f"only {counted(done, 'action')}" if done else "nothing"
                raise Refusal(f"There is {left} to undo.")
            undone += journal.page(work.tx, train.id, revision + 1).lines[:1]
            page = journal.page(work.tx, train.id, revision)
            train.running.undo_to = page.undo_to
        train.scene = snapshots.unpack(work.systems, page.snapshot)
        train.system = work.systems[train.scene.system]
        train.running.round_due = work.now + (train.running.every or 0)
        for channel in posts.cancel_unsent(work.tx, train.id, revision):
            editor.post(channel, Body(), board=True)
        editor.cancel_question()
        told = [Line(line.text, Style.NOTE) for line in undone if not line.secret]
        title = f"Undone: {counted(self.steps, 'action')}. It is round {train.scene.round}."
        editor.say(Line(title, Style.TITLE), *told)
        editor.commit()


class Show(Order, frozen=True, tag="Show"):
    """Bring the board, and any open question, to the foot of the channel."""

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        editor.post(editor.channel, Body(), board=True, question=editor.train.running.question, reply=True)
        if participant.seat.gm:
            hidden = [who for who in participant.scene.characters if who.hidden]
            where = participant.system.where
            editor.work.outcome.private += [
                Line(f"Hidden: {who.name}, {where(participant.scene, who)}") for who in hidden
            ]
        editor.save()
