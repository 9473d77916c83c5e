"""`/train log`: all that has happened, as a file."""

import io
from collections.abc import Callable
from functools import partial

import discord

from bot.rules.model.events import Line
from bot.rules.model.refusal import Refusal
from bot.store import journal
from bot.ui.controls.verbs import verb
from bot.ui.render.parts import Button, Part
from bot.ui.render.records import log_file
from bot.ui.render.text import markdown
from bot.ui.transport.responder import Responder

LOG_BYTES = 8_000_000
"""One reply holds this much of the stored log. A button brings what came before."""
_ROWS_A_READ = 100


@verb("log", for_train=False)
async def _earlier(responder: Responder, train: str, revision: str) -> None:
    await send_log(responder, (int(train), int(revision)))


async def send_log(responder: Responder, until: tuple[int, int] | None = None) -> None:
    """`until` is a train and the last of its revisions to include."""
    service = responder.service
    participant = await service.look(responder.context, or_ended=True)
    train, revision = until or (participant.train.id, participant.train.revision)
    if train != participant.train.id:
        raise Refusal("That log's train has left this channel. `/train log` has the present one's.")

    async def load() -> Callable[[], tuple[bytes, list[Line]]]:
        """A few rows at a time, so that other tables' commands get in between."""
        nonlocal revision
        rows: list[bytes] = []
        size = 0
        while revision > 0 and size < LOG_BYTES:
            after = max(0, revision - _ROWS_A_READ)
            read = await service.database.read(
                partial(journal.stored_lines, train=train, after=after, until=revision)
            )
            rows, size, revision = read + rows, size + sum(map(len, read)), after
        return partial(log_file, rows, participant.seat.gm)

    text, latest = await responder.load_and_compute(load)
    parts: list[Part] = ["-# An earlier part of the log" if until else markdown(latest)]
    if revision:
        parts += ["-# The log is too long for one file, so this one is cut short at its start."]
        parts += [(Button.to("What came before", "log", train, revision),)]
    await responder.whisper(*parts, file=discord.File(io.BytesIO(text), "highball-log.txt"))
