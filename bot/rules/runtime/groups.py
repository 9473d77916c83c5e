"""One command given to a whole group: its fire spreads over the foes."""

from bot.rules.model.scene import AnyScene, Character
from bot.rules.runtime.actions import Call
from bot.rules.runtime.catalogue import playable
from bot.rules.runtime.forecast import Forecast
from bot.rules.runtime.menu import candidates
from bot.rules.runtime.system import AnySystem
from bot.rules.runtime.table import Caller
from bot.rules.train.sides import are_foes


def redirected(system: AnySystem, scene: AnyScene, call: Call, caller: Caller) -> Call:
    """A later member's call, aimed at the next foe in reach if its own target is now out of the fight."""
    action = next((action for action in playable(system) if action.name == call.name), None)
    if not (action and (who := scene.character(call.who))):
        return call
    for name, value in call.args.items():
        aimed = (parameter := action.parameters.get(name)) and parameter.kind is Character
        target = scene.character(int(value)) if aimed else None
        if not target or system.able(scene, target) or not are_foes(who, target):
            continue
        frozen = system.freeze(scene)
        for id in dict.fromkeys(move.call.args.get(name) for move in candidates(scene, caller, who, action)):
            foe = scene.character(id) if isinstance(id, int) else None
            if foe and not foe.hidden and are_foes(who, foe) and system.able(scene, foe):
                other = Call(call.name, call.who, {**call.args, name: foe.id})
                if Forecast(system, frozen, other, caller).is_legal():
                    return other
    return call
