"""Decides which posts tell of an action, an answer or a new round, and whom they ping."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.play import history, questions
from bot.play.posting.post_writer import PostWriter
from bot.play.questions import Told
from bot.rules.model import options
from bot.rules.model.events import Line, Style, Suggestion
from bot.rules.text.wording import listed
from bot.store import posts
from bot.store.posts import Body, Post, Tap

_IN_VIEW_SECONDS = 300
"""After this long a post has probably scrolled away, so the bot's turns are not added to it."""
_WATCHING_SECONDS = 60


@dataclass(frozen=True)
class Telling:
    """How an action's result is to be posted."""

    act: bool = False
    """It ends with an Act button."""
    turn: str = ""
    """Names the turn that it is part of. A tapped action is added to that turn's post."""
    passes: bool = False
    """It only passes the turn, so it is added to whichever post is latest."""
    by_bot: bool = False
    discreet: bool = False
    """Never the command's own reply: Discord shows everyone the options of a command answered in public."""
    channel: int | None = None
    """Where it was ordered, if that was earlier."""
    notes: Sequence[Line] = ()
    buttons: Sequence[Tap] = ()


class Announcer:
    """One is made for each action or answer, once the train holds what came of it."""

    def __init__(self, writer: PostWriter, told: Told, already_asked: Sequence[int | None] = ()) -> None:
        self._writer, self._told, self._train = writer, told, writer.train
        self._first, *self._rounds = _chapters(told.lines)
        asked = [one for one in questions.in_public(self._train) if one.thread == told.thread]
        self._thread = told.thread if asked else None
        self._asked = [questions.seat_asked(self._train, one.pending.question) for one in asked]
        aware = {*already_asked, writer.participant and writer.participant.seat.number}
        if self._train.running.game and len(playing := self._train.playing) == 1:
            # Someone who plays alone, and has only just acted, is looking at the post already.
            seat = self._train.running.seats[playing[0] - 1]
            aware |= {seat.number} if writer.work.now - seat.acted_at < _WATCHING_SECONDS else set()
        unaware = [seat for seat in dict.fromkeys(self._asked) if seat and seat not in aware]
        self._pings = writer.by_channel(unaware if options.PINGS(self._train.scene) != "off" else ())

    def action(self, telling: Telling) -> None:
        question = None if self._rounds else self._thread
        if self._first or question:
            self._result([*self._first, *telling.notes], telling, question)
        self._finish([] if self._first and not self._rounds else self._told.suggestions)

    def answer(self) -> None:
        """Add what follows from an answer to the posts that asked for it."""
        writer, question = self._writer, None if self._rounds else self._thread
        asking = posts.asking(writer.work.tx, self._train.id)
        carriers = [post for post in asking if post.question in (self._told.thread, posts.EVERY_QUESTION)]
        for post in carriers:
            if not post.body.transient:
                post.body.lines += self._first
                self._offer(post.body, [*post.body.suggestions, *self._told.suggestions])
            if post.question == posts.EVERY_QUESTION:
                post.question = post.question if questions.in_public(self._train) else None
            elif post.body.transient and set(post.body.pings).isdisjoint(self._asked):
                post.question = None
            else:
                post.question = question
            writer.revise(post)
        if not carriers and (self._first or question):
            self._result(self._first, Telling(discreet=True), question)
        self._finish([])

    def _result(self, lines: list[Line], telling: Telling, question: int | None) -> None:
        writer, channel = self._writer, telling.channel or self._writer.channel
        suggestions = [] if self._rounds else self._told.suggestions
        if post := self._post_to_grow(channel, lines, telling):
            if not (telling.passes or telling.by_bot) or post.body.turn == telling.turn:
                post.body.turn, post.body.suggestions = telling.turn, []
            if suggestions:
                self._offer(post.body, suggestions)
            post.body.buttons += telling.buttons
            post.question = question
            writer.grow(post, lines)
            if writer.participant and writer.participant.context.message is None and not telling.channel:
                writer.work.outcome.private += lines  # Discord wants an answer to every typed command.
            return
        body = Body(lines, act=telling.act and not self._rounds, turn=telling.turn, framed=telling.by_bot)
        body.buttons, body.pings = list(telling.buttons), self._pings.pop(channel, []) if question else []
        self._offer(body, suggestions)
        reply = not (telling.discreet or telling.channel or self._told.whispers)
        writer.add(channel, body, question=question, reply=reply)

    def _post_to_grow(self, channel: int, lines: list[Line], telling: Telling) -> Post | None:
        writer, participant = self._writer, self._writer.participant
        tapped = participant and participant.context.message is not None and not telling.channel
        if not (telling.passes or telling.by_bot or (tapped and telling.turn)):
            return None
        if not (post := writer.with_room(channel, lines)) or telling.passes:
            return post
        if telling.by_bot:
            return post if writer.work.now - post.body.written_at < _IN_VIEW_SECONDS else None
        calls_them = participant and not post.body.turn and post.body.ping == participant.seat.number
        return post if calls_them or post.body.turn == telling.turn else None

    def _offer(self, body: Body, suggestions: list[Suggestion]) -> None:
        by_bot = {who.id for who in self._train.scene.characters if who.auto}
        if suggestions:
            body.suggestions = [one for one in suggestions if one.who not in by_bot]
            body.offered_in, body.round = self._train.revision + 1, self._train.scene.round

    def _finish(self, suggestions: list[Suggestion]) -> None:
        for lines in self._rounds:
            last = lines is self._rounds[-1]
            self._round(lines, suggestions if last else [], last=last)
        for channel, seats in self._pings.items():
            self._call_to_answer(channel, seats)

    def _round(self, lines: list[Line], suggestions: list[Suggestion], *, last: bool) -> None:
        """A round's post goes to every channel where someone plays, and takes the board with it."""
        writer, train = self._writer, self._train
        writer.work.outcome.posted.update(posts.retire_boards(writer.work.tx, train.id))
        called = writer.by_channel(self._called_each_round() if last else ())
        for channel in writer.channels:
            body = Body([*lines, *history.news_from_elsewhere(writer.work, train, channel)])
            asked = self._pings.pop(channel, []) if last else []
            body.pings = list(dict.fromkeys([*asked, *called.get(channel, [])]))
            self._offer(body, suggestions)
            writer.add(channel, body, board=True, question=self._thread if last else None)
        train.running.acted, train.running.round_posted_in = {}, train.revision + 1

    def _called_each_round(self) -> list[int]:
        scene = self._train.scene
        return self._train.playing if options.BY_POST(scene) and options.PINGS(scene) != "off" else []

    def _call_to_answer(self, channel: int, seats: list[int]) -> None:
        """An edit pings nobody, so this takes a post. Beside the question it goes again once answered."""
        tx, train = self._writer.work.tx, self._train
        asking = posts.asking(tx, train.id)
        beside = any(post.channel == channel and post.question == self._thread for post in asking)
        names = (
            who
            for one in questions.in_thread(train, self._told.thread)
            if (who := train.scene.character(one.pending.question.who)) and who.owner in seats
        )
        title = Line(f"A question for {listed(names, most=6)}", Style.TITLE)
        self._writer.add(channel, Body([title], pings=seats, transient=beside), question=self._thread)


def _chapters(lines: list[Line]) -> list[list[Line]]:
    """The public lines, split where each round begins."""
    chapters: list[list[Line]] = [[]]
    for line in lines:
        if line.style is Style.ROUND:
            chapters.append([])
        if not line.secret:
            chapters[-1].append(line)
    return chapters
