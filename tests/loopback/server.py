"""A stand-in for Discord on 127.0.0.1, for testing the bot as a real process.

    async with Loopback() as discord, Process(discord, tmp_path / "highball.db") as bot:
        channel, gm = discord.add_channel(), User("GM")
        await discord.slash(gm, channel, "train start", system="deadlands")
        board = await until(lambda: discord.latest(channel, "Next round"))

        discord.fail("send", channel=channel, status=503, times=2)
        discord.tap(gm, board, "Next round")
        await bot.kill()
        await bot.start()

`Process` is in process.py; `User`, `Message`, `Interaction`, `Request` and `until` are in world.py; the names
of routes are in api.py; and `discord.gateway` can `reconnect()`, `drop()` and `dispatch()` any event.

Like Discord it checks the bot's access to a channel, the upload limit and edits of old messages, and a
follow-up leaves a deferred reply's placeholder as it is. Unlike Discord it has no rate limits, remembers a
nonce for ever, and takes a late response. Inject those faults with `fail`, or read the times that it records.
"""

from math import inf

from aiohttp import web
from discord import ChannelType

from tests.loopback import payloads
from tests.loopback.api import ROUTES, Api
from tests.loopback.gateway import Gateway
from tests.loopback.world import LOADING, Channel, Fault, Interaction, Upload, snowflake

_COMMAND, _COMPONENT = 2, 3
_BUTTON, _SELECT = 2, 3


class Loopback:
    token = "loopback.bot-token.not-a-secret"

    def __init__(self):
        self.requests = []
        """Every HTTP request, in order of arrival."""
        self.commands = []
        """The payload of the last sync."""
        self.gateway = Gateway(self)
        self.guilds = {}
        self.channels = {}
        self.messages = {}
        self.interactions = {}
        self.faults = []
        self.application = {}
        """Fields of the application that differ from a new one's."""
        self.upload_limit = 10_000_000
        self.upload_speed = inf
        """Bytes a second. A first response that would take over 3 s to upload is refused, with no wait."""
        self.joined = set()
        """The private threads that the bot is in."""
        self.old = set()
        """Messages over an hour old, whose allowance of edits is used up."""
        self._uploads = {}

    async def __aenter__(self):
        app = web.Application(client_max_size=10_000_000)
        app.add_routes([web.get("/", self.gateway.serve), web.get("/uploads/{id}", self._upload)])
        app.add_routes(Api(self).routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1_024).start()
        self.port = self._runner.addresses[0][1]
        self.url, self.gateway_url = f"http://127.0.0.1:{self.port}", f"ws://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        await self._runner.cleanup()

    # The world

    def add_channel(self, *, beside=None, shard=0, **traits):
        """A channel with any of `Channel`'s fields, in the server of `beside` or else in a new one.

        The server falls to shard number `shard` under any count of shards that divides 720.
        """
        guild = beside.guild if beside else snowflake() % 2**22 | (720 * (1 + len(self.guilds)) + shard) << 22
        channel = Channel(guild, **traits)
        self.guilds.setdefault(guild, []).append(channel)
        self._add(channel)
        if beside:
            self.gateway.dispatch(guild, "CHANNEL_CREATE", payloads.cached_channel(channel))
        else:
            self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild, [channel]))
        return channel

    def add_private_thread(self, parent):
        """The bot is not in it, and is not told of it."""
        return self._add(Channel(parent.guild, kind=ChannelType.private_thread, parent=parent))

    def add_channel_without_bot(self, *, dm=False):
        """A DM, or a channel in a server that has the app's commands but not its bot user."""
        return self._add(Channel(None if dm else snowflake()))

    def _add(self, channel):
        self.channels[channel.id], self.messages[channel] = channel, {}
        return channel

    def remove_server(self, guild):
        """Throw the bot out of a server, given as `channel.guild`."""
        for channel in self.guilds.pop(guild):
            del self.channels[channel.id]
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild)})

    def delete(self, message):
        """Delete a message as a moderator would. With only the guilds intent, the bot is not told."""
        del self.messages[message.channel][message.id]

    def history(self, channel):
        """The channel's public messages, oldest first."""
        return [message for message in self.messages[channel].values() if not message.ephemeral]

    def latest(self, channel, button):
        """The newest public message with that button, if there is one."""
        return next((post for post in reversed(self.history(channel)) if button in post.buttons), None)

    def seen(self, route, channel=None):
        """The requests on one route."""
        return [one for one in self.requests if one.route == route and channel in (None, one.channel)]

    def thinking(self, channel):
        """The placeholders of deferred replies that nothing has replaced."""
        return [message for message in self.messages[channel].values() if message.flags & LOADING]

    # What users do. Each is sent at once and gives an Interaction, which can be awaited for its answer.

    def slash(self, user, channel, name, /, **options):
        """An option is a str, int, bool, User, Channel or Upload. A choice is given by its value."""
        self._uploads |= {file.id: file.data for file in options.values() if isinstance(file, Upload)}
        return self.deliver(Interaction(user, channel, _COMMAND, payloads.command(name, options, self.url)))

    def tap(self, user, message, label):
        """Tap the button or select option that has this label, or else the first whose label starts so."""
        controls = {
            **{
                text: {"component_type": _SELECT, "custom_id": custom_id, "values": [value]}
                for text, (custom_id, value) in message.options.items()
            },
            **{text: {"component_type": _BUTTON, "custom_id": key} for text, key in message.buttons.items()},
        }
        data = controls.get(label) or next(
            (controls[text] for text in controls if text.startswith(label)), None
        )
        assert data, f"no {label!r} among {list(controls)}"
        return self.deliver(Interaction(user, message.channel, _COMPONENT, data, source=message))

    def deliver(self, interaction):
        """Send an interaction over the gateway. Call it again to deliver the same one twice."""
        self.interactions[interaction.token] = interaction
        self.gateway.dispatch(
            interaction.channel.guild or 0,
            "INTERACTION_CREATE",
            payloads.interaction(interaction, self.upload_limit),
        )
        return interaction

    # Faults

    def fail(self, route="*", **how):
        """Spoil the next requests on a route. The Fault that this gives counts its `hits`, and can `clear()`.

        channel: only in this channel, replies to its interactions included.
        times: how many requests, 1 by default. None is until cleared.
        delay: seconds to hold the request first. By itself, this only makes the request slow.
        status, code: refuse with this HTTP status and Discord error code. A 429 takes `retry_after`.
        drop: cut the connection "before" the request takes effect, or "after" it has.
        """
        assert route == "*" or route in ROUTES, f"no route {route!r} among {list(ROUTES)}"
        fault = Fault(route, **how)
        assert fault.drop in (None, "before", "after")
        self.faults.append(fault)
        return fault

    async def _upload(self, request):
        return web.Response(body=self._uploads[int(request.match_info["id"])])
