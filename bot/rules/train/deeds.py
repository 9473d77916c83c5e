"""What anyone can do with things, and the getaway. All of these are house rules.

Each function refuses what cannot be done, and otherwise gives a `Deed` to play. That lets a system that
declares first check a deed when it is declared, and again when its time comes.
"""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.rules.model.objectives import Exit
from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Terrain
from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.model.things import Kind, Method, Thing
from bot.rules.rulings import checks, effects
from bot.rules.runtime.hooks.things import Chore
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.wording import listed
from bot.rules.train import getaway, route, things, walls
from bot.rules.train.thing_checks import ruling_for
from bot.rules.train.ways import BESIDE, Place, place_of

_OPENING = {
    Method.PICK: (Chore.PICK, "picks the lock of", "The lock clicks."),
    Method.FORCE: (Chore.FORCE, "forces", "The hinges give."),
    Method.BLOW: (Chore.BLOW, "blows", "The charge goes off with a roar."),
}


class Deed(NamedTuple):
    what: str
    """Worded to follow their name: "takes Payroll"."""
    play: Callable[[], None]


def take(scene: AnyScene, table: Table, who: Anyone, loot: Thing) -> Deed:
    if loot.kind is not Kind.LOOT:
        raise Refusal(f"{loot} is fixed to the train. Only loot can be taken.")
    if things.is_lost(loot):
        raise Refusal(f"{loot} is lost. The GM can put it back with `/scene thing`.")
    if loot.carrier is not None:
        raise Refusal(f"{scene.character(loot.carrier)} has {loot}. It must be passed or dropped first.")
    _need_reach(scene, table, who, loot)
    if safe := things.locked_in(scene, loot):
        raise Refusal(f"{loot} is locked in {safe}. Try `/do open`.")
    return Deed(f"takes {loot}", lambda: things.give(loot, who))


def drop(scene: AnyScene, table: Table, who: Anyone, loot: Thing) -> Deed:
    _need_carried(who, loot)
    return Deed(f"drops {loot}", lambda: _let_go(scene, table, loot, place_of(who)))


def throw_off(scene: AnyScene, table: Table, who: Anyone, loot: Thing) -> Deed:
    _need_carried(who, loot)
    if not who.zone.aboard:
        raise Refusal(f"{who} is not on the train. Use `/do drop`.")
    return Deed(
        f"throws {loot} off the train", lambda: _let_go(scene, table, loot, Place(who.car, Zone.GROUND))
    )


def hand_over(scene: AnyScene, table: Table, who: Anyone, loot: Thing, other: Anyone) -> Deed:
    """To anyone in sight at the same car, or next to them in the same zone."""
    _need_carried(who, loot)
    if other is who or not table.system.able(scene, other):
        raise Refusal(f"{other} cannot take {loot}. Choose someone else who is in the fight.")
    if not in_passing_reach(scene, who, other) or not walls.can_see(table.system, scene, who, other):
        raise Refusal(f"{other} is {table.system.where(scene, other)}, out of reach. Get to the same car.")
    return Deed(f"passes {loot} to {other}", lambda: things.give(loot, other))


def in_passing_reach(scene: AnyScene, who: Anyone, other: Anyone) -> bool:
    near = other.car == who.car or (other.zone is who.zone and abs(other.car - who.car) == 1)
    return near and not (who.zone.aboard and scene.section(other.car) != scene.section(who.car))


def methods(lock: Thing) -> list[Method]:
    return lock.opens or list(Method)


def open_lock(scene: AnyScene, table: Table, who: Anyone, lock: Thing, method: Method, modifier: int) -> Deed:
    """A door opens from the inside with no roll. A charge that goes wrong catches everyone in the place."""
    if not lock.locked:
        raise Refusal(f"{lock} is open already." if lock.open else f"{lock} is no safe or door.")
    _need_reach(scene, table, who, lock)
    if lock.kind is Kind.DOOR and place_of(who) == (lock.car, Zone.INSIDE):
        return Deed(f"unlocks {lock}", lambda: _swing_open(scene, table, lock, "The bolt slides back."))
    if method not in methods(lock):
        raise Refusal(f"Nobody can {method} {lock}. Try {listed(methods(lock), 'or')}.")
    chore, verb, sound = _OPENING[method]
    blown = method is Method.BLOW
    sturdy = table.system.thing_rules.safe_modifier if lock.kind is Kind.SAFE and not blown else 0
    ruling = _ruling(table.system, scene, who, chore, lock, modifier + sturdy)

    def play() -> None:
        if blown:
            table.system.thing_rules.spend_explosive(scene, table, who)
        if sturdy:
            table.note(f"{sturdy:+d} for a safe (house rule).")
        if table.aim(bool(checks.grade(scene, table, who, ruling))):
            _swing_open(scene, table, lock, sound)
            return
        table.say(f"The charge goes off too soon. {lock} holds." if blown else f"{lock} holds.")
        if harm := lock.effect or ruling.failure:
            caught = [one for one in scene.characters if place_of(one) == place_of(who)] if blown else [who]
            for one in caught:
                checks.queue_check(scene, table, one, Ruling(success=harm))

    return Deed(f"{verb} {lock}", play)


