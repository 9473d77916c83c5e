"""A second tap on any button does nothing, and a question of any system outlives a restart."""

import pytest

from cogs import SYSTEMS
from tests.play.tables import TRESTLE, button, on_the_roof, public, stored, tap_late


async def twice(member, label, dice=None):
    """Tap a button, then send its id again as an impatient thumb does. Only the first may count."""
    club = member.club
    _, id = button(member, label)
    before = await club.revisions(), await club.sql("SELECT id FROM requests")
    await member.tap(label, dice=dice)
    after = await club.revisions(), await club.sql("SELECT id FROM requests")
    assert after != before, label
    posts = len(public(club))
    await tap_late(member, id)
    assert (await club.revisions(), await club.sql("SELECT id FROM requests")) == after, label
    assert len(public(club)) == posts + 1, label  # The one that carried the late tap.


async def test_the_buttons_of_a_train_with_a_gm(club):
    gm, ann, ben = club.gm, club.ann, club.ben
    await on_the_roof(
        club, '{ name = "Dummy", sheet = "Toughness 30", side = "Law", car = 3, zone = "roof" }'
    )
    await club.manager.tap("Join")
    await twice(club.manager, "Acrobat")
    await twice(gm, "Next round")
    await ann.do("deadlands attack", target="Dummy", modifier=-10, dice=[2, 3])
    await twice(ann, "Reroll", dice=[2, 3])
    await twice(ann, "Let it stand")
    await twice(ann, "End Ada")
    await ben.tap("Act")
    await twice(ben, "End turn")
    await twice(gm, "Undo")
    await gm.do("character remove", who="Dummy")
    await gm.do("gm hazard", roll=TRESTLE, dice=[2, 3, 3, 2])
    await gm.tap("Next round")
    await twice(gm, "Skip only Bo")
    await gm.tap("Next round")
    await twice(gm, "Skip all")
    await gm.do("character import", text="Cy: Agility d8")
    await twice(gm, "Confirm")
    await gm.do("gm end")
    await twice(gm, "End the train")


async def test_the_buttons_of_a_duel(club):
    ann, ben = club.ann, club.ben
    await ann.do("train start", system="necromunda", opponent=ben)
    await twice(ben, "Accept")
    await ann.tap("Join")
    await twice(ann, crew := next(iter(SYSTEMS["necromunda"].crews)))
    await ann.tap("Act")
    await ann.tap(SYSTEMS["necromunda"].crews[crew][0].name)
    await ann.tap("Orders")
    await twice(ann, "Hold")
    for answer in ("Accept", "Decline"):
        await ann.do("gm speed", to=5)
        await twice(ben, answer)
    await ben.do("train concede")
    await twice(ben, "Rematch")


@pytest.mark.parametrize("key", SYSTEMS)
async def test_each_systems_question_is_answered_after_a_restart(club, key):
    """With table dice every system asks for the roll. When it fails, a system's own question follows."""
    await club.start(key)
    await club.ann.do("character add", name="Ada", sheet=next(iter(SYSTEMS[key].ready_mades)))
    await club.gm.do("gm option", name="dice", value="table")
    train = await stored(club)
    trait = train.system.referee.traits(train.scene, train.scene.characters[0])[0]
    await club.gm.do("scene check", who="Ada", trait=trait, modifier=-30, failure="dusty")
    asked = 0
    while pending := (await stored(club)).running.pending:
        await club.restart()
        assert (await stored(club)).running.pending == pending
        await club.ann.tap(pending.question.choices[-1].label)
        asked += 1
    assert asked >= (2 if key in ("deadlands", "7thsea") else 1)
    assert [one.name for one in (await stored(club)).scene.characters[0].conditions] == ["dusty"]
