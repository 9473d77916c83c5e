"""A whole game of `/play`, in a browser at a phone's width."""

import re

import pytest
from playwright.async_api import expect

from bot.demo import simcord_patches
from bot.demo.browser import show
from bot.demo.script import Role, Step
from bot.demo.stage import open_stage
from bot.play.self_play.schedule import READING_SECONDS
from tests.demo.page import CHROMIUM, Visitor, chromium

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on PATH")

TABLE = Step(Role.GM, "train start", {"system": "deadlands"})
OFFER = Step(Role.PLAYER_1, "play", {"difficulty": "easy"})
NEXT_TAP = re.compile(r"^(★|End turn|Let it stand|Take it|Stay Shaken|Play again)")


async def test_a_heist_is_played_to_its_end_by_taps_alone(monkeypatch):
    now = 0
    monkeypatch.setattr(simcord_patches, "monotonic", lambda: now)
    async with open_stage(seed=3) as stage, show(stage, [TABLE], [OFFER]) as showing, chromium() as browser:
        visitor = await Visitor.arrive(browser, showing.url, width=390)
        await visitor.tap("The Payroll Express")
        taps = 0
        for _ in range(80):
            # Whatever is to be tapped next must be on the last post, and in view without scrolling.
            next_tap = visitor.posts.last.get_by_role("button", name=NEXT_TAP).first
            if not await next_tap.count():
                now += READING_SECONDS
                await visitor.page.wait_for_timeout(300)
            elif "Play again" in await next_tap.inner_text():
                break
            else:
                await expect(next_tap).to_be_in_viewport()
                await next_tap.click()
                taps += 1
            await visitor.settle()
        await expect(visitor.posts.last).to_contain_text(re.compile(r"Score: \d+"))
        await expect(visitor.button("Play again")).to_be_in_viewport()
        assert taps >= 3
