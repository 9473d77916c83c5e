"""The outbox's rows. A post is what one event says in one channel, however many messages that takes."""

import secrets
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import msgspec
from msgspec import Struct

from bot.rules.model.events import Line, Suggestion
from bot.store.database import Tx

EVERY_QUESTION = -1
"""In place of a thread: the post shows whichever questions are open."""
_KEPT = 40
"""How many of a train's posts stay after delivery. An undo can strike out only those."""
_PRUNE_EVERY = 10


class Tap(Struct, frozen=True, omit_defaults=True):
    """A button, as it is stored."""

    label: str
    verb: str
    args: list[int | str]
    primary: bool = False


class Body(Struct, omit_defaults=True):
    lines: list[Line] = msgspec.field(default_factory=list)
    suggestions: list[Suggestion] = msgspec.field(default_factory=list)
    aside: str = ""
    """Markdown of our own, after the lines."""
    ping: int | None = None
    """The seat to call."""
    act: bool = False
    """It ends with an Act button, so that nobody has to scroll back to the board."""
    framed: bool = False
    """It was first sent with a board, as components. Discord lets no message go back to plain text."""
    pings: list[int] = msgspec.field(default_factory=list)
    """Other seats to mention."""
    buttons: list[Tap] = msgspec.field(default_factory=list)
    turn: str = ""
    """Names the turn that it tells of."""
    marks: list[tuple[int, int]] = msgspec.field(default_factory=list)
    """For each action added later: the revision before it, and the index of its first line."""
    offered_in: int = 0
    round: int = 0
    """The revision and the round that its suggestions belong to."""
    transient: bool = False
    """It only calls someone to a question, and is deleted once they have answered."""
    written_at: int = 0

    @property
    def called(self) -> list[int]:
        return [self.ping, *self.pings] if self.ping else self.pings

    @property
    def may_change(self) -> bool:
        """Whether a later action could add to it, or an undo strike it out."""
        return not self.transient and not all(line.lasting or line.undone for line in self.lines)


class Message(Struct, array_like=True):
    id: int
    digest: int
    """Of what it shows, so that an edit which would change nothing is skipped."""


@dataclass
class Post:
    train: int
    channel: int
    body: Body
    board: bool = False
    question: int | None = None
    held: bool = False
    id: int = 0
    nonce: str = field(default_factory=lambda: secrets.token_hex(7))
    version: int = 1
    messages: list[Message] = field(default_factory=list)
    news: bool = True
    """Its body has something that Discord has not."""
    doubted: bool = False
    """A send may have landed without our knowing, perhaps of an earlier version."""
    follows: int = 0
    """The train's revision before the action that it tells of."""


_BODY = msgspec.json.Decoder(Body)
_MESSAGES = msgspec.json.Decoder(list[Message])
_SELECT = (
    "SELECT id, train, channel, board, question, held, nonce, version, revised > delivered, doubted,"
    " follows, CAST(body AS BLOB), CAST(messages AS BLOB) FROM posts"
)
_WAITING = "version > delivered AND NOT held"
_DAMAGED = "This post was damaged in storage. `/train log` has what it said."


def _select(tx: Tx, where: str, *values: int) -> list[Post]:
    return [_post(tx, row) for row in tx.execute(f"{_SELECT} WHERE {where}", values).fetchall()]


def _post(tx: Tx, row: tuple[Any, ...]) -> Post:
    """A row that cannot be read starts again as a notice, so that it holds up no channel or question."""
    id, train, channel, board, question, held, nonce, version, news, doubted, follows, body, messages = row
    post = Post(
        train, channel, Body(), bool(board), question, bool(held), id, version=version, follows=follows
    )
    try:
        post.body, post.messages = _BODY.decode(body), _MESSAGES.decode(messages)
    except ValueError:
        post.body = Body(aside=_DAMAGED, framed=post.board)
        tx.execute(
            "UPDATE posts SET body = ?, messages = '[]', nonce = ? WHERE id = ?",
            (msgspec.json.encode(post.body), post.nonce, id),
        )
    else:
        post.nonce, post.news, post.doubted = nonce, bool(news), bool(doubted)
    return post


def add(tx: Tx, post: Post) -> Post:
    body = msgspec.json.encode(post.body)
    cursor = tx.execute(
        "INSERT INTO posts (train, follows, channel, nonce, board, question, held, body)"
        " SELECT id, revision, ?, ?, ?, ?, ?, ? FROM trains WHERE id = ?",
        (post.channel, post.nonce, post.board, post.question, post.held, body, post.train),
    )
    post.id = cursor.lastrowid or 0
    return post


def reread(tx: Tx, post: Post) -> Post:
    return _select(tx, "id = ?", post.id)[0]


def revise(tx: Tx, post: Post) -> None:
    post.version += 1
    tx.execute(
        "UPDATE posts SET body = ?, question = ?, held = ?, version = ?, revised = ? WHERE id = ?",
        (msgspec.json.encode(post.body), post.question, post.held, post.version, post.version, post.id),
    )


