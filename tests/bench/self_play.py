"""Self-play on every `/play` scene: who wins at each difficulty, against random play, and how fast.

It takes a long while, so `make bench` leaves it out. HIGHBALL_GAMES sets the games for each scene and system,
and HIGHBALL_SCENES keeps to the scenes whose `system:preset` starts with one of its words.
"""

import gc
import os
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from random import Random
from statistics import median
from time import process_time

from bot.rules.autoplay import chooser, simulation
from bot.rules.autoplay.outlook import caller_for
from bot.rules.files.scenario import DIFFICULTIES, preset_scene
from bot.rules.runtime.catalogue import playable
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.runtime.menu import moves
from cogs import SYSTEMS
from tests.bench.findings import Finding, ms
from tests.rules.autoplay.test_every_system import SCENES

GAMES = int(os.environ.get("HIGHBALL_GAMES", "400"))
WANTED = dict(zip(DIFFICULTIES, (0.8, 0.55, 0.3), strict=True))
EACH = -(-GAMES // len(WANTED))
"""A scene's games are shared among its difficulties."""
ABOUT = 0.1


def at_random(system, scene, who, rng):
    """Any legal action, and then any legal way to take it. Conceding, which asks first, is left out."""
    for action in rng.sample(playable(system), len(playable(system))):
        legal = moves(system, scene, caller_for(who), who, action)
        if legal := [move for move in legal if not move.cost(scene)]:
            return Plan(rng.choice(legal).call)
    return None


def at_difficulty(key, preset, difficulty):
    """The same games as `highball simulate` plays, with the CPU time of each decision."""
    system, seconds = SYSTEMS[key], []

    def timed(*args):
        start = process_time()
        plan = chooser.choose(*args)
        seconds.append(process_time() - start)
        return plan

    scene = preset_scene(system, preset, Random(0), difficulty)
    games = (simulation.play_out(system, scene, rng, timed) for rng in islice(simulation.seeded(0), EACH))
    total = simulation.tally(system, scene, games)
    return total.wins.get(scene.players.side, 0) / EACH, total, seconds


def against_random(key, preset, games):
    """The chooser takes the players' side in every other game, and the other side in the rest."""
    system, results = SYSTEMS[key], Counter()
    scene = preset_scene(system, preset, Random(0))
    for number, rng in enumerate(islice(simulation.seeded(0), games)):
        as_party, dice = number % 2 == 0, Random(number)

        def choose(system, now, who, as_party=as_party, dice=dice):
            careful = (who.side == scene.players.side) == as_party
            return chooser.choose(system, now, who) if careful else at_random(system, now, who, dice)

        winner = simulation.play_out(system, scene, rng, choose).winner
        results[as_party] += bool(winner) and (winner == scene.players.side) == as_party
    return results


def measure():
    chosen = tuple(os.environ.get("HIGHBALL_SCENES", "").split() or [""])
    scenes = [scene for scene in SCENES if ":".join(scene).startswith(chosen)]
    count, seconds = Counter(key for key, _ in scenes), defaultdict(list)
    # As in the bot's workers. Otherwise the worst decision is whichever one a search of all loaded code hits.
    with ProcessPoolExecutor(initializer=gc.freeze) as pool:
        played = {
            (*scene, level): pool.submit(at_difficulty, *scene, level) for scene in scenes for level in WANTED
        }
        each = {key: 2 * -(-GAMES // (2 * number)) for key, number in count.items()}
        random = {scene: pool.submit(against_random, *scene, each[scene[0]]) for scene in scenes}
        for (key, preset, level), future in played.items():
            share, total, took = future.result()
            seconds[key] += took
            failures, rounds = total.failures.total(), total.median_rounds
            yield Finding(
                f"{key}:{preset}, {level}",
                f"the party wins {share:.0%}, median {rounds:g} rounds, "
                f"{total.unfinished} unfinished, {failures} failures in {EACH} games",
                goal=f"{WANTED[level]:.0%} within {ABOUT * 100:.0f} points, "
                "4 to 10 rounds, none unfinished or failed",
                holds=abs(share - WANTED[level]) <= ABOUT
                and 4 <= rounds <= 10
                and not total.unfinished + failures,
            )
        for key, took in seconds.items():
            wins = sum((future.result() for scene, future in random.items() if scene[0] == key), Counter())
            games = each[key] * count[key]
            yield Finding(
                f"{key} against random legal play",
                f"wins {wins.total() / games:.0%} of {games} games "
                f"({2 * wins[True] / games:.0%} as the party)",
                goal="90%",
                holds=wins.total() >= 0.9 * games,
            )
            yield Finding(
                f"A decision in {key}",
                f"median {ms(median(took))}, worst {ms(max(took))} of {len(took):,}",
                goal="median 20 ms, worst 150 ms",
                holds=median(took) <= 0.02 and max(took) <= 0.15,
            )
