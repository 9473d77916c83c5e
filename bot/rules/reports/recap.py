"""The story of a scene, told when it ends. The outcome comes first."""

from bot.rules.model.events import Line, Style
from bot.rules.model.rulings import surrendered
from bot.rules.model.scene import Anyone, AnyScene, Zone
from bot.rules.model.things import Kind
from bot.rules.reports.outline import whereabouts
from bot.rules.runtime.system import AnySystem
from bot.rules.text.wording import counted, listed
from bot.rules.train import getaway, objectives, route, things

_FATES = (
    "Got away",
    "Still aboard",
    "Off the train",
    "Left behind",
    "Surrendered",
    "Fell in the fight",
    "Dead",
)


def recap(system: AnySystem, scene: AnyScene) -> list[Line]:
    fates: dict[str, list[Anyone]] = {fate: [] for fate in _FATES}
    for who in scene.seen():
        fates[_fate(system, scene, who)].append(who)
    title = f"End of the line: {scene.title or system.title}, after {counted(scene.round, 'round')}"
    told = [
        *_outcome(system, scene),
        _the_train(system, scene),
        *(f"{one} is {whereabouts(scene, one)}." for one in things.seen(scene) if one.kind is Kind.LOOT),
        *(f"{fate}: {listed(people)}." for fate, people in fates.items() if people),
        scene.best and f"Best roll: {scene.best.text}",
        scene.worst and f"Worst roll: {scene.worst.text}",
    ]
    return [Line(title, Style.TITLE), *(Line(text) for text in told if text)]


def _outcome(system: AnySystem, scene: AnyScene) -> list[str]:
    if ending := scene.ending:
        scores = listed(f"{side} {points}" for side, points in ending.scores.items())
        return [scene.result or ending.text, f"Score: {scores}." if scores and scene.objectives else ""]
    if scene.result or not scene.objectives:
        return [scene.result]
    met = [objectives.text(system, scene, one) for one in objectives.without_secrets(scene) if one.done]
    return [f"Undecided. Done: {listed(met)}." if met else "Undecided."]


def _the_train(system: AnySystem, scene: AnyScene) -> str:
    if scene.wrecked:
        at = next((one for one in reversed(scene.route) if one.at <= scene.distance <= one.end), None)
        fate = f"The train was wrecked{f' at {route.name_of(system, at)}' if at else ''}."
    elif scene.round and system.route_rules.standing(scene):
        fate = "The train had come to a stand."
    else:
        fate = f"The train ran on at {system.speed_text(scene, scene.speed)}." if scene.round else ""
    parts = (
        f"It parted ahead of car {head}, and those cars {_loose_fate(scene, head)}."
        for head in route.heads(scene)[1:4]
    )
    return " ".join(filter(None, (fate, *parts)))


def _loose_fate(scene: AnyScene, head: int) -> str:
    if route.run_of(scene, head).wrecked:
        return "were wrecked"
    return "were still rolling" if scene.speed_at(head) else "came safely to rest"


def _fate(system: AnySystem, scene: AnyScene, who: Anyone) -> str:
    health = system.health(scene, who)
    if getaway.has_escaped(who):
        return "Got away"
    if health.down:
        return "Dead" if health.dead else "Fell in the fight"
    if surrendered(who):
        return "Surrendered"
    if who.zone is Zone.GONE:
        return "Left behind"
    return "Still aboard" if who.zone.aboard else "Off the train"
