"""Resolving the declarations, and what else the end of a round brings."""

from bot.rules.model import options
from bot.rules.model.refusal import Refusal
from bot.rules.model.scene import Zone
from bot.rules.rulings import conditions
from bot.rules.runtime.actions import Offer, Rank, action, step
from bot.rules.runtime.system import Table
from bot.rules.systems.adnd import morale, saves, timeline, turns
from bot.rules.systems.adnd.conditions import WEBBED
from bot.rules.systems.adnd.harm import bleed
from bot.rules.systems.adnd.state import Hero, Scene
from bot.rules.systems.adnd.tables import Save
from bot.rules.train import getaway
from bot.rules.train.presence import in_the_fight, loses_the_train

_WEB_MODIFIER = -2


def _resolving(scene: Scene, who: object) -> list[Offer]:
    return [Offer("", heading="Go on")] if scene.state.progress else [Offer("")]


@action(
    "Roll initiative and play every declaration, segment by segment, or go on after a ruling",
    name="resolve",
    rule="initiative",
    gm=True,
    odds=False,
    offers=_resolving,
    rank=Rank.CLOSING,
)
def resolve(scene: Scene, table: Table) -> None:
    if scene.state.progress:
        table.queue(timeline.go_on)
    elif timeline.declarers(scene):
        timeline.play(scene, table)
    else:
        raise Refusal("Nobody has declared anything. Start with `/adnd attack`, `shoot` or `move`.")


@step("Play the declarations, and then end the round", name="last-timeline")
def last_timeline(scene: Scene, table: Table) -> None:
    timeline.play(scene, table, ends_round=True)


def play_declarations(scene: Scene, table: Table) -> bool:
    """Play what must come before the round can end, and say whether there was any.

    Ruling: nobody acts twice in a round, so what is declared after it was resolved waits for the next.
    """
    if progress := scene.state.progress:
        progress.ends_round = True
        table.queue(timeline.go_on)
    elif timeline.declarers(scene) and not (scene.round and scene.state.resolved):
        table.queue(last_timeline)
    else:
        return False
    return True


def resolve_when_declared(scene: Scene, table: Table) -> None:
    """With strict turns, the last declaration ends the round. With no GM, the bot does that itself."""
    if table.caller.bot and scene.ends_on_win:
        return
    if options.TURNS(scene) != "strict" or not scene.round or scene.state.resolved or scene.state.progress:
        return
    declared = (who for who in timeline.declarers(scene) if not who.hidden)
    if any(declared) and all(who.hidden for who in turns.undeclared(scene)):
        table.next_round()


def begin_round(scene: Scene) -> None:
    scene.state.resolved = False
    for who in scene.characters:
        if who.sheet.prepared_in != scene.round - 1:
            who.sheet.prepared_in = None


def end_round(scene: Scene, table: Table) -> None:
    """The timeline is over by now, so aid has come before the bleeding, and boarding before being left."""
    table.queue(aftermath)


@step("See who bleeds, breaks free, loses heart or is left behind", name="aftermath")
def aftermath(scene: Scene, table: Table) -> None:
    """Ruling: a standing train leaves nobody behind."""
    for who in scene.characters:
        if who.sheet.bleeding:
            table.queue(bleed, who)
        if conditions.has(who, WEBBED) and in_the_fight(who):
            table.queue(struggle, who)
        if loses_the_train(scene, who, who.sheet.fell):
            table.queue(left_behind, who)
    morale.at_rounds_end(scene, table)


@step("Try to break out of a web", name="struggle")
def struggle(scene: Scene, table: Table, who: Hero) -> None:
    if saves.throw(scene, table, who, Save.SPELL, _WEB_MODIFIER, why="Web"):
        conditions.lose(scene, table, who, WEBBED)


@step("Lose the train", name="left-behind")
def left_behind(scene: Scene, table: Table, who: Hero) -> None:
    if not getaway.gets_away(scene, table, who):
        who.zone, who.sheet.fell, who.sheet.plan = Zone.GONE, None, None
        table.say(f"The train pulls away, and {who} is left behind (house rule).")


STEPS = (last_timeline, timeline.go_on, aftermath, bleed, struggle, left_behind)
