"""Discord's websocket: hello, heartbeats, identify with shards, dispatch, and resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.loopback import payloads
from tests.loopback.world import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = (
    0,
    1,
    2,
    6,
    7,
    9,
    10,
    11,
)


@dataclass(eq=False)
class Connection:
    socket: web.WebSocketResponse
    transport: asyncio.Transport
    frames: asyncio.Queue = field(default_factory=asyncio.Queue)

    def send(self, op, data=None, **more):
        self.frames.put_nowait(json.dumps({"op": op, "d": data, **more}))

    async def pump(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.frames.get())


@dataclass(eq=False)
class Session:
    """One shard's login. It outlives its connection, and keeps recent events for a resume."""

    shard: int
    count: int
    connection: Connection | None
    id: str = field(default_factory=lambda: str(snowflake()))
    sequence: int = 0
    recent: deque = field(default_factory=lambda: deque(maxlen=1_000))

    def serves(self, guild):
        return (guild >> 22) % self.count == self.shard

    def dispatch(self, event, data):
        self.sequence += 1
        self.recent.append((self.sequence, event, data))
        if self.connection:
            self.connection.send(DISPATCH, data, s=self.sequence, t=event)


class Gateway:
    def __init__(self, server):
        self._server = server
        self.sessions = {}
        """The latest session of each shard, by its number."""
        self.identifies = []
        """The body of every login."""
        self.resumes = 0
        self.refusal = None
        """A close code with which to answer logins, such as 4011 (sharding required)."""

    def dispatch(self, guild, event, data):
        """Send an event to the guild's shard. As on Discord, it is lost if that shard never resumes."""
        for session in self.sessions.values():
            if session.serves(guild):
                session.dispatch(event, data)

    def reconnect(self):
        """Ask every shard to reconnect, as Discord does every few hours."""
        for connection in self._connections():
            connection.send(RECONNECT)

    def drop(self, *, resumable=True):
        """Cut every connection without a word. Unless `resumable`, the bot must then log in afresh."""
        for connection in self._connections():
            connection.transport.abort()
        if not resumable:
            self.sessions.clear()

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        pump = asyncio.create_task(connection.pump())
        connection.send(HELLO, {"heartbeat_interval": 41_250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, **frame.json())
        finally:
            pump.cancel()
            for session in self.sessions.values():
                if session.connection is connection:
                    session.connection = None
        return socket

    def _connections(self):
        return [session.connection for session in self.sessions.values() if session.connection]

    async def _receive(self, connection, op, d):
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif op == IDENTIFY and self.refusal:
            await connection.socket.close(code=self.refusal)
        elif op == IDENTIFY:
            self._identify(connection, d)
        elif op == RESUME:
            self._resume(connection, d)

    def _identify(self, connection, body):
        self.identifies.append(body)
        shard, count = body.get("shard") or (0, 1)
        session = self.sessions[shard] = Session(shard, count, connection)
        guilds = {guild: channels for guild, channels in self._server.guilds.items() if session.serves(guild)}
        ready = {
            "v": 10,
            "user": payloads.user(payloads.BOT),
            "application": {"id": str(payloads.APPLICATION), "flags": 0},
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self._server.gateway_url,
            "shard": [shard, count],
        }
        session.dispatch("READY", ready)
        for guild, channels in guilds.items():
            session.dispatch("GUILD_CREATE", payloads.guild(guild, channels))

    def _resume(self, connection, body):
        session = next((one for one in self.sessions.values() if one.id == body["session_id"]), None)
        if not session or session.sequence - body["seq"] > len(session.recent):
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.connection = connection
        for sequence, event, data in session.recent:
            if sequence > body["seq"]:
                connection.send(DISPATCH, data, s=sequence, t=event)
        session.dispatch("RESUMED", {})
