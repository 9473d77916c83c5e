"""An order is one thing that a user asks for. It is a value, so it can wait for someone's consent."""

from typing import Self

from msgspec import Struct

from bot.play.context import Participant
from bot.play.editor import TrainEditor
from bot.rules.model.events import Line
from bot.store.database import Tx


class Order(Struct, frozen=True, tag=True):
    """An order to a running train. Each subclass gives a `tag`, which is stored and so never changes."""

    def needs_gm(self, participant: Participant) -> bool:
        """Whether this takes `/gm` rights, or in a duel the other player's consent. It may also refuse."""
        return True

    def describe(self, participant: Participant) -> str:
        """What the other duellist is asked to agree to, after "wants to"."""
        raise NotImplementedError

    def details(self, tx: Tx, participant: Participant) -> list[Line]:
        """Anything more that the other duellist needs to know before agreeing."""
        return []

    def secret(self, participant: Participant) -> bool:
        """Whether the command's options name someone hidden. `describe` must then leave them out."""
        return False

    def pinned(self, participant: Participant) -> Self:
        """The order tied to the present moment, where consent given later could mean something else."""
        return self

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        """Carry it out and commit. `gm` says that it comes with the GM's authority."""
        raise NotImplementedError
