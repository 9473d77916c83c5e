"""Flesh Wounds, the Wound Check, and Brutes going down."""

from weakref import WeakKeyDictionary

from bot.rules.model.scene import Zone
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea.rolls import Pool, RollAndKeep, Shortfall, Withstood
from bot.rules.systems.seventh_sea.sheet import MOST_COUNT
from bot.rules.systems.seventh_sea.state import Hero, Scene
from bot.rules.systems.seventh_sea.trials import Trial, attempt, drama_dice
from bot.rules.text.wording import counted

WOUND_CHECK = "Wound Check"
_STEP = {False: 20, True: 10}
"""How far a Wound Check must be missed for each further Dramatic Wound, by whether a firearm caused it."""
_unrolled: WeakKeyDictionary[Table, dict[int, Withstood]] = WeakKeyDictionary()
"""For each branch of a tally, by character id: Flesh Wounds to roll only if a later rule needs them."""


def tally_hits(who: Hero, hits: int) -> None:
    tally = who.sheet.tally
    tally.hits = min(MOST_COUNT, tally.hits + hits)
    tally.hit_on_roof |= who.zone is Zone.ROOF


def strike(
    scene: Scene, table: Table, by: Hero | None, who: Hero, pool: Pool, label: str, *, firearm: bool
) -> None:
    """Roll damage, and wound with it."""
    sheet, damage = who.sheet, RollAndKeep.damage(pool)
    if not table.tally_only or (who.auto and drama_dice(scene, who)):
        wound(scene, table, who, table.roll(damage, label, by=by).value, firearm=firearm)
    elif not sheet.out:
        # One roll for damage and Wound Check together saves the odds hundreds of branches.
        blow = Shortfall(damage, _flesh_wounds(table, who), check_pool(who), misses(who, firearm))
        if (missed := table.roll(blow, label).value) <= 0:
            _unrolled.setdefault(table, {})[who.id] = Withstood(blow)
        _settle(table, who, missed, firearm)


def _flesh_wounds(table: Table, who: Hero) -> int:
    if withstood := _unrolled.get(table, {}).pop(who.id, None):
        who.sheet.flesh_wounds = table.roll(withstood, "Flesh Wounds")
    return who.sheet.flesh_wounds


def wound(scene: Scene, table: Table, who: Hero, flesh: int, *, firearm: bool = False) -> None:
    """Add Flesh Wounds, then roll and keep Brawn against them all. These dice explode even if Crippled."""
    sheet = who.sheet
    tn = sheet.flesh_wounds = min(MOST_COUNT, _flesh_wounds(table, who) + flesh)
    table.say(f"{who} takes {counted(flesh, 'Flesh Wound')}{f', making {tn}' if tn > flesh else ''}.")
    if sheet.out:
        return
    escapes = tuple(tn + 1 - missed for missed in reversed(misses(who, firearm)))
    check = Trial(WOUND_CHECK, check_pool(who), tn, marks=escapes)
    _settle(table, who, tn - attempt(scene, table, who, check), firearm)


def check_pool(who: Hero) -> Pool:
    """Ruling: a Wound Check is nothing that they do, so no condition changes it."""
    return Pool.of(who.sheet.brawn, who.sheet.brawn)


def misses(who: Hero, firearm: bool) -> tuple[int, ...]:
    """The least that a Wound Check is missed by for each Dramatic Wound, as far as being Knocked Out."""
    step, left = _STEP[firearm], who.sheet.knocked_out_at - who.sheet.dramatic_wounds
    return 1, *range(step, step * left, step)


def _settle(table: Table, who: Hero, missed: int, firearm: bool) -> None:
    if missed > 0:
        who.sheet.flesh_wounds = 0
        deal_dramatic(
            table, who, 1 + missed // _STEP[firearm], f"Missed by {missed}: the Flesh Wounds become"
        )


def deal_dramatic(table: Table, who: Hero, count: int, how: str = "") -> None:
    sheet, was_crippled = who.sheet, who.sheet.crippled
    sheet.dramatic_wounds = min(MOST_COUNT, sheet.dramatic_wounds + count)
    sheet.tally.dramatic_wounds = min(MOST_COUNT, sheet.tally.dramatic_wounds + count)
    table.outcome(who, "takes a Dramatic Wound")
    table.say(
        f"{how or f'{who} takes'} {counted(count, 'Dramatic Wound')} "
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
    sheet, flesh = who.sheet, _flesh_wounds(table, who)
    if amount is None:
        sheet.flesh_wounds = sheet.dramatic_wounds = sheet.brutes_down = sheet.open_until = 0
        table.say(f"{who} is as good as new.")
    elif sheet.squad:
        sheet.brutes_down = max(0, sheet.brutes_down - amount)
        table.say(f"{who}: {counted(sheet.standing, 'Brute')} standing.")
    else:
        sheet.flesh_wounds = max(0, flesh - amount)
        dramatic = counted(sheet.dramatic_wounds, "Dramatic Wound")
        table.say(f"{who} now has {counted(sheet.flesh_wounds, 'Flesh Wound')} and {dramatic}.")
