"""Taking the train by storm."""

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import Modifier, Rank, action
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import stock, units
from bot.rules.systems.hove.loading import check_beside_train
from bot.rules.systems.hove.measures import STORMING_SPEED, length_text
from bot.rules.systems.hove.movement import halt
from bot.rules.systems.hove.rolls import Melee
from bot.rules.systems.hove.state import Scene, Unit
from bot.rules.systems.hove.turns import activate_unit
from bot.rules.text.wording import counted


def _too_fast(scene: Scene, unit: Unit | None) -> str:
    if not (unit and unit.sheet.at is not None and units.hostile(scene, unit)):
        return ""
    limit = STORMING_SPEED(scene)
    return (
        f"The train is too fast to storm, at over {length_text(scene, limit)}." if scene.speed > limit else ""
    )


@action(
    "Storm a slow train from beside it (house rule)",
    name="storm",
    label="Storm the train",
    rule="raiders",
    aim="to win the melee",
    rank=Rank.FIRST,
    why_not=_too_fast,
)
def storm(scene: Scene, table: Table, unit: Unit, *, modifier: Modifier = 0) -> None:
    """The raiders roll first. A tie costs nothing, and a win that leaves no defender takes the train."""
    activate_unit(scene, table, unit)
    if units.loyal(scene, unit):
        raise Refusal(f"The train is already held by {unit.side}. Board it with `/hove load`.")
    if unit.hidden:
        raise Refusal(f"{unit} cannot storm the train unseen. Use `/gm reveal` first.")
    if scene.speed > STORMING_SPEED(scene):
        raise Refusal(
            f"The train moved {length_text(scene, scene.speed)}, and can be stormed only at "
            f"{length_text(scene, STORMING_SPEED(scene))} or less. Wait for it on a bend or a climb."
        )
    check_beside_train(scene, unit)

    table.title(f"{unit} storms the train (house rule)")
    margin = _melee(scene, table, unit, modifier + units.handicap(table, unit))
    if table.aim(margin > 0):
        _fell_defender(scene, table, unit)
        if not garrison(scene, unit):
            _capture(scene, table, unit)
    elif margin < 0:
        table.say("The attack is thrown back.")
        units.lose(table, unit, 1)
    else:
        table.outcome(None, "Neither side gives way")
        table.say("A tie: neither side gives way.")


def _melee(scene: Scene, table: Table, raider: Unit, modifier: int) -> int:
    """Above 0 if the raiders win, and below if they lose."""
    figures, defenders, aboard = raider.sheet.figures, garrison(scene, raider), _defenders(scene, raider)
    if table.tally_only:
        handicap = sum(units.handicap(table, unit) for unit in aboard)
        return table.roll(Melee(figures + modifier - defenders - handicap), "The melee")
    label = f"{raider}, d6 + {counted(figures, 'figure')}{f' {modifier:+d}' if modifier else ''}"
    attack = table.roll(Dice(1, 6, figures + modifier), label, raider)
    defence = Dice(1, 6, defenders + sum(units.handicap(table, unit) for unit in aboard))
    return attack - table.roll(defence, f"The train, d6 + {counted(defenders, 'defender')}")


def _defenders(scene: Scene, raider: Unit) -> list[Unit]:
    return [unit for unit in units.passengers(scene) if not units.allied(unit.side, raider.side)]


def garrison(scene: Scene, raider: Unit) -> int:
    return sum(unit.sheet.figures for unit in _defenders(scene, raider)) + sum(stock.gunners(scene).values())


def _fell_defender(scene: Scene, table: Table, raider: Unit) -> None:
    """The nearest passengers take the loss. Gunners fall last."""
    if defenders := _defenders(scene, raider):
        units.lose(table, min(defenders, key=lambda unit: abs(unit.car - raider.car)), 1)
    elif gunners := stock.gunners(scene):
        car = min(gunners, key=lambda number: abs(number - raider.car))
        lost, wagon = scene.state.gunners_lost, scene.car(car).id
        lost[wagon] = lost.get(wagon, 0) + 1
        table.outcome(None, "A gunner falls")
        table.say(f"A gunner falls in car {car}: {gunners[car] - 1} left there.")


def _capture(scene: Scene, table: Table, unit: Unit) -> None:
    unit.side = scene.state.holder = unit.side or unit.group or unit.name
    halt(scene)
    table.outcome(unit, "captures the train")
    units.end_run(scene, table, f"No defender is left. {unit} has captured the train.")
