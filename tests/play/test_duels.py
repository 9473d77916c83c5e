"""A duel's rights and pings. Necromunda's own tests play one to the end."""

import json

from cogs import SYSTEMS
from tests.harness import buttons_of
from tests.play.tables import pinged, stored, who

DAY = 86_400
CREWS = list(SYSTEMS["necromunda"].crews)


async def duel(club, challenger=None):
    await (challenger or club.ann).do("train start", system="necromunda", opponent=club.ben)
    await club.ben.tap("Accept")


async def battle(club):
    """Both crews deployed, in round 1. Gives who is up and who waits."""
    await duel(club)
    for player, crew in zip((club.ann, club.ben), CREWS, strict=False):
        await player.do("character add", name=crew, sheet=crew)
    await club.ann.do("gm next")
    await club.ben.tap("Accept")
    up = (
        next(one for one in (club.ann, club.ben) if f"<@{one.id}>" in last_call(club))
        if last_call(club)
        else club.ann
    )
    return up, club.ben if up is club.ann else club.ann


def last_call(club):
    return next((post for post in reversed(club.posts()) if "Your turn" in post), "")


async def test_an_invitation_is_its_opponents_to_accept_holds_up_nothing_and_expires(club):
    assert "takes two" in await club.ann.refused("train start", system="necromunda", opponent=club.ann)
    invitation = await club.ann.do("train start", system="necromunda", opponent=club.ben)
    assert pinged(club) == [club.ben.id]
    assert "other player" in (await club.ann.tap("Accept")).private
    assert "two other players" in (await club.gm.tap("Decline")).private
    await club.restart(after=DAY + 1)
    assert "expired" in (await club.ben.tap("Accept", on=invitation)).private
    await club.ann.do("train start", system="necromunda", opponent=club.ben)
    await club.start("deadlands")
    assert "already has a train" in (await club.ben.tap("Accept")).private


async def test_what_only_a_gm_could_do_takes_the_others_consent_even_with_manage_server(club):
    await duel(club, club.manager)
    asked = await club.manager.do("gm speed", to=5)
    assert "wants to use `/gm speed` to: 5" in asked.public
    assert "other player" in (await club.manager.tap("Accept")).private
    await club.ben.tap("Decline")
    assert not buttons_of(asked.message)
    assert (await club.export(club.ben))["speed"] != 5
    await club.ben.do("gm speed", to=4)
    await club.restart()
    await club.manager.tap("Accept")
    assert (await club.export(club.ben))["speed"] == 4
    assert "1 to 6" in await club.ben.refused("gm speed", to=9)
    assert "two others" in await club.ann.refused("gm speed", to=1)
    assert "two others" in await club.ann.refused("character add", name="Gatecrasher")


async def test_placing_hiding_and_editing_take_consent(club):
    await duel(club)
    await club.ann.do("character add", name="Vex")
    for command, options in [
        ("character add", {"name": "Rook", "car": 3}),
        ("character add", {"name": "Rook", "hidden": True}),
        ("character edit", {"who": "Vex", "sheet": "save 2+"}),
        ("gm place", {"who": "Vex", "car": 3}),
    ]:
        asked = await club.ann.do(command, **options)
        assert ["Accept", "Decline"] in [list(buttons_of(one)) for one in asked.new]
    assert len((await club.export(club.ann))["characters"]) == 1
    assert "not yours" in await club.ben.refused("character remove", who="Vex")


async def test_a_fighter_hidden_by_consent_stays_hidden_from_the_opponent(club):
    await duel(club)
    await club.ann.do("character add", name="Xyzzy", hidden=True)
    await club.ben.tap("Accept")
    assert "Xyzzy" not in json.dumps(await club.export(club.ben))
    assert "Xyzzy" not in await club.ben.refused("gm place", who="X", car=3) + "".join(club.posts())
    await club.ann.do("gm reveal", who="Xyzzy")
    assert "Xyzzy appears" in (await club.ben.tap("Accept")).public


async def test_consent_to_an_undo_lapses_once_the_game_moves_on(club):
    await duel(club)
    await club.ann.do("character add", name="Vex")
    await club.ann.tap("Undo")
    await club.ben.do("character add", name="Rook")
    assert "nothing was undone" in (await club.ben.tap("Accept")).private


async def test_a_change_of_turn_pings_the_one_who_is_up_with_a_recap_and_reminds_them_once(club):
    up, waiting = await battle(club)
    before = len(pinged(club))
    await up.do("necromunda done", who=await first_fighter(club, up))
    assert pinged(club)[before:] == [waiting.id]
    assert "Since you last acted" in last_call(club)
    assert "still waiting" in await club.wait(12 * 3_600 + 1)
    assert await club.wait(DAY) == ""
    assert pinged(club)[before:] == [waiting.id] * 2


async def first_fighter(club, player):
    return (await player.suggestions("necromunda move", "who"))[0]


async def test_the_game_can_be_claimed_only_from_a_silent_player_who_holds_it_up(club):
    up, waiting = await battle(club)
    assert "still has" in await waiting.refused("train claim")
    await club.wait(2 * DAY + 1)
    assert "waiting for you" in await up.refused("train claim")
    assert "has fallen silent" in (await waiting.do("train claim")).public
    assert "game is over" in await up.refused("necromunda cargo")
    assert "All aboard" in (await club.start("adnd")).public


async def test_either_player_may_concede_at_any_time(club):
    await duel(club)
    assert "two players of a duel" in await club.gm.refused("train concede")
    assert "The defender concedes. The challenger wins." in (await club.ben.do("train concede")).public
    assert "End of the line" in (await club.ann.do("gm end")).public


