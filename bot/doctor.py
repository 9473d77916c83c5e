"""Checks a host's set-up against their own application. It opens neither the gateway nor a database."""

import io
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import discord

import cogs
from bot.play.timings import Timings
from bot.rules.files.scenario import preset_scene
from bot.rules.text.wording import listed
from bot.store import schema
from bot.store.errors import StoreError
from bot.store.posts import Body, Post
from bot.store.records import Running, Train
from bot.ui.render.pages import Page
from bot.ui.render.posts import render
from bot.ui.transport import access, registration, rejections
from bot.ui.transport.client import Client

_NO_TRAIN = -1
"""The id on the trial board's buttons. A tap on one is refused, whatever train the channel has."""
_ADVICE = {
    rejections.UNKNOWN_CHANNEL: "No channel has that id. Turn on Developer Mode, and choose Copy Channel ID.",
    rejections.NO_ACCESS: (
        "Invite the bot to that server and give it View Channel there. A voice channel also needs Connect. "
        "In a private thread, mention the bot, which adds it."
    ),
    rejections.NO_PERMISSION: (
        "Give the bot Send Messages (in a thread, Send Messages in Threads) and Attach Files there."
    ),
    rejections.THREAD_LOCKED: "Unlock the thread.",
    rejections.THREAD_ARCHIVED: "Unlock the thread.",
    rejections.BLOCKED_BY_AUTOMOD: "Exempt the bot from the server's AutoMod rules.",
}


@dataclass(frozen=True)
class Finding:
    subject: str
    passed: bool
    text: str
    """What was found, or what to change."""


def check_machine(database: Path) -> Iterator[Finding]:
    try:
        schema.check_sqlite()
        yield Finding("SQLite", True, f"Version {sqlite3.sqlite_version}.")
    except StoreError as error:
        yield Finding("SQLite", False, str(error))
    folder = next(folder for folder in database.parents if folder.exists())
    blocked = [path for path in (folder, database) if path.exists() and not os.access(path, os.W_OK)]
    if blocked or not folder.is_dir():
        yield Finding("Database", False, f"Cannot write {database}. Change that, or set HIGHBALL_DATABASE.")
    else:
        yield Finding("Database", True, f"{database} can be written.")


async def check_discord(token: str, channel: int | None) -> AsyncIterator[Finding]:
    async with Client(Timings()) as client:
        await client.login(token)
        yield Finding("Token", True, f"It belongs to {client.user}.")
        assert client.application
        for finding in _check_application(client.application):
            yield finding
        yield await _check_commands(client)
        if channel:
            async for finding in _check_channel(client.get_partial_messageable(channel)):
                yield finding


def _check_application(application: discord.AppInfo) -> Iterator[Finding]:
    yield _setting(
        "Interactions Endpoint URL",
        wrong=bool(application.interactions_endpoint_url),
        found="It is empty.",
        change="Clear it on the General Information page. While it is set, no command reaches the bot.",
    )
    yield _setting(
        "Requires OAuth2 Code Grant",
        wrong=application.bot_require_code_grant,
        found="It is off.",
        change="Turn it off on the Bot page. While it is on, the invite link fails.",
    )
    for_servers = application.guild_integration_config
    yield _setting(
        "Guild Install",
        wrong=bool(application.user_integration_config and not for_servers),
        found="It is on.",
        change="Turn it on, on the Installation page. Trains need the bot in the server.",
    )
    yield _check_link((for_servers and for_servers.oauth2_install_params) or application.install_params)
    who = "It is on: anyone with the link" if application.bot_public else "It is off: only you"
    yield Finding("Public Bot", True, f"{who} can add the bot to a server.")


def _check_link(link: discord.AppInstallParams | None) -> Finding:
    if not link:
        return Finding("Install Link", True, "There is none. Use the link that `highball run` logs.")
    permitted = link.permissions.administrator or link.permissions >= access.PERMISSIONS
    return _setting(
        "Install Link",
        wrong=not ("bot" in link.scopes and permitted),
        found="It adds the bot, with its permissions.",
        change="On the Installation page, set it to None. Or give Guild Install the bot scope, with "
        "View Channels, Send Messages, Send Messages in Threads and Attach Files.",
    )


def _setting(subject: str, *, wrong: bool, found: str, change: str) -> Finding:
    return Finding(subject, not wrong, change if wrong else found)


async def _check_commands(client: Client) -> Finding:
    for cog in cogs.all_cogs():
        await client.add_cog(cog)
    try:
        synced = await client.tree.fetch_commands()
    except discord.HTTPException as error:
        return _rejected("Commands", error)
    if not (wrong := registration.differences(client.tree, synced)):
        return Finding("Commands", True, f"Discord has all {len(synced)}, with their options.")
    differing = listed(wrong, most=3)
    found = f"Discord's differ from this release's: {differing}." if synced else "Discord has none."
    return Finding("Commands", False, f"{found} Start or restart `highball run`, which syncs them.")


async def _check_channel(channel: discord.PartialMessageable) -> AsyncIterator[Finding]:
    made: list[discord.Message] = []

    async def post() -> None:
        made.append(await channel.send(**(await _board("Checking this channel.")).to_send()))

    async def edit() -> None:
        await made[0].edit(**(await _board("Checking this channel, and edits.")).to_edit())

    async def upload() -> None:
        made.append(await channel.send(file=discord.File(io.BytesIO(b"All clear.\n"), "highball-doctor.txt")))

    async def delete() -> None:
        while made:
            await made[-1].delete()
            made.pop()

    steps = [
        ("Posting", post, "A board went up, with its picture and buttons."),
        ("Editing", edit, "The board was redrawn."),
        ("Uploading", upload, "A file went up."),
        ("Deleting", delete, "What this check posted is gone."),
    ]
    for subject, step, found in steps:
        try:
            await step()
        except rejections.NETWORK_ERRORS as error:
            yield _rejected(subject, error)
            if not made:
                return
        else:
            yield Finding(subject, True, found)


async def _board(note: str) -> Page:
    system = next(iter(cogs.SYSTEMS.values()))
    scene = preset_scene(system, "default", Random())
    post = Post(_NO_TRAIN, 0, Body(aside=f"-# {note} This goes away in a moment.", framed=True), board=True)
    page, *_ = await render(post, Train(_NO_TRAIN, 0, 0, system, scene, Running()), pictures=True)
    return page


def _rejected(subject: str, error: Exception) -> Finding:
    advice = _ADVICE.get(getattr(error, "code", 0), "Try again. If it fails the same way, report this line.")
    return Finding(subject, False, f"{advice} ({rejections.describe(error)})")
