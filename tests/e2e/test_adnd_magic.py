from tests.rules.adnd.fights import ORC, PARTY_WINS

MODULE = """Ditch Goblins (3): AC 7; MV 6"; HD 1; hp 4, 6, 2; #AT 1; D 1-6
Toll Ogre (AC 5; MV 9"; HD 4+1; hp 20; #AT 2; Dmg 2-8/2-8; SZ L; XP 190)"""


async def hit_points(club):
    return {who["name"]: who["sheet"]["hp"] for who in (await club.export())["characters"]}


async def test_a_sleep_that_the_gm_rules_on_stops_a_later_blow(club):
    await club.start("adnd")
    await club.ann.do("character add", name="Ada", sheet="magic-user 1, hp 4")
    await club.gm.do("character add", name="Orc", sheet=ORC)
    await club.gm.do("gm next", dice=[3, 4])
    await club.gm.do("adnd attack", who="Orc")
    await club.ann.do("adnd other", what="cast sleep on the Orc", segment=1)
    await club.gm.tap("Next round", dice=[6, 3])
    assert (await club.export())["round"] == 1

    await club.restart()
    await club.gm.tap("Rule on it")
    await club.gm.tap("No roll")
    await club.gm.tap("asleep")
    await club.gm.tap("Play it", dice=[3, 4])
    assert (await club.character("Orc"))["conditions"][0]["name"] == "asleep"
    assert ((await club.export())["round"], await hit_points(club)) == (2, {"Ada": 4, "Orc": 8})


async def test_a_modules_monsters_are_pasted_in_and_fought_by_a_cleric_and_a_magic_user(club):
    await club.start("adnd")
    await club.ann.do(
        "character add", name="Odo", sheet="cleric 3, hp 20, chain, mace, Str 17, Wis 17, command"
    )
    await club.ben.do("character add", name="Ysolde", sheet="MU 3, hp 8, sleep, magic missile", car=5)
    await club.gm.do("character import", text=MODULE)
    await club.gm.tap("Confirm")
    await club.gm.do("gm place", who="Ditch Goblins", car=4)
    await club.gm.do("gm next", dice=[3, 4])

    await club.gm.do("adnd attack", who="Toll Ogre")
    await club.gm.do("adnd move", who="Ditch Goblins", car=5)
    await club.ann.do("adnd attack")
    await club.ben.tap("Act")
    await club.ben.tap("Sleep")
    await club.ben.tap("Ditch Goblin 1")
    await club.gm.tap("Next round", dice=[*PARTY_WINS, 1, 1, 1, 1, 14, 6, 10, 4, 4, 9, 3, 4])
    goblins = [await club.character(f"Ditch Goblin {number}") for number in "123"]
    assert [(who["car"], who["conditions"][0]["name"]) for who in goblins] == [(4, "asleep")] * 3

    await club.gm.do("adnd attack", who="Toll Ogre")
    await club.ann.do("adnd cast", spell="command")
    await club.ben.do("do", action="Magic missile", target="Toll Ogre")
    await club.gm.do("adnd resolve", dice=[*PARTY_WINS, 4, 4])
    left = await hit_points(club)
    assert (left["Odo"], left["Toll Ogre"]) == (12, 3)
