"""Deadlands through Discord. Trait dice come before the wild die."""

from tests.rules.deadlands.helpers import ADA, CRITICAL, FAIL, PASS
from tests.rules.deadlands.test_imports import SWADE
from tests.rules.deadlands.test_sheets import RIDER

OPEN_LINE = [3, 4]


async def start(club, **options):
    """Every card and chip drawn is the first there is: no Joker, and only white chips."""
    club.rng.choice = lambda items: items[0]
    await club.start("deadlands", **options)


async def place(club, name):
    who = await club.character(name)
    return who["car"], who["zone"]


async def test_agility_d8_and_strength_d6_at_30_mph_is_shown_as_11_5_percent_to_flip(club):
    await start(club, speed=30)
    await club.ann.do("character add", name="Ada", sheet=ADA, car=3, zone="ground")
    assert "11.5%" in await club.ann.refused("deadlands flip", car=3, odds=True)
    assert "11.5%" in (await club.ann.do("odds")).private


async def test_two_players_board_climb_leap_fight_fall_pull_a_pin_undo_restart_and_carry_on(club):
    gm, ann, ben = club.gm, club.ann, club.ben
    await start(club)
    await ann.do("character add", name="Ada", sheet=ADA, car=4, zone="ground")
    await ben.do("character add", name="Bo", sheet="Outrider, chips 2", car=4, zone="riding")
    await gm.do("character add", name="Guard", sheet="Guard", car=5, zone="roof")
    await gm.do("gm next", dice=OPEN_LINE)

    await ann.do("deadlands flip", car=4, dice=[7, 2, 6, 1, 2])
    await ben.do("deadlands board", car=4, dice=[6, 2, *PASS])
    await ann.do("deadlands climb", dice=PASS)
    await ben.do("deadlands climb", dice=PASS)
    await ann.do("deadlands leap", car=5, dice=PASS)
    assert await place(club, "Ada") == (5, "roof")
    shot = await ben.do("deadlands attack", target="Guard", dice=[5, 2, 5, 5])
    assert "Guard takes 1 wound and is out of the fight" in shot.text

    await ben.do("deadlands leap", car=3, dice=FAIL)
    await ben.tap("Let it stand", dice=[2, 1])
    await club.restart()
    assert "Soak of 2 wounds" in (await ben.tap("Soak", dice=PASS)).public
    bo = await club.character("Bo")
    assert (bo["zone"], bo["sheet"]["wounds"], bo["sheet"]["chips"]) == ("between", 1, 1)
    await ben.do("deadlands chip", dice=[])
    await ben.do("deadlands uncouple", method="force", tallow=True, dice=[])
    assert "next round" in await ben.refused("deadlands uncouple")

    await gm.tap("Next round", dice=OPEN_LINE)
    assert "The pin is out" in (await ben.do("deadlands uncouple", tallow=True, dice=[6, 1, 2])).text
    await gm.do("gm undo")
    assert [car["adrift"] for car in (await club.export())["cars"]] == [None] * 6
    await club.restart()
    await ben.do("deadlands uncouple", tallow=True, dice=[6, 1, 2])
    assert "slows to 10 mph" in (await gm.do("gm next", dice=OPEN_LINE)).public
    await ann.do("deadlands jump-off", dice=[5, 2, 3])
    assert await place(club, "Ada") == (5, "ground")


async def test_the_roofs_and_the_rods(club):
    ann = club.ann
    await start(club)
    await ann.do("character add", name="Ada", sheet=ADA, car=3, zone="roof")
    await ann.do("deadlands walk", dice=PASS)
    await ann.do("deadlands cross", car=4, dice=[])
    await ann.do("deadlands get-between", trait="agility", dice=[6, 2])
    await ann.do("deadlands climb-under", modifier=4, dice=PASS)
    await ann.do("deadlands crawl", car=5, dice=[6, 2])
    await ann.do("deadlands climb-out", dice=[6, 2, 2])
    await ann.do("deadlands move", zone="inside", dice=[])
    assert await place(club, "Ada") == (5, "inside")


