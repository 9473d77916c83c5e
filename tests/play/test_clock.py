from random import Random

import simcord

from bot.app import create_bot
from bot.rules.runtime import engine
from tests.harness import Club
from tests.scenes import OPEN_LINE, boarding, failed_flip, hazards


async def timed(club, every="1m"):
    await club.start("deadlands")
    await club.gm.do("gm timer", every=every)


async def round_of(club):
    return (await club.export())["round"]


async def test_the_timer_plays_one_round_each_time_from_round_0_until_it_is_off(club):
    await timed(club, "1h30m")
    assert await club.wait(5_399) == ""
    assert hazards(await club.wait(2)) == 1
    assert hazards(await club.wait(2 * 5_400)) == 2
    await club.gm.do("gm timer", every="off")
    assert await club.wait(20_000) == ""
    assert "Give a unit" in await club.gm.refused("gm timer", every="90")


async def test_a_round_ended_by_hand_restarts_the_timer(club):
    await timed(club)
    await club.wait(50)
    await club.gm.do("gm next")
    assert await club.wait(50) == ""
    assert "Round 2" in await club.wait(11)


async def test_after_downtime_one_round_is_played_and_not_the_backlog(club):
    await timed(club)
    await club.restart(after=3 * 86_400)
    assert hazards("\n".join(club.posts())) == await round_of(club) == 1
    assert "Round 2" in await club.wait(61)


async def test_the_timer_pauses_after_ten_rounds_in_which_nobody_acted(club):
    await timed(club)
    assert "timer is paused" in await club.wait(3_600)
    assert await round_of(club) == 10
    await club.gm.do("gm resume")
    assert "Round 11" in await club.wait(61)


async def test_an_action_restarts_the_count_of_idle_rounds(club):
    await timed(club)
    await club.wait(9 * 60 + 1)
    await club.ann.do("character add", name="Late")
    await club.wait(2 * 60)
    assert await round_of(club) == 11


async def test_a_timed_round_waits_for_the_open_question(club):
    await failed_flip(club)
    await club.gm.do("gm timer", every="1m")
    assert await club.wait(100) == ""
    assert "Round 1" in (await club.ann.tap("Let it stand", dice=[1, 1, 1, *OPEN_LINE])).public


async def test_pause_stops_rounds_and_deadlines_until_resume(club):
    await failed_flip(club)
    await club.gm.do("gm timer", every="5m")
    await club.gm.do("gm pause")
    await club.wait(3_600)
    assert "not paused" not in (await club.gm.do("gm resume")).text
    await club.wait(100)
    assert "tumbles" in (await club.ann.tap("Let it stand", dice=[1, 1, 1])).public
    assert await round_of(club) == 0
    assert "not paused" in await club.gm.refused("gm resume")


async def test_a_rule_that_crashes_on_the_timer_pauses_that_train_and_gives_a_reference(
    club, caplog, monkeypatch
):
    await boarding(club)
    await club.gm.do("gm timer", every="1m")
    with monkeypatch.context() as patched:
        patched.setattr(engine, "run", lambda *args: 1 / 0)
        posted = await club.wait(600)
        refusal = await club.ann.refused("deadlands flip")
    references = [record.getMessage().split()[1].rstrip(":") for record in caplog.records if record.exc_info]
    assert len(references) == 2
    assert references[0] in posted
    assert references[1] in refusal
    caplog.clear()
    await club.gm.do("gm resume")
    assert "Round 1" in await club.wait(61)


async def test_the_bot_runs_under_the_simulator_as_it_is_and_a_restart_repeats_nothing(tmp_path):
    club = Club(tmp_path / "highball.db", pace=None)
    first, second = club.bot, create_bot(club.path, rng=Random(7))
    async with simcord.run(first) as env:
        await club.seat(env)
        await timed(club, "90s")
        before = club.posts()
        await env.restart_bot(second)
        await first.close()
        assert club.posts() == before
        assert hazards(await club.wait(91)) == 1
        await second.close()
