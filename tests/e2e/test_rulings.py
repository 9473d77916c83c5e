"""Rulings through Discord: `/scene check`, `/scene effect`, `/try`, and moves."""

import pytest

from tests.harness import buttons_of
from tests.rules.adnd.fights import GNOME, ORC, PARTY_WINS
from tests.scenes import OPEN_LINE

ADA = "Shooting d8, Spellcasting d8, Agility d8, chips 0"


@pytest.fixture
async def coach(club):
    """Round 1, inside car 4: Ann's Ada, and two guards."""
    await club.start("deadlands", speed=30)
    await club.ann.do("character add", name="Ada", sheet=ADA, car=4, zone="inside")
    await club.gm.do("character add", name="Guard", count=2, sheet="Guard", car=4, zone="inside")
    await club.gm.do("gm next", dice=OPEN_LINE)
    return club


async def conditions(club):
    return {
        who["name"]: [one["name"] for one in who["conditions"]] for who in (await club.export())["characters"]
    }


async def test_i_shoot_the_lamp_is_ruled_in_three_taps_and_blinds_two_guards_for_a_round(coach):
    club = coach
    await club.ann.do("try", what="I shoot the lamp")
    assert "GM to rule" in (await club.ben.tap("Rule on it")).private
    await club.gm.tap("Rule on it")
    await club.gm.tap("blinded")
    await club.restart()
    ruling = await club.gm.tap("Send")
    # A d8 and the Wild Die both miss 4 with a chance of 3/8 x 1/2.
    assert "81.3%" in ruling.public
    assert not any("Rule on it" in buttons_of(one) for one in club.ann.sees())
    assert "player to decide" in (await club.ben.tap("Roll")).private
    offered = next(one for one in club.ann.sees() if "Roll" in buttons_of(one))
    await club.ann.tap("Roll", on=offered, dice=[5, 2])
    assert await conditions(club) == {"Ada": [], "Guard 1": ["blinded"], "Guard 2": ["blinded"]}

    await club.gm.fill(await club.gm.tap("Keep as a move"), **{"the move's name": "Lights out"})
    assert any(label.startswith("Lights out") for label in (await club.ann.tap("Act")).buttons)
    for _ in range(2):
        await club.gm.do("gm next", dice=OPEN_LINE)
    assert not any((await conditions(club)).values())


async def test_a_proposal_from_the_menu_holds_up_nobody_and_can_be_backed_out_of(coach):
    club = coach
    await club.ann.tap("Act")
    await club.ann.fill(await club.ann.tap("Try something"), **{"what do they try?": "I trip Guard 2"})
    await club.gm.do("gm next", dice=OPEN_LINE)
    await club.gm.tap("Act")
    await club.gm.tap("Rule on: I trip")
    typed = {
        "trait": "Agility",
        "difficulty": "6",
        "effect": "2d6 damag",
        "on a failure": "",
        "on whom": "Guard 2",
    }
    assert "2d6 damage" in (await club.gm.fill(await club.gm.tap("Type it"), **typed)).private
    await club.gm.fill(await club.gm.tap("Type it"), **typed | {"effect": "prone"})
    assert "Agility vs 6. Success: prone (Guard 2)" in (await club.gm.tap("Send")).public
    before = await club.revisions()
    await club.ann.tap("Back out", dice=[])
    assert await club.revisions() == before
    assert "played or withdrawn" in (await club.gm.tap("Rule on it")).private


async def test_nobody_rolls_for_stakes_that_they_have_not_seen(coach):
    club = coach
    await club.ann.do("try", what="I shoot the lamp")
    first, second = await club.gm.tap("Rule on it"), await club.gm.tap("Rule on it")
    await club.gm.tap("Send", on=first)
    await club.gm.tap("On a failure", on=second)
    assert "changed since" in (await club.ann.tap("Roll", dice=[])).private


async def test_a_saved_bolt_is_a_button_with_its_chance_and_is_soaked(club):
    await club.start("deadlands", speed=0)
    await club.ann.do("character add", name="Ada", sheet=f"{ADA}, Bolt (Spellcasting vs 4: 2d6 damage)")
    await club.ann.do("character save")
    await club.ann.do("character remove")
    await club.gm.do("character add", name="Boss", sheet="Vigor d8, Toughness 5, chips 1")
    await club.ann.tap("Join")
    await club.ann.tap("Ada")
    assert "Bolt" in await club.ann.suggestions("do", "action")
    assert "81.3%" in await club.ann.refused("do", action="Bolt", target="Boss", odds=True)
    assert "Bolt: Boss · 81.3%" in (await club.ann.tap("Act")).buttons
    await club.ann.tap("Bolt", dice=[5, 2, 5, 4])
    await club.gm.tap("Soak", dice=[6, 1])
    boss = (await club.character("Boss"))["sheet"]
    assert (boss["wounds"], boss["chips"]) == (0, 0)


