"""A train as it is stored: its scene, and everything about running it that is not the game's."""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct, field

from bot.rules.model.scene import AnyScene
from bot.rules.runtime.engine import Pending
from bot.rules.runtime.system import AnySystem


class Timer(StrEnum):
    QUESTION = "question"
    ROUND = "round"
    REMINDER = "reminder"


class Paused(StrEnum):
    BY_GM = "gm"
    IDLE = "idle"
    NO_ACCESS = "no-access"
    FAULT = "fault"


class Seat(Struct, omit_defaults=True):
    """A user's place at a train. Scenes and the journal know only its number, so a user can be forgotten."""

    number: int
    user: int | None
    gm: bool = False
    duellist: bool = False
    last_used: str = ""
    acted_at: float = 0
    acted_in: int = 0
    """The revision that their last action made."""
    briefed_to: int = 0
    """The revision up to which a GM has been told the secrets."""
    turn_ended_in: int = 0
    """The revision at which one of their characters' turns last ended."""


class Running(Struct, omit_defaults=True):
    seats: list[Seat] = field(default_factory=list)
    pending: Pending | None = None
    question: int | None = None
    """The open question's id: the revision that asked it."""
    question_due: float = 0
    undo_to: int | None = None
    last_secret: int = 0
    """The latest revision that said something for the GM alone."""
    every: int | None = None
    """Seconds a round, if rounds are timed."""
    round_due: float = 0
    idle_rounds: int = 0
    paused: Paused | None = None
    awaited: int | None = None
    """The one seat that play is waiting for."""
    awaited_since: float = 0
    reminder_due: float | None = None
    notices: list[str] = field(default_factory=list)
    """Markdown for whoever gives the next command."""
    menus_from: int = 0
    """The revision of the last new round or undo. Menus that were opened before it no longer work."""


@dataclass
class Train:
    id: int
    server: int
    home: int
    system: AnySystem
    scene: AnyScene
    running: Running
    revision: int = 0
    ended_at: float | None = None
    indexed: frozenset[int] = frozenset()
    """The users whom the `riders` table lists for it."""

    def seat(self, user: int) -> Seat:
        """The user's seat. A new one is kept only if the train is then saved."""
        seats = self.running.seats
        if not (seat := next((seat for seat in seats if seat.user == user), None)):
            seats.append(seat := Seat(len(seats) + 1, user))
        return seat

    def user_at(self, seat: int | None) -> int | None:
        return self.running.seats[seat - 1].user if seat else None

    @property
    def duellists(self) -> list[Seat]:
        return [seat for seat in self.running.seats if seat.duellist]

    @property
    def users(self) -> frozenset[int]:
        return frozenset(seat.user for seat in self.running.seats if seat.user)

    @property
    def timers(self) -> dict[Timer, float]:
        """What is due when. A timed round waits for the open question."""
        running, due = self.running, {}
        if self.ended_at or self.scene.result or running.paused is Paused.BY_GM:
            return {}
        if running.pending:
            due[Timer.QUESTION] = running.question_due
        elif running.every and not running.paused:
            due[Timer.ROUND] = running.round_due
        if running.reminder_due:
            due[Timer.REMINDER] = running.reminder_due
        return due
