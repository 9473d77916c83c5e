"""What the hidden do and suffer, and what a duel's requests give away."""

from tests.harness import buttons_of
from tests.play.tables import load, on_the_roof, public, stored, who
from tests.play.test_duels import duel

CAPTAIN = '{ name = "Captain", sheet = "Fighting d8, Wild Card", car = 3, zone = "roof" }'
LURKER = '{ name = "Xyzzy", sheet = "Toughness 9, extra", car = 3, zone = "roof", hidden = true }'


async def test_a_question_about_an_attack_on_the_hidden_is_the_gms_alone(club):
    await load(club, f"{CAPTAIN}, {LURKER}")
    before = club.posts()
    await club.gm.do("deadlands attack", who="Captain", target="Xyzzy", modifier=-10, dice=[2, 3])
    assert (await stored(club)).running.pending
    assert club.posts() == before
    rerolled = await club.gm.tap("Reroll")
    assert "Fighting" in rerolled.private
    assert not any(word in "".join(club.posts()) for word in ("Fighting", "Xyzzy", "Toughness"))


async def test_numbers_in_sight_have_no_gaps_and_a_reveal_tells_only_of_the_revealed(club):
    async def seen():
        return sorted(one.name for one in (await stored(club)).scene.seen())

    await load(club)
    await club.gm.do("character add", name="Bandit", count=2)
    await club.gm.do("character add", name="Bandit", count=2, hidden=True)
    await club.gm.do("character add", name="Bandit", count=2)
    assert await seen() == [f"Bandit {n}" for n in range(1, 5)]
    await club.gm.do("gm reveal", who="Bandit 6")
    assert await seen() == [f"Bandit {n}" for n in range(1, 6)]
    revealed = await club.gm.do("gm reveal", who="Bandit")
    assert revealed.text.count("Bandit") == revealed.text.count("Bandit 6") > 0
    assert "not hidden" in await club.gm.refused("gm reveal", who="Bandit")


async def test_someone_aboard_can_be_hidden_and_the_harm_they_do_is_told_without_their_name(club):
    await on_the_roof(club, CAPTAIN)
    await club.ann.do("character edit", ask=False)
    await club.gm.do("gm hide", who="Captain")
    assert (await who(club, "Captain")).hidden
    assert "Captain" not in await club.ann.suggestions("deadlands attack", "target")
    before = len(public(club))
    await club.gm.do("deadlands attack", who="Captain", target="Ada", modifier=20, dice=[3, 2, 3, 3])
    (told,) = club.posts()[before:]
    assert "Ada" in told
    assert "Shaken" in told
    assert "Captain" not in told


async def test_a_duellists_request_about_a_hidden_fighter_is_masked_and_posted_apart(club):
    await duel(club)
    for command, options in [
        ("character add", {"name": "Xyzzy", "hidden": True}),
        ("gm place", {"who": "Xyzzy", "car": 4}),
    ]:
        asked = await club.ann.do(command, **options)
        assert asked.result.ephemeral
        assert list(buttons_of(public(club)[-1])) == ["Accept", "Decline"]
        assert "4" not in club.posts()[-1].splitlines()[-1]
        await club.ben.tap("Accept")
    assert (await who(club, "Xyzzy")).car == 4
    assert "Xyzzy" not in "".join(club.posts())
    assert "Xyzzy" in (await club.ann.do("character show", who="Xyzzy")).private
    assert "hidden" not in await club.ben.refused("character show", who="Xyzzy")
