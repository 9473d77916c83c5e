"""Exact odds with nothing cached: every system's actions, and the dice under them beside icepool's."""

import gc
import sys
from bisect import bisect_right
from dataclasses import dataclass
from functools import partial
from random import Random
from statistics import median

import icepool

from bot.play.workers.jobs import Job
from bot.play.workers.turns import QUICK
from bot.rules.model.scene import Character
from bot.rules.runtime.engine import actions_by_name
from bot.rules.runtime.menu import menu
from bot.rules.runtime.odds import odds
from bot.rules.runtime.rolls import Dice
from bot.rules.systems.deadlands import rolls as deadlands
from bot.rules.systems.seventh_sea import rolls as seventh_sea
from cogs import SYSTEMS
from tests.bench.findings import Finding, cpu_seconds, ms
from tests.rules.playing import caller_for, play, populated

GOAL_SECONDS, GOAL_TIMES = 0.025, 5
_GAMES, _STEPS, _EVERY = 8, 60, 6
_ATTACKS = 100
_SUSPECTS, _REPEATS = 8, 5


def _caches():
    """Every bounded cache in the rules. The unbounded ones hold what is declared, not what is worked out."""
    modules = [module for name, module in sys.modules.items() if name.startswith("bot.rules")]
    found = {one for module in modules for one in vars(module).values() if hasattr(one, "cache_info")}
    return [one for one in found if one.cache_info().maxsize]


_CACHES = _caches()


def cold(work, *args):
    for cache in _CACHES:
        cache.cache_clear()
    return cpu_seconds(work, *args)


def situations(system):
    """From seeded games, half of them begun at speed: one way to take each action in someone's menu."""
    for seed in range(_GAMES):
        game, rng = populated(system, seed), Random(seed)
        if seed % 2:
            game.do("gm speed", to=system.speeds[:61][-1])
        for step, _ in enumerate(play(game, _STEPS, rng)):
            if step % _EVERY or game.question:
                continue
            for who in rng.sample(game.scene.characters, min(2, len(game.scene.characters))):
                for moves in menu(system, game.scene, caller_for(who), who, supposing=True):
                    if moves[0].action.odds:
                        yield system, game.scene, rng.choice(moves).call, caller_for(who)


def _actions(system):
    """An attack is whatever can be aimed at someone. Everything else counts as a stunt."""
    stunts, attacks = [], []
    for case in situations(system):
        options = actions_by_name(system)[case[2].name].parameters.values()
        (attacks if any(option.kind is Character for option in options) else stunts).append(case)
    worst, exact, figure = _slowest(stunts)
    goal = f"exact, in at most {GOAL_SECONDS * 1e3:.0f} ms"
    yield Finding(f"{system.title}, {len(stunts)} stunts", figure, "", goal, exact and worst <= GOAL_SECONDS)
    if attacks:
        sampled = Random(0).sample(attacks, min(len(attacks), _ATTACKS))
        yield Finding(
            f"{system.title}, {len(sampled)} attacks, within a request's budget",
            _slowest(sampled, _budgeted)[-1],
        )


def _budgeted(*case):
    return Job(partial(odds, *case), QUICK).run()


def _slowest(cases, odds=odds):
    """The slowest few are timed again, so that a stray garbage collection does not pick the winner."""
    worked = []
    times = [cold(lambda case=case: worked.append(odds(*case))) for case in cases]
    suspects = [cases[index] for index in sorted(range(len(cases)), key=times.__getitem__)[-_SUSPECTS:]]
    worst, name = max((median(cold(odds, *case) for _ in range(_REPEATS)), case[2].name) for case in suspects)
    estimated = sum(not chances.outcomes_exact for chances in worked)
    exactness = f"{estimated} estimated" if estimated else "all exact"
    return worst, not estimated, f"slowest {ms(worst)} ({name}), median {ms(median(times))}, {exactness}"


@dataclass(frozen=True)
class Rivals:
    """Two ways to the same list of chances."""

    name: str
    ours: object
    theirs: object


def _die(sides):
    """Made afresh, since icepool keeps its results on the die."""
    return icepool.Die(range(1, sides + 1))


def _exploding(sides, top):
    """Just deep enough to be exact under `top`."""
    return _die(sides).explode(depth=(top - 1) // sides)


def _bands(die, marks):
    return list(die.map(lambda total: bisect_right(marks, total)).probabilities())


def _trait(sides, tn):
    def theirs():
        # Two 1s are a Critical Failure, and a band of their own.
        return _bands(icepool.highest(_exploding(sides, tn + 4), _exploding(6, tn + 4)), (2, tn, tn + 4))

    roll = deadlands.TraitRoll(sides, True, 0, tn, (tn + 4,))
    return Rivals(f"d{sides} and a wild die", lambda: list(roll.chances().values()), theirs)


def _damage(count, sides, marks):
    roll = deadlands.Pool(((count, sides),), 0, marks)
    return Rivals(
        f"{roll} acing",
        lambda: list(roll.chances().values()),
        lambda: _bands(count @ _exploding(sides, marks[-1] - count + 1), marks),
    )


def _keep(rolled, kept, tn):
    pool = seventh_sea.Pool(rolled, kept)
    return Rivals(
        f"{pool} against {tn}",
        lambda: pool.between([tn]),
        lambda: _bands(_exploding(10, tn - kept + 1).highest(rolled, kept), [tn]),
    )


def _plain(count, sides):
    dice = Dice(count, sides)
    return Rivals(
        str(dice), lambda: list(dice.chances().values()), lambda: list((count @ _die(sides)).probabilities())
    )


_DISTRIBUTIONS = (
    _trait(8, 7),
    _damage(3, 8, (6, 10, 14, 18, 22, 26)),
    _damage(6, 6, (10, 14, 18, 22, 26)),
    _keep(5, 3, 20),
    _keep(10, 5, 40),
    _plain(3, 6),
)


def _distribution(rivals):
    def theirs():
        icepool.evaluator.sum_evaluator._cache = {}
        return cpu_seconds(rivals.theirs)

    equal = rivals.ours() == rivals.theirs()
    mine, other = map(median, zip(*((cold(rivals.ours), theirs()) for _ in range(21)), strict=True))
    return Finding(
        rivals.name,
        f"{mine * 1e6:.0f} µs, {other / mine:.1f}x as fast, {'equal' if equal else 'NOT EQUAL'}",
        f"{other * 1e6:.0f} µs for icepool",
        f"equal, and at least {GOAL_TIMES}x",
        equal and other >= GOAL_TIMES * mine,
    )


def measure():
    gc.collect()
    for system in SYSTEMS.values():
        yield from _actions(system)
    yield from map(_distribution, _DISTRIBUTIONS)
