"""The bot against the scripted policy of necromunda_games, with the crews swapped every game.

It takes a few minutes, so `make self-play` runs it. HIGHBALL_GAMES sets the games for each preset.
"""

import os
from collections import Counter
from random import Random
from statistics import median
from time import process_time

from bot.rules.autoplay import chooser, simulation
from bot.rules.autoplay.outlook import Outlook
from bot.rules.files.scenario import preset_scene
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.runtime.table import Caller
from bot.rules.systems.necromunda import SYSTEM
from tests.bench.findings import Finding, ms
from tests.bench.necromunda_games import POLICY

GAMES = int(os.environ.get("HIGHBALL_GAMES", "400"))
CREWS = ("Sump Rats", "Slag Hounds")
GOALS = {"even-odds": 0.65, "default": 0.55}


def scripted(system, scene, who):
    outlook = Outlook(system, scene, who)
    return next(Plan(call) for name, args in POLICY if outlook.is_legal(call := Call(name, who.id, args)))


def play(seed, preset, bots_crew, timings):
    """Neither side chooses its carriage: the roll-off's winner takes the forward one."""

    def choose(system, scene, who):
        if who.side != bots_crew:
            return scripted(system, scene, who)
        started = process_time()
        plan = chooser.choose(system, scene, who)
        timings.append(process_time() - started)
        return plan

    rng = Random(seed)
    scene = preset_scene(SYSTEM, preset, rng)
    for call in (*(Call("character add", None, {"name": crew}) for crew in CREWS), Call("gm next")):
        scene = engine.run(SYSTEM, scene, [call], Caller(), rng).scene
    return simulation.play_out(SYSTEM, scene, rng, choose)


def contest(games, preset):
    """How the games went for the bot, how long they ran, and the CPU seconds of each of its decisions."""
    results, rounds, timings = Counter(), [], []
    for number in range(games):
        crew = CREWS[number % 2]
        game = play(number // 2, preset, crew, timings)
        results[{crew: "won", "": "drawn", None: "unfinished"}.get(game.winner, "lost")] += 1
        results["failures"] += len(game.failures)
        rounds.append(game.scene.round)
    return results, rounds, timings


def measure():
    for preset, goal in GOALS.items():
        results, rounds, timings = contest(GAMES, preset)
        yield Finding(
            f"Necromunda against the scripted policy, {preset}",
            f"wins {results['won'] / GAMES:.1%} of {GAMES} games and draws {results['drawn']}, "
            f"median {median(rounds):g} rounds, {results['unfinished']} unfinished, "
            f"{results['failures']} failures; "
            f"a decision: median {ms(median(timings))}, worst {ms(max(timings))}",
            goal=f"{goal:.0%}",
            holds=results["won"] >= goal * GAMES and not results["unfinished"] + results["failures"],
        )
