"""Leaving the train on purpose, which is not the same as being left behind. All of it is a house rule."""

from bot.rules.model.objectives import Exit, Goal
from bot.rules.model.places import Spot
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.names import same_name
from bot.rules.text.wording import listed
from bot.rules.train import route, sides, things


def has_escaped(who: Anyone) -> bool:
    return who.exit is Exit.ESCAPED and who.zone is Zone.GONE


def wants_out(scene: AnyScene, who: Anyone) -> bool:
    """Whether their getaway, with what they carry now, would meet an objective of their side."""
    loot = ["", *(thing.name for thing in things.carried(scene, who))]
    return any(
        one.goal is Goal.ESCAPE and not one.done and same_name(one.side, who.side)
        for one in scene.objectives
        if any(same_name(one.target, name) for name in loot)
    )


def jumped(scene: AnyScene, table: Table, who: Anyone) -> None:
    """For a system's own jump, step down or drop into the saddle, once `who` has landed and taken any harm.

    If that is their side's objective they are away at once. Otherwise they may still climb back on.
    """
    if table.system.able(scene, who) and not who.zone.aboard:
        who.exit = Exit.LEAVING
        if wants_out(scene, who):
            escape(scene, table, who)


def gets_away(scene: AnyScene, table: Table, who: Anyone) -> bool:
    """For a system about to leave someone behind. True if they left on purpose, and so have escaped."""
    if meant_it := who.exit is Exit.LEAVING and table.system.able(scene, who):
        escape(scene, table, who)
    return meant_it


def escape(scene: AnyScene, table: Table, who: Anyone) -> None:
    verb = "rides off" if who.zone is Zone.RIDING else "gets away"
    table.system.place(scene, who, Spot(zone=Zone.GONE))
    who.exit = Exit.ESCAPED
    loot = listed(things.carried(scene, who))
    table.outcome(who, "gets away")
    table.say(f"{who} {verb}{loot and f' with {loot}'}.")


def on_a_loose_car(scene: AnyScene, who: Anyone) -> bool:
    """Whether they are aboard a part that is cut loose and unwrecked, and that the engine has left."""
    parted = scene.section(who.car) > 1 and route.behind(scene, who.car) > 0
    return who.zone.aboard and parted and not route.run_of(scene, who.car).wrecked


def pursuers(system: AnySystem, scene: AnyScene, who: Anyone) -> list[Anyone]:
    """The foes in sight who ride the same part of the train."""
    foes = (foe for foe in sides.foes(who, scene.seen()) if foe.zone.aboard and system.able(scene, foe))
    return [foe for foe in foes if scene.section(foe.car) == scene.section(who.car)]


def settle(scene: AnyScene, table: Table) -> None:
    """Boarding again calls a getaway off. A loose car that has stopped, with no foe on it, makes one."""
    system = table.system
    has_stopped_cars = any(car.adrift == 0 for car in scene.cars)
    for who in scene.characters:
        if who.exit:
            who.exit = _exit_now(system, scene, who)
        if has_stopped_cars and _carried_away(system, scene, who):
            with table.about(who):
                escape(scene, table, who)


def _exit_now(system: AnySystem, scene: AnyScene, who: Anyone) -> Exit:
    """What has become of a getaway that they began or made."""
    if who.zone is not Zone.GONE:
        return Exit.LEAVING if who.exit is Exit.LEAVING and not who.zone.aboard else Exit.NONE
    fell = who.exit is Exit.LEAVING and system.health(scene, who).down
    return Exit.NONE if fell else Exit.ESCAPED


def _carried_away(system: AnySystem, scene: AnyScene, who: Anyone) -> bool:
    at_rest = on_a_loose_car(scene, who) and not scene.speed_at(who.car)
    return at_rest and wants_out(scene, who) and system.able(scene, who) and not pursuers(system, scene, who)
