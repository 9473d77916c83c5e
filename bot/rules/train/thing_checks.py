"""The checks behind the shared actions, filled in where a system leaves them unsaid."""

from msgspec.structs import replace

from bot.rules.model.rulings import Ruling
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.hooks.things import Chore
from bot.rules.runtime.system import AnySystem

_SUCCESSES = {Chore.FIRE: "2d8 damage"}
_FAILURES = {
    Chore.BLOW: "2d6 damage",
    Chore.JUMP: "thrown off",
    Chore.DUCK: "thrown off",
    Chore.HOLD_ON: "thrown off",
}


def ruling_for(system: AnySystem, scene: AnyScene, who: Anyone, chore: Chore) -> Ruling:
    own = system.thing_rules.chore(scene, who, chore)
    return replace(
        own,
        trait=system.referee.trait(scene, own.trait or system.referee.traits(scene, who)[0]),
        success=own.success or _SUCCESSES.get(chore, ""),
        failure=own.failure or _FAILURES.get(chore, ""),
    )
