import re
from random import Random

import pytest

from bot.ui.choices import menus
from cogs import SYSTEMS
from tests.harness import buttons_of, text_of
from tests.scenes import OPEN_LINE, boarding

ASIDES = ("Back", "Someone else", "The train itself", "Show board", "Try something", "Orders")


async def test_act_offers_only_what_is_legal_with_its_chance_then_asks_where(club):
    await boarding(club)
    menu = await club.ann.tap("Act")
    assert menu.result.ephemeral
    assert "Flip on… · 11.5%" in menu.buttons
    assert not any(label.startswith(("Climb", "Fling", "Next round")) for label in menu.buttons)
    await club.ann.tap("Flip on")
    await club.restart(after=3 * 86_400)
    assert "Ada flips onto car 3" in (await club.ann.tap("Car 3", dice=[7, 1, 6, 2, 1])).public
    assert not buttons_of(menu.message)
    assert any(label.startswith("Climb") for label in (await club.ann.tap("Act")).buttons)


async def test_a_hurried_menu_keeps_every_button_and_the_chance_of_each_that_plays_at_once(club, monkeypatch):
    await boarding(club)
    usual = await club.ann.tap("Act")
    monkeypatch.setattr(menus, "_HURRIED", 1_000)
    hurried = await club.ann.tap("Act")
    assert any("… · " in label for label in usual.buttons)
    assert list(hurried.buttons) == [re.sub("… · .*", "…", label) for label in usual.buttons]
    assert menus.BUSY in hurried.private
    assert menus.BUSY not in usual.private
    assert any("%" in label for label in (await club.ann.tap("Flip")).buttons)


async def test_a_stale_menu_says_what_changed_and_does_nothing(club):
    await boarding(club)
    menus = []
    for _ in range(3):
        menus.append(await club.ann.tap("Act"))
        await club.ann.tap("Flip on", on=menus[-1])
    await club.ann.do("character edit", ask=False)
    assert "acted since" in (await club.ann.tap("Car 3", on=menus[0], dice=[])).private
    await club.gm.do("gm place", who="Ada", zone="roof")
    assert "choice is gone" in (await club.ann.tap("Car 3", on=menus[1], dice=[])).private
    await club.gm.do("character edit", who="Ada", player=club.ben)
    assert "choice is gone" in (await club.ann.tap("Car 3", on=menus[2], dice=[])).private


async def test_the_gm_picks_a_group_and_it_acts_as_one(club):
    await club.start("deadlands", speed=0)
    await club.gm.do("character add", name="Guard", count=25, sheet="Guard", zone="ground")
    await club.gm.tap("Act")
    assert "More (1/2)" in (await club.gm.tap("Someone else")).buttons
    assert "Guard 25" in (await club.gm.tap("More")).buttons
    await club.gm.tap("More")
    await club.gm.tap("Guard (all 25)")
    await club.gm.tap("Flip on")
    await club.gm.tap("Car 4")
    assert {who["zone"] for who in (await club.export())["characters"]} == {"side"}


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_player_joins_and_plays_by_tapping_alone(club, system):
    rng = Random(1)
    await club.start(system)
    for player in (club.ann, club.ben):
        offered = await player.tap("Join")
        assert "join" in (await player.tap(offered.buttons[player is club.ben], on=offered)).public
    await club.gm.tap("Next round")
    played = 0
    for turn in range(6):
        player = (club.ann, club.ben)[turn % 2]
        menu = await player.tap("Act")
        while menu.result.ephemeral or menu.message.flags.ephemeral:
            labels = [one for one in menu.buttons if not one.startswith(ASIDES)]
            if not labels:
                break
            menu = await player.tap(rng.choice(labels), on=menu)
        played += text_of(menu.message).startswith("-# ✓")
        await club.wait(500)
    assert played >= 2


async def test_a_button_under_a_result_belongs_to_its_round(club):
    await boarding(club)
    await club.gm.do("gm next", dice=OPEN_LINE)
    result = await club.ann.do("deadlands flip", car=3, dice=[7, 1, 6, 2, 1])
    await club.gm.do("gm next", dice=OPEN_LINE)
    assert "was for round 1" in (await club.ann.tap("End", on=result)).private


async def test_join_describes_each_ready_made_whole_and_warns_of_extras(club):
    await club.start("deadlands")
    system = SYSTEMS["deadlands"]
    menu = await club.ann.tap("Join")
    offered = [name for name in system.ready_mades if name in menu.buttons]
    assert offered
    assert all(system.ready_made_notes[name] in menu.text for name in offered)
    for name, sheet in system.ready_mades.items():
        assert ("Extra" in system.ready_made_notes[name]) == system.parse_sheet(sheet).extra, name
