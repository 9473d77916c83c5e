"""Buttons under results, warnings and endings."""

from bot.play.orders import duel_endings
from bot.play.orders.game import NextRound
from bot.play.orders.skipping import SkipQuestion
from bot.ui.controls.verbs import verb
from bot.ui.transport.responder import Responder


@verb("skip")
async def _skip(responder: Responder, question: str) -> None:
    await responder.submit(SkipQuestion(int(question)), closing="-# ✓ Skipped")


@verb("next-anyway")
async def _next_anyway(responder: Responder, round: str) -> None:
    await responder.submit(NextRound(int(round), sure=True), closing="-# ✓ Next round")


@verb("rematch")
async def _rematch(responder: Responder) -> None:
    await responder.perform(duel_endings.rematch)
