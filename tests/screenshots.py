"""`make screenshots`: the pictures in docs/images, taken from the real demo as each scene opens."""

import asyncio
import io
import sys
from pathlib import Path

from PIL import Image

from bot.demo.browser import show
from bot.demo.player import Player
from bot.demo.script import Role, load_script, scene_keys
from bot.demo.stage import open_stage
from tests.demo.page import CHROMIUM, Visitor, chromium

IMAGES = Path(__file__).parents[1] / "docs" / "images"
GAP = 20


async def board(key):
    """The board's picture, just as the bot attached it."""
    script = load_script(key)
    async with open_stage(script.seed) as stage:
        player = Player(stage)
        for step in script.setup:
            await player.play(step)
        *_, picture = (file for post in stage.channel.history() for file in post.attachments)
        return await picture.read()


async def channel(key):
    """A player's view in two columns: the round's post, and beside it their latest rolls and their menu."""
    script = load_script(key)
    async with open_stage(script.seed) as stage, show(stage, script.setup) as showing, chromium() as browser:
        visitor = await Visitor.arrive(browser, showing.url, width=690, height=3_000, scale=1.25)
        await visitor.sit(Role.PLAYER_1)
        await visitor.tap("Act")
        await visitor.page.mouse.move(0, 0)
        await visitor.page.evaluate("document.activeElement.blur()")
        own_rolls = await visitor.post(f"{Role.PLAYER_1.user} used").all()
        shots = [await post.screenshot() for post in (*own_rolls[-2:], *(await visitor.posts.all())[-2:])]
    *rolls, round_post, menu = (Image.open(io.BytesIO(shot)) for shot in shots)
    return in_columns([round_post], [*rolls, menu])


def in_columns(*columns):
    first = columns[0][0]
    height = max(sum(post.height + GAP for post in column) for column in columns) + GAP
    sheet = Image.new("RGB", (first.width * len(columns), height), first.getpixel((0, first.height // 2)))
    for number, column in enumerate(columns):
        top = GAP
        for post in column:
            sheet.paste(post, (number * first.width, top))
            top += post.height + GAP
    png = io.BytesIO()
    sheet.quantize(dither=Image.Dither.NONE).save(png, "png", optimize=True)
    return png.getvalue()


def main():
    if not CHROMIUM:
        sys.exit("The screenshots need Chromium on PATH.")
    IMAGES.mkdir(exist_ok=True)
    for name, shot in {**{key: board(key) for key in scene_keys()}, "demo": channel("deadlands")}.items():
        size = (IMAGES / f"{name}.png").write_bytes(asyncio.run(shot))
        print(f"docs/images/{name}.png, {size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
