"""The scene as an animation, for `/train replay` and the button under an ending."""

import asyncio
import io

import discord

from bot.play import history
from bot.rules.model.refusal import Refusal
from bot.ui.controls.verbs import verb
from bot.ui.picture import animate
from bot.ui.transport.responder import Responder


@verb("replay")
async def show_replay(responder: Responder) -> None:
    moments = await responder.service.read(responder.context, history.moments, or_ended=True)
    if not responder.interaction.app_permissions.attach_files:
        raise Refusal("I need Attach Files here for that. Ask a server manager.")
    gif = await asyncio.to_thread(lambda: animate(*history.frames(responder.service.systems, moments)))
    file = discord.File(io.BytesIO(gif), "highball-replay.gif", description="The board, move by move")
    await responder.announce("**The story so far**", file=file)
