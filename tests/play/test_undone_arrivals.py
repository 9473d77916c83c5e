"""Whoever arrives after an undone arrival gets the same id, and nothing else of theirs."""

from tests.play.tables import load


async def test_a_proposal_goes_with_the_undone_arrival_of_whoever_made_it(club):
    await load(club)
    await club.ann.do("character add", name="Ada")
    await club.ann.do("try", what="I jump")
    await club.gm.tap("Rule on it")
    await club.gm.tap("Send")
    await club.gm.do("gm undo")
    await club.ben.do("character add", name="Bo")
    assert "played or withdrawn" in (await club.ben.tap("Roll", dice=[])).private
