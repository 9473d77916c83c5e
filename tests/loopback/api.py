"""Discord's HTTP API. Each route has a short name, by which requests are recorded and faults are aimed."""

import asyncio
import json
import time
from dataclasses import dataclass
from functools import partial

from aiohttp import web
from discord import ChannelType

from tests.loopback import payloads
from tests.loopback.world import LOADING, Channel, Interaction, Message, Request

_MESSAGE = "/channels/{channel}/messages/{message}"
_REPLY = "/webhooks/{application}/{token}/messages/{message}"
ROUTES = {
    "login": ("GET", "/users/@me"),
    "application": ("GET", "/oauth2/applications/@me"),
    "gateway": ("GET", "/gateway/bot"),
    "commands": ("GET", "/applications/{application}/commands"),
    "sync": ("PUT", "/applications/{application}/commands"),
    "channel": ("GET", "/channels/{channel}"),
    "thread_member": ("GET", "/channels/{channel}/thread-members/{user}"),
    "send": ("POST", "/channels/{channel}/messages"),
    "fetch": ("GET", _MESSAGE),
    "edit": ("PATCH", _MESSAGE),
    "delete": ("DELETE", _MESSAGE),
    "pin": ("PUT", "/channels/{channel}/messages/pins/{message}"),
    "unpin": ("DELETE", "/channels/{channel}/messages/pins/{message}"),
    "callback": ("POST", "/interactions/{interaction}/{token}/callback"),
    "followup": ("POST", "/webhooks/{application}/{token}"),
    "fetch_reply": ("GET", _REPLY),
    "edit_reply": ("PATCH", _REPLY),
    "delete_reply": ("DELETE", _REPLY),
}
REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE = 4, 5, 6, 7
_SECONDS_TO_RESPOND = 3


class Refused(Exception):
    """Its arguments are an HTTP status, Discord's error code, and for a 429 the seconds to wait."""


@dataclass
class Call:
    path: dict
    body: dict | list
    files: dict
    interaction: Interaction | None
    channel: Channel | None


