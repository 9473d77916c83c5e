"""The system that docs/adding-a-system.md builds, made importable."""

import re
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import bot.rules.systems
import cogs

PAGE = Path(__file__).parents[2] / "docs" / "adding-a-system.md"

_FOLDER = TemporaryDirectory(prefix="highball-guide-")


@cache
def swashbuckle():
    """Write out each file that the page shows, and give its cog."""
    root = Path(_FOLDER.name)
    for name, text in re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)^```", PAGE.read_text("utf-8"), re.M | re.S):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "utf-8")
    added = [(bot.rules.systems.__path__, root / "bot/rules/systems"), (cogs.__path__, root / "cogs")]
    for path, folder in added:
        path.append(str(folder))
    try:
        return import_module("cogs.swashbuckle").Swashbuckle
    finally:
        for path, _ in added:
            path.pop()
