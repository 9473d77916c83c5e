"""A train while one transaction changes it: runs rules, files their posts, and saves a revision."""

from collections.abc import Sequence
from random import Random

from bot.play.context import Participant
from bot.play.scheduling import turn_pings
from bot.play.unit_of_work import UnitOfWork
from bot.rules.model import options
from bot.rules.model.events import Line, Style, Suggestion
from bot.rules.model.refusal import Refusal
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.table import Caller
from bot.store import journal, posts, snapshots, trains
from bot.store.posts import Body, Post
from bot.store.records import Seat, Train

_BRIEFED_REVISIONS = 50


class TrainEditor:
    def __init__(self, work: UnitOfWork, train: Train, participant: Participant | None = None) -> None:
        self.work, self.train, self.participant = work, train, participant
        self._lines: list[Line] = []
        self._timers = train.timers

    # Running rules

    def run(self, calls: Sequence[Call], caller: Caller, *, act: bool = False) -> None:
        """Play one whole action, which undo can take back. `act` puts an Act button under its result."""
        train = self.train
        self.begin_action()
        secretive = any(engine.names_hidden(train.system, train.scene, call) for call in calls)
        result = engine.run(train.system, train.scene, calls, caller, self.work.rng)
        first, *rounds = self._accept(result)
        question = train.running.question
        if first or (question and not rounds):
            body = Body(first, [] if rounds else result.suggestions, act=act and not rounds)
            # Discord lets anyone read the options of a command that was answered in public.
            discreet = secretive or result.whispers
            self.post(self.channel, body, question=None if rounds else question, reply=not discreet)
        self._announce(rounds, result.suggestions)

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
        return True

    def answer(self, key: str, *, asking: bool = True) -> None:
        """Answer the open question. What follows is added to the posts that asked it."""
        train, tx = self.train, self.work.tx
        assert train.running.pending
        result = engine.resume(
            train.system, train.scene, train.running.pending, key, self.work.rng, asking=asking
        )
        first, *rounds = self._accept(result)
        question = None if rounds else train.running.question
        asked_in = posts.asking(tx, train.id)
        for post in asked_in:
            post.body.lines += first
            post.body.suggestions += result.suggestions
            self._revise(post, question)
        if not asked_in and (first or question):
            self.post(self.channel, Body(first, result.suggestions), question=question)
        self._announce(rounds, [])

    def begin_action(self) -> None:
        train = self.train
        if pending := train.running.pending:
            awaited = train.scene.character(pending.question.who)
            raise Refusal(
                f"The table is waiting for {awaited} to answer. `/train show` brings the question back."
            )
        train.running.undo_to = train.revision

    def cancel_question(self) -> None:
        self.train.running.pending = self.train.running.question = None
        for post in posts.asking(self.work.tx, self.train.id):
            post.body.lines.append(Line("The question was withdrawn.", Style.NOTE))
            self._revise(post, None)

    def redraw_question(self) -> None:
        for post in posts.asking(self.work.tx, self.train.id):
            self._revise(post, post.question)

    def _accept(self, result: engine.Result) -> list[list[Line]]:
        """Take a run's scene and question, and give its public lines, split where each round begins."""
        train, running, now = self.train, self.train.running, self.work.now
        if result.scene.round != train.scene.round:
            running.round_due = now + (running.every or 0)
        train.scene, running.pending = result.scene, result.pending
        running.question = train.revision + 1 if result.pending else None
        running.question_due = now + options.DEADLINE(train.scene) if result.pending else 0
        self._lines += result.lines
        self.work.outcome.private += [Line(whisper) for whisper in result.whispers]
        chapters: list[list[Line]] = [[]]
        for line in result.lines:
            if line.style is Style.ROUND:
                chapters.append([])
            if not line.secret:
                chapters[-1].append(line)
        return chapters

    # Posts

    @property
    def channel(self) -> int:
        """Where a result belongs: with the command, or else at the train's home."""
        return self.participant.context.channel if self.participant else self.home

    @property
    def home(self) -> int:
        bound = trains.channels(self.work.tx, self.train.id)
        return self.train.home if self.train.home in bound or not bound else bound[0]

    def say(self, *lines: Line | str, aside: str = "", board: bool = False) -> None:
        """Tell the table something that is no rule's doing, and log it."""
        said = [Line(line) if isinstance(line, str) else line for line in lines]
        self._lines += said
        self.post(self.channel, Body(said, aside=aside), board=board, reply=True)

    def post(
        self,
        channel: int,
        body: Body,
        *,
        board: bool = False,
        question: int | None = None,
        reply: bool = False,
    ) -> None:
        tx, outcome = self.work.tx, self.work.outcome
        if board:
            body.framed = True
            outcome.posted.update(posts.retire_boards(tx, self.train.id, channel))
        held = reply and self.participant is not None and not outcome.reply
        post = posts.add(tx, Post(self.train.id, channel, body, board, question, held))
        self._dispatch(post)

    def _revise(self, post: Post, question: int | None) -> None:
        tapped = self.participant and any(
            message.id == self.participant.context.message for message in post.messages
        )
        post.question = question
        if tapped and not (post.held or self.work.outcome.reply):
            post.held = True
            posts.revise(self.work.tx, post)
            self._dispatch(post)
        else:
            posts.revise(self.work.tx, post)
            self.work.outcome.posted.add(post.channel)

    def _dispatch(self, post: Post) -> None:
        if post.held:
            self.work.outcome.reply = post
        else:
            self.work.outcome.posted.add(post.channel)

    def _announce(self, rounds: list[list[Line]], suggestions: list[Suggestion]) -> None:
        """Each round's post goes to every channel that rides the train, and takes the board with it."""
        tx, train = self.work.tx, self.train
        for lines in rounds:
            self.work.outcome.posted.update(posts.retire_boards(tx, train.id))
            last = lines is rounds[-1]
            body = Body(lines, suggestions if last else [])
            for channel in trains.channels(tx, train.id):
                self.post(channel, body, board=True, question=train.running.question if last else None)

    # Saving

    def commit(self, *, played: bool = False) -> None:
        """Write the next revision: its snapshot, its page of the journal, and what follows from them.

        `played` says that the participant moved the game on, which is what breaks a duellist's silence.
        """
        work, train = self.work, self.train
        train.revision += 1
        if self.participant:
            self.participant.seat.acted_in = train.revision
            if played:
                self.participant.seat.acted_at = work.now
            train.running.idle_rounds = 0
        snapshot = snapshots.pack(train.scene)
        journal.append(work.tx, train, self._lines, snapshot)
        if any(line.secret for line in self._lines):
            train.running.last_secret = train.revision
        self._lines = []
        if call := turn_pings.call_next(
            work, train, self.participant.seat if self.participant else None, played=played
        ):
            self.post(self.channel, call)
        work.outcome.redrawn.update(posts.touch_boards(work.tx, train.id))
        self.save(snapshot)

    def save(self, snapshot: bytes | None = None) -> None:
        """Write the train as it is, with no new revision."""
        work, train, outcome = self.work, self.train, self.work.outcome
        if self.participant and train.running.notices:
            outcome.notices += train.running.notices
            outcome.posted.update(posts.waiting_channels(work.tx, train.id))
            train.running.notices = []
        if self.participant and self.participant.seat.gm:
            self._brief(self.participant.seat)
        trains.save(work.tx, train, snapshot or snapshots.pack(train.scene))
        if (timers := train.timers) != self._timers:
            trains.set_timers(work.tx, train.id, timers)
            outcome.due = min([*timers.values(), *filter(None, [outcome.due])], default=None)
        self._timers, outcome.train = timers, train

    def _brief(self, gm: Seat) -> None:
        """Tell a GM every secret since their last command, whoever or whatever caused it."""
        train = self.train
        if train.running.last_secret > gm.briefed_to:
            since = max(gm.briefed_to, train.running.last_secret - _BRIEFED_REVISIONS)
            lines = journal.lines_after(self.work.tx, train.id, since)
            self.work.outcome.private += [line for line in lines if line.secret]
            gm.briefed_to = train.revision
