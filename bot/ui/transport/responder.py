"""One interaction from start to finish: acknowledged in time, answered once, and its errors explained."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from types import TracebackType
from typing import Self, TypeVar

import discord

from bot.play import error_log
from bot.play.context import Participant, RequestContext
from bot.play.gm_role import LacksGmRole
from bot.play.orders import dispatch
from bot.play.orders.base import Order
from bot.play.service import AlreadyApplied
from bot.play.unit_of_work import Outcome, Proposal, UnitOfWork
from bot.play.workers.turns import QUICK, Request
from bot.rules.model.refusal import Refusal
from bot.rules.text import secrecy
from bot.store.errors import Damaged, StoreError
from bot.store.posts import Message, Post
from bot.ui.render.pages import Page, paginate
from bot.ui.render.parts import SUCCESS, Button, Part
from bot.ui.render.posts import private
from bot.ui.render.text import escape, markdown
from bot.ui.transport import uploads
from bot.ui.transport.access import MarkdownRefusal, invite_link
from bot.ui.transport.client import Interaction
from bot.ui.transport.links import linked
from bot.ui.transport.rejections import NETWORK_ERRORS, is_too_large
from bot.ui.transport.reply import Reply, Stage
from bot.ui.transport.sender import pages_of
from bot.ui.transport.stand_in import FollowUpSender

log = logging.getLogger(__name__)
T = TypeVar("T")

Closing = str | Callable[[Outcome], Awaitable[Sequence[Part]]]
"""What takes the tapped message's place, or a function that gives it after the commit. No parts delete it."""

_TICK = "-# ✓"
_REPLY_SECONDS = 3
"""How long a reply may delay the posts behind it, once its time to acknowledge is up."""


def context_of(interaction: Interaction, train: int | None = None) -> RequestContext:
    user, channel = interaction.user, interaction.channel
    if not (interaction.guild_id and interaction.channel_id and isinstance(user, discord.Member)):
        raise Refusal("Trains run in a server's channels. Try this there.")
    if not interaction.client.get_guild(interaction.guild_id):
        raise MarkdownRefusal(
            "This server has my commands but not me, so I cannot post a train's rounds. Someone with Manage "
            f"Server can invite me: <{invite_link(interaction.client)}>"
        )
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


def request_of(interaction: Interaction, seconds: float = QUICK) -> Request:
    return Request(interaction.guild_id or interaction.user.id, interaction.user.id, seconds)


