"""Plays a script's steps through the bot's real commands and buttons, and says what happened."""

import logging
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler

import simcord

from bot.demo.posts import Control, Post, read_post
from bot.demo.script import Role, Script, ScriptError, Step
from bot.demo.stage import Stage, open_stage
from bot.demo.transcript import post_lines, step_line, wrapped
from bot.rules.text.wording import listed


async def transcript(script: Script) -> AsyncGenerator[str, None]:
    """The whole scene, a step at a time."""
    async with open_stage(script.seed) as stage:
        player = Player(stage)
        for step in (*script.setup, *script.play):
            yield await player.play(step)


class Player:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._names = {member.id: f"@{member.name}" for member in stage.seats.values()}
        self._names[stage.channel.id] = f"#{stage.channel.name}"
        self._seen: dict[int, Post] = {}
        """Every post so far, by id, in the order in which they last changed."""

    async def play(self, step: Step) -> str:
        """Take one step, and give its part of the transcript."""
        dice = self._stage.dice
        dice.faces.extend(step.dice)
        dice.thrown.clear()
        try:
            with _logged_errors() as errors:
                tapped = await (self._tap(step) if step.tap else self._type(step))
        except (ScriptError, simcord.SetupError) as error:
            raise ScriptError(f"{step_line(step)}\n\n{error}") from None

        changes = self._changes(step.by)
        answer = "\n".join(line for post, before in changes for line in post_lines(post, before))
        told = f"{step_line(step, tapped)}\n{answer}".rstrip()
        if errors:
            problem = f"The bot failed: {logging.Formatter().format(errors[0])}"
        elif not changes:
            problem = "Nothing happened."
        elif step.expect not in answer:
            problem = f"The answer lacks “{step.expect}”."
        elif not step.expect and all(post.private and not post.controls for post, _ in changes):
            problem = "That looks like a refusal. If it is meant, give the step an `expect`."
        elif dice.faces:
            problem = (
                f"The faces {list(dice.faces)} were not used. Thrown: {' '.join(dice.thrown) or 'none'}."
            )
        else:
            return wrapped(told)
        raise ScriptError(f"{told}\n\n{problem}")

    async def _type(self, step: Step) -> str:
        stage = self._stage
        users: dict[object, simcord.MemberActor] = {f"@{seat}": user for seat, user in stage.seats.items()}
        options = {name: users.get(value, value) for name, value in step.options.items()}
        await stage.seats[step.by].slash(stage.channel, step.command, **options)
        return ""

    async def _tap(self, step: Step) -> str:
        member = self._stage.seats[step.by]
        post, control = self._find(step.by, step.tap)
        if control.value is None:
            await member.click(post.message, custom_id=control.custom_id)
        else:
            await member.select(post.message, [control.value], custom_id=control.custom_id)
        return control.label

    def _find(self, seat: Role, label: str) -> tuple[Post, Control]:
        visible = {post.message.id for post in self._posts(seat)}
        posts = [post for key, post in reversed(self._seen.items()) if key in visible]
        for fits in (str.__eq__, str.startswith):
            for post in posts:
                found = [control for control in post.controls if fits(control.label, label)]
                if len(found) > 1:
                    raise ScriptError(f"That could be {listed((f'[{one.label}]' for one in found), 'or')}.")
                if found:
                    return post, found[0]
        labels = dict.fromkeys(f"[{control.label}]" for post in posts for control in post.controls)
        raise ScriptError(f"There is no such thing to tap. {seat.user} sees {listed(labels) or 'nothing'}.")

    def _posts(self, seat: Role) -> list[Post]:
        messages = self._stage.channel.history(viewer=self._stage.seats[seat])
        return [read_post(message, self._names) for message in messages if not message.is_system()]

    def _changes(self, seat: Role) -> list[tuple[Post, Post | None]]:
        """Each post that is new or edited, with what it was before."""
        changes = []
        for post in self._posts(seat):
            if post != self._seen.get(post.message.id):
                changes.append((post, self._seen.pop(post.message.id, None)))
                self._seen[post.message.id] = post
        # The answer first, and then what it did to the board.
        return sorted(changes, key=lambda change: bool(change[1] and change[0].pictures))


@contextmanager
def _logged_errors() -> Iterator[list[logging.LogRecord]]:
    """The bot survives its own faults, so the log is the one place where they show."""
    handler = BufferingHandler(capacity=1_000)
    handler.setLevel(logging.ERROR)
    logging.getLogger().addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.getLogger().removeHandler(handler)
