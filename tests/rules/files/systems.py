from pathlib import Path
from random import Random

from bot.rules.files.scenes import read_scene
from bot.rules.systems import adnd, deadlands, hove, necromunda, seventh_sea

SYSTEMS = {package.SYSTEM.key: package.SYSTEM for package in (deadlands, necromunda, seventh_sea, adnd, hove)}
SAMPLES = Path(__file__).parents[2] / "samples" / "files"
SCENARIO = (SAMPLES / "scenario.toml").read_text("utf-8")


def load(text):
    return read_scene(SYSTEMS, text.encode(), Random(1))
