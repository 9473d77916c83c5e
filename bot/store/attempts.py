"""What a player has proposed with `/try`, and the GM's ruling on it. It is kept with its train."""

from enum import StrEnum

from msgspec import Struct, field

from bot.rules.model.rulings import Ruling


class Stage(StrEnum):
    ASKED = "asked"
    RULED = "ruled"
    PLAYED = "played"
    """It stays a while, so that its ruling can be kept as a move."""


class Attempt(Struct, omit_defaults=True):
    id: int
    who: int
    what: str
    ruling: Ruling
    """Until it is `RULED`, what the GM's form holds."""
    targets: list[int] = field(default_factory=list)
    stage: Stage = Stage.ASKED
    declared: bool = False
    """It was declared by the system's own rules, and the round waits for it."""
    message: int | None = None
    """The public message that asks the GM, once they have tapped it."""
