"""Taking the bot's turns: one decision and one ordinary call at a time, until someone else is needed."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from random import Random

from bot.rules.autoplay import chooser, steps
from bot.rules.autoplay.outlook import caller_for
from bot.rules.gm import gm_actions
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.train import sides

CALLS_A_TURN = 40
"""A character who has made this many calls in one run passes. Setting up a whole gang takes the most."""
CALLS_A_RUN = 120
"""A longer run is cut here, and the next one carries on."""

Choose = Callable[[AnySystem, AnyScene, Anyone], Plan | None]


@dataclass
class Run(engine.Result):
    """All that a run of the bot's turns came to."""

    failures: list[Exception] = field(default_factory=list)
    """Each one made somebody pass, and is worth logging."""
    released: list[int] = field(default_factory=list)
    """The ids of those whose standing order has ended, and who now need their player."""


class Stuck(Exception):
    """A character's choices would never end their turn."""


def waiting(system: AnySystem, scene: AnyScene) -> bool:
    """Whether the bot has something to do now."""
    if scene.result or not any(who.auto or who.order for who in scene.characters):
        return False
    return bool(_ambusher(system, scene) or _next_up(system, scene, ()))


def everyone_acted(system: AnySystem, scene: AnyScene) -> bool:
    """Whether nobody has anything left to do before the next round."""
    return not (scene.result or _ambusher(system, scene) or system.tactician.due(scene))


def play_run(
    system: AnySystem,
    scene: AnyScene,
    rng: Random,
    *,
    standing_in: Collection[int] = (),
    passing: Collection[int] = (),
) -> Run:
    """Play until it is a person's turn, a person is asked something, or the round or the game is over.

    For this run, the bot also plays those in `standing_in`, and ends the turns of those in `passing`.
    """
    driver = Driver(system, scene, rng, standing_in=standing_in, passing=passing)
    for _ in driver.play():
        pass
    return driver.run


class Driver:
    def __init__(
        self,
        system: AnySystem,
        scene: AnyScene,
        rng: Random,
        *,
        standing_in: Collection[int] = (),
        passing: Collection[int] = (),
        choose: Choose | None = None,
    ) -> None:
        self.run = Run(scene)
        self._system, self._rng, self._choose = system, rng, choose or chooser.choose
        self._also, self._passing = {*standing_in, *passing}, passing
        self._calls: Counter[int] = Counter()
        self._explained: set[int] = set()
        self._positions: set[bytes] = set()

    def play(self) -> Iterator[tuple[Call, engine.Result]]:
        """Each call as it is played, with its own result. `run` gathers them all."""
        run, start = self.run, self.run.scene
        for _ in range(CALLS_A_RUN):
            scene = run.scene
            if run.pending or scene.result or scene.round != start.round or scene.ending != start.ending:
                return
            if who := _ambusher(self._system, scene):
                yield self._play(Call(gm_actions.reveal.name, who.id), Caller())
            elif who := _next_up(self._system, scene, self._also):
                yield self._take_turn(who)
            else:
                return

    def _take_turn(self, who: Anyone) -> tuple[Call, engine.Result]:
        try:
            if who.id not in self._passing and not who.hidden and (plan := self._decide(who)):
                return self._follow(plan, who)
        except Exception as failure:  # Whatever went wrong, the game must go on.
            self.run.failures.append(failure)
        return self._pass(who)

    def _decide(self, who: Anyone) -> Plan | None:
        position = self._system.freeze(self.run.scene)
        self._calls[who.id] += 1
        if position in self._positions or self._calls[who.id] > CALLS_A_TURN:
            raise Stuck(f"{self._system.title}: a turn went round in circles")
        self._positions.add(position)
        return self._choose(self._system, self.run.scene, who)

    def _follow(self, plan: Plan, who: Anyone) -> tuple[Call, engine.Result]:
        """Only their first reason in a run is told. A plan may be refused over something hidden."""
        told = len(self.run.lines)
        try:
            played = self._play(plan.call, caller_for(who))
        except Refusal:
            if not any(one.hidden for one in self.run.scene.characters):
                raise
            return self._pass(who)
        if plan.reason and who.id not in self._explained:
            self._explained.add(who.id)
            self.run.lines.insert(told, Line(f"{who} {plan.reason}.", Style.NOTE))
        if plan.call.name == steps.end_order.name and not (who.auto or plan.call.args["then"]):
            self.run.released.append(who.id)
        return played

    def _pass(self, who: Anyone) -> tuple[Call, engine.Result]:
        """Someone who cannot even pass is handed back to be played by hand, so that nothing spins."""
        before = self.run.scene
        try:
            if call := self._system.tactician.end_turn(before, who):
                played = self._play(call, Caller(bot=True) if who.hidden else caller_for(who))
                if self.run.pending or self.run.scene != before:
                    return played
            raise Stuck(f"{self._system.title}: a turn could not be ended")
        except Exception as failure:
            self.run.failures.append(failure)
        self._also.discard(who.id)
        self.run.released.append(who.id)
        return self._play(Call(steps.set_auto.name, who.id, {"on": False}), Caller())

    def _play(self, call: Call, caller: Caller) -> tuple[Call, engine.Result]:
        run = self.run
        result = engine.run(self._system, run.scene, [call], caller, self._rng)
        run.scene, run.pending = result.scene, result.pending
        run.lines += result.lines
        return call, result


def _next_up(system: AnySystem, scene: AnyScene, also: Collection[int]) -> Anyone | None:
    return next((who for who in system.tactician.due(scene) if who.auto or who.order or who.id in also), None)


def _ambusher(system: AnySystem, scene: AnyScene) -> Anyone | None:
    """Someone hidden, on auto, whose moment has come."""
    for who in scene.characters if scene.round else ():
        if who.hidden and who.auto and system.able(scene, who):
            foes = (foe for foe in sides.foes(who, scene.seen()) if system.able(scene, foe))
            if any(system.tactician.springs(scene, who, foe) for foe in foes):
                return who
    return None
