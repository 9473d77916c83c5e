"""Setting a scene up to be played with no GM."""

from collections.abc import Sequence
from random import Random

from bot.rules.gm import roster
from bot.rules.gm.gm_actions import change_option
from bot.rules.model import options
from bot.rules.model.scene import AnyScene
from bot.rules.runtime import engine
from bot.rules.runtime.actions import Call, Value
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.text.names import fold
from bot.rules.train import briefing

Member = dict[str, Value]
"""One of a scene's cast, as the options of `/character add`."""


def without_a_gm(system: AnySystem, scene: AnyScene) -> AnyScene:
    """A copy in which turns are strict, a win ends the game, and the bot plays whoever has no player."""
    scene = system.copy(scene)
    change_option(system, scene, options.TURNS.name, "strict")
    scene.ends_on_win = True
    for who in scene.characters:
        if who.owner is None:
            who.auto = True
    return scene


def empty_places(scene: AnyScene) -> list[Member]:
    """The members of the scene's cast whose place no player has taken.

    Each player takes that of the member whom their character is named after, or else the first that is left.
    """
    cast = briefing.cast(scene)
    players = {who.owner: fold(who.name) for who in scene.characters if who.owner is not None}.values()
    left = [member for member in cast if fold(str(member["name"])) not in players]
    return left[max(0, len(players) - (len(cast) - len(left))) :]


def fill(system: AnySystem, scene: AnyScene, members: Sequence[Member], rng: Random) -> engine.Result:
    """Add them where the players start, played by the bot."""
    filled = engine.Result(system.copy(scene))
    for member in members:
        first_new = len(filled.scene.characters)
        name = roster.free_name(filled.scene, str(member["name"]), gm=True)
        joining = Call(roster.add.name, None, {**member, "name": name})
        result = engine.run(system, filled.scene, [joining], Caller(), rng)
        filled.scene = result.scene
        filled.lines += result.lines
        for who in filled.scene.characters[first_new:]:
            who.auto = True
    return filled
