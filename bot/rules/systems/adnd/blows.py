"""One blow, shot or boulder, from the number needed to the damage. The timeline and the odds both use it."""

from dataclasses import dataclass

from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import tables
from bot.rules.systems.adnd.harm import roll_damage
from bot.rules.systems.adnd.plans import Attack, Range, Shot
from bot.rules.systems.adnd.rolls import Bonuses, Swing, ToHit, itemised
from bot.rules.systems.adnd.sheet import Race
from bot.rules.systems.adnd.state import Hero, Scene, surprised
from bot.rules.systems.adnd.weapons import Weapon

GIANTS_PENALTY = 4
_RANGE_PENALTY = {Range.SHORT: 0, Range.MEDIUM: -2, Range.LONG: -5}


@dataclass(frozen=True)
class Blow:
    by: Hero | None
    """None for a hazard's."""
    target: Hero
    weapon: Weapon
    thac0: int
    armour_class: int
    hard_for_giants: bool
    bonuses: Bonuses
    damage: Dice

    @property
    def effective_class(self) -> int:
        return self.armour_class - GIANTS_PENALTY * self.hard_for_giants

    @property
    def needed(self) -> int:
        return tables.needed(self.thac0, self.effective_class)

    @property
    def working(self) -> str:
        in_effect = f", in effect {self.effective_class}" if self.hard_for_giants else ""
        return f"THAC0 {self.thac0} vs AC {self.armour_class}{in_effect}, needs {self.needed}"

    @property
    def forecast(self) -> str:
        """The working, with the bonuses that the d20 will get."""
        return " ".join([self.working, "on d20", *itemised(self.bonuses)]) if self.bonuses else self.working

    def swing(self, table: Table) -> Swing:
        whose = f"{self.by}'s" if self.by else "The"
        label = f"{whose} {self.weapon.striking_part} at {self.target} ({self.working})"
        swing = table.roll(ToHit(self.needed, self.bonuses), label, self.by)
        table.aim(swing.hit)
        return swing

    def land(self, table: Table) -> None:
        table.outcome(self.target, f"is hit ({self.forecast})")
        roll_damage(table, self.target, self.damage, self.by)

    def strike(self, table: Table) -> None:
        if self.swing(table).hit:
            self.land(table)


def blow_of(scene: Scene, by: Hero, target: Hero, attack: Attack) -> Blow:
    """Ruling: a sheet's own bonuses are for melee, and a giant's -4 holds for every attack."""
    sheet, weapon = by.sheet, attack.weapon
    if isinstance(attack, Shot):
        reach = attack.range or range_between(by, target)
        aim = tables.DEXTERITY_MISSILES.get(sheet.dexterity, 0)
        bonuses = [(aim, "Dex"), (_RANGE_PENALTY[reach], f"{reach} range"), *_weather(scene, "missiles")]
        damage = weapon.damage()
    else:
        bonuses = [(sheet.to_hit, "bonus"), *_weather(scene, "melee")]
        damage = weapon.damage(sheet.damage)
    bonuses += [(weapon.plus, "magic"), (attack.modifier, "modifier")]
    giant = weapon.is_boulder or sheet.race is Race.GIANT
    armour_class = _armour_class(scene, target, weapon)
    hard = giant and _small(target)
    return Blow(by, target, weapon, sheet.thac0, armour_class, hard, _nonzero(bonuses), damage)


def stray_boulder(scene: Scene, target: Hero, boulder: Weapon, thac0: int) -> Blow:
    """From a giant who is not in the scene."""
    armour_class, bonuses = _armour_class(scene, target, boulder), _nonzero(_weather(scene, "missiles"))
    return Blow(None, target, boulder, thac0, armour_class, _small(target), bonuses, boulder.damage())


def range_between(shooter: Hero, target: Hero) -> Range:
    cars = abs(shooter.car - target.car)
    return Range.SHORT if cars <= 1 else Range.MEDIUM if cars <= 3 else Range.LONG


def _armour_class(scene: Scene, target: Hero, weapon: Weapon) -> int:
    if weapon.is_boulder:
        return target.sheet.boulder_class(surprised=surprised(scene, target))
    return target.sheet.armour_class


def _small(target: Hero) -> bool:
    return target.sheet.race in (Race.GNOME, Race.DWARF)


def _weather(scene: Scene, kind: str) -> list[tuple[int, str]]:
    return [(scene.conditions.get("attacks", 0) + scene.conditions.get(kind, 0), "hazard")]


def _nonzero(bonuses: list[tuple[int, str]]) -> Bonuses:
    return tuple((bonus, reason) for bonus, reason in bonuses if bonus)
