"""The Payroll Express, won and lost by taps."""

from itertools import cycle

import pytest

from tests.harness import buttons_of


@pytest.fixture
async def club(club):
    """Ann and Ben have joined, and it is round 1. Every die aces once, so every roll succeeds."""
    aces = cycle([True, False])
    club.rng.randint = lambda low, sides: sides if next(aces) else 2
    await club.start("deadlands", preset="heist")
    await club.gm.do("gm option", name="hazards", value="off")
    for player, sheet in ((club.ann, "Acrobat"), (club.ben, "Outrider")):
        await player.tap(sheet, on=await player.tap("Join"))
    await club.gm.tap("Next round")
    return club


async def act(player, *labels):
    """Tap Act, and then the button that has each label in it, turning the pages to find it."""
    reply = await player.tap("Act")
    for label in labels:
        for _ in range(4):
            found = next((one for one in reply.buttons if label in one), None)
            more = next((one for one in reply.buttons if one.startswith("More")), None)
            assert found or more, f"no {label!r} in {reply.buttons}"
            reply = await player.tap(found or more, on=reply)
            if found:
                break
        else:
            pytest.fail(f"no {label!r} on any page")
    return reply


async def take_the_damage(club):
    """The GM lets every open question of a wreck take its default."""
    while asking := [one for one in club.channel.history() if "Take it" in buttons_of(one)]:
        assert (await club.gm.tap("Take it", on=asking[0])).public


async def place(club, name):
    who = await club.character(name)
    return who["car"], who["zone"]


async def test_the_express_is_robbed_across_a_restart_and_an_undo(club):
    gm, ann, ben = club.gm, club.ann, club.ben
    assert [await place(club, name) for name in ("Acrobat", "Outrider")] == [(6, "riding")] * 2
    await act(ann, "Board", "ar 6")
    await act(ben, "Board", "ar 5")
    await gm.tap("Next round")
    await act(ann, "Climb")
    await act(ben, "between", "4 and 5")

    tunnel = await gm.tap("Next round")
    assert "Acrobat ducks" in tunnel.public
    assert (await club.export())["conditions"] == {"attacks": -4}
    await act(ann, "Leap")
    assert await place(club, "Acrobat") == (5, "roof")
    await gm.tap("Next round")
    await act(ann, "Down")
    await act(ann, "Inside")
    await act(ann, "Open", "Blow")
    await club.restart()
    await act(ann, "Take")
    await act(ben, "Uncouple", "skill")
    await gm.tap("Undo")
    assert (await club.export())["cars"][4]["adrift"] is None
    await act(ben, "Uncouple", "skill")
    await gm.tap("Next round")
    await act(ann, "Move", " side")
    won = await act(ann, "saddle")
    scene = await club.export()
    assert scene["winner"] == "Outlaws"
    assert "rides off with Payroll" in won.public
    assert f"Score for Outlaws: {scene['ending']['scores']['Outlaws']}" in won.public
    assert any(label.startswith("Replay") for one in won.messages for label in buttons_of(one))

    for _ in range(4):
        await gm.tap("Next round")
    await take_the_damage(club)
    scene = await club.export()
    assert (scene["wrecked"], scene["distance"], scene["winner"]) == (True, 470, "Outlaws")
    assert scene["cars"][4]["run"] == {"distance": 265, "came_from": 265}
    await gm.do("gm end")
    recap = (await gm.tap("End")).public.partition("End of the line")[2]
    assert recap.index("Victory to Outlaws") < recap.index("wrecked") < recap.index("Got away: Acrobat")


async def test_the_same_scene_is_lost_at_the_bridge(club):
    await act(club.ann, "Board", "ar 5")
    await act(club.ann, "Inside")
    await act(club.ann, "Open", "Blow")
    await act(club.ann, "Take")
    for _ in range(7):
        warning = await club.gm.tap("Next round")
    assert "Broken bridge in 57 yards: 1 round at this speed" in warning.public
    assert not (await club.export())["ending"]
    await club.gm.tap("Next round")
    await take_the_damage(club)
    scene = await club.export()
    assert (scene["round"], scene["distance"], scene["speed"], scene["wrecked"]) == (9, 470, 0, True)
    assert [thing["zone"] for thing in scene["things"] if thing["name"] == "Payroll"] == ["gone"]
    assert "Outlaws failed" in scene["ending"]["text"]
    assert scene["winner"] != "Outlaws"
