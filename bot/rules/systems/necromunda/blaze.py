"""The activation of a fighter who is ablaze."""

from bot.rules.model.events import Choice
from bot.rules.runtime.actions import step
from bot.rules.runtime.rolls import Check, Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.checks import explained
from bot.rules.systems.necromunda.falls import shove
from bot.rules.systems.necromunda.gangs import friends, is_down, on_board
from bot.rules.systems.necromunda.harm import get_up, pin, take_hits
from bot.rules.systems.necromunda.sheet import Status
from bot.rules.systems.necromunda.state import Fighter, Scene
from bot.rules.systems.necromunda.train import REACH

STRENGTH = 3
AP = -1
PUT_OUT = 6
FOR_DROPPING = 2

DROP = Choice("drop", "Drop Pinned (+2)")
STAY = Choice("stay", "Stay standing")


@step("Play the activation of a fighter who is ablaze", name="burn")
def burn(scene: Scene, table: Table, who: Fighter) -> None:
    """Ruling: they run towards a random end of their carriage, and may reach its edge."""
    table.title(f"{who} is ablaze")
    take_hits(scene, table, who, STRENGTH, ap=AP)
    if who.sheet.status in (Status.ACTIVE, Status.PINNED):
        get_up(who)
        direction = table.pick((-1, 1), "Which way")
        label = f"Running {'forwards' if direction < 0 else 'rearwards'}, inches on 2d6"
        shove(scene, table, who, direction * table.roll(Dice(2, 6), label, who))
    if not on_board(who):
        return
    prompt = f"{who} tries to put the fire out. Drop and roll?"
    if who.sheet.status is Status.ACTIVE and table.ask(who, prompt, DROP, STAY) == DROP.key:
        pin(scene, table, who)
    helpers = sum(friend.sheet.status is Status.ACTIVE for friend in friends(scene, who, REACH))
    prone = who.sheet.status is Status.PINNED or is_down(who)
    modifiers = {"prone": FOR_DROPPING if prone else 0, "for friends": helpers}
    roll = Check(Dice(1, 6, sum(modifiers.values())), PUT_OUT)
    if table.aim(table.roll(roll, f"Putting it out, {PUT_OUT}+{explained(modifiers)}", who)):
        who.sheet.ablaze = False
        table.say("The fire is out.")
