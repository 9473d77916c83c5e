"""The `highball` command. `run` is only ever started with the loopback server in Discord's place."""

import asyncio
import logging
import os
import re
import shutil
import signal
import ssl
import sys
import time
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import parse_qs, urlsplit

import aiohttp
import pytest
from click.testing import CliRunner
from discord import Permissions

from bot import cli, config, health, host
from bot.logs import Discreet
from bot.subcommands import run
from tests.loopback.fixtures import redirected
from tests.loopback.process import ROOT, Process
from tests.loopback.world import User, until

GM = User("GM")


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No developer's `.env`, token or database is ever in reach."""
    monkeypatch.chdir(tmp_path)
    kept = {
        name: value for name, value in os.environ.items() if not name.startswith(("HIGHBALL_", "DISCORD_"))
    }
    monkeypatch.setattr(os, "environ", kept | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)})


@pytest.fixture
async def discord(monkeypatch):
    async with redirected(monkeypatch) as server:
        yield server


@pytest.fixture
def database(tmp_path):
    return tmp_path / "highball.db"


def highball(*args):
    assert "run" not in args
    return CliRunner().invoke(cli.main, list(map(str, args)), catch_exceptions=False)


@pytest.fixture
def failed_start(discord, database, monkeypatch):
    """What a run says as it gives up. It is in this process, which saves a second of imports."""
    monkeypatch.setattr(run, "start_logging", lambda level, token: None)
    monkeypatch.setattr(host, "gc", Mock())

    async def start(status=2, **env):
        env = {
            "DISCORD_TOKEN": discord.token,
            "HIGHBALL_DATABASE": str(database),
            "HIGHBALL_WORKERS": "0",
            **env,
        }
        result = await asyncio.to_thread(CliRunner(env=env, catch_exceptions=False).invoke, cli.main, "run")
        assert result.exit_code == status, result.output
        return result.output

    return start


async def start_train(discord, channel, speed):
    await discord.slash(GM, channel, "train start", system="deadlands", speed=speed)
    await until(lambda: discord.latest(channel, "Next round"))


async def shown(discord, channel):
    return (await discord.slash(GM, channel, "train show")).text


# highball run


async def test_a_run_logs_its_invite_link_turns_healthy_and_stops_cleanly_on_sigterm(discord, database):
    channel = discord.add_channel()
    env_file = database.with_name(".env")
    env_file.write_text(f'DISCORD_TOKEN="{discord.token}"\r\nHIGHBALL_LOG_LEVEL=DEBUG', encoding="utf-16")
    async with Process(discord, database, DISCORD_TOKEN=None) as bot:
        await start_train(discord, channel, 30)
        dropped = discord.fail("callback", drop="before")
        discord.slash(GM, channel, "roll", dice="2d6")
        await until(lambda: dropped.hits and highball("health", "--database", database).exit_code == 0)
        assert await bot.stop() == 0

    invite = parse_qs(urlsplit(re.search(r"https://\S+authorize\S+", bot.log)[0]).query)
    assert invite["scope"] == ["bot applications.commands"]
    assert {name for name, asked in Permissions(int(invite["permissions"][0])) if asked} == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "attach_files",
    }
    assert [login["intents"] for login in discord.gateway.identifies] == [1]
    assert bot.log.endswith("Stopped\n")
    assert not any(secret in bot.log for secret in (discord.token, *discord.interactions))
    assert highball("health", "--database", database).exit_code == 1
    assert not database.with_suffix(".db-wal").exists()


async def test_a_backup_of_a_running_bot_restores_the_train_and_a_second_bot_is_refused(
    discord, database, tmp_path, failed_start
):
    channel, copy = discord.add_channel(), tmp_path / "copy.db"
    async with Process(discord, database) as bot:
        await start_train(discord, channel, 37)
        assert highball("backup", copy, "--database", database).exit_code == 0
        await until(lambda: not health.ailment(database))
        assert "Another Highball" in await failed_start()
        assert not health.ailment(database)
        await discord.slash(GM, channel, "gm speed", to=55)
        assert "55 mph" in await shown(discord, channel)
        assert await bot.stop(signal.SIGINT) == 0

        shutil.copy(copy, database)
        await bot.start()
        assert "37 mph" in await shown(discord, channel)


