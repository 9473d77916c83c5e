"""`make screenshots`: the pictures in docs/images, taken from the real demo as each scene opens."""

import asyncio
import io
import sys
from pathlib import Path

from PIL import Image

from bot.demo.browser import show
from bot.demo.player import Player
from bot.demo.script import SOLO_HEIST, Role, Step, load_script, scene_keys
from bot.demo.stage import open_stage
from tests.demo.page import CHROMIUM, Visitor, chromium

IMAGES = Path(__file__).parents[1] / "docs" / "images"
GAP = 20
PHONE = 640
FIRST_ROLLS = [6, 3, 2, 5, 4]


async def board(key):
    """The board's picture, just as the bot attached it."""
    script = load_script(key)
    async with open_stage(script.seed) as stage:
        player = Player(stage)
        for step in script.setup:
            await player.play(step)
        *_, picture = (file for post in stage.channel.history() for file in post.attachments)
        return await picture.read()


async def solo_heist():
    """What `make demo` opens on, as three screens of a phone: the board, the menu, and a first roll."""
    table = [Step(Role.GM, "train start", {"system": "deadlands"})]
    async with open_stage(0) as stage, show(stage, table, SOLO_HEIST) as showing, chromium() as browser:
        visitor = await Visitor.arrive(browser, showing.url, width=390, height=PHONE + 160, scale=1.5)
        page = visitor.page

        async def screen():
            await page.mouse.move(0, 0)
            await page.evaluate("document.activeElement.blur()")
            await page.wait_for_timeout(600)
            # Without the simulator's toolbar and message box.
            shot = await page.screenshot(clip={"x": 0, "y": 102, "width": 390, "height": PHONE})
            return Image.open(io.BytesIO(shot))

        async def scroll_to(thing):
            await page.wait_for_timeout(600)
            await page.mouse.move(200, 400)
            await page.mouse.wheel(0, (await thing.bounding_box())["y"] - 106)

        menu = await screen()
        await scroll_to(page.locator("img[alt*='Side view']").last)
        board = await screen()
        stage.dice.faces.extend(FIRST_ROLLS)
        await visitor.tap("Board")
        await visitor.tap("Car 6")
        await scroll_to(visitor.post("rides for car 6").first)
        return side_by_side(board, menu, await screen())


def side_by_side(*screens):
    width, height = screens[0].size
    sheet = Image.new("RGB", ((width + GAP) * len(screens) - GAP, height), "#1e1f22")
    for number, screen in enumerate(screens):
        sheet.paste(screen, (number * (width + GAP), 0))
    png = io.BytesIO()
    sheet.quantize(dither=Image.Dither.NONE).save(png, "png", optimize=True)
    return png.getvalue()


def main():
    if not CHROMIUM:
        sys.exit("The screenshots need Chromium on PATH.")
    IMAGES.mkdir(exist_ok=True)
    for name, shot in {**{key: board(key) for key in scene_keys()}, "demo": solo_heist()}.items():
        size = (IMAGES / f"{name}.png").write_bytes(asyncio.run(shot))
        print(f"docs/images/{name}.png, {size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
