"""The bot's turns on a GM's train."""

import logging

from bot.play.self_play import schedule, turns
from bot.rules.autoplay import chooser
from tests.harness import buttons_of, text_of
from tests.play.tables import button, load, on_the_roof, pinged, public, stored, tap_late, who

GUARDS = (
    '{{ name = "Guard", count = {}, sheet = "Fighting d4, Strength d4, extra", '
    'side = "Law", car = {}, zone = "roof" }}'
)


def attacks(club):
    return "\n".join(club.posts()).count(" attacks ")


async def guards_alone(club, count=2):
    """Guards on auto beside an NPC who is played by hand, and whom they cannot hurt."""
    post = '{ name = "Post", sheet = "Toughness 30, extra", side = "Posse", car = 3, zone = "roof" }'
    await load(club, f"{GUARDS.format(count, 3)}, {post}")
    await club.gm.do("gm auto", who="Law")


async def test_a_side_on_auto_takes_its_turns_before_the_round_ends_and_can_be_taken_back(club):
    await guards_alone(club)
    assert "Only this train's GM" in await club.ann.refused("gm auto", who="Law")
    for _ in range(3):
        await club.gm.tap("Next round")
    await club.gm.do("gm auto", who="Guard", on=False)
    played = attacks(club)
    assert played in (4, 6)
    await club.gm.tap("Next round")
    assert (attacks(club), (await stored(club)).scene.round) == (played, 4)


async def test_the_gm_gives_an_order_and_a_bad_one_changes_nothing(club):
    await load(club, GUARDS.format(1, 3).replace("roof", "inside"))
    assert "Try" in await club.gm.refused("gm auto", who="NPCs", order="dance")
    await club.gm.do("gm auto", who="Guard", order="go to car 4")
    for _ in range(2):
        await club.gm.do("gm next")
    assert (await who(club, "Guard")).car == 4


async def test_an_undo_takes_back_the_bots_run_and_it_waits_until_told_to_carry_on(club):
    await load(club, GUARDS.format(1, 3))
    await club.gm.do("gm next")
    before = (await stored(club)).scene.state
    await club.gm.do("gm auto", who="Guard")
    assert (await stored(club)).scene.state != before
    await club.gm.do("gm undo")
    await club.restart(after=600)
    assert (await stored(club)).scene.state == before
    _, carry_on = button(club.gm, "Carry on")
    await club.gm.tap("Carry on")
    assert (await stored(club)).scene.state != before
    assert "not waiting" in (await tap_late(club.gm, carry_on)).private


async def test_a_restart_before_the_bot_has_moved_repeats_and_skips_no_turn(club, monkeypatch):
    await guards_alone(club)
    await club.gm.do("gm auto", who="Post", order="hold")
    with monkeypatch.context() as patch:
        patch.setattr(club.bot.service._self_play, "wake", lambda id, due: None)
        await club.gm.do("gm next")
    assert attacks(club) == 0
    for _ in range(2):
        await club.restart()
        assert "\n".join(club.posts()).count("attacks Post") == 2


async def test_a_run_that_the_table_overtook_is_dropped(club):
    await guards_alone(club)
    await club.gm.do("gm auto", who="Post")
    await club.gm.do("gm pause")
    await club.gm.do("gm next")
    seen = await stored(club)
    run = turns.play(seen, schedule.Job(), club.rng, 120)
    assert run.scene != seen.scene
    await club.gm.do("gm resume")
    before = await club.revisions()
    await club.bot.service.write(lambda work: turns.commit(work, seen, schedule.Job(), run))
    assert await club.revisions() == before


async def test_a_chooser_that_fails_or_runs_out_of_budget_passes_and_is_logged(club, monkeypatch, caplog):
    await guards_alone(club)
    for name, module, broken in (("choose", chooser, lambda *_: 1 / 0), ("BUDGET_SECONDS", turns, -1)):
        with monkeypatch.context() as patch:
            patch.setattr(module, name, broken)
            await club.gm.do("gm next")
            await club.gm.do("deadlands done", who="Post")
        train = await stored(club)
        assert (attacks(club), train.system.up(train.scene)) == (0, [])
    causes = {type(one.exc_info[1]) for one in caplog.records if one.levelno == logging.ERROR}
    assert causes == {ZeroDivisionError, turns.OutOfBudget}
    caplog.clear()


async def test_a_standing_order_runs_until_it_is_done_and_then_pings_its_player(club):
    await load(club)
    await club.ann.do("character add", name="Ada", car=3, zone="inside")
    assert "not yours" in await club.ben.refused("character orders", order="auto", who="Ada")
    assert (await club.ann.suggestions("character orders", "order"))[:2] == ["auto", "off"]
    await club.ann.do("character orders", order="go to car 4")
    for _ in range(3):
        await club.gm.do("gm next")
    ada = await who(club, "Ada")
    assert (ada.car, ada.order, pinged(club)) == (4, "", [club.ann.id])


async def test_with_every_player_on_auto_rounds_follow_at_a_pace_that_can_be_read(club):
    await on_the_roof(club, GUARDS.format(1, 5).replace("extra", "Toughness 30"))
    await club.gm.do("gm auto", who="NPCs", order="hold")
    await club.gm.do("gm next")
    await club.ann.do("character orders", order="auto")
    await club.ben.tap("Act")
    await club.ben.tap("Orders")
    await club.ben.tap("Auto")
    assert (await stored(club)).scene.round == 1
    await club.wait(schedule.READING_SECONDS * 4 + 1)
    assert (await stored(club)).scene.round == 3
    await club.ann.do("character orders", order="off")
    await club.wait(600)
    assert (await stored(club)).scene.round == 3


async def test_someone_who_is_asked_in_an_edited_post_is_pinged_by_one_that_goes_once_they_answer(club):
    await on_the_roof(club, GUARDS.format(1, 3))
    await club.ben.do("character remove")
    await club.gm.do("gm next")
    await club.ann.do("deadlands done")
    club.rng.script(4, 3, 4, 4, 3)
    await club.gm.do("gm auto", who="Guard")
    *_, run, call = public(club)
    assert (pinged(club), list(buttons_of(call))) == ([club.ann.id], list(buttons_of(run)))
    await club.ann.tap("Take it", on=call)
    assert public(club)[-1].id == run.id
    assert "wound" in text_of(public(club)[-1])
