"""Settling questions for those who have not answered them."""

from itertools import chain

from bot.play import questions
from bot.play.context import Participant
from bot.play.editor import TrainEditor
from bot.play.orders.base import Order
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.store.posts import Tap

_SKIP_BUTTONS = 14


class SkipQuestion(Order, frozen=True, tag="SkipQuestion"):
    """Settle one question as its deadline would."""

    question: int

    def describe(self, participant: Participant) -> str:
        return "skip the open question"

    def apply(self, editor: TrainEditor, participant: Participant, *, gm: bool) -> None:
        train = editor.train
        if not (asked := next((one for one in train.running.questions if one.id == self.question), None)):
            raise Refusal("That question has been settled. See `/train show` for how things stand.")
        editor.answer(questions.unanswered_choice(train, asked.pending.question).key, question=asked)
        editor.commit()


def warn(editor: TrainEditor, *, typed: bool) -> bool:
    """Warn a GM who is about to skip questions, unless they typed it and only the one in view goes."""
    train, outcome = editor.train, editor.work.outcome
    running, (first, *others) = train.running, train.running.questions
    later = [call.who for call in chain(first.pending.calls, *(rest.calls for rest in running.backlog))]
    if typed and not others and set(later) <= {None, first.pending.calls[0].who}:
        return False
    outcome.private += [
        Line(f"The table is waiting for {questions.waiting_for(train)} to answer", Style.TITLE),
        Line("Ending the round skips that, and any question that would follow, for everyone."),
    ]
    for asked in running.questions[:_SKIP_BUTTONS]:
        who = train.scene.character(asked.pending.question.who)
        label = f"Skip only {who.name if who else 'this'}"
        outcome.buttons.append(Tap(label, "skip", [train.id, asked.id], primary=True))
    outcome.buttons.append(Tap("Skip all, next round", "next-anyway", [train.id, train.scene.round]))
    return True


def skip_all(editor: TrainEditor) -> None:
    """Settle every question, those of the actions that waited included."""
    while asked := next(iter(editor.train.running.questions), None):
        key = questions.unanswered_choice(editor.train, asked.pending.question).key
        editor.answer(key, asking=False, question=asked)
        editor.commit()
