"""An order is one thing that a user asks for. It is a value, so it can wait for someone's consent."""

from typing import Self

from msgspec import Struct

from bot.play.draft import Draft
from bot.play.visit import Rider


class Order(Struct, tag=True, frozen=True):
    """An order to a running train. Its class's name is stored with it, so keep that when renaming."""

    def needs_gm(self, rider: Rider) -> bool:
        """Whether this takes `/gm` rights, or in a duel the other player's consent. It may also refuse."""
        return True

    def describe(self, rider: Rider) -> str:
        """What the other duellist is asked to agree to, after "wants to"."""
        raise NotImplementedError

    def pinned(self, rider: Rider) -> Self:
        """The order tied to the present moment, where consent given later could mean something else."""
        return self

    def apply(self, draft: Draft, rider: Rider, *, gm: bool) -> None:
        """Carry it out and commit. `gm` says that it comes with the GM's authority."""
        raise NotImplementedError
