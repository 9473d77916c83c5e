"""What the Act menu shows and leaves out, and what becomes of it."""

import pytest

from bot.play import service, unit_of_work
from bot.rules.model.refusal import Refusal
from bot.store import trains
from bot.ui.render import odds
from cogs import SYSTEMS
from tests.harness import BRISK, buttons_of, text_of
from tests.scenes import OPEN_LINE, boarding

ALWAYS = ("Try something", "More", "Show board", "Someone else", "Next round", "Orders")


@pytest.fixture
async def roof(club):
    """Round 1: Ada and two bandits on the roof of car 4, and a spy whom she cannot see."""
    await club.start("deadlands", speed=30)
    await club.ann.do("character add", name="Ada", sheet="Gunslinger, chips 0", car=4, zone="roof")
    await club.gm.do("character add", name="Bandit", count=2, sheet="Guard", car=4, zone="roof")
    await club.gm.do("character add", name="Spy", car=4, zone="roof", hidden=True)
    return club


async def test_the_first_page_is_short_and_an_attack_is_two_taps_from_it(roof):
    menu = await roof.ann.tap("Act")
    assert len([label for label in menu.buttons if not label.startswith(ALWAYS)]) <= 8
    assert "Bandit ×2 here" in menu.private
    assert "Spy" not in menu.private
    await roof.ann.tap("Attack", on=menu)
    assert "Bandit 2" in (await roof.ann.tap("Shoot Bandit 2")).public


async def test_the_board_comes_to_the_menu_and_the_channel_gets_no_post(roof):
    await roof.ann.tap("Act")
    board = await roof.ann.tap("Show board")
    assert board.message.attachments
    assert not board.public
    assert "Spy" not in board.private
    assert not (await roof.ann.tap("Back")).message.attachments


async def test_a_figure_that_cannot_be_worked_out_costs_only_itself(roof, monkeypatch):
    real = odds.odds

    def failing(system, scene, call, *args, **options):
        if call.name == "attack":
            raise Refusal("Too many branches.")
        return real(system, scene, call, *args, **options)

    monkeypatch.setattr(odds, "odds", failing)
    buttons = (await roof.ann.tap("Act")).buttons
    assert "Attack…" in buttons
    assert any("%" in label for label in buttons)


async def test_a_tap_loads_the_scene_once_and_its_spent_menu_goes_away(club, monkeypatch):
    await boarding(club)
    await club.ann.tap("Act")
    await club.ann.tap("Flip on")
    loads, real = [], service.find_train
    for module in (unit_of_work, service):
        monkeypatch.setattr(module, "find_train", lambda *args, **kw: loads.append(args) or real(*args, **kw))
    await club.ann.tap("Car 3", dice=[7, 1, 6, 2, 1])
    assert len(loads) == 1
    await club.wait(BRISK.spent_menu_seconds)
    assert not [one for one in club.ann.sees() if one.flags.ephemeral]


async def test_the_menu_stays_for_the_rest_of_a_turn_and_last_rounds_ends_nothing(club):
    await boarding(club)
    await club.gm.do("gm next", dice=OPEN_LINE)
    menu = await club.ann.tap("Act")
    await club.ann.tap("Flip on")
    await club.ann.tap("Car 3", dice=[7, 1, 6, 2, 1])
    assert "side of car 3" in text_of(menu.message)
    end = next(label for label in buttons_of(menu.message) if label.startswith(("End", "Done")))
    await club.gm.do("gm next", dice=OPEN_LINE)
    before = await club.revisions()
    await club.ann.tap(end, on=menu)
    assert await club.revisions() == before


async def test_a_groups_menu_covers_every_member(club):
    await club.start("deadlands", speed=0)
    await club.gm.do("character add", name="Rider", count=4, sheet="Guard", zone="ground")
    await club.gm.do("gm place", who="Rider 1", car=4, zone="roof")
    menu = await club.gm.tap("Act")
    labels = [*menu.buttons, *((await club.gm.tap("More")).buttons if "More" in str(menu.buttons) else ())]
    assert any(label.startswith("Flip on") for label in labels)
    assert any(label.startswith("Leap") for label in labels)


async def test_a_groups_fire_spreads_once_its_target_is_down(club):
    await club.start("deadlands", speed=0)
    here = {"car": 4, "zone": "inside"}
    await club.gm.do(
        "character add", name="Gun", count=2, sheet="extra, Shooting d6, revolver", side="Law", **here
    )
    await club.gm.do("character add", name="Thief", count=2, sheet="Guard", side="Gang", **here)
    fired = await club.gm.do("deadlands attack", who="Gun", target="Thief 1", modifier=20)
    assert "Thief 2" in fired.public


async def test_the_gms_menu_leads_with_a_suggestion_that_one_tap_plays(club):
    await club.start("deadlands", speed=0)
    await club.gm.do("character add", name="Boss", sheet="Gunslinger", car=4, zone="inside")
    await club.ann.do("character add", name="Ada", car=4, zone="inside")
    await club.gm.do("gm next")
    await club.ann.do("deadlands done")
    menu = await club.gm.tap("Act")
    assert menu.buttons[0].startswith("★")
    assert "Ada" in menu.buttons[0]
    assert "Boss" in (await club.gm.tap("★")).public


async def offered(member, label):
    """Open Act, and go on to More if the button is not on the first page."""
    menu = await member.tap("Act")
    if not any(one.startswith(label) for one in menu.buttons):
        await member.tap("More", on=menu)
    return menu


@pytest.fixture
async def battle(club):
    """Round 1 of Necromunda, with a fighter each. Gives the player whose turn it is, and that fighter."""
    await club.start("necromunda", speed=4)
    fighters = {"Vex": club.ann, "Ash": club.ben}
    for name, player in fighters.items():
        await player.do("character add", name=name, sheet="Ganger", side=f"{name}'s gang")
    await club.gm.do("gm option", name="hazards", value="off")
    await club.gm.do("gm next")
    train = await club.bot.service.database.read(lambda tx: trains.load(tx, SYSTEMS, 1))
    (up,) = train.system.up(train.scene)
    return fighters[up.name], up.name


async def test_what_cannot_be_taken_back_asks_first_and_says_what_it_costs(club):
    await club.start("adnd", speed=20)
    await club.ann.do("character add", name="Pip", car=4, zone="roof")
    await offered(club.ann, "Stunt")
    await club.ann.tap("Stunt")
    before = await club.revisions()
    asked = await club.ann.tap("Jump off", dice=[])
    assert "out of the scene" in asked.private
    assert await club.revisions() == before
    await club.ann.tap("Yes")
    assert await club.revisions() != before


async def test_the_menu_says_why_a_button_is_missing(battle, club):
    player, name = battle
    await club.gm.do("gm speed", to=4)
    await club.gm.do("gm place", who=name, zone="ground")
    menu = await player.tap("Act")
    assert not any(label.startswith("Climb back") for label in menu.buttons)
    assert (await player.refused("necromunda climb-back")) in menu.private