def asking(tx: Tx, train: int) -> list[Post]:
    """The posts that carry a train's open question."""
    return _select(tx, "train = ? AND question IS NOT NULL", train)


def of_train(tx: Tx, train: int) -> list[Post]:
    return _select(tx, "train = ? ORDER BY id", train)


def latest(tx: Tx, train: int, channel: int) -> Post | None:
    """A train's newest post in a channel, of those that are still stored and will stay in the channel."""
    newest = _select(tx, "train = ? AND channel = ? ORDER BY id DESC LIMIT 3", train, channel)
    return next((post for post in newest if not post.body.transient), None)


def prune(tx: Tx, train: int, revision: int) -> None:
    """Every few revisions, drop the delivered posts that are too old to change."""
    if not revision % _PRUNE_EVERY:
        tx.execute(
            "DELETE FROM posts WHERE train = ?1 AND version = delivered AND NOT board AND question IS NULL"
            " AND id <= (SELECT id FROM posts WHERE train = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)",
            (train, _KEPT),
        )


def touch_boards(tx: Tx, train: int) -> list[int]:
    """Mark a train's live boards as out of date, and give their channels."""
    rows = tx.execute(
        "UPDATE posts SET version = version + 1 WHERE train = ? AND board RETURNING channel", (train,)
    )
    return [channel for (channel,) in rows]


def retire_boards(tx: Tx, train: int, channel: int | None = None) -> list[int]:
    """Take the board off a train's posts, in one channel or in all, and give their channels."""
    rows = tx.execute(
        "UPDATE posts SET board = 0, version = version + 1"
        " WHERE train = ? AND board AND channel = coalesce(?, channel) RETURNING channel",
        (train, channel),
    )
    return [channel for (channel,) in rows]


def cancel_unsent(tx: Tx, train: int, since: int) -> list[int]:
    """Drop the unsent posts of all that followed a revision. Gives the channels that so lose a board."""
    rows = tx.execute(
        "DELETE FROM posts WHERE train = ? AND follows >= ? AND delivered = 0 AND NOT held"
        " AND CAST(messages AS TEXT) = '[]' RETURNING channel, board",
        (train, since),
    )
    return [channel for channel, board in rows if board]


def next_waiting(tx: Tx, channel: int) -> Post | None:
    """New posts go first, in order: a send reopens an archived thread, where an edit would fail."""
    order = "delivered > 0, board AND delivered > 0, id"
    return next(iter(_select(tx, f"channel = ? AND {_WAITING} ORDER BY {order} LIMIT 1", channel)), None)


def any_waiting(tx: Tx, channel: int) -> bool:
    return bool(tx.execute(f"SELECT 1 FROM posts WHERE channel = ? AND {_WAITING}", (channel,)).fetchone())


def waiting_channels(tx: Tx, train: int) -> list[int]:
    rows = tx.execute(f"SELECT DISTINCT channel FROM posts WHERE train = ? AND {_WAITING}", (train,))
    return [channel for (channel,) in rows]


def release_all(tx: Tx) -> list[int]:
    """After a restart no reply is under way, and any send may have been. Gives the channels with posts."""
    tx.execute("UPDATE posts SET held = 0, doubted = 1 WHERE version > delivered")
    return [channel for (channel,) in tx.execute(f"SELECT DISTINCT channel FROM posts WHERE {_WAITING}")]


def release(tx: Tx, post: Post) -> None:
    """Hand a post from a reply to the outbox."""
    tx.execute("UPDATE posts SET held = 0 WHERE id = ?", (post.id,))


def note_progress(tx: Tx, post: Post) -> bool:
    """Note how far a delivery got. False if the post was cancelled meanwhile."""
    values = (msgspec.json.encode(post.messages), post.doubted, post.id)
    return bool(tx.execute("UPDATE posts SET messages = ?, doubted = ? WHERE id = ?", values).rowcount)


class Settled(Enum):
    CURRENT = auto()
    STALE = auto()
    """A later version is waiting already."""
    CANCELLED = auto()


def settle(tx: Tx, post: Post) -> Settled:
    """Note that Discord has this version of a post."""
    done = "DELETE FROM posts WHERE id = ? AND version = ?"
    final = not (post.board or post.question or post.body.may_change)
    if final and tx.execute(done, (post.id, post.version)).rowcount:
        return Settled.CURRENT
    rows = tx.execute(
        "UPDATE posts SET messages = ?, delivered = ?, doubted = 0, held = held AND NOT ? WHERE id = ?"
        " RETURNING version > delivered",
        (msgspec.json.encode(post.messages), post.version, post.held, post.id),
    ).fetchall()
    if not rows:
        return Settled.CANCELLED
    return Settled.STALE if rows[0][0] else Settled.CURRENT


def drop_channel(tx: Tx, channel: int) -> None:
    tx.execute("DELETE FROM posts WHERE channel = ?", (channel,))
