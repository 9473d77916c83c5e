"""The rules give each distance twice: in cm for a tape measure, and in areas for a grid."""

from dataclasses import dataclass

from bot.rules.systems.hove.state import Scene
from bot.rules.text.wording import counted

CM_PER_AREA = 5


@dataclass(frozen=True)
class Measure:
    """Call it on a scene for the figure that applies there."""

    cm: int
    areas: int

    def __call__(self, scene: Scene) -> int:
        return self.areas if scene.state.in_areas else self.cm


VEHICLE = Measure(5, 1)
NEXT_TO = VEHICLE
MARCH = Measure(10, 1)
SMALL_ARMS_RANGE = Measure(20, 2)
GUN_RANGE = Measure(40, 4)
STORMING_SPEED = Measure(6, 1)
BAD_TRACK = Measure(2, 1)
GOOD_STEAM = Measure(2, 1)
LONGEST_SECTION = Measure(1_000, 200)


def length_text(scene: Scene, length: int) -> str:
    return counted(length, "area") if scene.state.in_areas else f"{length} cm"


def point_text(scene: Scene, at: int) -> str:
    return f"area {at}" if scene.state.in_areas else f"{at} cm"
