"""`/scene route`, `thing` and `goal`. With no options, each tells the GM what there is."""

from collections.abc import Callable
from typing import Annotated

from bot.rules.gm import staging
from bot.rules.gm.roster import Where
from bot.rules.model import limits
from bot.rules.model.objectives import Goal, Objective, Players
from bot.rules.model.refusal import Refusal
from bot.rules.model.route import Feature, Terrain
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.model.things import Kind, Method, Thing
from bot.rules.reports import outline
from bot.rules.runtime.actions import CarNumber, Help, Modifier, step
from bot.rules.runtime.system import Table
from bot.rules.text.names import clean_name, same_name, tidy
from bot.rules.text.wording import listed
from bot.rules.train import objectives, route, things

_FURTHEST = 10_000_000


def _text(help: str, longest: int, complete: Callable[[AnyScene], list[str]] | None = None) -> Help:
    return Help(help, longest=longest, complete=complete and (lambda scene, _: complete(scene)))


def _sides(scene: AnyScene) -> list[str]:
    sides = (scene.players.side if scene.players else "", *(who.side for who in scene.seen()))
    return list(filter(None, dict.fromkeys(sides)))


def _targets(scene: AnyScene) -> list[str]:
    loot = (thing.name for thing in things.seen(scene) if thing.kind is Kind.LOOT)
    return list(dict.fromkeys([*loot, *_sides(scene), *(who.group or who.name for who in scene.seen())]))


def _thing_names(scene: AnyScene) -> list[str]:
    return [thing.name for thing in things.seen(scene)]


_Number = Annotated[int | None, Help("Remove one, by its number in the list (no options shows it)", 1, 99)]
_TargetNumber = Annotated[
    int | None, Help("The check's target number", -limits.MODIFIER, limits.TARGET_NUMBER)
]


@step("Put a tunnel, a bridge, a curve or the like on the line ahead", name="scene route", peeks=True)
def edit_route(
    scene: AnyScene,
    table: Table,
    *,
    kind: Annotated[Terrain | None, Help("What lies there. A gap is a broken bridge")] = None,
    ahead: Annotated[int | None, Help("How far ahead of the train, in yards", 1, _FURTHEST)] = None,
    at: Annotated[int | None, Help("Or how far from where the scene began", 0, _FURTHEST)] = None,
    length: Annotated[int, Help("How long it is", 0, _FURTHEST)] = 0,
    limit: Annotated[int, Help("A curve's highest safe speed", 1, limits.SPEED)] = 0,
    name: Annotated[str, _text("What the board calls it", limits.NAME_LENGTH)] = "",
    secret: Annotated[bool, Help("Keep it from the players until it is near")] = False,
    check: Annotated[str, _text("A trait that those it reaches roll", limits.NAME_LENGTH)] = "",
    tn: _TargetNumber = None,
    success: Annotated[str, _text("The effect of passing", limits.EFFECT_LENGTH)] = "",
    failure: Annotated[str, _text("The effect of failing: thrown off", limits.EFFECT_LENGTH)] = "",
    effect: Annotated[str, _text("An effect with no check: 2d6 damage", limits.EFFECT_LENGTH)] = "",
    zone: Annotated[Zone | None, Help("Whom the check or the effect reaches")] = None,
    night: Annotated[bool | None, Help("Whether the picture shows night")] = None,
    remove: _Number = None,
) -> None:
    system = table.system
    stakes = (length, limit, name, secret, check, success, failure, effect, zone)
    if not kind and (any(stakes) or (ahead, at, tn) != (None, None, None)):
        raise Refusal(f"Say what kind of feature it is: {listed(Terrain, 'or')}.")
    if night is not None:
        scene.night = night
        table.say("Night falls." if night else "It is daylight.")
    if remove:
        gone = scene.route.pop(_index(remove, len(scene.route), "route"))
        _tell(table, f"Off the route: {route.name_of(system, gone)}.", secret=gone.secret)
    if kind:
        if (ahead is None) == (at is None):
            raise Refusal("Say where it is, with either `ahead` or `at`.")
        feature = Feature(
            at=(at or 0) if ahead is None else scene.distance + ahead,
            kind=kind,
            length=length,
            name=name,
            limit=limit,
            secret=secret,
            check=check,
            tn=tn,
            success=success,
            failure=failure,
            effect=effect,
            zones=[zone] if zone else [],
        )
        if scene.round and feature.end <= scene.distance:
            far = system.route_rules.length_text(scene, scene.distance)
            raise Refusal(f"The train has come {far}, and is past that. Use `ahead`.")
        staging.add_feature(system, scene, feature)
        _tell(table, f"On the route: {outline.feature_text(system, scene, feature)}.", secret=secret)
    elif not remove and night is None:
        _list(table, outline.route_lines(system, scene), "The route is empty. Give a `kind`, and `ahead`.")


