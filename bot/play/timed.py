"""What happens when a timer falls due."""

from bot.play import handover
from bot.play.draft import Draft
from bot.play.work import Work
from bot.rules import rounds
from bot.rules.actions import Call
from bot.rules.refusal import Refusal
from bot.rules.table import Caller
from bot.store import posts, trains
from bot.store.posts import Body, Post
from bot.store.records import Paused, Timer

IDLE_ROUNDS = 10


def fire(work: Work, id: int, timer: Timer) -> None:
    """The timer is consumed by the same transaction, since a train's timers follow from its state."""
    train = trains.load(work.tx, work.systems, id)
    assert train, "timers are deleted with their train"
    draft, running = Draft(work, train), train.running
    if timer not in train.timers:
        trains.set_timers(work.tx, id, train.timers)
    elif timer is Timer.REMINDER:
        running.reminder_due = None
        draft.post(draft.channel, handover.reminder(train))
        draft.save()
    elif running.pending:
        draft.answer(running.pending.question.default)
        draft.commit()
    else:
        _timed_round(draft)


def _timed_round(draft: Draft) -> None:
    running = draft.train.running
    # Counted from now, so that after downtime one round is played and not the backlog.
    running.round_due = draft.work.now + (running.every or 0)
    undo_to = running.undo_to
    try:
        draft.run([Call(rounds.next_round.name)], Caller())
    except Refusal as refusal:
        running.paused, running.undo_to = Paused.IDLE, undo_to
        draft.say(f"The timer is paused. {refusal} `/gm resume` starts it again.")
    else:
        running.idle_rounds += 1
        if running.idle_rounds >= IDLE_ROUNDS:
            running.paused = Paused.IDLE
            draft.say(
                f"Nobody has acted for {IDLE_ROUNDS} rounds, so the timer is paused. `/gm resume` starts it."
            )
    draft.commit()


def halt(work: Work, id: int, reference: str) -> None:
    """Stop the clock of a train whose timer failed, so that it does not fail again and again."""
    if train := trains.load(work.tx, work.systems, id):
        draft = Draft(work, train)
        draft.cancel_question()
        train.running.paused, train.running.reminder_due = Paused.FAULT, None
        draft.say(
            f"Something went wrong (reference {reference}), so the timer is paused. `/gm resume` tries again."
        )
        draft.commit()


def abandon(work: Work, id: int, reference: str) -> None:
    """Drop the timers of a train that cannot even be paused, without reading it."""
    trains.set_timers(work.tx, id, {})
    told = (
        f"This train's record is damaged (reference {reference}), so its clock has stopped. "
        "Tell the bot's host."
    )
    for channel in trains.channels(work.tx, id):
        posts.add(work.tx, Post(id, channel, Body(aside=told)))
        work.outcome.posted.add(channel)