class Responder:
    """Use as `async with Responder(interaction) as responder:` around all that a command or tap does."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.service = interaction.client.service
        self.train: int | None = None
        """The train that a tapped button was made for."""
        self._reply = Reply(interaction)
        self._rejections = interaction.client.rejections

    async def __aenter__(self) -> Self:
        self._reply.start_clock()
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        self._reply.stop_clock()
        if not isinstance(error, Exception):
            return False
        if not isinstance(error, AlreadyApplied):
            with self._rejections.tolerating("A reply"):
                await self.whisper(self._explain(error))
        return True

    def _explain(self, error: Exception) -> str:
        if isinstance(error, MarkdownRefusal):
            return str(error)
        guild = self.interaction.guild
        if isinstance(error, LacksGmRole) and error.role and guild and not guild.get_role(error.role):
            return (
                "That takes this server's GM role, which has been deleted. Someone with Manage Server can "
                "name another with `/setup gm-role`, or leave the role out there to need none."
            )
        if isinstance(error, Refusal):
            return escape(secrecy.masked(str(error)))
        if isinstance(error, NETWORK_ERRORS):
            self._rejections.note("A reply", error)
            if is_too_large(error):
                return "Discord would not take my reply: its file is too large."
            return "My reply did not get through to Discord. `/train show` has how things stand."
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

    async def compute(self, work: Callable[..., T], /, *args: object, seconds: float = QUICK) -> T:
        """Do heavy work in this server's turn, with a budget of so many seconds. See `bot.play.workers`."""
        return await self.interaction.client.workers.run(request_of(self.interaction, seconds), work, *args)

    async def load_and_compute(
        self, load: Callable[[], Awaitable[Callable[[], T]]], seconds: float = QUICK
    ) -> T:
        return await self.interaction.client.workers.load_and_run(request_of(self.interaction, seconds), load)

    async def submit(self, order: Order, *, closing: Closing = "") -> Outcome:
        return await self.perform(partial(dispatch.submit, order=order), closing=closing)

    async def perform(
        self, job: Callable[[UnitOfWork, RequestContext], None], *, closing: Closing = ""
    ) -> Outcome:
        """Commit, then reply. With `closing`, the result goes by the outbox."""
        outcome = await self.service.perform(self.context, job)
        stand_in = FollowUpSender(self.interaction, explained=bool(outcome.notices))
        delivered = False
        try:
            try:
                if outcome.reply and not closing:
                    async with self._trying():
                        delivered = await self._show_post(outcome.reply, outcome)
            finally:
                self._pass_to_outbox(outcome, stand_in, delivered=delivered)
            if closing:
                parts = [closing] if isinstance(closing, str) else await closing(outcome)
                async with self._trying():
                    await self._close(parts)
            if outcome.proposal:
                await self._propose(outcome.proposal)
            await self._confide(outcome)
        finally:
            stand_in.ready.set()
        return outcome

    async def _close(self, parts: Sequence[Part]) -> None:
        """A private menu that is left with only a tick mark goes away once it has been read."""
        await (self.replace(*parts) if parts else self.dismiss())
        tapped = self.interaction.message
        if tapped and tapped.flags.ephemeral and len(parts) == 1 and str(parts[0]).startswith(_TICK):
            client = self.interaction.client
            client.later(client.timings.spent_menu_seconds, self._reply.delete)

    @asynccontextmanager
    async def _trying(self) -> AsyncIterator[None]:
        """The action is committed, so a reply that fails or hangs must not hold up what follows it."""
        with self._rejections.tolerating("A reply"):
            async with asyncio.timeout(self.interaction.client.timings.acknowledge_after + _REPLY_SECONDS):
                yield

    def _pass_to_outbox(self, outcome: Outcome, stand_in: FollowUpSender, *, delivered: bool) -> None:
        here = self.interaction.channel_id
        if here and (here in outcome.posted or (outcome.reply and not delivered)):
            self.service.outbox.offer(here, stand_in)
        self.service.follow_up(outcome, delivered=delivered)

    async def _show_post(self, post: Post, outcome: Outcome) -> bool:
        """Show one page of a post through the interaction. True if that was all of it."""
        pages = await pages_of(
            post,
            outcome.train,
            pictures=self.interaction.app_permissions.attach_files,
            workers=self.interaction.client.workers,
        )
        tapped = self.interaction.message
        shown = [message.id for message in post.messages]
        number = shown.index(tapped.id) if tapped and tapped.id in shown else 0
        if number >= len(pages) or await self._reply.stage() is not Stage.OPEN:
            return False
        page = pages[number]
        if shown:
            await self._reply.edit(page)
            post.messages[number].digest = page.digest
        elif id := await self._reply.send(page, private=False):
            post.messages = [Message(id, page.digest)]
        return [message.digest for message in post.messages] == [page.digest for page in pages]

    async def _propose(self, proposal: Proposal) -> None:
        own = proposal.approver == self.interaction.user.id
        yes, no = ("Confirm", "Cancel") if own else ("Accept", "Decline")
        buttons = (
            Button.to(yes, "approve", proposal.request, style=SUCCESS),
            Button.to(no, "decline", proposal.request),
        )
        if own:
            await self.whisper(markdown(proposal.lines), buttons)
            return
        lapses = f"-# This holds up nothing, and lapses <t:{int(proposal.expires)}:R>."
        parts: list[Part] = [f"<@{proposal.approver}>", markdown(proposal.lines), lapses, buttons]
        await self.announce(*parts, ping=proposal.approver)

    async def _confide(self, outcome: Outcome) -> None:
        if parts := private(outcome):
            await self.whisper(*parts)
        elif self.interaction.message:
            await self._reply.acknowledge()
        elif await self._reply.stage() is not Stage.ANSWERED:
            await self.whisper("Done.")

    # Speaking

    async def whisper(self, *parts: Part, framed: bool = False, file: discord.File | None = None) -> None:
        """Answer the user alone."""
        await self._send(paginate(self._linked(parts), framed=framed), file, private=True)

    async def announce(self, *parts: Part, ping: int | None = None, file: discord.File | None = None) -> None:
        """Answer in public, with something that no train needs to remember."""
        if await self._reply.stage() is Stage.THINKING:
            await self.whisper("Here it comes.")  # The placeholder is private, and cannot be made public.
        await self._send(paginate(parts, ping=ping), file, private=False)

    async def replace(self, *parts: Part) -> None:
        """Put something else in the tapped message's place."""
        tapped = self.interaction.message
        page, *_ = paginate(self._linked(parts), framed=bool(tapped and tapped.flags.components_v2))
        await self._reply.edit(page)

    async def dismiss(self) -> None:
        """Delete the tapped message."""
        await self._reply.delete()

    async def ask(self, modal: discord.ui.Modal) -> None:
        modal.stop()  # So that discord.py does not keep it. Its answer is routed by id.
        if await self._reply.stage() is not Stage.OPEN:
            raise Refusal("That took too long to open. Please try once more.")
        await self._reply.open_form(modal)

    def _linked(self, parts: Iterable[Part]) -> list[Part]:
        ids = self.interaction.client.command_ids
        return [linked(part, ids) if isinstance(part, str) else part for part in parts]

    async def _send(self, pages: list[Page], file: discord.File | None, *, private: bool) -> None:
        """The file goes with the first page. If it has to be split, its other parts follow the last."""
        files = [file] if file else []
        if file and uploads.size_of(file) > (limit := self.interaction.filesize_limit):
            files = await asyncio.to_thread(uploads.fitted, file, limit)
        for number, page in enumerate(pages):
            await self._reply.send(page, private=private, file=files[0] if files and not number else None)
        for number, part in enumerate(files[1:], 2):
            await self._reply.send(Page((f"-# Part {number} of {len(files)}",)), private=private, file=part)
