"""Heavy work: whose turn it is, its budget, and worker processes that die or hang."""

import asyncio
import itertools
import logging
import os
import signal
import threading
import time
from dataclasses import replace
from random import Random, SystemRandom

import pytest

from bot.play.workers import Request, Workers, pool
from bot.play.workers.process import WorkerLost
from bot.play.workers.turns import Turns
from bot.rules import dice
from bot.rules.model.refusal import Refusal
from bot.rules.runtime import budget
from bot.rules.runtime.actions import Call
from bot.rules.runtime.odds import branches, odds
from bot.rules.runtime.table import Caller
from cogs import SYSTEMS
from tests.harness import BRISK
from tests.loopback.world import until
from tests.rules.game import Game
from tests.scenes import boarding


class Desk:
    """Jobs that run until they are told to finish."""

    def __init__(self, slots):
        self._turns, self._jobs, self.running = Turns(slots), {}, []

    async def ask(self, **requests):
        for name, request in requests.items():
            self._jobs[name] = asyncio.create_task(self._work(name, request))
        await self._settle()

    async def finish(self, name):
        self._jobs[name].cancel()
        await self._settle()

    async def close(self):
        for name in self._jobs:
            await self.finish(name)

    async def _work(self, name, request):
        async with self._turns.turn(request):
            self.running.append(name)
            try:
                await asyncio.Event().wait()
            finally:
                self.running.remove(name)

    async def _settle(self):
        for _ in range(3):
            await asyncio.sleep(0)


async def test_a_flood_takes_one_slot_and_leaves_the_other_free():
    desk = Desk(2)
    await desk.ask(a=Request(1, 1, seconds=5), b=Request(1, 1), c=Request(3, 1))
    assert desk.running == ["a"]
    await desk.ask(other_long=Request(2, 2, seconds=5), neighbour=Request(1, 3), next_door=Request(1, 4))
    assert desk.running == ["a", "neighbour"]
    await desk.close()


async def test_servers_take_turns_then_their_users_and_the_bots_own_work_comes_last():
    desk = Desk(1)
    await desk.ask(
        first=Request(1, 1),
        own=Request(3, background=True),
        again=Request(1, 1),
        friend=Request(1, 2),
        far=Request(2, 3),
    )
    order = []
    while desk.running:
        order += desk.running
        await desk.finish(order[-1])
    assert order == ["first", "far", "friend", "again", "own"]


async def test_a_user_with_ten_jobs_waiting_is_refused_another():
    desk = Desk(1)
    await desk.ask(**{f"job {number}": Request(1, 1) for number in range(12)})
    with pytest.raises(Refusal, match="10 things"):
        await desk._jobs.pop("job 11")
    await desk.close()


async def test_a_budget_shrinks_only_while_other_servers_queue():
    desk, asking = Desk(2), Request(1, 1, seconds=0.2)
    await desk.ask(**{f"own {user}": Request(1, user) for user in range(2, 12)})
    assert desk._turns.budget(asking) == 0.2
    await desk.ask(**{f"other {server}": Request(server, 100 + server) for server in range(2, 5)})
    assert desk._turns.budget(asking) == 0.1
    await desk.ask(**{f"other {server}": Request(server, 100 + server) for server in range(5, 30)})
    assert desk._turns.budget(asking) == 0.04
    assert desk._turns.budget(Request(1, 1, seconds=6)) == 6
    await desk.close()


def flip():
    game = Game(SYSTEMS["deadlands"], speed=30)
    game.add("Ada", "Acrobat", zone="ground")
    return (
        game.system,
        game.scene,
        Call("flip", game.scene.characters[0].id, {"car": 3}),
        Caller(1, True, "GM"),
    )


def test_odds_are_exact_then_estimated_then_refused_as_the_budget_shrinks():
    def within(readings):
        with budget.limit(readings, itertools.count().__next__):
            return odds(*case)

    exact = odds(*(case := flip()))
    assert within(10_000) == exact
    clock = itertools.chain([0] * 4, [800] * 4, itertools.count(801))
    with budget.limit(1_000, clock.__next__):
        estimate = odds(*case)
    assert (estimate.outcomes_exact, 100 < estimate.trials < 200) == (False, True)
    assert all(abs(chance - exact.outcomes[what]) < 0.15 for what, chance in estimate.outcomes.items())
    with pytest.raises(budget.OverBudget):
        within(12)


async def test_a_worker_gives_what_a_thread_would_and_one_that_is_lost_costs_only_its_request(
    monkeypatch, caplog
):
    workers, request = Workers(1), Request(1, 1, seconds=0.5)
    workers.start()
    try:
        first = await workers.run(request, os.getpid)
        assert [first] == workers.idle_pids
        assert await workers.run(Request(1, 1, 30), odds, *flip()) == odds(*flip())
        assert 0 < await workers.run(request, budget.left) <= 0.5
        with pytest.raises(Refusal, match="too many dice"):
            await workers.run(request, dice.roll, "999d6", SystemRandom())
        seeded = Random(1)
        assert await workers.run(request, seeded.random) != await workers.run(request, seeded.random)
        await workers.run(request, logging.getLogger("bot").warning, "From the worker")
        assert "From the worker" in caplog.text
        assert await workers.run(request, lambda: os.getpid()) == os.getpid()
        assert not (await workers.run(request, threading.Event)).is_set()

        with pytest.raises(WorkerLost, match="died"):
            await workers.run(request, os.kill, first, signal.SIGKILL)
        assert await workers.run(request, abs, -1) == 1

        (second,) = await until(lambda: workers.idle_pids)
        monkeypatch.setattr(pool, "_GRACE", 0)
        with pytest.raises(WorkerLost, match="did not finish"):
            await workers.run(Request(1, 1, seconds=0.01), time.sleep, 600)
        assert await workers.run(request, abs, -1) == 1
        (third,) = await until(lambda: workers.idle_pids)
    finally:
        await workers.stop()
    for pid in (first, second, third):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_an_attempt_gives_its_whole_result_or_none_and_other_forecasts_are_never_abandoned():
    def count():
        return len(list(branches(*case)))

    case = flip()
    with budget.limit(10_000, itertools.count().__next__):
        whole = budget.attempt(count, 0.5)
    with budget.limit(10, itertools.count().__next__):
        assert budget.attempt(count, 0.5) is None
        assert count() == whole > 5


@pytest.mark.parametrize("club", [{"pace": replace(BRISK, budget_scale=1e-9)}], indirect=True)
async def test_with_no_budget_to_speak_of_odds_and_menus_say_so_and_still_play(club):
    await boarding(club)
    assert "cut short" in (await club.ann.do("odds")).private
    assert "too much to work out" in await club.ann.refused("deadlands flip", car=3, odds=True)
    assert any(label.startswith("Flip") for label in (await club.ann.tap("Act")).buttons)
    await club.gm.do("character add", name="Bandit", count=60, zone="ground")
    assert "every choice" in (await club.ann.tap("Act")).private
