from tests.rules.adnd.fights import GIANT, GNOME, ORC, PARTY_WINS, TIE


async def gnome_and_giant(club):
    await club.start("adnd")
    await club.ann.do("character add", name="Pip", sheet=GNOME, side="Party", car=4, zone="inside")
    await club.gm.do("character add", name="Giant", sheet=GIANT, side="Monsters", car=4, zone="inside")


async def test_surprise_then_declarations_then_one_post_for_the_whole_round(club):
    await gnome_and_giant(club)
    odds = await club.gm.do("adnd boulder", target="Pip", odds=True, dice=[])
    assert "55.0%" in odds.private
    assert "AC 6, in effect 2, needs 10" in odds.private
    assert "3 segments" in (await club.ann.do("adnd surprise", dice=[5, 1])).public
    await club.ann.do("adnd shoot", target="Giant", dice=[])
    await club.gm.do("adnd boulder", target="Pip", dice=[])
    assert "GM" in await club.ann.refused("adnd resolve")

    await club.restart()
    reply = await club.gm.do("adnd resolve", dice=[11, 3, *PARTY_WINS, 1, 10, 4, 4, 1, 1])
    (post,) = [text for text in club.posts() if "Surprise, segment 3" in text]
    headings = ["Initiative", "Segment 3", "Segment 5", "Segment 6", "Segment 9"]
    assert sorted(headings, key=post.index) == headings
    assert post in reply.public
    assert [who["sheet"]["hp"] for who in (await club.export())["characters"]] == [22, 37]

    await club.gm.do("gm undo")
    pip = (await club.character("Pip"))["sheet"]
    assert (pip["hp"], pip["plan"]["deed"]["type"]) == (30, "shot")


async def test_the_gm_declares_for_a_group_and_the_rounds_end_settles_a_tie(club):
    await club.start("adnd")
    await club.ann.do("character add", name="Ada", sheet="fighter 1, hp 8, attacks 2, long sword")
    await club.gm.do("character add", name="Orc", sheet=ORC, count=2)
    await club.gm.do("gm next", dice=[3, 4])
    declared = await club.gm.do("adnd attack", who="Orcs", target="Ada", dice=[])
    assert "Orc 1 will attack Ada" in declared.public
    assert "Orc 2 will attack Ada" in declared.public
    await club.ann.do("adnd attack", target="Orc 1", dice=[])
    reply = await club.gm.do("gm next", dice=[*TIE, 18, 2, 15, 12, 8, 3, 6, 6])
    assert "Orc 1's 15 comes too late." in reply.public
    assert "Tunnel" in reply.public
    assert [who["sheet"]["hp"] for who in (await club.export())["characters"]] == [5, 0, 8]


async def test_a_player_moves_prepares_and_shoots_on_segment_1(club):
    await gnome_and_giant(club)
    await club.ann.do("adnd move", car=5)
    await club.ann.do("adnd prepare")
    await club.gm.do("adnd other", what="roar at @everyone", segment=9)
    assert "for the GM to judge" in (await club.gm.do("adnd resolve", dice=PARTY_WINS)).public
    assert (await club.character("Pip"))["car"] == 5
    assert await club.ann.suggestions("adnd shoot", "weapon") == ["dart"]
    assert "segments 1, 4 and 7" in (await club.ann.do("adnd shoot", weapon="darts", range="long")).public
    assert "Pip will wait" in (await club.ann.do("adnd wait")).public


async def test_a_failed_stunt_is_a_fall_and_a_friend_on_the_ground_gives_aid(club):
    await club.start("adnd")
    await club.ann.do("character add", name="Ada", sheet="hp 8, Dex 16")
    await club.ben.do("character add", name="Bo", zone="ground")
    assert "70.0%" in (await club.ann.do("adnd stunt", odds=True)).private
    assert "house rule" in (await club.ann.do("adnd stunt", kind="climb")).public
    await club.gm.do("adnd resolve", dice=[*PARTY_WINS, 15, 5, 5])
    ada = await club.character("Ada")
    assert (ada["zone"], ada["sheet"]["hp"]) == ("ground", -2)
    assert "unconscious" in await club.ann.refused("adnd stunt")
    await club.ben.do("adnd aid")
    assert "Bo stops Ada's bleeding" in (await club.gm.do("adnd resolve", dice=PARTY_WINS)).public


async def test_a_round_is_played_by_tapping_alone(club):
    await gnome_and_giant(club)
    await club.ann.tap("Act")
    await club.ann.tap("Attack")
    await club.gm.tap("Next round", dice=[*PARTY_WINS, 12, 8, 3, 4])
    assert (await club.character("Giant"))["sheet"]["hp"] == 32


async def test_a_full_trains_timeline_leaves_nobody_out(club):
    await club.start("adnd")
    for side in ("Red", "Blue"):
        await club.gm.do("character add", name=side, sheet="Raider, hp 99", count=50, side=side)
    for side in ("Red", "Blue"):
        await club.gm.do("adnd attack", who=side)
    reply = await club.gm.do("adnd resolve")
    files = [(await file.read()).decode() for message in reply.new for file in message.attachments]
    assert "\n".join([reply.public, *files]).count("'s short sword at") == 100
