"""A thousand trains of every system on one-minute timers, under commands, taps and menus."""

import asyncio
import gc
import time
from bisect import bisect_left
from collections import defaultdict, deque
from contextlib import suppress
from copy import copy
from itertools import cycle
from random import Random

from bot.ui.choices.menus import BUSY
from cogs import SYSTEMS
from tests.bench.findings import Finding, ms, percentile
from tests.bench.load import GOAL_MEGABYTES, GOAL_SECONDS, TRAINS
from tests.bench.rig import REAL, rigged, spread
from tests.bench.yard import Party, fill
from tests.loopback.world import until
from tests.rules.playing import populated

GOAL_LAG = 5
_PER_SECOND, _SECONDS, _WARM_UP = 200, 20, 200
_WARM_UP_RATE = 40
_GENTLER = 100
_SELF_PLAYING = 10
"""One train in so many."""
_ROUND_SECONDS = 60
_LONGEST_LAG, _LONGEST_WAIT = 30, 120


def _scenes():
    """Every system's presets with two players and a group, in round 1. The systems take turns."""
    for seed in range(4):
        for system in SYSTEMS.values():
            game = populated(system, seed)
            game.next_round()
            while game.question:
                game.answer(game.question.default)
            for who in game.scene.characters:
                who.asks = False
            yield game.scene


def _stock(yard, parties):
    """Gives each train that people play, with the user who is up there."""
    played, first, scenes = [], time.time() + 8, list(_scenes())
    for number, (party, scene) in enumerate(zip(parties, cycle(scenes))):
        system = SYSTEMS[scene.system]
        scene = system.copy(scene)
        if by_itself := number // len(scenes) % _SELF_PLAYING == 0:
            for who in scene.characters:
                who.auto = True
        yard.start(party, scene)
        yard.set_timer(party, _ROUND_SECONDS, first + _ROUND_SECONDS * number / len(parties))
        if not by_itself:
            owner = next((who.owner for who in system.up(scene)), 2)
            played.append((party, party.players[owner - 2] if owner else party.gm))
    return played


class Crowd:
    """In turn: opens someone's Act menu, taps a move in a menu, and types a move from a menu as `/do`."""

    def __init__(self, discord, played):
        self._discord, self._rng = discord, Random(1)
        self._played, self._opened = cycle(self._rng.sample(played, len(played))), deque()
        self._spare = deque()
        self.sent = defaultdict(list)

    def step(self, number):
        kind = ("menu", "tap", "command")[number % 3]
        if kind == "menu":
            party, user = next(self._played)
            self._opened.append(sent := party.tap_act(self._discord, user))
        elif not (found := self._a_move()):
            # No menu has been answered yet. A stand-in must cost as much, so it is another menu.
            party, user = next(self._played)
            kind, sent = "menu", party.tap_act(self._discord, user)
            self._opened.append(sent)
        elif kind == "tap":
            sent = self._discord.tap(*found)
        else:
            user, menu, label = found
            action, _, target = label.partition(" · ")[0].partition(": ")
            sent = self._discord.slash(
                user, menu.channel, "do", action=action, **({"target": target} if target else {})
            )
        self.sent[kind].append(sent)

    def _a_move(self):
        """Each menu gives two moves: one to tap, and one to type after it."""
        while not self._spare and self._opened and self._opened[0].answers:
            opened = self._opened.popleft()
            menu = opened.answers[0]
            labels = [label for label, id in menu.buttons.items() if id.startswith("move:")]
            self._spare += [
                (opened.user, copy(menu), label) for label in self._rng.sample(labels, min(2, len(labels)))
            ]
        return self._spare.popleft() if self._spare else None

    async def press(self, per_second, count):
        """On schedule, however slow the replies."""
        self.sent.clear()
        gc.disable()  # This process plays Discord, whose pauses are not the bot's.
        try:
            start = time.monotonic()
            for number in range(count):
                await asyncio.sleep(start + number / per_second - time.monotonic())
                self.step(number)
            every = [one for kind in self.sent.values() for one in kind]
            with suppress(TimeoutError):
                await until(lambda: all(one.answered_at for one in every), _LONGEST_WAIT)
        finally:
            gc.enable()


