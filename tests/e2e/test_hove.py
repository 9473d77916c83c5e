"""Wargame railways through Discord."""


async def test_capacity_answers_the_four_towing_examples_in_a_channel_with_no_train(club):
    for wheels, armoured, tows in [
        ("0-4-0", False, 2),
        ("0-6-0", False, 3),
        ("0-4-0", True, 1),
        ("0-6-0", True, 2),
    ]:
        assert f"tows {tows} " in (await club.ann.do("hove capacity", wheels=wheels, armoured=armoured)).text
    assert "odd count" in await club.ann.refused("hove capacity", wheels="2-3-1")


async def test_the_umpire_builds_a_legal_train_and_lays_a_line(club):
    await club.start("hove")
    assert "GM" in await club.ann.refused("hove build", wheels="2-8-0")
    assert "overloaded" in await club.gm.refused("hove build", armoured=True)
    assert "mixed" in await club.gm.refused("hove build", stock="wagon, gun wagon")
    assert "0-6-0" in await club.gm.suggestions("hove build", "wheels", "0-6")
    await club.gm.do("hove build", wheels="2-8-0", armoured=True, stock="tender, gun wagon, van")
    await club.gm.do("hove line", sections="40 station, 60 climb bend", at=30)
    await club.gm.do("hove obstruct", at=90)
    cars = (await club.export())["cars"]
    assert [car["kind"] for car in cars] == ["locomotive", "tender", "gun-wagon", "van"]
    survey = (await club.ben.do("hove survey")).text
    assert all(line in survey for line in ("40 to 100 cm: climb, bend", "At 90 cm: obstruction", "at 30 cm"))


async def test_an_umpire_with_no_units_runs_the_train_by_all_three_models(club):
    await club.start("hove")
    assert "has not begun" in await club.gm.refused("hove move")
    await club.gm.do("gm option", name="hazards", value="off")
    for movement, dice, speed in [("grid", [], 1), ("dice", [1, 2, 3, 4], 10), ("momentum", [2, 1], 14)]:
        await club.gm.do("gm next", dice=[])
        await club.gm.do("gm option", name="movement", value=movement)
        odds = await club.gm.do("hove move", odds=True, dice=[])
        assert "The train runs" in odds.private
        await club.gm.do("hove move", throttle="normal", dice=dice)
        assert (await club.export())["speed"] == speed
    assert "already moved" in await club.gm.refused("hove move")


async def test_a_unit_marches_up_boards_rides_and_gets_off(club):
    await club.start("hove")
    await club.ann.do("character add", name="Rifles", sheet="infantry 6", at=35)
    await club.gm.do("gm next", dice=[])
    assert "must be within" in await club.ann.refused("hove load")
    await club.ann.do("hove march")
    await club.ann.do("hove load", car=3)
    await club.gm.do("gm next", dice=[])
    await club.ann.do("hove move", dice=[3, 3])
    assert "Snipers" in (await club.gm.do("gm next", dice=[6, 6])).public
    assert "must be standing" in await club.ann.refused("hove unload")
    await club.ann.do("hove move", throttle="stop", dice=[])
    await club.gm.do("gm next", dice=[])
    await club.ann.do("hove unload")
    rifles = await club.character("Rifles")
    assert (rifles["zone"], rifles["sheet"]["at"], rifles["sheet"]["figures"]) == ("ground", 16, 5)


async def test_fire_is_the_trains_unless_a_unit_on_the_ground_is_named_and_can_be_undone(club):
    await club.start("hove", preset="armoured-train")
    await club.gm.do("hove line", at=60)
    await club.ann.do("character add", name="Scouts", sheet="cavalry 6", side="Column", at=65)
    await club.gm.do("gm next", dice=[])
    assert "80.2%" in (await club.gm.do("hove fire", target="Riders 1", odds=True, dice=[])).private
    await club.gm.do("hove fire", target="Riders 1", dice=[5, 6, 4, 1])
    await club.gm.do("hove fire", who="Riders", target="Scouts", dice=[6, 1, 6, 5, 5, 5])
    assert (await club.character("Scouts"))["sheet"]["figures"] == 4
    await club.gm.do("gm undo")
    await club.ann.do("hove fire", target="Riders 1", dice=[6, 1, 1, 1, 1, 1])
    assert (await club.character("Riders 1"))["sheet"]["figures"] == 1


async def test_a_blocked_line_is_cleared_by_the_crew_or_a_unit(club):
    await club.start("hove")
    await club.gm.do("hove obstruct", at=25)
    await club.gm.do("gm next", dice=[])
    assert "turn 1 of 3" in (await club.gm.do("hove clear")).public
    await club.ann.do("character add", name="Sappers", sheet="Sappers", at=30)
    assert "The line is clear at 25 cm" in (await club.ann.do("hove clear")).public
    assert "had its activation" in await club.ann.refused("hove hold")
    await club.gm.do("gm next", dice=[])
    assert "holds its ground" in (await club.ann.do("hove hold")).public


async def test_raiders_storm_the_train_by_tapping_and_then_run_it(club):
    await club.start("hove")
    await club.gm.do("hove hand-over", side="Column")
    await club.ben.do("character add", name="Riders", sheet="cavalry 4", side="Raiders", at=10)
    await club.gm.do("gm next", dice=[])
    assert "held by Column" in await club.ben.refused("hove move")
    assert "91.7%" in (await club.ben.do("hove storm", odds=True, dice=[])).private
    await club.ben.tap("Act")
    assert "has captured the train" in (await club.ben.tap("Storm", dice=[2, 5])).public
    await club.ben.do("hove move", dice=[3, 3])
    assert (await club.export())["speed"] == 6


async def test_one_player_runs_the_train_against_raiders_who_play_themselves(club):
    await club.ann.do("play", system="hove", preset="ambush", sheet="Rifle battalion")
    await club.wait(10)
    await club.ann.do("hove move", throttle="high")
    await club.wait(10)
    await club.ann.do("hove done")
    await club.wait(10)
    scene = await club.export(club.ann)
    assert scene["round"] == 3
    assert scene["distance"] > 40
