"""A train while one transaction changes it: runs rules, files their posts, and saves a revision."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from msgspec import structs

from bot.play import questions
from bot.play.context import Participant
from bot.play.posting import endings
from bot.play.posting.announcer import Announcer, Telling
from bot.play.posting.post_writer import PostWriter
from bot.play.questions import Told
from bot.play.scheduling import turn_pings
from bot.play.self_play import schedule
from bot.play.unit_of_work import UnitOfWork
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.table import Caller
from bot.rules.text import secrecy
from bot.store import journal, posts, snapshots, trains
from bot.store.posts import Body
from bot.store.records import Deferred, OpenQuestion, Seat, Train

_BRIEFED_REVISIONS = 50


class TrainEditor:
    def __init__(self, work: UnitOfWork, train: Train, participant: Participant | None = None) -> None:
        self.work, self.train, self.participant = work, train, participant
        self.posts = PostWriter(work, train, participant)
        self.called: list[int] = []
        """The seats that have been pinged for their turn."""
        self._lines: list[Line] = []
        self._timers = train.timers
        self._ending = endings.state(train)

    # Running rules

    def run(
        self, calls: Sequence[Call], caller: Caller, *, act: bool = False, telling: Telling | None = None
    ) -> None:
        """Play one whole action, or if it depends on an open question, keep it until that is answered."""
        train, telling = self.train, telling or Telling(act=act)
        if questions.must_wait(train, calls, caller):
            train.running.backlog.append(Deferred(list(calls), caller, self.channel, act=telling.act))
            waiting = f"Accepted. It will be played once {questions.waiting_for(train)} has answered."
            self.work.outcome.private.append(Line(waiting))
            return
        if any(engine.names_hidden(train.system, train.scene, call) for call in calls):
            telling = replace(telling, discreet=True)
        result = engine.run(train.system, train.scene, calls, caller, self.work.rng)
        # Actions that overlap a question are undone together with the action that asked it.
        if not train.running.pending:
            self.begin_action()
        self.accept(result, caller, telling)

    def play_on(self, calls: Sequence[Call], telling: Telling | None = None) -> None:
        """Play calls that follow from an action, and are undone with it."""
        result = engine.run(self.train.system, self.train.scene, calls, Caller(), self.work.rng)
        self.accept(result, Caller(), telling or Telling())

    def accept(self, result: engine.Result, caller: Caller, telling: Telling) -> None:
        """Take what came of an action, and post it."""
        told, round = Told(questions.new_thread(self.train)), self.train.scene.round
        questions.accept(self.train, result, told, self.work.rng, self.work.now)
        self._record(told, caller, round)
        Announcer(self.posts, told).action(telling)
        self._lines += telling.notes

    def peek(self, calls: Sequence[Call], caller: Caller) -> bool:
        """Answer calls that only look, such as at a hand of cards. That is no action, and always works."""
        train = self.train
        try:
            result = engine.run(train.system, train.scene, calls, caller, Random())
        except Refusal:
            return False
        if result.lines or result.pending or result.scene != train.scene:
            return False
        self.work.outcome.private += [Line(whisper) for whisper in result.whispers]
        self.work.outcome.train = train
        return True

    def answer(self, key: str, *, asking: bool = True, question: OpenQuestion | None = None) -> None:
        """Answer a question, by default the oldest. Without `asking`, the rest of its thread goes unasked."""
        train, work = self.train, self.work
        asked = question or train.running.questions[0]
        told, round = Told(asked.thread), train.scene.round
        aware = [
            questions.seat_asked(train, one.pending.question)
            for one in questions.in_thread(train, told.thread)
        ]
        questions.answer(train, asked, key, told, work.rng, work.now)
        while not asking and (later := questions.in_thread(train, told.thread)):
            key = questions.unanswered_choice(train, later[0].pending.question).key
            questions.answer(train, later[0], key, told, work.rng, work.now)
        self._record(told, asked.pending.caller, round)
        Announcer(self.posts, told, aware).answer()

    def begin_action(self) -> None:
        """Mark the revision that an undo goes back to."""
        train = self.train
        if train.running.pending:
            raise Refusal(
                f"The table is waiting for {questions.waiting_for(train)} to answer. "
                "`/train show` brings the question back."
            )
        train.running.undo_to = train.revision

    def cancel_question(self) -> None:
        """Withdraw every open question, and drop what was waiting for them."""
        running = self.train.running
        too = (
            ", with the actions that waited for it" if any(not one.thread for one in running.backlog) else ""
        )
        running.questions, running.backlog = [], []
        note = f"The question was withdrawn{too}."
        for post in posts.asking(self.work.tx, self.train.id):
            post.body.lines.append(Line(note, Style.NOTE, lasting=True))
            post.question = None
            self.posts.revise(post)

    def redraw_question(self) -> None:
        for post in posts.asking(self.work.tx, self.train.id):
            self.posts.revise(post)

    def begin_afresh(self) -> None:
        """Note that a round has begun or the scene was swapped: the timer restarts and open menus lapse."""
        running = self.train.running
        running.round_due, running.menus_from = self.work.now + (running.every or 0), self.train.revision + 1
        running.round_ending = running.bot_held = False
        if running.game:
            running.game.ready = []

    def _record(self, told: Told, caller: Caller, round_before: int) -> None:
        train = self.train
        if train.scene.round != round_before:
            self.begin_afresh()
        self._lines += told.lines
        self._pass_on_whispers(told, caller)
        if self.participant and self.participant.seat.gm:
            asked = questions.in_thread(train, told.thread)
            self.work.outcome.secret_questions = [one for one in asked if one.pending.question.secret]

    def _pass_on_whispers(self, told: Told, caller: Caller) -> None:
        """They are for the caller, who need not be the user at the keyboard."""
        seat = self.participant.seat if self.participant else None
        if seat and seat.number == caller.user and seat.gm and caller.gm and not told.lines:
            # Logged, so that an undo can say what it takes back. The GM's briefing delivers them.
            self._lines += [Line(whisper, secret=True) for whisper in told.whispers]
        elif seat and caller.user in (None, seat.number):
            self.work.outcome.private += [Line(whisper) for whisper in told.whispers]
        elif caller.user:
            self.train.running.seats[caller.user - 1].unread += told.whispers

    def _play_deferred(self, waited: Deferred) -> None:
        try:
            self.run(waited.calls, waited.caller, telling=Telling(act=waited.act, channel=waited.channel))
        except Refusal as refusal:
            why = f"Your action that waited for a question could not be played: {refusal}"
            if seat := waited.caller.user:
                self.train.running.seats[seat - 1].unread.append(secrecy.masked(why))
                missed = Line(
                    "An action that waited is no longer possible. Tap Act to see why.", lasting=True
                )
                self.log(missed)
                self.post(waited.channel, Body([missed], pings=[] if waited.caller.gm else [seat], act=True))

    # Posts

    @property
    def channel(self) -> int:
        """Where a result belongs: with the command, or else at the train's home."""
        return self.posts.channel

    @property
    def home(self) -> int:
        return self.posts.home

    def say(self, *lines: Line | str, aside: str = "", board: bool = False, lasting: bool = True) -> None:
        """Tell the table something that is no rule's doing, and log it. An undo leaves what is `lasting`."""
        said = [Line(line) if isinstance(line, str) else line for line in lines]
        said = [structs.replace(line, lasting=lasting) for line in said]
        self.log(*said)
        self.post(self.channel, Body(said, aside=aside), board=board, reply=True)

    def log(self, *lines: Line) -> None:
        self._lines += lines

    def post(
        self,
        channel: int,
        body: Body,
        *,
        board: bool = False,
        question: int | None = None,
        reply: bool = False,
    ) -> None:
        self.posts.add(channel, body, board=board, question=question, reply=reply)

    # Saving

    def commit(self, *, played: bool = False, by_bot: bool = False) -> None:
        """Write the next revision: its snapshot, its page of the journal, and what follows from them.

        `played` says that the participant moved the game on, which is what ends a duellist's silence.
        """
        work, train, running = self.work, self.train, self.train.running
        seat = self.participant.seat if self.participant else None
        if train.scene.result and (running.pending or running.backlog):
            self.cancel_question()
        if (ending := endings.state(train)) != self._ending:
            self._ending = ending
            endings.announce(self.posts)
        train.revision += 1
        if self.participant:
            self.participant.note_action(work.now, played=played)
        snapshot = snapshots.pack(train.scene)
        journal.append(work.tx, train, self._lines, snapshot)
        if any(line.secret for line in self._lines):
            running.last_secret = train.revision
        self._lines = []
        if running.backlog and not running.pending:
            trains.save(work.tx, train, snapshot)
            self._play_deferred(running.backlog.pop(0))
            self.commit(played=played)
            return
        running.bot_due = schedule.due(train, work.now, after_bot=by_bot)
        if running.game:
            running.game.moved_at = work.now
            work.outcome.ready = turn_pings.newly_ready(train, running.game, seat if played else None)
        turn_pings.note_turns(train)
        if call := turn_pings.call_next(work, train, seat, played=played):
            turn_pings.send(self.posts, call)
            self.called += call.called
        work.outcome.redrawn.update(posts.touch_boards(work.tx, train.id))
        posts.prune(work.tx, train.id, train.revision)
        self.save(snapshot)

    def save(self, snapshot: bytes | None = None) -> None:
        """Write the train as it is, with no new revision."""
        work, train, outcome = self.work, self.train, self.work.outcome
        if self.participant:
            self._deliver_notices(self.participant.seat)
        trains.save(work.tx, train, snapshot or snapshots.pack(train.scene))
        if (timers := train.timers) != self._timers:
            trains.set_timers(work.tx, train.id, timers)
            outcome.due = min([*timers.values(), *filter(None, [outcome.due])], default=None)
        self._timers, outcome.train = timers, train

    def _deliver_notices(self, seat: Seat) -> None:
        """Tell a user what has waited for them. For a GM that is every secret since their last command."""
        tx, train, outcome = self.work.tx, self.train, self.work.outcome
        if train.running.notices:
            outcome.notices += train.running.notices
            outcome.posted.update(posts.waiting_channels(tx, train.id))
            train.running.notices = []
        outcome.private += [Line(text) for text in seat.unread]
        seat.unread = []
        if seat.gm and train.running.last_secret > seat.briefed_to:
            since = max(seat.briefed_to, train.running.last_secret - _BRIEFED_REVISIONS)
            lines = journal.lines_after(tx, train.id, since)
            outcome.private += [line for line in lines if line.secret and not line.undone]
            seat.briefed_to = train.revision
