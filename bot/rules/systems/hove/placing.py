"""Putting units on the table, and keeping everything in its place when the train or the line changes."""

from bot.rules.model import limits
from bot.rules.model.places import Spot
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import line, stock, units
from bot.rules.systems.hove.measures import (
    CM_PER_AREA,
    GUN_RANGE,
    LONGEST_SECTION,
    VEHICLE,
    length_text,
    point_text,
)
from bot.rules.systems.hove.sheet import FURTHEST
from bot.rules.systems.hove.state import MOST_BLOCKS, MOVEMENT, Scene, Unit, moving
from bot.rules.text.wording import listed


def stand(scene: Scene, unit: Unit, at: int) -> None:
    unit.car, unit.zone, unit.sheet.at = line.nearest_car(scene, at), Zone.GROUND, at


def stand_beside(scene: Scene, unit: Unit, car: int) -> None:
    scene.car(car)
    stand(scene, unit, line.vehicle(scene, car).high)


def free_wagons(scene: Scene, unit: Unit) -> list[int]:
    """The cars with room for a unit: a wagon carries one."""
    taken = set() if unit.hidden else {other.car for other in units.passengers(scene) if other is not unit}
    return [number for number, car in enumerate(scene.cars, 1) if stock.carries(car) and number not in taken]


def board(scene: Scene, unit: Unit, car: int | None) -> None:
    """Put a unit in that car, or else in the nearest with room."""
    free = free_wagons(scene, unit)
    if car is None:
        if not free:
            raise Refusal(f"The train has no room for {unit}: a wagon carries one unit (house rule).")
        car = min(free, key=lambda number: abs(number - unit.car))
    elif not stock.carries(scene.car(car)):
        raise Refusal(f"No unit can ride in {stock.car_text(scene, car)}. Choose a wagon, or the ground.")
    elif car not in free:
        raise Refusal(f"Car {car} is taken: a wagon carries one unit (house rule). Choose another.")
    unit.car, unit.zone, unit.sheet.at = car, stock.KINDS[scene.car(car).kind].zones[0], None
    units.enlist(scene, unit)


def place(scene: Scene, unit: Unit, spot: Spot) -> None:
    """A wagon is one space, so inside and deck both mean aboard."""
    if spot.at is not None:
        if spot.zone is not Zone.GROUND and (spot.zone or spot.car):
            raise Refusal("`at` puts a unit on the ground. Leave it out, or leave out the car and zone.")
        line.check_on_line(scene, spot.at)
        stand(scene, unit, spot.at)
    elif spot.zone in (None, Zone.INSIDE, Zone.DECK):
        board(scene, unit, spot.car)
    elif spot.zone is Zone.GONE:
        unit.zone, unit.sheet.at = Zone.GONE, None
    elif spot.zone is not Zone.GROUND:
        raise Refusal(f"These rules have no {spot.zone} zone. A unit is inside a wagon, or on the ground.")
    elif spot.car or unit.sheet.at is None:
        stand_beside(scene, unit, spot.car or unit.car)


def deploy(scene: Scene, table: Table, unit: Unit) -> None:
    """A newcomer who chose no spot waits for the train: a raider down the line, anyone else beside it.

    Once the train is moving or held, its friends start aboard if there is room.
    """
    hostile = units.hostile(scene, unit)
    if hostile and unit.zone.aboard and not table.caller.gm:
        raise Refusal(
            f"The train is held by {scene.state.holder}, so {unit} starts on the ground. Give `at`."
        )
    if unit.zone is not Zone.GROUND or unit.sheet.at is not None:
        return
    if hostile:
        stand(scene, unit, line.on_line(scene, line.beyond(scene, GUN_RANGE(scene) + VEHICLE(scene))))
    elif (moving(scene) or scene.state.holder) and free_wagons(scene, unit):
        board(scene, unit, None)
    else:
        stand_beside(scene, unit, unit.car)


def settle(scene: Scene) -> None:
    """Keep the train, the obstructions and the units on the line, after any of them has changed."""
    state, end = scene.state, line.end(scene)
    if (room := end - line.train_length(scene)) < 0:
        raise Refusal(
            f"A train of {length_text(scene, line.train_length(scene))} does not fit on a line of "
            f"{length_text(scene, end)}. Lay a longer one with `/hove line`."
        )
    state.rear = min(state.rear, room)
    blocks = {block.at: block for block in state.blocks}
    swept = [at for at in blocks if at > end or not line.train(scene).gap(line.point(at))]
    state.blocks = [block for at, block in blocks.items() if at not in swept]
    state.swept = [*state.swept, *(min(at, FURTHEST) for at in swept)][-MOST_BLOCKS:]
    for unit in scene.characters:
        if unit.sheet.at is not None:
            stand(scene, unit, min(unit.sheet.at, end))


def report_swept(scene: Scene, table: Table) -> None:
    if swept := [point_text(scene, at) for at in scene.state.swept]:
        table.note(f"That leaves no room for the obstruction at {listed(swept)}.")
        scene.state.swept = []


def refit(scene: Scene) -> None:
    """After a change of cars, a passenger who has lost its wagon takes a free one or is set down."""
    stock.check_train(scene)
    lost = scene.state.gunners_lost
    scene.state.gunners_lost = {car.id: lost[car.id] for car in scene.cars if car.id in lost}
    settle(scene)
    for unit in reversed(scene.characters):
        if unit.zone.aboard:
            if free_wagons(scene, unit):
                board(scene, unit, None)
            else:
                stand_beside(scene, unit, unit.car)


def remeasure(scene: Scene) -> None:
    """Convert every distance when the game goes on or off the grid, to the nearest area."""
    state = scene.state
    if state.in_areas == (MOVEMENT(scene) == "grid"):
        return
    state.in_areas = not state.in_areas

    def converted(length: int) -> int:
        return round(length / CM_PER_AREA) if state.in_areas else length * CM_PER_AREA

    for section in state.line:
        section.length = max(1, converted(section.length))
    for block in state.blocks:
        block.at = converted(block.at)
    for unit in scene.characters:
        unit.sheet.at = unit.sheet.at and converted(unit.sheet.at)
    state.rear = converted(state.rear)
    scene.speed = scene.speed and min(limits.SPEED, max(1, converted(scene.speed)))
    settle(scene)


def check(scene: Scene) -> None:
    state = scene.state
    stock.check_train(scene)
    if state.in_areas != (MOVEMENT(scene) == "grid"):
        raise Refusal("in_areas must be true with grid movement, and false with any other.")
    if any(section.length > LONGEST_SECTION(scene) for section in state.line):
        raise Refusal(f"A section is at most {length_text(scene, LONGEST_SECTION(scene))} long.")
    if not state.gunners_lost.keys() <= {car.id for car in scene.cars}:
        raise Refusal("gunners_lost names a car that is not in the train.")
    for at in (line.train(scene).high, *(block.at for block in state.blocks)):
        line.check_on_line(scene, at)
    for unit in scene.characters:
        if unit.sheet.figures > unit.sheet.strength:
            raise Refusal(f"{unit.name} has more figures than its strength of {unit.sheet.strength}.")
        if (unit.sheet.at is None) == (unit.zone is Zone.GROUND):
            raise Refusal(f"{unit.name} needs an `at` if it is on the ground, and none otherwise.")
        line.check_on_line(scene, unit.sheet.at or 0)
