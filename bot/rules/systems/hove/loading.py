"""Getting on and off the train."""

from collections.abc import Iterator

from bot.rules.model.refusal import Refusal
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import CarNumber, Offer, action
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import line, placing, stock, units
from bot.rules.systems.hove.measures import NEXT_TO, length_text, point_text
from bot.rules.systems.hove.state import Deed, Scene, Unit, moving
from bot.rules.systems.hove.turns import activate_train


def check_beside_train(scene: Scene, unit: Unit) -> None:
    position, train = line.position(scene, unit), line.train(scene)
    if not line.next_to(scene, position, train):
        raise Refusal(
            f"{unit} is {length_text(scene, position.gap(train))} from the train, and must be within "
            f"{length_text(scene, NEXT_TO(scene))} of it (house rule). Use `/hove march`."
        )


def _wagons(scene: Scene, unit: Unit) -> Iterator[Offer]:
    for car in placing.free_wagons(scene, unit):
        yield Offer(f"Into {stock.car_text(scene, car)}", {"car": car})


@action(
    "Put a unit aboard the standing train. More can board in the same turn",
    name="load",
    rule="loading",
    offers=_wagons,
)
def load(scene: Scene, table: Table, unit: Unit, *, car: CarNumber = None) -> None:
    """Boarding is the train's activation, so a unit may march up and board in one turn."""
    units.check_in_play(unit)
    if unit.zone.aboard:
        raise Refusal(f"{unit} is already aboard.")
    if units.hostile(scene, unit):
        raise Refusal(f"The train is held by {scene.state.holder}. {unit} must take it, with `/hove storm`.")
    if strangers := units.strangers_aboard(scene, unit):
        raise Refusal(
            f"{strangers[0]} is aboard, and has no side. `/character edit` gives one: a friend can then "
            "load, and a foe must `/hove storm`."
        )
    _open_doors(scene, table, unit, Deed.LOAD)
    check_beside_train(scene, unit)
    placing.board(scene, unit, car)
    table.title(f"{unit} boards {stock.car_text(scene, unit.car)}")
    table.note("The train spends this turn loading.")


def _ways_down(scene: Scene, unit: Unit) -> Iterator[Offer]:
    ends = {1: "By the locomotive", len(scene.cars): "At the rear"}
    for car, label in (ends | {unit.car: "Beside its wagon"}).items():
        yield Offer(f"{label}, {point_text(scene, line.vehicle(scene, car).high)}", {"car": car})


@action(
    "Set a unit down beside the standing train, by its wagon or any car",
    name="unload",
    rule="loading",
    offers=_ways_down,
)
def unload(scene: Scene, table: Table, unit: Unit, *, car: CarNumber = None) -> None:
    """A unit that gets off has its first activation next turn."""
    units.check_in_play(unit)
    if not unit.zone.aboard:
        raise Refusal(f"{unit} is not aboard.")
    _open_doors(scene, table, unit, Deed.UNLOAD)
    placing.stand_beside(scene, unit, car or unit.car)
    unit.sheet.activated = True
    table.title(f"{unit} gets off at {point_text(scene, line.position(scene, unit).low)}")
    table.note("The train spends this turn unloading. The unit can act next turn.")


def _open_doors(scene: Scene, table: Table, unit: Unit, deed: Deed) -> None:
    conditions.need_free(table.system, unit)
    if moving(scene):
        raise Refusal("The train must be standing. Stop it first, with `/hove move throttle: stop`.")
    deeds = list(scene.state.deeds)
    activate_train(scene, table, deed)
    if unit.hidden:
        # A spent activation would show on the board.
        scene.state.deeds = deeds
