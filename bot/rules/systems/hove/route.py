"""How the shared objectives and things read a measured line. All of it is a house rule."""

from types import MappingProxyType

from bot.rules.model.rulings import Ruling
from bot.rules.runtime.hooks.route import RouteRules
from bot.rules.runtime.hooks.things import Chore, Cover, ThingRules
from bot.rules.systems.hove import line
from bot.rules.systems.hove.measures import length_text
from bot.rules.systems.hove.rolls import MOST_CHANGE
from bot.rules.systems.hove.sheet import Sheet
from bot.rules.systems.hove.state import Scene, State, moving


class MeasuredLine(RouteRules[Sheet, State]):
    own_line = True
    uncouples = False
    unit = "cm"
    braking = MOST_CHANGE

    def covered(self, scene: Scene, speed: int) -> int:
        return speed

    def backing(self, scene: Scene) -> bool:
        return scene.state.reversing

    def standing(self, scene: Scene) -> bool:
        return not moving(scene)

    def position(self, scene: Scene) -> int:
        return line.train(scene).high

    def length_text(self, scene: Scene, distance: int) -> str:
        return length_text(scene, distance)


class Things(ThingRules[Sheet, State]):
    chores = MappingProxyType(
        {
            Chore.PICK: Ruling("Skill", 5),
            Chore.FORCE: Ruling("Figures"),
            Chore.BLOW: Ruling("Skill", 3, failure="lose 1 figure"),
            Chore.FIRE: Ruling("Skill", 2, success="4 dice of fire on 5+"),
            Chore.JUMP: Ruling("Skill"),
        }
    )
    safe_modifier = -1
    cover = MappingProxyType({Cover.MEDIUM: -1, Cover.HEAVY: -2})
