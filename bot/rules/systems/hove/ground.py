"""Marching beside the line, and clearing it."""

from collections.abc import Iterator
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Acts, Help, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import line, placing, units
from bot.rules.systems.hove.measures import MARCH, NEXT_TO, length_text, point_text
from bot.rules.systems.hove.sheet import FURTHEST, Arm
from bot.rules.systems.hove.state import CREW_TURNS, Block, Deed, Scene, Unit, moving
from bot.rules.systems.hove.turns import activate_train, activate_unit


def march_rate(scene: Scene, unit: Unit) -> int:
    return MARCH(scene) * (2 if unit.sheet.arm is Arm.CAVALRY else 1)


def towards(at: int, goal: line.Span, rate: int) -> int:
    return max(at - rate, min(at + rate, max(goal.low, min(goal.high, at))))


def _marches(scene: Scene, unit: Unit) -> Iterator[Offer]:
    if (at := unit.sheet.at) is None:
        return
    rate = march_rate(scene, unit)
    goals = [
        ("Towards the train", line.train(scene)),
        *(("Towards the obstruction", line.point(block.at)) for block in scene.state.blocks),
        ("Up the line", line.point(line.end(scene))),
        ("Down the line", line.point(0)),
    ]
    labels: dict[int, str] = {}
    for label, goal in goals:
        labels.setdefault(towards(at, goal, rate), label)
    for to, label in labels.items():
        yield Offer(f"{label}, to {point_text(scene, to)}", {"to": to})


@action("March a unit along the line (house rule)", name="march", rule="loading", offers=_marches)
def march(
    scene: Scene,
    table: Table,
    unit: Unit,
    *,
    to: Annotated[int | None, Help("A point on the line. By default, towards the train", 0, FURTHEST)] = None,
    distance: Annotated[int | None, Help("Or how far: negative is back towards 0", -999, 999)] = None,
) -> None:
    at, rate = activate_unit(scene, table, unit), march_rate(scene, unit)
    if to is not None and distance is not None:
        raise Refusal("Give `to` or `distance`, but not both.")
    if to is None:
        to = towards(at, line.train(scene), rate) if distance is None else at + distance
    line.check_on_line(scene, to)
    if to == at or abs(to - at) > rate:
        raise Refusal(
            f"{unit} is at {point_text(scene, at)} and marches up to {length_text(scene, rate)} (house "
            f"rule). Give `to` another point from {line.on_line(scene, at - rate)} to "
            f"{line.on_line(scene, at + rate)}."
        )
    placing.stand(scene, unit, to)
    table.title(f"{unit} marches {length_text(scene, abs(to - at))} to {point_text(scene, to)}")
    here, train = line.point(to), line.train(scene)
    gap = "Next to" if line.next_to(scene, here, train) else f"{length_text(scene, here.gap(train))} from"
    table.note(f"{gap} the train. A march is up to {length_text(scene, rate)} (house rule).")


def _workers(scene: Scene, unit: Unit | None) -> Iterator[Offer]:
    if unit and unit.sheet.at is not None:
        yield Offer(f"With {unit}, in one turn")
    if units.offered_the_train(scene, unit):
        yield Offer(f"With the train's crew, in {CREW_TURNS} turns", {"train": True})


@action(
    "Clear an obstruction: a unit takes one turn, the train's crew three (house rule)",
    name="clear",
    label="Clear the line",
    rule="hazards",
    acts=Acts.OPTIONAL,
    offers=_workers,
    rank=Rank.LIKELY,
)
def clear(
    scene: Scene,
    table: Table,
    unit: Unit | None,
    *,
    train: Annotated[bool, Help("Use the train's crew, though your unit is on the ground")] = False,
) -> None:
    """The crew's work is the train's whole activation, and its three turns need not be consecutive."""
    if unit and not (train or unit.zone.aboard):
        block = _block_beside(scene, line.point(activate_unit(scene, table, unit)), f"{unit}")
        table.title(f"{unit} sets to work on the obstruction (house rule)")
    else:
        units.driver(scene, table)
        block = _block_beside(scene, line.train(scene), "The train")
        if moving(scene):
            raise Refusal("The crew cannot get down from a moving train. Stop it first.")
        activate_train(scene, table, Deed.CLEAR)
        block.work += 1
        table.title(f"The crew works on the obstruction: turn {block.work} of {CREW_TURNS} (house rule)")
        if block.work < CREW_TURNS:
            return
    scene.state.blocks.remove(block)
    table.say(f"The line is clear at {point_text(scene, block.at)}.")


def _block_beside(scene: Scene, position: line.Span, worker: str) -> Block:
    if not scene.state.blocks:
        raise Refusal("There is nothing on the line to clear.")
    block = min(scene.state.blocks, key=lambda block: (position.gap(line.point(block.at)), -block.work))
    if not line.next_to(scene, position, line.point(block.at)):
        raise Refusal(
            f"{worker} must be within {length_text(scene, NEXT_TO(scene))} of the obstruction at "
            f"{point_text(scene, block.at)} to clear it. Get closer first."
        )
    return block


@action(
    "Keep a unit where it is, and let the umpire know that it is done",
    name="hold",
    rule="activation",
    odds=False,
    rank=Rank.CLOSING,
    passes=True,
)
def hold(scene: Scene, table: Table, unit: Unit) -> None:
    table.say(f"{unit} holds its ground at {point_text(scene, activate_unit(scene, table, unit))}.")
