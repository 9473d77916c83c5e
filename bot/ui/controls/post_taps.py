"""Buttons under results, warnings and endings."""

from bot.play.orders import duels
from bot.play.orders.game import Act, NextRound, SkipQuestion
from bot.ui.controls.verbs import verb
from bot.ui.transport.responder import Responder


@verb("follow")
async def _follow(responder: Responder, action: str, who: str, round: str, offered_in: str) -> None:
    await responder.submit(Act(action, (int(who),), round=int(round), offered_in=int(offered_in)))


@verb("skip")
async def _skip(responder: Responder, question: str) -> None:
    await responder.submit(SkipQuestion(int(question)), closing="-# ✓ Skipped")


@verb("next-anyway")
async def _next_anyway(responder: Responder, round: str) -> None:
    await responder.submit(NextRound(int(round), sure=True), closing="-# ✓ Next round")


@verb("rematch")
async def _rematch(responder: Responder) -> None:
    await responder.perform(duels.rematch)
