"""How messages go out through one interaction.

Discord wants one response within 3 seconds. What can be sent after it depends on what that response was.
"""

import asyncio
from enum import Enum, auto
from typing import Any

import discord

from bot.ui.render.pages import Page
from bot.ui.transport import uploads
from bot.ui.transport.client import Interaction
from bot.ui.transport.rejections import ALREADY_ACKNOWLEDGED

_LARGE_UPLOAD = 100_000
"""A file of this many bytes might not reach Discord within the 3 seconds."""


class Stage(Enum):
    OPEN = auto()
    """Nothing has been sent. The response can still be a message, an edit of the tapped one, or a form."""
    THINKING = auto()
    """Deferred with a placeholder, which the next message must replace."""
    DEFERRED = auto()
    """A tap was deferred, and its user sees nothing. The tapped message can still be edited."""
    ANSWERED = auto()
    """The user has an answer. Further messages are follow-ups."""


class Reply:
    """Defers by itself if nothing is sent in time. The stage moves on only when Discord has confirmed it."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._stage = Stage.OPEN
        self._deadline: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[None] | None = None

    def start_clock(self) -> None:
        delay = self._interaction.client.timings.acknowledge_after
        self._deadline = asyncio.get_running_loop().call_later(delay, self._running_late)

    def stop_clock(self) -> None:
        if self._deadline:
            self._deadline.cancel()

    async def stage(self) -> Stage:
        """Stop the clock, and give the stage once any deferral under way has finished."""
        self.stop_clock()
        if self._deferral and not self._deferral.done():
            await asyncio.wait([self._deferral])
        if self._stage is Stage.OPEN and self._interaction.response.is_done():
            self._stage = Stage.ANSWERED  # The caller has used the interaction directly.
        return self._stage

    async def send(self, page: Page, *, private: bool, file: discord.File | None = None) -> int | None:
        """Show a new message, and give its id. One that replaces a placeholder is as private as that was."""
        if await self.stage() is Stage.OPEN and file and uploads.size_of(file) >= _LARGE_UPLOAD:
            await self._defer(private=private, placeholder=True)
        if self._stage is Stage.OPEN:
            try:
                response = self._interaction.response
                id = (await response.send_message(**_sending(page, file), ephemeral=private)).message_id
            except discord.HTTPException as error:
                if error.code != ALREADY_ACKNOWLEDGED:
                    raise
                self._stage = Stage.ANSWERED  # An earlier response landed, but its confirmation was lost.
                return await self.send(page, private=private, file=file)
        elif self._stage is Stage.THINKING:
            arguments = page.to_edit()
            if file:
                arguments["attachments"] = [*arguments.get("attachments", ()), file]
            id = (await self._interaction.edit_original_response(**arguments)).id
        else:
            followup = self._interaction.followup
            id = (await followup.send(**_sending(page, file), ephemeral=private, wait=True)).id
        self._stage = Stage.ANSWERED
        return id

    async def edit(self, page: Page) -> None:
        """Change the tapped message."""
        if await self.stage() is Stage.OPEN:
            await self._interaction.response.edit_message(**page.to_edit())
        else:
            await self._interaction.edit_original_response(**page.to_edit())
        self._stage = Stage.ANSWERED

    async def delete(self) -> None:
        """Remove the tapped message."""
        await self.acknowledge()
        await self._interaction.delete_original_response()
        self._stage = Stage.ANSWERED

    async def open_form(self, form: discord.ui.Modal) -> None:
        """Only an open reply can."""
        await self._interaction.response.send_modal(form)
        self._stage = Stage.ANSWERED

    async def acknowledge(self) -> None:
        """Tell Discord that a tap was handled, with nothing to show for it."""
        if await self.stage() is Stage.OPEN:
            await self._defer(private=True, placeholder=False)

    async def _defer(self, *, private: bool, placeholder: bool) -> None:
        with self._interaction.client.rejections.tolerating("Deferring a reply"):
            await self._interaction.response.defer(ephemeral=private, thinking=placeholder)
            self._stage = Stage.THINKING if placeholder else Stage.DEFERRED

    def _running_late(self) -> None:
        # Private, since the answer may be a refusal or a secret. A public result then goes by the outbox.
        self._deferral = asyncio.create_task(
            self._defer(private=True, placeholder=not self._interaction.message)
        )


def _sending(page: Page, file: discord.File | None) -> dict[str, Any]:
    arguments = page.to_send()
    if file:
        file.reset()
        arguments["files"] = [*arguments.get("files", ()), file]
    return arguments
