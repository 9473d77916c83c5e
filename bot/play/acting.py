"""Orders that play the game: actions, answers, the next round, and undo."""

from typing import Self

import msgspec
from msgspec import field
from msgspec.structs import replace

from bot.play.draft import Draft
from bot.play.orders import Order
from bot.play.visit import Rider
from bot.rules import roster, rounds
from bot.rules.actions import Action, Call, Value
from bot.rules.casting import calls_for, cast, cast_name, check_playable, controlled
from bot.rules.engine import public, repertoire
from bot.rules.events import Line, Question, Style
from bot.rules.refusal import Refusal, counted, listed
from bot.rules.system import Anyone, Recruit
from bot.rules.table import Caller
from bot.store import journal, posts, snapshots
from bot.store.posts import Body

_JOINING = (roster.add, roster.add_imported)
_PLAYERS_OWN = (*_JOINING, roster.edit, roster.remove)


class Act(Order, frozen=True):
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
    """From a menu, the revision of the user's last action when it opened, so that two taps act once."""
    round: int | None = None
    """From a button under a result, the round that it belongs to."""

    def action(self, rider: Rider) -> Action:
        if self.system:
            rider.check_system(self.system)
        if not (action := repertoire(rider.system).get(self.name)):
            raise Refusal("That action is not in this game any more. Tap Act for what is.")
        return action

    def needs_gm(self, rider: Rider) -> bool:
        action = self.action(rider)
        if action in rider.system.actions:
            if action.gm and not rider.opponent:
                check_playable(rider.scene, rider.caller(), action)
            return action.gm
        if action not in _PLAYERS_OWN or self.player not in (None, rider.visit.user):
            return True
        if action is roster.edit and self.player is not None:
            return True
        if not rider.train.duellists:
            return False
        if action is roster.edit:
            return not (rider.seat.duellist and self.args.keys() <= {"ask"})
        placed = any(self.args.get(name) not in (None, False) for name in ("car", "zone", "at", "hidden"))
        return placed or not rider.seat.duellist or rider.scene.round > 0

    def describe(self, rider: Rider) -> str:
        if self.args.get("hidden"):
            return f"add {counted(int(self.args.get('count', 1)), 'hidden character')}"
        if self.name == roster.add_imported.name:
            recruits = msgspec.json.decode(str(self.args["recruits"]), type=list[Recruit])
            return f"add {listed(f'{one.name} ({one.sheet})' for one in recruits)}"
        command = self.name if " " in self.name else f"{rider.system.key} {self.name}"
        typed = (
            self.who
            if isinstance(self.who, str)
            else self.who and cast_name(self._cast(rider, rider.caller(gm=True)))
        )
        options = {"who": typed, **self.args, "player": "another" if self.player is not None else None}
        shown = " ".join(f"{name}: {value}" for name, value in options.items() if value is not None)
        return f"use `/{command}` {shown}".strip()

    def pinned(self, rider: Rider) -> Self:
        return replace(self, after=None)

    def calls(self, rider: Rider, caller: Caller) -> tuple[list[Anyone], list[Call]]:
        """Who acts, and the calls that they make."""
        action, args = self.action(rider), dict(self.args)
        if action in rider.system.actions:
            check_playable(rider.scene, caller, action)
        if self.player is not None:
            args["owner"] = self.player and rider.train.seat(self.player).number
        elif action in _JOINING and not rider.seat.gm:
            args["owner"] = rider.seat.number
        try:
            members = self._cast(rider, caller) if action.has_actor or self.who else []
            return members, calls_for(rider.system, rider.scene, caller, action, members, args)
        except Refusal as refusal:
            raise public(refusal, caller) from None

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        if self.after not in (None, rider.seat.acted_in):
            raise Refusal("You have acted since that menu opened, so nothing was done. Tap Act again.")
        if self.round not in (None, rider.scene.round):
            raise Refusal(f"That was for round {self.round}, which is over. Tap Act for what you can do now.")
        caller, action = rider.caller(gm=gm), self.action(rider)
        members, calls = self.calls(rider, caller)
        if action.peeks and draft.peek(calls, caller):
            return
        known = {who.id for who in rider.scene.characters}
        plays = action in _JOINING or action in rider.system.actions
        draft.run(calls, caller, act=plays)
        if action in _JOINING:
            members = [who for who in rider.scene.characters if who.id not in known]
        elif action not in rider.system.actions:
            members = []
        if members and self.player in (None, rider.visit.user):
            rider.seat.last_used = cast_name(members)
        draft.commit(played=plays)

    def _cast(self, rider: Rider, caller: Caller) -> list[Anyone]:
        scene = rider.scene
        if opponent := rider.opponent:
            # Consent lends a duellist the GM's hand, but not a sight of what their opponent has hidden.
            known = [who for who in scene.characters if not (who.hidden and who.owner == opponent.number)]
            scene = replace(scene, characters=known)
        if not isinstance(self.who, tuple):
            acts = self.action(rider).acts
            return cast(rider.system, scene, caller, self.who, acts, rider.seat.last_used)
        if members := [who for who in controlled(scene, caller) if who.id in self.who]:
            return members
        raise Refusal("That character is not yours to play any more. Tap Act for your own.")


