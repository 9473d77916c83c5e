import logging

import pytest
import simcord

from tests.harness import Club
from tests.picklable import jobs_could_go_to_a_worker  # noqa: F401 (a fixture)


@pytest.fixture(autouse=True)
def no_logged_errors(caplog):
    """discord.py only logs some errors, and so does the bot. A test that expects one clears `caplog`."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(logging.Formatter().format(record) for record in errors)


@pytest.fixture
async def club(tmp_path, request):
    """Parametrize it indirectly with a dict to pass other options to `create_bot`."""
    club = Club(tmp_path / "highball.db", **getattr(request, "param", {}))
    env = simcord.Env(club.bot, settle_timeout=30)
    try:
        await env.start()
        await club.seat(env)
        yield club
    finally:
        await club.bot.close()
        await env.shutdown()
    env.raise_errors()
