"""From a stored post to the pages that show it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from discord import ButtonStyle

from bot.play.unit_of_work import Outcome
from bot.rules.model.events import Line, Style
from bot.rules.reports.view import board_of
from bot.store.posts import Post
from bot.store.records import Paused, Train
from bot.ui.picture import draw
from bot.ui.render import board as words
from bot.ui.render.pages import Button, Page, Part, paginate
from bot.ui.render.text import escape, markdown

_RETIRED = "-# This board is out of date. `/train show` brings the live one."
_SUGGESTIONS = 10
_EASEL = ThreadPoolExecutor(1, "easel")
"""One board at a time: more threads would take the interpreter from commands, and each hoard memory."""


async def render(post: Post, train: Train | None, *, pictures: bool) -> list[Page]:
    """A post shows its train as it is now. With no train to read, it is text alone."""
    body = post.body
    ping = train.user_at(body.ping) if train else None
    parts: list[Part] = [f"<@{ping}>" if ping else "", markdown(body.lines), body.aside]
    if train and not train.ended_at:
        parts += _choices(post, train)
        if post.board:
            parts += await _board(post, train, pictures)
    return paginate(parts, framed=body.framed, ping=ping) or [Page((_RETIRED,), body.framed)]


def private(outcome: Outcome) -> list[Part]:
    """What an order has to say to its giver alone. Empty if there is nothing."""
    heading = [Line("For the GM alone", Style.NOTE)] * any(line.secret for line in outcome.private)
    return list(filter(None, [markdown([*heading, *outcome.private]), *outcome.notices]))


def _choices(post: Post, train: Train) -> list[Part]:
    running = train.running
    if running.pending and post.question == running.question:
        question = running.pending.question
        buttons = [Button.to("Enter dice", "faces", train.id, post.question, style=ButtonStyle.primary)]
        buttons = buttons if question.wants_faces else []
        for choice in question.choices:
            style = ButtonStyle.secondary if choice.key == question.default else ButtonStyle.primary
            buttons.append(
                Button.to(choice.label, "answer", train.id, post.question, choice.key, style=style)
            )
        when = (
            "once the clock runs again"
            if running.paused is Paused.BY_GM
            else f"<t:{int(running.question_due)}:R>"
        )
        default = f"-# With no answer: {escape(question.choices[-1].label)}, {when}."
        return [f"**{escape(question.prompt)}**\n{default}", tuple(buttons)]
    buttons = [
        Button.to(one.label, "suggested", train.id, one.action, one.who, train.scene.round)
        for one in list(dict.fromkeys(post.body.suggestions))[:_SUGGESTIONS]
    ]
    if post.body.act and not train.scene.result:
        buttons.append(Button.to("Act", "act", train.id))
    return [tuple(buttons)]


async def _board(post: Post, train: Train, pictures: bool) -> list[Part]:
    board = board_of(train.system, train.scene)
    picture = await asyncio.get_running_loop().run_in_executor(_EASEL, draw, board) if pictures else None
    buttons = [
        Button.to("Join", "join", train.id, style=ButtonStyle.success),
        Button.to("Act", "act", train.id, style=ButtonStyle.primary),
        Button.to("Next round", "next", train.id, train.scene.round),
        Button.to("Undo", "undo", train.id, train.revision),
    ]
    return [
        picture or words.train_text(board),
        words.play_text(board, picture),
        _clock(post, train),
        tuple(buttons[-1:] if board.result else buttons),
    ]


def _clock(post: Post, train: Train) -> str:
    running = train.running
    if running.pending and post.question != running.question:
        return f"-# Waiting for {escape(str(train.scene.character(running.pending.question.who)))} to answer."
    if running.paused is Paused.BY_GM or (running.paused and running.every):
        return "-# The clock is paused."
    if running.every and not (running.pending or train.scene.result):
        return f"-# Next round <t:{int(running.round_due)}:R>."
    return ""
