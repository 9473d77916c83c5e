"""Uploads, and the preview of an import."""

import asyncio
from functools import partial

import discord
import msgspec

from bot.play import desk
from bot.play.acting import Act
from bot.rules import roster
from bot.rules.events import Line, Style
from bot.rules.files.characters import read_characters
from bot.rules.files.text import check_size
from bot.rules.refusal import Refusal, counted, listed
from bot.ui.courier import NETWORK_ERRORS
from bot.ui.exchange import Exchange


async def download(file: discord.Attachment) -> bytes:
    check_size(file.size)
    try:
        return await file.read()
    except NETWORK_ERRORS:
        raise Refusal("I could not fetch that file from Discord. Please attach it again.") from None


async def preview(exchange: Exchange, text: str) -> None:
    """Show how the text was read, with a button that adds it all."""
    found = await asyncio.to_thread(read_characters, (await exchange.look()).system, text)
    lines = [Line(f"Add {counted(len(found.recruits), 'character')}?", Style.TITLE)]
    for recruit in found.recruits:
        lines += [
            Line(recruit.name + (recruit.side and f" ({recruit.side})")),
            Line(recruit.sheet, Style.NOTE),
        ]
    if found.ignored:
        lines.append(Line(f"Ignored: {listed(found.ignored, most=40)}."))
    order = Act(roster.add_imported.name, None, {"recruits": msgspec.json.encode(found.recruits).decode()})
    await exchange.perform(partial(desk.preview, order=order, lines=lines))
