"""`/play`: a game with no GM."""

import json

import pytest

from bot.play import solo
from bot.play.self_play import schedule
from cogs import SYSTEMS
from tests.harness import buttons_of, text_of
from tests.play.tables import button, pinged, public, stored, tap_late

STICK_UP = """
system = "deadlands"
title = "The stick-up"
description = "One clerk, two outlaws."
cars = ["locomotive", "tender", "coach", "coach", "coach"]
speed = 20
options = { hazards = "off" }
players = { side = "Outlaws", car = 5, zone = "inside", cast = ["Ada: Fighting d12, chips 0", "Bo: chips 0"] }
events = [{ round = 9, name = "Xyzzy strikes" }]
objectives = [
    { side = "Outlaws", goal = "last", round = 3 },
    { side = "Outlaws", goal = "defeat", target = "Xyzzy", optional = true },
]

[[characters]]
name = "Clerk"
sheet = "Toughness 30, extra"
side = "Railroad"
car = 1
order = "hold"
hard = { count = 2 }

[[characters]]
name = "Xyzzy"
side = "Railroad"
car = 1
order = "hold"
hidden = true
"""


@pytest.fixture
def stick_up(monkeypatch):
    """A scene that the party wins by lasting two rounds."""
    monkeypatch.setitem(SYSTEMS["deadlands"].presets, "stick-up", STICK_UP)
    solo.scenes_of.cache_clear()
    yield {"system": "deadlands", "preset": "stick-up"}
    solo.scenes_of.cache_clear()


def menu_of(member):
    """The last thing that they see, which must be their menu."""
    last = member.sees()[-1]
    assert last.flags.ephemeral, text_of(last)
    assert "End turn" in buttons_of(last)
    return last


async def win(club, member):
    for _ in range(2):
        await member.tap("End turn", on=menu_of(member))
    assert (await stored(club)).scene.winner == "Outlaws"


async def scores(club):
    return await club.sql("SELECT preset, difficulty, user FROM scores")


async def test_a_game_runs_from_one_command_to_a_score_and_play_again(club, stick_up):
    ann = club.ann
    await ann.do("play", difficulty="hard", **stick_up)
    scene = (await stored(club)).scene
    assert [(one.name, one.auto) for one in scene.seen()] == [
        *(("Clerk 1", True), ("Clerk 2", True), ("Ada", False), ("Bo", True))
    ]
    await win(club, ann)
    assert list(buttons_of(public(club)[-1])) == ["Play again", "Replay", "Best scores"]
    assert f"Score: {(await stored(club)).scene.ending.scores['Outlaws']}," in club.posts()[-1]
    assert (await scores(club), pinged(club)) == ([("stick-up", "hard", ann.id)], [])
    assert f"<@{ann.id}>" in (await club.ben.do("scores")).private
    export = await club.export(ann)
    assert export["winner"] == "Outlaws"
    assert "Xyzzy" not in json.dumps(export)

    _, again = button(ann, "Play again")
    await ann.tap("Play again")
    await tap_late(ann, again)
    assert await club.sql("SELECT count(*) FROM trains") == [(2,)]
    assert (await stored(club)).running.game.difficulty == "hard"
    await ann.do("forget-me")
    assert await scores(club) == []
    assert all(one.auto for one in (await stored(club)).scene.characters)


async def test_the_first_roll_is_two_taps_after_the_command(club):
    offer = await club.ann.do("play")
    for system in SYSTEMS.values():
        assert solo.scenes_of(system)[0].premise[:40] in offer.private
    await club.ann.tap(offer.buttons[0])
    assert " vs " in (await club.ann.tap("★", on=menu_of(club.ann))).public


async def test_the_next_menu_starts_with_how_the_last_move_came_out(club, stick_up):
    await club.ann.do("play", **stick_up)
    await club.ann.do("deadlands attack", target="Bo", modifier=-20)
    heading = text_of(menu_of(club.ann)).splitlines()[0]
    assert heading.startswith("Ada attacks Bo")
    assert heading.endswith("A miss.")


async def test_players_have_no_gms_powers_even_with_manage_server(club, stick_up):
    await club.manager.do("play", sheet="Cy: Agility d12", **stick_up)
    for command, options in [
        ("gm heal", {"who": "Cy"}),
        ("gm next", {}),
        ("gm auto", {"who": "Clerk", "on": False}),
        ("character edit", {"sheet": "chips 20"}),
        ("character remove", {}),
        ("character add", {"name": "Army", "count": 9}),
        ("character add", {"name": "Sneak", "car": 1}),
        ("character orders", {"order": "flee", "who": "Clerk"}),
    ]:
        await club.manager.refused(command, **options)
    assert "no GM" in await club.ben.refused("gm export")
    await club.manager.do("gm end")
    await club.manager.tap("End the train")
    assert [one["name"] for one in (await club.export(club.manager))["characters"]] == ["Clerk", "Cy", "Bo"]


