import socket
from dataclasses import replace

import discord
import pytest

from tests.faults.wire import QUICK, Wire
from tests.loopback.launcher import redirect
from tests.loopback.server import Loopback


@pytest.fixture
async def wire(tmp_path, request, monkeypatch):
    """Parametrize it indirectly with a dict to change its `Timings`."""
    for owner, name in (
        (discord.http.Route, "BASE"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY"),
        (socket, "getaddrinfo"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))  # So that it is put back afterwards.
    async with Loopback() as server:
        redirect(server.port)
        wire = Wire(server, tmp_path / "highball.db", replace(QUICK, **getattr(request, "param", {})))
        try:
            await wire.connect()
            yield wire
        finally:
            await wire.disconnect()
