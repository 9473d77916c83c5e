"""What a call would lead to: the real rule and the steps it queues, played on copies of the scene.

Odds, legality and self-play all stand on this. It stops before the upkeep, so no turn passes.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from random import Random
from typing import Any

from bot.rules.model.events import Choice, Question
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime import budget
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import actions_by_name
from bot.rules.runtime.rolls import R, Roll
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.runtime.table import Arguments, Caller, Named, T

Policy = Callable[[AnyScene, Question], str]
"""Gives the key of the choice to take."""

_Path = tuple[Any, ...]


def take_default(scene: AnyScene, question: Question) -> str:
    return question.default


@dataclass(frozen=True, slots=True)
class Branch:
    """One way that a call can end."""

    chance: Fraction
    scene: AnyScene
    achieved: bool | None
    outcomes: Sequence[str]


@dataclass(frozen=True)
class Forecast:
    system: AnySystem
    frozen: bytes
    """The scene to start from, as `System.freeze` gives it."""
    call: Call
    caller: Caller
    policy: Policy = take_default
    aim_only: bool = False
    """Stop each branch once its aim is settled. Its scene and outcomes are then incomplete."""
    tally_only: bool = False
    """The branches' scenes will not be read."""
    in_turn: bool = False
    """The call is known to be legal now, so that need not be tried again."""

    @cached_property
    def out_of_turn(self) -> bool:
        """A call that could be played now is foretold as it would be. Any other has its turn supposed."""
        return not (self.in_turn or self.is_legal())

    def is_legal(self, *, out_of_turn: bool = False) -> bool:
        return self.refusal(out_of_turn=out_of_turn) is None

    def refusal(self, *, out_of_turn: bool = False) -> Refusal | None:
        """Why the call is not legal, found by playing it as far as its first roll."""
        try:
            _Probe(self, out_of_turn).play()
        except Refusal as refusal:
            return refusal.with_traceback(None)  # Or it would keep the trial's scene alive.
        return None

    def branches(self) -> Iterator[Branch]:
        """Every branch, with its exact chance."""
        waiting: list[tuple[_Path, Fraction]] = [((), Fraction(1))]
        while waiting:
            table = _Explorer(self, *waiting.pop(), waiting)
            table.play()
            yield table.branch(table.chance)

    def samples(self, runs: int, rng: Random) -> Iterator[Branch]:
        """So many branches found by throwing the dice, each with an equal share of the chance."""
        share = Fraction(1, runs)
        for _ in range(runs):
            table = _Sampler(self, rng)
            table.play()
            yield table.branch(share)


class _Enough(Exception):
    """The run has shown all that was wanted of it."""


class _TrialTable(Table):
    """Plays one branch on a scene of its own, and logs nothing."""

    supposing = True

    def __init__(self, forecast: Forecast, out_of_turn: bool) -> None:
        budget.checkpoint()
        super().__init__(forecast.system, forecast.caller)
        self.out_of_turn, self.tally_only = out_of_turn, forecast.tally_only
        self._forecast = forecast
        self._scene = forecast.system.thaw(forecast.frozen)
        self._queued: list[Call] = []
        self._following = False

    def branch(self, chance: Fraction) -> Branch:
        return Branch(chance, self._scene, self.achieved, self.outcomes)

    def play(self) -> None:
        with suppress(_Enough):
            self._perform(self._forecast.call)
            if not self._forecast.aim_only:
                self._follow()

    def _perform(self, call: Call) -> None:
        actions_by_name(self.system)[call.name].perform(self._scene, self, call)

    def _follow(self) -> None:
        """As in live play, a step's own steps come next, and one that is refused is passed over."""
        self._following, self.out_of_turn = True, False
        calls: list[Call] = []
        while calls := [*self._queued, *calls]:
            self._queued = []
            before, marked = self.system.freeze(self._scene), len(self.outcomes)
            try:
                self._perform(calls.pop(0))
            except Refusal:
                self._scene, self._queued = self.system.thaw(before), []
                del self.outcomes[marked:]

    def queue(self, step: Named, who: Anyone | None = None, args: Arguments | None = None) -> None:
        self._queued.append(Call(step.name, who.id if who else None, dict(args or {})))

    def foresee(self, conclusion: Callable[[], object]) -> None:
        conclusion()

    def ask(self, who: Anyone, prompt: str, *choices: Choice) -> str:
        question = Question(who.id, prompt, choices)
        if len(choices) > 1 and who.auto:
            return self.system.tactician.answer(self._scene, who, question)
        if len(choices) > 1 and self.may_ask(who):
            return self._forecast.policy(self._scene, question)
        return question.default

    def aim(self, achieved: bool) -> bool:
        if not self._following:
            super().aim(achieved)
        if self._forecast.aim_only:
            raise _Enough
        return achieved


@lru_cache(maxsize=4_096)
def _readings(roll: Roll[Any]) -> tuple[tuple[Hashable, Fraction], ...]:
    return tuple((reading, chance) for reading, chance in roll.chances().items() if chance)


class _Explorer(_TrialTable):
    """Follows a path of readings, then takes the first at each fork and leaves the others waiting."""

    def __init__(
        self, forecast: Forecast, path: _Path, chance: Fraction, waiting: list[tuple[_Path, Fraction]]
    ) -> None:
        super().__init__(forecast, forecast.out_of_turn)
        self.chance = chance
        self._path, self._waiting, self._depth = path, waiting, 0

    def roll(self, roll: Roll[R], label: str, by: Anyone | None = None) -> R:
        if self._depth == len(self._path):
            self._fork(_readings(roll))
        reading: R = self._advance()
        return reading

    def pick(self, items: Sequence[T], label: str) -> T:
        if self._depth == len(self._path):
            self._fork([(index, Fraction(1, len(items))) for index in range(len(items))])
        index: int = self._advance()
        return items[index]

    def _fork(self, readings: Sequence[tuple[Hashable, Fraction]]) -> None:
        self._waiting.extend(((*self._path, reading), self.chance * chance) for reading, chance in readings)
        self._path, self.chance = self._waiting.pop()

    def _advance(self) -> Any:
        self._depth += 1
        return self._path[self._depth - 1]


class _Sampler(_TrialTable):
    def __init__(self, forecast: Forecast, rng: Random) -> None:
        super().__init__(forecast, forecast.out_of_turn)
        self._rng = rng

    def roll(self, roll: Roll[R], label: str, by: Anyone | None = None) -> R:
        return roll.throw(lambda sides: self._rng.randint(1, sides)).reading

    def pick(self, items: Sequence[T], label: str) -> T:
        return self._rng.choice(items)


class _Probe(_TrialTable):
    """Goes no further than the call's first roll."""

    def play(self) -> None:
        self.supposing = self.out_of_turn
        with suppress(_Enough):
            self._perform(self._forecast.call)

    def roll(self, roll: Roll[R], label: str, by: Anyone | None = None) -> R:
        raise _Enough

    def pick(self, items: Sequence[T], label: str) -> T:
        raise _Enough

    def foresee(self, conclusion: Callable[[], object]) -> None:
        """What comes of a call later has no bearing on whether it is legal."""
