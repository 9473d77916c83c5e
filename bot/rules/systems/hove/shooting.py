"""Fire from the train's gun wagons, and from units on the ground."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Acts, Help, Modifier, Offer, Rank, action
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import line, stock, units
from bot.rules.systems.hove.measures import GUN_RANGE, SMALL_ARMS_RANGE, length_text
from bot.rules.systems.hove.rolls import Volley
from bot.rules.systems.hove.sheet import Arm
from bot.rules.systems.hove.state import FIRE, Deed, Scene, Unit
from bot.rules.systems.hove.turns import activate_train, activate_unit
from bot.rules.text.wording import counted, listed

CONDITIONS = {"fire": "{:+d} to every fire die"}

GUNNERS_NEED = 5
UNITS_NEED = 6


def weapon_range(scene: Scene, unit: Unit) -> int:
    return (GUN_RANGE if unit.sheet.arm is Arm.GUNS else SMALL_ARMS_RANGE)(scene)


def targets_of(scene: Scene, unit: Unit | None) -> list[Unit]:
    """Those in sight whom a unit on the ground could fire at, or with None the train's guns."""
    live = (target for target in scene.seen() if units.in_play(target))
    return [
        one for one in live if not (_objection(scene, unit, one) if unit else _guns_objection(scene, one))
    ]


def _offers(scene: Scene, unit: Unit | None) -> Iterator[Offer]:
    targets = [target for target in scene.characters if units.in_play(target)]
    if unit and unit.sheet.at is not None:
        for target in targets:
            if not _objection(scene, unit, target):
                yield Offer(f"At {target}", {"target": target})
    if stock.gunners(scene) and units.offered_the_train(scene, unit):
        for target in targets:
            if not _guns_objection(scene, target):
                yield Offer(f"The train's guns at {target}", {"target": target, "train": True})


@action(
    "Fire the train's gun wagons, or a unit on the ground (house rule)",
    name="fire",
    rule="firing",
    acts=Acts.OPTIONAL,
    offers=_offers,
    aim="to hit",
    rank=Rank.FIRST,
)
def fire(
    scene: Scene,
    table: Table,
    unit: Unit | None,
    *,
    target: Annotated[Unit | None, Help("The unit to fire at")] = None,
    train: Annotated[bool, Help("Fire the train's guns, though your unit is on the ground")] = False,
    modifier: Modifier = 0,
) -> None:
    """Passengers never fire, so an order from one goes to the gunners. The modifier is added to each die."""
    if unit and not (train or unit.zone.aboard):
        _unit_fires(scene, table, unit, target, modifier)
    else:
        _train_fires(scene, table, target, modifier)


def _train_fires(scene: Scene, table: Table, target: Unit | None, modifier: int) -> None:
    """Every gun wagon in range fires at the one target."""
    driver = units.driver(scene, table)
    if not stock.gunners(scene):
        raise Refusal(
            "Only an armoured gun wagon fires from a train, never a passenger, and this train has no "
            "gunners. To fire with a unit on the ground, name it in `who`."
        )
    activate_train(scene, table, Deed.FIRE)
    if target or FIRE(scene) == "roll":
        target = _aim(scene, target, lambda other: _guns_objection(scene, other))
    gunners = gunners_in_range(scene, target) if target else sum(stock.gunners(scene).values())
    table.title(f"The train's guns open fire{f' on {target}' if target else ''}")
    _volley(scene, table, driver, target, gunners, "gunner", GUNNERS_NEED - modifier)


def _unit_fires(scene: Scene, table: Table, unit: Unit, target: Unit | None, modifier: int) -> None:
    activate_unit(scene, table, unit)
    target = _aim(scene, target, lambda other: _objection(scene, unit, other))
    distance = _distance(scene, unit, target)
    table.title(f"{unit} fires on {target} at {length_text(scene, distance) if distance else 'point blank'}")
    modifier += units.handicap(table, unit)
    _volley(scene, table, unit, target, unit.sheet.figures, "figure", UNITS_NEED - modifier)


def _volley(
    scene: Scene, table: Table, by: Unit | None, target: Unit | None, dice: int, firer: str, need: int
) -> None:
    firers, need = counted(dice, firer), need - scene.conditions.get("fire", 0)
    with table.about(target) if target else nullcontext():
        if not target or FIRE(scene) == "umpire":
            table.say(f"Firing: {firers}. The umpire decides the result, and removes figures with /gm hurt.")
            return
        volley = Volley(dice, need, target.sheet.figures)
        hits = table.roll(volley, f"{firers}, {volley.hitting} (house rule)", by)
        table.aim(hits > 0)
        units.lose(table, target, hits)


def _aim(scene: Scene, target: Unit | None, objection: Callable[[Unit], str]) -> Unit:
    """The target named, or else the only one there is."""
    if target:
        units.check_in_play(target)
        if why := objection(target):
            raise Refusal(why)
        return target
    targets = [other for other in scene.seen() if units.in_play(other) and not objection(other)]
    if not targets:
        raise Refusal("There is nothing in range to fire at. Get closer first.")
    if len(targets) > 1:
        raise Refusal(f"Say which target: {listed(targets, 'or', most=12)}.")
    return targets[0]


def _objection(scene: Scene, unit: Unit, target: Unit) -> str:
    """Why a unit cannot fire at a target, if it cannot."""
    if target is unit or units.allied(unit.side, target.side):
        return f"{unit} will not fire on its own side. Choose another target."
    if target.zone.aboard and stock.armoured(scene):
        return f"{target} is safe in an armoured wagon. Try `/hove storm`."
    distance, reach = _distance(scene, unit, target), weapon_range(scene, unit)
    if distance > reach:
        return (
            f"{target} is {length_text(scene, distance)} away, and {unit} reaches "
            f"{length_text(scene, reach)} (house rule). Get closer first."
        )
    return ""


def _guns_objection(scene: Scene, target: Unit) -> str:
    if target.zone.aboard or units.loyal(scene, target):
        return f"The gunners will not fire on {target}, who is with the train. Choose another target."
    if not gunners_in_range(scene, target):
        reach = length_text(scene, GUN_RANGE(scene))
        return f"{target} is more than {reach} from every gun wagon (house rule). Get closer first."
    return ""


def gunners_in_range(scene: Scene, target: Unit) -> int:
    position = line.position(scene, target)
    crews = stock.gunners(scene).items()
    return sum(crew for car, crew in crews if line.vehicle(scene, car).gap(position) <= GUN_RANGE(scene))


def _distance(scene: Scene, unit: Unit, target: Unit) -> int:
    return line.position(scene, unit).gap(line.position(scene, target))
