"""The reply to `/roll`, and its button for the other way to read what was typed."""

from bot.rules import dice
from bot.ui.controls.verbs import verb
from bot.ui.render.parts import Button, Part
from bot.ui.render.text import escape, length, markdown
from bot.ui.transport.responder import Responder

_LONGEST_ID = 100


async def roll(responder: Responder, text: str, target: int | None, *, odds: bool) -> None:
    if odds:
        lines = await responder.compute(dice.chance, text, target)
        await responder.whisper(markdown(lines), *_offer(text, target, "dice-odds"))
    else:
        lines = dice.roll(text, responder.service.rng, target)
        await responder.announce(markdown(lines), *_offer(text, target, "dice"))


def _offer(text: str, target: int | None, verb: str) -> list[Part]:
    if not (other := dice.other_reading(text)):
        return []
    note = f"-# Read as {escape(other.taken)}."
    button = Button.to(f"{other.name} instead", verb, "" if target is None else target, other.text)
    if length(button.id) > _LONGEST_ID:
        return [f"{note} {other.name}: {escape(other.text)}"]
    return [note, (button,)]


@verb("dice", for_train=False)
async def _roll_other(responder: Responder, target: str, *text: str) -> None:
    lines = dice.roll(":".join(text), responder.service.rng, int(target) if target else None)
    # Discord does not show who tapped a button, as it does for a command.
    await responder.announce(markdown(lines), f"-# Rolled by {responder.interaction.user.mention}.")


@verb("dice-odds", for_train=False)
async def _odds_of_other(responder: Responder, target: str, *text: str) -> None:
    lines = await responder.compute(dice.chance, ":".join(text), int(target) if target else None)
    await responder.whisper(markdown(lines))
