"""A wreck: whom it catches, and in what order. The harm is each system's own."""

from bot.rules.model.scene import Anyone, AnyScene
from bot.rules.runtime.actions import Action
from bot.rules.runtime.system import Table
from bot.rules.train.hazards import exposed


def stopped_short(scene: AnyScene, table: Table) -> bool:
    """A standing train hits nothing, and this says so."""
    if not scene.speed:
        table.say("The train has stopped short of it.")
    return not scene.speed


def caught(scene: AnyScene, table: Table) -> list[Anyone]:
    """Everyone aboard the part of the train that is still coupled to the engine."""
    return exposed(table.system, scene, head=1)


def wreck(scene: AnyScene, table: Table, crash: Action, halt: Action | None = None) -> None:
    """Queue `crash` for each who is caught, then `halt`, so that harm can still depend on the speed."""
    scene.wrecked = True
    for who in caught(scene, table):
        table.queue(crash, who)
    if halt:
        table.queue(halt)
