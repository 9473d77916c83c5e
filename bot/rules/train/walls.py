"""Cover and line of sight, from where two people stand and the kinds of car. All of it is a house rule.

Sight is mutual, and cover is not: someone at a window has cover from a rider, who has none from them.
"""

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from bot.rules.model.board import Fitting, Shape
from bot.rules.model.places import CarKind
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.runtime.hooks.things import Cover as Cover
from bot.rules.runtime.system import AnySystem
from bot.rules.train import things
from bot.rules.train.ways import BESIDE

_CABS = (Shape.LOCOMOTIVE, Shape.HIVE_ENGINE)
_WINDOWED = (Shape.COACH, Shape.CABOOSE, Shape.CARRIAGE, *_CABS)
_LOW_SIDED = (Shape.WAGON, Shape.GUN_WAGON, Shape.TENDER)
_LOW = (Shape.FLATCAR, Shape.FLATBED, *_LOW_SIDED)
_WINDOW_ARC = 2
"""How many cars along the train someone at a window can see."""


class Placed(Protocol):
    """A character, a thing or a `ways.Place`."""

    @property
    def car(self) -> int: ...

    @property
    def zone(self) -> Zone: ...


class Stock(Protocol):
    """A system, as far as walls need one."""

    @property
    def car_kinds(self) -> Mapping[str, CarKind]: ...


class Sight(NamedTuple):
    cover: Cover
    why: str = ""
    """What is in the way, to show in the roll: "window"."""

    @property
    def blocked(self) -> bool:
        return self.cover is Cover.TOTAL


_CLEAR = Sight(Cover.NONE)


def sight(system: Stock, scene: AnyScene, attacker: Placed, target: Placed) -> Sight:
    """What shelters `target` from `attacker`."""
    if Zone.GONE in (attacker.zone, target.zone):
        return Sight(Cover.TOTAL, "distance")
    if (attacker.car, attacker.zone) == (target.car, target.zone):
        return _CLEAR
    if attacker.car == target.car and {attacker.zone, target.zone} == {Zone.INSIDE, Zone.UNDER}:
        hatch = Fitting.HATCH in scene.car(target.car).features and not things.door_of(scene, target.car)
        return Sight(Cover.MEDIUM, "hatch") if hatch else Sight(Cover.TOTAL, "floor")
    shelter = _shelter(system, scene, target, attacker)
    own = _shelter(system, scene, attacker, target)
    return own if own.blocked and not shelter.blocked else shelter


def can_see(system: Stock, scene: AnyScene, one: Placed, other: Placed) -> bool:
    return not sight(system, scene, one, other).blocked


def need_sight(system: AnySystem, scene: AnyScene, attacker: Anyone, target: Anyone, hint: str = "") -> Sight:
    """Refuse an attack on someone who cannot be seen. `hint` says how the system lets one try anyway."""
    seen = sight(system, scene, attacker, target)
    if seen.blocked:
        raise Refusal(
            f"{attacker} cannot see {target}, who is {system.where(scene, target)}: the {seen.why} is in "
            f"the way. {hint or 'Get nearer, or choose someone else.'}"
        )
    return seen


def _shelter(system: Stock, scene: AnyScene, one: Placed, other: Placed) -> Sight:
    """What the place of `one` gives against `other`, whatever shelters `other`."""
    match one.zone:
        case Zone.INSIDE:
            return _inside(system, scene, one.car, other)
        case Zone.DECK:
            return _on_deck(system, scene, one.car, other)
        case Zone.BETWEEN if other.car in (one.car, one.car + 1):
            return Sight(Cover.LIGHT, "car's end")
        case Zone.BETWEEN if other.zone in BESIDE:
            return Sight(Cover.HEAVY, "car's end")
        case Zone.BETWEEN:
            return Sight(Cover.TOTAL, "next car")
        case Zone.UNDER if (
            other.zone in (*BESIDE, Zone.UNDER, Zone.BETWEEN) and abs(one.car - other.car) <= 1
        ):
            return Sight(Cover.HEAVY, "wheels")
        case Zone.UNDER:
            return Sight(Cover.TOTAL, "floor")
        case _:
            return _CLEAR


def _inside(system: Stock, scene: AnyScene, car: int, other: Placed) -> Sight:
    shape, apart = _shape(system, scene, car), abs(car - other.car)
    windows = shape in _WINDOWED
    opening = Sight(Cover.HEAVY, "cab") if shape in _CABS else Sight(Cover.MEDIUM, "window")
    if shape in _LOW:
        return Sight(Cover.LIGHT, "low side")
    if other.zone is Zone.ROOF and not apart:
        return Sight(Cover.TOTAL, "roof")
    if other.zone in (*BESIDE, Zone.SIDE) and windows and apart <= _WINDOW_ARC:
        return opening
    if other.zone is Zone.SIDE and not apart and not things.door_of(scene, car):
        return Sight(Cover.MEDIUM, "doorway")
    at_an_end = other.car in (car - 1, car) if other.zone is Zone.BETWEEN else apart == 1
    level = other.zone is not Zone.ROOF or _shape(system, scene, other.car) in _LOW
    return opening if windows and at_an_end and level else Sight(Cover.TOTAL, "wall")


def _on_deck(system: Stock, scene: AnyScene, car: int, other: Placed) -> Sight:
    if other.zone in (*BESIDE, Zone.SIDE):
        return Sight(Cover.LIGHT, "low side") if _shape(system, scene, car) in _LOW_SIDED else _CLEAR
    first, last = sorted((car, other.car))
    if all(_shape(system, scene, number) in _LOW for number in range(first + 1, last)):
        return _CLEAR
    return Sight(Cover.LIGHT, "roofline") if other.zone is Zone.ROOF else Sight(Cover.TOTAL, "next car")


def _shape(system: Stock, scene: AnyScene, car: int) -> Shape:
    return system.car_kinds[scene.car(car).kind].shape
