"""Orders that play the game: actions, answers, the next round, and undo."""

from typing import Self

import msgspec
from msgspec import field
from msgspec.structs import replace

from bot.play import by_post, questions, solo, undo
from bot.play.context import Participant
from bot.play.editor import TrainEditor
from bot.play.orders import skipping
from bot.play.orders.base import Order
from bot.play.posting.announcer import Telling
from bot.play.self_play import schedule
from bot.rules.gm import roster, rounds
from bot.rules.model.events import Line, Question, Style
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone
from bot.rules.runtime.actions import Action, Call, Right, Value
from bot.rules.runtime.actors import calls_for, cast, cast_name, check_playable, controlled
from bot.rules.runtime.catalogue import actions_by_name, playable
from bot.rules.runtime.engine import named, public
from bot.rules.runtime.table import Caller
from bot.rules.text.wording import counted, listed
from bot.store import posts
from bot.store.database import Tx
from bot.store.posts import Body, Tap
from bot.store.records import OpenQuestion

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
    offered_in: int | None = None
    """From a button under a result, the revision that offered it."""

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
        duellists = {one.user for one in participant.train.duellists}
        takes_a_place = action.right is Right.JOIN or self.player is not None
        if duellists and takes_a_place and not (seat.duellist or seat.gm or self.player in duellists):
            raise Refusal("This train is a duel between two others. You can watch, or start one in a thread.")
        joins_as_self = action.right is Right.JOIN and self.player == participant.context.user
        if self.player is not None and not joins_as_self:
            return True
        if not duellists:
            return False
        if action.right is Right.EDIT:
            return not (seat.duellist and self.args.keys() <= {"ask"})
        placed = any(self.args.get(name) not in (None, False) for name in _PLACING)
        return placed or not seat.duellist or participant.scene.round > 0

    def describe(self, participant: Participant) -> str:
        if self.args.get("hidden"):
            return f"add {counted(int(self.args.get('count', 1)), 'hidden character')}"
        if self.secret(participant):
            return f"use `/{self.name}` on a hidden character"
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

    def secret(self, participant: Participant) -> bool:
        _, calls = self.calls(participant, participant.caller(gm=True))
        hidden = {who.id for who in participant.scene.characters if who.hidden}
        return bool(self.args.get("hidden")) or any(hidden & named(participant.system, one) for one in calls)

    def pinned(self, participant: Participant) -> Self:
        return replace(self, after=None, offered_in=None)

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
        self._check_fresh(editor, participant, action)
        solo.check_allowed(participant, action, self.args)
        members, calls = self.calls(participant, caller)
        if action.peeks and editor.peek(calls, caller):
            return
        known, round = {who.id for who in participant.scene.characters}, participant.scene.round
        editor.run(calls, caller, telling=self._telling(participant, action, members))
        if joins:
            members = [who for who in participant.scene.characters if who.id not in known]
            solo.welcome(editor, participant, members, str(self.args.get("sheet", "")))
        elif not plays:
            members = []
        if members and self.player in (None, participant.context.user):
            participant.seat.last_used = cast_name(members)
        if plays and participant.scene.round == round:
            by_post.note_acting(participant.train, members, editor.channel)
        if plays and (game := participant.train.running.game) and participant.seat.number not in game.played:
            game.played.append(participant.seat.number)
        editor.commit(played=plays or joins)
        if plays and self.after is not None and not editor.posts.added:
            # The tapped menu is still the last thing in the channel, so it can show what comes next.
            editor.work.outcome.ready.discard(participant.seat.number)

    def _check_fresh(self, editor: TrainEditor, participant: Participant, action: Action) -> None:
        """Refuse a button that was tapped before, or whose turn is over or was undone."""
        over = "That was for a turn which is over, so nothing was done. Tap Act for what you can do now."
        if self.round not in (None, participant.scene.round):
            when = f"round {self.round}" if self.round else "the set-up"
            raise Refusal(f"That was for {when}, which is over. Tap Act for what you can do now.")
        if self.after is not None and self.after < participant.seat.acted_in:
            raise Refusal("You have acted since that menu opened, so nothing was done. Tap Act again.")
        if self.after is not None and self.after < participant.stamp and action.right is not Right.JOIN:
            raise Refusal(over)
        if self.offered_in is None:
            return
        if action.passes and self.offered_in < participant.seat.turn_ended_in:
            raise Refusal(over)
        if not editor.posts.use_suggestion(self.offered_in, self.name, self.who):
            raise Refusal("That button has been used or taken back. Tap Act for what you can do now.")

    def _telling(self, participant: Participant, action: Action, members: list[Anyone]) -> Telling:
        train, seat = participant.train, participant.seat
        if action not in playable(participant.system):
            # A player can change their own wounds or chips, so in play the GM can take it back with one tap.
            checked = action.right is Right.EDIT and "sheet" in self.args and train.scene.round
            undo = Tap("Undo", "undo", [train.id, train.revision + 1])
            buttons = [undo] if checked and not (seat.gm or train.duellists) else []
            return Telling(act=action.right is Right.JOIN, buttons=buttons)
        players = [who for who in members if who.owner not in (None, seat.number) and not who.hidden]
        notes = (
            [Line(f"The GM acts for {listed(players, most=4)}.", Style.NOTE)] if players and seat.gm else []
        )
        notes += solo.note_options(participant, self.args)
        turn = f"{train.scene.round}:{members[0].group or members[0].id}" if members else ""
        return Telling(act=True, turn=turn, passes=action.passes, notes=notes)

    def _cast(self, participant: Participant, caller: Caller) -> list[Anyone]:
        scene = participant.scene
        if opponent := participant.opponent:
            # Consent gives a duellist the GM's rights, but no sight of the opponent's hidden fighters.
            known = [who for who in scene.characters if not (who.hidden and who.owner == opponent.number)]
            scene = replace(scene, characters=known)
        if not isinstance(self.who, tuple):
            acts = self.action(participant).acts
            return cast(participant.system, scene, caller, self.who, acts, participant.seat.last_used)
        if members := [who for who in controlled(scene, caller) if who.id in self.who]:
            return members
        raise Refusal("That is not your character to play. Tap Act for your own.")


