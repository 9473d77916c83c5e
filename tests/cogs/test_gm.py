import json

from tests.harness import buttons_of, text_of
from tests.scenes import OPEN_LINE, boarding, failed_flip, hazards

SCENARIO = b"""
system = "deadlands"
cars = ["locomotive", "tender", "coach"]
speed = 40
events = [{ round = 2, name = "Avalanche", speed = -40 }]
characters = [{ name = "Ada" }]
"""


async def test_each_round_has_one_hazard_post_even_when_none_is_rolled(club):
    await club.start("deadlands")
    assert "Hazard: Downgrade" in (await club.gm.do("gm next", dice=[4, 5])).public
    await club.gm.do("gm speed", to=0)
    assert "stands still" in (await club.gm.do("gm next", dice=[])).public
    await club.gm.do("gm option", name="hazards", value="off")
    assert "hazards are off" in (await club.gm.tap("Next round", dice=[])).public
    assert hazards("\n".join(club.posts())) == (await club.export())["round"] == 3


async def test_two_taps_on_next_round_pass_one_round(club):
    await club.start("deadlands", preset="heist")
    menus = [await club.gm.tap("Act") for _ in range(2)]
    await club.gm.tap("Next round", on=menus[0])
    assert "it is round 1 now" in (await club.gm.tap("Next round", on=menus[1])).private
    assert (await club.export())["round"] == 1


async def test_a_hazard_can_be_played_now_without_ending_the_round(club):
    await club.start("deadlands")
    assert "30 mph" in (await club.gm.do("gm hazard", roll=9, dice=[])).public
    assert "Steep grade" in (await club.gm.do("gm hazard", dice=[2, 2])).public
    assert "from 2 to 12" in await club.gm.refused("gm hazard", roll=13)
    assert await club.gm.suggestions("gm hazard", "roll", "tun") == [11]
    export = await club.export()
    assert (export["round"], export["speed"]) == (0, 20)


async def test_the_gm_can_look_at_choose_and_skip_the_next_hazard_in_private(club):
    await club.start("deadlands")
    looked = await club.gm.do("gm next-hazard", dice=[5, 6])
    assert "Tunnel" in looked.private
    assert not looked.new or all(one.flags.ephemeral for one in looked.new)
    assert "Tunnel" in (await club.gm.do("gm next-hazard", dice=[])).private
    assert "5+6" not in (await (await club.ann.do("train log")).file()).decode()
    assert "Hazard: Tunnel" in (await club.gm.do("gm next", dice=[])).public
    await club.gm.do("gm next-hazard", roll=12)
    assert "Hazard: Squall" in (await club.gm.do("gm next", dice=[])).public
    await club.gm.do("gm next-hazard", do="skip")
    assert "No hazard" in (await club.gm.do("gm next", dice=[])).public
    await club.gm.do("gm next-hazard", roll=12)
    await club.gm.do("gm next-hazard", do="reset")
    assert "Open line" in (await club.gm.do("gm next", dice=OPEN_LINE)).public


async def test_riders_keep_their_car_when_the_train_is_edited(club):
    await club.start("deadlands")
    await club.gm.do("character add", name="Ada", car=4, zone="roof")
    await club.gm.do("gm car", do="add", car=3, kind="boxcar hatch", name="Mail")
    assert (await club.character("Ada"))["car"] == 5
    assert "carries Ada" in await club.gm.refused("gm car", do="remove", car=5)
    await club.gm.do("gm car", do="remove", car=4)
    await club.gm.do("gm car", do="change", car=4, kind="flatcar")
    ada = await club.character("Ada")
    assert (ada["car"], ada["zone"]) == (4, "deck")
    assert "has no roof" in await club.gm.refused("gm place", who="Ada", zone="roof")
    assert "coach" in await club.gm.refused("gm car", do="add", kind="couch")


async def test_the_gm_hurts_and_heals(club):
    await boarding(club, "chips 0")
    await club.gm.do("gm hurt", who="Ada", amount=3)
    await club.gm.do("gm heal", who="Ada", amount=1)
    assert (await club.character("Ada"))["sheet"]["wounds"] == 2
    await club.gm.do("gm heal", who="Ada")
    assert (await club.character("Ada"))["sheet"]["wounds"] == 0


async def test_options_are_listed_checked_and_completed(club):
    await club.start("deadlands")
    await club.gm.do("gm option", name="crew", value="ON")
    assert "**crew-rolls**: on" in (await club.gm.do("gm option")).private
    assert "10 seconds to 7 days" in await club.gm.refused("gm option", name="deadline", value="1s")
    assert "hazards" in await club.gm.refused("gm option", name="hazzards", value="off")
    assert await club.gm.suggestions("gm option", "value", name="dice") == ["bot", "table"]


async def test_undo_takes_back_whole_actions_in_public(club):
    await failed_flip(club)
    await club.ann.tap("Reroll", dice=[7, 1, 6, 2, 1])
    after = await club.export()
    await club.gm.do("gm next", dice=OPEN_LINE)
    await club.gm.do("gm timer", every="1h")
    await club.gm.tap("Undo")
    assert await club.export() == after
    assert "There are only 2 actions" in await club.gm.refused("gm undo", steps=3)
    assert "Ada flips onto car 3" in (await club.gm.do("gm undo")).public
    ada = await club.character("Ada")
    assert (ada["zone"], ada["sheet"]["chips"]) == ("ground", 2)
    await club.gm.do("gm undo")
    assert "nothing to undo" in await club.gm.refused("gm undo")


async def test_undo_cancels_the_open_question(club):
    asked = await failed_flip(club)
    await club.gm.do("gm undo")
    assert "withdrawn" in text_of(asked.message)
    assert "Let it stand" not in buttons_of(asked.message)
    assert "Ada flips" in (await club.ann.do("deadlands flip", car=3)).public


async def test_an_export_loads_as_the_same_scene_and_grants_nothing(club):
    await boarding(club)
    await club.gm.do("gm next", dice=OPEN_LINE)
    export = await club.export()
    assert str(club.ann.id) not in json.dumps(export)
    other = club.guild.create_text_channel("other")
    forged = json.dumps(export | {"characters": [export["characters"][0] | {"owner": 2}]}).encode()
    assert "owner" in await club.ben.refused("gm load", file=("scene.json", forged), where=other)
    await club.ben.do("gm load", file=("scene.json", json.dumps(export).encode()), where=other)
    assert await club.export(club.ben, other) == await club.export()
    assert "not yours" in await club.ann.refused("deadlands flip", who="Ada", where=other)


async def test_a_scenario_replaces_the_scene_and_its_events_come_on_their_round(club):
    await boarding(club)
    assert "speed" in await club.gm.refused(
        "gm load", file=("s.toml", SCENARIO.replace(b"speed = 40", b"sped = 40"))
    )
    await club.gm.do("gm load", file=("s.toml", SCENARIO))
    assert "Ada," in (await club.ann.do("deadlands flip", odds=True)).private
    await club.gm.do("gm next", dice=OPEN_LINE)
    assert "Hazard: Avalanche" in (await club.gm.do("gm next", dice=[])).public
    assert (await club.export())["speed"] == 0
    await club.gm.do("gm undo", steps=3)
    assert len((await club.export())["cars"]) == 6
