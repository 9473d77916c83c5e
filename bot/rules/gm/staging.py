"""Setting a scene's route, things and objectives. A scenario file and `/scene` share these."""

from bisect import insort

from msgspec import Struct, field

from bot.rules.model import limits
from bot.rules.model.objectives import Objective
from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Feature
from bot.rules.model.rulings import Bonus, EffectText, TargetNumber
from bot.rules.model.scene import AnyScene, Name, Zone
from bot.rules.model.terms import Points
from bot.rules.model.things import Kind, Method, Thing
from bot.rules.runtime.system import AnySystem
from bot.rules.text.names import clean_name, find_character, same_name, tidy
from bot.rules.train import things, validation
from bot.rules.train.ways import Place


class NewThing(Struct):
    """A thing as a GM writes it: people go by name, and loot in a safe needs no place."""

    name: Name
    kind: Kind
    car: int | None = None
    zone: Zone | None = None
    carrier: Name = ""
    holds: Name = ""
    open: bool = False
    opens: list[Method] = field(default_factory=list)
    value: Points = 0
    check: Name = ""
    tn: TargetNumber | None = None
    modifier: Bonus = 0
    effect: EffectText = ""


def add_feature(system: AnySystem, scene: AnyScene, feature: Feature) -> None:
    if len(scene.route) >= limits.ROUTE:
        raise Refusal(f"A route has at most {limits.ROUTE} features. Remove one first.")
    feature.name, feature.text = feature.name and clean_name(feature.name), tidy(feature.text)
    validation.check_feature(system, scene, feature)
    insort(scene.route, feature, key=lambda one: one.at)


def add_thing(system: AnySystem, scene: AnyScene, new: NewThing) -> Thing:
    """A safe takes in the loot that it holds, which is made if there is none of that name."""
    thing = Thing(
        clean_name(new.name),
        new.kind,
        *_place(system, scene, new),
        holds=new.holds and clean_name(new.holds, "loot's name"),
        open=new.open,
        opens=list(dict.fromkeys(new.opens)),
        carrier=find_character(scene, new.carrier, gm=True).id if new.carrier else None,
        value=new.value,
        check=new.check,
        tn=new.tn,
        modifier=new.modifier,
        effect=new.effect,
    )
    thing.dropped = scene.round if thing.zone is Zone.GROUND and not thing.carrier else None
    scene.things.append(thing)
    if thing.holds and thing.kind is Kind.SAFE and not things.named(scene, thing.holds):
        scene.things.append(Thing(thing.holds, Kind.LOOT, thing.car, thing.zone, value=thing.value))
        thing.value = 0
    if len(scene.things) > limits.THINGS:
        raise Refusal(f"A scene has at most {limits.THINGS} things. Remove one first.")
    validation.check_thing(system, scene, thing)
    return thing


def as_written(scene: AnyScene, thing: Thing) -> NewThing:
    """What `add_thing` would take to make it as it is now."""
    new = NewThing(**{key: getattr(thing, key) for key in NewThing.__struct_fields__ if key != "carrier"})
    if carrier := scene.character(thing.carrier):
        new.carrier, new.car, new.zone = carrier.name, None, None
    return new


def change_thing(system: AnySystem, scene: AnyScene, old: Thing | None, new: NewThing) -> Thing:
    """Put `new` in the place of `old`. A safe takes its loot along, and loot that moves leaves its safe."""
    if old:
        if old.kind is not new.kind:
            what = old.kind if old.kind is Kind.LOOT else f"a {old.kind}"
            raise Refusal(f"{old} is {what} already. Remove it first, or choose another name.")
        scene.things.remove(old)
        safe = things.locked_in(scene, old)
        if safe and (new.carrier or _place(system, scene, new) != (safe.car, safe.zone)):
            safe.holds = ""
    if (loot := things.named(scene, new.holds)) and loot.kind is Kind.LOOT and not new.open:
        things.put_down(scene, loot, Place(*_place(system, scene, new)))
        if new.value:
            loot.value, new.value = new.value, 0
    return add_thing(system, scene, new)


def _place(system: AnySystem, scene: AnyScene, new: NewThing) -> tuple[int, Zone]:
    if new.carrier:
        if new.car is not None or new.zone:
            raise Refusal("Loot is wherever its carrier is. Leave out the car and the zone.")
        who = find_character(scene, new.carrier, gm=True)
        return who.car, who.zone
    if new.car is None:
        ways = ", give it a `carrier`, or name it in a safe's `holds`" if new.kind is Kind.LOOT else ""
        raise Refusal(f"{new.name} is in no place. Give it a `car`{ways}.")
    zone = new.zone or system.zones(scene, new.car)[0]
    validation.check_place(system, scene, new.car, zone)
    if zone in (Zone.RIDING, Zone.GONE):
        raise Refusal(f"{new.name} cannot be {zone} by itself. Put it on the train, or give it a `carrier`.")
    return new.car, zone


def add_objective(system: AnySystem, scene: AnyScene, objective: Objective) -> None:
    if len(scene.objectives) >= limits.OBJECTIVES:
        raise Refusal(f"A scene has at most {limits.OBJECTIVES} objectives. Remove one first.")
    _fit(system, scene, objective)
    scene.objectives.append(objective)


def give_objective(system: AnySystem, scene: AnyScene, new: Objective) -> Objective:
    """Add an objective. If its side has yet to meet the same one, change that instead."""
    _fit(system, scene, new)
    for old in scene.objectives:
        if not old.done and _asks_the_same(old, new):
            old.optional, old.text = new.optional, new.text or old.text
            return old
    add_objective(system, scene, new)
    return new


def _fit(system: AnySystem, scene: AnyScene, objective: Objective) -> None:
    objective.side, objective.target, objective.text = map(
        tidy, (objective.side, objective.target, objective.text)
    )
    validation.fit_objective(system, scene, objective)


def _asks_the_same(one: Objective, other: Objective) -> bool:
    alike = all(getattr(one, key) == getattr(other, key) for key in ("goal", "car", "zone", "round", "at"))
    return alike and same_name(one.side, other.side) and same_name(one.target, other.target)
