"""Setting the table: the train, the line, and who holds what."""

import re
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Car
from bot.rules.runtime.actions import Help, action, lookup, typed_only
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.systems.hove import line, placing, stock, stock_notation, view
from bot.rules.systems.hove.measures import point_text
from bot.rules.systems.hove.sheet import FURTHEST
from bot.rules.systems.hove.state import MOST_BLOCKS, Block, Scene
from bot.rules.systems.hove.whyte import arrangement
from bot.rules.text.names import clean_name, same_name
from bot.rules.text.wording import counted, listed, quoted
from bot.rules.train import loose_ends
from bot.rules.train.cars import set_cars

_COMMON_WHEELS = ("0-4-0", "0-6-0", "2-6-0", "4-4-0", "4-6-0", "2-8-0", "2-10-0", "4-6-2+2-6-4", "4-8-8-4")
_WHEELS = Help("The wheel arrangement, such as 0-6-0", complete=lambda scene, who: _COMMON_WHEELS)


@lookup("How much rolling stock a locomotive can tow", name="capacity")
def capacity(
    *,
    wheels: Annotated[str, Help(_WHEELS.text)],
    armoured: Annotated[bool, Help("Whether it is armoured")] = False,
) -> str:
    engine = arrangement(wheels)
    tows = engine.tows(armoured=armoured)
    return (
        f"An {stock.armour_text(armoured)} {engine.name} tows {counted(tows, 'piece')} of 4-wheeled stock: "
        f"one per {'three' if armoured else 'two'} of its {engine.drivers} driving wheels, rounded down."
    )


@lookup("The whole line, section by section", name="survey")
def survey(scene: Scene) -> str:
    return "\n".join(view.survey(scene))


@action(
    "Make up the train from a locomotive and stock",
    name="build",
    rule="towing",
    gm=True,
    odds=False,
    offers=typed_only,
)
def build(
    scene: Scene,
    table: Table,
    *,
    wheels: Annotated[str | None, _WHEELS] = None,
    armoured: Annotated[bool | None, Help("Whether the whole train is armoured")] = None,
    stock: Annotated[str | None, Help(f"Such as: {stock_notation.STOCK_EXAMPLE}, gun wagon. Or none")] = None,
) -> None:
    if (wheels, armoured, stock) == (None, None, None):
        raise Refusal(
            f"Say what to change: wheels (0-6-0), armoured, or stock ({stock_notation.STOCK_EXAMPLE})."
        )
    riders = [(unit, unit.car) for unit in scene.characters if unit.zone.aboard]
    with loose_ends.watched(scene, table):
        _assemble(table.system, scene, wheels, armoured, stock)
        table.title("The train is made up")
        for text in view.consist(scene):
            table.say(text)
        for unit, car in riders:
            if unit.car != car or not unit.zone.aboard:
                table.note(f"{unit} is now {view.where(scene, unit)}.")


def build_from(system: AnySystem, scene: Scene, text: str) -> None:
    """A scenario's whole train, locomotive first: "armoured 0-6-0, gun wagon, wagon"."""
    locomotive, *rest = re.split(r"[,;\n]", text.strip(), maxsplit=1)
    plated, wheels = stock_notation.split_armour(locomotive)
    _assemble(system, scene, wheels, bool(plated), "".join(rest) or "none")


def _assemble(
    system: AnySystem, scene: Scene, wheels: str | None, plated: bool | None, typed: str | None
) -> None:
    """What is not given stays as it is. The train comes out whole, with all its gunners."""
    state = scene.state
    if wheels is not None:
        state.wheels = arrangement(wheels).name
    if plated is None:
        plated = stock.armoured(scene)
    cars = [_plated(car, plated) for car in scene.cars]
    if typed is not None:
        cars[1:] = stock_notation.parse_stock(scene, typed, armoured=plated)
    scene.wrecked, state.wrecked, state.gunners_lost = False, False, {}
    set_cars(system, scene, cars)


def _plated(car: Car, plated: bool) -> Car:
    features = [feature for feature in car.features if feature != stock.ARMOURED]
    return Car(car.id, car.kind, car.name, [stock.ARMOURED, *features] if plated else features)


