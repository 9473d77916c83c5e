"""Replies that are late, large or rejected."""

import io
import random
import zipfile

import discord
import pytest

from bot.rules.model.refusal import Refusal
from bot.ui.transport import reply, uploads
from bot.ui.transport.links import linked
from tests.faults.test_storage import locked
from tests.faults.wire import ANN, GM
from tests.loopback.world import until


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.read(*archive.namelist())


async def test_each_cause_of_a_rejection_is_logged_once_with_its_status_code_and_text(wire, caplog):
    table = await wire.table()
    for _ in range(3):
        table.fail("callback", status=400, code=50035)
        await table.slash(ANN, "help")
        table.fail("send", status=400, code=200000)
        await table.next_round()
        await wire.quiet()
    assert caplog.text.count("A reply failed: status 400, code 50035: Loopback error 400") == 1
    assert caplog.text.count(f"{table.channel.id} failed: status 400, code 200000: Loopback error 400") == 1


async def test_a_reply_that_is_rejected_still_ends_in_an_answer(wire):
    table = await wire.table()
    for command, status, code, answer in [
        ("train log", 413, 40005, "too large"),
        ("gm export", 413, 0, "too large"),
        ("help", 400, 240000, "did not get through"),
    ]:
        table.fail("callback", status=status, code=code)
        assert answer in (await table.slash(GM, command)).text


async def test_a_large_upload_is_deferred_and_then_takes_the_placeholders_place(wire, monkeypatch):
    table = await wire.table()
    monkeypatch.setattr(reply, "_LARGE_UPLOAD", 300)
    wire.discord.upload_speed = 100
    replay, export = await table.slash(ANN, "train replay"), await table.slash(GM, "gm export")
    assert (list(replay.files), replay.ephemeral) == (["highball-replay.gif"], False)
    assert (list(export.files), export.ephemeral) == (["highball-scene.json"], True)
    assert not wire.discord.thinking(table.channel)

    table.fail("edit_reply", status=413, code=40005)
    assert "too large" in (await table.slash(ANN, "train replay")).text
    assert not wire.discord.thinking(table.channel)


@pytest.mark.parametrize("wire", [{"acknowledge_after": 0.02}], indirect=True)
async def test_a_late_answer_takes_the_placeholders_place(wire):
    table = await wire.table()
    with locked(wire.path):
        asked = [table.slash(GM, "gm speed", to=40), table.slash(ANN, "gm next"), table.slash(ANN, "odds")]
        await until(lambda: all(one.acknowledged_at for one in asked))
    assert [await one for one in asked] == [one.original for one in asked]
    assert not wire.discord.thinking(table.channel)


async def test_a_log_past_the_upload_limit_arrives_whole_in_zipped_parts(wire):
    table = await wire.table()
    for number in range(12):
        await table.slash(GM, "character add", name=f"Guard {random.Random(number).randbytes(12).hex()}")
    await wire.quiet()
    (whole,) = (await table.slash(GM, "train log")).files.values()

    wire.discord.upload_limit = len(whole) - 1
    (zipped,) = (await table.slash(GM, "train log")).files.values()
    assert unzipped(zipped) == whole

    wire.discord.upload_limit = len(zipped) - 1
    split = table.slash(GM, "train log")
    await until(
        lambda: b"".join(unzipped(data) for one in split.answers for data in one.files.values()) == whole
    )
    assert len(split.answers) > 1


def test_a_file_that_can_be_neither_zipped_nor_split_is_refused_with_its_size():
    file = discord.File(io.BytesIO(random.Random(1).randbytes(30_000)), "replay.gif")
    with pytest.raises(Refusal, match=r"0\.03 MB.*0\.02 MB"):
        uploads.fitted(file, 20_000)


async def test_an_old_board_that_may_not_be_edited_is_posted_again_without_waiting(wire):
    table = await wire.table()
    (old,) = table.boards
    wire.discord.old.add(old)
    await table.slash(GM, "gm speed", to=45)
    await wire.quiet()
    (new,) = table.boards
    assert (new is not old, "45 mph" in new.text) == (True, True)

    wire.discord.old.add(new)
    for _ in range(2):
        await table.next_round()
        await wire.quiet()
    assert table.rounds == [1, 2]


async def test_a_command_named_in_a_private_reply_is_a_link_even_after_a_restart(wire):
    channel = wire.discord.add_channel()
    id = 1 + [one["name"] for one in wire.discord.commands].index("train")
    for _ in range(2):
        assert f"</train start:{id}>" in (await wire.discord.slash(GM, channel, "train show")).text
        await wire.disconnect()
        await wire.connect()
    assert len(wire.discord.seen("sync")) == 1


def test_only_a_whole_command_with_no_options_becomes_a_link():
    text = r"`/gm next`, `/gm`, `/gm speed to: 5` and \`/gm next`"
    assert linked(text, {"gm next": 7, "gm speed": 7}) == text.replace("`/gm next`", "</gm next:7>", 1)


async def test_commands_that_another_program_overwrote_are_synced_again(wire):
    ours = wire.discord.commands
    await wire.disconnect()
    wire.discord.commands = ours[:1]
    await wire.connect()
    assert wire.discord.commands == ours
