"""Open questions as text and buttons."""

from collections.abc import Sequence

from bot.play.questions import unanswered_choice
from bot.store.records import OpenQuestion, Paused, Train
from bot.ui.render.parts import PRIMARY, SECONDARY, Button, Part
from bot.ui.render.text import escape

_MOST_BUTTONS = 15


def question_parts(train: Train, asked: Sequence[OpenQuestion]) -> list[Part]:
    """Several people who are asked at once share one row of buttons, and each tap answers for its user."""
    alone = len(asked) == 1
    id = asked[0].id if alone else -max(one.id for one in asked)
    buttons: dict[str, Button] = {}
    if any(one.pending.question.wants_faces for one in asked):
        buttons[""] = Button.to("Enter dice", "faces", train.id, id, style=PRIMARY)
    for question in (one.pending.question for one in asked):
        for choice in question.choices:
            # What is in brackets, such as the chips left, differs from one person to the next.
            label = choice.label if alone else choice.label.partition(" (")[0]
            style = SECONDARY if choice.key == question.default else PRIMARY
            buttons.setdefault(choice.key, Button.to(label, "answer", train.id, id, choice.key, style=style))
    text = "\n".join(_prompt(train, one, with_choices=not alone) for one in asked)
    return [text, tuple(buttons.values())[:_MOST_BUTTONS]]


def _prompt(train: Train, asked: OpenQuestion, *, with_choices: bool) -> str:
    question = asked.pending.question
    paused = train.running.paused is Paused.BY_GM
    when = "once the clock runs again" if paused else f"<t:{int(asked.due)}:R>"
    choices = "".join(f"{choice.label}. " for choice in question.choices[:-1]) if with_choices else ""
    otherwise = unanswered_choice(train, question).label
    return f"**{escape(question.prompt)}**\n-# {escape(f'{choices}With no answer: {otherwise}')}, {when}."
