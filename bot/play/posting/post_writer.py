"""Files a train's posts in the outbox: new ones, and changes to those that are already out."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from bot.play.context import Participant
from bot.play.unit_of_work import UnitOfWork
from bot.rules.model.events import Line, Style
from bot.store import posts, trains
from bot.store.posts import Body, Post
from bot.store.records import Seat, Train

_PLAIN_ROOM, _FRAMED_ROOM, _BOARD_ROOM = 1_800, 3_700, 2_600
"""How many characters of lines a post may grow to and still be one message, with its buttons or board."""
_MARKUP = 6
_UNDONE = Line("Undone.", Style.NOTE, lasting=True)


class PostWriter:
    def __init__(self, work: UnitOfWork, train: Train, participant: Participant | None) -> None:
        self.work, self.train, self.participant = work, train, participant
        self.added = False
        """Whether it has made a new post."""

    # Channels

    @property
    def home(self) -> int:
        bound = trains.channels(self.work.tx, self.train.id)
        return self.train.home if self.train.home in bound or not bound else bound[0]

    @property
    def channel(self) -> int:
        """Where a result belongs: with the command, or else at the train's home."""
        return self.participant.context.channel if self.participant else self.home

    @cached_property
    def channels(self) -> list[int]:
        """The train's own channels, and those from which a player reaches it by a share or a thread."""
        tx, train = self.work.tx, self.train
        bound = trains.channels(tx, train.id)
        playing = {who.owner for who in train.scene.characters}
        others = {
            seat.channel: seat.parent
            for seat in train.running.seats
            if seat.number in playing and seat.channel and seat.channel not in bound
        }
        return bound + [one for one in others if trains.find(tx, train.server, one, others[one]) == train.id]

    def channel_of(self, seat: Seat) -> int:
        """Where to ping a player: wherever they last played."""
        return seat.channel if seat.channel in self.channels else self.home

    def by_channel(self, seats: Iterable[int]) -> dict[int, list[int]]:
        """Seats by the channel to ping them in."""
        grouped: dict[int, list[int]] = {}
        for number in seats:
            grouped.setdefault(self.channel_of(self.train.running.seats[number - 1]), []).append(number)
        return grouped

    # Writing

    def add(
        self,
        channel: int,
        body: Body,
        *,
        board: bool = False,
        question: int | None = None,
        reply: bool = False,
    ) -> None:
        """With `reply`, the interaction delivers it, unless it has a reply already."""
        tx, outcome = self.work.tx, self.work.outcome
        if board:
            body.framed = True
            outcome.posted.update(posts.retire_boards(tx, self.train.id, channel))
        # A framed message holds twice as much, so a long result takes fewer of them.
        body.framed |= sum(len(line.text) for line in body.lines) > _PLAIN_ROOM
        body.written_at = round(self.work.now)
        held = reply and self.participant is not None and not outcome.reply
        post = posts.add(tx, Post(self.train.id, channel, body, board, question, held))
        self.added = True
        if held:
            outcome.reply = post
        else:
            outcome.posted.add(channel)

    def revise(self, post: Post) -> None:
        """Store a changed post. If its own button was tapped, the reply to that tap makes the edit."""
        outcome, context = self.work.outcome, self.participant and self.participant.context
        tapped = context and any(message.id == context.message for message in post.messages)
        if outcome.reply and outcome.reply.id == post.id:
            outcome.reply = post
        elif tapped and not (post.held or outcome.reply or post.body.transient):
            post.held, outcome.reply = True, post
        else:
            outcome.posted.add(post.channel)
        posts.revise(self.work.tx, post)

    def with_room(self, channel: int, lines: Sequence[Line]) -> Post | None:
        """The channel's latest post, if these lines can be added and leave it one message."""
        if not (post := posts.latest(self.work.tx, self.train.id, channel)) or post.question:
            return None
        room = _BOARD_ROOM if post.board else _FRAMED_ROOM if post.body.framed else _PLAIN_ROOM
        return post if sum(len(line.text) + _MARKUP for line in (*post.body.lines, *lines)) <= room else None

    def grow(self, post: Post, lines: Sequence[Line]) -> None:
        """Add a later action's lines, noting where they start so that it can be undone alone."""
        post.body.marks.append((self.train.revision, len(post.body.lines)))
        post.body.lines += lines
        self.revise(post)

    def use_suggestion(self, offered_in: int, action: str, who: object) -> bool:
        """Take a tapped suggestion off its posts. False if none has it any more."""
        found = False
        for post in posts.of_train(self.work.tx, self.train.id):
            body = post.body
            left = [one for one in body.suggestions if (one.action, (one.who,)) != (action, who)]
            if body.offered_in == offered_in and left != body.suggestions:
                body.suggestions, found = left, True
                posts.revise(self.work.tx, post)
                self.work.outcome.posted.add(post.channel)
        return found

    def strike_out(self, since: int) -> set[int]:
        """Mark all that followed a revision as undone. Gives the channels that are left without a board."""
        tx, train = self.work.tx, self.train
        boardless = set(posts.cancel_unsent(tx, train.id, since))
        for post in posts.of_train(tx, train.id):
            body = post.body
            starts = [start for follows, start in ((post.follows, 0), *body.marks) if follows >= since]
            told = body.lines[starts[0] :] if starts else []
            if all(line.lasting or line.undone for line in told):
                continue
            body.lines[starts[0] :] = [*(replace(one, undone=not one.lasting) for one in told), _UNDONE]
            body.suggestions, body.buttons, body.turn = [], [], ""
            body.act = body.act and starts[0] > 0
            self.revise(post)
            if post.board:
                boardless.add(post.channel)
        return boardless
