"""A demo scene as data: `scenes/KEY.toml`, where KEY is the system's name in commands.

    seed = 7
    tips = ["As Player 1, tap Act and leap to the next roof."]
    setup = [
        { by = "gm", command = "train start", options = { system = "deadlands", speed = 30 } },
        { by = "player1", command = "character add", options = { name = "Ada", zone = "ground" } },
        { by = "gm", command = "gm staff", options = { user = "@player2" } },
        { by = "gm", tap = "Next round", dice = [3, 4] },
    ]
    play = [
        { by = "player1", command = "deadlands flip", options = { odds = true }, expect = "11.5%" },
        { by = "player1", tap = "Act" },
        { by = "player1", tap = "Flip", dice = [8, 3, 2, 4, 5], expect = "tears her loose" },
    ]

The browser opens once `setup` is played. `highball demo KEY --print` goes on through `play`.
"""

from enum import StrEnum
from importlib.resources import files
from typing import Annotated

import msgspec
from msgspec import Meta, Struct, field

_SCENES = files(__package__) / "scenes"


class ScriptError(Exception):
    """A scene cannot be read, or a step did not go as it was written."""


class Role(StrEnum):
    GM = "gm"
    PLAYER_1 = "player1"
    PLAYER_2 = "player2"

    @property
    def user(self) -> str:
        """The name of the user who sits here."""
        return "GM" if self is Role.GM else f"Player {self[-1]}"


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    by: Role
    command: str = ""
    """A slash command, without its slash."""
    options: dict[str, str | int | bool] = field(default_factory=dict)
    """The command's options, with a choice given by its value. "@gm", "@player1" and "@player2" are users."""
    tap: str = ""
    """The label of a button or of an option in a select, or its start. The latest post that has it counts."""
    dice: list[Annotated[int, Meta(ge=1)]] = field(default_factory=list)
    """The first faces that the step throws. All must be thrown; any after them come from the seed."""
    expect: str = ""
    """Words that must be in the answer.

    An answer that is private and has nothing to tap looks like a refusal, and stops the scene unless it is
    expected. So a step that asks for odds, or shows off a refusal, needs this.
    """

    def __post_init__(self) -> None:
        if bool(self.command) == bool(self.tap):
            raise ValueError("A step has either `command` or `tap`")
        if self.options and self.tap:
            raise ValueError("A tap takes no `options`")


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    seed: int
    tips: list[str]
    """What to try in the browser, a sentence each."""
    setup: list[Step]
    play: list[Step]


SOLO_HEIST = (Step(Role.PLAYER_1, "play", {"system": "deadlands", "preset": "heist"}, dice=[3, 4]),)
"""What the browser opens on, unless a system is asked for. Its first hazard is the open line."""


def scene_keys() -> list[str]:
    return sorted(
        file.name.removesuffix(".toml") for file in _SCENES.iterdir() if file.name.endswith(".toml")
    )


def load_script(key: str) -> Script:
    return read_script((_SCENES / f"{key}.toml").read_text(encoding="utf-8"))


def read_script(text: str) -> Script:
    try:
        return msgspec.toml.decode(text, type=Script)
    except msgspec.DecodeError as error:
        raise ScriptError(f"The scene cannot be read. {error}") from None
