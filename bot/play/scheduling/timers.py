"""What happens when a timer falls due."""

from bot.play import questions
from bot.play.editor import TrainEditor
from bot.play.scheduling import turn_pings
from bot.play.self_play import schedule
from bot.play.unit_of_work import UnitOfWork
from bot.rules.gm import rounds
from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Call
from bot.rules.runtime.table import Caller
from bot.store import posts, trains
from bot.store.posts import Body, Post
from bot.store.records import Paused, Timer

IDLE_ROUNDS = 10


def fire(work: UnitOfWork, id: int, timer: Timer) -> None:
    """The timer is consumed by the same transaction, since a train's timers follow from its state."""
    train = trains.load(work.tx, work.systems, id)
    assert train, "timers are deleted with their train"
    editor, running = TrainEditor(work, train), train.running
    if timer not in train.timers:
        trains.set_timers(work.tx, id, train.timers)
    elif timer is Timer.REMINDER:
        running.reminder_due = None
        turn_pings.send(editor.posts, turn_pings.reminder(train))
        editor.save()
    elif running.pending:
        late = min(running.questions, key=lambda asked: asked.due)
        editor.answer(questions.unanswered_choice(train, late.pending.question).key, question=late)
        editor.commit()
    elif schedule.has_turns_left(train) and not running.bot_held and running.idle_rounds < IDLE_ROUNDS - 1:
        running.round_ending = True
        editor.commit()
    else:
        _timed_round(editor)


def _timed_round(editor: TrainEditor) -> None:
    running = editor.train.running
    # Counted from now, so that after downtime one round is played and not the backlog.
    running.round_due = editor.work.now + (running.every or 0)
    undo_to = running.undo_to
    try:
        editor.run([Call(rounds.next_round.name)], Caller())
    except Refusal as refusal:
        running.paused, running.undo_to = Paused.IDLE, undo_to
        editor.say(f"The timer is paused. {refusal} `/gm resume` starts it again.")
    else:
        running.idle_rounds += 1
        if running.idle_rounds >= IDLE_ROUNDS:
            running.paused = Paused.IDLE
            editor.say(
                f"Nobody has acted for {IDLE_ROUNDS} rounds, so the timer is paused. `/gm resume` starts it."
            )
    editor.commit()


def halt(work: UnitOfWork, id: int, reference: str) -> None:
    """Stop the clock of a train whose timer failed, so that it does not fail again and again."""
    if train := trains.load(work.tx, work.systems, id):
        editor = TrainEditor(work, train)
        editor.cancel_question()
        train.running.paused, train.running.reminder_due = Paused.FAULT, None
        editor.say(
            f"Something went wrong (reference {reference}), so the timer is paused. `/gm resume` tries again."
        )
        editor.commit()


def abandon(work: UnitOfWork, id: int, reference: str) -> None:
    """Drop the timers of a train that cannot even be paused, without reading it."""
    trains.set_timers(work.tx, id, {})
    told = (
        f"This train's record is damaged (reference {reference}), so its clock has stopped. "
        "Tell the bot's host."
    )
    for channel in trains.channels(work.tx, id):
        posts.add(work.tx, Post(id, channel, Body(aside=told)))
        work.outcome.posted.add(channel)
