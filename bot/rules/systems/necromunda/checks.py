"""Checks against a fighter's characteristics, with every modifier named in the log."""

from collections.abc import Mapping

from bot.rules.rulings import conditions
from bot.rules.runtime.rolls import Check, Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import perks
from bot.rules.systems.necromunda.rolls import D6Check, Grade
from bot.rules.systems.necromunda.state import Fighter, Scene

D3 = Dice(1, 3)
D6 = Dice(1, 6)
CONCUSSED = -2

Modifiers = Mapping[str, int]
"""Each reason, with what it adds to the roll."""


def explained(modifiers: Modifiers) -> str:
    """As it follows a target number: " (+1 short range, -1 cover)"."""
    given = [f"{amount:+d} {reason}" for reason, amount in modifiers.items() if amount]
    return f" ({', '.join(given)})" if given else ""


def own_modifiers(who: Fighter) -> Modifiers:
    """What a fighter's conditions add to every check that they make."""
    return conditions.modifiers(who)


def initiative_modifiers(scene: Scene, modifiers: Modifiers, who: Fighter | None = None) -> Modifiers:
    shared = {**modifiers, "this round": scene.conditions.get("initiative", 0)}
    return {**shared, **_worse_initiative(scene, who), **own_modifiers(who)} if who else shared


def _worse_initiative(scene: Scene, who: Fighter) -> Modifiers:
    """Armour and Concussion change the characteristic, which is never worse than 6+."""
    changes = perks.named_parts(perks.has(scene, who, "initiative"))
    if conditions.has(who, "concussed"):
        changes["Concussion"] = CONCUSSED
    room = 6 - who.sheet.initiative
    for reason, amount in changes.items():
        changes[reason] = max(amount, -room)
        room += changes[reason]
    return changes


def initiative_roll(scene: Scene, who: Fighter, modifier: int = 0) -> D6Check:
    return D6Check(who.sheet.initiative, modifier + sum(initiative_modifiers(scene, {}, who).values()))


def initiative_check(
    scene: Scene,
    table: Table,
    who: Fighter,
    what: str,
    modifiers: Modifiers,
    *,
    fumbles: bool = False,
    six_passes: bool = False,
    target: int | None = None,
) -> Grade:
    modifiers = initiative_modifiers(scene, modifiers, who)
    target = who.sheet.initiative if target is None else target
    roll = D6Check(target, sum(modifiers.values()), fumbles, six_passes)
    return table.roll(roll, f"{what}, Initiative {target}+{explained(modifiers)}", who)


def cool_check(
    table: Table, who: Fighter, what: str, modifiers: Modifiers, scene: Scene | None = None
) -> bool:
    return mental_check(scene, table, who, "cool", f"{what}, Cool", modifiers)


def intelligence_check(table: Table, who: Fighter, modifiers: Modifiers, scene: Scene | None = None) -> bool:
    return mental_check(scene, table, who, "intelligence", "Intelligence", modifiers)


def mental_modifiers(scene: Scene | None, who: Fighter, stat: str) -> Modifiers:
    return {**(perks.named_parts(perks.has(scene, who, stat)) if scene else {}), **own_modifiers(who)}


def mental_check(
    scene: Scene | None,
    table: Table,
    who: Fighter,
    stat: str,
    label: str,
    modifiers: Modifiers,
    target: int | None = None,
) -> bool:
    """2d6 against the card's `stat`. With no scene, no perks are counted."""
    modifiers = {**modifiers, **mental_modifiers(scene, who, stat)}
    needs: int = getattr(who.sheet, stat) if target is None else target
    return table.roll(
        Check(Dice(2, 6, sum(modifiers.values())), needs), f"{label} {needs}+{explained(modifiers)}", who
    )
