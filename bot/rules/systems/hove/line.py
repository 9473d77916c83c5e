"""Where things are along the line, and how far apart."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.rules.model.refusal import Refusal
from bot.rules.systems.hove.measures import NEXT_TO, VEHICLE, point_text
from bot.rules.systems.hove.state import Block, Scene, Section, Unit


@dataclass(frozen=True)
class Span:
    low: int
    high: int

    def gap(self, other: "Span") -> int:
        return max(0, other.low - self.high, self.low - other.high)


def point(at: int) -> Span:
    return Span(at, at)


def end(scene: Scene) -> int:
    return sum(section.length for section in scene.state.line)


def on_line(scene: Scene, at: int) -> int:
    """The nearest point that the line has."""
    return max(0, min(end(scene), at))


def check_on_line(scene: Scene, at: int) -> None:
    if at != on_line(scene, at):
        raise Refusal(f"The line runs from 0 to {point_text(scene, end(scene))}, so {at} is off it.")


def sections(scene: Scene) -> Iterator[tuple[Span, Section]]:
    start = 0
    for section in scene.state.line:
        yield Span(start, start + section.length), section
        start += section.length


def train_length(scene: Scene) -> int:
    return len(scene.cars) * VEHICLE(scene)


def train(scene: Scene) -> Span:
    return Span(scene.state.rear, scene.state.rear + train_length(scene))


def vehicle(scene: Scene, number: int) -> Span:
    low = scene.state.rear + (len(scene.cars) - number) * VEHICLE(scene)
    return Span(low, low + VEHICLE(scene))


def nearest_car(scene: Scene, at: int) -> int:
    return max(1, min(len(scene.cars), (train(scene).high - at) // VEHICLE(scene) + 1))


def under_locomotive(scene: Scene) -> Section:
    """A locomotive astride two sections is on the one under its front."""
    front = train(scene).high
    return next(section for span, section in sections(scene) if front <= span.high)


def position(scene: Scene, unit: Unit) -> Span:
    return vehicle(scene, unit.car) if unit.sheet.at is None else point(unit.sheet.at)


def next_to(scene: Scene, one: Span, other: Span) -> bool:
    return one.gap(other) <= NEXT_TO(scene)


def heading(scene: Scene) -> int:
    return -1 if scene.state.reversing else 1


def ahead(scene: Scene, at: int) -> int:
    """How far a point lies beyond the train's leading end. It is negative once reached."""
    return scene.state.rear - at if scene.state.reversing else at - train(scene).high


def beyond(scene: Scene, distance: int) -> int:
    """The point so far beyond the train's leading end."""
    return scene.state.rear - distance if scene.state.reversing else train(scene).high + distance


def block_ahead(scene: Scene) -> Block | None:
    coming = [block for block in scene.state.blocks if ahead(scene, block.at) > 0]
    return min(coming, key=lambda block: ahead(scene, block.at), default=None)


def terminus(scene: Scene) -> int:
    """The end of the line that the train is heading for."""
    return 0 if scene.state.reversing else end(scene)


def clear_run(scene: Scene) -> int:
    """How far the train can go: to the end of the line, or to a vehicle's length short of an obstruction."""
    if block := block_ahead(scene):
        return max(0, ahead(scene, block.at) - VEHICLE(scene))
    return ahead(scene, terminus(scene))
