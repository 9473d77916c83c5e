"""Plays every system at random against a real process, and kills that process again and again.

The seed fixes the players' choices and the kills' schedule. What a kill interrupts is up to the machine.
"""

import asyncio
import os
import signal
from contextlib import suppress
from random import Random

from cogs import SYSTEMS
from tests.faults import audit
from tests.loopback.process import Process
from tests.loopback.server import Loopback
from tests.loopback.world import User, until

_LATENCY = 0.015
"""Every request takes this long to land, so that kills fall between a send and its record."""
_STEPS_A_TRAIN = 25
"""Then a new train, before everyone has fallen off this one."""


class Killed(Exception):
    pass


class Table:
    """A GM and two players in one channel, who go by what they can see."""

    def __init__(self, discord, system, rng):
        self.discord, self.system, self.rng = discord, system, rng
        self.channel = discord.add_channel()
        self.gm, *self.players = (User(name) for name in ("GM", "Ann", "Ben"))
        self.acknowledged = []
        """The interactions that the bot said it had carried out."""
        self.playing = True
        self._seated, self._steps = set(), 0

    async def play(self):
        while self.playing:
            with suppress(Killed):
                await self._step()

    async def slash(self, user, name, /, **options):
        return await self._answer(self.discord.slash(user, self.channel, name, **options))

    async def _step(self):
        board = self.discord.latest(self.channel, "Undo")
        recent = self.discord.history(self.channel)[:-6:-1]
        question = next((one for one in recent if _buttons(one, "answer")), None)
        luck, user = self.rng.random(), self.rng.choice([self.gm, *self.players])
        self._steps += 1
        if self._steps > _STEPS_A_TRAIN:
            asked = await self.slash(self.gm, "gm end")
            for label in _buttons(asked, "end"):
                await self._tap(self.gm, asked, label)
            await self._start()
        elif not board or "Act" not in board.buttons:
            await self._start()
        elif self.gm not in self._seated:
            await self.slash(self.gm, "gm timer", every="30s")
            self._seated.add(self.gm)
        elif question and luck < 0.6:
            await self._tap(self.gm, question, self.rng.choice(_buttons(question, "answer")))
        elif user not in self._seated:
            await self._walk(user, board, "Join", "recruit")
            self._seated.add(user)
        elif luck < 0.6:
            await self._walk(user, board, "Act", "actor", "moves", "move")
        elif luck < 0.8:
            await self.slash(user, self.rng.choice(self._bare_commands()))
        elif luck < 0.85:
            await self._tap(self.gm, board, "Next round")
        else:
            await self.slash(self.gm, self.rng.choice(["gm next", "gm hazard", "gm hazard", "train show"]))

    async def _start(self):
        self._seated.clear()
        preset = self.rng.choice(sorted(SYSTEMS[self.system].presets))
        if (await self.slash(self.gm, "train start", system=self.system, preset=preset)).ephemeral:
            await self.slash(self.gm, "train show")
        self._steps = 0

    def _bare_commands(self):
        """The system's actions that need no option."""
        return [
            f"{self.system} {action.name}"
            for action in SYSTEMS[self.system].actions
            if not any(parameter.required for parameter in action.parameters.values())
        ]

    async def _walk(self, user, board, opening, *verbs):
        """Open a menu, and tap on through it."""
        menu = await self._tap(user, board, opening)
        while menu and (labels := _buttons(menu, *verbs)):
            menu = await self._tap(user, menu, self.rng.choice(labels))

    async def _tap(self, user, message, label):
        return await self._answer(self.discord.tap(user, message, label))

    async def _answer(self, interaction):
        logins = self.discord.gateway.identifies
        life = len(logins)
        await until(lambda: interaction.acknowledged_at or len(logins) > life)
        if not interaction.acknowledged_at:
            raise Killed
        answer = next(iter(interaction.answers), None)
        if not answer or not answer.ephemeral or answer.text.startswith(("-# ✓", "Done.")):
            self.acknowledged.append(interaction)
        return answer


def _buttons(message, *verbs):
    return [label for label, id in message.buttons.items() if id.split(":")[0] in verbs]


async def crash(folder, kills, seed, sabotage=None):
    """Give the evidence of a run with so many kills."""
    rng, path = Random(seed), folder / "highball.db"
    await audit.prepare(path)
    async with Loopback() as discord:
        tables = [Table(discord, key, Random(rng.random())) for key in SYSTEMS]
        discord.fail("*", delay=_LATENCY, times=None)
        async with Process(discord, path, launcher="tests.faults.launcher", SABOTAGE=sabotage) as bot:
            async with asyncio.TaskGroup() as group:
                for table in tables:
                    group.create_task(table.play())
                for _ in range(kills):
                    await _kill(discord, bot, rng)
                    for table in tables:
                        for interaction in table.acknowledged[-2:]:
                            discord.deliver(interaction)
                for table in tables:
                    table.playing = False
            await asyncio.gather(*(table.slash(table.gm, "gm pause") for table in tables))
            await until(lambda: not audit.undelivered(path))
            acknowledged = [one.id for table in tables for one in table.acknowledged]
            return audit.Evidence.gather(path, discord, acknowledged, bot.log)


async def _kill(discord, bot, rng):
    """Let play run for some requests, `kill -9` the bot, and wait for its next life."""
    enough, logins = len(discord.requests) + rng.randint(1, 120), len(discord.gateway.identifies)
    await until(lambda: len(discord.requests) >= enough)
    await asyncio.sleep(rng.uniform(0, 0.05))
    os.kill(int((bot.database.parent / "pid").read_text()), signal.SIGKILL)
    await until(lambda: len(discord.gateway.identifies) > logins or not bot.running)
    assert bot.running, bot.log
