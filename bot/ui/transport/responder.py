"""One interaction from start to finish: acknowledged in time, answered once, and its errors explained."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from types import TracebackType
from typing import Any, Self

import discord
from discord import ButtonStyle

from bot.play import error_log
from bot.play.context import Participant, RequestContext
from bot.play.orders import dispatch
from bot.play.orders.base import Order
from bot.play.service import AlreadyApplied
from bot.play.unit_of_work import Outcome, Proposal, UnitOfWork
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.text import secrecy
from bot.store.errors import Damaged, StoreError
from bot.store.posts import Message, Post
from bot.ui.render.pages import Button, Page, Part, paginate
from bot.ui.render.text import escape, markdown
from bot.ui.transport.client import Interaction
from bot.ui.transport.sender import NETWORK_ERRORS, pages_of

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060
_REPLY_SECONDS = 3
"""How long past its time to acknowledge a reply may hold back the posts behind it."""


def context_of(interaction: Interaction, train: int | None = None) -> RequestContext:
    user, channel = interaction.user, interaction.channel
    if not (interaction.guild_id and interaction.channel_id and isinstance(user, discord.Member)):
        raise Refusal("Trains run in a server's channels. Try this there.")
    return RequestContext(
        interaction.id,
        interaction.guild_id,
        interaction.channel_id,
        user.id,
        user.display_name,
        channel.parent_id if isinstance(channel, discord.Thread) else None,
        interaction.permissions.manage_guild or interaction.permissions.administrator,
        frozenset(role.id for role in user.roles),
        train,
        interaction.message.id if interaction.message else None,
    )


class Responder:
    """Use as `async with Responder(interaction) as responder:` around all that a command or tap does."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.service = interaction.client.service
        self.train: int | None = None
        """The train that a tapped button was made for."""
        self._deferral: asyncio.Task[None] | None = None
        self._answered = False

    async def __aenter__(self) -> Self:
        delay = self.interaction.client.timings.acknowledge_after
        self._watchdog = asyncio.get_running_loop().call_later(delay, self._running_late)
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        self._watchdog.cancel()
        if not isinstance(error, Exception):
            return False
        if isinstance(error, NETWORK_ERRORS) and self._answered:
            log.warning("A reply did not reach Discord: %s", type(error).__name__)
        elif not isinstance(error, AlreadyApplied):
            with suppress(*NETWORK_ERRORS):
                await self.whisper(self._explain(error))
        return True

    def _explain(self, error: Exception) -> str:
        if isinstance(error, Refusal):
            return escape(secrecy.masked(str(error)))
        if isinstance(error, Damaged):
            log.warning("Train %s cannot be read: %r", error.train, error.__cause__)
            return escape(str(error))
        command = self.interaction.command
        reference = error_log.report(error, f"/{command.qualified_name}" if command else "a button")
        if isinstance(error, StoreError):
            return f"{escape(str(error))} (reference {reference})"
        return f"Something went wrong on my side (reference {reference}). `/train show` has how things stand."

    # Reading and writing the train

    @property
    def context(self) -> RequestContext:
        return context_of(self.interaction, self.train)

    async def look(self) -> Participant:
        return await self.service.look(self.context)

    async def submit(self, order: Order, *, closing: str = "") -> None:
        await self.perform(partial(dispatch.submit, order=order), closing=closing)

    async def perform(self, job: Callable[[UnitOfWork, RequestContext], None], *, closing: str = "") -> None:
        """Commit, then reply. `closing` replaces the tapped message, and leaves the result to the outbox."""
        outcome = await self.service.perform(self.context, job)
        delivered = False
        try:
            async with asyncio.timeout(self.interaction.client.timings.acknowledge_after + _REPLY_SECONDS):
                if closing:
                    await self.replace(closing)
                elif outcome.reply:
                    delivered = await self._reply(outcome.reply, outcome)
        except NETWORK_ERRORS as error:
            log.warning("A reply failed (%s), so its result goes by the outbox", type(error).__name__)
            self._answered = False
        finally:
            self.service.follow_up(outcome, delivered=delivered)
        if outcome.proposal:
            await self._propose(outcome.proposal)
        await self._confide(outcome)

    async def _reply(self, post: Post, outcome: Outcome) -> bool:
        """Show one page of a post through the interaction. True if that was all of it."""
        pages = await pages_of(post, outcome.train, pictures=self.interaction.app_permissions.attach_files)
        tapped = self.interaction.message
        shown = [message.id for message in post.messages]
        number = shown.index(tapped.id) if tapped and tapped.id in shown else 0
        if number >= len(pages) or not await self._first_word():
            return False
        page, self._answered = pages[number], True
        if shown:
            await self.interaction.response.edit_message(**page.to_edit())
            post.messages[number].digest = page.digest
        elif id := (await self.interaction.response.send_message(**page.to_send())).message_id:
            post.messages = [Message(id, page.digest)]
        return [message.digest for message in post.messages] == [page.digest for page in pages]

    async def _propose(self, proposal: Proposal) -> None:
        own = proposal.approver == self.interaction.user.id
        yes, no = ("Confirm", "Cancel") if own else ("Accept", "Decline")
        buttons = (
            Button.to(yes, "approve", proposal.request, style=ButtonStyle.success),
            Button.to(no, "decline", proposal.request),
        )
        if own:
            await self.whisper(markdown(proposal.lines), buttons)
            return
        lapses = f"-# This holds up nothing, and lapses <t:{int(proposal.expires)}:R>."
        parts: list[Part] = [f"<@{proposal.approver}>", markdown(proposal.lines), lapses, buttons]
        await self.announce(*parts, ping=proposal.approver)

    async def _confide(self, outcome: Outcome) -> None:
        secret = any(line.secret for line in outcome.private)
        heading = [Line("For the GM alone", Style.NOTE)] if secret else []
        if outcome.private or outcome.notices:
            await self.whisper(markdown([*heading, *outcome.private]), *outcome.notices)
        elif self._answered:
            return
        elif not self.interaction.message:
            await self.whisper("Done.")
        elif await self._first_word():
            self._answered = True
            await self.interaction.response.defer()

    # Speaking

    async def whisper(self, *parts: Part, framed: bool = False, file: discord.File | None = None) -> None:
        """Answer the user alone."""
        extra: dict[str, Any] = {"file": file} if file else {}
        for page in paginate(parts, framed=framed):
            await self._send(page, ephemeral=True, **extra)
            extra = {}

    async def announce(self, *parts: Part, ping: int | None = None, file: discord.File | None = None) -> None:
        """Answer in public, with something that no train needs to remember."""
        if self._deferral and not self._answered and not self.interaction.message:
            await self.whisper("Here it comes.")  # The first word after a private defer is private too.
        extra: dict[str, Any] = {"file": file} if file else {}
        for page in paginate(parts, ping=ping):
            await self._send(page, ephemeral=False, **extra)
            extra = {}

    async def replace(self, *parts: Part) -> None:
        """Put something else in the tapped message's place."""
        tapped = self.interaction.message
        page, *_ = paginate(parts, framed=bool(tapped and tapped.flags.components_v2))
        first, self._answered = await self._first_word(), True
        if first:
            await self.interaction.response.edit_message(**page.to_edit())
        else:
            await self.interaction.edit_original_response(**page.to_edit())

    async def ask(self, modal: discord.ui.Modal) -> None:
        modal.stop()  # As with views: its answer is routed by id.
        if not await self._first_word():
            raise Refusal("That took too long to open. Please try once more.")
        self._answered = True
        await self.interaction.response.send_modal(modal)

    async def _send(self, page: Page, **options: Any) -> None:
        first, self._answered = await self._first_word(), True
        if first:
            try:
                await self.interaction.response.send_message(**page.to_send(), **options)
                return
            except discord.HTTPException as error:
                # An earlier response did land, though we never heard so.
                if error.code != _ALREADY_ACKNOWLEDGED:
                    raise
            if file := options.get("file"):
                file.reset()
        await self.interaction.followup.send(**page.to_send(), **options)

    async def _first_word(self) -> bool:
        """Stop the watchdog, and say whether the interaction's one response is still ours to give."""
        self._watchdog.cancel()
        if self._deferral:
            await asyncio.wait([self._deferral])
        return not self.interaction.response.is_done()

    def _running_late(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        # Private, since the answer may be a refusal or a secret. A public result goes by the outbox.
        with suppress(*NETWORK_ERRORS):
            await self.interaction.response.defer(ephemeral=True)
