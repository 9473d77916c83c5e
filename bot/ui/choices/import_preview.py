"""How an import was read, with buttons that pick who comes."""

from dataclasses import replace

import msgspec

from bot.play.context import Participant
from bot.play.orders import imports
from bot.play.orders.imports import Bring
from bot.rules.files.characters import bare_sheet, read_characters
from bot.rules.model.events import Line, Style
from bot.rules.model.recruits import Recruit
from bot.rules.text.wording import counted, listed
from bot.ui.choices.paging import page_of
from bot.ui.render.parts import PRIMARY, SUCCESS, Button, Part
from bot.ui.render.text import clip, length, markdown

_PAGE = 8
_NOTES = 6
_ROOM = 3_900
"""The preview is one message, so that its buttons can rewrite it."""


def read(participant: Participant, text: str, own: list[str]) -> Bring:
    system = participant.system
    found = read_characters(system, text, participant.scene)
    if own:
        fitted = (
            msgspec.structs.replace(one, sheet=system.apply_profiles(one.sheet, own))
            for one in found.recruits
        )
        found = replace(found, recruits=tuple(fitted))
    return Bring.of(found)


def preview(participant: Participant, request: int, order: Bring, page: int) -> list[Part]:
    shown = page_of(list(enumerate(order.recruits)), page, _PAGE)
    here, pages = (participant.train.id, request, page), -(-len(order.recruits) // _PAGE)
    picks, switches = [], []
    for place, recruit in shown:
        if place in order.left_out:
            picks.append(Button.to(recruit.name, "pick", *here, place))
        else:
            picks.append(Button.to(f"✓ {recruit.name}", "pick", *here, place, style=SUCCESS))
        if switch := other_rank(participant, recruit):
            switches.append(Button.to(f"{recruit.name} → {switch[0]}", "switch", *here, place))
    finish = [
        Button.to("Confirm", "approve", request, style=PRIMARY),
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


def other_rank(participant: Participant, recruit: Recruit) -> tuple[str, str] | None:
    return participant.system.switch_rank(bare_sheet(participant.system, recruit.sheet, participant.scene))
