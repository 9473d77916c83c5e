"""The real bot in this process, over real sockets: for faults that need discord.py's own HTTP and gateway."""

import asyncio
import re
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

from bot.app import create_bot
from tests.dice import ScriptedDice
from tests.faults.audit import undelivered
from tests.harness import BRISK
from tests.loopback.world import User, until
from tests.scenes import ADA, OPEN_LINE

QUICK = replace(BRISK, first_retry=0.02, last_retry=0.1)
GM, ANN = User("GM"), User("Ann")


def check_reference(text, caplog):
    """The user's reference is in the log. That error was expected."""
    assert f"Reference {re.search(r'reference (.{8})', text)[1]}" in caplog.text
    caplog.clear()


class Wire:
    def __init__(self, discord, path, timings):
        self.discord, self.path, self.timings, self.rng = discord, path, timings, ScriptedDice()

    async def connect(self):
        logins = len(self.discord.gateway.identifies)
        self.bot = create_bot(self.path, self.rng, pace=self.timings)
        await self.bot.login(self.discord.token)
        self._connection = asyncio.create_task(self.bot.connect())
        await until(lambda: len(self.discord.gateway.identifies) > logins and self.bot.shards)

    async def disconnect(self):
        await self.bot.close()
        await self._connection

    async def table(self, channel=None):
        """A new Deadlands train at 30 mph, with Ann's Ada beside it."""
        table = Table(self, channel or self.discord.add_channel())
        await table.slash(GM, "train start", system="deadlands", speed=30)
        await table.slash(ANN, "character add", name="Ada", sheet=ADA, zone="ground")
        await self.quiet()
        return table

    async def quiet(self):
        """Wait until the outbox is empty."""
        await until(lambda: not undelivered(self.path))

    @contextmanager
    def holding(self, request):
        """Keep one kind of discord.py's requests in flight until the block ends. Gives those that wait."""
        send, opened, waiting = getattr(self.bot.http, request), asyncio.Event(), []

        async def held(*args, **kwargs):
            waiting.append(args)
            await opened.wait()
            return await send(*args, **kwargs)

        setattr(self.bot.http, request, held)
        try:
            yield waiting
        finally:
            opened.set()

    def sql(self, statement, *values):
        """As another program would."""
        with closing(sqlite3.connect(self.path, isolation_level=None)) as db:
            return db.execute(statement, values).fetchall()


class Table:
    def __init__(self, wire, channel):
        self.wire, self.discord, self.channel = wire, wire.discord, channel

    def slash(self, user, name, /, *, faces=(), **options):
        self.wire.rng.script(*faces)
        return self.discord.slash(user, self.channel, name, **options)

    def next_round(self):
        return self.slash(GM, "gm next", faces=OPEN_LINE)

    def failed_flip(self):
        """Ada rolls "2, wild 3", and is asked about a chip."""
        return self.slash(ANN, "deadlands flip", car=3, faces=[2, 3])

    def fail(self, route, **how):
        return self.discord.fail(route, channel=self.channel, **how)

    @property
    def text(self):
        return "\n".join(message.text for message in self.discord.history(self.channel))

    @property
    def rounds(self):
        """The number of each round's post, in the channel's order."""
        return [int(line.split()[2]) for line in self.text.splitlines() if line.startswith("## Round")]

    @property
    def boards(self):
        return [message for message in self.discord.history(self.channel) if "Undo" in message.buttons]

    @property
    def revision(self):
        return self.wire.sql("SELECT max(revision) FROM trains WHERE home = ?", self.channel.id)[0][0]
