"""Judging the objectives: who has won, and the score. All of it is a house rule."""

from contextlib import nullcontext

from bot.rules.model import limits
from bot.rules.model.objectives import Ending, Objective
from bot.rules.model.scene import AnyScene
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.text.names import same_name
from bot.rules.text.wording import listed
from bot.rules.train import getaway, objectives
from bot.rules.train.objectives import Status

_REQUIRED, _OPTIONAL, _SURVIVOR, _ROUND_SAVED = 100, 50, 20, 10
_PAR = 12
"""A win before this round earns points for each round saved."""


def judge(scene: AnyScene, table: Table) -> None:
    """Announce each objective that has just been met, and the end if this is it."""
    if scene.result or not scene.objectives:
        return
    system = table.system
    statuses = [objectives.status(system, scene, objective) for objective in scene.objectives]
    for objective, status in zip(scene.objectives, statuses, strict=True):
        met = status is Status.MET
        if met and not objective.done:
            with nullcontext() if objective.side in objectives.known_sides(scene) else table.in_secret():
                table.say(f"Objective met for {objective.side}: {objectives.text(system, scene, objective)}.")
        objective.done = met
    all_open = statuses.count(Status.OPEN) == len(statuses)
    if not (scene.ending or all_open) and (decided := verdict(system, scene)):
        declare(scene, table, *decided)


def verdict(system: AnySystem, scene: AnyScene) -> tuple[str, str] | None:
    """The winner, or "" for none, with the words for it. None while the scene is undecided."""
    standings = {side: standing(system, scene, side) for side in objectives.sides(scene)}
    winners = [side for side, status in standings.items() if status is Status.MET]
    if len(winners) > 1:
        best = max(score(system, scene, side) for side in winners)
        winners = [side for side in winners if score(system, scene, side) == best]
    if len(winners) > 1:
        return "", f"A draw between {listed(winners)}."
    if winners:
        return winners[0], f"Victory to {winners[0]}: {_required(system, scene, winners[0], Status.MET)}."
    return _defeat(system, scene, standings) if scene.round else None


def standing(system: AnySystem, scene: AnyScene, side: str) -> Status | None:
    """Whether a side has met every required objective, or failed any. None if it has none."""
    required = [one for one in objectives.of_side(scene, side) if not one.optional]
    statuses = {objectives.status(system, scene, one) for one in required}
    return next((one for one in (Status.FAILED, Status.OPEN, Status.MET) if one in statuses), None)


def _defeat(
    system: AnySystem, scene: AnyScene, standings: dict[str, Status | None]
) -> tuple[str, str] | None:
    """It is over once the players cannot win, or nobody can. One other side still standing then has it."""
    failed = [side for side, status in standings.items() if status is Status.FAILED]
    players_failed = scene.players is not None and scene.players.side in failed
    if not failed or (Status.OPEN in standings.values() and not players_failed):
        return None
    left = {who.side for who in scene.seen() if who.side not in ("", *failed) and system.able(scene, who)}
    rivals = [side for side in standings if side in left] or sorted(left)
    winner = rivals[0] if len(rivals) == 1 else ""
    lost = f"{failed[0]} failed: {_required(system, scene, failed[0], Status.FAILED)}."
    return winner, f"{f'Victory to {winner}' if winner else 'Nobody wins'}. {lost}"


def _required(system: AnySystem, scene: AnyScene, side: str, status: Status) -> str:
    told = [
        objectives.text(system, scene, one)
        for one in objectives.of_side(scene, side)
        if not one.optional and objectives.status(system, scene, one) is status
    ]
    return listed((text[0].lower() + text[1:] for text in told), most=3)


def declare(scene: AnyScene, table: Table, winner: str, text: str) -> None:
    """Decide the scene, and say so. Play stops only if it has no GM to carry it on."""
    record(table.system, scene, winner, text)
    table.title(text)
    for side in objectives.known_sides(scene):
        parts = score_parts(table.system, scene, side)
        working = ", ".join(f"{points} for {what}" for what, points in parts.items())
        table.say(f"Score for {side}: {sum(parts.values())}{working and f' ({working})'}.")
    if scene.ends_on_win:
        scene.result = text[: limits.TEXT_LENGTH]
    else:
        table.note("The GM may play on, or close the scene with `/gm end`.")


def record(system: AnySystem, scene: AnyScene, winner: str, text: str) -> None:
    """Keep the winner and the scores, saying nothing. For a system that ends a game by its own rules."""
    scene.winner = winner
    contenders = objectives.known_sides(scene) or dict.fromkeys(who.side for who in scene.seen() if who.side)
    scores = {side: score(system, scene, side) for side in contenders}
    scene.ending = Ending(text[: limits.TEXT_LENGTH], scene.round, scores)


def score(system: AnySystem, scene: AnyScene, side: str) -> int:
    return sum(score_parts(system, scene, side).values())


def score_parts(system: AnySystem, scene: AnyScene, side: str) -> dict[str, int]:
    """A side's points, by what they are for."""
    members = objectives.members(scene, side)
    survivors = {who.id for who in members if system.able(scene, who) or getaway.has_escaped(who)}
    met = [
        one for one in objectives.of_side(scene, side) if objectives.status(system, scene, one) is Status.MET
    ]
    parts = {
        "objectives": sum(map(_worth, met)),
        "loot": sum(thing.value for thing in scene.things if thing.carrier in survivors),
        "survivors": _SURVIVOR * len(survivors),
        "speed": _ROUND_SAVED * max(0, _PAR - scene.round) if same_name(scene.winner, side) else 0,
        **system.thing_rules.points(scene, side),
    }
    return {what: points for what, points in parts.items() if points}


def _worth(objective: Objective) -> int:
    if objective.points is not None:
        return objective.points
    return _OPTIONAL if objective.optional else _REQUIRED
