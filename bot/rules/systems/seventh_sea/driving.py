"""The carriage on a route: its pace, what it meets, and the checks for things. All of it is a house rule."""

from collections.abc import Iterator
from types import MappingProxyType
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Terrain
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Hazard, Zone
from bot.rules.runtime.actions import Help, Offer, action
from bot.rules.runtime.hooks.route import RouteRules
from bot.rules.runtime.hooks.things import Chore, Cover, ThingRules
from bot.rules.runtime.system import Table
from bot.rules.systems.seventh_sea import balance, road, weapons
from bot.rules.systems.seventh_sea.sheet import Sheet
from bot.rules.systems.seventh_sea.state import Hero, Scene, State, can_act, where
from bot.rules.systems.seventh_sea.turns import act
from bot.rules.train.presence import need_in_the_fight
from bot.rules.train.sides import foes
from bot.rules.train.ways import Place, place_of

BOX = Place(1, Zone.ROOF)
"""The driver's seat."""
_STEP = 10
_GALLOP = 30


def _new_speed(scene: Scene, pace: str) -> int:
    speed = scene.speed or scene.state.resumes_at
    return max(0, speed - _STEP) if pace == "slower" else max(speed, min(_GALLOP, speed + _STEP))


def _paces(scene: Scene, hero: Hero) -> Iterator[Offer]:
    for pace in ("slower", "faster") if scene.route or scene.objectives else ():
        speed = _new_speed(scene, pace)
        yield Offer(f"{pace.capitalize()}, to {speed} mph" if speed else "Pull up", {"pace": pace})


@action(
    "From the first coach's roof, change the speed by 10 mph (house rule)",
    name="drive",
    rule="driving",
    odds=False,
    offers=_paces,
)
def drive(
    scene: Scene, table: Table, hero: Hero, *, pace: Annotated[Literal["slower", "faster"], Help("Which way")]
) -> None:
    need_in_the_fight(hero)
    if place_of(hero) != BOX:
        raise Refusal(f"{hero} is {where(scene, hero)}, and the driver's seat is on the first coach's roof.")
    if scene.wrecked:
        raise Refusal("The carriage is a wreck. The GM can set it going again with `/gm speed`.")
    if scene.state.runaway:
        raise Refusal("The horses have bolted. Use `/7thsea rein-in`.")
    if rivals := [foe for foe in foes(hero, scene.seen()) if place_of(foe) == BOX and can_act(foe)]:
        raise Refusal(f"{rivals[0]} is on the box too, and will not give up the reins.")
    if (speed := _new_speed(scene, pace)) == (scene.speed or scene.state.resumes_at):
        raise Refusal(f"The horses can go no {pace}.")
    act(scene, table, hero, f"{'whips up' if pace == 'faster' else 'checks'} the horses (house rule)")
    if scene.state.resumes_at:
        scene.state.resumes_at = speed
    else:
        road.set_speed(scene, speed)
    table.say(f"The carriage will go at {speed} mph." if speed else "The carriage rolls to a halt.")


class Road(RouteRules[Sheet, State]):
    braking = _STEP
    grade_speeds = range(5, _GALLOP + 1)
    uncouples = False
    crash = road.crash
    hazards = MappingProxyType(
        {
            Terrain.OVERHEAD: Hazard(
                name="Low arch",
                text="A stone gateway rushes up, with no room to spare over the roof.",
                rule=road.low_arch.name,
                zones=[Zone.ROOF],
            ),
            Terrain.TUNNEL: Hazard(
                text="The road dives into the rock. Duck, up there! Attacks take a Raise in the dark.",
                rule=road.low_arch.name,
                zones=[Zone.ROOF],
                conditions={"attacks": 1},
            ),
            Terrain.CURVE: Hazard(
                name="Bend", text="The road doubles back.", rule=balance.jolted.name, zones=[Zone.ROOF]
            ),
            Terrain.BRIDGE: Hazard(text="Hooves drum on planks, high over the water."),
            Terrain.GAP: Hazard(text="The road ends in empty air."),
            Terrain.CLIMB: Hazard(name="Hill", text="The horses lean into their collars."),
            Terrain.DESCENT: Hazard(text="The carriage begins to crowd its horses."),
            Terrain.STATION: Hazard(name="Coaching inn", text="Ostlers and hens scatter."),
            Terrain.END: Hazard(name="End of the road", text="There is no more road."),
        }
    )

    def standing(self, scene: Scene) -> bool:
        """A sudden stop lasts only a moment."""
        return not (scene.speed or scene.state.resumes_at)


class Things(ThingRules[Sheet, State]):
    chores = MappingProxyType(
        {
            Chore.PICK: Ruling("Finesse + Lockpicking", 10),
            Chore.FORCE: Ruling("Brawn", 15),
            Chore.BLOW: Ruling("Wits + Firearms", 10, failure="2k2 damage"),
            Chore.FIRE: Ruling("Finesse + Firearms", against="Passive Defense", success="5k4 damage"),
            Chore.JUMP: Ruling("Panache + Rolling", 15),
            Chore.DUCK: Ruling("Wits + Balance", 15),
            Chore.HOLD_ON: Ruling("Resolve + Balance", 20),
        }
    )
    safe_modifier = -5
    cover = MappingProxyType({Cover.MEDIUM: -5, Cover.HEAVY: -5})

    def spend_explosive(self, scene: Scene, table: Table, who: Hero) -> None:
        """A lock is blown with the charge of a gun."""
        loaded = (gun for gun in who.sheet.arms if gun.profile.firearm and who.sheet.ready(gun))
        if not (gun := next(loaded, None)):
            raise Refusal(f"{who} needs a loaded gun to blow a lock. Pick it or force it.")
        weapons.discharge(table, who, gun)
