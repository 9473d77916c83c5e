"""The rules that every system shares, as `/rule` and the docs give them."""

from functools import cache
from importlib import resources

import msgspec

from bot.rules.model.rulebook import Rulebook

KEY = "train"
"""What stands in a system's place in their names: `train/route`."""


@cache
def shared_rulebook() -> Rulebook:
    return msgspec.toml.decode((resources.files(__package__) / "rulebook.toml").read_bytes(), type=Rulebook)