async def test_two_processes_each_serve_their_own_shards(discord, tmp_path):
    east, west = discord.add_channel(shard=0), discord.add_channel(shard=1)
    async with (
        Process(discord, tmp_path / "0.db", HIGHBALL_SHARDS="0/2") as first,
        Process(discord, tmp_path / "1.db", HIGHBALL_SHARDS="1-1/2"),
    ):
        assert [login["shard"] for login in discord.gateway.identifies] == [[0, 2], [1, 2]]
        await start_train(discord, east, 21)
        await start_train(discord, west, 42)
        await first.kill()
        assert "42 mph" in await shown(discord, west)


@pytest.mark.parametrize(
    ("env", "explanation"),
    [
        ({"DISCORD_TOKEN": None}, "There is no bot token"),
        ({"DISCORD_TOKEN": "not.the.token"}, "Discord rejected the token"),
        ({"HIGHBALL_SHARDS": "4/4"}, "from 0 to 3"),
        ({"HIGHBALL_RETENTION_DAYS": "a month"}, "HIGHBALL_RETENTION_DAYS"),
    ],
)
async def test_a_bad_setting_gets_a_short_explanation(failed_start, env, explanation):
    log = await failed_start(**env)
    assert explanation in log
    assert "not.the.token" not in log


async def test_a_file_that_is_no_database_is_refused_untouched(failed_start, database):
    database.write_text("A shopping list. " * 100)
    assert database.name in await failed_start()
    assert database.read_text() == "A shopping list. " * 100


async def test_too_few_shards_are_explained(discord, failed_start):
    discord.gateway.refusal = 4011
    assert "Raise the count" in await failed_start(HIGHBALL_SHARDS="0/1")


async def test_an_outage_at_start_up_is_explained_and_worth_a_restart(discord, failed_start):
    discord.fail("login", status=503)
    assert "Cannot reach Discord" in await failed_start(status=1)


@pytest.mark.parametrize(
    ("platform", "advice"), [("darwin", "Install Certificates"), ("linux", "ca-certificates")]
)
async def test_missing_root_certificates_are_named(failed_start, monkeypatch, platform, advice):
    error = aiohttp.ClientConnectorCertificateError(Mock(), ssl.SSLCertVerificationError("no local issuer"))
    monkeypatch.setattr(aiohttp.TCPConnector, "connect", Mock(side_effect=error))
    monkeypatch.setattr(host, "sys", Mock(platform=platform))
    assert advice in await failed_start()


async def test_where_a_restart_is_automatic_a_bad_setting_is_told_at_once_and_the_exit_waits(
    discord, database
):
    delay = re.search(r"HIGHBALL_EXIT_DELAY=(\d+)", (ROOT / "Dockerfile").read_text())[1]
    assert 86_400 / int(delay) < 1_000 / 4, "too near Discord's limit on logins in a day"
    bot = Process(discord, database, DISCORD_TOKEN=None, HIGHBALL_EXIT_DELAY=delay)
    await bot.spawn()
    try:
        await until(lambda: f"waits {delay} s" in bot.log)
        assert bot.running
        assert "no bot token" in bot.log
        assert "Traceback" not in bot.log
    finally:
        await bot.kill()


# Settings, logs and health


@pytest.mark.parametrize("typed", ["a.b-c", " a.b-c\r\n", '"a.b-c"', "Bot a.b-c"])
def test_a_token_is_read_however_it_was_pasted(typed):
    os.environ["DISCORD_TOKEN"] = typed
    assert config.read_token() == "a.b-c"


def test_a_broken_token_is_refused_without_being_shown():
    os.environ["DISCORD_TOKEN"] = "secret\nhalf"
    with pytest.raises(config.BadSetting, match="stray character") as refusal:
        config.read_token()
    assert "secret" not in str(refusal.value)