@step("Add, move or remove loot, a safe, a door or a mounted gun", name="scene thing", peeks=True)
def edit_thing(
    scene: AnyScene,
    table: Table,
    *,
    name: Annotated[
        str, _text("A new thing's name, or one to change", limits.NAME_LENGTH, _thing_names)
    ] = "",
    kind: Annotated[Kind | None, Help("What a new thing is (default: loot)")] = None,
    car: CarNumber = None,
    zone: Where = None,
    carrier: Annotated[Anyone | None, Help("Who carries the loot")] = None,
    holds: Annotated[str, _text("The loot in a safe", limits.NAME_LENGTH, _thing_names)] = "",
    open: Annotated[bool | None, Help("Whether a safe or a door stands open")] = None,
    opens: Annotated[Method | None, Help("The only way to open it")] = None,
    check: Annotated[str, _text("The trait that opens or fires it", limits.NAME_LENGTH)] = "",
    tn: _TargetNumber = None,
    modifier: Modifier = 0,
    effect: Annotated[str, _text("A gun's hit, or a lock's trap: 2d8 damage", limits.EFFECT_LENGTH)] = "",
    value: Annotated[int, Help("What the loot adds to the score", 0, limits.POINTS)] = 0,
    remove: Annotated[bool, Help("Take it out of the scene")] = False,
) -> None:
    system = table.system
    if not name.strip():
        given = (kind, car, zone, carrier, holds, opens, check, modifier, effect, value, remove)
        if any(given) or (open, tn) != (None, None):
            raise Refusal("Give the thing's `name`.")
        _list(table, outline.thing_lines(system, scene), "There are no things. Give a `name`, and a `car`.")
        return
    old = things.find(scene, name, gm=True) if remove else things.named(scene, tidy(name))
    if old and remove:
        _remove_thing(scene, table, old)
        return
    usual_kind = Kind.SAFE if holds else Kind.LOOT
    new = staging.as_written(scene, old) if old else staging.NewThing(name, usual_kind)
    if carrier:
        new.carrier, new.car, new.zone = carrier.name, car, zone
    elif car or zone:
        new.carrier, new.car, new.zone = "", car or (old.car if old else None), zone
    new.kind = kind or new.kind
    new.holds = holds or new.holds
    new.open = new.open if open is None else open
    new.opens = [opens] if opens else new.opens
    new.check = check or new.check
    new.tn = new.tn if tn is None else tn
    new.modifier = modifier or new.modifier
    new.effect = effect or new.effect
    new.value = value or new.value
    thing = staging.change_thing(system, scene, old, new)
    table.say(f"{outline.thing_text(system, scene, thing)}.")


def _remove_thing(scene: AnyScene, table: Table, thing: Thing) -> None:
    if any(objectives.loot_of(scene, one) is thing for one in scene.objectives):
        raise Refusal(f"An objective names {thing}. Remove it with `/scene goal` first.")
    secret = thing not in things.seen(scene)
    scene.things.remove(thing)
    for safe in scene.things:
        if same_name(safe.holds, thing.name):
            safe.holds = ""
    _tell(table, f"{thing} is out of the scene.", secret=secret)


@step("Give a side an objective, or the scene its briefing", name="scene goal", peeks=True)
def edit_goal(
    scene: AnyScene,
    table: Table,
    *,
    side: Annotated[
        str, _text("Whose it is. A new side becomes the players'", limits.NAME_LENGTH, _sides)
    ] = "",
    goal: Annotated[Goal | None, Help("What they must do")] = None,
    target: Annotated[str, _text("The loot, or whom to defeat", limits.NAME_LENGTH, _targets)] = "",
    car: CarNumber = None,
    zone: Where = None,
    round: Annotated[int | None, Help("For last: the round to hold out until", 1, limits.ROUNDS)] = None,
    at: Annotated[int | None, Help("For arrive: the distance from the start", 1, _FURTHEST)] = None,
    optional: Annotated[bool, Help("It only adds to the score")] = False,
    text: Annotated[str, _text("Your own words for it", limits.OBJECTIVE_LENGTH)] = "",
    briefing: Annotated[str, _text("The premise that opens the scene", limits.BRIEFING_LENGTH)] = "",
    remove: _Number = None,
) -> None:
    system = table.system
    if not goal and any((side, target, car, zone, round, at, optional, text)):
        raise Refusal(f"Say what the goal is: {listed(Goal, 'or')}.")
    if briefing:
        scene.briefing = tidy(briefing)
        table.say(scene.briefing)
    if remove:
        index = _index(remove, len(scene.objectives), "goal")
        _tell_goal(scene, table, "No longer an objective for", scene.objectives[index])
        del scene.objectives[index]
    if goal:
        side = _side(scene, table, side)
        typed = Objective(side, goal, target, car, zone, round=round, at=at, optional=optional, text=text)
        objective = staging.give_objective(system, scene, typed)
        if objectives.status(system, scene, objective) is objectives.Status.MET:
            raise Refusal("That is so already, and would be met at once. Set the scene first.")
        _tell_goal(
            scene, table, "Objective for" if objective is typed else "Still an objective for", objective
        )
        if scene.ending and not (optional or scene.result):
            scene.winner, scene.ending = "", None
            table.note("The scene is undecided again.")
    elif not (remove or briefing):
        _list(
            table,
            outline.objective_lines(system, scene),
            "There are no objectives. Give a `side` and a `goal`.",
        )


def _tell_goal(scene: AnyScene, table: Table, opening: str, objective: Objective) -> None:
    secret = objective not in objectives.without_secrets(scene)
    _tell(table, f"{opening} {outline.objective_text(table.system, scene, objective)}.", secret=secret)


def _side(scene: AnyScene, table: Table, typed: str) -> str:
    """With none typed, the players'. The first side that is named with nobody on it becomes theirs."""
    players = scene.players or Players()
    if not typed.strip() and players.side:
        return players.side
    side = clean_name(typed or "Players", "side")
    if not players.side and not any(same_name(who.side, side) for who in scene.characters):
        scene.players, players.side = players, side
        table.say(f"The players' side is {side}.")
        for who in scene.characters:
            if who.owner is not None and not who.side:
                who.side = side
    return side


def _index(number: int, count: int, command: str) -> int:
    if number > count:
        raise Refusal(f"There is no number {number}. `/scene {command}` with no options shows the list.")
    return number - 1


def _list(table: Table, lines: list[str], empty: str) -> None:
    table.whisper("\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1)) or empty)


def _tell(table: Table, text: str, *, secret: bool) -> None:
    if secret:
        with table.in_secret():
            table.say(text)
    else:
        table.say(text)


STEPS = (edit_route, edit_thing, edit_goal)
