"""Resolving the declarations, and what else the end of a round brings."""

from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.runtime.actions import action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import timeline
from bot.rules.systems.adnd.harm import bleed
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.train.presence import loses_the_train


@action(
    "Roll initiative and play every declaration, segment by segment",
    name="resolve",
    rule="initiative",
    gm=True,
    odds=False,
)
def resolve(scene: Scene, table: Table) -> None:
    if not timeline.declarers(scene):
        raise Refusal("Nobody has declared anything. Start with `/adnd attack`, `shoot` or `move`.")
    timeline.play(scene, table)


def play_declarations(scene: Scene, table: Table) -> None:
    if timeline.declarers(scene):
        table.queue(resolve)


def begin_round(scene: Scene) -> None:
    scene.state.resolved = False
    for who in scene.characters:
        if who.sheet.prepared_in != scene.round - 1:
            who.sheet.prepared_in = None


def end_round(scene: Scene, table: Table) -> None:
    """Aid comes before the bleeding, and a last try at boarding before the train is gone.

    Ruling: nobody acts twice in a round, so what is declared after it was resolved waits for the next.
    """
    if not scene.state.resolved:
        play_declarations(scene, table)
    table.queue(aftermath)


@step("See who bleeds and who is left behind", name="aftermath")
def aftermath(scene: Scene, table: Table) -> None:
    """Ruling: a standing train leaves nobody behind, and surprise that goes unused is lost."""
    scene.state.surprise = None
    for who in scene.characters:
        if who.sheet.bleeding:
            table.queue(bleed, who)
        if loses_the_train(scene, who, who.sheet.fell):
            table.queue(left_behind, who)


@step("Lose the train", name="left-behind")
def left_behind(scene: Scene, table: Table, who: Hero) -> None:
    who.zone, who.sheet.fell, who.sheet.plan = Zone.GONE, None, None
    table.say(f"The train pulls away, and {who} is left behind (house rule).")


STEPS = (aftermath, bleed, left_behind)
