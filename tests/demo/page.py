"""The demo's page in Chromium, worked as a visitor would."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        try:
            yield browser
        finally:
            await browser.close()


class Visitor:
    def __init__(self, page):
        self.page = page
        self.posts = page.locator("article.channel-message")

    @classmethod
    async def arrive(cls, browser, url, width=1000, height=800, scale=1):
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE_MS)
        await page.goto(url)
        visitor = cls(page)
        await visitor.settle()
        return visitor

    async def settle(self):
        # Polled from here, because the page's content security policy forbids `wait_for_function` its eval.
        for _ in range(PATIENCE_MS // 50):
            if await self.page.evaluate("window.simcordPreview?.ready"):
                return
            await self.page.wait_for_timeout(50)
        raise AssertionError("the page never settled")

    async def sit(self, seat):
        await self.page.get_by_label("Viewing as").select_option(label=seat.user)
        await self.settle()

    def post(self, words):
        return self.posts.filter(has_text=words)

    def button(self, label):
        """The newest button whose label starts so."""
        return self.posts.get_by_role("button", name=re.compile(rf"^{re.escape(label)}\b")).last

    async def tap(self, label):
        await self.button(label).click()
        await self.settle()

    async def command(self, name, value):
        """Type a command that has one required option."""
        await self.page.get_by_label("Message", exact=True).fill(f"/{name}")
        await self.page.get_by_role("option", name=f"/{name}").first.click()
        await self.page.locator(".command-option-input").fill(value)
        await self.page.keyboard.press("Enter")
        await self.settle()
