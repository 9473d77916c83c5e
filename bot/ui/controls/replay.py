"""The scene as an animation, for `/train replay` and the button under an ending."""

import io
from collections.abc import Callable
from functools import partial

import discord

from bot.play import history
from bot.rules.model.refusal import Refusal
from bot.ui.controls.verbs import verb
from bot.ui.render.records import replay_file
from bot.ui.transport.responder import Responder

_SECONDS = 5


@verb("replay")
async def show_replay(responder: Responder) -> None:
    async def load() -> Callable[[], bytes]:
        pages = await responder.service.read(responder.context, history.highlights, or_ended=True)
        if not responder.interaction.app_permissions.attach_files:
            raise Refusal("I need Attach Files here for that. Ask a server manager.")
        return partial(replay_file, responder.service.systems, pages)

    gif = await responder.load_and_compute(load, seconds=_SECONDS)
    file = discord.File(io.BytesIO(gif), "highball-replay.gif", description="The board, move by move")
    await responder.announce("**The story so far**", file=file)