def test_the_environment_wins_over_the_env_file():
    Path(".env").write_text("DISCORD_TOKEN=file\nHIGHBALL_SHARDS=0/2\n", encoding="utf-8-sig")
    os.environ["HIGHBALL_SHARDS"] = "1/2"
    config.load_env_file()
    assert (os.environ["DISCORD_TOKEN"], os.environ["HIGHBALL_SHARDS"]) == ("file", "1/2")


def test_the_example_env_file_names_every_setting():
    named = set(re.findall(r"(\w+)=", (ROOT / ".env.example").read_text()))
    assert named == {"DISCORD_TOKEN", *(option.envvar for option in cli.run.params)}


def test_a_range_of_shards_includes_both_its_ends():
    assert config.read_shards(" 2 - 4 / 8") == config.Shards([2, 3, 4], 8)


@pytest.mark.parametrize("typed", ["3", "0-3", "3-1/8", "0-8/8", "0/0", "-1/2", "1 2/20", "0-999999/1000000"])
def test_a_range_that_makes_no_sense_is_refused(typed):
    with pytest.raises(config.BadSetting):
        config.read_shards(typed)


def test_the_log_hides_tokens_even_in_a_traceback():
    error = OSError("POST /api/v10/webhooks/12/aW50.ZX-J_h/messages/@original with Bot bot.token")
    arguments = ("/interactions/34/aW50ZXJh/callback", {"token": "aW50ZXJh"})
    record = logging.LogRecord("discord", logging.ERROR, "", 0, "%s %s", arguments, (OSError, error, None))
    text = Discreet("bot.token").format(record)
    assert "/interactions/34/[hidden]/callback {'token': '[hidden]'}" in text
    assert "/webhooks/12/[hidden]/messages/@original with Bot [hidden]" in text


async def test_the_heartbeat_goes_stale_while_the_bot_is_unwell(database, monkeypatch):
    monkeypatch.setattr(health, "BEAT", 0)
    monkeypatch.setattr(health, "RECHECK", 0)
    verdicts = asyncio.Queue()
    beating = asyncio.create_task(health.keep_beating(database, verdicts.get))
    verdicts.put_nowait(True)
    await until(lambda: not health.ailment(database))

    os.utime(f"{database}.alive", (time.time() - 90,) * 2)
    verdicts.put_nowait(False)
    await until(verdicts.empty)
    result = highball("health", "--database", database)
    assert (result.exit_code, "last healthy" in result.output) == (1, True)
    beating.cancel()


# highball check, backup and demo


def test_check_passes_a_sound_scenario():
    result = highball("check", ROOT / "bot/rules/systems/deadlands/presets/default.toml")
    assert result.exit_code == 0
    assert "6 cars, 0 characters" in result.output


def test_check_prints_a_characters_perks_and_moves():
    Path("scene.toml").write_text("""
        system = "deadlands"
        cars = ["locomotive", "coach"]
        perks = [{ name = "Deadeye", changes = ["attack +2"] }]
        characters = [{ name = "Ada", sheet = "Guard, Deadeye, Glare (Spirit vs 4: shaken)" }]
    """)
    assert ", Deadeye, Glare (Spirit vs 4: shaken)\n" in highball("check", "scene.toml").output


@pytest.mark.parametrize(
    ("data", "problem"),
    [(b'system = "deadlands"', "“cars” is missing"), (b" " * 1_000_001, "1 MB")],
    ids=["incomplete", "huge"],
)
def test_check_says_what_is_wrong_with_a_file(data, problem):
    Path("scene.toml").write_bytes(data)
    result = highball("check", "scene.toml")
    assert (result.exit_code, problem in result.output) == (1, True)


def test_a_backup_of_no_database_is_refused_and_makes_no_file(database):
    assert highball("backup", "copy.db", "--database", database).exit_code == 2
    assert list(database.parent.iterdir()) == []


def test_the_demo_says_how_to_get_simcord(monkeypatch):
    monkeypatch.setitem(sys.modules, "simcord", None)
    result = highball("demo")
    assert (result.exit_code, "pip install '.[demo]'" in result.output) == (2, True)
