"""A train's open questions, and the calls that wait for them. Nothing here touches the database."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from bot.rules.model import limits, options
from bot.rules.model.events import Choice, Line, Question, Style, Suggestion
from bot.rules.model.refusal import Refusal
from bot.rules.runtime import engine, overlap
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import actions_by_name, playable
from bot.rules.runtime.table import Caller
from bot.rules.text.wording import listed
from bot.store.records import Deferred, OpenQuestion, Train

_OVERTAKEN = Line("Things changed while that question waited, so it is played again.", Style.NOTE)


@dataclass
class Told:
    """All that one action or answer has to tell."""

    thread: int
    """The thread of any questions that it leaves open."""
    lines: list[Line] = field(default_factory=list)
    whispers: list[str] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)


def new_thread(train: Train) -> int:
    return max(train.running.last_question, train.revision, *(one.id for one in train.running.questions)) + 1


def accept(train: Train, result: engine.Result, told: Told, rng: Random, now: float) -> None:
    """Make a run's scene the train's, and open its questions."""
    running = train.running
    asked, rest = overlap.ask_everyone(train.system, result, rng)
    questions = running.questions
    running.overlapped = bool(questions) or (bool(asked) and asked != [result.pending])
    train.scene = result.scene
    for pending in asked:
        running.last_question = max(running.last_question + 1, told.thread, train.revision + 1)
        due = now + options.DEADLINE(train.scene)
        questions.append(OpenQuestion(running.last_question, pending, due, told.thread))
    running.questions = questions
    if rest:
        running.backlog.insert(0, Deferred(rest, asked[0].caller, thread=told.thread))
    told.lines += result.lines
    told.whispers += result.whispers
    told.suggestions += result.suggestions


def answer(train: Train, asked: OpenQuestion, key: str, told: Told, rng: Random, now: float) -> None:
    """Play an answer. Once its thread has no question left, play the rest of what asked it."""
    running, system, pending = train.running, train.system, asked.pending
    running.questions = [other for other in running.questions if other.id != asked.id]
    if running.overlapped and not overlap.still_asks(system, train.scene, pending):
        result = engine.proceed(system, train.scene, pending.calls, pending.caller, rng)
        result.lines.insert(0, Line(_OVERTAKEN.text, _OVERTAKEN.style, pending.question.secret))
    else:
        result = engine.resume(system, train.scene, pending, key, rng)
    accept(train, result, told, rng, now)
    while not in_thread(train, asked.thread) and (
        rest := next((one for one in running.backlog if one.thread == asked.thread), None)
    ):
        running.backlog.remove(rest)
        accept(train, engine.proceed(system, train.scene, rest.calls, rest.caller, rng), told, rng, now)


def in_thread(train: Train, thread: int) -> list[OpenQuestion]:
    return [one for one in train.running.questions if one.thread == thread]


def in_public(train: Train) -> list[OpenQuestion]:
    return [one for one in train.running.questions if not one.pending.question.secret]


def seat_asked(train: Train, question: Question) -> int | None:
    who = train.scene.character(question.who)
    return who.owner if who else None


def unanswered_choice(train: Train, question: Question) -> Choice:
    """What is chosen for someone who does not answer: by their standing answers, or else the default."""
    seat = seat_asked(train, question)
    standing = set(train.running.seats[seat - 1].answers) if seat else set()
    return next(
        (one for one in question.choices if standing.intersection(one.standing)), question.choices[-1]
    )


def waiting_for(train: Train) -> str:
    """Who is being asked, as anyone may be told."""
    asked = (train.scene.character(one.pending.question.who) for one in in_public(train))
    return listed(dict.fromkeys(filter(None, (who and who.name for who in asked))), most=6) or "the GM"


def must_wait(train: Train, calls: Sequence[Call], caller: Caller) -> bool:
    """Whether calls have to wait for the open questions. Those that can neither go nor wait are refused."""
    running = train.running
    if not (questions := [one.pending for one in running.questions]):
        return False
    actors = {call.who for call in calls} - {None}
    acts = any(actions_by_name(train.system).get(call.name) in playable(train.system) for call in calls)
    if acts and not caller.gm and any(one.question.who in actors for one in questions):
        raise Refusal(
            f"The table is waiting for {waiting_for(train)} to answer. "
            "`/train show` brings the question back."
        )
    if overlap.independent(train.system, train.scene, questions, calls, caller) and not running.backlog:
        return False
    queued = [one for one in running.backlog if not one.thread]
    if any(one.calls == list(calls) or actors & {call.who for call in one.calls} for one in queued):
        raise Refusal(f"An action of theirs is already waiting for {waiting_for(train)} to answer.")
    if len(queued) >= limits.CHARACTERS:
        raise Refusal(f"{limits.CHARACTERS} actions are already waiting for {waiting_for(train)} to answer.")
    return True
