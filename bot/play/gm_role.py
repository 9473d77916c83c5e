"""The role that a server can require of those who start or share a train."""

from bot.rules.model.refusal import Refusal


class LacksGmRole(Refusal):
    """It carries the role's id, so that the reply can say if the role has been deleted."""

    def __init__(self, text: str, role: int | None) -> None:
        super().__init__(text)
        self.role = role
