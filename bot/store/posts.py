"""The outbox's rows. A post is what one event says in one channel, however many messages that takes."""

import secrets
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Struct

from bot.rules.events import Line, Suggestion
from bot.store.database import Tx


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
    nonce: str = field(default_factory=lambda: secrets.token_hex(8))
    version: int = 1
    messages: list[Message] = field(default_factory=list)


_BODY = msgspec.json.Decoder(Body)
_MESSAGES = msgspec.json.Decoder(list[Message])
_SELECT = "SELECT train, channel, body, board, question, held, id, nonce, version, messages FROM posts"
_WAITING = "version > delivered AND NOT held"


def _post(row: tuple[Any, ...]) -> Post:
    train, channel, body, board, question, held, id, nonce, version, messages = row
    body, messages = _BODY.decode(body), _MESSAGES.decode(messages)
    return Post(train, channel, body, bool(board), question, bool(held), id, nonce, version, messages)


def add(tx: Tx, post: Post) -> Post:
    cursor = tx.execute(
        "INSERT INTO posts (train, channel, nonce, board, question, held, body) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            post.train,
            post.channel,
            post.nonce,
            post.board,
            post.question,
            post.held,
            msgspec.json.encode(post.body),
        ),
    )
    post.id = cursor.lastrowid or 0
    return post


def revise(tx: Tx, post: Post) -> None:
    post.version += 1
    tx.execute(
        "UPDATE posts SET body = ?, question = ?, held = ?, version = ? WHERE id = ?",
        (msgspec.json.encode(post.body), post.question, post.held, post.version, post.id),
    )


def asking(tx: Tx, train: int) -> list[Post]:
    """The posts that carry a train's open question."""
    return [_post(row) for row in tx.execute(f"{_SELECT} WHERE train = ? AND question IS NOT NULL", (train,))]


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


def cancel_unsent(tx: Tx, train: int) -> list[int]:
    """Drop a train's posts that Discord has none of, and give the channels that so lose their board."""
    rows = tx.execute(
        "DELETE FROM posts WHERE train = ? AND delivered = 0 AND NOT held"
        " AND CAST(messages AS TEXT) = '[]' RETURNING channel, board",
        (train,),
    )
    return [channel for channel, board in rows if board]


def next_waiting(tx: Tx, channel: int) -> Post | None:
    """New posts go first, in order: a send reopens an archived thread, where an edit would fail."""
    row = tx.execute(
        f"{_SELECT} WHERE channel = ? AND {_WAITING}"
        " ORDER BY delivered > 0, board AND delivered > 0, id LIMIT 1",
        (channel,),
    ).fetchone()
    return _post(row) if row else None


def waiting_channels(tx: Tx, train: int) -> list[int]:
    rows = tx.execute(f"SELECT DISTINCT channel FROM posts WHERE train = ? AND {_WAITING}", (train,))
    return [channel for (channel,) in rows]


def release_all(tx: Tx) -> list[int]:
    """After a restart no reply is under way. Gives the channels that have posts waiting."""
    tx.execute("UPDATE posts SET held = 0 WHERE held")
    return [channel for (channel,) in tx.execute(f"SELECT DISTINCT channel FROM posts WHERE {_WAITING}")]


def release(tx: Tx, post: Post) -> None:
    """Hand a post from a reply to the outbox."""
    tx.execute("UPDATE posts SET held = 0 WHERE id = ?", (post.id,))


def note_messages(tx: Tx, post: Post) -> None:
    tx.execute("UPDATE posts SET messages = ? WHERE id = ?", (msgspec.json.encode(post.messages), post.id))


def settle(tx: Tx, post: Post) -> bool:
    """Note that Discord has this version of a post. True if a later one is waiting already.

    `delivered` may go down: when a slow edit lands after a newer one, the newer is then sent again.
    """
    done = "DELETE FROM posts WHERE id = ? AND version = ?"
    if not (post.board or post.question) and tx.execute(done, (post.id, post.version)).rowcount:
        return False
    rows = tx.execute(
        "UPDATE posts SET messages = ?, delivered = ?, held = held AND NOT ? WHERE id = ?"
        " RETURNING version > delivered",
        (msgspec.json.encode(post.messages), post.version, post.held, post.id),
    ).fetchall()
    return any(stale for (stale,) in rows)


def drop_channel(tx: Tx, channel: int) -> None:
    tx.execute("DELETE FROM posts WHERE channel = ?", (channel,))
