"""What a message is made of: text, a picture, a file and rows of buttons."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.ui.picture import Picture
from bot.ui.render.text import clip


class Look(NamedTuple):
    """A button's style. It equals discord.py's of the same name, and unlike that it can be pickled."""

    name: str
    value: int


PRIMARY, SECONDARY = Look("primary", 1), Look("secondary", 2)
SUCCESS, DANGER = Look("success", 3), Look("danger", 4)


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: Look = SECONDARY

    @classmethod
    def to(cls, label: str, verb: str, *args: object, style: Look = SECONDARY) -> "Button":
        """A button whose tap reaches the handler of `verb`. All that it needs travels in its id."""
        return cls(clip(label, 80), ":".join(map(str, (verb, *args))), style)


@dataclass(frozen=True)
class TextFile:
    name: str
    text: str


Part = str | Picture | TextFile | tuple[Button, ...]
