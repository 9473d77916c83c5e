"""The shared actions that put `deeds` in every system's menu."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.model.things import Kind, Method, Thing
from bot.rules.rulings import checks
from bot.rules.runtime.actions import Action, Call, Help, Modifier, Offer, Rank, Value, action, step
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.wording import listed
from bot.rules.train import deeds, getaway, sides, things, walls
from bot.rules.train.offering import Shortlist, offered_at
from bot.rules.train.ways import place_of


def _names(*kinds: Kind) -> Callable[[AnyScene, object], list[str]]:
    return lambda scene, _: [thing.name for thing in things.seen(scene) if thing.kind in kinds]


_Loot = Annotated[str, Help("Which loot, if there is a choice", complete=_names(Kind.LOOT))]
_Lock = Annotated[
    str, Help("Which safe or door, if there is a choice", complete=_names(Kind.SAFE, Kind.DOOR))
]
_Gun = Annotated[str, Help("Which gun, if there is a choice", complete=_names(Kind.GUN))]
_Method = Annotated[Method | None, Help("Pick the lock, force it or blow it")]


def _loose_loot(scene: AnyScene, who: Anyone) -> list[Thing]:
    return [one for one in _at_hand(scene, who) if one.kind is Kind.LOOT and one.carrier is None]


def _free_loot(scene: AnyScene, who: Anyone) -> list[Thing]:
    return [loot for loot in _loose_loot(scene, who) if not things.locked_in(scene, loot)]


def _locks(scene: AnyScene, who: Anyone) -> list[Thing]:
    return [one for one in _at_hand(scene, who) if one.locked]


def _guns(scene: AnyScene, who: Anyone) -> list[Thing]:
    return [one for one in _at_hand(scene, who) if one.kind is Kind.GUN]


def _at_hand(scene: AnyScene, who: Anyone) -> list[Thing]:
    here = place_of(who)
    return [thing for thing in scene.things if things.in_reach(scene, here, thing)]


def _which(scene: AnyScene, table: Table, typed: str, likely: list[Thing], missing: str) -> Thing:
    if typed:
        return things.find(scene, typed, gm=table.caller.gm)
    if len(likely) > 1:
        raise Refusal(f"Say which: {listed(likely, 'or')}.")
    if not likely:
        raise Refusal(f"{missing} The board shows where things are.")
    return likely[0]


def _each(find: Callable[[AnyScene, Anyone], list[Thing]]) -> Callable[[AnyScene, Anyone], list[Offer]]:
    return lambda scene, who: [Offer(thing.name, {"target": thing.name}) for thing in find(scene, who)]


@action(
    "Pick up loot",
    name="take",
    command=False,
    rank=Rank.FIRST,
    odds=False,
    offers=Shortlist(_each(_free_loot), _each(_loose_loot)),
)
def take(scene: AnyScene, table: Table, who: Anyone, *, target: _Loot = "") -> None:
    loot = _which(scene, table, target, _loose_loot(scene, who), f"{who} has no loot in reach.")
    _start(scene, table, who, "take", loot)


@action("Put loot down", name="drop", command=False, rank=Rank.RARE, odds=False, offers=_each(things.carried))
def drop(scene: AnyScene, table: Table, who: Anyone, *, target: _Loot = "") -> None:
    """It costs no action."""
    loot = _which(scene, table, target, things.carried(scene, who), f"{who} carries no loot.")
    checks.need_able(scene, table, who)
    _play(table, who, deeds.drop(scene, table, who, loot))


@action(
    "Throw loot off the train",
    name="throw-off",
    command=False,
    rank=Rank.RARE,
    odds=False,
    offers=_each(things.carried),
)
def throw_off(scene: AnyScene, table: Table, who: Anyone, *, target: _Loot = "") -> None:
    loot = _which(scene, table, target, things.carried(scene, who), f"{who} carries no loot.")
    _start(scene, table, who, "throw-off", loot)


def _passes(scene: AnyScene, who: Anyone) -> Iterator[Offer]:
    for loot in things.carried(scene, who):
        for friend in sides.friends(who, scene.characters):
            yield Offer(f"{loot} to {friend}", {"target": friend, "loot": loot.name})


@action(
    "Hand or toss loot to someone",
    name="pass",
    label="Pass loot",
    command=False,
    odds=False,
    offers=offered_at(deeds.in_passing_reach, _passes),
)
def hand_over(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    target: Annotated[Anyone, Help("To whom")],
    loot: _Loot = "",
) -> None:
    thing = _which(scene, table, loot, things.carried(scene, who), f"{who} carries no loot.")
    _start(scene, table, who, "pass", thing, other=target)


def _openings(scene: AnyScene, who: Anyone) -> Iterator[Offer]:
    for lock in _locks(scene, who):
        if lock.kind is Kind.DOOR and place_of(who) == (lock.car, Zone.INSIDE):
            yield Offer(f"Unlock {lock}", {"target": lock.name})
            continue
        for method in deeds.methods(lock):
            yield Offer(f"{method.capitalize()} {lock}", {"target": lock.name, "method": method.value})


@action(
    "Pick, force or blow a safe or a door",
    name="open",
    command=False,
    rank=Rank.FIRST,
    offers=_openings,
    aim="to open it",
)
def open_lock(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    target: _Lock = "",
    method: _Method = None,
    modifier: Modifier = 0,
) -> None:
    lock = _which(scene, table, target, _locks(scene, who), f"{who} has nothing locked in reach.")
    _start(scene, table, who, "open", lock, method=method or deeds.methods(lock)[0], modifier=modifier)


def _shots(system: AnySystem, scene: AnyScene, who: Anyone) -> Iterator[Offer]:
    for gun in _guns(scene, who):
        for foe in sorted(sides.foes(who, scene.characters), key=lambda foe: abs(foe.car - who.car)):
            if system.able(scene, foe):
                yield Offer(f"{gun} at {foe}", {"target": foe, "gun": gun.name})


@action(
    "Fire a mounted gun", name="fire-gun", label="Fire the gun", command=False, rank=Rank.FIRST, aim="to hit"
)
def fire_gun(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    target: Annotated[Anyone, Help("At whom")],
    gun: _Gun = "",
    modifier: Modifier = 0,
) -> None:
    thing = _which(scene, table, gun, _guns(scene, who), f"{who} is not at a mounted gun.")
    _start(scene, table, who, "fire-gun", thing, other=target, modifier=modifier)


def _if_worth_it(scene: AnyScene, who: Anyone) -> list[Offer]:
    return [Offer("")] if things.carried(scene, who) or getaway.wants_out(scene, who) else []


def _escape_rank(scene: AnyScene, who: Anyone) -> Rank:
    return Rank.FIRST if getaway.wants_out(scene, who) else Rank.RARE


def _cost_of_leaving(scene: AnyScene, who: Anyone) -> str:
    return "" if getaway.wants_out(scene, who) else f"{who} leaves for good, and it meets no objective."


@action(
    "Leave the scene for good, with any loot",
    name="escape",
    label="Get away",
    command=False,
    rank=_escape_rank,
    confirm=_cost_of_leaving,
    aim="to get clear",
    offers=_if_worth_it,
)
def escape(scene: AnyScene, table: Table, who: Anyone, *, modifier: Modifier = 0) -> None:
    _start(scene, table, who, "escape", None, modifier=modifier)


def _start(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    name: str,
    thing: Thing | None,
    *,
    other: Anyone | None = None,
    method: Method = Method.PICK,
    modifier: int = 0,
) -> None:
    """Spend the action, and play the deed now or when the system says that its time has come."""
    referee = table.system.referee
    checks.need_able(scene, table, who)
    deed = _plan(scene, table, who, name, thing, other, method, modifier)
    referee.spend_action(scene, table, who)
    args: dict[str, Value] = {"name": name, "method": method.value, "modifier": modifier}
    if thing:
        args["thing"] = thing.name
    if other:
        args["other"] = other.id
    if referee.begin(scene, table, who, deed.what, Call(declared.name, who.id, args)):
        _play(table, who, deed)


@step("Do a deed that was declared earlier", name="thing deed")
def declared(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    *,
    name: Annotated[str, Help("The action's name")],
    thing: Annotated[str, Help("The thing's name")] = "",
    other: Annotated[Anyone | None, Help("The other party")] = None,
    method: Annotated[Method, Help("How it is opened")] = Method.PICK,
    modifier: Modifier = 0,
) -> None:
    checks.need_able(scene, table, who)
    _play(table, who, _plan(scene, table, who, name, things.named(scene, thing), other, method, modifier))


def _plan(
    scene: AnyScene,
    table: Table,
    who: Anyone,
    name: str,
    thing: Thing | None,
    other: Anyone | None,
    method: Method,
    modifier: int,
) -> deeds.Deed:
    match name:
        case "escape":
            return deeds.escape(scene, table, who, modifier)
        case "take" if thing:
            return deeds.take(scene, table, who, thing)
        case "throw-off" if thing:
            return deeds.throw_off(scene, table, who, thing)
        case "open" if thing:
            return deeds.open_lock(scene, table, who, thing, method, modifier)
        case "pass" if thing and other:
            return deeds.hand_over(scene, table, who, thing, other)
        case "fire-gun" if thing and other:
            return deeds.fire(scene, table, who, thing, other, modifier)
    raise Refusal("That thing is no longer in the scene.")


def _play(table: Table, who: Anyone, deed: deeds.Deed) -> None:
    table.title(f"{who} {deed.what}")
    deed.play()


def actions_for(system: AnySystem) -> tuple[Action, ...]:
    return (
        escape,
        take,
        open_lock,
        replace(fire_gun, offers=offered_at(partial(walls.can_see, system), partial(_shots, system))),
        hand_over,
        throw_off,
        drop,
    )


STEPS = (declared,)