async def test_a_check_on_a_car_is_one_post_with_odds_and_undo(coach):
    club = coach
    check = {"who": "car 4", "trait": "Agility", "tn": 4, "failure": "rattled -2"}
    assert "Ada: 81.3%" in await club.gm.refused("scene check", odds=True, **check)
    assert "GM" in await club.ann.refused("scene check", **check)
    assert "GM" in await club.ann.refused("scene check", odds=True, **check)
    assert not await club.ann.suggestions("scene check", "who")
    rolled = await club.gm.do("scene check", dice=[5, 1, 2, 4], **check)
    assert len(rolled.new) == 1
    assert await conditions(club) == {"Ada": [], "Guard 1": ["rattled"], "Guard 2": []}
    assert "not rattled" in await club.gm.suggestions("scene effect", "effect")
    await club.gm.do("gm undo")
    assert not any((await conditions(club)).values())


async def test_an_effect_needs_no_roll_and_one_that_cannot_be_read_changes_nothing(coach):
    club = coach
    assert "2d6 damage" in await club.gm.refused("scene effect", who="Guard", effect="shaken, 2d6 damge")
    await club.gm.do("scene effect", who="Guard", effect="to car 3 roof", dice=[])
    assert [who["zone"] for who in (await club.export())["characters"]] == ["inside", "roof", "roof"]


async def test_a_ruling_is_sent_once_and_rolled_once_from_however_many_buttons(coach):
    club = coach
    await club.ann.do("try", what="I shoot the lamp")
    forms = [await club.gm.tap("Rule on it") for _ in range(2)]
    await club.gm.tap("Send", on=forms[0])
    assert not (await club.gm.tap("Send", on=forms[1])).public
    await club.ann.tap("Act")
    await club.ann.tap("See the ruling")
    await club.ann.tap("Roll", dice=[5, 2])
    before = await club.revisions()
    assert not (await club.ann.tap("Roll", dice=[])).public
    assert await club.revisions() == before


async def test_a_ruling_whose_target_has_left_does_not_land_on_whoever_rolls(coach):
    club = coach
    await club.ann.do("try", what="I trip Guard 2")
    for label in ("Rule on it", "prone", "Send"):
        await club.gm.tap(label)
    await club.gm.do("character remove", who="Guard 2")
    assert "left the scene" in (await club.ann.tap("Roll", dice=[])).private


async def test_a_player_whose_character_is_hidden_is_not_told_to_join_again(coach):
    await coach.gm.do("gm hide", who="Ada")
    assert "is hidden" in await coach.ann.refused("try", what="I creep up")


async def test_the_adnd_timeline_waits_for_a_ruling_on_what_was_declared(club):
    await club.start("adnd", speed=0)
    here = {"car": 4, "zone": "inside"}
    await club.ann.do("character add", name="Pip", sheet=GNOME, side="Party", **here)
    await club.gm.do("character add", name="Orc", sheet=ORC, side="Monsters", **here)
    await club.ann.do("adnd other", what="I sing the Orc a lullaby", segment=1)
    await club.gm.do("adnd attack", target="Pip")
    await club.gm.do("adnd resolve", dice=PARTY_WINS)
    assert "GM to rule" in (await club.ann.tap("Rule on it")).private
    await club.gm.tap("Rule on it")
    await club.gm.tap("No roll")
    await club.gm.tap("asleep")
    # The Orc's blow would need a d20, so no dice at all means that it never fell.
    await club.gm.tap("Play it", dice=[])
    assert await conditions(club) == {"Pip": [], "Orc": ["asleep"]}
    assert "plan" not in (await club.character("Orc"))["sheet"]


async def test_a_ruling_for_a_player_gives_away_nobody_who_is_hidden(coach):
    club = coach
    await club.gm.do("character add", name="Spy", car=4, zone="inside", hidden=True)
    await club.ann.do("try", what="I throw flour at the Spy")
    assert "Spy" not in (await club.gm.tap("Rule on it")).buttons
    typed = {"trait": "", "difficulty": "", "effect": "prone", "on a failure": ""}
    refusal = await club.gm.fill(await club.gm.tap("Type it"), **typed, **{"on whom": "Spy"})
    assert "no character" in refusal.private
    await club.gm.fill(await club.gm.tap("Type it"), **typed, **{"on whom": "car 4"})
    told = (await club.gm.tap("Send")).public + (await club.ann.tap("Do it")).public
    assert "Spy" not in told.replace("at the Spy", "")
