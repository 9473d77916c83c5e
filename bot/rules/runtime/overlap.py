"""What may go on while a question is open.

A run that stops to ask has changed nothing yet, so other calls can be played on the same scene. It is then
played from its tape on the scene that they leave.
"""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import AnyScene
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import actions_by_name, playable
from bot.rules.runtime.engine import Pending, Result
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller


def ask_everyone(system: AnySystem, result: Result, rng: Random) -> tuple[list[Pending], list[Call]]:
    """Where a hazard has a step for each of several people, play on past the first who is asked.

    `result` gains what those steps did. Gives every question, and the calls that must wait for them all.
    """
    if not (first := result.pending):
        return [], []
    asked = first.question.who
    own = next((n for n, call in enumerate(first.calls) if call.who != asked), len(first.calls))
    rest = first.calls[own:]

    def personal(call: Call) -> bool:
        return call.who is not None and actions_by_name(system).get(call.name) not in playable(system)

    if not (own and rest and personal(first.calls[0]) and personal(rest[0])):
        return [first], []
    questions = [replace(first, calls=first.calls[:own])]
    while rest and personal(rest[0]) and all(one.question.who != rest[0].who for one in questions):
        step = engine.proceed(system, result.scene, [rest.pop(0)], first.caller, rng)
        result.scene = step.scene
        result.lines += step.lines
        result.whispers += step.whispers
        result.suggestions += step.suggestions
        questions += filter(None, [step.pending])
    return questions, rest


def independent(
    system: AnySystem, scene: AnyScene, questions: Sequence[Pending], calls: Sequence[Call], caller: Caller
) -> bool:
    """Whether calls can be played ahead of the open questions. Calls that are not legal are refused.

    It is judged with dice of its own. Judging by the real ones would throw away only the rolls that mattered.
    """
    trial = engine.run(system, scene, calls, caller, Random(0))
    waiting = [call for one in questions for call in one.calls]
    busy = {one.question.who for one in questions}.union(*(engine.named(system, call) for call in waiting))
    return not (
        any(engine.turns_round(call) for call in waiting)
        or any(busy & engine.named(system, call) for call in calls)
        or trial.scene.round != scene.round
        or trial.scene.result
        or any(trial.scene.character(id) is None for id in busy)
        or not all(still_asks(system, trial.scene, one) for one in questions)
    )


def still_asks(system: AnySystem, scene: AnyScene, pending: Pending) -> bool:
    """Whether a run's tape leads to the same question on this scene, with no new roll."""
    try:
        again = engine.replay(system, scene, pending)
    except Refusal:
        return False
    return bool(
        again and (again.label, again.tape, again.shown) == (pending.label, pending.tape, pending.shown)
    )
