"""Shows a command's posts through its own interaction when the channel refuses them."""

import asyncio

from bot.play.delivery.outbox import ChannelRefuses
from bot.store.posts import Message, Post
from bot.store.records import Train
from bot.ui.render.pages import Page
from bot.ui.transport.client import Interaction
from bot.ui.transport.rejections import NETWORK_ERRORS
from bot.ui.transport.sender import pages_of


class FollowUpSender:
    """A follow-up needs no permission in the channel, nor for the bot to be in a private thread."""

    def __init__(self, interaction: Interaction, *, explained: bool) -> None:
        """`explained` says that the user is being told already why the channel refuses."""
        self._interaction, self._explained = interaction, explained
        self.ready = asyncio.Event()
        """Set once the interaction has its response. No follow-up may come before that."""

    async def deliver(self, post: Post, train: Train | None, refusal: ChannelRefuses) -> None:
        await self.ready.wait()
        interaction = self._interaction
        pages = await pages_of(
            post, train, pictures=interaction.app_permissions.attach_files, workers=interaction.client.workers
        )
        try:
            for page in pages[len(post.messages) :]:
                message = await interaction.followup.send(**page.to_send(), wait=True)
                post.messages.append(Message(message.id, page.digest))
        except NETWORK_ERRORS as error:
            interaction.client.rejections.note("A follow-up", error)
            raise refusal from error
        if not self._explained:
            self._explained = True
            with interaction.client.rejections.tolerating("A follow-up"):
                await interaction.followup.send(**Page((str(refusal),)).to_send(), ephemeral=True)
