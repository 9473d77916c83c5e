"""Objectives give away nobody who is hidden."""

import re

from tests.play.tables import load

CAST = """
    { name = "Ada", side = "Posse", car = 3, zone = "inside" },
    { name = "Xyzzy", side = "Plugh", car = 4, zone = "inside", hidden = true },
"""
GOALS = """objectives = [
    { side = "Posse", goal = "defeat", target = "Xyzzy", optional = true },
    { side = "Posse", goal = "last", round = 2 },
    { side = "Plugh", goal = "defeat", target = "Posse" },
    { side = "Plugh", goal = "reach", car = 1, optional = true },
]"""


async def test_an_ambush_stays_off_the_board_the_posts_and_the_recap(club):
    await load(club, CAST, GOALS)
    await club.gm.do("scene goal", side="Plugh", goal="stop")
    await club.gm.do("scene goal", side="Posse", goal="defeat", target="Plugh", optional=True)
    await club.gm.do("scene goal", remove=5)
    await club.gm.do("gm place", who="Xyzzy", car=1)
    for _ in range(2):
        await club.gm.do("gm next")
    assert "Defeat Xyzzy" in (await club.gm.do("scene goal")).private
    assert (await club.export())["winner"] == "Posse"
    await club.gm.do("gm end")
    await club.gm.tap("End the train")
    assert not re.search("Xyzzy|Plugh", "".join(club.posts()))


async def test_the_objectives_come_out_with_whoever_is_revealed(club):
    await load(club, CAST, GOALS)
    assert "Defeat an unseen foe" in club.posts()[0]
    board = (await club.gm.do("gm reveal", who="Xyzzy")).public
    assert "Defeat Xyzzy" in board
    assert "Defeat Posse" in board


async def test_a_player_gains_no_objective_by_taking_the_name_of_a_side_or_of_someone_hidden(club):
    await load(club, CAST, GOALS)
    await club.ann.do("character add", name="Xyzzy")
    for name in ("Posse", "Bo"):
        await club.ann.do("character edit", name=name)
    assert [(one["side"], one.get("target", "")) for one in (await club.export())["objectives"]] == [
        *(("Posse", "Xyzzy 2"), ("Posse", ""), ("Plugh", "Posse"), ("Plugh", ""))
    ]
