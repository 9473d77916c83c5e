"""What a hazard table can call on. All of it is Highball's addition."""

from bot.rules.runtime.actions import step
from bot.rules.runtime.system import Table
from bot.rules.systems.hove import line, placing, stock, units
from bot.rules.systems.hove.measures import length_text, point_text
from bot.rules.systems.hove.movement import set_speed
from bot.rules.systems.hove.pace import full_move
from bot.rules.systems.hove.rolls import Volley
from bot.rules.systems.hove.state import MOST_BLOCKS, Block, Scene, Unit
from bot.rules.text.wording import counted
from bot.rules.train import wrecks

_CRASH_NEED = 5


@step("An obstruction appears two full moves ahead", name="block")
def block(scene: Scene, table: Table) -> None:
    blocks, distance = scene.state.blocks, 2 * full_move(scene)
    at = line.beyond(scene, distance)
    if at != line.on_line(scene, at):
        table.say("It lies beyond the end of the line, where it troubles nobody.")
    elif len(blocks) == MOST_BLOCKS or any(other.at == at for other in blocks):
        table.say("It is one that the crew already knows about.")
    else:
        blocks.append(Block(at))
        table.say(f"It lies at {point_text(scene, at)}, {length_text(scene, distance)} ahead.")


@step("A unit loses a figure, unless it is in an armoured wagon", name="snipe")
def snipe(scene: Scene, table: Table, unit: Unit) -> None:
    if unit.zone.aboard and stock.armoured(scene):
        table.say(f"The shots ring off the armour around {unit}.")
    else:
        units.lose(table, unit, 1)


@step("A unit loses a figure, armour or no", name="casualty")
def casualty(scene: Scene, table: Table, unit: Unit) -> None:
    units.lose(table, unit, 1)


@step("The train stops dead", name="halt")
def halt(scene: Scene, table: Table) -> None:
    set_speed(scene, 0)
    table.say(f"The train stands at {point_text(scene, line.train(scene).high)}.")


@step("The train is wrecked, and its passengers are thrown out", name="wreck")
def wreck(scene: Scene, table: Table) -> None:
    scene.state.wrecked = True
    set_speed(scene, 0)
    wrecks.wreck(scene, table, crash)
    units.end_run(scene, table, f"The train is wrecked at {point_text(scene, line.train(scene).high)}.")


@step("A passenger is thrown from the wreck", name="crash")
def crash(scene: Scene, table: Table, unit: Unit) -> None:
    figures = unit.sheet.figures
    label = f"{unit}, {counted(figures, 'figure')}, each lost on {_CRASH_NEED}+ (house rule)"
    units.lose(table, unit, table.roll(Volley(figures, _CRASH_NEED, figures), label, unit))
    placing.stand_beside(scene, unit, unit.car)


RULES = (block, snipe, casualty, halt, wreck)
