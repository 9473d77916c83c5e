"""`/scene route`, `thing` and `goal`."""

import pytest


@pytest.fixture
async def club(club):
    await club.start("deadlands", speed=30)
    await club.gm.do("gm option", name="hazards", value="off")
    return club


async def test_a_gm_stages_a_heist_with_no_file_and_a_player_wins_it(club):
    await club.ann.do("character add", name="Ada", sheet="Acrobat", car=5, zone="inside")
    await club.gm.do("scene route", kind="gap", ahead=350)
    await club.gm.do("scene thing", name="Safe", car=5, holds="Payroll", value=200)
    await club.gm.do("scene goal", side="Outlaws", goal="take", target="Payroll", briefing="Rob the express.")
    board = (await club.gm.do("gm next")).public
    assert "Broken bridge in 350 yards: 4 rounds at this speed" in board
    assert "Rob the express." in board
    await club.gm.do("scene thing", name="safe", open=True)
    await club.ann.do("do", action="take")
    scene = await club.export()
    assert (scene["winner"], scene["result"]) == ("Outlaws", "")
    assert [thing.get("value") for thing in scene["things"] if thing["name"] == "Payroll"] == [200]
    await club.gm.do("gm undo")
    assert (await club.export())["winner"] == ""


async def test_a_secret_feature_is_told_to_the_gm_alone_and_a_list_changes_nothing(club):
    added = await club.gm.do("scene route", kind="tunnel", at=900, length=100, name="The Needle", secret=True)
    assert "The Needle" in added.private
    assert "The Needle" in await club.gm.refused("scene route")
    await club.gm.do("gm next")
    await club.gm.do("scene route", remove=1)
    assert "Needle" not in "".join(club.posts())
    assert (await club.export())["route"] == []


async def test_a_safe_takes_its_loot_along_and_loot_that_is_handed_out_leaves_it(club):
    await club.gm.do("character add", name="Captain")
    await club.gm.do("scene thing", name="Safe", car=5, holds="Payroll")
    await club.gm.do("scene thing", name="Safe", car=3)
    assert [thing["car"] for thing in (await club.export())["things"]] == [3, 3]
    await club.gm.do("scene thing", name="Payroll", carrier="Captain")
    safe, payroll = (await club.export())["things"]
    assert ("holds" in safe, "carrier" in payroll) == (False, True)
    await club.gm.do("scene thing", name="Safe", remove=True)
    assert len((await club.export())["things"]) == 1


async def test_what_cannot_work_is_refused_and_so_is_a_player(club):
    await club.gm.do("scene thing", name="Gold", car=3)
    await club.gm.do("scene goal", side="Gang", goal="take", target="Gold")
    await club.gm.do("gm next")
    await club.gm.do("gm next")
    for command, options, why in (
        ("route", {"kind": "curve", "ahead": 50}, "limit"),
        ("route", {"kind": "tunnel"}, "Say where"),
        ("route", {"kind": "tunnel", "at": 50}, "past that"),
        ("route", {"ahead": 50}, "what kind"),
        ("route", {"remove": 3}, "no number 3"),
        ("thing", {"name": "Silver"}, "in no place"),
        ("thing", {"name": "Gun", "kind": "gun", "car": 9}, "no car 9"),
        ("thing", {"name": "Gold", "kind": "safe"}, "loot already"),
        ("thing", {"name": "Gold", "remove": True}, "objective names"),
        ("goal", {"side": "Nobody", "goal": "stop"}, "Nobody is on"),
        ("goal", {"goal": "escape", "target": "Gild"}, "Did you mean Gold"),
    ):
        assert why in await club.gm.refused(f"scene {command}", **options)
    for command in ("route", "thing", "goal"):
        assert "GM" in await club.ann.refused(f"scene {command}")
