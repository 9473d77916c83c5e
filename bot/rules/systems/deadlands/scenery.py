"""What the line ahead does to a Deadlands train, and how its safes, doors and mounted guns are worked."""

from types import MappingProxyType

from msgspec.structs import replace

from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Terrain
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Hazard, Zone
from bot.rules.model.things import Thing
from bot.rules.runtime.hooks.route import RouteRules
from bot.rules.runtime.hooks.things import Chore, ThingRules
from bot.rules.runtime.system import Table
from bot.rules.systems.deadlands import blasts, shooting
from bot.rules.systems.deadlands.attacks import Attack
from bot.rules.systems.deadlands.hazards import crash, halt
from bot.rules.systems.deadlands.obstacles import line_of_fire
from bot.rules.systems.deadlands.sheet import AGILITY, SHOOTING, SMARTS, STRENGTH, Sheet
from bot.rules.systems.deadlands.state import ATTACKS, STUNTS, Hero, Scene, State
from bot.rules.systems.deadlands.vocabulary import WEAPONS

_OUTSIDE = [Zone.ROOF, Zone.SIDE, Zone.DECK, Zone.BETWEEN]
_OWN_DYNAMITE = 2


class Railroad(RouteRules[Sheet, State]):
    hazards = MappingProxyType(
        {
            Terrain.TUNNEL: Hazard(rule="duck", zones=[Zone.ROOF], conditions={ATTACKS: -4}),
            Terrain.OVERHEAD: Hazard(rule="duck", zones=[Zone.ROOF]),
            Terrain.CURVE: Hazard(rule="hold-on", zones=_OUTSIDE, conditions={STUNTS: -1}),
        }
    )
    crash = crash
    halt = halt

    def backing(self, scene: Scene) -> bool:
        return scene.state.backing


class Fittings(ThingRules[Sheet, State]):
    own_jump = "/deadlands jump-off"

    def chore(self, scene: Scene, who: Hero, chore: Chore) -> Ruling:
        """House: anyone can find powder enough for a lock, and a stick of their own dynamite adds 2."""
        match chore:
            case Chore.PICK:
                return Ruling(who.sheet.best("Lockpicking", "Thievery"))
            case Chore.FORCE:
                return Ruling(STRENGTH)
            case Chore.BLOW:
                bonus = _OWN_DYNAMITE if blasts.sticks_left(who) else 0
                return Ruling(who.sheet.best(SMARTS, "Repair"), modifier=bonus)
            case Chore.FIRE:
                return Ruling(SHOOTING)
        return Ruling(AGILITY)

    def spend_explosive(self, scene: Scene, table: Table, who: Hero) -> None:
        if blasts.sticks_left(who):
            blasts.use_sticks(who, 1)
            table.note(f"+{_OWN_DYNAMITE} for a stick of their own dynamite (house rule).")

    def fire(self, scene: Scene, table: Table, who: Hero, gun: Thing, target: Hero, modifier: int) -> bool:
        """A gun with no check or effect of its own is a mounted gatling."""
        if gun.check or gun.effect or gun.tn is not None:
            return False
        if gun.name in scene.state.jammed:
            raise Refusal(f"{gun} is jammed. Use `/do unjam`.")
        weapon = replace(WEAPONS["mounted gatling"], name=gun.name)
        shooting.need_planted(scene, table, who, weapon)
        attack = Attack(scene, table, who, target, weapon, modifier=modifier + gun.modifier)
        line, fire = line_of_fire(scene, who, target), shooting.fire_for(scene, who, weapon, None, None)
        with table.about(target):
            if shooting.let_fly(attack, shooting.ranged(attack, line, single=False), SHOOTING, line, fire):
                scene.state.jammed.append(gun.name)
        return True