class Api:
    def __init__(self, server):
        self._server = server
        self._nonces = {}

    def routes(self):
        known = [
            web.route(method, f"/api/v10{path}", partial(self._serve, name))
            for name, (method, path) in ROUTES.items()
        ]
        return [*known, web.route("*", "/api/{rest:.*}", partial(self._serve, "unknown"))]

    async def _serve(self, route, request):
        server, path = self._server, request.match_info
        try:
            body, files = await _read(request)
        except ConnectionError:
            return web.Response(status=400)  # The bot was killed in the middle of its request.
        interaction = server.interactions.get(path.get("token"))
        channel = interaction.channel if interaction else server.channels.get(int(path.get("channel", 0)))
        record = Request(route, channel, body)
        server.requests.append(record)
        fault = next((fault for fault in server.faults if fault.strikes(record)), None)
        if fault:
            await asyncio.sleep(fault.delay)

        if fault and (fault.status or fault.drop == "before"):
            response = _error(fault.status or 500, fault.code, fault.retry_after)
        elif "token" not in path and request.headers.get("Authorization") != f"Bot {server.token}":
            response = _error(401, 0)
        else:
            response = self._answer(route, Call(path, body, files, interaction, channel))

        if not (fault and fault.drop):
            record.status = response.status
        elif request.transport:
            request.transport.abort()
        return response

    def _answer(self, route, call):
        if not call.channel and ("token" in call.path or "channel" in call.path):
            return _error(404, 10015 if "token" in call.path else 10003)
        try:
            self._check(route, call)
            result = getattr(self, route)(call)
        except Refused as refused:
            return _error(*refused.args)
        if isinstance(result, Message):
            result = payloads.message(result)
        return web.Response(status=204) if result is None else _json(result)

    def _check(self, route, call):
        """What Discord refuses on any route. An interaction's token needs no permission."""
        if any(len(data) > self._server.upload_limit for data in call.files.values()):
            raise Refused(413, 40005)
        if not (where := call.channel) or call.interaction:
            return
        granted = payloads.bot_permissions(where)
        outside = where.guild not in self._server.guilds or (
            where.private and where not in self._server.joined
        )
        if outside or not granted.view_channel or (where.kind is ChannelType.voice and not granted.connect):
            raise Refused(403, 50001)
        may_send = granted.send_messages_in_threads if where.parent else granted.send_messages
        if (route == "send" and not may_send) or (call.files and not granted.attach_files):
            raise Refused(403, 50013)

    def unknown(self, call):
        raise Refused(404, 0)

    def login(self, call):
        return payloads.user(payloads.BOT)

    def application(self, call):
        return payloads.application(self._server.application)

    def gateway(self, call):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        return {"url": self._server.gateway_url, "shards": 1, "session_start_limit": limit}

    def commands(self, call):
        return [
            {"id": str(number), "application_id": call.path["application"], "description": "", **command}
            for number, command in enumerate(self._server.commands, 1)
        ]

    def sync(self, call):
        self._server.commands = call.body
        return self.commands(call)

    def channel(self, call):
        return payloads.channel(call.channel)

    def thread_member(self, call):
        return payloads.thread_member(call.channel)

    def send(self, call):
        key = (call.channel, call.body.get("nonce"))
        if not (call.body.get("enforce_nonce") and key in self._nonces):
            self._nonces[key] = self._post(call, call.body)
        return self._nonces[key]

    def fetch(self, call):
        if call.path["message"] == "@original":
            wanted = call.interaction.original and call.interaction.original.id
        else:
            wanted = int(call.path["message"])
        message = self._server.messages[call.channel].get(wanted)
        if not message or (message.ephemeral and not call.interaction):
            raise Refused(404, 10008)
        return message

    def edit(self, call):
        message = self.fetch(call)
        if message in self._server.old and not call.interaction:
            raise Refused(429, 30046, 3_600)
        return self._edit(message, call, call.body)

    def delete(self, call):
        del self._server.messages[call.channel][self.fetch(call).id]

    fetch_reply, edit_reply, delete_reply = fetch, edit, delete

    def pin(self, call):
        self.fetch(call).pinned = True

    def unpin(self, call):
        self.fetch(call).pinned = False

    def callback(self, call):
        interaction, kind, data = call.interaction, call.body["type"], call.body.get("data") or {}
        upload = sum(map(len, call.files.values())) / self._server.upload_speed
        if upload > _SECONDS_TO_RESPOND:
            raise Refused(404, 10062)
        if interaction.acknowledged_at:
            raise Refused(400, 40060)
        interaction.acknowledged_at = time.monotonic()
        if kind == REPLY:
            interaction.original = self._post(call, data)
        elif kind == DEFER_REPLY:
            interaction.original = self._keep(Message(call.channel, flags=data.get("flags", 0) | LOADING))
        elif kind == DEFER_UPDATE:
            interaction.original = interaction.source
        elif kind == UPDATE:
            interaction.original = self._edit(interaction.source, call, data)

        result = {"interaction": {"id": str(interaction.id), "type": interaction.kind}}
        if message := interaction.original:
            result["interaction"] |= {
                "response_message_id": str(message.id),
                "response_message_loading": kind == DEFER_REPLY,
                "response_message_ephemeral": message.ephemeral,
            }
            result["resource"] = {"type": kind, "message": payloads.message(message)}
        return result

    def followup(self, call):
        if not call.interaction.acknowledged_at:
            raise Refused(404, 10015)
        return self._post(call, call.body)

    def _keep(self, message):
        self._server.messages[message.channel][message.id] = message
        return message

    def _post(self, call, body):
        return _fill(self._keep(Message(call.channel, body.get("nonce"))), call, body)

    def _edit(self, message, call, body):
        message.edits += not message.flags & LOADING
        return _fill(message, call, body)


def _fill(message, call, body):
    message.apply(body, call.files)
    if call.interaction:
        call.interaction.answer(message)
    return message


async def _read(request):
    """The JSON body, and any files by name."""
    if not request.content_type.startswith("multipart/"):
        return json.loads(await request.read() or b"{}"), {}
    body, files = {}, {}
    async for part in await request.multipart():
        if part.name == "payload_json":
            body = json.loads(await part.read())
        else:
            files[part.filename] = bytes(await part.read())
    return body, files


def _json(data, status=200):
    # discord.py wants this content type with no charset, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status, code, retry_after=0.0):
    wait = {"retry_after": retry_after, "global": False} if status == 429 else {}
    return _json({"code": code, "message": f"Loopback error {status}", **wait}, status)
