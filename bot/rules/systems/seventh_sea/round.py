"""The end of a Round: balance rolls, those left behind, and then the runaway's countdown."""

from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import step
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea import balance, road
from bot.rules.systems.seventh_sea.sheet import LAST_PHASE, Tally
from bot.rules.systems.seventh_sea.state import Scene
from bot.rules.train import getaway
from bot.rules.train.presence import loses_the_train


def end(scene: Scene, table: Table) -> None:
    for who in scene.characters:
        if balance.owed(scene, who):
            table.queue(balance.keep_balance, who)
    table.queue(leave_behind)
    if scene.round and scene.state.runaway:
        table.queue(road.count_down)


@step("Leave behind those who fell before this Round and are still on the ground", name="leave-behind")
def leave_behind(scene: Scene, table: Table) -> None:
    """Ruling: a carriage that stands still leaves nobody behind."""
    for who in scene.characters:
        if loses_the_train(scene, who, who.sheet.fell):
            who.sheet.fell = None
            if not getaway.gets_away(scene, table, who):
                who.zone = Zone.GONE
                table.say(f"{who} is left behind in the dust (house rule).")


def begin(scene: Scene, table: Table) -> None:
    for who in scene.characters:
        sheet = who.sheet
        sheet.tally, sheet.action_dice, sheet.held = Tally(), [], 0
        sheet.done = sheet.half_acted = False
        if scene.round > 1:
            sheet.open_until = max(0, sheet.open_until - LAST_PHASE)
    road.move_off(scene, table)


def forget_falls(scene: Scene) -> None:
    """Whoever has left the ground, by any means, has caught up."""
    for who in scene.characters:
        if who.zone is not Zone.GROUND:
            who.sheet.fell = None
