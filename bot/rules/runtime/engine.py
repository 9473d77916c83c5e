"""Plays calls for real: one after another, each on a private copy, until the last or a question."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random

from msgspec import Struct, structs

from bot.rules.gm import gm_actions, rounds
from bot.rules.model.events import Line, Question, Style, Suggestion
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene, Character
from bot.rules.runtime import groups
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import actions_by_name as actions_by_name
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.runtime.tape import Asked, BadAnswer, Entry, LiveTable, Mismatch
from bot.rules.text import secrecy
from bot.rules.text.wording import listed

_UPKEEP = Call(rounds.upkeep.name)
_NEXT_ROUND = Call(rounds.next_round.name)


class Pending(Struct):
    """A run that has stopped to ask. The scene stored beside it is the one before `calls[0]`."""

    calls: list[Call]
    caller: Caller
    tape: list[Entry]
    label: str
    question: Question
    shown: int
    """How many of the first call's lines are already out."""


@dataclass
class Result:
    scene: AnyScene
    lines: list[Line] = field(default_factory=list)
    whispers: list[str] = field(default_factory=list)
    suggestions: list[Suggestion] = field(default_factory=list)
    pending: Pending | None = None
    achieved: bool | None = None
    """Whether the first call that was played to its end achieved its aim."""
    outcomes: list[str] = field(default_factory=list)


def run(system: AnySystem, scene: AnyScene, calls: Sequence[Call], caller: Caller, rng: Random) -> Result:
    """Play one command: a call, or one for each member of a group. `scene` is left as it was.

    A member who cannot act is passed over. If none can, the command is refused.
    """
    playing = _Run(system, scene, [*calls, _UPKEEP], caller, rng)
    refusals: list[Refusal] = []
    while refusal := playing.step():
        refusals.append(refusal)
        if len(refusals) == len(calls):
            raise public(refusals[0], caller)
    return playing.finish()


def resume(
    system: AnySystem, scene: AnyScene, pending: Pending, answer: str, rng: Random, *, asking: bool = True
) -> Result:
    """Extend the tape with an answer and carry on. Without `asking`, later questions take their defaults."""
    playing = _Run(system, scene, pending.calls, pending.caller, rng, asking)
    playing.step([*pending.tape, Entry(pending.label, answer)], pending.shown)
    return playing.finish()


def proceed(
    system: AnySystem,
    scene: AnyScene,
    calls: Sequence[Call],
    caller: Caller,
    rng: Random,
    *,
    asking: bool = True,
) -> Result:
    """Play the calls that are left of a run. No upkeep is added, and any that is refused is passed over."""
    return _Run(system, scene, calls, caller, rng, asking).finish()


def replay(system: AnySystem, scene: AnyScene, pending: Pending) -> Pending | None:
    """The question that a waiting run's tape leads to on this scene, if any."""
    playing = _Run(system, scene, pending.calls, pending.caller, Random(0))
    if refusal := playing.step(pending.tape):
        raise refusal
    return playing.result.pending


def run_alone(system: AnySystem, scene: AnyScene, call: Call, caller: Caller, rng: Random) -> Result:
    """Play a call and the steps it queues, with default answers and no upkeep: what a forecast foretells."""
    playing = _Run(system, scene, [call], caller, rng, asking=False, ends_rounds=False)
    if refusal := playing.step():
        raise public(refusal, caller)
    return playing.finish()


def named(system: AnySystem, call: Call) -> set[int]:
    """The ids of a call's actor and of the characters among its arguments."""
    action = actions_by_name(system).get(call.name)
    parameters = action.parameters.values() if action else ()
    ids = [call.who, *(call.args.get(one.name) for one in parameters if one.kind is Character)]
    return {id for id in ids if isinstance(id, int)}


def names_hidden(system: AnySystem, scene: AnyScene, call: Call) -> bool:
    """Whether a call names someone who is hidden and stays so."""
    if call.name == gm_actions.reveal.name:
        return False
    return not named(system, call).isdisjoint(who.id for who in scene.characters if who.hidden)


def turns_round(call: Call) -> bool:
    """Whether a call is part of the change from one round to the next."""
    return call.name in (rounds.next_round.name, rounds.begin.name, rounds.open_round.name)


