"""An open question holds up only what depends on it."""

from tests.play.tables import TRESTLE, button, on_the_roof, pinged, stored, tap_late, who
from tests.scenes import failed_flip

BOTH_FAIL = [2, 3, 3, 2]
HANGS_ON = [7, 1, 6, 2, 1]


async def asked(club):
    train = await stored(club)
    return [train.scene.character(one.pending.question.who).name for one in train.running.questions]


async def test_what_does_not_depend_on_a_question_is_played_and_the_rest_follows_its_answer(club):
    await failed_flip(club)
    await club.ben.do("character add", name="Bo", car=4, zone="inside")
    assert (await who(club, "Bo")).car == 4
    assert (await club.gm.do("gm speed", to=10)).result.ephemeral
    assert "already waiting" in await club.gm.refused("gm speed", to=10)
    await club.ben.do("character edit", name="Bob")
    assert (await stored(club)).scene.speed == 30

    await club.restart()
    await club.ann.tap("Reroll", dice=HANGS_ON)
    scene = (await stored(club)).scene
    assert (scene.speed, [one.name for one in scene.characters]) == (10, ["Ada", "Bob"])
    assert (scene.characters[0].zone, scene.characters[0].sheet.chips) == ("side", 1)


async def test_two_players_can_each_have_a_question_and_an_undo_takes_back_both(club):
    await failed_flip(club)
    await club.ben.do("character add", name="Bo", sheet="Agility d8, Strength d6, chips 1", zone="ground")
    await club.ben.do("deadlands flip", car=4, dice=[2, 3])
    assert await asked(club) == ["Ada", "Bo"]
    await club.ben.tap("Reroll", dice=HANGS_ON)
    assert (await asked(club), (await who(club, "Bo")).zone) == (["Ada"], "side")
    await club.gm.do("gm undo")
    train = await stored(club)
    assert ([one.name for one in train.scene.characters], train.running.questions) == (["Ada"], [])


async def test_a_hazard_asks_and_pings_everyone_at_once_and_they_answer_in_any_order(club):
    await on_the_roof(club)
    await club.gm.do("gm next-hazard", roll=TRESTLE)
    await club.gm.do("gm next", dice=BOTH_FAIL)
    assert await asked(club) == ["Ada", "Bo"]
    assert pinged(club) == [club.ann.id, club.ben.id]
    assert "None of those" in (await club.manager.tap("Reroll")).private

    await club.restart()
    _, reroll = button(club.ben, "Reroll")
    await club.ben.tap("Reroll", dice=[2, 1])
    await tap_late(club.ben, reroll)
    assert await asked(club) == ["Ada", "Bo"]
    await club.ben.tap("Reroll", dice=[5, 1])
    await club.ann.tap("Reroll", dice=[4, 1])
    train = await stored(club)
    assert [(one.zone, one.sheet.chips) for one in train.scene.characters] == [("roof", 1), ("roof", 0)]
    assert len(train.system.order(train.scene)) == 2


async def test_a_standing_answer_applies_at_the_deadline_and_only_to_its_player(club):
    await on_the_roof(club)
    await club.ann.do("character answers")
    await club.ann.tap("Spend to stay aboard")
    await club.gm.do("gm hazard", roll=TRESTLE, dice=BOTH_FAIL)
    club.rng.script(5, 1, 1, 1)
    await club.wait(121)
    ada, bo = (await stored(club)).scene.characters
    assert (ada.zone, ada.sheet.chips, bo.sheet.chips) == ("roof", 1, 2)
    assert bo.zone != "roof"


async def test_next_round_warns_of_the_questions_that_it_would_skip_and_one_can_be_skipped_alone(club):
    await on_the_roof(club)
    await club.gm.do("gm hazard", roll=TRESTLE, dice=BOTH_FAIL)
    assert "Ada and Bo" in await club.gm.refused("gm next")
    await club.gm.tap("Skip only Ada")
    train = await stored(club)
    assert (train.running.questions[0].pending.question.who, train.scene.round) == (
        (await who(club, "Bo")).id,
        0,
    )
    await club.gm.tap("Next round")
    await club.gm.tap("Skip all")
    assert (await asked(club), (await stored(club)).scene.round) == ([], 1)
