"""The line of fire: range, cover, and what a bullet must pass through."""

from dataclasses import dataclass
from enum import StrEnum

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.hooks.train import TrainHooks
from bot.rules.systems.deadlands.sheet import Sheet
from bot.rules.systems.deadlands.state import Hero, Scene, State, swade
from bot.rules.systems.deadlands.train import CAR_KINDS, LOCOMOTIVE, together
from bot.rules.train import walls


class Range(StrEnum):
    SHORT = "short"
    MEDIUM = "medium"
    LONG = "long"

    @property
    def steps(self) -> int:
        return _RANGES.index(self)


_RANGES = tuple(Range)


class Cover(StrEnum):
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    NEAR_TOTAL = "near-total"
    NONE = "none"


class Obstacle(StrEnum):
    GLASS = "glass"
    SHEET_METAL = "sheet-metal"
    OAK_DOOR = "oak-door"
    BRICK = "brick"


# Each in Deluxe, and then in SWADE.
_COVER = {
    Cover.NONE: (0, 0),
    Cover.LIGHT: (-1, -2),
    Cover.MEDIUM: (-2, -4),
    Cover.HEAVY: (-4, -6),
    Cover.NEAR_TOTAL: (-6, -8),
}
_ARMOUR = {
    Obstacle.GLASS: (1, 2),
    Obstacle.SHEET_METAL: (3, 4),
    Obstacle.OAK_DOOR: (4, 6),
    Obstacle.BRICK: (8, 8),
}
_BLIND, _WALL, _IRON = -4, 3, 6
_EACH_RANGE_STEP = -2


@dataclass(frozen=True)
class Line:
    range: Range
    cover: int = 0
    why: str = "cover"
    armour: int = 0
    """What the obstacle adds to Toughness, for a shot that passes through it."""
    blind: bool = False
    """Every hit passes through it."""

    @property
    def modifiers(self) -> dict[str, int]:
        return {"range": _EACH_RANGE_STEP * self.range.steps, self.why: self.cover}


def range_between(scene: Scene, hero: Hero, target: Hero) -> Range:
    """House: short within one car, and medium within three. Cars that have drawn apart are at long range."""
    cars = abs(hero.car - target.car)
    if cars > 3 or not together(scene, hero.car, target.car):
        return Range.LONG
    return Range.SHORT if cars <= 1 else Range.MEDIUM


class _Cars(TrainHooks[Sheet, State]):
    car_kinds = CAR_KINDS


_CARS = _Cars()


def in_sight(scene: Scene, hero: Hero, other: Hero) -> bool:
    return walls.can_see(_CARS, scene, hero, other)


def need_sight(scene: Scene, hero: Hero, other: Hero) -> None:
    if (sight := walls.sight(_CARS, scene, hero, other)).blocked:
        raise Refusal(f"{hero} cannot see {other}: the {sight.why} is in the way. Get nearer.")


def wall_of(scene: Scene, car: int) -> int:
    return _IRON if scene.car(car).kind == LOCOMOTIVE else _WALL


def line_of_fire(
    scene: Scene,
    hero: Hero,
    target: Hero,
    range: Range | None = None,
    cover: Cover | None = None,
    obstacle: Obstacle | None = None,
) -> Line:
    """From where the two stand, but for whatever the shooter names."""
    range, edition = range or range_between(scene, hero, target), swade(scene)
    named = _ARMOUR[obstacle][edition] if obstacle else 0
    if cover:
        return Line(range, _COVER[cover][edition], armour=named)
    sight = walls.sight(_CARS, scene, hero, target)
    if sight.blocked:
        within = next((who for who in (target, hero) if who.zone in (Zone.INSIDE, Zone.UNDER)), None)
        wall = wall_of(scene, within.car) if within else 2 * _WALL
        return Line(range, _BLIND, f"blind, through the {sight.why}", named or wall, blind=True)
    if not sight.cover:
        return Line(range)
    penalty = _COVER[Cover[sight.cover.name]][edition]
    return Line(range, penalty, f"cover ({sight.why})", named or wall_of(scene, target.car))
