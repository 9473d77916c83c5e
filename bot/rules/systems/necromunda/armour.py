"""A fighter as a hit finds them: their Toughness, and the save that their armour gives against it."""

from bot.rules.perks.book import stats_of
from bot.rules.systems.necromunda import perks
from bot.rules.systems.necromunda.perks import ArmourStats
from bot.rules.systems.necromunda.state import Fighter, Scene
from bot.rules.systems.necromunda.wounding import NO_SAVE, Victim

BEST_SAVE = 2


def victim_of(scene: Scene, who: Fighter) -> Victim:
    sheet, grit = who.sheet, bool(perks.has(scene, who, "grit"))
    return Victim(sheet.toughness_now, sheet.wounds, sheet.respirator, grit, f"{who}")


def save_against(
    scene: Scene, who: Fighter, ap: int, *facts: str, cover: int = 0, armour: bool = True
) -> tuple[int, str]:
    """The roll that saves, and how it came about. `cover` is what cover adds against a Blast or Template."""
    held = perks.held(scene, who)
    worn = {perk.name: stats_of(perk, ArmourStats) for perk in held.of_kind("armour")}
    saves = [(NO_SAVE, "")]
    if armour:
        suits = [(stats.save, f"{name} {stats.save}+") for name, stats in worn.items() if stats.save]
        typed = [(who.sheet.save, f"{who.sheet.save}+")] if who.sheet.save else []
        base, name = min([*suits, *typed], default=(NO_SAVE, ""))
        if ap < -1 and held.bonus("hardened"):
            ap += 1
        better = {**perks.named_parts(held.bonus("save", *facts)), "cover": cover}
        steps = [f"{amount:+d} {reason}" for reason, amount in better.items() if amount]
        steps += [f"AP {ap}"] if ap else []
        working = ", ".join(filter(None, [name, *steps])) if steps or suits else ""
        saves.append((max(BEST_SAVE, base - sum(better.values()) - ap), working))
        saves += [(stats.at_worst, f"{name}, at worst") for name, stats in worn.items() if stats.at_worst]
    saves += [(stats.field, name) for name, stats in worn.items() if stats.field]
    save, why = min(saves, key=lambda one: one[0])
    return save, why and f" ({why})"
