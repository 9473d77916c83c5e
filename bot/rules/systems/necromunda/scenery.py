"""The route and the things on the train, in Necromunda's terms. All of it is a house rule."""

from collections.abc import Mapping
from types import MappingProxyType

from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Terrain
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Hazard, Zone
from bot.rules.runtime.hooks.route import RouteRules
from bot.rules.runtime.hooks.things import Chore, Cover, ThingRules
from bot.rules.runtime.system import Table
from bot.rules.systems.necromunda import ending, train
from bot.rules.systems.necromunda.gangs import gangs, points
from bot.rules.systems.necromunda.hazards import low_beam, rough_points, wreck
from bot.rules.systems.necromunda.sheet import Sheet
from bot.rules.systems.necromunda.state import PITCH_BLACK, Fighter, Scene, State

SCORE_A_POINT = 10
"""What each of the battle's own points adds to the score that a server keeps."""

_HARMLESS = {"Smoke", "Gas", "Flash"}
_DUCK = "Everyone on a roof passes an Initiative check or takes a hit of Strength twice the Speed."


class NecromundaRoute(RouteRules[Sheet, State]):
    """The line is counted in carriages, and a round covers as many as the Speed."""

    unit = "carriage"
    braking = 1
    grade = 1
    grade_speeds = train.SPEEDS
    uncouples = False
    hazards = MappingProxyType(
        {
            Terrain.TUNNEL: Hazard(
                text=f"It is Pitch Black inside. {_DUCK}",
                rule=low_beam.name,
                zones=[Zone.ROOF],
                conditions={PITCH_BLACK: 1},
            ),
            Terrain.OVERHEAD: Hazard(text=_DUCK, rule=low_beam.name, zones=[Zone.ROOF]),
            Terrain.CURVE: Hazard(rule=rough_points.name, zones=[Zone.ROOF, Zone.SIDE, Zone.DECK]),
        }
    )
    crash = wreck
    halt = ending.battle_ends

    def covered(self, scene: Scene, speed: int) -> int:
        return speed

    def standing(self, scene: Scene) -> bool:
        """This train cannot be stopped, so Speed 1 is as near as it comes."""
        return scene.speed == train.SPEEDS[0]


class NecromundaThings(ThingRules[Sheet, State]):
    chores = MappingProxyType(
        {
            Chore.PICK: Ruling("Intelligence"),
            Chore.FORCE: Ruling("Strength"),
            Chore.BLOW: Ruling("Intelligence", modifier=2, failure="S4 hit, pinned"),
            Chore.FIRE: Ruling("Ballistic Skill", success="pinned, S5 AP-1 hit"),
            Chore.JUMP: Ruling("Initiative", failure="thrown off"),
        }
    )
    safe_modifier = -1
    cover = MappingProxyType({Cover.LIGHT: -1, Cover.MEDIUM: -1, Cover.HEAVY: -2})

    def spend_explosive(self, scene: Scene, table: Table, who: Fighter) -> None:
        charges = (one for one in who.sheet.weapons if one.thrown and not one.jammed)
        if not (charge := next((one for one in charges if _HARMLESS.isdisjoint(one.traits)), None)):
            raise Refusal(f"{who} needs a grenade or a charge to blow it open.")
        charge.empty = charge.jammed = True
        table.note(f"That uses up the {charge.name}.")

    def points(self, scene: Scene, side: str) -> Mapping[str, int]:
        scored = sum(points(scene, gang) for gang in gangs(scene) if gang.name == side)
        return {"the battle's points": SCORE_A_POINT * scored}
