"""Posts stay true, and there are few of them."""

import msgspec

from bot.rules.model.events import Line
from bot.store.posts import Body
from tests.harness import buttons_of, text_of
from tests.play.tables import button, load, on_the_roof, public, stored, tap_late, who
from tests.scenes import live_boards

DUMMY = '{ name = "Dummy", sheet = "Toughness 30, chips 0", side = "Law", car = 3, zone = "roof" }'
MISS = {"target": "Dummy", "modifier": -10, "dice": [2, 3]}


async def test_an_undone_round_is_struck_out_and_a_fresh_board_follows(club):
    await on_the_roof(club)
    await club.gm.do("gm timer", every="1h")
    await club.gm.tap("Next round")
    (round_post,) = live_boards(club)
    await club.gm.do("gm timer", every="2h")
    await club.gm.tap("Undo")
    struck = next(one for one in public(club) if one.id == round_post.id)
    assert "~~Round 1~~" in text_of(struck)
    assert not buttons_of(struck)
    assert live_boards(club) == public(club)[-1:]
    log = (await (await club.ann.do("train log")).file()).decode()
    assert "[undone] Round 1" in log
    assert log.count("\nA new round starts every") == 2


async def test_a_button_belongs_to_its_turn(club):
    await on_the_roof(club, DUMMY)
    await club.ann.do("character edit", ask=False)
    await club.gm.do("gm next")
    await club.ann.do("deadlands attack", **MISS)
    _, under_a_result = button(club.ann, "End Ada")
    await club.gm.do("gm undo")
    before = await club.revisions()
    assert (await tap_late(club.ann, under_a_result)).private
    assert await club.revisions() == before

    menu = await club.ann.tap("Act")
    await club.gm.do("gm next")
    before = await club.revisions()
    await club.ann.tap("End turn", on=menu)
    assert await club.revisions() == before


async def test_undoing_a_look_at_the_next_hazard_tells_the_gm_alone_what_went(club):
    await load(club)
    await club.gm.do("gm next-hazard", roll=11)
    undone = await club.gm.do("gm undo")
    assert "Tunnel" in undone.private
    assert all(one.flags.ephemeral for one in undone.new)
    assert (await stored(club)).scene.next_hazard is None


async def test_an_edit_lists_what_changed_and_in_play_the_gm_can_undo_it_with_a_tap(club):
    await on_the_roof(club)
    await club.gm.do("gm next")
    edited = await club.ann.do("character edit", sheet="chips 20")
    assert edited.text.splitlines()[1:] == ["-# Was: chips 2", "Now: chips 20"]
    assert "GM" in (await club.ann.tap("Undo", on=edited)).private
    await club.gm.tap("Undo", on=edited)
    assert (await who(club, "Ada")).sheet.chips == 2


async def test_the_table_is_told_when_the_gm_rolls_for_a_player(club):
    await on_the_roof(club, DUMMY)
    assert "The GM acts for Ada" in (await club.gm.do("deadlands climb", who="Ada")).public
    assert "The GM acts for" not in (await club.gm.do("deadlands climb", who="Dummy")).text


async def test_one_command_posts_three_messages_at_most_with_the_rest_in_a_file(club):
    club.channel = club.with_files
    await load(club, f'{{ name = "{"Long name " * 3}", count = 100, sheet = "chips 0" }}')
    hurt = await club.gm.do("gm hurt", who="Long name", amount=999)
    assert 1 < sum("The GM hurts" in text_of(one) for one in hurt.new) <= 3
    (file,) = (file for message in hurt.new for file in message.attachments)
    assert (await file.read()).decode().count("The GM hurts") == 100


async def test_a_turn_is_one_post_that_grows_and_an_undo_strikes_only_its_last_action(club):
    await on_the_roof(club, DUMMY)
    await club.ann.do("character edit", ask=False)
    await club.gm.do("gm next")
    before = len(public(club))
    await club.ann.do("deadlands attack", **MISS)
    await club.ann.tap("End Ada")
    await club.ben.do("deadlands done")
    (post,) = public(club)[before:]
    assert all(told in text_of(post) for told in ("Ada attacks", "Ada is done", "Bo is done"))
    await club.gm.do("gm undo")
    lines = text_of(public(club)[before]).splitlines()
    assert [line for line in lines if "~~" in line] == [line for line in lines if "Bo is done" in line]


async def test_a_post_that_release_1_stored_is_read_as_it_was():
    old = msgspec.json.decode(b'{"lines":[["Ada flips",2,false]],"ping":2,"act":true}', type=Body)
    assert (old.lines, old.called, old.may_change) == ([Line("Ada flips", 2)], [2], True)
