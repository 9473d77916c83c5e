"""What a rule reports and asks. All text is plain: the reader's side styles and escapes it."""

from enum import IntEnum

from msgspec import Struct


class Style(IntEnum):
    PLAIN = 0
    ROLL = 1
    TITLE = 2
    NOTE = 3
    HAZARD = 4
    ROUND = 5
    """Opens a round's post."""


class Line(Struct, frozen=True, array_like=True):
    text: str
    style: Style = Style.PLAIN
    secret: bool = False
    """For the GM alone."""


class Choice(Struct, frozen=True):
    key: str
    label: str


class Question(Struct, frozen=True):
    """The last choice is the default, and spends nothing."""

    who: int
    prompt: str
    choices: tuple[Choice, ...]
    wants_faces: bool = False
    """The answer may also be the faces thrown on real dice."""

    @property
    def default(self) -> str:
        return self.choices[-1].key


class Suggestion(Struct, frozen=True):
    """A button under a result, for an action that may follow. It holds up nothing."""

    label: str
    action: str
    who: int
