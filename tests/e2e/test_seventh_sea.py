from tests.rules.seventh_sea.carriage import ADA, BO

TOUGH = [9, 9, 9]


async def aboard(club, ada, bo=None, *, sheet=ADA, **options):
    await club.start("7thsea", **options)
    await club.gm.do("gm option", name="hazards", value="off")
    await club.ann.do("character add", name="Ada", sheet=sheet, car=1, zone=ada)
    if bo:
        await club.gm.do("character add", name="Bo", sheet=BO, car=1, zone=bo)


async def state_of(club, name):
    who = await club.character(name)
    return who["zone"], who["sheet"]["flesh_wounds"], who["sheet"]["dramatic_wounds"]


async def test_two_hits_and_a_dramatic_wound_are_one_balance_roll_at_35_and_then_a_fall(club):
    await aboard(club, "roof", "roof")
    await club.gm.do("gm next", dice=[1, 2, 3, 4])
    for wound_check in (TOUGH, [1, 1, 1]):
        hit = await club.gm.do("7thsea attack", who="Bo", target="Ada", dice=[6, 6, 1])
        assert "TN 10 (Footwork 3 capped at 1 on the roof)" in hit.text
        await club.ann.tap("Take the hit", dice=[1, 1, 1, 1, *wound_check])
    balance, catch, side, rolling, phases = [9, 9, 9], [1, 1], [2], [1, 1], [1, 2, 3, 4]
    ended = await club.gm.do("gm next", dice=[*balance, *catch, *side, *rolling, *TOUGH, *phases])
    assert "Resolve + Balance, 3k2 vs TN 35" in ended.public
    assert await state_of(club, "Ada") == ("ground", 25, 1)


async def test_an_active_defense_and_its_drama_die_outlast_a_restart(club):
    await aboard(club, "inside", "side", sheet=ADA.replace("drama 0", "drama 1"))
    hit = await club.gm.do("7thsea attack", who="Bo", target="Ada", raises=1, dice=[10, 10, 2, 8, 1])
    assert "TN 30 = 20 (Footwork 3) + 5 (1 Free Raise for cover) + 5 (1 Raise)" in hit.text
    assert not (await club.ben.tap("Footwork", dice=[])).public
    defended = await club.ann.tap("Footwork", dice=[9, 9, 1, 1, 1])
    assert "5k2+10 vs TN 35" in defended.public
    await club.restart()
    assert "turns the blow aside" in (await club.ann.tap("Drama die", dice=[7])).public
    assert await state_of(club, "Ada") == ("inside", 0, 0)


async def test_odds_change_nothing_and_undo_takes_back_a_fall(club):
    await aboard(club, "roof")
    odds = await club.ann.do("7thsea roll", trait="brawn", knack="climbing", tn=20, odds=True, dice=[])
    assert "71.8%" in odds.private
    assert "Ada is run over" in (await club.gm.do("7thsea jolt", odds=True, dice=[])).private
    await club.ann.refused("7thsea fall")
    await club.gm.do("7thsea fall", who="Ada", direction="rear", dice=[1, 1, *TOUGH])
    assert await state_of(club, "Ada") == ("ground", 10, 0)
    await club.gm.do("gm undo")
    assert await state_of(club, "Ada") == ("roof", 0, 0)


async def test_a_rider_boards_a_runaway_train_crosses_the_roofs_and_stops_it(club):
    await aboard(club, "riding", preset="train")
    assert "house rule" in (await club.gm.do("7thsea runaway", rounds=2)).text
    await club.gm.do("gm next", dice=[2, 5])
    assert "holds their Phase 2 action" in (await club.ann.do("7thsea hold")).text
    await club.ann.do("7thsea board", car=2, dice=[7, 7, 7])
    await club.ann.do("7thsea climb", half=True, dice=[9, 8, 8, 1, 1])
    await club.ann.do("7thsea move", car=1, dice=[7, 7, 7])
    assert "Ada is jolted" in (await club.gm.do("7thsea jolt", modifier=2, dice=[9, 9, 1])).text
    await club.ann.do("7thsea rein-in", modifier=7, dice=[9, 9, 10, 2, 8, 1])
    scene = await club.export()
    assert (scene["speed"], scene["characters"][0]["car"], scene["characters"][0]["zone"]) == (0, 1, "roof")


