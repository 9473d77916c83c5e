"""From a stored post to the pages that show it."""

from bot.play import questions
from bot.play.unit_of_work import Outcome
from bot.play.workers import Request, Workers
from bot.rules.model.events import Line, Style
from bot.rules.reports.view import board_of
from bot.store.posts import EVERY_QUESTION, Post, Tap
from bot.store.records import OpenQuestion, Paused, Train
from bot.ui.picture import draw
from bot.ui.render import board as words
from bot.ui.render.pages import Page, abridged, paginate
from bot.ui.render.parts import PRIMARY, SECONDARY, SUCCESS, Button, Part, TextFile
from bot.ui.render.questions import question_parts
from bot.ui.render.text import escape

_RETIRED = "-# This board is out of date. `/train show` brings the live one."
_SUGGESTIONS = 10


async def render(
    post: Post, train: Train | None, *, pictures: bool, workers: Workers | None = None
) -> list[Page]:
    """A post shows its train as it is now. With no train to read, it is text alone."""
    body = post.body
    if body.transient and not post.question:
        return []
    users = tuple(filter(None, map(train.user_at, body.called))) if train else ()
    rest: list[Part] = [body.aside]
    if train and not train.ended_at:
        choices, board = _choices(post, train), []
        if post.board:
            board = await _board(post, train, (workers or Workers()) if pictures else None)
        # On a phone the board fills the screen, so a question goes below it, where it is in view.
        rest += [*board, *choices] if _shown_questions(post, train) else [*choices, *board]
    mentions = " ".join(f"<@{user}>" for user in users)
    parts = abridged(mentions, body.lines, rest, framed=body.framed)
    if not pictures:  # The same permission covers every file.
        parts = [part for part in parts if not isinstance(part, TextFile)]
    pages = paginate(parts, framed=body.framed, ping=users)
    return pages or [Page((_RETIRED,), body.framed)]


def private(outcome: Outcome) -> list[Part]:
    """What an order has to say to its giver alone. Empty if there is nothing."""
    secret = outcome.secret_questions or any(line.secret for line in outcome.private)
    heading = [Line("For the GM alone", Style.NOTE)] if secret else []
    rest: list[Part] = [*outcome.notices]
    if outcome.train and outcome.secret_questions:
        rest += question_parts(outcome.train, outcome.secret_questions)
    rest.append(tuple(map(_button, outcome.buttons)))
    return list(filter(None, abridged("", [*heading, *outcome.private], rest)))


def _button(tap: Tap) -> Button:
    style = PRIMARY if tap.primary else SECONDARY
    return Button.to(tap.label, tap.verb, *tap.args, style=style)


def _shown_questions(post: Post, train: Train) -> list[OpenQuestion]:
    shown = [one for one in questions.in_public(train) if post.question in (one.thread, EVERY_QUESTION)]
    if post.body.transient:
        return [one for one in shown if questions.seat_asked(train, one.pending.question) in post.body.pings]
    return shown


def _choices(post: Post, train: Train) -> list[Part]:
    body = post.body
    if asked := _shown_questions(post, train):
        return question_parts(train, asked)
    offered = (body.round, body.offered_in) if body.offered_in else (train.scene.round,)
    buttons = [
        Button.to(one.label, "suggested", train.id, one.action, one.who, *offered)
        for one in list(dict.fromkeys(body.suggestions))[:_SUGGESTIONS]
    ]
    buttons += map(_button, body.buttons)
    if body.act and not (train.scene.result or post.board):
        buttons.append(Button.to("Act", "act", train.id))
    return [tuple(buttons)]


async def _board(post: Post, train: Train, painter: Workers | None) -> list[Part]:
    board = board_of(train.system, train.scene)
    request = Request(train.server, background=bool(post.messages) and not post.held)
    picture = await painter.run(request, draw, board) if painter else None
    buttons = [
        Button.to("Join", "join", train.id, style=SUCCESS),
        Button.to("Act", "act", train.id, style=PRIMARY),
        Button.to("Next round", "next", train.id, train.scene.round),
        Button.to("Undo", "undo", train.id, train.revision),
    ]
    if train.running.game:
        buttons[0] = Button.to("Join", "party", train.id, style=SUCCESS)
        del buttons[2]
    if train.running.bot_held:
        buttons.insert(0, Button.to("Carry on", "carry-on", train.id, style=PRIMARY))
    return [
        picture or words.train_text(board),
        words.play_text(board, picture),
        _clock(post, train),
        tuple(buttons[-1:] if board.result else buttons),
    ]


def _clock(post: Post, train: Train) -> str:
    running = train.running
    if (asked := questions.in_public(train)) and not _shown_questions(post, train):
        return f"-# Waiting for {escape(questions.waiting_for(train))} to answer."
    if running.paused is Paused.BY_GM or (running.paused and running.every):
        return "-# The clock is paused."
    if running.bot_held:
        return "-# The bot waits until somebody acts, or taps Carry on."
    if running.every and not (asked or train.scene.result):
        return f"-# Next round <t:{int(running.round_due)}:R>."
    return ""
