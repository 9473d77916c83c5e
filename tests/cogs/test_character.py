import pytest

from tests.scenes import ADA, boarding

BLOCK = """Gulch Rider
Attributes: Agility d8, Smarts d4, Spirit d6,
Strength d12+1, Vigor d6
Skills: Athletics d6, Driving (Locomotive) d4, Riding d8, Shooting d6
Pace: 6; Parry: 2; Toughness: 6 (1)"""


def contents(node):
    return [
        node.get("content") or "",
        *(text for part in node.get("components", []) for text in contents(part)),
    ]


async def names(club):
    return [who["name"] for who in (await club.export())["characters"]]


async def test_a_character_is_added_shown_edited_in_public_and_removed(club):
    await boarding(club)
    assert "Agility d8" in (await club.ben.do("character show", who="ada")).private
    edited = (await club.ann.do("character edit", sheet="Agility d10", name="Adah", side="Law")).public
    assert "Was: Agility d8" in edited
    assert "Now: Agility d10" in edited
    assert "side: Law" in (await club.ann.do("character show")).private
    assert "Say what to change" in await club.ann.refused("character edit")
    await club.ann.do("character remove")
    assert await names(club) == []


async def test_a_group_is_numbered_and_acts_with_one_command_and_one_post(club):
    await club.start("deadlands", speed=0)
    await club.gm.do("character add", name="Bandit", sheet="Bandit", count=8, zone="ground")
    reply = await club.gm.do("deadlands flip", who="bandits", car=4)
    assert len(reply.new) == 1
    assert {(who["car"], who["zone"]) for who in (await club.export())["characters"]} == {(4, "side")}
    await club.gm.do("character add", name="Bandit", sheet="Bandit", count=2)
    assert await names(club) == [f"Bandit {number}" for number in range(1, 11)]


async def test_the_last_used_character_is_the_default(club):
    await boarding(club)
    await club.ann.do("character add", name="Bea", zone="ground")
    assert "Bea," in (await club.ann.do("deadlands flip", odds=True)).private
    await club.ann.do("deadlands flip", who="Ada", car=3, dice=[7, 1, 6, 2, 1])
    assert "Ada," in (await club.ann.do("deadlands climb", odds=True)).private


async def test_each_limit_is_refused_by_name(club):
    await boarding(club)
    assert "40 characters" in await club.ann.refused("character add", name="x" * 41)
    assert "100 characters" in await club.gm.refused("character add", name="Mob", count=100)
    assert "already a character" in await club.ben.refused("character add", name="ADA")
    assert "no car 9" in await club.ben.refused("character add", name="Bo", car=9)
    assert "Agility" in await club.ben.refused("character add", name="Bo", sheet="Agilty d8")
    assert "1 MB" in await club.ben.refused("character import", file=("big.txt", b"x" * 1_000_001))


@pytest.mark.parametrize("name", ["@everyone", "<@&123456789012345678>", "[x](https://a.example) **b**"])
async def test_a_hostile_name_is_shown_as_text_and_pings_nobody(club, name):
    await club.start("deadlands")
    await club.ann.do("character add", name=name, car=3, zone="roof")
    await club.gm.do("gm timer", every="1m")
    await club.wait(61)
    await club.ann.do("roll", dice=f"2d6 # {name}")
    sent = [
        one.json.get("data", one.json)
        for one in club.env.http_requests
        if one.json and "/commands" not in one.path
    ]
    said = [body for body in sent if body.get("content") or body.get("components")]
    assert len(said) >= 5
    for body in said:
        assert body["allowed_mentions"] == {"parse": []}
        assert not any(name in text for text in contents(body))


async def test_an_import_shows_a_preview_and_saves_nothing_until_confirmed(club):
    await club.start("deadlands")
    form = await club.ann.do("character import")
    preview = await club.ann.fill(form, text=BLOCK)
    assert "Strength d12+1" in preview.private
    assert "Ignored: Pace" in preview.private
    assert await names(club) == []
    await club.restart()
    assert "Gulch Rider joins" in (await club.ann.tap("Confirm")).public
    assert "Gulch Rider," in (await club.ann.do("deadlands flip", odds=True)).private


async def test_an_import_is_all_or_nothing(club):
    await boarding(club)
    sheets = "Bo: Agility d8\r\nCy: Agility d7\r\n".encode("utf-16")
    assert "Line 2" in await club.ben.refused("character import", file=("crew.txt", sheets))
    assert "already a character" in await club.ben.refused("character import", text="Bo: agi d8\nAda: agi d6")
    await club.ben.do("character import", text="Bo: agi d8")
    await club.ben.tap("Cancel")
    assert await names(club) == ["Ada"]


async def test_a_saved_character_joins_its_users_later_trains(club):
    await boarding(club, ADA + ", Riding d12")
    await club.ann.do("character save")
    other = club.guild.create_text_channel("other")
    await club.start("deadlands", where=other)
    assert "Ada" in await club.ann.suggestions("character add", "sheet", "a")
    assert "Ada" not in (await club.ben.tap("Join", where=other)).buttons
    assert "Ada" in (await club.ann.tap("Join", where=other)).buttons
    assert "Riding d12" in (await club.ann.do("character add", name="Ada", where=other)).public
    await club.ann.do("character unsave", name="ada")
    assert await club.ann.suggestions("character unsave", "name") == []


async def test_a_ready_made_is_known_by_its_name_alone_and_suggested_when_misspelt(club):
    await club.start("deadlands")
    assert "Did you mean Gunslinger?" in await club.ann.refused(
        "character add", name="Ada", sheet="gunsliger"
    )
    assert "Shooting d10" in (await club.ann.do("character add", name="Gunslinger")).public
