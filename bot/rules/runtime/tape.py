"""The live table. It records dice and answers on a tape, so that a run can stop to ask and be replayed."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from msgspec import Struct

from bot.rules.model import options
from bot.rules.model.events import Choice, Line, Question, Style, Suggestion
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene, Highlight
from bot.rules.reports.changes import character_changes
from bot.rules.runtime.actions import Call
from bot.rules.runtime.rolls import R, Roll, Thrown
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.runtime.table import Arguments, Caller, Named, T
from bot.rules.text import secrecy
from bot.rules.text.wording import counted, listed, quoted

_BOT_ROLLS = Choice("bot", "Roll for me")


class Entry(Struct, frozen=True, array_like=True):
    label: str
    value: list[int] | str


class Asked(Exception):
    """The run has reached a question that the tape does not answer."""

    def __init__(self, label: str, question: Question) -> None:
        self.label = label
        self.question = question


class Mismatch(Exception):
    """The rule no longer does what the tape recorded, as after an upgrade."""


class BadAnswer(Refusal):
    """The answer does not fit the question, which stays open."""


class LiveTable(Table):
    def __init__(
        self,
        system: AnySystem,
        caller: Caller,
        scene: AnyScene,
        rng: Random,
        tape: Sequence[Entry] = (),
        *,
        asking: bool = True,
    ) -> None:
        super().__init__(system, caller)
        self.tape = list(tape)
        self.lines: list[Line] = []
        self.whispers: list[str] = []
        self.suggestions: list[Suggestion] = []
        self.queued: list[Call] = []
        self.ends_round = False
        self.actor: int | None = None
        self._scene = scene
        self._rng = rng
        self._asking = asking
        self._played = 0
        self._secret = False

    @property
    def replaying(self) -> bool:
        return self._played < len(self.tape)

    def roll(self, roll: Roll[R], label: str, by: Anyone | None = None) -> R:
        entered = self._entered(roll, label, by) if by else None
        thrown = entered or self._throw(roll, label)
        text = f"{label}: {thrown.text}{' (entered)' if entered else ''}"
        self._log(text, Style.ROLL, secret=bool(by and by.hidden))
        if by and thrown.margin is not None and not self.lines[-1].secret:
            self._remember(Highlight(thrown.margin, text if by.name in label else f"{by}, {text}"))
        return thrown.reading

    def pick(self, items: Sequence[T], label: str) -> T:
        (index,) = self._numbers(label, lambda: [self._rng.choice(range(len(items)))])
        if index >= len(items):
            raise Mismatch(label)
        return items[index]

    def shuffle(self, items: Sequence[T], label: str) -> list[T]:
        def shuffled() -> list[int]:
            order = list(range(len(items)))
            self._rng.shuffle(order)
            return order

        order = self._numbers(label, shuffled)
        if len(order) != len(items):
            raise Mismatch(label)
        return [items[index] for index in order]

    def ask(self, who: Anyone, prompt: str, *choices: Choice) -> str:
        if len(choices) > 1 and who.auto:
            return self.system.tactician.answer(self._scene, who, Question(who.id, prompt, choices))
        # A secret stays one unless it falls on a player's character, who has to be asked in public.
        secret = self._secret and (who.owner is None or who.id == self.actor)
        unreachable = secret and not (self.caller.gm and self.caller.user)
        if len(choices) < 2 or not self.may_ask(who) or unreachable:
            return choices[-1].key
        readable = secrecy.unveiled if secret else secrecy.masked
        answer = self._answer(Question(who.id, readable(prompt), choices, secret=secret))
        if answer not in (choice.key for choice in choices):
            raise BadAnswer(f"Answer with {listed((choice.label for choice in choices), 'or')}.")
        # Whoever was asked in public sees how it turns out, even if the cause stays hidden.
        self._secret = secret
        return answer

    def say(self, text: str, style: Style = Style.PLAIN) -> None:
        self._log(text, style, secret=False)

    def whisper(self, text: str) -> None:
        self.whispers.append(secrecy.unveiled(text) if self.caller.gm else secrecy.masked(text))

    @contextmanager
    def in_secret(self) -> Iterator[None]:
        already, self._secret = self._secret, True
        before = None if already else self.system.copy(self._scene)
        try:
            yield
        finally:
            kept, self._secret = self._secret, already and self._secret
        if before and kept:
            self._say_what_shows(before)

    def _say_what_shows(self, before: AnyScene) -> None:
        """Say what a secret did to those in sight, since the board will show it. The cause goes unnamed."""
        for id, change in character_changes(self.system, before, self._scene).items():
            self.say(f"{self._scene.character(id)} is now {change}.")

    def suggest(self, label: str, action: Named, who: Anyone) -> None:
        if not (self._secret or who.hidden):
            self.suggestions.append(Suggestion(label, action.name, who.id))

    def queue(self, step: Named, who: Anyone | None = None, args: Arguments | None = None) -> None:
        self.queued.append(Call(step.name, who.id if who else None, dict(args or {})))

    def next_round(self) -> None:
        self.ends_round = True

    def _log(self, text: str, style: Style, *, secret: bool) -> None:
        self.lines.append(
            Line(secrecy.unveiled(text), style, secret or self._secret or secrecy.is_secret(text))
        )

    def _remember(self, roll: Highlight) -> None:
        scene = self._scene
        if roll.margin >= 0 and (not scene.best or roll.margin > scene.best.margin):
            scene.best = roll
        if roll.margin < 0 and (not scene.worst or roll.margin < scene.worst.margin):
            scene.worst = roll

    def _next(self, label: str, fresh: Callable[[], list[int] | str]) -> list[int] | str:
        if not self.replaying:
            self.tape.append(Entry(label, fresh()))
        entry = self.tape[self._played]
        if entry.label != label:
            raise Mismatch(label)
        self._played += 1
        return entry.value

    def _numbers(self, label: str, fresh: Callable[[], list[int]]) -> list[int]:
        numbers = self._next(label, fresh)
        if isinstance(numbers, str):
            raise Mismatch(label)
        return numbers

    def _answer(self, question: Question) -> str:
        label = f"ask {question.who} {'/'.join(choice.key for choice in question.choices)}"

        def unanswered() -> str:
            if self._asking:
                raise Asked(label, question)
            return question.default

        return str(self._next(label, unanswered))

    def _throw(self, roll: Roll[R], label: str) -> Thrown[R]:
        if self.replaying:
            try:
                return _throw_faces(roll, self._numbers(label, list))
            except BadAnswer:
                raise Mismatch(label) from None
        faces: list[int] = []

        def die(sides: int) -> int:
            faces.append(self._rng.randint(1, sides))
            return faces[-1]

        thrown = roll.throw(die)
        self._next(label, lambda: faces)
        return thrown

    def _entered(self, roll: Roll[R], label: str, by: Anyone) -> Thrown[R] | None:
        """With table dice, the roll as its player threw it."""
        by_hand = by.owner is not None and not (by.auto or self.caller.bot)
        if not by_hand or by.hidden or self._secret or options.DICE(self._scene) != "table":
            return None
        if not (dice := _dice_of(roll)):
            return None
        prompt = secrecy.masked(f"Throw {dice} for {by}: {label}")
        answer = self._answer(Question(by.id, prompt, (_BOT_ROLLS,), wants_faces=True))
        if answer == _BOT_ROLLS.key:
            return None
        if not re.fullmatch(r"[\s,;+/]*(?:\d{1,4}(?:[\s,;+/]+|$))+", answer):
            raise BadAnswer(f"I can't read {quoted(answer)} as faces. Type one number a die, like: 8 3 2")
        return _throw_faces(roll, [int(face) for face in re.findall(r"\d+", answer)])


def _dice_of(roll: Roll[Any]) -> str:
    """The dice that a roll starts with, in order: "d8 then 2d6"."""
    runs: list[list[int]] = []

    def die(sides: int) -> int:
        if runs and runs[-1][0] == sides:
            runs[-1].append(sides)
        else:
            runs.append([sides])
        # Neither the top face nor a 1 where that can be helped, since both may call for more dice.
        return 2 if sides > 2 else 1

    roll.throw(die)
    return " then ".join(f"{len(run) if len(run) > 1 else ''}d{run[0]}" for run in runs)


def _throw_faces(roll: Roll[R], faces: Sequence[int]) -> Thrown[R]:
    rest = list(reversed(faces))

    def die(sides: int) -> int:
        if not rest:
            raise BadAnswer(
                f"That roll needs more than {counted(len(faces), 'face')}: a d{sides} is missing. "
                "When a die explodes, throw it again and type that face straight after it."
            )
        if not 1 <= (face := rest.pop()) <= sides:
            raise BadAnswer(f"A d{sides} cannot show {face}. Type each face on its own, in the order asked.")
        return face

    thrown = roll.throw(die)
    if rest:
        raise BadAnswer(f"That roll takes {counted(len(faces) - len(rest), 'face')}, not {len(faces)}.")
    return thrown
