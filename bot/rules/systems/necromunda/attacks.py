"""What a weapon's traits and its wielder's skills make of a hit, and what a hit then leaves behind."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.rules.model.scene import Zone
from bot.rules.perks import playing
from bot.rules.perks.book import Held
from bot.rules.perks.changes import Bonus
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import perks
from bot.rules.systems.necromunda.armour import save_against
from bot.rules.systems.necromunda.checks import cool_check, initiative_check
from bot.rules.systems.necromunda.falls import away_from, shove
from bot.rules.systems.necromunda.gangs import is_down, on_board
from bot.rules.systems.necromunda.harm import pin, suffer
from bot.rules.systems.necromunda.sheet import Status, Weapon
from bot.rules.systems.necromunda.state import Fighter, Scene
from bot.rules.systems.necromunda.train import Place
from bot.rules.systems.necromunda.wounding import Attack, Blow, Fate, Test

_TESTS = {
    "flash": Test.HARMLESS,
    "gas": Test.GAS,
    "web": Test.WEB,
    "toxin": Test.TOXIN,
    "sure wound": Test.SURE,
}
_NAMED_IN_THE_ROLL = ("damage", "ap", "rending", "scattershot", "melta", "pulverise", "web", "no armour")


@dataclass(frozen=True)
class Wielded:
    """A weapon in use. `facts` are what perks may test: "melee", "charging", "short"."""

    weapon: Weapon
    wielder: Fighter | None
    held: Held
    facts: tuple[str, ...]

    @classmethod
    def of(cls, scene: Scene, wielder: Fighter | None, weapon: Weapon, *facts: str) -> "Wielded":
        held = perks.held(scene, wielder, weapon)
        areas = (area for area in ("blast", "template") if held.bonus(area))
        return cls(weapon, wielder, held, (*facts, *areas))

    def has(self, point: str) -> bool:
        return bool(self.held.bonus(point, *self.facts))

    def modifiers(self, point: str) -> Mapping[str, int]:
        return perks.named_parts(self.held.bonus(point, *self.facts))

    @property
    def covers_an_area(self) -> bool:
        return "blast" in self.facts or "template" in self.facts

    def against(self, scene: Scene, target: Fighter, cover: int = 0) -> Attack:
        """Work this out before the attack Pins or Engages its target, which would change their facing."""
        facts = (*self.facts, facing(self.wielder, target))
        blow = self._blow(scene, target, facts, cover)
        on_six = None if self.covers_an_area else self._blow(scene, target, (*facts, "six"), cover)
        six_matters = on_six != blow or any("six" in perk.on for perk in self.held)
        knocks = self.has("knockback") and target.sheet.strength <= 6
        return Attack(
            self.weapon.name,
            blow,
            on_six=on_six if six_matters else None,
            knocks_on=target.sheet.strength if knocks else 0,
            blocked=knocks and target.zone is Zone.INSIDE,
            blaze=self.has("blaze") and not (target.sheet.ablaze or perks.has(scene, target, "fireproof")),
        )

    def _blow(self, scene: Scene, target: Fighter, facts: tuple[str, ...], cover: int) -> Blow:
        def bonus(point: str) -> Bonus:
            return self.held.bonus(point, *facts)

        weapon = self.weapon
        own_strength = self.wielder.sheet.strength if self.wielder and weapon.melee else 0
        damage = max(1, weapon.damage + bonus("damage").total)
        ap = min(0, weapon.ap + bonus("ap").total)
        save, save_why = save_against(scene, target, ap, *facts, cover=cover, armour=not bonus("no armour"))
        doubled = bonus("double on six") if "six" in facts else Bonus()
        named = [
            f"{bonus('strength')}",
            *(name for point in _NAMED_IN_THE_ROLL for name in bonus(point).names),
        ]
        why = ", ".join(dict.fromkeys(filter(None, [*named, *doubled.names])))
        return Blow(
            strength=max(1, own_strength + weapon.strength + bonus("strength").total),
            damage=damage * 2 if doubled else damage,
            save=save,
            test=next((test for point, test in _TESTS.items() if bonus(point)), Test.WOUND),
            rending=bonus("rending").total,
            scattershot=bool(bonus("scattershot")),
            melta=bool(bonus("melta")),
            pulverise=bool(bonus("pulverise")),
            dodge=not self.covers_an_area and bool(perks.has(scene, target, "dodge")),
            why=why and f" ({why})",
            save_why=save_why,
        )


def facing(attacker: Fighter | None, target: Fighter) -> str:
    """Ruling: an attack is from behind if its target is prone, or Engaged with someone else."""
    busy = any(not attacker or foe != attacker.id for foe in target.sheet.engaged_with)
    return "behind" if busy or not target.sheet.standing else "front"


def pin_by_fire(scene: Scene, table: Table, wielded: Wielded, target: Fighter) -> None:
    if target.sheet.status is not Status.ACTIVE or wielded.has("gas"):
        return
    steady = perks.has(scene, target, "steady")
    if not (steady and cool_check(table, target, f"{target}'s {steady}", {}, scene)):
        pin(scene, table, target)


def befall(scene: Scene, table: Table, target: Fighter, fate: Fate, origin: Place, *used: Wielded) -> None:
    """Apply an attack's harm, and then its traits to a target who is still in the battle."""
    for wielded in used:
        if wielded.weapon.name in fate.sixes and (shock := wielded.held.bonus("sure wound", "six")):
            table.note(f"{shock}: the 6 wounds without a roll.")
    if fate.harm.injury and fate.harm.injury.out and any(wielded.has("melta") for wielded in used):
        table.note("Melta: at short range, any Injury is Out of Action.")
    suffer(scene, table, target, fate.harm)
    if not on_board(target):
        return
    for wielded in used:
        for moment, weapons in (("hit", fate.hit_by), ("six", fate.sixes)):
            if wielded.weapon.name in weapons and not is_down(target):
                _trigger(scene, table, wielded, moment, target)
        if wielded.weapon.name in fate.hit_by and wielded.has("flash"):
            _dazzle(scene, table, target)
    if fate.ablaze:
        target.sheet.ablaze = True
        table.outcome(target, "is set ablaze")
        table.say(f"{target} is ablaze.")
    if fate.knocked:
        table.outcome(target, "is knocked back")
        table.say(f'Knockback drives {target} 1" away.')
        shove(scene, table, target, away_from(origin, target))


def _trigger(scene: Scene, table: Table, wielded: Wielded, moment: str, target: Fighter) -> None:
    """A condition that a trait gives lasts for this round, unless the trait says how long."""
    before = list(target.conditions)
    playing.trigger(scene, table, wielded.held, moment, target, wielded.wielder)
    for condition in target.conditions:
        if condition.until is None and condition not in before:
            condition.until = scene.round


def _dazzle(scene: Scene, table: Table, who: Fighter) -> None:
    if initiative_check(scene, table, who, f"{who} against the Flash", {}):
        return
    sheet = who.sheet
    table.outcome(who, "is dazzled")
    table.say(f"{who} is dazzled, and loses {'this' if sheet.ready else 'the next'} round's activation.")
    sheet.dazzled, sheet.misses_a_round, sheet.ready = True, not sheet.ready, False
