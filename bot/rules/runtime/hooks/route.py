"""How a system's train covers a route, and what the features on it do."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Generic

from bot.rules.model.route import Terrain
from bot.rules.model.scene import Hazard, Scene, SheetT, StateT
from bot.rules.runtime.actions import Action
from bot.rules.text.wording import counted


class RouteRules(Generic[SheetT, StateT]):
    """A system's `route_rules`. These defaults count yards, at a speed in mph."""

    seconds = 6
    """The length of a round."""
    unit = "yard"
    braking = 10
    """The speed that a driver can count on shedding in a round."""
    coasting = 10
    """The speed that the system's own rules take off loose cars each round."""
    grade = 5
    """What a climb takes off the speed each round, and a descent adds."""
    grade_speeds = range(5, 71)
    """No grade takes the speed outside these."""
    uncouples = True
    """Whether cars can be cut loose."""
    own_line = False
    """The system moves its train along a line of its own. It takes no route, and gives its `position`."""
    hazards: Mapping[Terrain, Hazard] = MappingProxyType({})
    """What each kind of feature does, as a hazard row.

    Its `conditions` hold for as long as the train is there. Its rule, check or effect is played once, on
    entering, and for a curve in each round taken too fast. A tunnel, an overhead or a curve with none of
    those rolls the system's `DUCK` or `HOLD_ON` chore, and a failure is thrown off.
    """
    crash: Action | None = None
    """A step for one character's share of a wreck, at their car's speed. By default, a d6 per 10 mph."""
    halt: Action | None = None
    """A step for what else a wreck does to the engine, such as putting out its fire."""

    def covered(self, scene: Scene[SheetT, StateT], speed: int) -> int:
        """How far a round at this speed goes, with halves rounded up."""
        return (speed * self.seconds * 44 + 45) // 90

    def backing(self, scene: Scene[SheetT, StateT]) -> bool:
        """Whether the engine is running in reverse."""
        return False

    def standing(self, scene: Scene[SheetT, StateT]) -> bool:
        """Whether the train has been stopped, as the `stop` objective means it."""
        return not scene.speed

    def position(self, scene: Scene[SheetT, StateT]) -> int:
        """How far along the line the engine is."""
        return scene.distance

    def length_text(self, scene: Scene[SheetT, StateT], distance: int) -> str:
        return counted(distance, self.unit).replace(str(distance), f"{distance:,}")
