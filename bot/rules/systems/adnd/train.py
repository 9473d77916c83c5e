"""The train on its route, the things aboard it, and driving. All of it is house rules."""

from types import MappingProxyType
from typing import Annotated, Literal

from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Terrain
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Hazard, Zone
from bot.rules.runtime.actions import Call, Help, Offer, Rank, action, step
from bot.rules.runtime.hooks.route import RouteRules
from bot.rules.runtime.hooks.things import Chore, ThingRules
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import cover, hazards, turns
from bot.rules.systems.adnd.conditions import can_act
from bot.rules.systems.adnd.sheet import Sheet
from bot.rules.systems.adnd.state import Hero, Scene, State
from bot.rules.systems.adnd.tables import Class
from bot.rules.train import sides
from bot.rules.train.ways import Place, place_of

CAB = Place(1, Zone.INSIDE)
TOP_SPEED = 60
BRAKING = 30
_CHANGES = {"brake": -BRAKING, "throttle": 10}
_UNTRAINED_PICKING = -6

_Control = Annotated[
    Literal["brake", "throttle"], Help("The brake takes off 30 mph, and the throttle adds 10")
]
_Less = Annotated[int, Help("To change the speed by less than that", 1, BRAKING)]


class AdndRoute(RouteRules[Sheet, State]):
    seconds = 60
    braking = BRAKING
    grade = 10
    grade_speeds = range(5, TOP_SPEED + 1)
    uncouples = False
    crash = hazards.crash
    hazards = MappingProxyType(
        {
            # As in the hazard table, a tunnel has headroom. It reaches only a zone where nobody here can be.
            Terrain.TUNNEL: Hazard(
                text="Darkness and din: -4 to attacks.", conditions={"attacks": -4}, zones=[Zone.SIDE]
            ),
            Terrain.OVERHEAD: Hazard(
                name="Low bridge",
                text="A stone arch sweeps the train. Everyone on a roof checks their footing.",
                rule="footing",
                zones=[Zone.ROOF],
            ),
            Terrain.CURVE: Hazard(rule="footing", zones=[Zone.ROOF, Zone.DECK]),
        }
    )


class AdndThings(ThingRules[Sheet, State]):
    chores = MappingProxyType(
        {
            Chore.PICK: Ruling("Dexterity"),
            Chore.FORCE: Ruling("Strength", modifier=-2),
            Chore.BLOW: Ruling("Intelligence", failure="2d6 damage"),
            Chore.FIRE: Ruling("attack", against="AC", success="2d6 damage"),
            Chore.JUMP: Ruling("footing"),
            Chore.DUCK: Ruling("footing"),
            Chore.HOLD_ON: Ruling("footing"),
        }
    )
    cover = MappingProxyType(cover.PENALTIES)

    def chore(self, scene: Scene, who: Hero, chore: Chore) -> Ruling:
        if chore is Chore.PICK and who.sheet.profession not in (Class.THIEF, Class.ASSASSIN, Class.MONK):
            return Ruling("Dexterity", modifier=_UNTRAINED_PICKING)
        return super().chore(scene, who, chore)


def has_a_cab(scene: Scene) -> bool:
    return scene.car(CAB.car).kind == "locomotive"


def holder_of_the_cab(scene: Scene, who: Hero) -> Hero | None:
    """A foe who keeps them from the controls."""
    return next((foe for foe in sides.foes(who, scene.seen()) if place_of(foe) == CAB and can_act(foe)), None)


def _in_the_cab(scene: Scene, who: Hero) -> list[Offer]:
    there = turns.heading_for(scene, who) == CAB
    return [Offer("", {"control": name}, heading=name.capitalize(), odds=False) for name in _CHANGES if there]


@action(
    "Declare that you work the engine's brake or throttle (house rule)",
    name="drive",
    rule="driving",
    offers=_in_the_cab,
    rank=Rank.LIKELY,
    odds=False,
)
def drive(scene: Scene, table: Table, who: Hero, *, control: _Control, mph: _Less = BRAKING) -> None:
    turns.check_ready(scene, table, who)
    _check_controls(scene, who, turns.heading_for(scene, who), control)
    what = "works the brake" if control == "brake" else "opens the throttle"
    turns.put_off(scene, table, who, what, Call(work_controls.name, who.id, {"control": control, "mph": mph}))


@step("Work the brake or the throttle", name="work-controls")
def work_controls(scene: Scene, table: Table, who: Hero, *, control: _Control, mph: _Less = BRAKING) -> None:
    _check_controls(scene, who, place_of(who), control)
    if foe := holder_of_the_cab(scene, who):
        raise Refusal(f"{foe} keeps {who} from the controls.")
    change = max(-mph, min(mph, _CHANGES[control]))
    scene.speed = max(0, min(max(scene.speed, TOP_SPEED), scene.speed + change))
    table.say(f"{who} works the {control}: {f'{scene.speed} mph' if scene.speed else 'the train stands'}.")


def _check_controls(scene: Scene, who: Hero, place: Place, control: str) -> None:
    if not has_a_cab(scene) or place != CAB:
        raise Refusal(f"{who} is not at the controls, which are inside a locomotive at car 1.")
    if scene.wrecked:
        raise Refusal("The train is a wreck, and its controls do nothing.")
    at_its_limit = scene.speed >= TOP_SPEED if control == "throttle" else scene.speed == 0
    if at_its_limit:
        raise Refusal(f"The train is at {scene.speed} mph already, and the {control} can do no more.")
