"""Flesh Wounds, the Wound Check, and Brutes going down."""

from bot.rules.refusal import counted
from bot.rules.scene import Zone
from bot.rules.seventh_sea.rolls import Pool
from bot.rules.seventh_sea.sheet import MOST_COUNT
from bot.rules.seventh_sea.state import Hero, Scene
from bot.rules.seventh_sea.trials import Trial, attempt
from bot.rules.table import Table


def tally_hits(who: Hero, hits: int) -> None:
    tally = who.sheet.tally
    tally.hits = min(MOST_COUNT, tally.hits + hits)
    tally.hit_on_roof |= who.zone is Zone.ROOF


def wound(scene: Scene, table: Table, who: Hero, flesh: int, *, firearm: bool = False) -> None:
    """Add Flesh Wounds, then roll and keep Brawn against them all. These dice explode even if Crippled."""
    sheet = who.sheet
    tn = sheet.flesh_wounds = min(MOST_COUNT, sheet.flesh_wounds + flesh)
    table.say(f"{who} takes {counted(flesh, 'Flesh Wound')}{f', making {tn}' if tn > flesh else ''}.")
    if sheet.out:
        return
    step = 10 if firearm else 20
    # Each of these is the lowest total that escapes one more Dramatic Wound, as far as being Knocked Out.
    escapes = range(tn + 1 - step * (sheet.knocked_out_at - sheet.dramatic_wounds - 1), tn, step)
    check = Trial("Wound Check", Pool.of(sheet.brawn, sheet.brawn), tn, marks=(*escapes, tn))
    if (missed := tn - attempt(scene, table, who, check)) > 0:
        _dramatic_wounds(table, who, 1 + missed // step, missed)


def _dramatic_wounds(table: Table, who: Hero, count: int, missed: int) -> None:
    sheet, was_crippled = who.sheet, who.sheet.crippled
    sheet.flesh_wounds = 0
    sheet.dramatic_wounds = min(MOST_COUNT, sheet.dramatic_wounds + count)
    sheet.tally.dramatic_wounds = min(MOST_COUNT, sheet.tally.dramatic_wounds + count)
    table.outcome(who, "takes a Dramatic Wound")
    table.say(
        f"Missed by {missed}: the Flesh Wounds become {counted(count, 'Dramatic Wound')} "
        f"({sheet.dramatic_wounds} of {sheet.knocked_out_at})."
    )
    if sheet.out:
        table.outcome(who, "is Knocked Out")
        table.say(f"{who} is Knocked Out.")
    elif sheet.crippled and not was_crippled:
        table.outcome(who, "is Crippled")
        table.say(f"{who} is Crippled: their 10s no longer explode.")


def drop_brutes(table: Table, squad: Hero, count: int) -> None:
    count = min(count, squad.sheet.standing)
    squad.sheet.brutes_down += count
    if squad.sheet.out:
        table.outcome(squad, "is out of the fight")
        table.say(f"That is the last of {squad}.")
    else:
        table.say(f"{squad}: {counted(count, 'Brute')} down, {squad.sheet.standing} standing.")


def hurt(scene: Scene, table: Table, who: Hero, amount: int) -> None:
    """The GM's harm is Flesh Wounds, or for a squad that many Brutes."""
    if who.sheet.squad:
        drop_brutes(table, who, amount)
    else:
        wound(scene, table, who, amount)


def heal(table: Table, who: Hero, amount: int | None) -> None:
    sheet = who.sheet
    if amount is None:
        sheet.flesh_wounds = sheet.dramatic_wounds = sheet.brutes_down = 0
        table.say(f"{who} is as good as new.")
    elif sheet.squad:
        sheet.brutes_down = max(0, sheet.brutes_down - amount)
        table.say(f"{who}: {counted(sheet.standing, 'Brute')} standing.")
    else:
        sheet.flesh_wounds = max(0, sheet.flesh_wounds - amount)
        dramatic = counted(sheet.dramatic_wounds, "Dramatic Wound")
        table.say(f"{who} now has {counted(sheet.flesh_wounds, 'Flesh Wound')} and {dramatic}.")
