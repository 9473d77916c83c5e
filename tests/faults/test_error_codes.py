"""Discord refuses a post, and says why."""

import pytest

from bot.ui.render import posts
from tests.harness import text_of
from tests.scenes import OPEN_LINE, boarding, hazards, live_boards

SEND, EDIT = ("POST", "/channels/*/messages"), ("PATCH", "/channels/*/messages/*")


def sends(club):
    return [one for one in club.env.http_requests if one.method == "POST" and one.path.endswith("/messages")]


@pytest.mark.parametrize("code", [10003, 10004])
async def test_a_channel_that_is_gone_is_unbound_and_its_timer_stops(club, code):
    await club.start("deadlands")
    await club.gm.do("gm timer", every="1m")
    club.env.inject_error(*SEND, status=404, code=code, times=None)
    await club.wait(600)
    assert len(sends(club)) == 1
    assert await club.sql("SELECT 1 FROM timers UNION SELECT 1 FROM bindings UNION SELECT 1 FROM posts") == []


async def test_a_channel_that_refuses_pauses_the_timer_keeps_the_post_and_is_left_alone(club):
    await club.start("deadlands")
    await club.gm.do("gm timer", every="1m")
    refusals = [(403, 50001, "View Channel"), (403, 50013, "Send Messages"), (403, 160005, "locked")]
    for round, (status, code, why) in enumerate([*refusals, (400, 50083, "locked")], 1):
        before = len(sends(club))
        club.env.inject_error(*SEND, status=status, code=code)
        assert await club.wait(3_600) == ""
        assert len(sends(club)) == before + 1
        resumed = await club.gm.do("gm resume")
        assert why in resumed.private
        assert f"## Round {round}" in resumed.public


async def test_a_board_that_cannot_be_edited_is_posted_again(club):
    await club.start("deadlands")
    for speed, (status, code) in enumerate([(400, 30046), (400, 50083), (404, 10008)], 41):
        old = live_boards(club)[-1]
        club.env.inject_error(*EDIT, status=status, code=code)
        await club.gm.do("gm speed", to=speed)
        assert live_boards(club)[-1].id != old.id
        assert f"{speed} mph" in text_of(live_boards(club)[-1])
        assert code == 10008 or len(live_boards(club)) == 1


async def test_an_old_rounds_post_that_cannot_be_edited_is_posted_again_only_if_it_has_news(club):
    await boarding(club)
    await club.gm.do("gm place", who="Ada", car=3, zone="roof")
    club.env.inject_error(*EDIT, status=400, code=30046)
    await club.gm.do("gm next", dice=[1, 1, 2, 3])
    assert "\n".join(club.posts()).count("All aboard") == 1
    club.env.inject_error(*EDIT, status=400, code=30046)
    club.rng.script(1, 1, 1, 1)
    await club.gm.do("gm next")
    said = (await club.gm.do("train log")).result.response.attachments[0]
    first_round = (await said.read()).decode().split("== Round")[1].strip().splitlines()
    assert first_round[-1] in "\n".join(club.posts())


async def test_text_that_is_rejected_gives_way_to_a_notice_that_keeps_its_buttons(club):
    await club.start("deadlands")
    for status, code in [(400, 50035), (400, 200000), (400, 240000), (400, 99999)]:
        before = len(sends(club))
        club.env.inject_error(*SEND, status=status, code=code)
        await club.gm.do("gm next", dice=OPEN_LINE)
        (board,) = live_boards(club)
        assert "would not show this post" in text_of(board)
        assert len(sends(club)) == before + 2


async def test_a_post_that_is_too_large_goes_without_its_picture(club):
    await club.start("deadlands")
    club.env.inject_error(*SEND, status=413, code=40005)
    await club.gm.do("gm next", dice=OPEN_LINE)
    (board,) = live_boards(club)
    assert (hazards(text_of(board)), board.attachments) == (1, [])


async def test_a_post_that_is_rejected_in_every_form_holds_up_no_other(club, caplog):
    await club.start("deadlands")
    club.env.inject_error(*SEND, status=400, code=50035, times=3)
    await club.gm.do("gm next", dice=OPEN_LINE)
    assert "Reference" in caplog.text
    caplog.clear()
    assert "Round 2" in (await club.gm.do("gm next", dice=OPEN_LINE)).public


@pytest.mark.parametrize(("broken", "boards"), [("draw", 1), ("board_of", 0)])
async def test_a_round_whose_board_cannot_be_made_is_still_posted(club, caplog, monkeypatch, broken, boards):
    await club.start("deadlands")
    monkeypatch.setattr(posts, broken, lambda *args: 1 / 0)
    assert hazards((await club.gm.do("gm next", dice=OPEN_LINE)).public) == 1
    assert len(live_boards(club)) == boards
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
