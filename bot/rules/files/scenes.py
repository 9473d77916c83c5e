"""Either kind of file that holds a scene."""

from collections.abc import Mapping
from random import Random

from bot.rules.files.documents import looks_like_json
from bot.rules.files.export import read_export
from bot.rules.files.scenario import read_scenario
from bot.rules.files.text import decode_text, unfenced
from bot.rules.model.scene import AnyScene
from bot.rules.runtime.system import AnySystem


def read_scene(
    systems: Mapping[str, AnySystem], data: bytes, rng: Random, difficulty: str = "normal"
) -> AnyScene:
    """A TOML scenario or a JSON export, told apart by content."""
    text = unfenced(decode_text(data))
    if looks_like_json(text):
        return read_export(systems, text)
    return read_scenario(systems, text, rng, difficulty)
