"""What the board shows of the line: the surroundings now, and what is coming."""

import re

from bot.rules.model.board import Landmark, Outlook
from bot.rules.model.route import Terrain
from bot.rules.model.scene import AnyScene
from bot.rules.runtime.system import AnySystem
from bot.rules.text.wording import counted
from bot.rules.train import route
from bot.rules.train.hazards import rows_in_play

_LANDMARKS = 4
_BY_NAME = {
    r"tunnel": Terrain.TUNNEL,
    r"\blow (trestle|bridge|arch|beam)|spout|gantry": Terrain.OVERHEAD,
    r"bridge|trestle|viaduct|\bspan\b": Terrain.BRIDGE,
    r"curve|\bturn\b|\bbend\b": Terrain.CURVE,
    r"downgrade|descent": Terrain.DESCENT,
    r"grade\b|\bclimb\b": Terrain.CLIMB,
    r"station": Terrain.STATION,
}
"""What a hazard row looks like, when it does not say."""


def scenery(system: AnySystem, scene: AnyScene, car: int) -> Terrain | None:
    """What surrounds a car: the feature that it is in or has just met, or else this round's hazard."""
    run, met = route.run_of(scene, car), route.met(scene, car)
    if run.wrecked:
        met = [one for one in scene.route if one.at <= run.distance <= one.end]
    if met:
        return max(met, key=lambda one: (one.kind.blocks, one.kind is Terrain.TUNNEL, one.at)).kind
    if route.behind(scene, car) or not scene.hazard:
        return None
    rows = rows_in_play(system, scene)
    guesses = (kind for words, kind in _BY_NAME.items() if re.search(words, scene.hazard, re.IGNORECASE))
    shown = next((row.scenery for row in rows if row.scenery), None) or next(guesses, None)
    return Terrain.GAP if run.wrecked and shown is Terrain.BRIDGE else shown


def outlook(system: AnySystem, scene: AnyScene) -> Outlook | None:
    """The next few features, and always the next danger."""
    coming, here = route.ahead(system, scene), scene.distance
    shown = coming[:_LANDMARKS]
    shown += [one for one in coming[_LANDMARKS:] if one.dangerous][:1]
    if not shown or scene.wrecked:
        return None
    inside = (one for one in scene.route if one.at <= here < one.end and not one.secret)
    marks = [Landmark("", one.kind, 0, one.end - here) for one in inside]
    for one in shown:
        name, end = route.name_of(system, one.feature), one.feature.end - here
        marks.append(Landmark(name, one.feature.kind, one.distance, end, one.dangerous))
    return Outlook(
        tuple(marks), system.route_rules.covered(scene, scene.speed), f"{system.route_rules.unit}s"
    )


def notes(system: AnySystem, scene: AnyScene) -> list[str]:
    """The next feature, the next danger with the room to brake for it, and the fate of loose cars."""
    if scene.wrecked:
        lines = ["The train is wrecked."]
    else:
        coming = route.ahead(system, scene)
        shown = [*coming[:1], *[one for one in coming if one.dangerous][:1]]
        lines = list(dict.fromkeys(_warning(system, scene, one) for one in shown))
    loose = (_loose_note(system, scene, head) for head in route.heads(scene)[1:3])
    return [*lines, *filter(None, loose)]


def _warning(system: AnySystem, scene: AnyScene, coming: route.Ahead) -> str:
    feature, rules = coming.feature, system.route_rules
    name = route.name_of(system, feature)
    if feature.limit:
        name += f" (limit {system.speed_text(scene, feature.limit)})"
    text = route.countdown(name, rules.length_text(scene, coming.distance), coming.rounds)
    if not (coming.dangerous and coming.rounds):
        return f"{text}."
    slow = "slow down" if feature.limit else "stop"
    match route.rounds_to_spare(system, scene, coming):
        case None:
            return f"{text}. There is no room to {slow}."
        case 0:
            return f"{text}. There is room to {slow} only by braking now."
        case spare:
            return f"{text}. There is room to {slow}, with {counted(spare, 'round')} to spare."


def _loose_note(system: AnySystem, scene: AnyScene, head: int) -> str:
    if route.run_of(scene, head).wrecked:
        return f"The loose cars, from car {head}, are wrecked."
    end = next((one for one in route.ahead(system, scene, head) if one.feature.kind.blocks), None)
    if not (end and scene.speed_at(head)):
        return ""
    safe = route.coasting_distance(system, scene, scene.speed_at(head)) < end.distance
    fate = "will stop short of" if safe else "will not stop before"
    return f"The loose cars, from car {head}, {fate} {route.name_of(system, end.feature)}."
