"""One transaction's work: what it may use, and what it leaves for after the commit."""

from dataclasses import dataclass, field, replace
from random import Random

from bot.play.context import Participant, RequestContext, find_train
from bot.rules.model.events import Line
from bot.store.database import Tx
from bot.store.posts import Post, Tap
from bot.store.records import OpenQuestion, Train
from bot.store.snapshots import Systems


@dataclass(frozen=True)
class Proposal:
    """An order that waits for one user's tap."""

    request: int
    approver: int
    lines: list[Line]
    expires: float


@dataclass
class Outcome:
    train: Train | None = None
    reply: Post | None = None
    """The post that the interaction delivers: a new one, or the one whose button was tapped."""
    private: list[Line] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """Markdown for the caller alone."""
    proposal: Proposal | None = None
    posted: set[int] = field(default_factory=set)
    """Channels with something new to deliver."""
    redrawn: set[int] = field(default_factory=set)
    """Channels whose board is out of date."""
    due: float | None = None
    """The earliest timer that was set."""
    buttons: list[Tap] = field(default_factory=list)
    """To go under the private lines."""
    secret_questions: list[OpenQuestion] = field(default_factory=list)
    ready: set[int] = field(default_factory=set)
    """In a game of `/play`, the seats whose turn it is and who have no menu for it."""


@dataclass
class UnitOfWork:
    tx: Tx
    systems: Systems
    rng: Random
    now: float
    outcome: Outcome = field(default_factory=Outcome)

    def participant(self, context: RequestContext) -> Participant:
        """Load the user's train."""
        return Participant(find_train(self.tx, self.systems, context), context)

    def trial(self) -> "UnitOfWork":
        """The same transaction, with dice and an outcome that are thrown away."""
        return replace(self, rng=Random(), outcome=Outcome())
