"""Who may do what, and which channels ride a train."""

import discord

from tests.manual import leaves, payload
from tests.scenes import OPEN_LINE, boarding, failed_flip, hazards, live_boards

SCENARIO = ("scene.toml", b'system = "adnd"\ncars = ["locomotive"]')


async def test_every_gm_command_is_refused_to_a_player(club):
    await boarding(club)
    other = club.guild.create_text_channel("other")
    values = {
        "who": "Ada",
        "to": 10,
        "every": "5m",
        "do": "remove",
        "channel": other,
        "user": club.ben,
        "file": SCENARIO,
    }
    commands = [(name, leaf) for name, leaf in leaves(await payload()) if name.startswith("gm ")]
    assert len(commands) >= 20
    for name, leaf in commands:
        options = {one["name"]: values[one["name"]] for one in leaf.get("options", []) if one.get("required")}
        assert "Only this train's GM" in await club.ann.refused(name, **options), name
    for label in ("Next round", "Undo"):
        assert "Only this train's GM" in (await club.ann.tap(label)).private
    assert "Only the GM" in await club.ann.refused("deadlands fling", who="Ada")
    assert await club.ann.suggestions("gm place", "who") == []
    assert await club.gm.suggestions("gm place", "who") == ["Ada"]


async def test_players_act_only_for_their_own_characters_and_the_gm_for_anyone(club):
    await boarding(club)
    for command, options in [
        ("deadlands flip", {}),
        ("character edit", {"name": "Mine"}),
        ("character remove", {}),
    ]:
        assert "not yours" in await club.ben.refused(command, who="Ada", **options)
    assert "no character" in await club.ben.refused("deadlands flip")
    assert "GM" in await club.ben.refused("character edit", who="Ada", player=club.ben)
    assert "GM" in await club.ben.refused("character add", name="Spy", hidden=True)
    assert await club.ben.suggestions("deadlands flip", "who") == []
    assert await club.ann.suggestions("deadlands flip", "who") == ["Ada"]
    await club.gm.do("character edit", who="Ada", player=club.ben)
    assert "not yours" in await club.ann.refused("deadlands flip", who="Ada")
    assert "Ada flips" in (await club.gm.do("deadlands flip", who="Ada", car=3)).public


async def test_a_question_is_for_its_player_or_the_gm(club):
    await failed_flip(club)
    assert "Ada's" in (await club.ben.tap("Let it stand")).private
    assert "tumbles" in (await club.gm.tap("Let it stand", dice=[1, 1, 1])).public


async def test_a_manager_directs_any_train_and_can_take_it_over(club):
    await boarding(club)
    assert "not yours" in await club.manager.refused("deadlands flip", who="Ada")
    await club.manager.do("gm staff", user=club.manager, do="hand-over")
    assert "Only this train's GM" in (await club.gm.tap("Next round")).private
    assert "no GM" in await club.manager.refused("gm staff", user=club.manager, do="remove")
    await club.manager.do("gm staff", user=club.ben)
    assert "Round 1" in (await club.ben.tap("Next round")).public
    await club.ben.do("gm staff", user=club.manager, do="remove")


async def test_a_thread_rides_its_parents_train_until_it_has_its_own(club):
    await boarding(club)
    thread = await club.thread("aside")
    assert (
        "Ada flips" in (await club.ann.do("deadlands flip", car=3, where=thread, dice=[7, 1, 6, 2, 1])).public
    )
    await club.ben.do("train start", system="hove", where=thread)
    assert "`/hove`" in await club.ann.refused("deadlands climb", where=thread)


async def test_a_linked_channel_plays_the_same_train_and_gets_its_round_posts(club):
    await boarding(club)
    other = club.guild.create_text_channel("other")
    await club.gm.do("gm link", channel=other)
    assert "already rides" in await club.gm.refused("gm link", channel=other)
    assert "already has a train" in await club.ben.refused("train start", system="adnd", where=other)
    await club.gm.do("gm next", where=other, dice=OPEN_LINE)
    for channel in (club.channel, other):
        assert hazards("\n".join(club.posts(channel))) == 1
        assert len(live_boards(club, channel)) == 1
    assert "own channel" in await club.gm.refused("gm unlink", channel=club.channel)
    await club.gm.do("gm unlink", channel=other)
    assert not live_boards(club, other)
    assert "No train" in await club.ann.refused("train show", where=other)


async def test_linking_needs_the_caller_to_see_and_post_there(club):
    await club.start("deadlands")
    closed = club.guild.create_text_channel(
        "closed", overwrites={club.gm.actor: discord.PermissionOverwrite(send_messages=False)}
    )
    assert "You need Send Messages" in await club.gm.refused("gm link", channel=closed)


async def test_a_shared_train_reaches_its_whole_server_and_no_other(club):
    await boarding(club)
    other = club.guild.create_text_channel("other")
    assert "Manage Server" in await club.gm.refused("gm share")
    await club.manager.do("gm share")
    assert "Ada" in (await club.ben.do("train show", where=other)).public
    abroad = club.env.create_guild()
    stranger = type(club.ann)(club, abroad.add_member(club.env.create_user("stranger")))
    assert "No train" in await stranger.refused("train show", where=abroad.create_text_channel("far"))
    await club.gm.do("gm unlink")
    assert "No train" in await club.ben.refused("train show", where=other)
    assert not live_boards(club, other)


async def test_an_archived_thread_can_be_linked(club):
    await club.start("deadlands")
    thread = await club.thread("old")
    await club.bot.get_channel(thread.id).edit(archived=True)
    await club.env.settle()
    assert "now rides" in (await club.gm.do("gm link", channel=thread)).public
