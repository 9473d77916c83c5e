"""Saving throws."""

from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import perks, tables
from bot.rules.systems.adnd.rolls import Bonuses, SavingThrow, nonzero
from bot.rules.systems.adnd.sheet import Race, Sheet
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.systems.adnd.tables import Class, Save

_HARDY = (Race.DWARF, Race.GNOME, Race.HALFLING)
_RESISTED = (Save.POISON, Save.WAND, Save.SPELL, Save.MIND)


def needed(sheet: Sheet, save: Save) -> int:
    if sheet.profession:
        return tables.class_save(sheet.profession, sheet.level, save)
    size = sheet.size
    level = 0 if size.under_one else size.dice + 1 if size.plus > 0 else size.dice
    if sheet.mindless and save.column > 0:
        level = (level + 1) // 2
    return tables.class_save(Class.FIGHTER, level, save)


def bonuses(scene: Scene, who: Hero, save: Save, modifier: int = 0, why: str = "modifier") -> Bonuses:
    sheet = who.sheet
    hardy = sheet.race in _HARDY and save in _RESISTED
    facts = (save, Save.SPELL) if save is Save.MIND else (save,)
    return nonzero(
        (2 if sheet.profession is Class.PALADIN else 0, "paladin"),
        (tables.WISDOM_SAVES.get(sheet.wisdom or 0, 0) if save is Save.MIND else 0, "Wis"),
        ((sheet.constitution or 0) * 2 // 7 if hardy else 0, "Con"),
        *perks.bonuses(scene, who, "save", *facts),
        (modifier, why),
    )


def throw(
    scene: Scene,
    table: Table,
    who: Hero,
    save: Save,
    modifier: int = 0,
    tn: int | None = None,
    why: str = "modifier",
) -> bool:
    number = needed(who.sheet, save) if tn is None else tn
    roll = SavingThrow(number, bonuses(scene, who, save, modifier, why))
    return table.roll(roll, f"{who}'s save against {save} (needs {number})", who)
