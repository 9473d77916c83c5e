"""Hit points: losing them, bleeding, and getting them back."""

from bot.rules.model.refusal import Refusal
from bot.rules.runtime.actions import step
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd.conditions import ASLEEP, shed
from bot.rules.systems.adnd.plans import Cast
from bot.rules.systems.adnd.rolls import Bonuses, Damage, itemised
from bot.rules.systems.adnd.sheet import DEATH, MOST_HP
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.systems.adnd.weapons import spelled


def roll_damage(
    table: Table, who: Hero, dice: Dice, by: Hero | None = None, why: Bonuses = (), halved: bool = False
) -> None:
    """`why` names what the dice's bonus is made of."""
    label = f"Damage {spelled(dice)} to {who}" + (f" ({', '.join(itemised(why))})" if why else "")
    with table.about(who):
        _lose(table, who, table.roll(Damage(dice, who.sheet.hp, halved), label, by))


def spoil_spell(table: Table, who: Hero, cause: str) -> None:
    if isinstance(cast := who.sheet.deed, Cast):
        who.sheet.abandon()
        table.say(f"{who} is {cause}, and loses {cast.spell}.")


def hurt(table: Table, who: Hero, points: int) -> None:
    table.say(f"{who} is at {max(-MOST_HP, who.sheet.hp - points)} hp.")
    _lose(table, who, points)


def heal(table: Table, who: Hero, points: int | None) -> None:
    """Ruling: any healing counts as aid, and healing in full is a night's rest, which brings spells back."""
    sheet = who.sheet
    if points is None and sheet.spent:
        sheet.spent = ()
        table.say(f"{who} has all their spells again.")
        if sheet.hp == sheet.max_hp:
            return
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
    """Ruling: a fresh wound undoes aid, and wakes a sleeper."""
    sheet = who.sheet
    was_down, was_dead = sheet.down, sheet.dead
    sheet.hp, sheet.aided = max(-MOST_HP, sheet.hp - points), False
    spoil_spell(table, who, "hurt")
    if shed(who, ASLEEP) and not sheet.down:
        table.say(f"{who} wakes.")
    if sheet.down:
        who.conditions.clear()
        sheet.plan = sheet.prepared_in = None
    if sheet.dead and not was_dead:
        table.say(f"{who} is dead.")
        table.outcome(who, "is killed")
    elif sheet.down and not was_down:
        table.say(f"{who} drops unconscious, and will bleed to death at {DEATH} unless aided.")
        table.outcome(who, "drops unconscious")
