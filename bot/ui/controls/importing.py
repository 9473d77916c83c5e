"""Uploads, and the preview of an import."""

import asyncio
from functools import partial

import discord
import msgspec

from bot.play.orders import dispatch
from bot.play.orders.game import Act
from bot.rules.files.characters import read_characters
from bot.rules.files.text import check_size
from bot.rules.gm import roster
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.text.wording import counted, listed
from bot.ui.transport.responder import Responder
from bot.ui.transport.sender import NETWORK_ERRORS


async def download(file: discord.Attachment) -> bytes:
    check_size(file.size)
    try:
        return await file.read()
    except NETWORK_ERRORS:
        raise Refusal("I could not fetch that file from Discord. Please attach it again.") from None


async def preview(responder: Responder, text: str) -> None:
    """Show how the text was read, with a button that adds it all."""
    found = await asyncio.to_thread(read_characters, (await responder.look()).system, text)
    lines = [Line(f"Add {counted(len(found.recruits), 'character')}?", Style.TITLE)]
    for recruit in found.recruits:
        lines += [
            Line(recruit.name + (recruit.side and f" ({recruit.side})")),
            Line(recruit.sheet, Style.NOTE),
        ]
    if found.ignored:
        lines.append(Line(f"Ignored: {listed(found.ignored, most=40)}."))
    order = Act(roster.add_imported.name, None, {"recruits": msgspec.json.encode(found.recruits).decode()})
    await responder.perform(partial(dispatch.preview, order=order, lines=lines))