async def test_the_cab_and_the_couplings(club):
    ann = club.ann
    await start(club, speed=10)
    await ann.do("character add", name="Ada", sheet=ADA, car=1, zone="inside")
    await club.gm.do("character add", name="Casey", sheet="Engineer", car=1, zone="inside")
    assert "7 hours" in (await ann.do("deadlands learn", dice=[3, 4])).text
    assert "0 mph" in (await ann.do("deadlands drive", manoeuvre="stop", dice=[2, 4])).text
    assert "The pin is out" in (await ann.do("deadlands uncouple", dice=[2, 4])).text
    assert "pins drop in" in (await ann.do("deadlands couple", dice=[2, 4])).text
    assert "Driving (Locomotive)" in await ann.suggestions("deadlands trait", "name", "dri")
    assert "A raise" in (await ann.do("deadlands trait", name="Riding", tn=3, dice=[7, 2])).text


async def test_a_turn_can_be_held_and_ended_and_shaken_is_rolled_off(club):
    ann = club.ann
    await start(club)
    await ann.do("character add", name="Ada", sheet=ADA, car=3, zone="roof")
    await ann.do("deadlands walk", dice=[*FAIL, *FAIL, 6])
    assert "shakes it off" in (await ann.do("deadlands recover", dice=PASS)).text
    await club.gm.do("gm next", dice=OPEN_LINE)
    assert "Ada holds" in (await ann.do("deadlands hold")).text
    assert "Everyone has acted" in (await ann.do("deadlands done")).text


async def test_eight_bandits_board_in_one_post_and_only_the_marshal_sends_them_under_the_wheels(club):
    gm = club.gm
    await start(club, preset="holdup")
    reply = await gm.do("deadlands board", who="Bandit", car=4, dice=[7, 5] * 8)
    assert len(reply.new) == 1
    assert reply.text.count("is aboard") == 8
    assert "GM" in await club.ann.refused("deadlands fling", who="Bandit 1")

    flung = await gm.do("deadlands fling", who="Bandit 1", dice=[*CRITICAL, 7, 7])
    assert (await club.ann.tap("Marshal: Bandit 1", on=flung, dice=[])).result.ephemeral
    assert "2d20+2" in (await gm.tap("Marshal: Bandit 1", on=flung, dice=[9, 9])).public
    assert "clear of the wheels" in await gm.refused("deadlands wheels", who="Bandit 1")


async def test_a_stat_block_on_one_line_joins_and_says_what_was_ignored(club):
    await start(club)
    reply = await club.ann.do("character add", name="Rider", sheet=" ".join(RIDER.split()))
    assert "Strength d12+1" in reply.text
    assert "and Pace" in reply.text


async def test_a_pasted_posse_fights_with_its_edges_both_guns_and_a_huckster(club):
    gm, ann = club.gm, club.ann
    await start(club, speed=0)
    await gm.do("gm option", name="edition", value="swade")
    preview = await ann.do("character import", file=("posse.txt", SWADE.encode()))
    assert "Harlow carbine" in preview.private
    await ann.tap("Confirm")
    await gm.do("character add", name="Rustler", sheet="Bandit, chips 0", count=2, car=5, zone="roof")
    for name in ("Marshal Teague", "Madame Orr"):
        await gm.do("gm place", who=name, car=4, zone="roof")
    assert "Stubborn" in (await ann.do("character show", who="Teague")).text

    shot = await ann.do(
        "deadlands attack", who="Teague", target="Rustler 1", weapon="Harlow carbine", dice=[*FAIL, 4, 4]
    )
    assert "+1 Trademark Weapon" in shot.text
    assert (await club.character("Rustler 1"))["sheet"]["incapacitated"]
    await ann.do("deadlands attack", who="Teague", target="Rustler 2", weapon="second", dice=[*PASS, 2, 2])
    await ann.tap("Let it stand")
    await club.restart()
    await ann.do("do", action="Bolt", who="Orr", target="Rustler 2", dice=[*PASS, 5, 5])
    assert (await club.character("Rustler 2"))["sheet"]["incapacitated"]
    spent = [
        (await club.character(name))["sheet"]["fight"]["spent"] for name in ("Marshal Teague", "Madame Orr")
    ]
    assert spent == [{"second Dunmore pistols": 1}, {"PP": 1}]