async def test_looking_and_fiddling_do_not_break_a_silence(club):
    up, waiting = await battle(club)
    await club.wait(2 * DAY - 60)
    before = await club.revisions()
    assert (await up.do("necromunda tactics")).private
    assert await club.revisions() == before
    await up.do("character edit", who=await first_fighter(club, up), ask=False)
    await club.wait(61)
    assert "has fallen silent" in (await waiting.do("train claim")).public


async def test_a_pause_or_an_unanswered_request_stops_a_claim(club):
    up, waiting = await battle(club)
    await up.do("gm pause")
    await waiting.tap("Accept")
    await club.wait(3 * DAY)
    assert "paused" in await waiting.refused("train claim")
    await waiting.do("gm resume")
    assert "still has 2d" in await waiting.refused("train claim")
    await club.wait(2 * DAY + 1)
    await up.do("gm undo")
    assert "already asked" in await up.refused("gm undo")
    assert "accept or decline" in await waiting.refused("train claim")
    await waiting.tap("Decline")
    assert "has fallen silent" in (await waiting.do("train claim")).public


async def test_a_player_who_never_fielded_a_crew_cannot_claim(club):
    await duel(club)
    await club.ben.do("character add", name=CREWS[0])
    await club.wait(2 * DAY + 1)
    assert "waiting for you" in await club.ann.refused("train claim")
    assert "has fallen silent" in (await club.ben.do("train claim")).public


async def test_a_scene_loaded_into_a_duel_is_dealt_to_its_players(club):
    invitation = await club.ann.do(
        "train start", system="necromunda", preset="rival-crew", speed=6, opponent=club.ben
    )
    assert "at Speed 6. You would play Slag Hounds." in invitation.public
    await club.ben.tap("Accept")
    assert "needs a GM" in await club.ann.refused(
        "gm load", file=("s.toml", SYSTEMS["adnd"].presets["default"].encode())
    )
    await club.ann.do("gm load", file=("s.toml", SYSTEMS["necromunda"].presets["broken-bridge"].encode()))
    await club.ben.tap("Accept")
    crews = [set(await player.suggestions("character edit", "who")) for player in (club.ann, club.ben)]
    assert list(map(len, crews)) == [6, 6]
    assert not crews[0] & crews[1]


async def test_starting_afresh_in_a_linked_channel_leaves_the_finished_game_at_home(club):
    await duel(club)
    other = club.guild.create_text_channel("other")
    await club.ann.do("gm link", channel=other)
    await club.ben.tap("Accept")
    assert "/gm unlink" in await club.gm.refused("train start", system="adnd", where=other)
    await club.ann.do("train concede")
    await club.start("adnd", where=other)
    assert (await club.export(club.ann))["result"]


async def test_a_request_expires_even_before_it_is_swept_away(club):
    await club.ann.do("train start", system="necromunda", opponent=club.ben)
    await club.wait(DAY + 1)
    assert await club.sql("SELECT count(*) FROM requests") == [(1,)]
    assert "expired" in (await club.ben.tap("Accept")).private


async def test_a_request_to_undo_names_the_action_and_once_overtaken_stops_no_claim(club):
    await duel(club)
    await club.ben.do("character add", name="Rook")
    await club.ann.do("character add", name="Vex")
    assert "Vex joins" in (await club.ann.do("gm undo")).text
    assert await club.sql("SELECT json_extract(CAST(body AS TEXT), '$.order.type') FROM requests") == [
        ("Undo",)
    ]
    await club.ben.do("character edit", ask=False)
    assert "accept or decline" not in await club.ben.refused("train claim")


async def test_each_step_of_a_duel_pings_whoever_is_next_and_survives_a_restart(club):
    ann, ben = club.ann, club.ben
    await ann.do("train start", system="necromunda", speed=2, opponent=ben)
    await club.restart()
    await ben.tap("Accept")
    assert pinged(club) == [ben.id, ann.id]
    await ann.do("character add", name=CREWS[0])
    await club.restart()
    before = len(pinged(club))
    await ben.do("character add", name=CREWS[1])
    assert pinged(club)[before:] == [ann.id, ben.id]
    for player in (ann, ben):
        await player.tap("Set up")
        await club.restart()
        await player.do("necromunda deploy")
    assert (await stored(club)).scene.round == 1

    before = len(pinged(club))
    await ann.do("train concede")
    assert pinged(club)[before:] == [ann.id, ben.id]
    assert not any(words in "".join(club.posts()) for words in ("the GM", "The GM", "round 0"))
    assert "two who played" in (await club.gm.tap("Rematch")).private
    await ben.tap("Rematch")
    await ann.tap("Accept")
    scene = (await stored(club)).scene
    assert (scene.result, scene.speed, scene.characters) == ("", 2, [])


async def test_a_turns_digest_is_made_from_what_changed(club):
    up, waiting = await battle(club)
    theirs = await first_fighter(club, waiting)
    await up.do("gm hurt", who=theirs, amount=1)
    await waiting.tap("Accept")
    await up.do("necromunda done", who=await first_fighter(club, up))
    train = await stored(club)
    assert "The GM" not in "".join(club.posts())
    assert f"{theirs}: {train.system.health(train.scene, await who(club, theirs)).text}" in last_call(club)


async def test_a_watcher_with_manage_server_cannot_take_a_duellists_place(club):
    await duel(club)
    await club.manager.tap("Join")
    await club.manager.tap(CREWS[0])
    await club.manager.refused("character add", name=CREWS[1])
    await club.manager.refused("character add", name="Rook", car=3)
    assert (await stored(club)).scene.characters == []
    await club.manager.do("character add", name=CREWS[0], player=club.ben)
    assert {one.owner for one in (await stored(club)).scene.characters} == {2}
