"""From a scene to the board that everyone may see."""

from dataclasses import replace

from bot.rules.model.board import Board, CarView, GoalView, ThingView, Token
from bot.rules.model.objectives import Goal, Objective
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.model.things import Kind
from bot.rules.reports import line_ahead
from bot.rules.reports.outline import whereabouts
from bot.rules.rulings import conditions
from bot.rules.runtime.system import AnySystem
from bot.rules.text import secrecy
from bot.rules.train import getaway, objectives, route, things
from bot.rules.train.cars import car_name
from bot.rules.train.hazards import is_calm
from bot.rules.train.objectives import Status
from bot.rules.train.sides import camp


def board_of(system: AnySystem, scene: AnyScene) -> Board:
    up = set() if scene.result else {who.id for who in system.up(scene)}
    effects = [system.conditions[name].format(value) for name, value in scene.conditions.items()]
    notes = [f"This round: {', '.join(effects)}"] if effects else []
    if not scene.result:
        notes += line_ahead.notes(system, scene)
    friends = _players_camp(scene)
    return Board(
        title=scene.title or system.title,
        setting=system.setting,
        round=scene.round,
        speed=system.speed_text(scene, scene.speed),
        moving=system.moving(scene) and not scene.wrecked,
        cars=_cars(system, scene),
        tokens=tuple(_token(system, scene, who, who.id in up, camp(who) == friends) for who in scene.seen()),
        hazard=scene.hazard,
        order=tuple(
            turn for turn in system.order(scene) if not (scene.result or secrecy.is_secret(turn.name))
        ),
        notes=tuple(note for note in (*notes, *system.notes(scene)) if not secrecy.is_secret(note)),
        track=system.track(scene),
        result=scene.result,
        calm=is_calm(system, scene) and not route.is_rough(scene),
        briefing="" if scene.round > 1 else scene.briefing,
        goals=tuple(goal for side in objectives.known_sides(scene) for goal in goals_of(system, scene, side)),
        outcome=scene.ending.text if scene.ending else "",
        things=_things(scene),
        outlook=line_ahead.outlook(system, scene),
        night=scene.night,
        dazed_word=system.dazed_word,
    )


def _players_camp(scene: AnyScene) -> str | bool | None:
    """The scenario's word, or else the camp that all the players are in."""
    if scene.players and scene.players.side:
        return scene.players.side
    camps = {camp(who) for who in scene.seen() if who.owner is not None}
    return camps.pop() if len(camps) == 1 else None


def _cars(system: AnySystem, scene: AnyScene) -> tuple[CarView, ...]:
    views, sceneries = [], {head: line_ahead.scenery(system, scene, head) for head in route.heads(scene)}
    for number, car in enumerate(scene.cars, 1):
        behind = 0 if car.adrift is None else route.behind(scene, number)
        views.append(
            CarView(
                number=number,
                name=car_name(car),
                shape=system.car_kinds[car.kind].shape,
                fittings=system.fittings(scene, car),
                adrift="" if car.adrift is None else system.speed_text(scene, car.adrift),
                behind=f"{system.route_rules.length_text(scene, behind)} behind" if behind > 0 else "",
                scenery=sceneries[scene.section(number)],
                wrecked=route.run_of(scene, number).wrecked,
            )
        )
    return tuple(views)


def _token(system: AnySystem, scene: AnyScene, who: Anyone, up: bool, friend: bool) -> Token:
    return replace(
        system.token(scene, who),
        up=up,
        friend=friend,
        conditions=tuple(conditions.shown(system, scene, who)),
        carrying=tuple(thing.name for thing in things.carried(scene, who)),
        escaped=getaway.has_escaped(who),
    )


def _things(scene: AnyScene) -> tuple[ThingView, ...]:
    """What stands or lies somewhere. Loot that is carried or locked away shows on whatever has it."""
    return tuple(
        ThingView(
            thing.name,
            thing.kind.value,
            thing.car,
            thing.zone,
            place=whereabouts(scene, thing),
            locked=thing.locked,
            holds=thing.holds if thing.locked else "",
        )
        for thing in scene.things
        if thing.carrier is None
        and not things.is_lost(thing)
        and not (thing.kind is Kind.LOOT and things.locked_in(scene, thing))
    )


def goals_of(system: AnySystem, scene: AnyScene, side: str) -> list[GoalView]:
    return [_goal(system, scene, objective) for objective in objectives.of_side(scene, side)]


def _goal(system: AnySystem, scene: AnyScene, objective: Objective) -> GoalView:
    """Until the end, a side is not shown as beaten, since the GM may yet bring more of it on."""
    met = objective.done
    beaten = scene.ending and objectives.status(system, scene, objective) is Status.FAILED
    failed = not met and bool(beaten or objectives.is_ruined(scene, objective))
    return GoalView(
        objective.side,
        objectives.text(system, scene, objective),
        progress="" if met or failed else _progress(system, scene, objective),
        met=met,
        failed=failed,
        optional=objective.optional,
    )


def _progress(system: AnySystem, scene: AnyScene, objective: Objective) -> str:
    if loot := objectives.loot_of(scene, objective):
        return "whereabouts unknown" if secrecy.is_secret(where := whereabouts(scene, loot)) else where
    rules = system.route_rules
    match objective.goal:
        case Goal.DEFEAT:
            foes = objectives.targets(scene, objective)
            down = sum(not system.able(scene, who) for who in foes)
            return f"{down} of {len(foes)} down" if len(foes) > 1 else ""
        case Goal.LAST if objective.round and scene.round:
            return f"{max(0, objective.round - scene.round)} to go"
        case Goal.ARRIVE if objective.at:
            return f"{rules.length_text(scene, max(0, objective.at - rules.position(scene)))} to go"
        case _:
            return ""