async def test_a_newcomer_joins_and_stops_the_runaway_by_tapping_alone(club):
    await club.start("7thsea", preset="runaway")
    await club.gm.do("character remove", who="The Count")
    for label in ("Join", "Coachman", "Act", "Climb"):
        await club.ann.tap(label)
    await club.ann.tap("Up to the roof", dice=[5] * 5)
    await club.ann.tap("Act")
    stopped = await club.ann.tap("Rein in", dice=[7] * 11)
    assert "skid to a halt" in stopped.public


async def test_a_hidden_rider_is_jolted_off_without_a_word_in_public(club):
    await aboard(club, "inside")
    await club.gm.do("character add", name="Lurker", sheet=BO, zone="roof", hidden=True)
    await club.gm.do("gm hazard", roll=2, dice=[1, 1, 1, 1, 4, 9, 9])
    await club.gm.do("gm next")
    assert await state_of(club, "Lurker") == ("ground", 10, 0)
    assert not [post for post in club.posts() if "Lurker" in post or "TN" in post]


async def test_a_fencer_knocks_a_foe_down_and_ripostes_across_a_restart(club):
    await aboard(club, "side", "side", sheet=f"{ADA}, Fencing 3, Parry 3, Riposte 2, Corps-a-corps 1")
    await club.ann.do("do", action="Corps-a-corps", dice=[5] * 4)
    await club.gm.tap("Take the hit", dice=[1, 1, 1, 9, 9])
    assert (await club.character("Bo"))["conditions"] == [{"name": "prone"}]
    await club.gm.do("7thsea stand", who="Bo")
    await club.gm.do("7thsea attack", who="Bo", target="Ada", modifier=2, dice=[9, 9, 1])
    await club.restart()
    await club.ann.tap("Riposte:", dice=[10, 2, 9, 1, 1, 1, 4, 4, 4, 4])
    await club.gm.tap("Take the hit", dice=[1] * 5 + [9, 9])
    assert (await state_of(club, "Ada"), await state_of(club, "Bo")) == (("side", 0, 0), ("side", 3, 0))


async def test_a_disarm_outlasts_a_restart(club):
    await aboard(club, "side", "side", sheet=f"{ADA}, Fencing 3, Disarm 2")
    await club.gm.do("7thsea attack", who="Bo", target="Ada", dice=[1] * 3)
    await club.restart()
    await club.ann.tap("Disarm", dice=[9] * 5 + [1] * 3)
    assert (await club.character("Bo"))["sheet"]["dropped"] == {"fencing sword": None}


async def test_a_tag_outlasts_a_restart(club):
    await aboard(club, "side", "side", sheet=f"{ADA}, Fencing 3, Tagging 1")
    await club.gm.do("character edit", who="Bo", sheet="drama 1")
    await club.ann.do("do", action="Tagging", dice=[5] * 4)
    await club.gm.tap("Take the hit", dice=[])
    await club.restart()
    await club.ann.tap("They lose a Drama die", dice=[])
    assert [(await club.character(name))["sheet"]["tagged"] for name in ("Ada", "Bo")] == [0, -1]


async def test_a_squad_divides_and_a_driver_fires_reloads_and_pulls_up(club):
    await aboard(club, "roof", "side", sheet=f"{ADA}, pistol, Panache 2")
    await club.gm.do("character add", name="Mob", sheet="brutes 4", side="Mob", zone="side")
    await club.gm.do("gm next", dice=[1, 2, 3, 4, 5, 6])
    await club.gm.do("7thsea divide", who="Mob", among="Ada 3, Bo", dice=[1] * 4)
    await club.ann.do("7thsea attack", target="Mob", dice=[9] * 4)
    assert "empty" in await club.ann.refused("7thsea attack", target="Mob", weapon="pistol")
    await club.ann.do("7thsea done")
    await club.ann.do("7thsea reload")
    await club.ann.do("7thsea drive", pace="slower")
    assert "no knack" in await club.ann.refused("7thsea knack", name="Feint")
    ada, mob = [(await club.character(name))["sheet"] for name in ("Ada", "Mob")]
    assert (ada["reloading"], mob["brutes_down"], (await club.export())["speed"]) == ({"pistol": 1}, 1, 0)
