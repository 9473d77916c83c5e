"""Choosing one action for one character: the first legal plan of a short list of priorities."""

from collections.abc import Iterator

from bot.rules.autoplay import goals, obeying, steps
from bot.rules.autoplay.outlook import Outlook
from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.actions import Call
from bot.rules.runtime.hooks.tactician import Plan
from bot.rules.runtime.system import AnySystem


def choose(system: AnySystem, scene: AnyScene, who: Anyone) -> Plan | None:
    """What they would do now, or None to end their turn. The same knowledge always gives the same plan."""
    outlook = Outlook.of(system, scene, who)
    return next((plan for plan in _priorities(outlook) if outlook.is_legal(plan.call)), None)


def suggestion(system: AnySystem, scene: AnyScene, who: Anyone) -> Plan | None:
    """A move to lead the menu of someone who is played by hand, if it is their turn."""
    if who.hidden or who not in system.tactician.due(scene):
        return None
    plan = choose(system, scene, who)
    return plan if plan and all(plan.call.name != step.name for step in steps.STEPS) else None


def _priorities(outlook: Outlook) -> Iterator[Plan]:
    tactician, scene, who = outlook.tactician, outlook.scene, outlook.who
    if scene.round and goals.is_beaten(outlook):
        yield Plan(Call(steps.surrender.name, who.id))
    yield from tactician.urgent(scene, who)
    yield from goals.brake_in_time(outlook)
    if who.order:
        yield from obeying.obey(outlook)
    else:
        yield from tactician.pursue(scene, who)
        yield from goals.pursue(outlook)
    yield from tactician.idle(scene, who)
