"""Weighing a call by the scenes that it may lead to. It looks one action ahead, and no further."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random

from bot.rules.autoplay.outlook import Outlook
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Call
from bot.rules.runtime.forecast import Branch
from bot.rules.train import getaway, sides, things

MOST_CALLS = 4
"""How many legal calls are weighed for one decision."""
_EXACT_BRANCHES = 12
_SLIM = 0.01
"""A branch as unlikely as this is a sign that there are too many to follow."""
_SAMPLES = 14
_CARRIER = 2.0
"""How many times more it matters what happens to someone who carries loot."""
_HELPLESS = 0.4
_PER_POINT_OF_MODIFIER = 0.04

Bonus = Callable[[AnyScene], float]
"""What a resulting scene is worth besides who is standing in it: progress on a job, say."""


def ranked(outlook: Outlook, calls: Iterable[Call], bonus: Bonus | None = None) -> list[tuple[float, Call]]:
    """The first few legal calls with the gain to expect of each, best first. Ties keep their order."""
    legal = islice(filter(outlook.is_legal, calls), MOST_CALLS)
    return sorted(((gain(outlook, call, bonus), call) for call in legal), key=lambda pair: -pair[0])


def best(outlook: Outlook, calls: Iterable[Call]) -> list[tuple[float, Call]]:
    """The best legal attack, if there is one. Those that the system can estimate are all weighed."""
    guesses = [(outlook.tactician.estimate(outlook.scene, outlook.who, call), call) for call in calls]
    known = sorted(((guess, call) for guess, call in guesses if guess is not None), key=lambda pair: -pair[0])
    found = [
        *islice((pair for pair in known if outlook.is_legal(pair[1])), 1),
        *ranked(outlook, (call for guess, call in guesses if guess is None)),
    ]
    return sorted(found, key=lambda pair: -pair[0])[:1]


def gain(outlook: Outlook, call: Call, bonus: Bonus | None = None) -> float:
    """How much better off their side can expect to be, counted in unhurt fighters."""
    before = bonus(outlook.scene) if bonus else 0
    return sum(
        float(end.chance) * (_change(outlook, end.scene) + (bonus(end.scene) - before if bonus else 0))
        for end in _ends(outlook, call)
    )


def _ends(outlook: Outlook, call: Call) -> Iterable[Branch]:
    """Samples come from a generator of their own, with one seed, so that like calls meet like dice."""
    forecast, exact = outlook.forecast(call), []
    for end in forecast.branches():
        exact.append(end)
        if len(exact) > _EXACT_BRANCHES or end.chance < _SLIM:
            return forecast.samples(_SAMPLES, Random(outlook.scene.round))
    return exact


def _change(outlook: Outlook, after: AnyScene) -> float:
    total = 0.0
    for was, now in _changed(outlook.scene, after):
        weight = _CARRIER if things.carried(outlook.scene, was) else 1
        difference = _worth(outlook, after, now) - _worth(outlook, outlook.scene, was)
        total += weight * (-difference if sides.are_foes(outlook.who, was) else difference)
    return total


def _changed(before: AnyScene, after: AnyScene) -> Iterator[tuple[Anyone, Anyone]]:
    now = {who.id: who for who in after.characters}
    return ((was, now[was.id]) for was in before.characters if now.get(was.id, was) != was)


def _worth(outlook: Outlook, scene: AnyScene, who: Anyone) -> float:
    if not (outlook.system.able(scene, who) or getaway.has_escaped(who)):
        return 0
    hampered = max(_HELPLESS, 1 + _PER_POINT_OF_MODIFIER * who.condition_modifier)
    share = _HELPLESS if conditions.helpless(outlook.system, who) else hampered
    return share * outlook.tactician.worth(scene, who)
