"""Warning the table when an edit takes away someone or somewhere that an objective names."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from bot.rules.model.objectives import Goal, Objective
from bot.rules.model.scene import AnyScene
from bot.rules.runtime.system import AnySystem, Table
from bot.rules.train import objectives, validation


@contextmanager
def watched(scene: AnyScene, table: Table) -> Iterator[None]:
    """Tell of each unmet objective that the edits within leave lacking.

    They are not refused, since a player may always leave, and the GM may be about to bring on a stand-in.
    """
    system, public = table.system, objectives.without_secrets(scene)
    sound = [one for one in scene.objectives if not (scene.ending or one.done or _lack(system, scene, one))]
    known = [one in public for one in sound]
    yield
    for objective, is_known in zip(sound, known, strict=True):
        if lack := _lack(system, scene, objective):
            with nullcontext() if is_known else table.in_secret():
                table.say(
                    f"{lack}, which leaves a loose end for {objective.side}: "
                    f"{objectives.text(system, scene, objective)}. "
                    "The GM can put that right, or remove the objective with `/scene goal`."
                )


def _lack(system: AnySystem, scene: AnyScene, objective: Objective) -> str:
    """What it names that the scene does not have. The players' side is never lacking, as they may join."""
    sides = [side.casefold() for side in validation.sides_in(scene)]
    if objective.side.casefold() not in sides:
        return f"Nobody is on the side {objective.side} now"
    target = objective.target
    if objective.goal is Goal.DEFEAT and not (
        target.casefold() in sides or objectives.is_present(scene, target)
    ):
        return f"Nobody goes by {target} now"
    if objective.zone and not validation.has_zone(system, scene, objective.zone, objective.car):
        return f"{f'Car {objective.car}' if objective.car else 'The train'} has no {objective.zone} now"
    return ""
