"""Carries the outbox's posts to channels, and sorts Discord's errors by what to do about them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord

from bot.play import error_log
from bot.play.delivery.outbox import ChannelGone, ChannelRefuses, TryLater, Unpostable
from bot.play.delivery.rate_limits import Bucket
from bot.play.timings import Timings
from bot.play.workers import Workers
from bot.store.posts import Message, Post
from bot.store.records import Train
from bot.ui.render.pages import Page
from bot.ui.render.posts import render
from bot.ui.transport import access
from bot.ui.transport import rejections as codes
from bot.ui.transport.access import missing_permissions
from bot.ui.transport.rejections import NETWORK_ERRORS, RejectionLog, is_too_large

__all__ = ["NETWORK_ERRORS", "PostSender", "missing_permissions", "pages_of"]

_GONE = {codes.UNKNOWN_CHANNEL, codes.UNKNOWN_SERVER}
_CANNOT_EDIT = {codes.UNKNOWN_MESSAGE, codes.TOO_MANY_OLD_EDITS, codes.THREAD_ARCHIVED}
_LOCKED = {codes.THREAD_LOCKED, codes.THREAD_ARCHIVED}
"""A send reopens an archived thread unless it is also locked."""
_REFUSED = {codes.NO_ACCESS, codes.NO_PERMISSION}
_BAD_BODY = {codes.INVALID_BODY, codes.TOO_LARGE, codes.BLOCKED_BY_AUTOMOD, codes.BLOCKED_AS_HARMFUL}
_UNKNOWN = -1
"""The digest of a message that may show anything."""

_Cached = discord.abc.GuildChannel | discord.Thread | None
_FALLBACK = "Discord would not show this post. `/train log` has what it said."


async def pages_of(
    post: Post, train: Train | None, *, pictures: bool, workers: Workers | None = None
) -> list[Page]:
    """A post whose board cannot be made goes without its picture, or else with its lines alone."""
    try:
        return await render(post, train, pictures=pictures, workers=workers)
    except Exception as error:
        if not train:
            raise Unpostable from error
        error_log.report(error, f"drawing train {train.id}")
        return await pages_of(post, train if pictures else None, pictures=False)


def _built(arguments: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """discord.py checks some of Discord's limits itself. A page that breaks one always will."""
    try:
        return arguments()
    except ValueError as error:
        raise Unpostable from error


def _rejects_body(error: discord.HTTPException) -> bool:
    about_channel = error.code in _GONE | _LOCKED | _REFUSED
    return error.code in _BAD_BODY or (error.status in (400, 413) and not about_channel)


def _plainer(page: Page, *, too_large: bool) -> Page:
    if too_large and page.has_picture:
        return page.without_picture()
    buttons = [part for part in page.parts if isinstance(part, tuple) and page.parts[0] != _FALLBACK]
    return replace(page, parts=(_FALLBACK, *buttons))


