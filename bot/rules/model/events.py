"""What a rule reports and asks. All text is plain: the reader's side styles and escapes it."""

from enum import IntEnum, StrEnum

from msgspec import Struct


class Style(IntEnum):
    PLAIN = 0
    ROLL = 1
    TITLE = 2
    NOTE = 3
    HAZARD = 4
    ROUND = 5
    """Opens a round's post."""


class Line(Struct, frozen=True, array_like=True, omit_defaults=True):
    text: str
    style: Style = Style.PLAIN
    secret: bool = False
    """For the GM alone."""
    lasting: bool = False
    """It is about running the table, such as the timer, so an undo leaves it true."""
    undone: bool = False
    passing: bool = False
    """It only says that a turn is over."""


class Standing(StrEnum):
    """The standing answers that a player can set. They apply when a question's deadline passes."""

    DEFEND = "defend"
    """Soak, parry or dodge whenever that is offered."""
    STAY_ABOARD = "stay-aboard"
    """Spend what it takes on a failed roll that would mean a fall."""
    RECOVER = "recover"
    """Spend what it takes to be able to act again."""
    REROLL = "reroll"
    """Spend on any failed roll."""


class Choice(Struct, frozen=True, omit_defaults=True):
    key: str
    label: str
    standing: tuple[Standing, ...] = ()
    """The standing answers that make this choice. Where several choices fit, the first is taken."""
    chance: float | None = None
    """How likely it is to work, for a character who plays themselves to weigh."""


class Question(Struct, frozen=True):
    """The last choice is the default, and spends nothing."""

    who: int
    prompt: str
    choices: tuple[Choice, ...]
    wants_faces: bool = False
    """The answer may also be the faces thrown on real dice."""
    secret: bool = False
    """For the GM alone, because it comes of something that a hidden character did or suffered."""

    @property
    def default(self) -> str:
        return self.choices[-1].key


class Suggestion(Struct, frozen=True):
    """A button under a result, for an action that may follow. It holds up nothing."""

    label: str
    action: str
    who: int