def _wait(interaction):
    return (interaction.answered_at or time.monotonic()) - interaction.sent_at


def _board_lags(discord, actions):
    """From each action to its channel's next picture. One that never came counts until now."""
    drawn = defaultdict(list)
    for request in discord.requests:
        if request.route in ("send", "edit") and request.body.get("attachments"):
            drawn[request.channel].append(request.at)
    for action in actions:
        times = drawn[action.channel]
        yield next(iter(times[bisect_left(times, action.sent_at) :]), time.monotonic()) - action.sent_at


async def measure(folder):
    return [*await _under_load(folder, _PER_SECOND), *await _under_load(folder, _GENTLER)]


async def _under_load(folder, per_second):
    async with rigged(folder, REAL) as ours:
        discord = ours.discord
        parties = [Party.at(discord.add_channel()) for _ in range(TRAINS)]
        crowd = Crowd(discord, await fill(ours.database, lambda yard: _stock(yard, parties), discord))
        await ours.start()
        await crowd.press(_WARM_UP_RATE, _WARM_UP)
        start, cpu, main_cpu = time.monotonic(), ours.cpu, ours.main_cpu
        own_cpu = time.process_time()
        await crowd.press(per_second, per_second * _SECONDS)
        own_cpu = time.process_time() - own_cpu
        seconds, cpu, main_cpu = time.monotonic() - start, ours.cpu - cpu, ours.main_cpu - main_cpu
        waits = {kind: list(map(_wait, sent)) for kind, sent in crowd.sent.items()}
        moves = [*crowd.sent["tap"], *crowd.sent["command"]]
        hurried = sum(any(BUSY in reply.text for reply in one.answers) for one in crowd.sent["menu"])
        applied = ours.applied()
        actions = [one for one in moves if one.id in applied]
        await asyncio.sleep(_LONGEST_LAG if per_second == _PER_SECOND else GOAL_LAG * 2)
        lags, memory = list(_board_lags(discord, actions)), ours.peaks

    every = [wait for kind in waits.values() for wait in kind]
    goals = per_second == _PER_SECOND
    changed = {one.channel for one in actions if one.sent_at < start + GOAL_LAG}
    return [
        Finding(
            f"Reply, with {TRAINS:,} trains and {per_second} interactions a second",
            spread(every),
            "; ".join(
                f"{len(kind):,} {name}s, median {ms(percentile(kind, 0.5))}" for name, kind in waits.items()
            ),
            goals * f"p99 at most {GOAL_SECONDS * 1e3:.0f} ms",
            not goals or percentile(every, 0.99) <= GOAL_SECONDS,
        ),
        Finding(
            "A board is behind by",
            f"median {percentile(lags, 0.5):.1f} s, worst {max(lags):.1f} s",
            f"{len(changed)} changed in the first {GOAL_LAG} s, when Discord allows {50 * GOAL_LAG} requests",
            goals * f"at most {GOAL_LAG} s",
            not goals or max(lags) <= GOAL_LAG,
        ),
        Finding(
            "Peak memory, in all processes",
            f"{sum(memory):.0f} MB ({' + '.join(f'{one:.0f}' for one in memory)})",
            goal=goals * f"at most {GOAL_MEGABYTES} MB",
            holds=not goals or sum(memory) <= GOAL_MEGABYTES,
        ),
        Finding(
            f"In the {seconds:.0f} s that took",
            f"{len(actions):,} of {len(moves):,} moves were legal; {hurried:,} menus left out their ranges; "
            f"{main_cpu:.1f} s of CPU in the bot, {cpu - main_cpu:.1f} s in its workers, "
            f"{own_cpu:.1f} s in the stand-in for Discord",
        ),
    ]
