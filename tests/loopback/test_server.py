"""The loopback server against a bare discord.py client: what other tests rely on it to do."""

import asyncio
import io

import aiohttp
import discord
import pytest
from discord import app_commands

from tests.loopback.fixtures import redirected
from tests.loopback.world import Upload, User, until

PLAYER = User("Player")


@pytest.fixture
async def server(monkeypatch):
    async with redirected(monkeypatch) as server:
        yield server


@pytest.fixture
def channel(server):
    return server.add_channel()


@pytest.fixture
async def client(server, channel):
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), guild_ready_timeout=0.01)
    tree, group = app_commands.CommandTree(client), app_commands.Group(name="say", description="-")
    tree.add_command(group)

    @group.command(description="-")
    async def now(interaction: discord.Interaction, to: discord.Member, times: int):
        await interaction.response.send_message(f"{interaction.user} to {to}" + "!" * times)

    @group.command(description="-")
    async def later(interaction: discord.Interaction, file: discord.Attachment):
        await interaction.response.defer(ephemeral=True)
        await interaction.followup.send("Reading")
        await interaction.edit_original_response(content=(await file.read()).decode())

    async with client:
        await client.login(server.token)
        await tree.sync()
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await connection


async def test_a_command_arrives_with_its_user_and_options(server, channel, client):
    reply = await server.slash(PLAYER, channel, "say now", to=User("GM"), times=2)
    assert reply.text == "Player to GM!!"
    assert server.history(channel) == [reply]
    assert [command["name"] for command in server.commands] == ["say"]


async def test_only_an_edit_takes_the_place_of_a_deferred_reply(server, channel, client):
    interaction = server.slash(PLAYER, channel, "say later", file=Upload("a.txt", b"all aboard"))
    await until(lambda: len(interaction.answers) == 2)
    assert [(one.text, one.ephemeral) for one in interaction.answers] == [
        ("Reading", False),
        ("all aboard", True),
    ]
    assert interaction.answers[1] is interaction.original
    assert interaction.sent_at < interaction.acknowledged_at < interaction.answered_at


async def test_buttons_and_selects_can_be_tapped(server, channel, client):
    async def echo(interaction):
        await interaction.response.edit_message(content=str(interaction.data.get("values")))

    view = discord.ui.View()
    for item in (
        discord.ui.Button(label="Go"),
        discord.ui.Select(options=[discord.SelectOption(label="Leap")]),
    ):
        item.callback = echo
        view.add_item(item)
    await client.get_channel(channel.id).send("?", view=view)
    post = server.latest(channel, "Go")
    assert (await server.tap(PLAYER, post, "Le")).text == "['Leap']"
    assert (await server.tap(PLAYER, post, "Go")).text == "None"


async def test_a_message_can_be_sent_with_a_file_edited_pinned_and_deleted(server, channel, client):
    sent = await client.get_channel(channel.id).send("one", file=discord.File(io.BytesIO(b"png"), "a.png"))
    await sent.edit(content="two")
    await sent.pin()
    (post,) = server.history(channel)
    assert (post.text, post.files, post.pinned, post.edits) == ("two", {"a.png": b"png"}, True, 1)
    await sent.delete()
    with pytest.raises(discord.NotFound, match="10008"):
        await sent.edit(content="three")


async def test_a_send_whose_answer_was_lost_is_not_doubled_by_its_nonce(server, channel, client):
    server.fail("send", drop="after")
    with pytest.raises(aiohttp.ClientError):
        await client.get_channel(channel.id).send("round 1", nonce="r1")
    assert len(server.history(channel)) == 1
    await client.get_channel(channel.id).send("round 1", nonce="r1")
    assert len(server.history(channel)) == 1


async def test_a_fault_strikes_only_its_channel_and_only_so_often(server, channel, client):
    other = server.add_channel(beside=channel)
    server.fail("send", channel=other, status=403, code=50013)
    server.fail("send", channel=channel, status=429, times=2, retry_after=0.01)
    await client.get_partial_messageable(channel.id).send("late")
    with pytest.raises(discord.Forbidden, match="50013"):
        await client.get_partial_messageable(other.id).send("never")
    assert [request.status for request in server.seen("send")] == [429, 429, 200, 403]


async def test_events_that_a_shard_missed_are_replayed_when_it_resumes(server, channel, client):
    server.gateway.reconnect()
    await until(lambda: server.gateway.resumes == 1)
    server.gateway.drop()
    reply = await server.slash(PLAYER, channel, "say now", to=PLAYER, times=0)
    assert reply.text == "Player to Player"
    assert (len(server.gateway.identifies), server.gateway.resumes) == (1, 2)
