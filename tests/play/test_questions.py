from tests.harness import buttons_of, text_of
from tests.scenes import OPEN_LINE, boarding, failed_flip, hazards, live_boards

HANGS_ON = [7, 1, 6, 2, 1]


async def test_a_question_survives_a_restart_and_no_shown_die_is_thrown_again(club):
    asked = await failed_flip(club)
    await club.restart()
    await club.ann.tap("Reroll", dice=HANGS_ON)
    assert text_of(asked.message).count("2, wild 3") == 1
    assert list(buttons_of(asked.message)) == ["Act"]
    ada = await club.character("Ada")
    assert (ada["zone"], ada["sheet"]["chips"]) == ("side", 1)


async def test_an_open_question_holds_up_its_own_character_but_not_reading(club):
    await failed_flip(club)
    assert "waiting for Ada" in await club.ann.refused("deadlands flip", car=3)
    assert "%" in (await club.ann.do("deadlands flip", odds=True)).private
    assert "Paused" in (await club.gm.do("gm pause")).public
    shown = await club.ben.do("train show")
    await club.ann.tap("Reroll", on=shown, dice=HANGS_ON)
    assert not any("Let it stand" in buttons_of(one) for one in club.ann.sees())


async def test_a_question_takes_its_default_at_the_deadline_and_spends_nothing(club):
    asked = await failed_flip(club)
    club.rng.script(1, 1, 1)
    await club.wait(119)
    assert "Let it stand" in buttons_of(asked.message)
    await club.wait(2)
    assert "tumbles" in text_of(asked.message)
    assert (await club.character("Ada"))["sheet"]["chips"] == 2


async def test_next_takes_every_default_and_then_passes_one_round(club):
    asked = await failed_flip(club)
    await club.gm.do("gm next", dice=[3, 3, 4, 1, *OPEN_LINE, 5, 5])
    assert "wound" in text_of(asked.message)
    export = await club.export()
    assert (export["round"], export["characters"][0]["sheet"]["chips"]) == (1, 2)


async def test_a_player_can_choose_never_to_be_asked(club):
    await boarding(club)
    await club.ann.do("character edit", ask=False)
    assert (await club.ann.do("deadlands flip", car=3, dice=[2, 3, 1, 1, 1])).buttons == ["Act"]


async def test_a_hazards_one_post_goes_out_at_once_and_grows_as_answers_arrive(club):
    await club.start("deadlands")
    for player, name in ((club.ann, "Ada"), (club.ben, "Bo")):
        await player.do("character add", name=name, sheet="chips 1", car=3, zone="roof")
    await club.gm.do("gm next", dice=[1, 1, 2, 3, 2, 2])
    assert (await club.export())["round"] == 1
    await club.ann.tap("Reroll", dice=[5, 1])
    await club.ben.tap("Reroll", dice=[4, 1])
    (post,) = live_boards(club)
    assert "Order:" in text_of(post)
    assert hazards("\n".join(club.posts())) == hazards(text_of(post)) == 1


async def test_a_tape_that_no_longer_fits_the_rule_cancels_the_action_and_tells_the_gm(club):
    await failed_flip(club)
    await club.sql(
        "UPDATE trains SET running = replace(CAST(running AS TEXT), 'Agility d8 vs', 'Nimbleness vs')"
    )
    assert "cancelled" in (await club.ann.tap("Reroll", dice=[])).public
    ada = await club.character("Ada")
    assert (ada["zone"], ada["sheet"]["chips"]) == ("ground", 2)


async def test_table_dice_ask_for_faces_check_them_and_mark_them(club):
    await boarding(club)
    await club.gm.do("gm option", name="dice", value="table")
    asked = await club.ann.do("deadlands flip", car=3, dice=[])
    assert "Throw d8 then d6" in asked.public
    assert "Ada's" in (await club.ben.tap("Enter dice")).private
    for faces, why in [
        ("9 1", "cannot show 9"),
        ("8 2", "explodes"),
        ("7 1 1", "not 3"),
        ("high", "can't read"),
    ]:
        assert why in (await club.ann.fill(await club.ann.tap("Enter dice"), faces=faces)).private
    await club.ann.fill(await club.ann.tap("Enter dice"), faces="8+3, 2")
    assert "8+3 = 11, wild 2. A raise. (entered)" in text_of(asked.message)
    await club.ann.tap("Roll for me", dice=[6, 2, 1])
    assert text_of(asked.message).count("(entered)") == 1
    assert (await club.character("Ada"))["zone"] == "side"
