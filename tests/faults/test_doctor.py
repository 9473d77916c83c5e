"""`highball doctor`, against the loopback server."""

import asyncio
import sqlite3

import pytest
from click.testing import CliRunner
from discord import Permissions

from bot import cli
from bot.ui.transport.access import PERMISSIONS
from tests.faults.test_storage import contents
from tests.faults.wire import GM
from tests.loopback.world import Message, until


@pytest.fixture
def doctor(wire, monkeypatch):
    """Runs the command, and gives its result with the subjects that it passed and those to change."""
    monkeypatch.chdir(wire.path.parent)

    async def run(*args, token=wire.discord.token):
        args = ["doctor", "--database", str(wire.path), *map(str, args)]
        invoke = CliRunner(env={"DISCORD_TOKEN": token}, catch_exceptions=False).invoke
        result = await asyncio.to_thread(invoke, cli.main, args)
        lines = [line.partition(":")[0].split("  ") for line in result.output.splitlines()]
        result.passed, result.wrong = (
            [line[1] for line in lines if line[0] == one] for one in ("passed", "CHANGE")
        )
        return result

    return run


async def test_a_sound_set_up_passes_and_leaves_the_channel_and_its_train_as_they_were(wire, doctor):
    table = await wire.table()
    posts, stored = wire.discord.history(table.channel), contents(wire)
    del wire.discord.requests[:]
    result = await doctor(
        "--channel", f"https://discord.com/channels/{table.channel.guild}/{table.channel.id}"
    )
    assert (result.exit_code, result.wrong) == (0, [])
    assert {"SQLite", "Token", "Commands", "Posting", "Editing", "Uploading", "Deleting"} < set(result.passed)
    made = [one for one in wire.discord.requests if one.channel]
    assert [one.route for one in made] == ["send", "edit", "send", "delete", "delete"]
    assert (wire.discord.history(table.channel), contents(wire)) == (posts, stored)
    assert (len(wire.discord.gateway.identifies), wire.discord.seen("sync")) == (1, [])

    board = Message(table.channel, components=made[0].body["components"])
    assert made[0].body["attachments"]
    assert (await wire.discord.tap(GM, board, "Next round")).ephemeral
    assert contents(wire) == stored


async def test_each_wrong_setting_is_named_and_the_rest_are_still_checked(wire, doctor, monkeypatch):
    wire.discord.application = {
        "interactions_endpoint_url": "https://example.invalid/",
        "bot_require_code_grant": True,
        "integration_types_config": {"1": {}},
        "install_params": {"scopes": ["applications.commands"], "permissions": "0"},
    }
    wire.discord.commands[0]["options"].pop()
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    result = await doctor()
    assert result.exit_code == 1
    settings = ["Interactions Endpoint URL", "Requires OAuth2 Code Grant", "Guild Install", "Install Link"]
    assert result.wrong == ["SQLite", *settings, "Commands"]


async def test_an_install_link_must_ask_for_every_permission(wire, doctor):
    for permissions, wrong in [(PERMISSIONS, []), (Permissions(send_messages=True), ["Install Link"])]:
        link = {"scopes": ["applications.commands", "bot"], "permissions": str(permissions.value)}
        wire.discord.application = {"integration_types_config": {"0": {"oauth2_install_params": link}}}
        assert (await doctor()).wrong == wrong


async def test_a_channel_that_refuses_gets_advice_and_nothing_is_left_in_it(wire, doctor):
    open_channel = wire.discord.add_channel()
    no_files = wire.discord.add_channel(denied=Permissions(attach_files=True))
    thread = wire.discord.add_private_thread(open_channel)
    for channel, advice in [(no_files.id, "Attach Files"), (thread.id, "mention the bot"), (5, "No channel")]:
        result = await doctor("--channel", channel)
        assert (result.exit_code, result.wrong, advice in result.output) == (1, ["Posting"], True)

    wire.discord.fail("edit", status=400, code=50035)
    result = await doctor("--channel", open_channel.id)
    assert (result.wrong, "code 50035" in result.output) == (["Editing"], True)
    await until(lambda: not wire.discord.history(open_channel))


async def test_a_bad_token_or_channel_id_is_explained(doctor):
    for args, token, why in [([], None, "no bot token"), ([], "not.it", "rejected the token")]:
        result = await doctor(*args, token=token)
        assert (result.exit_code, why in result.output, "not.it" in result.output) == (2, True, False)
    assert "Copy Link" in (await doctor("--channel", "#general")).output


async def test_checks_that_are_interrupted_do_not_pass(doctor, monkeypatch):
    async def interrupted(client):
        asyncio.current_task().cancel()
        await asyncio.Event().wait()

    monkeypatch.setattr("bot.doctor._check_commands", interrupted)
    result = await doctor()
    assert (result.exit_code, result.wrong, "Commands" in result.passed) == (1, [], False)
