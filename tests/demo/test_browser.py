"""The demo in a real browser, which is the only place where the patches to simcord's page can be seen."""

import pytest
from playwright.async_api import expect

from bot.demo import simcord_patches
from bot.demo.browser import show
from bot.demo.script import SOLO_HEIST, Role, Step
from bot.demo.stage import open_stage
from tests.demo.page import CHROMIUM, Visitor, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")

START = Step(Role.GM, "train start", {"system": "deadlands", "speed": 30})


async def test_a_phone_opens_on_the_solo_heist_and_plays_a_round_at_the_table_by_tapping_alone():
    async with open_stage(3) as stage, show(stage, [START], SOLO_HEIST) as showing, chromium() as browser:
        visitor = await Visitor.arrive(browser, showing.url, width=390)
        await expect(visitor.button("Orders")).to_be_in_viewport()
        await expect(visitor.button("Next round")).to_have_count(0)

        await visitor.sit(Role.PLAYER_1)
        await visitor.tap("Join")
        await visitor.tap("Acrobat")
        await visitor.sit(Role.GM)
        await visitor.tap("Next round")
        await expect(visitor.post("Round 1")).to_contain_text("Hazard")

        await visitor.sit(Role.PLAYER_1)
        await visitor.tap("Act")
        await expect(visitor.button("Flip")).to_contain_text("%")
        await visitor.tap("Flip")
        stage.dice.faces.extend([1, 2])
        await visitor.tap("Car 6")
        await expect(visitor.post("Acrobat flips")).to_contain_text("Spend a Fate Chip?")
        stage.dice.faces.extend([11, 1, 7, 1])
        await visitor.tap("Reroll")
        await expect(visitor.post("Round 1").get_by_role("img", name="side of car 6: Acrobat")).to_have_count(
            1
        )

        await visitor.sit(Role.GM)
        await visitor.tap("Next round")
        await expect(visitor.post("Round 2").get_by_role("img", name="Acrobat")).to_be_in_viewport()


async def test_commands_land_during_timed_rounds_and_the_page_follows_them(monkeypatch):
    now = 0
    monkeypatch.setattr(simcord_patches, "monotonic", lambda: now)
    steps = [START, Step(Role.GM, "gm timer", {"every": "10s"})]
    async with open_stage(seed=3) as stage, show(stage, steps) as showing, chromium() as browser:
        visitor = await Visitor.arrive(browser, showing.url)
        # Each command is typed while one round is being posted, with the next only 2 s away.
        for now in (18, 28, 38):
            await visitor.command("roll", f"2d6 for the guard at {now}")
            await expect(visitor.post(f"the guard at {now}")).to_have_count(1)

        await expect(visitor.post("Round 4")).to_have_count(0)
        now = 40
        await expect(visitor.post("Round 4").get_by_role("button", name="Act")).to_be_in_viewport()
