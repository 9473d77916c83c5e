"""`/roll`, where what was typed can be read two ways."""


async def test_the_other_reading_is_rolled_by_its_button_with_the_same_label_and_target(club):
    club.rng.script(5)
    first = await club.ann.do("roll", dice="+d20+1 # To hit: Ada", target=12)
    assert "Read as one d20" in first.public
    other = await club.ben.tap("Advantage", dice=[3, 11])
    assert "To hit: Ada" in other.public
    assert "2d20kh1+1 vs 12: [11; dropped 3]+1 = 12. Success." in other.public
    assert f"<@{club.ben.id}>" in other.public


async def test_the_odds_offer_the_other_readings_odds_in_private(club):
    await club.ann.do("roll", dice="2d10 t6", odds=True)
    other = await club.ann.tap("Count successes", dice=[])
    assert ("75.0%" in other.private, other.public) == (True, "")


async def test_a_reading_too_long_for_a_button_is_written_out(club):
    reply = await club.ann.do("roll", dice="6x4d6k3 # " + "stats " * 20)
    assert (reply.buttons, "6 4d6k3" in reply.public) == ([], True)
