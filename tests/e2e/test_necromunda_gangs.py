import json

from tests.e2e.test_necromunda import CALM
from tests.rules.necromunda.battle import PLAIN
from tests.rules.necromunda.test_readers import LABELS, ganger


def widows():
    kits = [["Flamer", "Mesh Armor"], ["Frag Grenades", "Stub Gun"], *[["Lasgun", "Flak Armour"]] * 12]
    gangers = [ganger(f"Widow {number}", kit) for number, kit in enumerate(kits, 1)]
    return json.dumps({"gang": {"gang_name": "Iron Widows", "gangers": gangers}})


def rats():
    card = "RAT {} (GANGER)....55 CREDITS {} {} Weapons: autogun. Wargear: flak armour."
    return "Gang: Ash Rats\n" + " ".join(card.format(number, LABELS, PLAIN) for number in range(1, 15))


async def test_two_pasted_gangs_of_14_fight_with_a_template_a_grenade_and_armour(club):
    gm, ann, ben = club.gm, club.ann, club.ben
    await club.start("necromunda", speed=2)
    await gm.do("gm option", name="crew-size", value="14")
    assert "Stand-in" in (await ann.do("character import", file=("gang.json", widows().encode()))).text
    await ann.tap("Confirm")
    await ben.fill(await ben.do("character import"), text=rats())
    await ben.tap("Confirm")
    for name, at in (("Rat 1", 7), ("Rat 2", 8)):
        await gm.do("gm place", who=name, car=2, at=at)
    await ann.do("necromunda deploy", car=2, dice=[6, 1])
    await ben.do("necromunda deploy", dice=[*CALM, 5, 1])
    await gm.do("gm hazard", roll=5)
    await gm.do("gm place", who="Widow 2", car=2, at=5)
    await ann.do("necromunda group", who="Widow 1", names="Widow 2")

    # The grenade lands on both. Flak saves on 5+ against it, and Rat 2 is knocked off the end of the car.
    await ann.do(
        "necromunda shoot", who="Widow 2", weapon="frag", target="Rat 1", dice=[4, 6, 1, 4, 5, 3, 1, 1, 1]
    )
    await ann.do("necromunda move", who="Widow 2", to="front")
    await ann.do("necromunda shoot", who="Widow 1", target="Rat 1", dice=[2, 3, 5, 1, 4])

    fighters = {who["name"]: who for who in (await club.export())["characters"]}
    assert [who["side"] for who in fighters.values()] == ["Iron Widows"] * 14 + ["Ash Rats"] * 14
    burnt = fighters["Rat 1"]["sheet"]
    assert (burnt["flesh_wounds"], burnt["ablaze"], fighters["Rat 2"]["zone"]) == (1, True, "ground")
