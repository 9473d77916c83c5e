"""Sends a player of `/play` their menu when their turn comes, without being asked.

Only an interaction can carry a private message, and only for 15 minutes. So this remembers each user's
latest, and after that long or after a restart the player taps Act.
"""

import asyncio
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.play import error_log, history
from bot.play.context import Participant, RequestContext
from bot.play.service import TrainService
from bot.play.unit_of_work import Outcome
from bot.play.workers import Request
from bot.store.records import Seat, Train
from bot.ui.choices import menus
from bot.ui.render.pages import paginate
from bot.ui.render.text import escape
from bot.ui.transport.client import Interaction
from bot.ui.transport.sender import NETWORK_ERRORS

_TOKEN_SECONDS = 14 * 60
_REMEMBERED = 5_000


@dataclass
class _Line:
    """A way to reach one user in one channel."""

    followup: discord.Webhook
    since: float
    menu: discord.WebhookMessage | None = None
    """The last menu that was sent unasked."""


class MenuFeed:
    def __init__(self) -> None:
        self._lines: OrderedDict[tuple[int | None, int | None], _Line] = OrderedDict()
        self._sending: dict[tuple[int | None, int | None], asyncio.Task[None]] = {}

    def remember(self, interaction: Interaction) -> None:
        service, key = interaction.client.service, (interaction.channel_id, interaction.user.id)
        service.on_commit = self._after_commit
        earlier = self._lines.pop(key, None)
        self._lines[key] = _Line(interaction.followup, service.now(), earlier.menu if earlier else None)
        if len(self._lines) > _REMEMBERED:
            self._lines.popitem(last=False)

    async def stop(self) -> None:
        for task in (tasks := list(self._sending.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _after_commit(self, service: TrainService, outcome: Outcome) -> None:
        if not (train := outcome.train):
            return
        for seat in (train.running.seats[number - 1] for number in outcome.ready):
            line = self._lines.get(key := (seat.channel, seat.user))
            if line and service.now() - line.since < _TOKEN_SECONDS:
                if stale := self._sending.get(key):
                    stale.cancel()
                self._sending[key] = asyncio.create_task(self._send(service, train, seat), name="menu")

    async def _send(self, service: TrainService, train: Train, seat: Seat) -> None:
        key = seat.channel, seat.user
        try:
            context = RequestContext(0, train.server, seat.channel, seat.user or 0, parent=seat.parent)
            parts = await service.workers.run(
                Request(train.server), menus.opening_menu, Participant(train, context)
            )
            news = await service.database.read(lambda tx: history.catch_up(tx, service.systems, train, seat))
            await service.outbox.idle(seat.channel)  # So that the menu is the last thing in the channel.
            with suppress(KeyError, *NETWORK_ERRORS):
                line, page = self._lines[key], paginate([*map(escape, news), *parts], framed=True)[0]
                menu = await line.followup.send(**page.to_send(), ephemeral=True, wait=True)
                spent, line.menu = line.menu, menu
                if spent:
                    await spent.delete()
        except Exception as error:
            error_log.report(error, f"a menu for train {train.id}")
        finally:
            if self._sending.get(key) is asyncio.current_task():
                del self._sending[key]
