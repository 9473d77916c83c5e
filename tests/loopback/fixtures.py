"""For tests that run discord.py in their own process."""

import socket
from contextlib import asynccontextmanager

import discord

from tests.loopback.launcher import redirect
from tests.loopback.server import Loopback


@asynccontextmanager
async def redirected(monkeypatch):
    """A loopback server that this process takes for Discord, until the test ends."""
    for owner, name in (
        (discord.http.Route, "BASE"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY"),
        (socket, "getaddrinfo"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))  # So that it is put back afterwards.
    async with Loopback() as server:
        redirect(server.port)
        yield server
