import io
from dataclasses import replace

import discord
import pytest
from PIL import Image

from cogs import SYSTEMS
from tests.harness import BRISK, buttons_of, text_of
from tests.scenes import OPEN_LINE, boarding, live_boards


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_train_starts_at_round_0_with_a_board_and_help(club, system):
    board = await club.start(system)
    assert board.buttons == ["Join", "Act", "Next round", "Undo"]
    assert board.message.attachments
    export = await club.export()
    assert (export["format"], export["system"], export["round"], export["characters"]) == (1, system, 0, [])
    help = await club.ann.do("help")
    assert f"`/{system}`" in help.private
    assert len(help.new) == 1


async def test_a_channel_has_one_train_and_a_wrong_start_says_why(club):
    assert "/train start" in await club.ann.refused("train show")
    assert "heist" in await club.gm.refused("train start", system="deadlands", preset="hiest")
    assert "0 to 200" in await club.gm.refused("train start", system="deadlands", speed=201)
    assert "1 to 6" in await club.gm.refused("train start", system="necromunda", speed=7)
    assert "needs a GM" in await club.gm.refused("train start", system="adnd", opponent=club.ann)
    await club.start("deadlands")
    assert "already has a train" in await club.ann.refused("train start", system="adnd")
    assert "`/deadlands`" in await club.gm.refused("adnd resolve")
    assert "heist" in await club.ann.suggestions("train start", "preset", "he", system="deadlands")


async def test_a_server_runs_at_most_fifty_trains(club):
    await club.start("deadlands")
    for _ in range(49):
        await club.sql(
            "INSERT INTO trains SELECT NULL, server, 1, NULL, 1, running, scene FROM trains LIMIT 1"
        )
    other = club.guild.create_text_channel("other")
    assert "at most 50" in await club.gm.refused("train start", system="adnd", where=other)


async def test_a_named_gm_role_is_needed_to_start_a_train(club):
    role = club.guild.create_role("Keepers")
    await club.manager.do("setup gm-role", role=role)
    assert "GM role" in await club.ann.refused("train start", system="deadlands")
    assert "All aboard" in (await club.member("keeper", role).do("train start", system="deadlands")).public
    await club.manager.do("setup gm-role")
    other = club.guild.create_text_channel("other")
    assert "All aboard" in (await club.ann.do("train start", system="hove", where=other)).public


async def test_a_channel_that_the_bot_cannot_post_in_is_refused_by_name(club):
    deny = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    role = club.guild.create_role("Talkers")
    talker = club.member("talker", role)
    muted = club.guild.create_text_channel(
        "muted", overwrites=deny | {role: discord.PermissionOverwrite(send_messages=True)}
    )
    assert "Send Messages" in await talker.refused("train start", system="deadlands", where=muted)


async def test_without_attach_files_the_board_is_text(club):
    bare = club.guild.create_text_channel(
        "bare", overwrites={club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    )
    await club.start("deadlands", where=bare)
    await club.ann.do("character add", name="Ada", car=4, zone="roof", where=bare)
    await club.gm.do("gm next", where=bare, dice=OPEN_LINE)
    (board,) = live_boards(club, bare)
    assert not board.attachments
    assert "1 Locomotive · 2 Tender" in text_of(board)
    assert "On the roof of car 4: Ada" in text_of(board)


async def test_there_is_one_live_board_and_it_follows_the_game(club):
    await boarding(club)
    await club.gm.do("gm next", dice=OPEN_LINE)
    shown = await club.ben.do("train show")
    await club.gm.do("gm place", who="Ada", car=5, zone="roof")
    (board,) = live_boards(club)
    assert board.id == shown.message.id
    assert "On the roof of car 5: Ada" in text_of(board)
    old = next(one for one in club.channel.history() if "Round 1" in text_of(one))
    assert not old.attachments
    assert not buttons_of(old)
    assert "Open line" in text_of(old)


async def test_a_deleted_board_comes_back(club):
    await boarding(club)
    await club.member(
        "mod", club.guild.create_role("Mods", permissions=discord.Permissions(manage_messages=True))
    ).actor.delete(live_boards(club)[0])
    assert not live_boards(club)
    await club.gm.do("gm speed", to=50)
    assert "50 mph" in text_of(live_boards(club)[0])


@pytest.mark.parametrize("club", [{"pace": replace(BRISK, board_delay=60)}], indirect=True)
async def test_board_edits_are_coalesced(club):
    await club.start("deadlands")
    for speed in (30, 40, 50):
        await club.gm.do("gm speed", to=speed)
    await club.wait(61)
    assert sum(one.method == "PATCH" for one in club.env.http_requests) == 1
    assert "50 mph" in text_of(live_boards(club)[0])


async def test_ending_asks_first_and_leaves_a_recap_a_log_and_a_replay(club):
    await boarding(club)
    await club.ann.do("deadlands flip", car=3, dice=[8, 5, 1, 6, 2, 1])
    await club.gm.do("character add", name="Guard", sheet="extra", car=3, zone="roof")
    await club.gm.do("gm hurt", who="Guard")
    await club.gm.do("gm end")
    await club.gm.tap("Keep playing")
    assert live_boards(club)
    await club.gm.do("gm end")
    recap = (await club.gm.tap("End the train")).public
    assert "Still aboard: Ada." in recap
    assert "Fell in the fight: Guard." in recap
    assert "Best roll: Ada, Agility d8" in recap
    assert not live_boards(club)
    assert "No train" in await club.ann.refused("deadlands climb")
    assert "Ada flips onto car 3" in (await (await club.ben.do("train log")).file()).decode()
    gif = Image.open(io.BytesIO(await (await club.ben.do("train replay")).file()))
    assert gif.n_frames >= 5
    assert "All aboard" in (await club.ben.do("train start", system="adnd")).public


async def test_a_button_of_an_ended_train_does_nothing_to_the_next(club):
    await club.start("deadlands")
    first, second = await club.gm.do("gm end"), await club.gm.do("gm end")
    await club.gm.tap("End the train", on=first)
    await club.start("adnd")
    assert "has ended" in (await club.gm.tap("End the train", on=second)).private
    assert (await club.export())["system"] == "adnd"
