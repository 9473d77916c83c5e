"""Seeded games of Necromunda between the two ready-made crews, under one simple policy.

python -m tests.bench.necromunda_games [GAMES] [PRESET]
"""

import sys
from dataclasses import dataclass
from random import Random
from statistics import mean, quantiles

from bot.rules.files.scenario import preset_scene
from bot.rules.model.refusal import Refusal
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call
from bot.rules.runtime.table import Caller
from bot.rules.systems.necromunda import SYSTEM
from bot.rules.systems.necromunda.gangs import gangs, is_out, points
from bot.rules.systems.necromunda.muster import home

LONGEST = 200

POLICY = (
    ("run", {}),
    ("stand", {}),
    ("climb-back", {}),
    ("cargo", {}),
    ("coup-de-grace", {}),
    ("fight", {}),
    ("shoot", {}),
    ("move", {"to": "casket"}),
    ("reload", {}),
    ("done", {}),
)
"""A fighter takes the first of these that is legal."""


@dataclass
class Record:
    scene: object
    activations: int
    lost_to_hazards: int
    left_behind: int

    @property
    def winner(self):
        return next((gang for gang in gangs(self.scene) if f"to {gang.name}" in self.scene.result), None)


def act(scene, who, rng):
    for name, args in POLICY:
        try:
            return engine.run(SYSTEM, scene, [Call(name, who.id, args)], Caller(), rng)
        except Refusal:
            continue
    raise AssertionError(f"{who} is up, and can do nothing")


def hazard_victims(lines):
    """How many go Out of Action between a hazard's name and the end of its post."""
    texts = [line.text for line in lines]
    start = next((index for index, text in enumerate(texts) if text.startswith("Hazard: ")), len(texts))
    return sum(" is out of the battle." in text for text in texts[start:])


def play(seed, preset="default"):
    """The roll-off's winner takes the forward carriage, so each crew has it about half the time."""
    rng = Random(seed)
    scene = preset_scene(SYSTEM, preset, rng)
    for crew in list(SYSTEM.crews)[: 2 - len(gangs(scene))]:
        add = Call("character add", None, {"name": crew, "sheet": crew})
        scene = engine.run(SYSTEM, scene, [add], Caller(), rng).scene
    result = engine.run(SYSTEM, scene, [Call("gm next")], Caller(), rng)
    activations, lost, behind = 0, hazard_victims(result.lines), 0
    while not result.scene.result and result.scene.round < LONGEST:
        activations += result.scene.state.activation is None
        result = act(result.scene, SYSTEM.up(result.scene)[0], rng)
        lost += hazard_victims(result.lines)
        behind += sum(line.text.startswith("The train leaves ") for line in result.lines)
    return Record(result.scene, activations, lost, behind)


def report(records):
    def share(test):
        return f"{100 * mean(map(test, records)):.1f}%"

    def spread(values):
        cuts = quantiles(values, n=10)
        return f"median {cuts[4]:.0f}, 8 games in 10 from {cuts[0]:.0f} to {cuts[8]:.0f}, most {max(values)}"

    def average(count):
        return f"{mean(map(count, records)):.2f} a game"

    yield f"Games: {len(records)}, of which {sum(not one.scene.result for one in records)} did not end"
    yield f"Rounds: {spread([one.scene.round for one in records])}"
    yield f"Activations: {spread([one.activations for one in records])}"
    for car in sorted(home(records[0].scene, gang) for gang in gangs(records[0].scene)):
        wins = share(lambda one, car=car: bool(one.winner) and home(one.scene, one.winner) == car)
        yield f"Won from car {car}: {wins}"
    yield f"Drawn: {share(lambda one: not one.winner)}"
    for crew in SYSTEM.crews:
        yield f"Won by {crew}: {share(lambda one, crew=crew: bool(one.winner) and one.winner.name == crew)}"
    yield f"Points: {average(lambda one: sum(points(one.scene, gang) for gang in gangs(one.scene)))}"
    yield f"Cargo thrown: {average(lambda one: sum(gang.cargo for gang in gangs(one.scene)))}"
    yield f"Fighters lost: {average(lambda one: sum(map(is_out, one.scene.characters)))}"
    yield f"  taken out by a hazard: {average(lambda one: one.lost_to_hazards)}"
    yield f"  left behind: {average(lambda one: one.left_behind)}"


def main(games="1000", preset="default"):
    print(*report([play(seed, preset) for seed in range(int(games))]), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
