"""Plays every system at random against a real process, and kills that process again and again.

The seed fixes the players' choices and the kills' schedule. What a kill interrupts is up to the machine.
"""

import asyncio
import os
import signal
from collections import Counter
from contextlib import suppress
from random import Random

from cogs import SYSTEMS
from tests.faults import audit
from tests.faults.twins import Twins
from tests.loopback.process import Process
from tests.loopback.server import Loopback
from tests.loopback.world import User, until
from tests.rules.game import Game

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
        self.directed = Counter()
        """How often each of `_direct`'s commands was carried out."""
        self._traits = SYSTEMS[system].referee.traits(Game(SYSTEMS[system]).scene, None)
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
        elif luck < 0.5:
            await self._walk(user, board, "Act", "actor", "moves", "more", "cost", "move", "suggestion")
        elif luck < 0.7:
            await self._direct(user)
        elif luck < 0.8 and self._bare_commands():
            await self.slash(user, self.rng.choice(self._bare_commands()))
        elif luck < 0.85:
            await self._tap(self.gm, board, "Next round")
        else:
            await self.slash(self.gm, self.rng.choice(["gm next", "gm hazard", "gm hazard", "train show"]))

    async def _direct(self, player):
        """A ruling, a change to the route, or handing characters to the bot."""
        trait = self.rng.choice(self._traits)
        stakes = {"failure": self.rng.choice(["prone", "1d6 damage", "blinded -2 for 1 round"])}
        ahead = {"kind": self.rng.choice(["tunnel", "bridge", "overhead"]), "at": self.rng.randint(1, 400)}
        user, name, options = self.rng.choice(
            [
                (self.gm, "scene check", {"who": "everyone", "trait": trait, **stakes}),
                (self.gm, "scene effect", {"who": "everyone", "effect": "prone for 1 round"}),
                (self.gm, "scene route", ahead),
                (self.gm, "gm auto", {"who": "NPCs", "on": self.rng.random() < 0.8}),
                (player, "character orders", {"order": self.rng.choice(["auto", "off", "hold"])}),
                (player, "try", {"what": "swing from the lamp"}),
            ]
        )
        answer = await self.slash(user, name, **options)
        if answer and not answer.ephemeral:
            self.directed[name] += 1
        if answer and (rule := _buttons(answer, "rule")):
            await self._walk(self.gm, answer, rule[0], "ruled")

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
            if action.command and not any(parameter.required for parameter in action.parameters.values())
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
        twins = Twins(discord, path, count=1 + kills // 3)
        await twins.stock()
        discord.fail("*", delay=_LATENCY, times=None)
        async with Process(discord, path, launcher="tests.faults.launcher", SABOTAGE=sabotage) as bot:
            interrupted = 0
            async with asyncio.TaskGroup() as group:
                for table in tables:
                    group.create_task(table.play())
                for _ in range(kills):
                    await _kill(discord, bot, rng)
                    interrupted += bool(twins.under_way())
                    for table in tables:
                        for interaction in table.acknowledged[-2:]:
                            discord.deliver(interaction)
                for table in tables:
                    table.playing = False
            await asyncio.gather(*(table.slash(table.gm, "gm pause") for table in tables))
            stalled = await _stalled(twins)
            twins.stop()
            await until(lambda: not audit.undelivered(path))
            acknowledged = [one.id for table in tables for one in table.acknowledged]
            evidence = audit.Evidence.gather(path, discord, acknowledged, bot.log)
    revisions, differing = await twins.compare()
    evidence.astray = [*stalled, *differing]
    evidence.more_counts = {
        **{f"uses of /{name}": n for name, n in sum((one.directed for one in tables), Counter()).items()},
        "self-played revisions compared with a twin's": revisions,
        "kills in the middle of such a game": interrupted,
    }
    return evidence


async def _stalled(twins):
    """The self-played games that did not carry on after the last restart."""
    before = twins.under_way().items()
    with suppress(TimeoutError):
        await until(lambda: not before & twins.under_way().items())
    return [id for id, _ in before & twins.under_way().items()]


async def _kill(discord, bot, rng):
    """Let play run for some requests, `kill -9` the bot, and wait for its next life."""
    enough, logins = len(discord.requests) + rng.randint(1, 120), len(discord.gateway.identifies)
    await until(lambda: len(discord.requests) >= enough)
    await asyncio.sleep(rng.uniform(0, 0.05))
    os.kill(int((bot.database.parent / "pid").read_text()), signal.SIGKILL)
    await until(lambda: len(discord.gateway.identifies) > logins or not bot.running)
    assert bot.running, bot.log