def public(refusal: Refusal, caller: Caller) -> Refusal:
    """A refusal as its caller may read it."""
    text = str(refusal)
    if caller.gm or not secrecy.is_secret(text):
        return Refusal(secrecy.unveiled(text))
    return Refusal("That cannot be done right now. Try something else.")


class _Run:
    def __init__(
        self,
        system: AnySystem,
        scene: AnyScene,
        calls: Sequence[Call],
        caller: Caller,
        rng: Random,
        asking: bool = True,
        ends_rounds: bool = True,
    ) -> None:
        self._ends_rounds, self._first = ends_rounds, True
        self._system, self._caller, self._rng, self._asking = system, caller, rng, asking
        self._calls = list(calls)
        self.result = Result(system.copy(scene))
        self._refused: dict[str, tuple[int, list[str]]] = {}
        """For each reason that someone was passed over: its line's index, and everyone it applied to."""

    def finish(self) -> Result:
        while self._calls and not self.result.pending:
            self.step()
        return self.result

    def step(self, tape: Sequence[Entry] = (), shown: int = 0) -> Refusal | None:
        """Play the first call. Unless it runs to its end, the scene goes back to what it was."""
        result, call = self.result, self._calls.pop(0)
        if not self._first:
            call = groups.redirected(self._system, result.scene, call, self._caller)
        before = self._system.freeze(result.scene)
        table = LiveTable(self._system, self._caller, result.scene, self._rng, tape, asking=self._asking)
        table.actor = call.who
        try:
            self._perform(table, call)
        except Asked as asked:
            result.scene = self._system.thaw(before)
            result.lines += table.lines[shown:]
            calls, said = [call, *self._calls], len(table.lines)
            result.pending = Pending(calls, self._caller, table.tape, asked.label, asked.question, said)
        except BadAnswer:
            raise
        except Mismatch:
            result.scene = self._system.thaw(before)
            result.lines.append(
                Line(
                    "GM: that action is cancelled, because the rules changed while it waited. Play it again."
                )
            )
        except Refusal as refusal:
            result.scene = self._system.thaw(before)
            if not isinstance(refusal, gm_actions.AlreadySo):
                self._pass_over(call, refusal)
            return refusal
        else:
            result.lines += table.lines[shown:]
            result.whispers += table.whispers
            result.suggestions += table.suggestions
            result.outcomes += table.outcomes
            if self._first:
                result.achieved, self._first = table.achieved, False
            self._follow(table)
        return None

    def _perform(self, table: LiveTable, call: Call) -> None:
        if not (action := actions_by_name(self._system).get(call.name)):
            raise Mismatch(call.name)
        action.perform(self.result.scene, table, call)
        if table.replaying:
            raise Mismatch(call.name)
        if action.passes and all(line.style in (Style.PLAIN, Style.NOTE) for line in table.lines):
            table.lines = [structs.replace(line, passing=True) for line in table.lines]

    def _follow(self, table: LiveTable) -> None:
        self._calls[:0] = table.queued
        if table.ends_round and self._ends_rounds and _NEXT_ROUND not in self._calls:
            # No upkeep comes after this round's turn, so rounds in which nobody can act do not spin.
            self._calls = [call for call in self._calls if call != _UPKEEP] + [_NEXT_ROUND]

    def _pass_over(self, call: Call, refusal: Refusal) -> None:
        """Say why a call was not played. Members of a group who have the same reason share one line."""
        who, text, lines = self.result.scene.character(call.who), str(refusal), self.result.lines
        if who and who.name not in text:
            text = f"{who}: {text}"
        secret = secrecy.is_secret(text) or bool(who and who.hidden)
        if who and not secret:
            index, names = self._refused.setdefault(text.replace(who.name, ""), (len(lines), []))
            names.append(who.name)
            if len(names) > 1:
                reason = text.replace(who.name, names[0])
                lines[index] = Line(f"{reason} So too for {listed(names[1:], most=8)}.", Style.NOTE)
                return
        lines.append(Line(secrecy.unveiled(text), Style.NOTE, secret))
