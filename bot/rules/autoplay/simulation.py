"""Whole games in which everyone plays themselves: who wins, how fast, and what takes people out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import count, islice
from random import Random
from statistics import median

from bot.rules.autoplay import driver, party
from bot.rules.gm import rounds
from bot.rules.model.events import Line, Style
from bot.rules.model.refusal import Refusal
from bot.rules.model.rulings import surrendered
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import actions_by_name
from bot.rules.runtime.odds import percent
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text.wording import counted, listed
from bot.rules.train import getaway, sides

MOST_ROUNDS = 40
"""A game that has run this many more rounds is counted as unfinished."""
_RUNS_A_ROUND = 20
_NO_SIDE = {True: "The GM's characters", False: "The players"}


@dataclass
class Game:
    """One game, played to its end or to the limit."""

    scene: AnyScene
    winner: str | None = None
    """Empty for a draw, and None if it did not finish."""
    lines: list[Line] = field(default_factory=list)
    casualties: Counter[str] = field(default_factory=Counter)
    """By what took them out."""
    failures: list[Exception] = field(default_factory=list)


@dataclass
class Tally:
    wins: dict[str, int]
    draws: int = 0
    unfinished: int = 0
    rounds: list[int] = field(default_factory=list)
    """The length of each game."""
    casualties: Counter[str] = field(default_factory=Counter)
    failures: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return len(self.rounds)

    @property
    def median_rounds(self) -> float:
        return median(self.rounds) if self.rounds else 0

    def add(self, game: Game) -> None:
        if game.winner:
            self.wins[game.winner] = self.wins.get(game.winner, 0) + 1
        self.draws += game.winner == ""
        self.unfinished += game.winner is None
        self.rounds.append(game.scene.round)
        self.casualties += game.casualties
        self.failures.update(map(repr, game.failures))

    def lines(self) -> list[str]:
        """For a GM to read."""
        results = {**self.wins, "Draws": self.draws, "Unfinished": self.unfinished}
        shares = (
            f"{name}: {percent(Fraction(times, self.games))}"
            for name, times in results.items()
            if times or name in self.wins
        )
        causes = (f"{cause} ({times / self.games:.1f})" for cause, times in self.casualties.most_common(5))
        return [
            f"{counted(self.games, 'game')}, with everyone played by the bot.",
            " · ".join(shares),
            f"Rounds: median {self.median_rounds:g}, from {min(self.rounds)} to {max(self.rounds)}.",
            f"Taken out, in an average game, by {listed(causes)}."
            if self.casualties
            else "Nobody is taken out.",
        ]


def simulate(system: AnySystem, scene: AnyScene, games: int, seed: int = 0) -> Tally:
    return tally(system, scene, (play_out(system, scene, rng) for rng in islice(seeded(seed), games)))


def seeded(seed: int) -> Iterator[Random]:
    """A generator for each game, so that any one of them can be played again alone."""
    return (Random(f"{seed}/{number}") for number in count())


def tally(system: AnySystem, scene: AnyScene, games: Iterable[Game]) -> Tally:
    """Stop `games` early to keep within a budget. Every side is listed, even one that never wins."""
    total = Tally(dict.fromkeys(map(_side_name, ready(system, scene, Random(0)).characters), 0))
    for game in games:
        total.add(game)
    return total


def ready(system: AnySystem, scene: AnyScene, rng: Random) -> AnyScene:
    """The scene with the party's empty places filled, if it has yet to start, and everyone on auto."""
    scene = party.without_a_gm(system, scene)
    scene = party.fill(system, scene, [] if scene.round else party.empty_places(scene), rng).scene
    for who in scene.characters:
        who.auto = True
    if len(set(map(sides.camp, scene.characters))) < 2 and not scene.objectives:
        raise Refusal("There is nothing to simulate: the scene needs two sides, or an objective.")
    return scene


def play_out(system: AnySystem, scene: AnyScene, rng: Random, choose: driver.Choose | None = None) -> Game:
    game = Game(ready(system, scene, rng))
    last = game.scene.round + MOST_ROUNDS
    for _ in range(MOST_ROUNDS * _RUNS_A_ROUND):
        game.winner = _winner(system, game.scene)
        if game.winner is not None or game.scene.round >= last:
            break
        if driver.waiting(system, game.scene):
            running = driver.Driver(system, game.scene, rng, choose=choose)
            for call, result in running.play():
                _keep(system, game, call, result)
            game.lines += running.run.lines
            game.failures += running.run.failures
        else:
            result = engine.run(system, game.scene, [call := Call(rounds.next_round.name)], Caller(), rng)
            _keep(system, game, call, result)
            game.lines += result.lines
    return game


def _keep(system: AnySystem, game: Game, call: Call, result: engine.Result) -> None:
    before, game.scene = game.scene, result.scene
    for who in game.scene.characters:
        was = before.character(who.id)
        dropped = was and was != who and system.able(before, was) and not system.able(game.scene, who)
        if dropped and not getaway.has_escaped(who):
            game.casualties[_cause(system, game.scene, call, who, result.lines)] += 1


def _cause(system: AnySystem, scene: AnyScene, call: Call, victim: Anyone, lines: list[Line]) -> str:
    """The hazard that came before the last word of them, or else the action that was being played."""
    last_word = max((number for number, line in enumerate(lines) if victim.name in line.text), default=0)
    if any(line.style is Style.HAZARD for line in lines[:last_word]) and scene.hazard:
        return scene.hazard
    if not system.health(scene, victim).down:
        return "giving up" if surrendered(victim) else "being left behind"
    actor, action = scene.character(call.who), actions_by_name(system)[call.name]
    if not actor or action.passes or action.gm:
        return "the round's fighting"
    return f"their own {action.name}" if actor is victim else actor.group or actor.name


def _winner(system: AnySystem, scene: AnyScene) -> str | None:
    """Where no objective or rule decides it, the last side in the fight wins."""
    if scene.ending or scene.result:
        return scene.winner
    standing = {_side_name(who) for who in scene.characters if system.able(scene, who)}
    if scene.objectives or len(standing) > 1:
        return None
    return next(iter(standing), "")


def _side_name(who: Anyone) -> str:
    return who.side or _NO_SIDE[who.owner is None]
