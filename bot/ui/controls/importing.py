"""Uploads, the box to paste into, and what the buttons of an import's preview do."""

from collections.abc import Callable
from functools import partial

import discord
import msgspec
from discord import ui

from bot.play import profiles
from bot.play.context import Participant
from bot.play.orders import imports
from bot.play.orders.imports import Bring
from bot.rules.files.text import check_size
from bot.rules.model.refusal import Refusal
from bot.rules.text import secrecy
from bot.store import previews
from bot.ui.choices import import_preview
from bot.ui.controls import forms
from bot.ui.controls.verbs import show, stored, verb
from bot.ui.render.parts import PRIMARY, Button
from bot.ui.render.text import escape, length
from bot.ui.transport.rejections import NETWORK_ERRORS
from bot.ui.transport.responder import Responder


async def download(file: discord.Attachment) -> bytes:
    check_size(file.size)
    try:
        return await file.read()
    except NETWORK_ERRORS:
        raise Refusal("I could not fetch that file from Discord. Please attach it again.") from None


# The box


def paste_form(text: str = "") -> ui.Modal:
    """A slash command's option holds one line, so longer pastes come through a form."""
    help = "A stat block, stat lines, or one “Name: sheet” a line."
    return forms.form(
        "Import characters", "paste", forms.Field("Paste them here", text, help=help, name="text")
    )


@verb("repaste")
async def open_box(responder: Responder) -> None:
    """It holds the user's last paste, if that was refused."""
    text = await responder.service.read(
        responder.context, lambda tx, one: previews.paste(tx, one.train.id, one.context.user)
    )
    await responder.ask(paste_form(text))


@verb("paste", for_train=False)
async def _paste(responder: Responder, text: str) -> None:
    await preview(responder, text)


# The preview


async def preview(responder: Responder, text: str) -> None:
    """Show how the text was read, with buttons that pick who comes and add them."""
    participant, own = await responder.service.read(
        responder.context, lambda tx, participant: (participant, profiles.loaded(tx, participant))
    )
    try:
        order = await responder.compute(import_preview.read, participant, text, own, seconds=2)
        request, order = await stored(responder, partial(imports.hold, order=order))
    except Refusal as refusal:
        if length(text) > forms.LONGEST:
            raise
        train = participant.train.id
        await stored(responder, partial(imports.keep_paste, train=train, text=text))
        mend = Button.to("Mend the text", "repaste", train, style=PRIMARY)
        await responder.whisper(escape(secrecy.masked(str(refusal))), (mend,))
    else:
        await responder.whisper(
            *await responder.compute(import_preview.preview, participant, request, order, 0), framed=True
        )


async def _amend(
    responder: Responder, request: str, page: str, change: Callable[[Participant, Bring], Bring]
) -> None:
    participant, order = await stored(responder, partial(imports.amend, id=int(request), change=change))
    await show(responder, partial(import_preview.preview, participant, int(request), order, int(page)))


@verb("picks")
async def _turn_page(responder: Responder, request: str, page: str) -> None:
    await _amend(responder, request, page, lambda participant, order: order)


@verb("pick")
async def _pick(responder: Responder, request: str, page: str, place: str) -> None:
    await _amend(responder, request, page, lambda participant, order: order.toggled(int(place)))


@verb("switch")
async def _switch_rank(responder: Responder, request: str, page: str, place: str) -> None:
    def switched(participant: Participant, order: Bring) -> Bring:
        switch = import_preview.other_rank(participant, order.recruits[int(place)])
        return order.edited(participant, int(place), switch[1]) if switch else order

    await _amend(responder, request, page, switched)


@verb("swap")
async def _swap(responder: Responder, request: str, page: str) -> None:
    await _amend(
        responder,
        request,
        page,
        lambda _, order: msgspec.structs.replace(order, replacing=not order.replacing),
    )
