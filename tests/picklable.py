"""Tests run heavy jobs in threads. This makes each one prove that it could also go to a worker process."""

import pickle
from random import Random

import pytest

from bot.play.workers import jobs

_WITH_DISCORD = (
    "cogs.",
    "bot.ui.controls.",
    "bot.ui.transport.",
    "bot.ui.render.pages",
    "bot.ui.render.posts",
)


@pytest.fixture(autouse=True)
def jobs_could_go_to_a_worker(monkeypatch):
    run = jobs.Job.run

    def checked(self):
        ours = getattr(getattr(self.work, "func", None), "__module__", None) or ""
        if not ours.startswith(("bot.", "cogs.", "functools")):
            return run(self)
        assert not ours.startswith(_WITH_DISCORD), f"A job in {ours} would have a worker import discord.py"
        # A real bot's generator can be sent, and a test's seeded one cannot.
        arguments = [one for one in self.work.args if not isinstance(one, Random)]
        _round_trip((self.work.func, arguments))
        _round_trip(result := run(self))
        return result

    monkeypatch.setattr(jobs.Job, "run", checked)


def _round_trip(thing):
    pickle.loads(jobs.pack(thing)[jobs.HEADER.size :])