@action(
    "Lay out the line, or put the train somewhere on it (house rule)",
    name="line",
    rule="the-line",
    gm=True,
    odds=False,
    offers=typed_only,
)
def lay_line(
    scene: Scene,
    table: Table,
    *,
    sections: Annotated[str | None, Help(f"Such as: {stock_notation.LINE_EXAMPLE}")] = None,
    at: Annotated[int | None, Help("Where the front of the locomotive is", 0, FURTHEST)] = None,
) -> None:
    if sections is None and at is None:
        raise Refusal(
            f"Give the sections ({stock_notation.LINE_EXAMPLE}), or `at` to put the train somewhere."
        )
    if sections is not None:
        lay(scene, sections)
    if at is not None:
        put_train(scene, at)
    if sections is None:
        table.title(f"The locomotive is now at {point_text(scene, line.train(scene).high)}")
    else:
        table.title("The line is laid out (house rule)")
        for text in view.survey(scene):
            table.say(text)


def lay(scene: Scene, text: str) -> None:
    scene.state.line = stock_notation.parse_line(scene, text)
    if stranded := [unit for unit in scene.characters if (unit.sheet.at or 0) > line.end(scene)]:
        raise Refusal(
            f"That line ends at {point_text(scene, line.end(scene))}, short of {listed(stranded, most=6)}. "
            "Lay a longer one, or move them first with `/gm place`."
        )
    placing.settle(scene)


def put_train(scene: Scene, at: int) -> None:
    length, end = line.train_length(scene), line.end(scene)
    if not length <= at <= end:
        raise Refusal(
            f"For the whole train to be on the line, its locomotive must be from {length} to {end}."
        )
    scene.state.rear = at - length
    placing.settle(scene)


@action(
    "Put an obstruction on the line, or take it away (house rule)",
    name="obstruct",
    rule="hazards",
    gm=True,
    odds=False,
    offers=typed_only,
)
def obstruct(
    scene: Scene,
    table: Table,
    *,
    at: Annotated[int, Help("Its distance along the line", 0, FURTHEST)],
    remove: Annotated[bool, Help("Take it away")] = False,
) -> None:
    blocks = scene.state.blocks
    if not remove:
        add_block(scene, at)
        table.title(f"The line is blocked at {point_text(scene, at)} (house rule)")
    elif block := next((block for block in blocks if block.at == at), None):
        blocks.remove(block)
        table.title(f"The line is clear at {point_text(scene, at)}")
    else:
        raise Refusal(f"There is no obstruction at {point_text(scene, at)}. `/hove survey` lists them.")


def add_block(scene: Scene, at: int) -> None:
    blocks = scene.state.blocks
    line.check_on_line(scene, at)
    if not line.train(scene).gap(line.point(at)) or any(block.at == at for block in blocks):
        raise Refusal(f"The train or another obstruction is already at {point_text(scene, at)}.")
    if len(blocks) == MOST_BLOCKS:
        raise Refusal(f"A line holds at most {MOST_BLOCKS} obstructions. Remove one first.")
    blocks.append(Block(at))


@action(
    "Say which side holds the train and may run it",
    name="hand-over",
    rule="activation",
    gm=True,
    odds=False,
    offers=typed_only,
)
def hand_over(
    scene: Scene,
    table: Table,
    *,
    side: Annotated[str, Help("The side", complete=lambda scene, who: view.sides(scene))],
) -> None:
    set_holder(scene, side)
    table.title(f"The train is now held by {scene.state.holder}")


def set_holder(scene: Scene, side: str) -> None:
    name = clean_name(side, "side")
    scene.state.holder = next((known for known in view.sides(scene) if same_name(known, name)), name)


def setup_start(scene: Scene, text: str) -> None:
    put_train(scene, _point(text))


def setup_blocks(scene: Scene, text: str) -> None:
    for item in text.split(","):
        add_block(scene, _point(item))


def _point(text: str) -> int:
    if not re.fullmatch(r"\s*\d{1,5}\s*", text):
        raise Refusal(f"{quoted(text)} is not a distance along the line. Give a whole number.")
    return int(text)
