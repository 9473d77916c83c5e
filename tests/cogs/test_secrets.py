import json

from tests.harness import buttons_of, text_of
from tests.scenes import boarding, live_boards


async def ambush(club):
    await boarding(club)
    return await club.gm.do("character add", name="Xyzzy", side="Plugh", car=3, zone="roof", hidden=True)


async def test_a_hidden_ambusher_is_nowhere_until_revealed(club):
    added = await ambush(club)
    assert "Xyzzy joins" in added.private
    await club.gm.do("gm place", who="Ada", car=3, zone="roof")
    await club.gm.do("character edit", who="Ada", ask=False)
    assert "Xyzzy" in (await club.gm.do("gm hazard", roll=10)).private
    await club.gm.do("gm place", who="Xyzzy", car=3, zone="roof")
    assert "Xyzzy" in (await club.gm.do("deadlands attack", who="Xyzzy", target="Ada")).private
    await club.gm.do("gm undo")
    await club.gm.do("gm timer", every="1m")
    await club.wait(61)
    for command in ("train show", "odds", "train log"):
        reply = await club.ann.do(command)
    await club.ann.tap("Act")
    seen = [(await reply.file()).decode(), *(text_of(one) + str(buttons_of(one)) for one in club.ann.sees())]
    for command, option in [
        ("deadlands attack", "target"),
        ("character show", "who"),
        ("character add", "side"),
    ]:
        seen += await club.ann.suggestions(command, option)
    seen += await club.manager.suggestions("gm place", "who")
    assert "Xyzzy" not in "".join(seen)
    assert "Plugh" not in "".join(seen)

    assert "[GM] Xyzzy joins" in (await (await club.gm.do("train log")).file()).decode()
    assert "Hidden: Xyzzy" in (await club.gm.do("train show")).private
    revealed = await club.gm.do("gm reveal", who="xyz")
    assert "Xyzzy appears" in revealed.public
    assert "Xyzzy" in text_of(live_boards(club)[0])


async def test_no_refusal_tells_a_hidden_name_from_an_unknown_one(club):
    await ambush(club)
    for command, option in [
        ("deadlands attack", "target"),
        ("deadlands climb", "who"),
        ("character show", "who"),
    ]:
        hidden, unknown = [await club.ann.refused(command, **{option: name}) for name in ("Xyzzy", "Quuxy")]
        assert hidden.replace("Xyzzy", "Quuxy") == unknown


async def test_a_player_may_take_a_hidden_characters_name(club):
    await ambush(club)
    assert "hidden" not in (await club.ben.do("character add", name="Xyzzy")).text
    characters = (await club.export())["characters"]
    assert [(who["name"], who["hidden"]) for who in characters[1:]] == [("Xyzzy 2", True), ("Xyzzy", False)]


async def test_a_secret_action_leaves_the_boards_picture_as_it_was(club):
    await boarding(club)
    before = await live_boards(club)[0].attachments[0].read()
    await club.gm.do("character add", name="Xyzzy", hidden=True)
    assert await live_boards(club)[0].attachments[0].read() == before
    assert "Xyzzy" in json.dumps(await club.export())


async def test_what_a_timed_round_does_to_the_hidden_reaches_the_gm_once_with_their_next_command(club):
    await ambush(club)
    await club.gm.do("gm next-hazard", roll=10)
    await club.gm.do("gm timer", every="1m")
    assert "Xyzzy" not in await club.wait(61)
    assert not (await club.ann.do("train show")).private
    assert "Xyzzy" in (await club.gm.do("gm pause")).private
    assert not (await club.gm.do("gm resume")).private


async def test_a_command_that_names_the_hidden_is_never_answered_in_public_where_its_options_would_show(club):
    await ambush(club)
    await club.gm.do("gm place", who="Ada", car=3, zone="roof")
    reply = await club.gm.do("deadlands attack", who="Xyzzy", target="Ada", modifier=20, dice=[3, 2, 5, 3, 5])
    assert reply.result.ephemeral
    assert "Soak" in reply.public
    assert "Xyzzy" not in reply.public


async def test_a_players_group_neither_joins_nor_counts_a_hidden_one(club):
    await club.start("deadlands")
    await club.gm.do("character add", name="Rider", count=3, hidden=True)
    assert "Rider 1 and Rider 2 join" in (await club.ann.do("character add", name="Rider", count=2)).public
    assert not (await club.gm.do("gm heal", who="Rider")).private.count("heals")
    assert "Someone else has a group" in await club.ben.refused("character add", name="rider", count=2)
