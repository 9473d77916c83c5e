"""`make screenshots`: the pictures in docs/images, taken from the real demo as each scene opens."""

import asyncio
import io
import sys
from pathlib import Path

import discord
from PIL import Image

from bot.demo.browser import show
from bot.demo.player import Player
from bot.demo.script import Seat, Step, load_script, scene_keys
from bot.demo.stage import open_stage
from tests.demo.page import CHROMIUM, Visitor, chromium

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SHOW_THE_BOARD = Step(Seat.GM, "train show")


async def board(key):
    """The board's picture, just as the bot attached it."""
    script = load_script(key)
    async with open_stage(script.seed) as stage:
        player = Player(stage)
        for step in script.setup:
            await player.play(step)
        return (
            await discord.utils.find(lambda post: post.attachments, stage.channel.history())
            .attachments[0]
            .read()
        )


async def channel(key):
    """The live board as a player sees it, with their menu open under it."""
    script = load_script(key)
    steps = [*script.setup, SHOW_THE_BOARD]
    async with open_stage(script.seed) as stage, show(stage, steps) as showing, chromium() as browser:
        visitor = await Visitor.arrive(browser, showing.url, width=700, height=1600, scale=1.5)
        await visitor.sit(Seat.PLAYER_1)
        await visitor.tap("Act")
        await visitor.page.mouse.move(0, 0)
        top, bottom = [await visitor.posts.nth(index).bounding_box() for index in (-2, -1)]
        shot = await visitor.page.screenshot(clip=top | {"height": bottom["y"] + bottom["height"] - top["y"]})
    small = io.BytesIO()
    Image.open(io.BytesIO(shot)).convert("RGB").quantize(dither=Image.Dither.NONE).save(
        small, "png", optimize=True
    )
    return small.getvalue()


def main():
    if not CHROMIUM:
        sys.exit("The screenshots need Chromium on PATH.")
    IMAGES.mkdir(exist_ok=True)
    for name, shot in {**{key: board(key) for key in scene_keys()}, "demo": channel("deadlands")}.items():
        size = (IMAGES / f"{name}.png").write_bytes(asyncio.run(shot))
        print(f"docs/images/{name}.png, {size / 1000:.0f} KB")


if __name__ == "__main__":
    main()