def fire(scene: AnyScene, table: Table, who: Anyone, gun: Thing, target: Anyone, modifier: int) -> Deed:
    """Once a round, by whoever stands at it."""
    system = table.system
    if gun.kind is not Kind.GUN:
        raise Refusal(f"{gun} is no gun.")
    _need_reach(scene, table, who, gun)
    if scene.round and gun.fired == scene.round and not table.out_of_turn:
        raise Refusal(f"{gun} has fired this round. It is ready again in the next.")
    if target is who or not system.able(scene, target):
        raise Refusal(f"{target} is no target. Choose someone else who is in the fight.")
    sight = walls.need_sight(system, scene, who, target)
    cover = system.thing_rules.cover.get(sight.cover, 0)
    ruling = _ruling(system, scene, who, Chore.FIRE, gun, modifier + cover)

    def play() -> None:
        gun.fired = scene.round
        if system.thing_rules.fire(scene, table, who, gun, target, modifier):
            return
        if cover:
            table.note(f"{cover:+d} for cover: {sight.why}.")
        if table.aim(bool(checks.grade(scene, table, who, ruling, target))):
            with table.about(target):
                effects.inflict(scene, table, target, gun.effect or ruling.success, by=who)

    return Deed(f"fires {gun} at {target}", play)


def escape(scene: AnyScene, table: Table, who: Anyone, modifier: int) -> Deed:
    """From the saddle or the ground, from a loose car with no foe on it, or else by a jump."""
    system = table.system

    def leave() -> None:
        getaway.escape(scene, table, who)

    if who.zone in BESIDE:
        if who.exit is not Exit.LEAVING and not things.carried(scene, who):
            raise Refusal(f"{who} has no loot and did not jump off. That is no getaway.")
        return Deed("makes a getaway", leave)
    if getaway.on_a_loose_car(scene, who) and not getaway.pursuers(system, scene, who):
        return Deed("slips away with the loose cars", leave)
    if system.thing_rules.own_jump:
        raise Refusal(f"{who} must get off the train first. Use `{system.thing_rules.own_jump}`.")
    if feature := route.is_on(scene, who.car, Terrain.TUNNEL, Terrain.BRIDGE):
        raise Refusal(f"There is nowhere to land. Wait until the train is past the {feature.kind}.")
    if not scene.speed_at(who.car) or route.run_of(scene, who.car).wrecked:
        return Deed("steps down from the train", leave)
    ruling = ruling_for(system, scene, who, Chore.JUMP)
    ruling = replace(ruling, modifier=ruling.modifier + modifier)

    def jump() -> None:
        if table.aim(bool(checks.grade(scene, table, who, ruling))):
            leave()
        else:
            effects.inflict(scene, table, who, ruling.failure)
            who.exit = Exit.NONE if who.zone.aboard else Exit.LEAVING

    return Deed("jumps from the train", jump)


def _ruling(system: AnySystem, scene: AnyScene, who: Anyone, chore: Chore, thing: Thing, more: int) -> Ruling:
    """The system's check, with whatever the thing says instead. A lock's trait does not set a charge."""
    usual = ruling_for(system, scene, who, chore)
    own = thing.check and (chore is not Chore.BLOW or thing.opens == [Method.BLOW])
    return replace(
        usual,
        trait=system.referee.trait(scene, thing.check) if own else usual.trait,
        tn=usual.tn if thing.tn is None else thing.tn,
        against=usual.against if thing.tn is None else "",
        modifier=usual.modifier + thing.modifier + more,
    )


def _swing_open(scene: AnyScene, table: Table, lock: Thing, sound: str) -> None:
    lock.open = True
    table.say(f"{sound} {lock} is open{lock.holds and f', and {lock.holds} lies inside'}.")


def _let_go(scene: AnyScene, table: Table, loot: Thing, place: Place) -> None:
    things.put_down(scene, loot, place)
    if loot.zone is Zone.GROUND and route.is_on(scene, place.car, Terrain.BRIDGE):
        loot.zone, loot.dropped = Zone.GONE, None
        table.say(f"{loot} falls from the bridge, and is lost.")
    elif loot.zone is Zone.GROUND and scene.speed_at(place.car):
        table.say(f"It lands by car {place.car}, and is lost unless taken by the end of the next round.")


def _need_carried(who: Anyone, loot: Thing) -> None:
    if loot.carrier != who.id:
        raise Refusal(f"{who} does not have {loot}. Try `/do take`.")


def _need_reach(scene: AnyScene, table: Table, who: Anyone, thing: Thing) -> None:
    if not things.in_reach(scene, place_of(who), thing):
        there = things.place_text(things.where(scene, thing))
        raise Refusal(f"{thing} is {there}, and {who} is {table.system.where(scene, who)}. Get to it first.")
