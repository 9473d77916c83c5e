"""An import's preview: picking who comes, mending a paste, and a server's own profiles."""

import json

from tests.cogs.test_character import names

STATS = {
    "m": 5,
    "ws": 4,
    "bs": 4,
    "s": 3,
    "t": 3,
    "w": 1,
    "i": 4,
    "a": 1,
    "ld": 7,
    "cl": 7,
    "wil": 7,
    "int": 7,
}
PROFILES = b'Weapon,Short,Long,Acc S,Acc L,Str,AP,D,Am,Traits\nBoltgun,12",24",+1,-,7,-1,2,6+,\n'


def gang(size, name="Iron Widows", called="Widow"):
    fighters = [
        {**STATS, "name": f"{called} {n}", "type": "Sister", "status": "Alive", "cost": 50}
        | {"equipment": [{"name": "Boltgun", "qty": 1}]}
        for n in range(1, size + 1)
    ]
    return "gang.json", json.dumps({"gang": {"gang_name": name, "gangers": fighters}}).encode()


async def test_a_gang_of_28_comes_in_by_picking_a_crew_and_the_rest_are_saved(club):
    await club.start("necromunda")
    preview = await club.ann.do("character import", file=gang(28))
    assert len(preview.new) == 1
    await club.ann.tap("More")
    await club.ann.tap("More")
    await club.restart()
    await club.ann.tap("Widow 20")
    assert "can come" in (await club.ann.tap("Confirm")).private
    assert await names(club) == []
    await club.ann.tap("More")
    await club.ann.tap("More")
    await club.ann.tap("✓ Widow 1")
    await club.ann.tap("Confirm")
    fielded = await names(club)
    assert "Widow 20" in fielded
    assert "Widow 1" not in fielded
    saved = {name for (name,) in await club.sql("SELECT name FROM saved_characters")}
    assert saved == {f"Widow {n}" for n in range(1, 29)} - set(fielded)
    assert {who["side"] for who in (await club.export())["characters"]} == {"Iron Widows"}


async def test_a_crew_is_swapped_in_one_step_that_one_undo_takes_back(club):
    await club.start("necromunda")
    await club.ann.do("character import", file=gang(2))
    await club.ann.tap("Confirm")
    preview = await club.ann.do("character import", file=gang(3, "Ash Rats", "Rat"))
    if "Replace my crew" in preview.buttons:
        await club.ann.tap("Replace my crew")
    await club.ann.tap("Confirm")
    assert await names(club) == ["Rat 1", "Rat 2", "Rat 3"]
    await club.gm.do("gm undo")
    assert await names(club) == ["Widow 1", "Widow 2"]


async def test_a_refused_paste_names_every_bad_line_and_the_box_keeps_it(club):
    await club.start("deadlands")
    text = "Ada: Agility d7\nBo: Agility d8, Bolt (Smarts vs 4: 2d6 damage)\nCy: Agility d9"
    refusal = await club.ann.fill(await club.ann.do("character import"), text=text)
    assert "Line 1" in refusal.private
    assert "Line 3" in refusal.private
    box = await club.ann.tap("Mend the text")
    assert json.dumps(text) in json.dumps(box.result.modal)
    assert "Ada" not in json.dumps((await club.ben.do("character import")).result.modal)
    await club.ann.fill(box, text=text.replace("d7", "d6").replace("d9", "d6"))
    await club.ann.tap("✓ Cy")
    await club.ann.tap("Ada → Extra")
    await club.ann.tap("Confirm")
    ada, bo = (await club.export())["characters"]
    assert (ada["sheet"]["extra"], bo["sheet"]["extra"]) == (True, False)
    assert [move["name"] for move in bo["moves"]] == ["Bolt"]
    assert not await club.sql("SELECT id FROM requests")


async def test_a_servers_own_profiles_take_the_place_of_stand_ins(club):
    async def sheet_of(called):
        await club.gm.do("character import", file=gang(1, called=called))
        await club.gm.tap("Confirm")
        return (await club.character(f"{called} 1"))["sheet"]

    await club.start("necromunda")
    stock = await sheet_of("Before")
    assert "Manage Server" in await club.ann.refused("character profiles", file=("list.csv", PROFILES))
    await club.manager.do("character profiles", file=("list.csv", PROFILES))
    await club.manager.refused("character profiles", file=("list.csv", b"Boltgun,far\n"))
    assert "S7" in (await club.ann.do("character profiles")).private
    assert (await sheet_of("During"))["weapons"] != stock["weapons"]
    await club.manager.do("character profiles", clear=True)
    assert (await sheet_of("After"))["weapons"] == stock["weapons"]
