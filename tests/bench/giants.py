"""Scenes at the stated limits, where every character has the sheet whose odds cost the most."""

from contextlib import suppress
from dataclasses import replace
from itertools import cycle

from bot.rules.model import limits
from bot.rules.model.refusal import Refusal
from cogs import SYSTEMS
from tests.bench.yard import Party, fill
from tests.rules.game import Game

_HEAVY = {
    "deadlands": "Gunslinger, gatling, shotgun, dynamite",
    "necromunda": "Gunner, maxim (range 20/40, S4, D2, rapid fire 3)",
    "7thsea": "Fencing Master",
    "adnd": "Rock Giant",
}


def giant(system):
    """Two sides, packed into as few cars as will take them, on the longest train, in round 1."""
    game = Game(system)
    with suppress(Refusal):
        while len(game.scene.cars) < limits.CARS:
            game.do("gm car", do="add", kind=game.scene.cars[-1].kind)
    sheet = _HEAVY.get(system.key) or next(iter(system.ready_mades))
    game.add("Rider 0", sheet, side="Red")
    for number, side in zip(range(1, limits.CHARACTERS), cycle(["Blue", "Red"])):
        for spot in ({"car": game["Rider 0"].car, "zone": game["Rider 0"].zone.value}, {}):
            with suppress(Refusal):
                game.add(f"Rider {number}", sheet, side=side, **spot)
                break
    game.next_round()
    while game.question:
        game.answer(game.question.default)
    return game.scene


async def stocked_with_giants(rig, beside=None):
    """A giant scene of each system, in the server and under the GM of the party `beside`.

    Gives each one's party, its scene, and the name of someone who is up.
    """
    beside = beside or Party.at(rig.discord.add_channel())
    scenes, found = [giant(system) for system in SYSTEMS.values()], []
    for scene in scenes:
        party = replace(beside, channel=rig.discord.add_channel(beside=beside.channel))
        found.append((party, scene, (SYSTEMS[scene.system].up(scene) or scene.characters)[0].name))
    await fill(
        rig.database, lambda yard: [yard.start(party, scene) for party, scene, _ in found], rig.discord
    )
    return found
