"""How long the Act menu takes to build, with every chance on it, in a scene at the limit."""

from contextlib import suppress
from itertools import cycle
from random import Random

from bot.play.context import Participant, RequestContext
from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from bot.store.records import Running, Seat, Train
from bot.ui.choices.menus import Actor, action_menu
from cogs import SYSTEMS
from tests.bench.findings import Finding, ms
from tests.bench.odds import cold
from tests.rules.game import Game

_ROUNDS = 3


def crowded(system, size):
    """Two sides of ready-mades, spread along the train."""
    game, rng = Game(system), Random(1)
    for number, sheet in zip(range(size), cycle(system.ready_mades)):
        options = {"side": ("Red", "Blue")[number % 2]}
        for spot in ({"car": rng.randint(1, len(game.scene.cars))}, {}):
            with suppress(Refusal):
                game.add(f"Rider {number}", sheet, **options, **spot)
                break
    return game


def _slowest(system, size):
    game, worst = crowded(system, size), 0
    for _ in range(_ROUNDS):
        game.next_round()
        while game.question:
            game.answer(game.question.default)
        train = Train(1, 1, 1, system, game.scene, Running([Seat(1, 1, gm=True)]))
        for who in (system.up(game.scene) or game.scene.characters)[:2]:
            actor = Actor(Participant(train, RequestContext(1, 1, 1, 1)), [who])
            worst = max(worst, min(cold(action_menu, actor) for _ in range(2)))
    return f"{ms(worst)} with {len(game.scene.characters)} characters"


def measure():
    for system in SYSTEMS.values():
        yield Finding(system.title, f"{_slowest(system, 10)}, {_slowest(system, limits.CHARACTERS)}")