class PostSender:
    def __init__(self, client: discord.Client, timings: Timings, workers: Workers | None = None) -> None:
        self._client, self._workers = client, workers
        self._requests = Bucket(timings.requests_per_second, burst=8)
        self._rejections = RejectionLog()

    async def deliver(self, post: Post, train: Train | None) -> None:
        # By way of its server, since `Client.get_channel` searches every one.
        server = self._client.get_guild(train.server) if train else None
        cached = server.get_channel_or_thread(post.channel) if server else None
        permissions = access.cached_permissions(cached)
        try:
            try:
                await self._deliver(post, train, pictures=not permissions or permissions.attach_files)
            except discord.Forbidden as error:
                # Where the channel is not in the cache, this is how we learn that files are not allowed.
                if permissions or not post.board or error.code != codes.NO_PERMISSION:
                    raise
                await self._deliver(post, train, pictures=False)
        except NETWORK_ERRORS as error:
            self._note(post, error)
            raise self._sorted(error, post.channel, cached) from error

    async def withdraw(self, post: Post) -> None:
        for message in post.messages:
            await self._delete(self._client.get_partial_messageable(post.channel), message.id)

    async def _deliver(self, post: Post, train: Train | None, *, pictures: bool) -> None:
        channel = self._client.get_partial_messageable(post.channel)
        pages = await pages_of(post, train, pictures=pictures, workers=self._workers)
        # Discord answers a repeated nonce with the message that it has, which may show an earlier version.
        # So if an earlier send may have landed, a second pass edits whatever the first pass sent.
        for sure in (False, True) if post.doubted and post.version > 1 else (True,):
            for number, page in enumerate(pages):
                known = post.messages[number] if number < len(post.messages) else None
                if not known or known.digest != page.digest:
                    id = await self._show(channel, post, number, page, known)
                    digest = page.digest if sure or (known and known.id == id) else _UNKNOWN
                    post.messages[number : number + 1] = [Message(id, digest)]
        while len(post.messages) > len(pages):
            await self._delete(channel, post.messages.pop().id)

    async def _show(
        self, channel: discord.PartialMessageable, post: Post, number: int, page: Page, known: Message | None
    ) -> int:
        """Put a page up. What is rejected is never sent again: it loses its picture, text, then buttons."""
        try:
            return await self._put(channel, post, number, page, known)
        except discord.HTTPException as error:
            if not _rejects_body(error):
                raise
            self._note(post, error)
            if (plainer := _plainer(page, too_large=is_too_large(error))) == page:
                raise Unpostable from error
            return await self._show(channel, post, number, plainer, known)

    async def _put(
        self, channel: discord.PartialMessageable, post: Post, number: int, page: Page, known: Message | None
    ) -> int:
        if known:
            try:
                await self._requests.take()
                await channel.get_partial_message(known.id).edit(**_built(page.to_edit))
                return known.id
            except discord.HTTPException as error:
                if error.code not in _CANNOT_EDIT:
                    raise
                self._note(post, error)
                if not (post.board or post.question or post.news):
                    return known.id  # An old post that only loses its board or buttons is not posted again.
                stuck = error.code != codes.UNKNOWN_MESSAGE
        await self._requests.take()
        # The same nonce on every try, so that Discord drops a repeat; a new one for each replacement.
        nonce = f"{post.nonce}{number:02}{known.id % 10**7 if known else ''}"
        id: int = (await channel.send(nonce=nonce, **_built(page.to_send))).id
        if known and stuck:
            await self._delete(channel, known.id)
        return id

    async def _delete(self, channel: discord.PartialMessageable, id: int) -> None:
        await self._requests.take()
        with self._rejections.tolerating(f"Deleting a post in channel {channel.id}"):
            await channel.get_partial_message(id).delete()

    def _note(self, post: Post, error: Exception) -> None:
        self._rejections.note(f"A post to channel {post.channel}", error)

    def _sorted(self, error: Exception, channel: int, cached: _Cached) -> Exception:
        if not isinstance(error, discord.HTTPException):
            return TryLater(f"The connection failed ({type(error).__name__}).")
        if error.code in _GONE:
            return ChannelGone()
        if error.code in _LOCKED | _REFUSED or error.status == 403:
            return ChannelRefuses(
                f"I could not post in <#{channel}>: {self._cause(error, cached)} Nothing is lost."
            )
        return TryLater(f"Discord answered {error.status}, code {error.code}.")

    def _cause(self, error: discord.HTTPException, cached: _Cached) -> str:
        if error.code in _LOCKED:
            return "the thread is locked."
        # The cache has every channel but archived threads, and private ones that the bot is not in.
        kind = cached.type if cached else discord.ChannelType.private_thread
        granted = access.cached_permissions(cached)
        if granted is not None and (missing := access.needs(granted, kind)):
            return f"I need {missing} there."
        if kind is discord.ChannelType.private_thread and error.code != codes.NO_PERMISSION:
            return f"it seems to be a private thread that I am not in. {access.how_to_add(self._client)}"
        return f"I need {access.needs(discord.Permissions(), kind)} there."
