"""Hit points: losing them, bleeding, and getting them back."""

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import step
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd.rolls import Damage
from bot.rules.systems.adnd.sheet import DEATH, MOST_HP
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.systems.adnd.weapons import spelled


def roll_damage(table: Table, who: Hero, dice: Dice, by: Hero | None = None) -> None:
    with table.about(who):
        _lose(table, who, table.roll(Damage(dice, who.sheet.hp), f"Damage {spelled(dice)} to {who}", by))


def hurt(table: Table, who: Hero, points: int) -> None:
    table.say(f"{who} is at {max(-MOST_HP, who.sheet.hp - points)} hp.")
    _lose(table, who, points)


def heal(table: Table, who: Hero, points: int | None) -> None:
    """Ruling: any healing counts as aid."""
    sheet = who.sheet
    if sheet.hp == sheet.max_hp:
        raise Refusal(f"{who} is unhurt, at {sheet.hp} hp.")
    was_down = sheet.down
    sheet.hp = sheet.max_hp if points is None else min(sheet.max_hp, sheet.hp + points)
    sheet.aided = sheet.down
    table.say(f"{who} is at {sheet.hp} hp{' and back in the fight' if was_down and not sheet.down else ''}.")


@step("Lose a hit point for want of aid", name="bleed")
def bleed(scene: Scene, table: Table, who: Hero) -> None:
    table.say(f"{who} bleeds to {who.sheet.hp - 1} hp.")
    _lose(table, who, 1)


def _lose(table: Table, who: Hero, points: int) -> None:
    """Ruling: a fresh wound undoes aid."""
    sheet = who.sheet
    was_down, was_dead = sheet.down, sheet.dead
    sheet.hp, sheet.aided = max(-MOST_HP, sheet.hp - points), False
    if sheet.down:
        sheet.plan = sheet.prepared_in = None
    if sheet.dead and not was_dead:
        table.say(f"{who} is dead.")
        table.outcome(who, "is killed")
    elif sheet.down and not was_down:
        table.say(f"{who} drops unconscious, and will bleed to death at {DEATH} unless aided.")
        table.outcome(who, "drops unconscious")
