"""What someone needs to know to take a turn without the board: what is ahead, their goal, and who is near."""

from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.reports.view import goals_of
from bot.rules.runtime.system import AnySystem
from bot.rules.text import secrecy
from bot.rules.text.names import same_name
from bot.rules.text.wording import counted, listed
from bot.rules.train import objectives, route, sides

_PLACES = 2


def lines(system: AnySystem, scene: AnyScene, who: Anyone | None) -> list[str]:
    """Nobody who is hidden is in them."""
    state = [
        f"Round {scene.round}" if scene.round else "",
        system.speed_text(scene, scene.speed),
        scene.hazard,
    ]
    told = [" · ".join(filter(None, state))]
    told += _ahead(system, scene, who.car if who else 1)
    if who:
        told += _goal(system, scene, who)
        able = [other for other in scene.seen() if system.able(scene, other)]
        able.sort(key=lambda other: (abs(other.car - who.car), other.zone is not who.zone))
        friends = [other for other in sides.friends(who, able) if not who.group or other.group != who.group]
        here = system.where(scene, who)
        beside = [other for other in friends if system.where(scene, other) == here]
        if foes := sides.foes(who, able):
            told.append(f"Foes: {_by_place(system, scene, here, foes)}")
        if beside:
            told.append(f"With you: {_names(beside)}")
    return told


def _goal(system: AnySystem, scene: AnyScene, who: Anyone) -> list[str]:
    """The next thing that their side must do, as the board words it."""
    known = any(same_name(side, who.side) for side in objectives.known_sides(scene))
    left = [goal for goal in goals_of(system, scene, who.side) if not (goal.met or goal.failed)]
    if not (known and left):
        return []
    goal = min(left, key=lambda goal: goal.optional)
    return [f"{'Bonus' if goal.optional else 'Goal'}: {goal.text}{goal.progress and f' ({goal.progress})'}"]


def _ahead(system: AnySystem, scene: AnyScene, car: int) -> list[str]:
    """The next feature and the next danger. A system with a line of its own has them among its notes."""
    if system.route_rules.own_line:
        notes = (note for note in system.notes(scene) if not secrecy.is_secret(note))
        return [note.rstrip(".") for note in notes if note.startswith("Ahead:")]
    coming, told = route.ahead(system, scene, car), []
    for one in (*coming[:1], *[one for one in coming[1:] if one.dangerous][:1]):
        far = system.route_rules.length_text(scene, one.distance)
        told.append(
            f"{route.name_of(system, one.feature)} in {counted(one.rounds, 'round') if one.rounds else far}"
        )
    return [f"Ahead: {'; '.join(told)}"] if told else []


def _by_place(system: AnySystem, scene: AnyScene, here: str, others: list[Anyone]) -> str:
    places: dict[str, list[Anyone]] = {}
    for other in others:
        places.setdefault(system.where(scene, other), []).append(other)
    nearest = list(places.items())[:_PLACES]
    told = [f"{_names(there)} {'here' if place == here else place}" for place, there in nearest]
    if further := len(others) - sum(len(there) for _, there in nearest):
        told.append(f"{further} further off")
    return "; ".join(told)


def _names(characters: list[Anyone]) -> str:
    """Several of one group go by its name: "Bandit ×3"."""
    groups: dict[str, list[Anyone]] = {}
    for who in characters:
        groups.setdefault(who.group or who.name, []).append(who)
    names = (f"{name} ×{len(part)}" if len(part) > 1 else part[0].name for name, part in groups.items())
    return listed(names, most=3)
