import pytest

from tests.scenes import boarding

CLEAN_FLIP = [7, 1, 6, 2, 1]


@pytest.mark.parametrize(
    "typed",
    [
        {"action": "flip", "target": "3"},
        {"action": "Flip on", "target": "car 3"},
        {"action": "flip on: Car 3"},
    ],
)
async def test_an_action_is_found_by_its_name_or_its_buttons(club, typed):
    await boarding(club)
    await club.ann.do("do", dice=CLEAN_FLIP, **typed)
    ada = await club.character("Ada")
    assert (ada["car"], ada["zone"]) == (3, "side")


async def test_it_gives_odds_lists_what_is_legal_and_refuses_the_rest(club):
    await boarding(club)
    await club.gm.do("character add", name="Spy", zone="ground", hidden=True)
    assert "11.5%" in await club.ann.refused("do", action="flip", odds=True)
    assert "11.5%" not in await club.ann.refused("do", action="flip", modifier=2, odds=True)
    legal = await club.ann.suggestions("do", "action")
    assert "Flip on" in legal
    assert not {"Climb", "Fling"} & set(legal)
    assert "Car 3: Boxcar" in await club.ann.suggestions("do", "target", action="Flip on")
    assert "Did you mean flip" in await club.ann.refused("do", action="flipp")
    assert "Only the GM" in await club.ann.refused("do", action="fling")
    assert "no character called" in await club.ann.refused("do", action="attack", target="Spy")
    assert "not yours" in await club.ben.refused("do", action="flip", who="Ada")
    assert "no target" in await club.ann.refused("do", action="done", target="Ada")


async def test_a_move_is_aimed_at_a_character_or_a_group_and_never_at_a_slip(club):
    await boarding(club, "Smarts d8, Bolt (Smarts vs 4: prone)")
    await club.gm.do("character add", name="Guard", count=2, sheet="Guard", zone="ground")
    assert "Did you mean" in await club.ann.refused("do", action="Bolt", target="Gaurd 1")
    assert "Guard 2 is prone" in await club.ann.refused("do", action="bolt", target="Guard", odds=True)
