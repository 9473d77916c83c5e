"""Holds a forecast to live play."""

from collections import Counter
from itertools import islice
from math import sqrt

from bot.rules.runtime import engine
from bot.rules.runtime.forecast import Forecast
from bot.rules.runtime.odds import odds
from bot.rules.text import secrecy

RUNS = 100
_RUNS_OF_A_CERTAINTY = 20
"""One run that ends in any other way is enough to fail it."""
_BRANCHES = 200


def near(chance, times, runs=RUNS):
    """Whether something that happened so many times could have that chance."""
    return abs(chance - times / runs) <= 4.5 * sqrt(chance * (1 - chance) / runs) + 2 / runs


def standing(system, scene):
    """Where everyone is, and how they are."""
    return tuple((system.where(scene, who), system.health(scene, who).text) for who in scene.characters)


def concludes_later(system, scene, call, caller, rng, monkeypatch):
    """Whether a call only starts something. Its system's own tests follow those to their end."""
    foreseen = []
    with monkeypatch.context() as patch:
        patch.setattr(engine.LiveTable, "foresee", lambda table, conclusion: foreseen.append(conclusion))
        engine.run_alone(system, scene, call, caller, rng)
    return bool(foreseen)


def assert_foretold(system, scene, call, caller, rng, runs=RUNS):
    """The odds' aim and outcomes, and the forecast's scenes, come as often as they do in live play."""
    ends = list(islice(Forecast(system, system.freeze(scene), call, caller).branches(), _BRANCHES + 1))
    if len(ends) == 1:
        runs = _RUNS_OF_A_CERTAINTY
    played = [engine.run_alone(system, scene, call, caller, rng) for _ in range(runs)]
    shown = odds(system, scene, call, caller)
    assert near(shown.aim or 0, sum(bool(one.achieved) for one in played), runs), call
    outcomes = Counter(secrecy.unveiled(what) for one in played for what in set(one.outcomes))
    if shown.outcomes_exact:
        assert outcomes.keys() <= shown.outcomes.keys(), call
    for what, chance in shown.outcomes.items():
        assert near(chance, outcomes[what], runs), (call, what)

    if len(ends) <= _BRANCHES:
        assert sum(end.chance for end in ends) == 1
        chances = Counter()
        for end in ends:
            chances[standing(system, end.scene)] += end.chance
        seen = Counter(standing(system, one.scene) for one in played)
        assert seen.keys() <= chances.keys(), call
        assert all(near(chance, seen[how], runs) for how, chance in chances.items()), call
