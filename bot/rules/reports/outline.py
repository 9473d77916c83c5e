"""A scene as it was set, secrets and all: for the GM's lists and `highball check`."""

from bot.rules.model.objectives import Objective
from bot.rules.model.route import Feature
from bot.rules.model.scene import Anyone, AnyScene, Hazard
from bot.rules.model.things import Kind, Thing
from bot.rules.rulings import checks, moves
from bot.rules.runtime.system import AnySystem
from bot.rules.text import secrecy
from bot.rules.text.wording import listed
from bot.rules.train import briefing, objectives, route, things
from bot.rules.train.cars import car_name


def outline(system: AnySystem, scene: AnyScene) -> list[str]:
    """Every section that has anything in it, under its heading."""
    cars = (
        f"{number} {car_name(car)}: {' '.join([car.kind, *car.features])}"
        for number, car in enumerate(scene.cars, 1)
    )
    sections = {
        "Briefing": [scene.briefing] if scene.briefing else [],
        f"Train ({system.speed_text(scene, scene.speed)}{', at night' if scene.night else ''})": list(cars),
        "Options": [f"{name}: {value}" for name, value in scene.options.items()],
        "Characters": [_character_text(system, scene, who) for who in scene.characters],
        "Players": _player_lines(scene),
        "Route": route_lines(system, scene),
        "Events": [_event_text(event) for event in scene.events],
        "Things": thing_lines(system, scene),
        "Objectives": objective_lines(system, scene),
    }
    lines = []
    for heading, entries in sections.items():
        if entries:
            lines += ["", heading, *(f"  {secrecy.unveiled(entry)}" for entry in entries)]
    return lines


def route_lines(system: AnySystem, scene: AnyScene) -> list[str]:
    return [feature_text(system, scene, feature) for feature in scene.route]


def thing_lines(system: AnySystem, scene: AnyScene) -> list[str]:
    return [secrecy.unveiled(thing_text(system, scene, thing)) for thing in scene.things]


def objective_lines(system: AnySystem, scene: AnyScene) -> list[str]:
    return [objective_text(system, scene, objective) for objective in scene.objectives]


def feature_text(system: AnySystem, scene: AnyScene, feature: Feature) -> str:
    rules, name = system.route_rules, route.name_of(system, feature)
    left = feature.at - scene.distance
    rounds = route.rounds_to(left, rules.covered(scene, scene.speed)) if left > 0 else None
    kind = "" if name.casefold() == feature.kind else f" ({feature.kind})"
    ruling = checks.ruling_of(feature)
    facts = [
        f"{name}{kind} at {rules.length_text(scene, feature.at)}",
        f"{rules.length_text(scene, feature.length)} long" if feature.length else "",
        f"limit {system.speed_text(scene, feature.limit)}" if feature.limit else "",
        f"reached in round {max(1, scene.round) + rounds} at this speed" if rounds else "",
        checks.stakes_text(ruling) if ruling else "",
        "secret" if feature.secret else "",
    ]
    return ", ".join(filter(None, facts))


def thing_text(system: AnySystem, scene: AnyScene, thing: Thing) -> str:
    facts = [
        f"{thing} ({thing.kind}) is {whereabouts(scene, thing)}",
        ("locked" if thing.locked else "open") if thing.kind in (Kind.SAFE, Kind.DOOR) else "",
        f"holds {thing.holds}" if thing.locked and thing.holds else "",
        thing.opens and f"opens only to {listed(thing.opens, 'or')}",
        thing.check if thing.tn is None else f"{thing.check or 'the usual check'} vs {thing.tn}",
        f"{thing.modifier:+d} to the roll" if thing.modifier else "",
        thing.effect,
        f"worth {thing.value}" if thing.value else "",
    ]
    return ", ".join(fact for fact in facts if fact)


def whereabouts(scene: AnyScene, thing: Thing) -> str:
    """Worded to follow "is"."""
    if carrier := scene.character(thing.carrier):
        return f"with {carrier}"
    if things.is_lost(thing):
        return "lost"
    safe = things.locked_in(scene, thing)
    return f"in {safe}, car {safe.car}" if safe else things.place_text(things.where(scene, thing))


def objective_text(system: AnySystem, scene: AnyScene, objective: Objective) -> str:
    marks = (" (optional)" if objective.optional else "") + (" (met)" if objective.done else "")
    return f"{objective.side}: {objectives.text(system, scene, objective, gm=True)}{marks}"


def _character_text(system: AnySystem, scene: AnyScene, who: Anyone) -> str:
    facts = (
        who.side,
        system.where(scene, who),
        "hidden" if who.hidden else "",
        "auto" if who.auto else "",
        who.order,
    )
    return f"{who} ({', '.join(filter(None, facts))}): {moves.sheet_text(system, who)}"


def _player_lines(scene: AnyScene) -> list[str]:
    start = ", ".join(f"{key} {value}" for key, value in briefing.joining(scene).items())
    cast = listed(member["name"] for member in briefing.cast(scene))
    return [line for line in (start, cast and f"cast: {cast}") if line]


def _event_text(event: Hazard) -> str:
    return f"Round {event.round}: {event.name or f'row {event.roll} of the hazard table'}"