class Answer(Order, frozen=True, tag="Answer"):
    question: int
    """Its id. Buttons that several people share give -N, for the user's own question of id N or less."""
    key: str

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def open_to(self, participant: Participant) -> Question:
        return self._asked(participant).pending.question

    def _asked(self, participant: Participant) -> OpenQuestion:
        train, seat = participant.train, participant.seat
        meant = [
            one for one in train.running.questions if one.id == self.question or one.id <= -self.question
        ]
        if not meant:
            raise Refusal("That question has been settled. See `/train show` for how things stand.")
        theirs = {who.id for who in controlled(train.scene, participant.caller())}
        if open_to_them := [one for one in meant if one.pending.question.who in theirs]:
            return min(
                open_to_them,
                key=lambda one: (
                    questions.seat_asked(train, one.pending.question) not in (None, seat.number),
                    all(choice.key != self.key for choice in one.pending.question.choices),
                ),
            )
        if self.question < 0:
            raise Refusal("None of those questions is yours, or you have answered it.")
        asked = train.scene.character(meant[0].pending.question.who)
        raise Refusal(f"That choice is {asked}'s. Wait for their player to answer.")

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        editor.answer(self.key, question=self._asked(participant))
        editor.commit(played=True)


class NextRound(Order, frozen=True, tag="NextRound"):
    round: int | None = None
    """The round that this is meant to end, so that two taps pass one round."""
    sure: bool = False
    """They have been warned of the questions that it skips."""

    def describe(self, participant: Participant) -> str:
        return f"end round {participant.scene.round} now" if participant.scene.round else "start round 1 now"

    def pinned(self, participant: Participant) -> Self:
        return replace(self, round=participant.scene.round if self.round is None else self.round, sure=True)

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        train, before = editor.train, participant.scene.round
        if self.round not in (None, before):
            raise Refusal(
                f"That was for round {self.round}, and it is round {before} now. Use the newest board."
            )
        skips = bool(train.running.pending)
        if skips and not self.sure and skipping.warn(editor, typed=self.round is None):
            return
        skipping.skip_all(editor)
        ends = train.scene.round == before and not (skips and train.scene.result)
        if ends and not train.scene.result and schedule.has_turns_left(train) and not train.running.paused:
            train.running.round_ending, train.running.bot_held = True, False
            editor.work.outcome.private.append(
                Line("The bot plays the turns it has left, and the round ends.")
            )
            editor.commit()
            return
        if ends:
            editor.run([Call(rounds.next_round.name)], participant.caller(gm=True))
            editor.commit()
        if not editor.work.outcome.reply and participant.context.message is None:
            here = participant.context.channel in editor.work.outcome.posted
            onwards = f"-# On to the next round{'' if here else f' in <#{editor.home}>'}."
            editor.say(aside="-# Game over." if train.scene.result else onwards)


class Undo(Order, frozen=True, tag="Undo"):
    steps: int = 1
    revision: int | None = None
    """The revision that the asker was looking at."""

    def needs_gm(self, participant: Participant) -> bool:
        return not participant.seat.player

    def describe(self, participant: Participant) -> str:
        return "undo the last action" if self.steps == 1 else f"undo the last {self.steps} actions"

    def details(self, tx: Tx, participant: Participant) -> list[Line]:
        headings = undo.plan(tx, participant.train, self.steps).headings
        return [Line("Something hidden" if line.secret else line.text, Style.NOTE) for line in headings]

    def pinned(self, participant: Participant) -> Self:
        return self if self.revision is not None else replace(self, revision=participant.train.revision)

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        if self.revision not in (None, editor.train.revision):
            raise Refusal("Something has happened since, so nothing was undone. Look, then undo again.")
        undo.take_back(editor, self.steps)
        editor.commit()


class Show(Order, frozen=True, tag="Show"):
    """Bring the board, and any open question, to the foot of the channel."""

    def needs_gm(self, participant: Participant) -> bool:
        return False

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        asking = posts.EVERY_QUESTION if questions.in_public(editor.train) else None
        editor.post(editor.channel, Body(), board=True, question=asking, reply=True)
        if participant.seat.gm:
            secrets = [one for one in editor.train.running.questions if one.pending.question.secret]
            editor.work.outcome.secret_questions = secrets
            hidden = [who for who in participant.scene.characters if who.hidden]
            where = participant.system.where
            editor.work.outcome.private += [
                Line(f"Hidden: {who.name}, {where(participant.scene, who)}") for who in hidden
            ]
        editor.save()