class Answer(Order, frozen=True):
    question: int
    key: str

    def needs_gm(self, rider: Rider) -> bool:
        return False

    def open_to(self, rider: Rider) -> Question:
        pending = rider.train.running.pending
        if not pending or rider.train.running.question != self.question:
            raise Refusal("That question has been settled. See `/train show` for how things stand.")
        asked = rider.scene.character(pending.question.who)
        if asked not in controlled(rider.scene, rider.caller()):
            raise Refusal(f"That choice is {asked}'s. Wait for their player to answer.")
        return pending.question

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        self.open_to(rider)
        draft.answer(self.key)
        draft.commit(played=True)


class NextRound(Order, frozen=True):
    round: int | None = None
    """The round that this is meant to end, so that two taps pass one round."""

    def describe(self, rider: Rider) -> str:
        return f"end round {rider.scene.round} now" if rider.scene.round else "start round 1 now"

    def pinned(self, rider: Rider) -> Self:
        return self if self.round is not None else replace(self, round=rider.scene.round)

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        before, pending = rider.scene.round, rider.train.running.pending
        if self.round not in (None, before):
            raise Refusal(
                f"That was for round {self.round}, and it is round {before} now. Use the newest board."
            )
        if pending and self.round is not None and Call(rounds.begin.name) in pending.calls:
            raise Refusal(f"Round {before} is already ending. `/gm next` takes the default answers.")
        if pending:
            draft.answer(pending.question.default, asking=False)
            draft.commit()
        if rider.scene.round == before and not (pending and rider.scene.result):
            draft.run([Call(rounds.next_round.name)], rider.caller(gm=True))
            draft.commit()
        if not draft.work.outcome.reply and rider.visit.message is None:
            elsewhere = "" if rider.visit.channel in draft.work.outcome.posted else f" in <#{draft.home}>"
            draft.say(
                aside=f"-# On to the next round{elsewhere}." if not rider.scene.result else "-# Game over."
            )


class Undo(Order, frozen=True):
    steps: int = 1
    revision: int | None = None
    """The revision that the asker was looking at."""

    def describe(self, rider: Rider) -> str:
        return "undo the last action" if self.steps == 1 else f"undo the last {self.steps} actions"

    def pinned(self, rider: Rider) -> Self:
        return self if self.revision is not None else replace(self, revision=rider.train.revision)

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        work, train = draft.work, draft.train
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
            draft.post(channel, Body(), board=True)
        draft.cancel_question()
        told = [Line(line.text, Style.NOTE) for line in undone if not line.secret]
        title = f"Undone: {counted(self.steps, 'action')}. It is round {train.scene.round}."
        draft.say(Line(title, Style.TITLE), *told)
        draft.commit()


class Show(Order, frozen=True):
    """Bring the board, and any open question, to the foot of the channel."""

    def needs_gm(self, rider: Rider) -> bool:
        return False

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        draft.post(draft.channel, Body(), board=True, question=draft.train.running.question, reply=True)
        if rider.seat.gm:
            hidden = [who for who in rider.scene.characters if who.hidden]
            where = rider.system.where
            draft.work.outcome.private += [
                Line(f"Hidden: {who.name}, {where(rider.scene, who)}") for who in hidden
            ]
        draft.save()
