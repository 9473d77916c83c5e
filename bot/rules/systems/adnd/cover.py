"""What walls and windows do to missiles and spells. All of it is house rules."""

from bot.rules.model import options
from bot.rules.runtime.hooks.things import Cover as Shelter
from bot.rules.systems.adnd import ways
from bot.rules.systems.adnd.plans import Cover
from bot.rules.systems.adnd.state import Scene
from bot.rules.train import walls
from bot.rules.train.walls import Placed, Sight

OPTION = options.choice(
    "walls",
    "Whether cars give cover and block sight. Auto: in a scene with a route or goals",
    "auto",
    "on",
    "off",
)
PENALTIES = {Shelter.LIGHT: -2, Shelter.MEDIUM: -4, Shelter.HEAVY: -7}


class _Stock:
    car_kinds = ways.CAR_KINDS


def _sight(scene: Scene, one: Placed, other: Placed) -> Sight:
    setting = OPTION(scene)
    if setting == "off" or (setting == "auto" and not (scene.route or scene.objectives)):
        return Sight(Shelter.NONE)
    return walls.sight(_Stock(), scene, one, other)


def can_see(scene: Scene, one: Placed, other: Placed) -> bool:
    return not _sight(scene, one, other).blocked


def against(scene: Scene, shooter: Placed, target: Placed, named: Cover | None = None) -> tuple[int, str]:
    """The penalty to hit, with what it is for."""
    if named:
        return PENALTIES.get(Shelter[named.name], 0), f"{named} cover"
    sight = _sight(scene, shooter, target)
    return PENALTIES.get(sight.cover, 0), f"cover ({sight.why})"
