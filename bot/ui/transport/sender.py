"""Carries the outbox's posts to channels, and sorts Discord's errors by what to do about them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.play import error_log
from bot.play.delivery.outbox import ChannelGone, ChannelRefuses, TryLater, Unpostable
from bot.play.delivery.rate_limits import Bucket
from bot.play.timings import Timings
from bot.store.posts import Message, Post
from bot.store.records import Train
from bot.ui.render.pages import Page
from bot.ui.render.posts import render

NETWORK_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)

_GONE = {10003, 10004}
_MESSAGE_GONE, _ARCHIVED = 10008, 50083
_CANNOT_EDIT = {_MESSAGE_GONE, 30046, _ARCHIVED}
_NO_PERMISSION = 50013
_LOCKED = {160005, _ARCHIVED}
"""A send reopens a thread that is only archived."""
_REFUSED = {50001, _NO_PERMISSION}
_TOO_LARGE = 40005
_BAD_BODY = {50035, _TOO_LARGE, 200000, 240000}
_UNKNOWN = -1
"""The digest of a message that may show anything."""

_FALLBACK = "Discord would not show this post. `/train log` has what it said."


def missing_permissions(permissions: discord.Permissions, *, thread: bool) -> list[str]:
    """What the bot lacks to post in a channel, by the names in Discord's settings."""
    send = ("Send Messages in Threads", permissions.send_messages_in_threads)
    needed = [
        ("View Channel", permissions.view_channel),
        send if thread else ("Send Messages", permissions.send_messages),
    ]
    return [name for name, granted in needed if not granted]


async def pages_of(post: Post, train: Train | None, *, pictures: bool) -> list[Page]:
    """A post whose board cannot be made goes without its picture, or else with its lines alone."""
    try:
        return await render(post, train, pictures=pictures)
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


def _permissions(channel: object) -> discord.Permissions | None:
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):  # A thread whose parent is not in the cache.
            return channel.permissions_for(channel.guild.me)
    return None


class PostSender:
    def __init__(self, client: discord.Client, timings: Timings) -> None:
        self._client = client
        self._requests = Bucket(timings.requests_per_second, burst=8)

    async def deliver(self, post: Post, train: Train | None) -> None:
        # By way of its server, since `Client.get_channel` searches every one.
        server = self._client.get_guild(train.server) if train else None
        cached = server.get_channel_or_thread(post.channel) if server else None
        permissions = _permissions(cached)
        try:
            try:
                await self._deliver(post, train, pictures=not permissions or permissions.attach_files)
            except discord.Forbidden as error:
                # Where the channel is not in the cache, this is how we learn that files are not allowed.
                if permissions or not post.board or error.code != _NO_PERMISSION:
                    raise
                await self._deliver(post, train, pictures=False)
        except NETWORK_ERRORS as error:
            raise self._sorted(error, post.channel) from error

    async def withdraw(self, post: Post) -> None:
        for message in post.messages:
            await self._delete(self._client.get_partial_messageable(post.channel), message.id)

    async def _deliver(self, post: Post, train: Train | None, *, pictures: bool) -> None:
        channel = self._client.get_partial_messageable(post.channel)
        pages = await pages_of(post, train, pictures=pictures)
        # Discord answers a repeated nonce with the message that it has, which may show an earlier version.
        # So when in doubt, whatever a first pass sends, a second edits.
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
            too_large = error.code == _TOO_LARGE or error.status == 413
            if (plainer := _plainer(page, too_large=too_large)) == page:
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
                if post.body.framed and not (post.board or post.question or post.news):
                    return known.id  # An old board that cannot be retired is not worth posting again.
                stuck = error.code != _MESSAGE_GONE
        await self._requests.take()
        # The same nonce on every try, so that Discord drops a repeat; a new one for each replacement.
        nonce = f"{post.nonce}{number:02}{known.id % 10**7 if known else ''}"
        id: int = (await channel.send(nonce=nonce, **_built(page.to_send))).id
        if known and stuck:
            await self._delete(channel, known.id)
        return id

    async def _delete(self, channel: discord.PartialMessageable, id: int) -> None:
        await self._requests.take()
        with suppress(*NETWORK_ERRORS):
            await channel.get_partial_message(id).delete()

    def _sorted(self, error: Exception, channel: int) -> Exception:
        if not isinstance(error, discord.HTTPException):
            return TryLater(f"The connection failed ({type(error).__name__}).")
        if error.code in _GONE:
            return ChannelGone()
        if error.code in _LOCKED:
            return ChannelRefuses(
                f"I could not post in <#{channel}>: the thread is locked. The post is kept."
            )
        if error.code in _REFUSED or error.status == 403:
            thread = isinstance(cached := self._client.get_channel(channel), discord.Thread)
            missing = missing_permissions(_permissions(cached) or discord.Permissions(), thread=thread)
            needs = " and ".join(missing or missing_permissions(discord.Permissions(), thread=thread))
            return ChannelRefuses(
                f"I could not post in <#{channel}>: I need {needs} there. The post is kept."
            )
        return TryLater(f"Discord answered {error.status}, code {error.code}.")
