"""Checks against a fighter's characteristics, with every modifier named in the log."""

from collections.abc import Mapping

from bot.rules.runtime.rolls import Check, Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda.rolls import D6Check, Grade
from bot.rules.systems.necromunda.state import Fighter, Scene

D3 = Dice(1, 3)
D6 = Dice(1, 6)

Modifiers = Mapping[str, int]
"""Each reason, with what it adds to the roll."""


def explained(modifiers: Modifiers) -> str:
    """As it follows a target number: " (+1 short range, -1 cover)"."""
    given = [f"{amount:+d} {reason}" for reason, amount in modifiers.items() if amount]
    return f" ({', '.join(given)})" if given else ""


def initiative_modifiers(scene: Scene, modifiers: Modifiers) -> Modifiers:
    return {**modifiers, "this round": scene.conditions.get("initiative", 0)}


def initiative_check(
    scene: Scene,
    table: Table,
    who: Fighter,
    what: str,
    modifiers: Modifiers,
    *,
    fumbles: bool = False,
    six_passes: bool = False,
) -> Grade:
    modifiers, target = initiative_modifiers(scene, modifiers), who.sheet.initiative
    roll = D6Check(target, sum(modifiers.values()), fumbles, six_passes)
    return table.roll(roll, f"{what}, Initiative {target}+{explained(modifiers)}", who)


def cool_check(table: Table, who: Fighter, what: str, modifiers: Modifiers) -> bool:
    return _on_2d6(table, who, f"{what}, Cool", who.sheet.cool, modifiers)


def intelligence_check(table: Table, who: Fighter, modifiers: Modifiers) -> bool:
    return _on_2d6(table, who, "Intelligence", who.sheet.intelligence, modifiers)


def _on_2d6(table: Table, who: Fighter, label: str, target: int, modifiers: Modifiers) -> bool:
    roll = Check(Dice(2, 6, sum(modifiers.values())), target)
    return table.roll(roll, f"{label} {target}+{explained(modifiers)}", who)