async def test_an_undo_goes_back_to_the_players_own_action_and_takes_the_game_off_the_scores(club, stick_up):
    await club.ann.do("play", **stick_up)
    opening = (await stored(club)).scene
    assert "nothing to undo" in await club.ann.refused("gm undo")
    await club.ann.tap("End turn")
    await club.ann.tap("Undo")
    assert (await stored(club)).scene == opening
    await win(club, club.ann)
    assert await scores(club) == []


async def test_an_undo_names_the_players_action_even_if_it_ended_the_round(club):
    await club.ann.do("play", system="adnd", preset="reliquary")
    await club.ann.do("adnd wait")
    assert (await stored(club)).scene.round == 2
    assert "Taken back: Ysolde will " in (await club.ann.do("gm undo")).public


@pytest.mark.parametrize(("options", "ranked"), [({}, True), ({"modifier": -20}, False)])
async def test_a_player_who_overrules_the_dice_sets_no_score(club, stick_up, options, ranked):
    await club.ann.do("play", **stick_up)
    reply = await club.ann.do("do", action="attack", target="Bo", **options)
    assert ("will not count" in reply.public) is not ranked
    assert bool((await stored(club)).running.game.unranked) is not ranked


async def test_a_party_that_fails_has_lost_though_nobody_won(club, stick_up):
    await club.ann.do("play", **stick_up)
    await club.manager.do("gm place", who="Clerk", zone="gone")
    await club.manager.do("gm place", who="Xyzzy", zone="gone")
    await club.manager.do("scene effect", who="Outlaws", effect="surrendered")
    assert (await stored(club)).scene.winner == ""
    assert "You lose" in club.posts()[-1]


async def test_a_friend_takes_a_place_from_the_bot_and_the_bot_stands_in_when_they_are_late(club, stick_up):
    await club.ann.do("play", **stick_up)
    await club.ben.tap("Join")
    await club.ben.tap("Bo")
    assert [one.owner for one in (await stored(club)).scene.seen()] == [None, 1, 2]
    await club.gm.tap("Join")
    await club.gm.tap("Someone new")
    await club.gm.tap("Acrobat")
    await club.gm.do("character orders", order="auto")
    while not (await stored(club)).scene.result:
        if (await stored(club)).running.game.ready == [1]:
            await club.ann.tap("End turn")
        else:
            await club.wait(121)
    assert club.ben.id in pinged(club)
    assert "the bot takes this turn for Bo" in "".join(club.posts())


async def test_a_taken_channel_gives_a_thread_and_an_abandoned_game_gives_up_its_channel(club, stick_up):
    await club.ann.do("play", **stick_up)
    assert "banana" in await club.ben.refused("play", sheet="Agility banana", **stick_up)
    await club.ben.do("play", **stick_up)
    (thread,) = club.channel.threads
    assert (await stored(club, thread)).users == {club.ben.id}
    assert pinged(club) == [club.ben.id]
    assert "already has a train" in await club.gm.refused("train start", system="adnd")
    await club.wait(solo.ABANDONED_SECONDS + 1)
    await club.start("adnd")
    assert (await stored(club)).system.key == "adnd"


async def test_a_game_left_to_the_bot_runs_to_its_end_through_a_restart_and_sets_no_score(club, stick_up):
    await club.ann.do("play", **stick_up)
    await club.ann.do("character orders", order="auto")
    await club.restart()
    assert not (await stored(club)).scene.result
    await club.wait(schedule.READING_SECONDS * 4)
    assert ((await stored(club)).scene.winner, await scores(club)) == ("Outlaws", [])


async def test_necromunda_is_a_battle_against_a_gang_that_the_bot_runs(club):
    await club.ann.do(
        "play", system="necromunda", preset="default", sheet=list(SYSTEMS["necromunda"].crews)[1]
    )
    assert "Roll-off" in (await club.ann.tap("★ Deploy")).public
    assert any(label.startswith("★") for label in buttons_of(club.ann.sees()[-1]))
    scene = (await stored(club)).scene
    assert len({(one.side, one.owner, one.auto) for one in scene.characters}) == 2
    assert scene.round == 1
