"""One blow, shot or boulder, from the number needed to the damage. The timeline and the odds both use it."""

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.perks.book import Held
from bot.rules.runtime.rolls import Dice
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import cover, perks, tables
from bot.rules.systems.adnd.conditions import FLEEING, hindrance
from bot.rules.systems.adnd.harm import roll_damage
from bot.rules.systems.adnd.plans import Attack, Cast, Range, Shot
from bot.rules.systems.adnd.rolls import Bonuses, Swing, ToHit, itemised, nonzero, total_of
from bot.rules.systems.adnd.sheet import Race
from bot.rules.systems.adnd.state import Hero, Scene, surprised
from bot.rules.systems.adnd.weapons import Weapon

GIANTS_PENALTY = 4
_RANGE_PENALTY = {Range.SHORT: 0, Range.MEDIUM: -2, Range.LONG: -5}


class Blow(Struct, frozen=True):
    by: Hero | None
    """None for a hazard's."""
    target: Hero
    weapon: Weapon
    thac0: int
    armour_class: int
    hard_for_giants: bool
    bonuses: Bonuses
    damage: Dice
    extras: Bonuses = ()
    """What Strength and perks have added to the damage."""
    routine: tuple[Dice, ...] = ()
    """The damage of each attack in turn."""
    certain: bool = False

    def numbered(self, index: int) -> "Blow":
        """The same blow as a later attack of the round, counted from 0."""
        return replace(self, damage=self.routine[index % len(self.routine)]) if self.routine else self

    @property
    def effective_class(self) -> int:
        return self.armour_class - GIANTS_PENALTY if self.hard_for_giants else self.armour_class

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
        if self.certain:
            return "helpless, so no roll is needed"
        return " ".join([self.working, "on d20", *itemised(self.bonuses)]) if self.bonuses else self.working

    def swing(self, table: Table) -> Swing:
        whose = f"{self.by}'s" if self.by else "The"
        if self.certain:
            table.say(f"{whose} {self.weapon.striking_part} cannot miss {self.target}, who is helpless.")
            return Swing(table.aim(True))
        label = f"{whose} {self.weapon.striking_part} at {self.target} ({self.working})"
        swing = table.roll(ToHit(self.needed, self.bonuses), label, self.by)
        table.aim(swing.hit)
        return swing

    def land(self, table: Table) -> None:
        table.outcome(self.target, f"is hit ({self.forecast})")
        roll_damage(table, self.target, self.damage, self.by, self.extras)

    def strike(self, table: Table) -> None:
        if self.swing(table).hit:
            self.land(table)


def blow_of(scene: Scene, by: Hero, target: Hero, attack: Attack) -> Blow:
    """Ruling: a sheet's own bonuses are for melee, and a giant's -4 holds for every attack."""
    sheet, weapon, melee = by.sheet, attack.weapon, not isinstance(attack, Shot)
    kind = "melee" if melee else "missile"
    facts = (kind, *(mark for mark in ("large", "undead") if getattr(target.sheet, mark)))
    to_hit, to_damage = sheet.might if weapon.takes_strength else (0, 0)
    wielded, defences = _weapon_perk(scene, weapon), perks.active(scene, target)
    bonuses = nonzero(
        *_circumstances(scene, by, target, attack),
        (to_hit, "Str"),
        *perks.bonuses(scene, by, "attack", *facts),
        *wielded.bonus("attack", *facts).parts,
        *defences.bonus("incoming", kind).parts,
        (weapon.plus, "magic"),
        (attack.modifier, "modifier"),
    )
    extras = nonzero((to_damage, "Str"), *perks_behind(scene, by, weapon).bonus("damage", *facts).parts)
    added = total_of(sheet.damage if melee else 0, extras)
    routine = tuple(
        weapon.damage(added, large=target.sheet.large, attack=index) for index in range(len(weapon.then) + 1)
    )
    return Blow(
        by=by,
        target=target,
        weapon=weapon,
        thac0=sheet.thac0,
        armour_class=_armour_class(scene, target, weapon),
        hard_for_giants=_small(target) and (weapon.is_boulder or sheet.race is Race.GIANT),
        bonuses=bonuses,
        damage=routine[0],
        extras=extras,
        routine=routine,
        certain=melee and bool(defences.bonus("defenceless")),
    )


def _circumstances(scene: Scene, by: Hero, target: Hero, attack: Attack) -> list[tuple[int, str]]:
    """The bonuses to hit that differ between melee and missiles."""
    if not isinstance(attack, Shot):
        return [(by.sheet.to_hit, "bonus"), _weather(scene, "melee")]
    reach = attack.range or range_between(by, target)
    aim = tables.DEXTERITY_MISSILES.get(by.sheet.dexterity, 0)
    bonuses = [(aim, "Dex"), (_RANGE_PENALTY[reach], f"{reach} range"), _weather(scene, "missiles")]
    if attack.cover or attack.minds_walls:
        bonuses.append(cover.against(scene, by, target, attack.cover))
    return bonuses


def perks_behind(scene: Scene, by: Hero, weapon: Weapon) -> Held:
    """The attacker's abilities and conditions, and the weapon if it is a scenario's own."""
    return perks.active(scene, by) + _weapon_perk(scene, weapon)


def _weapon_perk(scene: Scene, weapon: Weapon) -> Held:
    return perks.PERKS.named([weapon.name], scene, "weapon") if weapon.stats else perks.NO_PERKS


def stray_boulder(scene: Scene, target: Hero, boulder: Weapon, thac0: int) -> Blow:
    """From a giant who is not in the scene."""
    return Blow(
        by=None,
        target=target,
        weapon=boulder,
        thac0=thac0,
        armour_class=_armour_class(scene, target, boulder),
        hard_for_giants=_small(target),
        bonuses=nonzero(_weather(scene, "missiles")),
        damage=boulder.damage(),
    )


def range_between(shooter: Hero, target: Hero) -> Range:
    cars = abs(shooter.car - target.car)
    return Range.SHORT if cars <= 1 else Range.MEDIUM if cars <= 3 else Range.LONG


def armour_class(target: Hero) -> int:
    """Ruling: the helpless lose their Dexterity bonus as a caster does. A stated AC stays as it is."""
    sheet = target.sheet
    flat_footed = sheet.stated_ac is None and _stands_still(target)
    return sheet.armour_class - (min(0, sheet.dodge) if flat_footed else 0)


def _armour_class(scene: Scene, target: Hero, weapon: Weapon) -> int:
    if weapon.is_boulder:
        return target.sheet.boulder_class(surprised=surprised(scene, target) or _stands_still(target))
    return armour_class(target)


def _stands_still(who: Hero) -> bool:
    return isinstance(who.sheet.deed, Cast) or hindrance(who) not in ("", FLEEING)


def _small(target: Hero) -> bool:
    return target.sheet.race in (Race.GNOME, Race.DWARF)


def _weather(scene: Scene, kind: str) -> tuple[int, str]:
    return scene.conditions.get("attacks", 0) + scene.conditions.get(kind, 0), "hazard"
