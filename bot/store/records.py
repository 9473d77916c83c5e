"""A train as it is stored: its scene, and everything about running it that is not the game's."""

from dataclasses import dataclass
from enum import StrEnum

from msgspec import Struct, field

from bot.rules.model.events import Standing
from bot.rules.model.scene import AnyScene
from bot.rules.runtime.actions import Call
from bot.rules.runtime.engine import Pending
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.store.attempts import Attempt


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
    channel: int = 0
    """Where they last played, which is where they are pinged."""
    parent: int | None = None
    """If that is a thread, its channel."""
    answers: list[Standing] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    """Private lines that came about while they were not the one at the keyboard."""
    player: bool = False
    """They play in a game of `/play`, where nobody has a GM's powers."""
    sheet: str = ""
    """What they joined that game as, for Play again."""


class Game(Struct, omit_defaults=True):
    """What a train keeps if `/play` started it."""

    difficulty: str
    side: str
    moved_at: float
    played: list[int] = field(default_factory=list)
    """The seats that have taken an action by hand."""
    last_player: int | None = None
    ready: list[int] = field(default_factory=list)
    """The seats whose turn it was at the last revision."""
    own_sheets: bool = False
    unranked: str = ""
    """Why it will not be among the best scores, to follow "because"."""

    def unrank(self, why: str) -> None:
        """The first reason stands."""
        self.unranked = self.unranked or why


class OpenQuestion(Struct):
    id: int
    pending: Pending
    due: float
    thread: int
    """Shared by all the questions that come of one action or hazard, and by the posts that show them."""


class Deferred(Struct, omit_defaults=True):
    """Calls that wait for questions: the rest of one thread, or else an action that waits for them all."""

    calls: list[Call]
    caller: Caller
    channel: int = 0
    thread: int = 0
    act: bool = False


class Running(Struct, omit_defaults=True):
    seats: list[Seat] = field(default_factory=list)
    pending: Pending | None = None
    question: int | None = None
    """The oldest open question's id. Use `questions`, which joins it to the later ones."""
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
    question_thread: int = 0
    later_questions: list[OpenQuestion] = field(default_factory=list)
    last_question: int = 0
    overlapped: bool = False
    """Something else has been played since an open question was asked."""
    backlog: list[Deferred] = field(default_factory=list)
    up: list[int] = field(default_factory=list)
    """The characters whose turn it was at the last revision."""
    acted: dict[int, list[int]] = field(default_factory=dict)
    """By channel, the characters who have acted from it since the last round's post."""
    round_posted_in: int = 0
    round_ending: bool = False
    """The round ends as soon as the bot has played the turns that it has left."""
    preset: str = "default"
    speed: int | None = None
    """What the train was started with, for playing it again."""
    crews_in: bool = False
    rematch_offered_at: float = 0
    attempts: list[Attempt] = field(default_factory=list)
    """What players have proposed with `/try`."""
    game: Game | None = None
    bot_due: float | None = None
    """When the bot next has something to do here."""
    bot_held: bool = False
    """The bot waits, as after an undo, until somebody acts or lets it carry on."""

    @property
    def questions(self) -> list[OpenQuestion]:
        """Oldest first. The oldest is stored in the fields that release 1 had for its only one."""
        if not (self.pending and self.question):
            return []
        thread = self.question_thread or self.question
        return [OpenQuestion(self.question, self.pending, self.question_due, thread), *self.later_questions]

    @questions.setter
    def questions(self, questions: list[OpenQuestion]) -> None:
        first, self.later_questions = next(iter(questions), None), questions[1:]
        self.question, self.pending = (first.id, first.pending) if first else (None, None)
        self.question_due, self.question_thread = (first.due, first.thread) if first else (0, 0)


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
    def playing(self) -> list[int]:
        """The seats that play someone by hand who is still in the fight."""
        able = (who for who in self.scene.seen() if not who.auto and self.system.able(self.scene, who))
        return [seat for seat in dict.fromkeys(who.owner for who in able) if seat and self.user_at(seat)]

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
            due[Timer.QUESTION] = min(one.due for one in running.questions)
        elif running.every and not (running.paused or running.round_ending):
            due[Timer.ROUND] = running.round_due
        if running.reminder_due:
            due[Timer.REMINDER] = running.reminder_due
        return due
