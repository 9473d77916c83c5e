"""Commands reach the bot from places where it cannot post."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import ChannelType, Permissions

from tests.faults.wire import ANN, GM, Table
from tests.loopback import payloads
from tests.loopback.world import Role, Upload, User, until
from tests.scenes import OPEN_LINE

MENTION = f"<@{payloads.BOT.id}>"


def trains(wire):
    return wire.sql("SELECT count(*) FROM trains")[0][0]


async def test_a_private_thread_takes_no_train_until_the_bot_is_mentioned_there(wire):
    home = await wire.table()
    thread = Table(wire, wire.discord.add_private_thread(wire.discord.add_channel(beside=home.channel)))
    scenario = Upload("a.toml", wire.bot.service.systems["deadlands"].presets["default"].encode())
    for refusal in (
        await thread.slash(GM, "train start", system="deadlands"),
        await thread.slash(GM, "gm load", file=scenario),
        await home.slash(GM, "gm link", channel=thread.channel),
    ):
        assert refusal.ephemeral
        assert MENTION in refusal.text
    assert (trains(wire), wire.discord.seen("send", thread.channel)) == (1, [])

    wire.discord.joined.add(thread.channel)
    await wire.table(thread.channel)
    await thread.next_round()
    await until(lambda: thread.rounds == [1])


async def test_a_round_that_cannot_be_posted_is_shown_through_what_caused_it(wire):
    thread = wire.discord.add_private_thread(wire.discord.add_channel())
    wire.discord.joined.add(thread)
    table = await wire.table(thread)
    wire.discord.joined.clear()

    wire.rng.script(*OPEN_LINE)
    tap = wire.discord.tap(GM, table.boards[-1], "Next round")
    await until(lambda: any(MENTION in one.text and one.ephemeral for one in tap.answers))
    assert table.rounds == [1]
    assert table.boards[-1] in tap.answers
    await table.next_round()
    await until(lambda: table.rounds == [1, 2])

    wire.discord.joined.add(thread)
    await table.next_round()
    await wire.quiet()
    assert (table.rounds, len(table.boards)) == ([1, 2, 3], 1)


async def test_a_round_that_a_follow_up_cannot_show_either_is_kept(wire):
    table = await wire.table()
    refusals = [table.fail(route, status=403, code=50013) for route in ("send", "followup")]
    await table.next_round()
    await until(lambda: all(one.hits for one in refusals) and wire.sql("SELECT 1 FROM posts WHERE doubted"))
    await table.next_round()
    await wire.quiet()
    assert table.rounds == [1, 2]


async def test_a_server_without_the_bot_is_given_the_invite_link(wire):
    table = Table(wire, wire.discord.add_channel_without_bot())
    for name, options in [("train start", {"system": "adnd"}), ("train show", {}), ("gm next", {})]:
        link = re.search(r"<(https://\S+)>", (await table.slash(GM, name, **options)).text)[1]
        assert "bot" in parse_qs(urlsplit(link).query)["scope"][0].split()
    assert not trains(wire)


@pytest.mark.parametrize("dm", [True, False])
async def test_dice_rules_and_help_work_anywhere(wire, dm):
    table = Table(wire, wire.discord.add_channel_without_bot(dm=dm))
    assert "11" in (await table.slash(ANN, "roll", dice="2d6", faces=[5, 6])).text
    assert "Agility" in (await table.slash(ANN, "rule", name="deadlands/flip")).text
    assert "/train start" in (await table.slash(ANN, "help")).text


async def test_only_commands_that_need_no_train_are_offered_to_a_users_own_install(wire):
    synced = {one["name"]: one for one in wire.discord.commands}
    anywhere = {name for name, one in synced.items() if one["integration_types"] != [0]}
    assert anywhere == {"roll", "rule", "help"}
    assert all(
        (synced[name]["integration_types"], synced[name]["contexts"]) == ([0, 1], [0, 1, 2])
        for name in anywhere
    )

    await wire.disconnect()
    wire.discord.application["integration_types_config"] = {"0": {}}
    await wire.connect()
    assert all(one["integration_types"] == [0] for one in wire.discord.commands)


async def test_a_link_blames_whoever_lacks_the_permission(wire):
    table = await wire.table()
    for traits, missing in [
        ({"denied": Permissions(view_channel=True)}, "I need View Channel"),
        ({"denied": Permissions(send_messages=True)}, "I need Send Messages"),
        ({"denied": Permissions(connect=True), "kind": ChannelType.voice}, "I need Connect"),
        ({"kind": ChannelType.category}, "holds no messages"),
    ]:
        channel = wire.discord.add_channel(beside=table.channel, **traits)
        assert missing in (await table.slash(GM, "gm link", channel=channel)).text
    assert wire.sql("SELECT count(*) FROM bindings") == [(1,)]


async def test_links_offer_only_channels_that_hold_messages(wire):
    gm = next(one for one in wire.discord.commands if one["name"] == "gm")
    offered = [
        option["channel_types"] for one in gm["options"] for option in one["options"] if option["type"] == 7
    ]
    assert offered
    assert all(sorted(kinds) == [0, 2, 5, 10, 11, 12, 13] for kinds in offered)


async def test_a_voice_channels_chat_needs_connect(wire):
    closed = wire.discord.add_channel(kind=ChannelType.voice, denied=Permissions(connect=True))
    assert "I need Connect" in (await wire.discord.slash(GM, closed, "train start", system="adnd")).text
    table = await wire.table(wire.discord.add_channel(kind=ChannelType.voice))
    await table.next_round()
    await until(lambda: table.rounds == [1])


async def test_a_gm_role_that_was_deleted_is_named_as_the_cause(wire):
    table, role = await wire.table(), Role("GMs")
    other = Table(wire, wire.discord.add_channel(beside=table.channel))
    server = table.channel.guild
    created = {"guild_id": str(server), "role": payloads.role(role.id, role.name)}
    wire.discord.gateway.dispatch(server, "GUILD_ROLE_CREATE", created)
    await table.slash(User("Manager", manager=True), "setup gm-role", role=role)
    assert "deleted" not in (await other.slash(GM, "train start", system="adnd")).text

    wire.discord.gateway.dispatch(
        server, "GUILD_ROLE_DELETE", {"guild_id": str(server), "role_id": str(role.id)}
    )
    assert "has been deleted" in (await other.slash(GM, "train start", system="adnd")).text
    assert "has been deleted" in (await table.slash(GM, "gm share")).text
    assert trains(wire) == 1
