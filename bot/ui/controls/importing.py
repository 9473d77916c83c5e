"""Uploads, the box to paste into, and the preview of an import."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import discord
import msgspec
from discord import ButtonStyle, ui

from bot.play import profiles
from bot.play.context import Participant
from bot.play.orders import imports
from bot.play.orders.imports import Bring
from bot.rules.files.characters import bare_sheet, read_characters
from bot.rules.files.text import check_size
from bot.rules.model.events import Line, Style
from bot.rules.model.recruits import Recruit
from bot.rules.model.refusal import Refusal
from bot.rules.text import secrecy
from bot.rules.text.wording import counted, listed
from bot.store import previews
from bot.ui.controls import forms
from bot.ui.controls.paging import page_of
from bot.ui.controls.verbs import show, stored, verb
from bot.ui.render.pages import Button, Part
from bot.ui.render.text import clip, escape, length, markdown
from bot.ui.transport.rejections import NETWORK_ERRORS
from bot.ui.transport.responder import Responder

_PAGE = 8
_NOTES = 6
_ROOM = 3_900
"""The preview is one message, so that its buttons can rewrite it."""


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
        order = await responder.compute(_read, participant, text, own, seconds=2)
        request, order = await stored(responder, partial(imports.hold, order=order))
    except Refusal as refusal:
        if length(text) > forms.LONGEST:
            raise
        train = participant.train.id
        await stored(responder, partial(imports.keep_paste, train=train, text=text))
        mend = Button.to("Mend the text", "repaste", train, style=ButtonStyle.primary)
        await responder.whisper(escape(secrecy.masked(str(refusal))), (mend,))
    else:
        await responder.whisper(
            *await responder.compute(_preview, participant, request, order, 0), framed=True
        )


def _read(participant: Participant, text: str, own: list[str]) -> Bring:
    system = participant.system
    found = read_characters(system, text, participant.scene)
    if own:
        fitted = (
            msgspec.structs.replace(one, sheet=system.apply_profiles(one.sheet, own))
            for one in found.recruits
        )
        found = replace(found, recruits=tuple(fitted))
    return Bring.of(found)


def _preview(participant: Participant, request: int, order: Bring, page: int) -> list[Part]:
    shown = page_of(list(enumerate(order.recruits)), page, _PAGE)
    here, pages = (participant.train.id, request, page), -(-len(order.recruits) // _PAGE)
    picks, switches = [], []
    for place, recruit in shown:
        if place in order.left_out:
            picks.append(Button.to(recruit.name, "pick", *here, place))
        else:
            picks.append(Button.to(f"✓ {recruit.name}", "pick", *here, place, style=ButtonStyle.success))
        if switch := _switch(participant, recruit):
            switches.append(Button.to(f"{recruit.name} → {switch[0]}", "switch", *here, place))
    finish = [
        Button.to("Confirm", "approve", request, style=ButtonStyle.primary),
        Button.to("Cancel", "decline", request),
    ]
    if pages > 1:
        finish.append(Button.to(f"More ({page + 1}/{pages})", "picks", *here[:2], (page + 1) % pages))
    if imports.can_replace(participant):
        finish.append(Button.to("Keep my crew" if order.replacing else "Replace my crew", "swap", *here))
    texts = (_text(participant, order, [one for _, one in shown], most) for most in (1_000, 400, 200, 80, 20))
    text = next(text for text in texts if length(text) <= _ROOM)
    return [text, tuple(picks) if len(order.recruits) > 1 else (), tuple(switches), tuple(finish)]


def _text(participant: Participant, order: Bring, shown: list[Recruit], most: int) -> str:
    """What matters comes first: who comes, and what was guessed. Long lines are cut to `most`."""
    picked, total = len(order.picked), len(order.recruits)
    count = counted(total, "character") if picked == total else f"{picked} of {total} characters"
    lines = [Line(f"Add {count}{', in place of your crew' if order.replacing else ''}?", Style.TITLE)]
    if order.most is not None and total > min(order.most, picked):
        lines.append(
            Line(f"{order.most} can come. Tap names to pick them: the rest are saved for next time.")
        )
    notes = list(order.notes)
    if len(notes) > _NOTES:
        notes[_NOTES - 1 :] = [" ".join(notes[_NOTES - 1 :])]
    lines += [Line(clip(note, 2 * most)) for note in notes]
    for recruit in shown:
        out = "" if recruit in order.picked else ", left out"
        lines.append(Line(f"{recruit.name}{recruit.side and f' ({recruit.side})'}{out}", Style.TITLE))
        lines.append(Line(clip(recruit.sheet, most), Style.NOTE))
        system = participant.system
        if unplayed := system.unplayed(bare_sheet(system, recruit.sheet, participant.scene)):
            lines.append(Line(clip(f"Kept as notes, not played: {', '.join(unplayed)}", most), Style.NOTE))
    if order.ignored:
        lines.append(Line(clip(f"Ignored: {listed(order.ignored, most=40)}.", 2 * most)))
    return markdown(lines)


def _switch(participant: Participant, recruit: Recruit) -> tuple[str, str] | None:
    return participant.system.switch_rank(bare_sheet(participant.system, recruit.sheet, participant.scene))


async def _amend(
    responder: Responder, request: str, page: str, change: Callable[[Participant, Bring], Bring]
) -> None:
    participant, order = await stored(responder, partial(imports.amend, id=int(request), change=change))
    await show(responder, partial(_preview, participant, int(request), order, int(page)))


@verb("picks")
async def _turn_page(responder: Responder, request: str, page: str) -> None:
    await _amend(responder, request, page, lambda participant, order: order)


@verb("pick")
async def _pick(responder: Responder, request: str, page: str, place: str) -> None:
    await _amend(responder, request, page, lambda participant, order: order.toggled(int(place)))


@verb("switch")
async def _switch_rank(responder: Responder, request: str, page: str, place: str) -> None:
    def switched(participant: Participant, order: Bring) -> Bring:
        switch = _switch(participant, order.recruits[int(place)])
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
